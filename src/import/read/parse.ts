/**
 * Runs @shaderfrog/glsl-parser, on one declaration at a time since it slows down on long texts.
 *
 * Its time grows with each character, so it is shown `x` for every name, `1` for every number, and
 * hardly a space. That also keeps the author's names clear of the words that it reserves.
 */
import type { AstNode } from "@shaderfrog/glsl-parser/ast/index.js";
import { parse } from "@shaderfrog/glsl-parser/parser/parser.js";
import { LIMITS } from "../../../grammar/limits.ts";
import { Refusal } from "../../../grammar/problems.ts";
import { strayCharacter } from "../../../grammar/syntax-errors.ts";
import type { Token } from "./tokens.ts";

export interface Parsed {
  readonly node: AstNode;
  /** For each offset in the node's locations, the index of the token there. */
  readonly places: readonly number[];
}

const TYPE =
  /^(?:void|float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler(?:[23]D|Cube)\w*)$/;
const KEYWORD =
  /^(?:attribute|varying|const|uniform|in|out|inout|struct|precision|break|continue|discard|return|do|for|while|if|else|switch|case|default|true|false)$/;
/** These say nothing that matters here. Most are also free to be names in ES 1.00. */
const QUALIFIER = /^(?:highp|mediump|lowp|flat|smooth|centroid|invariant|precise)$/;
const BEFORE_STATEMENT: ReadonlySet<string> = new Set(["{", "}", ";", ")", ":", "else", "do"]);

/** A run of at least this many numbers in a list is shown as its first. */
const LONG_RUN = 3;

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

/** `names` gathers the words of ES 3.00 that the shader has declared as names. */
function disguise(tokens: readonly Token[], names: Set<string>): string[] {
  const textAt = (i: number): string => tokens[i]?.text ?? "";
  const pieces: string[] = [];
  const open: ("struct" | "call" | "other")[] = [];
  let closed: (typeof open)[number] | undefined;
  const skipTo = (end: number, shown = ""): void => {
    pieces.push(shown);
    while (pieces.length < end) pieces.push("");
  };

  while (pieces.length < tokens.length) {
    const i = pieces.length;
    const { kind, text } = tokens[i]!;
    const [before, after] = [textAt(i - 1), textAt(i + 1)];
    if (text === "(" || text === "[")
      open.push(TYPE.test(before) || before === "]" ? "call" : "other");
    if (text === "{") open.push([before, textAt(i - 2)].includes("struct") ? "struct" : "other");
    if (")]}".includes(text)) closed = open.pop();

    const run = open.at(-1) === "call" && "(,".includes(before) ? endOfNumbers(tokens, i) : i;
    if (run - i >= LONG_RUN) skipTo(run, "true");
    else if (kind === "number") pieces.push("1");
    else if (text === "{" && after === "}" && before === ")" && open.length > 1) {
      // An empty `switch` is refused, and one that starts with `default` is not.
      pieces.push(textAt(openingOf(tokens, i - 1) - 1) === "switch" ? "{default:" : text);
    } else if (kind !== "word") pieces.push(text);
    else if (before === ".") skipTo(text === "length" && after === "(" ? i + 3 : i, "x");
    else if (text === "layout" && after === "(" && open.length === 0 && i === 0) {
      skipTo(tokens.findIndex((token) => token.text === ")") + 1);
    } else if (QUALIFIER.test(text) && tokens[i + 1]?.kind === "word") skipTo(i);
    else if (text === "precision") pieces.push("precision highp");
    else if (text === "void" && before === "(" && after === ")") skipTo(i);
    else {
      if (TYPE.test(before) && !names.has(before)) names.add(text);
      const startsStatement = BEFORE_STATEMENT.has(before) || textAt(i - 2) === "for";
      if ((TYPE.test(text) || KEYWORD.test(text)) && !names.has(text)) pieces.push(text);
      // The library takes `a, b = c;` and `a[0];` for declarations.
      else if (
        startsStatement &&
        ",;[".includes(after) &&
        !(before === "}" && closed === "struct")
      ) {
        const isType = after === "[" && isArrayType(tokens, i + 1);
        pieces.push(open.length > 0 && !isType ? "(x)" : "x");
      } else pieces.push("x");
    }
  }
  return pieces;
}

/** The end of the arguments from `start` on that are each one number, perhaps negated. */
export function endOfNumbers(tokens: readonly Token[], start: number): number {
  let end = start;
  for (let i = start; ; i += 2) {
    if (tokens[i]?.text === "-") i++;
    const after = tokens[i + 1]?.text;
    if (tokens[i]?.kind !== "number" || (after !== "," && after !== ")")) return end;
    end = i + 1;
    if (after === ")") return end;
  }
}

function openingOf(tokens: readonly Token[], close: number): number {
  let i = close;
  for (let depth = 1; depth > 0 && i > 0;) {
    const { text } = tokens[--i]!;
    depth += Number(text === ")") - Number(text === "(");
  }
  return i;
}

/** Whether a name or arguments follow these square brackets. */
function isArrayType(tokens: readonly Token[], bracket: number): boolean {
  let i = bracket;
  while (i < tokens.length && tokens[i]!.text !== "]") i++;
  return tokens[i + 1]?.kind === "word" || tokens[i + 1]?.text === "(";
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
  }
}
