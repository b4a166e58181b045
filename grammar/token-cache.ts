/**
 * Incremental lexing. Only a block comment spans lines, so the lexer can start and stop at any token that
 * begins a line. The tokens after an edit are moved in place.
 */
import type { IToken } from "chevrotain";
import { isOpenComment, type Tokens } from "./tokens.ts";

/** The tokens of one file, as it was when it was last read. */
export class TokenCache {
  private text = "";
  private known: Tokens = { tokens: [], comments: [] };

  tokensOf(text: string, lex: (text: string) => Tokens): Tokens {
    const { text: old, known } = this;
    const shorter = Math.min(old.length, text.length);
    const head = longest(shorter, (n) => text.slice(0, n) === old.slice(0, n));
    const tail = longest(shorter - head, (n) => text.slice(-n) === old.slice(-n));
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
  return longest(tokens.length, (count) => tokens[count - 1]!.startOffset < offset);
}

/** The greatest length up to `most` for which a test holds, where it holds for every shorter one too. */
function longest(most: number, holds: (length: number) => boolean): number {
  let low = 0;
  for (let high = most; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
