/** The author's plain comments, each with the code that it is about, so that output can keep them. */
import type { IToken } from "chevrotain";
import { partitionPoint } from "./search.ts";
import type { Remark, Source, Span } from "./source.ts";

function isBoundary({ image }: IToken): boolean {
  return image === ";" || image === "{" || image === "}";
}

function textOf({ image }: IToken): string {
  if (image.startsWith("//")) return image.replace(/^\/+ ?/, "").trimEnd();
  return image
    .slice(2, -2)
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/^\s*\**\s?/, "").trimEnd())
    .join("\n")
    .trim();
}

/**
 * A `;`, `{` or `}` ends a stretch of code. A comment is about the stretch that it is in or above, or
 * the one that it follows on the same line. The first remark is the file's heading, such as its licence,
 * which stands apart from any code.
 */
export function findRemarks(
  { text }: Source,
  tokens: readonly IToken[],
  comments: readonly IToken[],
): Remark[] {
  const heading: Remark = { start: 0, end: 0, keyword: "", lines: [] };
  const remarks = [heading];
  const opening = text.slice(0, tokens[0]?.startOffset);
  const headingEnd =
    tokens[0]?.image === "import"
      ? opening.length
      : ([...opening.matchAll(/(?:\r(?!\n)|\n)\s*[\r\n]/g)].at(-1)?.index ?? 0);
  let [next, first, last] = [0, 0, -1];
  for (const comment of comments) {
    if (/^\/\/\/(?!\/)/.test(comment.image)) continue;
    if (comment.startOffset < headingEnd) {
      heading.lines.push(textOf(comment));
      continue;
    }
    while (next < tokens.length && tokens[next]!.startOffset < comment.startOffset) next++;
    const before = tokens[next - 1];
    const trails = before && !/[\r\n]/.test(text.slice(before.startOffset, comment.startOffset));
    // With nothing after it in its block, it is about what came before.
    const isLast = next === tokens.length || tokens[next]!.image === "}";
    const at = trails || isLast ? next - 1 : next;
    if (at < 0) continue;
    if (at > last) {
      for (first = at; first > 0 && !isBoundary(tokens[first - 1]!); first--);
      for (last = at; last < tokens.length - 1 && !isBoundary(tokens[last]!); last++);
      const { startOffset: start, image: keyword } = tokens[first]!;
      remarks.push({ start, keyword, end: tokens[last]!.startOffset, lines: [] });
    }
    remarks.at(-1)!.lines.push(textOf(comment));
  }
  return remarks;
}

/** The comment on the code that this place is in. */
export function remarkAt({ source: { remarks }, start }: Span): Remark | undefined {
  if (!remarks) return undefined;
  const remark = remarks[partitionPoint(remarks, ({ end }) => end <= start)];
  return remark && remark.start <= start ? remark : undefined;
}

/** A declaration's plain comment, and then its `///` comment. */
export function commentOn({ span, doc }: { readonly span: Span; readonly doc: string }): string {
  return [...(remarkAt(span)?.lines ?? []), doc].filter(Boolean).join("\n");
}
