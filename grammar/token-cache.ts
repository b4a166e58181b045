/**
 * Incremental lexing. Only a block comment spans lines, so the lexer can start and stop at any token that
 * begins a line. The tokens after an edit are moved in place.
 */
import type { IToken } from "chevrotain";
import { bisect, partitionPoint } from "./search.ts";
import { isOpenComment, type Tokens } from "./tokens.ts";

/** The tokens of one file, as it was when it was last read. */
export class TokenCache {
  private text = "";
  private known: Tokens = { tokens: [], comments: [] };

  tokensOf(text: string, lex: (text: string) => Tokens): Tokens {
    const { text: old, known } = this;
    const shorter = Math.min(old.length, text.length);
    const head = bisect(shorter, (i) => text.slice(0, i + 1) === old.slice(0, i + 1));
    const tail = bisect(shorter - head, (i) => text.slice(-i - 1) === old.slice(-i - 1));
    const shift = text.length - old.length;

    const starts = ({ startOffset }: IToken): boolean => old[startOffset - 1] === "\n";
    const { tokens } = known;
    const from = tokens.slice(0, countBefore(tokens, head)).findLast(starts)?.startOffset ?? 0;
    const later = tokens.slice(countBefore(tokens, old.length - tail + 1));
    let to = later.find(starts)?.startOffset ?? old.length;
    let fresh = lex(text.slice(from, to + shift));
    if (isOpenComment(fresh.comments.at(-1))) [to, fresh] = [old.length, lex(text.slice(from))];

    const spliced = (kind: keyof Tokens): IToken[] => {
      const list = known[kind];
      return list
        .slice(0, countBefore(list, from))
        .concat(moved(fresh[kind], from), moved(list.slice(countBefore(list, to)), shift));
    };
    this.text = text;
    return (this.known = { tokens: spliced("tokens"), comments: spliced("comments") });
  }
}

function moved(tokens: IToken[], shift: number): IToken[] {
  for (const token of tokens) token.startOffset += shift;
  return tokens;
}

function countBefore(tokens: readonly IToken[], offset: number): number {
  return partitionPoint(tokens, ({ startOffset }) => startOffset < offset);
}
