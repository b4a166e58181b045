/**
 * Pieces of C-like text that know what they are, so that no dialect has to read its own output: how
 * tightly each binds, its kind, and the helper that it calls.
 */
import { BINARY_OPERATORS, PRECEDENCE } from "../grammar/operators.ts";
import type { Lines } from "./text.ts";

/** A function or a macro in the target's own language, which is written out only if it is used. */
export interface Helper {
  readonly name: string;
  readonly text: Lines;
  readonly needs?: readonly Helper[];
}

export interface Code {
  readonly text: string;
  readonly precedence: number;
  /** A `magnitude` is a call of `abs`. */
  readonly kind: "name" | "literal" | "magnitude" | "compound";
  /** A literal's. */
  readonly value: number | undefined;
  /** The printer collects it from the outermost piece that a spelling gives. */
  readonly helper: Helper | undefined;
}

/** Every piece is made here, so that all have one shape. */
export function code(
  text: string,
  precedence: number,
  kind: Code["kind"] = "compound",
  value?: number,
  helper?: Helper,
): Code {
  return { text, precedence, kind, value, helper };
}

export function named(text: string): Code {
  return code(text, PRECEDENCE.postfix, "name");
}

export function literal(value: number, text = String(value)): Code {
  const isSigned = value < 0 || Object.is(value, -0);
  return code(text, isSigned ? PRECEDENCE.prefix : PRECEDENCE.postfix, "literal", value);
}

function needing(helper: Helper, { text, precedence, kind, value }: Code): Code {
  return code(text, precedence, kind, value, helper);
}

export function callHelper(helper: Helper, args: readonly Code[]): Code {
  return needing(helper, call(helper.name, args));
}

/** The text, in parentheses if it binds more loosely than this. */
export function atLeast({ text, precedence }: Code, least: number): string {
  return precedence < least ? `(${text})` : text;
}

export function call(name: string, args: readonly Code[]): Code {
  let list = args[0]?.text ?? "";
  for (let i = 1; i < args.length; i++) list += `, ${args[i]!.text}`;
  return code(`${name}(${list})`, PRECEDENCE.postfix);
}

export function postfix(operand: Code, suffix: string): Code {
  return code(atLeast(operand, PRECEDENCE.postfix) + suffix, PRECEDENCE.postfix);
}

export function prefix(operator: string, operand: Code): Code {
  return code(operator + atLeast(operand, PRECEDENCE.postfix), PRECEDENCE.prefix);
}

/** Few people know where shifts and masks rank, so their operands are always marked out. */
const OBSCURE = new Set<number>([
  PRECEDENCE.shift,
  PRECEDENCE.bitAnd,
  PRECEDENCE.bitXor,
  PRECEDENCE.bitOr,
]);

export function infix(operator: string, left: Code, right: Code): Code {
  const { precedence } = BINARY_OPERATORS.get(operator)!;
  const obscure = OBSCURE.has(precedence);
  const first = obscure && left.precedence !== precedence ? PRECEDENCE.prefix : precedence;
  const second = obscure ? PRECEDENCE.prefix : precedence + 1;
  return code(`${atLeast(left, first)} ${operator} ${atLeast(right, second)}`, precedence);
}

export function conditional(condition: Code, whenTrue: Code, whenFalse: Code): Code {
  const precedence = PRECEDENCE.conditional;
  const test = atLeast(condition, precedence + 1);
  const first = atLeast(whenTrue, precedence + 1);
  return code(`${test} ? ${first} : ${whenFalse.text}`, precedence);
}

/** The spelling of a primitive that is a binary operator. */
export function operator(symbol: string): (args: readonly Code[]) => Code {
  return (args) => infix(symbol, args[0]!, args[1]!);
}

export function unary(symbol: string): (args: readonly Code[]) => Code {
  return (args) => prefix(symbol, args[0]!);
}

/** The fewest digits that read back as the same 32-bit float. */
export function shortest(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return String(value);
  const single = Math.fround(value);
  // Most were typed with a few decimals, and that is the quickest thing to try.
  let short = Math.round(value * 1e4) / 1e4;
  for (
    let digits = 1;
    digits <= 9 && (Math.fround(short) !== single || Math.abs(value) >= 100);
    digits++
  ) {
    short = Number(value.toPrecision(digits));
    if (Math.fround(short) === single) break;
  }
  return (Math.abs(short) >= 1e9 ? short.toExponential() : String(short)).replace("e+", "e");
}

/** A parameter's number, which may be an `int` that no float holds. */
export function settingText(value: number): string {
  return Number.isInteger(value) && Math.abs(value) <= 2 ** 31 ? String(value) : shortest(value);
}

/** The shortest form, written so that it cannot be taken for an integer. */
export function floatLiteral(value: number): string {
  const text = shortest(value);
  return text.includes(".") || text.includes("e") ? text : `${text}.0`;
}
