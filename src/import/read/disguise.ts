/**
 * What the parsing library is shown in place of a declaration's tokens. Its time grows with each
 * character, so it sees `x` for every name and `1` for every number. That also keeps the author's
 * names clear of the words that it reserves. What it would misread is put in a form that it reads.
 */
import type { Token } from "./tokens.ts";

const TYPE =
  /^(?:void|float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler(?:[23]D|Cube)\w*)$/;
const KEYWORD =
  /^(?:attribute|varying|const|uniform|in|out|inout|struct|precision|break|continue|discard|return|do|for|while|if|else|switch|case|default|true|false)$/;
/** These say nothing that matters here. Most are also free to be names in ES 1.00. */
const QUALIFIER = /^(?:highp|mediump|lowp|flat|smooth|centroid|invariant|precise)$/;
const BEFORE_STATEMENT: ReadonlySet<string> = new Set(["{", "}", ";", ")", ":", "else", "do"]);

/** A run of at least this many numbers in a list is shown as one `true`, for `resolveArguments` to read. */
const LONG_RUN = 3;

/** `constructor` holds the arguments of a built-in type or of an array. */
type Bracket = "struct" | "constructor" | "other";

/** One token, with what stands round it. */
interface Place {
  readonly tokens: readonly Token[];
  readonly at: number;
  readonly before: string;
  readonly after: string;
  /** The brackets that are open, outermost first. */
  readonly open: readonly Bracket[];
  /** The one that was closed last. */
  readonly closed: Bracket | undefined;
}

/** The text to show, and how many tokens it stands for if that is more than one. */
type Shown = readonly [text: string, count?: number];

/** A text for each token. `names` gathers the words of ES 3.00 that the shader has declared as names. */
export function disguise(tokens: readonly Token[], names: Set<string>): string[] {
  const pieces: string[] = [];
  const open: Bracket[] = [];
  let closed: Bracket | undefined;
  while (pieces.length < tokens.length) {
    const at = pieces.length;
    const { kind, text } = tokens[at]!;
    if ("([{".includes(text)) open.push(bracketAt(tokens, at));
    if (")]}".includes(text)) closed = open.pop();

    const [before, after] = [tokens[at - 1]?.text ?? "", tokens[at + 1]?.text ?? ""];
    const place = { tokens, at, before, after, open, closed };
    const [shown, count = 1] = kind === "word" ? showWord(place, names) : showOther(place);
    pieces.push(shown);
    while (pieces.length < at + count) pieces.push("");
  }
  return pieces;
}

function bracketAt(tokens: readonly Token[], at: number): Bracket {
  const before = tokens[at - 1]?.text ?? "";
  if (tokens[at]!.text !== "{")
    return TYPE.test(before) || before === "]" ? "constructor" : "other";
  return before === "struct" || tokens[at - 2]?.text === "struct" ? "struct" : "other";
}

function showOther({ tokens, at, before, after, open }: Place): Shown {
  const { kind, text } = tokens[at]!;
  const startsArgument = open.at(-1) === "constructor" && (before === "(" || before === ",");
  const run = startsArgument ? endOfNumbers(tokens, at) - at : 0;
  if (run >= LONG_RUN) return ["true", run];
  if (kind === "number") return ["1"];
  // An empty `switch` is refused, and one that starts with `default` is not.
  const isEmpty = text === "{" && after === "}" && before === ")";
  return [isEmpty && tokens[openingOf(tokens, at - 1) - 1]?.text === "switch" ? "{default:" : text];
}

function showWord(place: Place, names: Set<string>): Shown {
  const { tokens, at, before, after } = place;
  const { text } = tokens[at]!;
  // An array's `.length()` is shown as a field.
  if (before === ".") return ["x", text === "length" && after === "(" ? 3 : 1];
  if (text === "layout" && after === "(" && at === 0)
    return ["", tokens.findIndex((token) => token.text === ")") + 1];
  if (QUALIFIER.test(text) && tokens[at + 1]?.kind === "word") return [""];
  if (text === "precision") return ["precision highp"];
  if (text === "void" && before === "(" && after === ")") return [""];

  if (TYPE.test(before) && !names.has(before)) names.add(text);
  if ((TYPE.test(text) || KEYWORD.test(text)) && !names.has(text)) return [text];
  return [looksLikeType(place) ? "(x)" : "x"];
}

/** The library takes the statements `a, b = c;` and `a[0];` for declarations with the type `a`. */
function looksLikeType({ tokens, at, before, after, open, closed }: Place): boolean {
  const followsStruct = before === "}" && closed === "struct";
  const startsStatement = BEFORE_STATEMENT.has(before) || tokens[at - 2]?.text === "for";
  if (open.length === 0 || followsStruct || !startsStatement) return false;
  return after === "[" ? !isArrayType(tokens, at + 1) : after === "," || after === ";";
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
