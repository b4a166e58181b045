/**
 * Incremental parsing. A top-level declaration whose text is as it was keeps its syntax tree, and only
 * the rest of the file is parsed. The kept nodes are moved in place, as TypeScript moves its own, so all
 * that points to them is right for the new text. The earlier tree is not to be used again.
 */
import type { IToken } from "chevrotain";
import type { Source, Span } from "./source.ts";
import type { Declaration } from "./syntax.ts";
import { TokenCache } from "./token-cache.ts";
import {
  CloseBrace,
  CloseBracket,
  OpenBrace,
  OpenBracket,
  Semicolon,
  type Tokens,
} from "./tokens.ts";

/** The tokens from `first` up to `next`, which end at a `;` or `}` outside all brackets. */
interface Chunk {
  readonly first: number;
  readonly next: number;
  /** Its text, with the comments on both sides and a character beyond, which decides what those are about. */
  readonly key: string;
}

const nodes = new WeakMap<Declaration, Span[]>();

/** Every node of a declaration. */
export function nodesIn(declaration: Declaration): readonly Span[] {
  let all = nodes.get(declaration);
  if (all) return all;
  const found = new Set<Span>([declaration]);
  for (const node of found) {
    for (const child of Object.values(node).flat())
      if (child?.source === declaration.source) found.add(child);
  }
  nodes.set(declaration, (all = [...found]));
  return all;
}

function move(declaration: Declaration, source: Source, start: number): void {
  const shift = start - declaration.start;
  for (const node of nodesIn(declaration) as { -readonly [Key in keyof Span]: Span[Key] }[]) {
    node.source = source;
    node.start += shift;
    node.end += shift;
  }
}

function endOf({ startOffset, image }: IToken): number {
  return startOffset + image.length;
}

function chunksOf({ text }: Source, tokens: readonly IToken[]): Chunk[] {
  const chunks: Chunk[] = [];
  let [first, depth] = [0, 0];
  for (let next = 1; next <= tokens.length; next++) {
    const { tokenType: type } = tokens[next - 1]!;
    if (type === OpenBrace || type === OpenBracket) depth++;
    else if (type === CloseBrace || type === CloseBracket) depth--;
    const isEnd = depth === 0 && (type === Semicolon || type === CloseBrace);
    if (!isEnd && next < tokens.length) continue;
    const from = tokens[first - 1]?.startOffset ?? 0;
    const key = text.slice(from, (tokens[next]?.startOffset ?? text.length) + 1);
    chunks.push({ first, next, key });
    first = next;
  }
  return chunks;
}

/** The key of each declaration that is just one chunk. */
function keysOf(
  declarations: readonly Declaration[],
  chunks: readonly Chunk[],
  tokens: readonly IToken[],
): Map<Declaration, string> {
  const byStart = new Map(declarations.map((node) => [node.start, node]));
  const keys = new Map<Declaration, string>();
  for (const { first, next, key } of chunks) {
    const declaration = byStart.get(tokens[first]!.startOffset);
    if (declaration?.end === endOf(tokens[next - 1]!)) keys.set(declaration, key);
  }
  return keys;
}

/** The declarations of one file, as they were when it last had no syntax error. */
export class SyntaxCache {
  readonly lexer = new TokenCache();
  private known = new Map<string, Declaration>();

  /** `parse` reads the tokens that are left. Gives nothing unless the whole file is sound. */
  declarationsOf(
    source: Source,
    { tokens, comments }: Tokens,
    parse: (rest: Tokens) => readonly Declaration[] | undefined,
  ): Declaration[] | undefined {
    const chunks = chunksOf(source, tokens);
    const unused = new Map(this.known);
    const kept = new Map<number, Declaration>();
    const rest: Tokens = { tokens: [], comments: [] };
    let comment = 0;
    for (const { first, next, key } of chunks) {
      const declaration = unused.get(key);
      unused.delete(key);
      if (declaration) kept.set(tokens[first]!.startOffset, declaration);
      else for (let i = first; i < next; i++) rest.tokens.push(tokens[i]!);
      const end = endOf(tokens[next - 1]!);
      for (; (comments[comment]?.startOffset ?? end) < end; comment++)
        if (!declaration) rest.comments.push(comments[comment]!);
    }
    const fresh = parse(rest);
    if (!fresh) return undefined;

    for (const [start, declaration] of kept) move(declaration, source, start);
    const all = [...kept.values(), ...fresh].sort((a, b) => a.start - b.start);
    // What was left may have read as one declaration only because a kept one was taken out of it.
    if (all.some(({ end }, i) => end > (all[i + 1]?.start ?? end))) return undefined;
    this.known = new Map([...keysOf(all, chunks, tokens)].map(([node, key]) => [key, node]));
    return all;
  }

  /** For a file with a syntax error, which was parsed whole: puts the known nodes in place of their equals. */
  withKnown(source: Source, { tokens }: Tokens, parsed: readonly Declaration[]): Declaration[] {
    const keys = keysOf(parsed, chunksOf(source, tokens), tokens);
    const unused = new Map(this.known);
    return parsed.map((fresh) => {
      const key = keys.get(fresh) ?? "";
      const known = unused.get(key);
      if (known?.kind !== fresh.kind) return fresh;
      unused.delete(key);
      move(known, source, fresh.start);
      return known;
    });
  }
}
