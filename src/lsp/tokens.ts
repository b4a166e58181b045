/** Finds its way about by tokens alone, which half-typed code has even where it has no tree. */
import { tokenMatcher, type IToken, type TokenType } from "chevrotain";
import { LIMITS } from "../../grammar/limits.ts";
import { tokenize } from "../../grammar/parse.ts";
import { partitionPoint } from "../../grammar/search.ts";
import type { Source } from "../../grammar/source.ts";
import type { TokenCache } from "../../grammar/token-cache.ts";
import * as T from "../../grammar/tokens.ts";
import { cached } from "../ir/cache.ts";

const lexed = new WeakMap<Source, T.Tokens>();

export function lex(source: Source): T.Tokens {
  return cached(lexed, source, () => tokenize(source.text));
}

/** Takes the tokens that the parser has read already. */
export function lexWith(source: Source, cache: TokenCache): void {
  lexed.set(source, cache.tokensOf(source.text, tokenize));
}

export function is(token: IToken | undefined, ...types: readonly TokenType[]): boolean {
  return token !== undefined && types.some((type) => tokenMatcher(token, type));
}

export function endOf({ startOffset, image }: IToken): number {
  return startOffset + image.length;
}

/** The position of the last token that starts before the offset, or -1. */
export function tokenBefore(tokens: readonly IToken[], offset: number): number {
  return partitionPoint(tokens, (token) => token.startOffset < offset) - 1;
}

/** The position of the name that the offset is in or touches, or -1. */
export function nameAt(tokens: readonly IToken[], offset: number): number {
  const before = tokenBefore(tokens, offset);
  const touches = (token: IToken | undefined): boolean =>
    is(token, T.Name) && token!.startOffset <= offset && offset <= endOf(token!);
  return [before + 1, before].find((i) => touches(tokens[i])) ?? -1;
}

export function inComment(source: Source, offset: number): boolean {
  const { comments } = lex(source);
  const comment = comments[tokenBefore(comments, offset)];
  if (!comment) return false;
  return offset < endOf(comment) + Number(!/^\/\*[^]*\*\/$/.test(comment.image));
}

export interface Bracket {
  /** The position of the opening token. */
  readonly open: number;
  /** The positions of the commas directly inside it. */
  readonly commas: readonly number[];
}

/** The innermost bracket still open after a token, looking no further back than its statement. */
export function openBracket(tokens: readonly IToken[], last: number): Bracket | undefined {
  const commas: number[] = [];
  let depth = 0;
  for (let i = last; i >= 0; i--) {
    const token = tokens[i];
    if (is(token, T.CloseParen, T.CloseBracket, T.CloseBrace)) depth++;
    else if (is(token, T.OpenParen, T.OpenBracket, T.OpenBrace)) {
      if (--depth < 0) return { open: i, commas: commas.toReversed() };
    } else if (depth === 0 && is(token, T.Comma)) commas.push(i);
    else if (depth === 0 && is(token, T.Semicolon)) break;
  }
  return undefined;
}

/** Where an operand such as `a.b(c)[d]` starts, given its last token, unless it is absurdly long. */
export function operandStart(tokens: readonly IToken[], last: number): number | undefined {
  let first = last;
  for (let links = 0; links < LIMITS.nesting; links++) {
    if (is(tokens[first], T.CloseParen, T.CloseBracket)) {
      first = openBracket(tokens, first - 1)?.open ?? first;
      if (!is(tokens[first - 1], T.Name, T.CloseParen, T.CloseBracket)) return first;
      first -= 1;
    } else if (first > 1 && is(tokens[first - 1], T.Dot)) first -= 2;
    else return first;
  }
  return undefined;
}

/** Whether the next token is a name being declared. */
export function declaresNext(token: IToken | undefined): boolean {
  return is(
    token,
    T.Binds,
    T.Fn,
    T.Struct,
    T.Enum,
    T.For,
    T.Inout,
    T.Param,
    T.Output,
    T.Buffer,
    T.Layer,
    T.Draws,
  );
}
