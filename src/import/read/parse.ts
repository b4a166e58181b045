/** Runs @shaderfrog/glsl-parser, on one declaration at a time since it slows down on long texts. */
import type { AstNode } from "@shaderfrog/glsl-parser/ast/index.js";
import { parse } from "@shaderfrog/glsl-parser/parser/parser.js";
import { LIMITS } from "../../../grammar/limits.ts";
import { Refusal } from "../../../grammar/problems.ts";
import { strayCharacter } from "../../../grammar/syntax-errors.ts";
import { disguise } from "./disguise.ts";
import type { Token } from "./tokens.ts";

export interface Parsed {
  readonly node: AstNode;
  /** For each offset in the node's locations, the index of the token there. */
  readonly places: readonly number[];
}

export function* declarationsOf(tokens: readonly Token[]): Generator<Parsed> {
  const names = new Set<string>();
  for (let base = 0; base < tokens.length;) {
    const own = tokens.slice(base, endOfDeclaration(tokens, base));
    if (own[0]!.text !== "precision" && own[0]!.text !== ";") {
      const { text, places } = joined(disguise(own, names), base);
      for (const node of parseText(text, (offset) => own[places[offset]! - base], own))
        yield { node, places };
    }
    base += own.length;
  }
}

/** Two characters that would be one token without a space between them. */
const WOULD_JOIN = /\w\w|[-+*/%&|^<>=!]{2}/;

function joined(pieces: readonly string[], base: number): { text: string; places: number[] } {
  const places: number[] = [];
  let text = "";
  let last = "";
  for (const [i, piece] of pieces.entries()) {
    if (!piece) continue;
    if (WOULD_JOIN.test(last + piece[0])) {
      places.push(places.at(-1)!);
      text += " ";
    }
    text += piece;
    last = piece.at(-1)!;
    while (places.length < text.length) places.push(base + i);
  }
  places.push(base + pieces.length);
  return { text, places };
}

function endOfDeclaration(tokens: readonly Token[], start: number): number {
  const open: Token[] = [];
  let isFunction = false;
  for (let i = start; i < tokens.length; i++) {
    const token = tokens[i]!;
    const { text } = token;
    if (token.kind === "stray") {
      const { code, span, message, ...advice } = strayCharacter(token);
      throw new Refusal(code, span, message, advice);
    }
    if (text === "{" && open.length === 0) isFunction = tokens[i - 1]?.text === ")";
    if ("([{".includes(text) && open.push(token) > LIMITS.nesting) {
      throw new Refusal("limit", token, `brackets are nested more than ${LIMITS.nesting} deep`);
    }
    if (")]}".includes(text)) open.pop();
    if (open.length === 0 && (text === ";" || (text === "}" && isFunction))) return i + 1;
  }
  return tokens.length;
}

interface SyntaxFault {
  readonly location: { readonly start: { readonly offset: number } };
  readonly expected: readonly { readonly text?: string }[] | null;
}

function parseText(
  text: string,
  tokenAt: (offset: number) => Token | undefined,
  tokens: readonly Token[],
): AstNode[] {
  // Even when `quiet`, the library prints any array length in a signature that is not one word.
  const { warn } = console;
  console.warn = () => {};
  try {
    return parse(text, { quiet: true, includeLocation: true }).program;
  } catch (error) {
    if (!(error instanceof Error && "location" in error)) {
      if (error instanceof RangeError) throw error;
      throw new Refusal("syntax", tokens[0]!, "this declaration is not valid GLSL");
    }
    const { location, expected } = error as unknown as SyntaxFault;
    const found = tokenAt(location.start.offset);
    const wanted = [";", ")", "]", "}"].find((symbol) => expected?.some((e) => e.text === symbol));
    const what = found ? `\`${found.text}\`` : "the end of the file";
    const message = wanted
      ? `expected \`${wanted}\`, found ${what}`
      : `did not expect ${what} here`;
    throw new Refusal("syntax", found ?? tokens.at(-1)!, message);
  } finally {
    console.warn = warn;
  }
}
