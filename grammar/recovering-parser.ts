import {
  EOF,
  EmbeddedActionsParser,
  isRecognitionException,
  tokenMatcher,
  type IRecognitionException,
  type IToken,
  type ParserMethod,
  type TokenType,
} from "chevrotain";
import { LIMITS } from "./limits.ts";
import { Refusal, type Problem } from "./problems.ts";
import { partitionPoint } from "./search.ts";
import { NOWHERE, type Source } from "./source.ts";
import { MESSAGES, foreignOpening, spanOf, strayCharacter } from "./syntax-errors.ts";
import type { Invalid } from "./syntax.ts";
import * as T from "./tokens.ts";

/** What a list of items is inside, which decides where it ends and where parsing can resume. */
export type Level = "file" | "effect" | "block";

/** The parser's footing: positions, doc comments, the nesting limit and going on after an error. */
export abstract class RecoveringParser extends EmbeddedActionsParser {
  problems: Problem[] = [];
  skippedNames = new Set<string>();
  protected source: Source = NOWHERE.source;
  private comments: readonly IToken[] = [];
  private nesting = 0;

  constructor(validate: boolean) {
    super([...T.VOCABULARY], {
      skipValidations: !validate,
      maxLookahead: 1,
      errorMessageProvider: MESSAGES,
    });
  }

  begin(source: Source, tokens: IToken[], comments: readonly IToken[]): void {
    this.input = tokens;
    this.source = source;
    this.comments = comments;
    this.problems = [];
    this.skippedNames = new Set();
    this.nesting = 0;
  }

  /** Whether a token comes next, or `ahead` tokens on. While the grammar is recorded, all may. */
  protected sees(token: TokenType, ahead = 1): boolean {
    return this.RECORDING_PHASE || tokenMatcher(this.LA(ahead), token);
  }

  /** Where the next token starts. */
  protected start(): number {
    return this.RECORDING_PHASE ? 0 : this.LA(1).startOffset;
  }

  /** Where the last token read ends. */
  protected end(): number {
    if (this.RECORDING_PHASE) return 0;
    const last = this.LA(0);
    return last.tokenType === EOF ? 0 : last.startOffset + last.image.length;
  }

  /** The `///` lines between the last token and the next. */
  protected doc(): string {
    const [from, to] = [this.end(), this.start()];
    const first = partitionPoint(this.comments, ({ startOffset }) => startOffset < from);
    const lines: string[] = [];
    for (let i = first; i < this.comments.length && this.comments[i]!.startOffset < to; i++) {
      const { image } = this.comments[i]!;
      if (/^\/\/\/(?!\/)/.test(image)) lines.push(image.slice(3).trim());
    }
    return lines.join("\n");
  }

  protected enter(): void {
    if (++this.nesting <= LIMITS.nesting) return;
    const message = `brackets and blocks are nested more than ${LIMITS.nesting} deep`;
    throw new Refusal("limit", spanOf(this.source, this.LA(1)), message);
  }

  protected leave<Node>(node: Node): Node {
    this.nesting--;
    return node;
  }

  /** Reads a `;`. One that is missing at the end of a line is reported, and nothing is skipped. */
  protected semicolon(): void {
    const next = this.RECORDING_PHASE ? T.Semicolon : this.LA(1).tokenType;
    const forgotten = next === T.CloseBrace || (next !== T.Semicolon && this.startsLine());
    if (!forgotten || next === T.Stray) {
      this.CONSUME9(T.Semicolon);
      return;
    }
    const span = { source: this.source, start: this.end(), end: this.end() };
    this.report({ code: "syntax", span, message: "a `;` is missing here", replacement: ";" });
  }

  /** Reads `{ items }`. A missing `}` is reported at the `{`. */
  protected braced<Item>(level: Level, rule: ParserMethod<[], Item>): (Item | Invalid)[] {
    const open = this.CONSUME9(T.OpenBrace);
    const items = this.items(level, rule);
    if (this.RECORDING_PHASE || this.LA(1).tokenType === T.CloseBrace) this.CONSUME9(T.CloseBrace);
    else {
      const span = spanOf(this.source, open);
      const reported = this.problems.some((problem) => problem.span.start > span.start);
      if (!reported) this.report({ code: "syntax", span, message: "this `{` is never closed" });
    }
    return items;
  }

