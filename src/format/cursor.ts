/**
 * Walks a file's tokens in step with the printer. The printer asks for the gap between each two
 * tokens, and gets the comments that stood there, so a comment can neither be lost nor drift.
 */
import type { Doc } from "prettier";
import { builders } from "prettier/doc";
import { textOf, type Span } from "../../grammar/source.ts";
import type { File } from "../../grammar/syntax.ts";

const { hardline, indent, join, line, lineSuffix, literalline, softline } = builders;

interface Gap {
  readonly comments: readonly string[];
  /** Line ends before each comment, and lastly before the next token, counted up to two. */
  readonly breaks: readonly number[];
}

/** A comment on the line of such a token is about the code before it, so it must stay on that line. */
const BOUNDARY = /^[;{}]$/;
const SPACE = /[\s\u200b]*/y;

export class Cursor {
  private readonly text: string;
  private readonly commentAt: ReadonlyMap<number, Span>;
  /** Where the next token starts. */
  private offset = 0;
  private comments: string[] = [];
  private breaks = [0];
  private last = "";

  constructor({ source, comments }: File) {
    this.text = source.text;
    this.commentAt = new Map(comments.map((comment) => [comment.start, comment]));
    this.advance(0);
  }

  sees(token: string): boolean {
    return this.text.startsWith(token, this.offset);
  }

  /** Whether a line ends before the next token. */
  get seesBreak(): boolean {
    return this.breaks.some((count) => count > 0);
  }

  /** Whether a comment is about the last token: it is on that line, or no code follows it. */
  get seesTrailingComment(): boolean {
    return this.comments.length > 0 && (this.breaks[0] === 0 || this.offset === this.text.length);
  }

  /** The comments before the next token. */
  get waiting(): readonly string[] {
    return this.comments;
  }

  /** `shown` is what the output has in its place. */
  token(token: string, shown = token): Doc {
    if (!this.sees(token)) throw new Error(`the formatter lost its place before \`${token}\``);
    const before = this.gap("");
    this.last = token;
    this.advance(token.length);
    return before === "" ? shown : [before, shown];
  }

  /** A token that the output has, whether or not the source does. */
  always(token: string): Doc {
    return this.sees(token) ? this.token(token) : token;
  }

  /** Passes over a token if it is next. The gaps on its two sides become one. */
  drop(token: string): void {
    if (this.sees(token)) this.advance(token.length);
  }

  verbatim(span: Span): Doc {
    this.last = textOf(span);
    this.advance(this.last.length);
    return join(literalline, this.last.split("\n"));
  }

  /** The gap before the next token: `separator` unless comments need more. */
  gap(separator: Doc): Doc {
    if (this.comments.length === 0) return this.take() && separator;
    const mayBreak = separator === line || separator === softline;
    if (this.seesBreak) {
      const gap = this.take();
      const doc = [printComments(gap, false), gap.breaks.at(-1) ? hardline : " "];
      return mayBreak ? doc : indent(doc);
    }
    const comments = join(" ", this.take().comments.map(printComment));
    const trails = BOUNDARY.test(this.last) || /[,;)\]]/.test(this.text[this.offset]!);
    if (trails) return [" ", comments, separator];
    return [mayBreak || /^[([]$/.test(this.last) ? separator : " ", comments, " "];
  }

  /** The gap before a statement or a declaration, where one blank line is kept. */
  newLine(position: "start" | "first" | "later"): Doc {
    const { comments, breaks } = this.take();
    const counts = [...breaks];
    if (!counts.some(Boolean)) counts[position === "start" ? 0 : comments.length] = 1;
    if (position === "first") counts[0] = Math.min(counts[0]!, 1);
    const doc = [
      ...printComments({ comments, breaks: counts }, true),
      counts.at(-1) ? lineEnds(counts.at(-1)!, true) : " ",
    ];
    if (position !== "start") return doc;
    return comments.length === 0 ? "" : [printComment(comments[0]!), doc.slice(1)];
  }

  /** The gap before a closing bracket, whose comments are indented with what came before. */
  closing(separator: Doc): Doc {
    const afterOpening = /^[([{]$/.test(this.last);
    const broken = this.seesBreak;
    const gap = this.take();
    if (gap.comments.length === 0) return separator;
    const comments = indent(printComments(gap, !afterOpening));
    return [comments, broken ? hardline : separator || " "];
  }

  /** What follows the last token. */
  ending(): Doc {
    const gap = this.take();
    const comments = printComments(gap, true);
    if (this.last !== "") return [comments, hardline];
    return gap.comments[0] ? [printComment(gap.comments[0]), comments.slice(1), hardline] : "";
  }

  private take(): Gap {
    const { comments, breaks } = this;
    this.comments = [];
    this.breaks = [0];
    return { comments, breaks };
  }

  /** Moves on by a token's length, and through the space and comments that follow. */
  private advance(length: number): void {
    this.offset += length;
    for (;;) {
      SPACE.lastIndex = this.offset;
      const space = SPACE.exec(this.text)![0];
      this.offset += space.length;
      const count = /\n[^\n]*\n/.test(space) ? 2 : Number(space.includes("\n"));
      this.breaks.push(Math.max(this.breaks.pop()!, count));
      const comment = this.commentAt.get(this.offset);
      if (!comment) return;
      this.comments.push(textOf(comment));
      this.breaks.push(0);
      this.offset = comment.end;
    }
  }
}

function lineEnds(count: number, keepBlank: boolean): Doc {
  return count > 1 && keepBlank ? [hardline, hardline] : hardline;
}

/** Each comment with what precedes it. One that ends a line of code does not count in its width. */
function printComments({ comments, breaks }: Gap, keepBlank: boolean): Doc[] {
  return comments.map((comment, i) => {
    if (breaks[i]) return [lineEnds(breaks[i], keepBlank), printComment(comment)];
    const doc = [" ", printComment(comment)];
    return comment.startsWith("//") ? lineSuffix(doc) : doc;
  });
}

function printComment(comment: string): Doc {
  const [first = "", ...rest] = comment.trimEnd().split("\n");
  if (!rest.every((row) => row.trimStart().startsWith("*"))) {
    return join(literalline, [first, ...rest]);
  }
  return join(hardline, [first.trimEnd(), ...rest.map((row) => ` ${row.trim()}`)]);
}
