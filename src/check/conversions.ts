/**
 * Implicit conversion. A whole-number literal is checked as a float, and stays "loose", as does
 * arithmetic on such literals: where an int is wanted it is rebuilt as one.
 */
import { PRIMITIVES, type Primitive, type PrimitiveName } from "../../grammar/primitives.ts";
import { textOf, type Span } from "../../grammar/source.ts";
import { FLOAT, arrayOf, isInteger, isNumeric, scalarOf, vectorOf } from "../../grammar/types.ts";
import type { Scalar, Type } from "../../grammar/types.ts";
import type { Expression } from "../ir/ir.ts";
import { altered, constant, convert } from "../ir/nodes.ts";

import { tryConstant } from "./constants.ts";
import { INVALID, fail, isInvalid, warn, type Context } from "./context.ts";

const KEEPS_WHOLE: ReadonlySet<PrimitiveName> = new Set([
  "add",
  "subtract",
  "multiply",
  "divide",
  "negate",
  "min",
  "max",
  "clamp",
  "abs",
]);

/** With `constants`, an untyped `const n = 4` counts too: it serves where only an int will do. */
export function isLoose(value: Expression, constants = false): boolean {
  const { kind, args } = value;
  if (kind === "constant") return value.whole !== undefined;
  if (kind === "read") return constants && value.variable.value?.whole !== undefined;
  const keepsWhole =
    kind === "primitive"
      ? KEEPS_WHOLE.has(value.name)
      : kind === "select" || (kind === "construct" && value.type.kind === "array");
  if (!keepsWhole) return false;
  for (let i = kind === "select" ? 1 : 0; i < args.length; i++)
    if (!isLoose(args[i]!, constants)) return false;
  return true;
}

/** `1 / 2` beside an int is still a half. */
export function dividesUnevenly(loose: Expression, context: Context): boolean {
  // What a choice's condition divides is no part of its value.
  const parts = loose.kind === "select" ? loose.args.slice(1) : loose.args;
  if (parts.some((part) => dividesUnevenly(part, context))) return true;
  if (loose.kind !== "primitive" || loose.name !== "divide") return false;
  const values = tryConstant(loose, context);
  return typeof values === "string" || !values.every(Number.isInteger);
}

/** Rebuilds a loose expression on ints or uints. */
export function retype(loose: Expression, scalar: Scalar, context: Context): Expression {
  const type = vectorOf(scalar, 1);
  const literal = loose.kind === "read" ? loose.variable.value : loose;
  if (literal?.kind === "constant") {
    const whole = literal.whole!;
    const [low, high] = scalar === "int" ? [-(2 ** 31), 2 ** 31] : [0, 2 ** 32];
    if (whole >= low && whole < high) return constant(type, [whole + 0], loose.span);
    return fail(context, "bad-literal", loose.span, `${whole} does not fit in ${article(type)}`);
  }
  if (loose.kind === "primitive") {
    const primitive: Primitive = PRIMITIVES[loose.name];
    if (primitive.shape === "each" && !primitive.scalars.includes(scalar)) {
      return convert(retype(loose, "int", context), scalar);
    }
  }
  const kept = loose.kind === "select" ? 1 : 0;
  const args = loose.args.map((arg, i) => (i < kept ? arg : retype(arg, scalar, context)));
  if (args.some(isInvalid)) return INVALID;
  return altered(loose, args, loose.type.kind === "array" ? arrayOf(type, args.length) : type);
}

/** How reluctantly a value becomes this type: 0 if it is one, and `Infinity` if it cannot. */
export function costOf(value: Expression, type: Type): number {
  const from = value.type;
  if (from === type) return 0;
  const element = type.kind === "array" ? type.element : type;
  if (element.kind === "scalar" && isInteger(element) && from.size === type.size) {
    const fits = (from.kind === "array") === (type.kind === "array") && isLoose(value, true);
    if (fits) return element.scalar === "int" ? 1 : 2;
  }
  return isInteger(from) && type === vectorOf("float", from.size) ? 3 : Infinity;
}

export function widen(value: Expression, context: Context): Expression {
  if (value.kind === "primitive" && value.name === "divide" && isInteger(value.type)) {
    const message = "this division of ints drops its fraction, and is then used as a float";
    warn(context, "integer-division", value.span, message, "write `float(...)` round one side");
  }
  return convert(value, "float");
}

export function coerce(
  value: Expression,
  type: Type,
  context: Context,
  span: Span = value.span,
): Expression {
  if (value.type === type) return value;
  if (isInvalid(value) || isInvalid({ type })) return INVALID;
  if (costOf(value, type) === Infinity) return mismatch(value, type, span, context);
  const scalar = scalarOf(type.kind === "array" ? type.element : type)!;
  return scalar === "float" ? widen(value, context) : retype(value, scalar, context);
}

/** The one type that several values can all become, or the first one's. */
export function commonType(values: readonly Expression[], context: Context): Type {
  const firm = values.filter((value) => !isLoose(value) || dividesUnevenly(value, context));
  const fits = ({ type }: Expression): boolean => values.every((v) => costOf(v, type) < Infinity);
  const floats = firm.find((value) => scalarOf(value.type) === "float");
  return (floats ?? firm.slice(0, 2).find(fits) ?? firm[0] ?? values[0]!).type;
}

export function article(type: Type): string {
  if (type.kind === "void") return "nothing";
  return `${/^[aeio]/i.test(type.name) ? "an" : "a"} \`${type.name}\``;
}

function mismatch(value: Expression, type: Type, span: Span, context: Context): Expression {
  const from = value.type;
  const written = textOf(span);
  const text = written.length > 30 || written.includes("\n") ? "..." : written;
  let hint: string | undefined;
  if (type.name === "bool" && from.kind === "scalar") hint = `compare it: \`${text} != 0\``;
  else if (isNumeric(from) && isNumeric(type) && type.kind !== "matrix") {
    if (from.size === 3 && type.size === 4) hint = `write \`${type.name}(${text}, 1)\``;
    else if (from.size > type.size)
      hint = `pick components, as in \`.${"xyz".slice(0, type.size)}\``;
    else if (from.size === type.size || from.size === 1) hint = `write \`${type.name}(${text})\``;
    if (from === FLOAT && isInteger(type) && value.kind === "read" && !value.variable.host) {
      hint = `${hint}, or declare it as \`${value.variable.name}: ${type.name}\``;
    }
  }
  const message = `expected ${article(type)}, but this is ${article(from)}`;
  return fail(context, "type-mismatch", span, message, { hint });
}