  /** Reads items until their list ends. One that fails is reported and becomes `Invalid`. */
  protected items<Item>(level: Level, rule: ParserMethod<[], Item>): (Item | Invalid)[] {
    const items: (Item | Invalid)[] = [];
    if (this.RECORDING_PHASE) {
      this.MANY9(() => this.SUBRULE9(rule));
      return items;
    }
    const nesting = this.nesting;
    while (!this.endsList(level)) {
      const first = this.LA(1);
      try {
        items.push(this.SUBRULE9(rule));
      } catch (error) {
        if (!(error instanceof Error) || !isRecognitionException(error)) throw error;
        this.nesting = nesting;
        items.push(this.recover(level, first, error as IRecognitionException));
      }
    }
    return items;
  }

  private endsList(level: Level): boolean {
    const next = this.LA(1).tokenType;
    if (next === EOF || level === "file") return next === EOF;
    return next === T.CloseBrace || (level === "block" && this.startsMember());
  }

  /** Whether the next tokens begin something that cannot be inside a block. */
  private startsMember(): boolean {
    const next = this.LA(1);
    if (next.tokenType === T.Fn) return true;
    const opens = next.tokenType === T.Layer || tokenMatcher(next, T.Draws);
    return opens && tokenMatcher(this.LA(2), T.Name);
  }

  private startsLine(): boolean {
    const atEnd = this.LA(1).tokenType === EOF;
    return atEnd || /[\r\n]/.test(this.source.text.slice(this.end(), this.start()));
  }

  private recover(level: Level, first: IToken, error: IRecognitionException): Invalid {
    let back = 1;
    while (this.LA(back) !== first) back--;
    const tokens: IToken[] = [];
    for (; back <= 0; back++) tokens.push(this.LA(back));
    this.skipRest(level, tokens);

    const strays = tokens.filter((token) => token.tokenType === T.Stray);
    const span = spanOf(this.source, error.token);
    const foreign = foreignOpening(this.source, tokens);
    if (foreign) this.report(foreign);
    else if (strays.length === 0) this.report({ code: "syntax", span, message: error.message });
    for (const stray of strays) this.report(strayCharacter(spanOf(this.source, stray)));
    for (const token of tokens) if (tokenMatcher(token, T.Name)) this.skippedNames.add(token.image);
    return { kind: "invalid", source: this.source, start: first.startOffset, end: this.end() };
  }

  /** Moves the rest of a broken item onto `tokens`, which holds what was read of it. */
  private skipRest(level: Level, tokens: IToken[]): void {
    let braces = tokens.reduce((depth, token) => depth + braceStep(token), 0);
    const threePartFor = (): boolean =>
      tokens[0]?.tokenType === T.For && tokens[1]?.tokenType === T.OpenParen;
    while (this.LA(1).tokenType !== EOF) {
      const next = this.LA(1);
      if (tokens.length > 0 && braces <= 0) {
        if (next.tokenType === T.CloseBrace && level !== "file") return;
        if (this.startsLine() && this.resumesAt(level, next)) return;
      }
      tokens.push(next);
      this.SKIP_TOKEN();
      braces += braceStep(next);
      if (braces > 0 || level === "file") continue;
      const after = this.LA(1).tokenType;
      if (next.tokenType === T.CloseBrace && after !== T.Else && after !== T.Semicolon) return;
      const inArrayType = this.LA(2).tokenType === T.CloseBracket;
      if (next.tokenType === T.Semicolon && !inArrayType && !threePartFor()) return;
    }
  }

  private resumesAt(level: Level, next: IToken): boolean {
    if (tokenMatcher(next, T.Binds) || this.startsMember()) return true;
    const starts = {
      file: [T.Import, T.Struct, T.Enum],
      effect: [T.Param, T.Group, T.Output, T.Displace, T.Buffer],
      block: [T.For, T.While, T.If],
    };
    return starts[level].includes(next.tokenType);
  }

  private report(problem: Problem): void {
    if (this.problems.length >= LIMITS.errors) {
      throw new Refusal("limit", problem.span, `stopped after ${LIMITS.errors} errors`);
    }
    this.problems.push(problem);
  }
}

function braceStep(token: IToken): number {
  return Number(token.tokenType === T.OpenBrace) - Number(token.tokenType === T.CloseBrace);
}
