/** Pieces of C-like text that know how tightly they bind, so parentheses go only where needed. */
import { BINARY_OPERATORS, PRECEDENCE } from "../grammar/operators.ts";

export interface Code {
  readonly text: string;
  readonly precedence: number;
}

export function atom(text: string): Code {
  return { text, precedence: text[0] === "-" ? PRECEDENCE.prefix : PRECEDENCE.postfix };
}

/** The text, in parentheses if it binds more loosely than this. */
export function atLeast(code: Code, precedence: number): string {
  return code.precedence < precedence ? `(${code.text})` : code.text;
}

export function call(name: string, args: readonly Code[]): Code {
  let list = args[0]?.text ?? "";
  for (let i = 1; i < args.length; i++) list += `, ${args[i]!.text}`;
  return { text: `${name}(${list})`, precedence: PRECEDENCE.postfix };
}

export function postfix(code: Code, suffix: string): Code {
  return { text: atLeast(code, PRECEDENCE.postfix) + suffix, precedence: PRECEDENCE.postfix };
}

export function prefix(operator: string, code: Code): Code {
  return { text: operator + atLeast(code, PRECEDENCE.postfix), precedence: PRECEDENCE.prefix };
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
  return { text: `${atLeast(left, first)} ${operator} ${atLeast(right, second)}`, precedence };
}

export function conditional(condition: Code, whenTrue: Code, whenFalse: Code): Code {
  const precedence = PRECEDENCE.conditional;
  const test = atLeast(condition, precedence + 1);
  const first = atLeast(whenTrue, precedence + 1);
  return { text: `${test} ? ${first} : ${whenFalse.text}`, precedence };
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

/** The same, written so that it cannot be taken for an integer. */
export function floatLiteral(value: number): string {
  const text = shortest(value);
  return text.includes(".") || text.includes("e") ? text : `${text}.0`;
}
