/** Applies primitives to checked arguments. Each gives nothing if the arguments fit no form. */
import { primitiveOf } from "../../grammar/primitives.ts";
import type { Componentwise, PrimitiveName } from "../../grammar/primitives.ts";
import type { Span } from "../../grammar/source.ts";
import { FLOAT, scalarOf, vectorOf, type Scalar, type Type } from "../../grammar/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Expression } from "../ir/ir.ts";
import { construct, filled, float, operate, part, select, splat } from "../ir/nodes.ts";
import { tryConstant } from "./constants.ts";
import { INVALID, isInvalid, type Context } from "./context.ts";
import { coerce, commonType, costOf, dividesUnevenly, isLoose } from "./conversions.ts";

export function applyPrimitive(
  name: PrimitiveName,
  args: readonly Expression[],
  span: Span,
  context: Context,
): Expression | undefined {
  const primitive = primitiveOf(name);
  if (primitive.shape === "whole") {
    const form = primitive.forms.find(({ parameters }) =>
      parameters.every((type, i) => costOf(args[i]!, type) < Infinity),
    );
    const fitted = form?.parameters.map((type, i) => coerce(args[i]!, type, context));
    return fitted && (fitted.some(isInvalid) ? INVALID : operate(name, fitted, span));
  }
  if (name === "mix" && scalarOf(args[2]!.type) === "bool") return pick(args, span, context);
  const result = applyToEach(name, args, span, context);
  return name === "pow" && result?.kind === "primitive" ? power(result, context) : result;
}

export function applyToEach(
  name: PrimitiveName,
  args: readonly Expression[],
  span: Span,
  context: Context,
): Expression | undefined {
  const primitive = primitiveOf(name);
  if (primitive.shape === "whole") return undefined;
  let size = 1;
  for (const { type } of args) {
    if (type.kind === "vector" && (size === 1 || size === type.size)) size = type.size;
    else if (type.kind !== "scalar") return undefined;
  }

  const scalar = agreedScalar(primitive, args, context);
  const fitted = allOfScalar(args, scalar) ? args : converted(args, scalar, context);
  if (!fitted || fitted.some(isInvalid)) return fitted && INVALID;
  const { broadcast } = primitive;
  const isFit = size === 1 || broadcast === "any";
  return operate(name, isFit ? fitted : spread(fitted, size, broadcast), span);
}

function allOfScalar(args: readonly Expression[], scalar: Scalar): boolean {
  for (const { type } of args) if (scalarOf(type) !== scalar) return false;
  return true;
}

function converted(
  args: readonly Expression[],
  scalar: Scalar,
  context: Context,
): Expression[] | undefined {
  const typeFor = (arg: Expression): Type => vectorOf(scalar, arg.type.size);
  if (args.some((arg) => costOf(arg, typeFor(arg)) === Infinity)) return undefined;
  return args.map((arg) => coerce(arg, typeFor(arg), context));
}

/** Makes vectors of the scalars, but for those at `broadcast` when they are all scalars. */
function spread(
  args: readonly Expression[],
  size: number,
  broadcast: readonly number[] = [],
): Expression[] {
  const stay = broadcast.every((i) => args[i]!.type.size === 1) ? broadcast : [];
  return args.map((arg, i) => (stay.includes(i) ? arg : splat(arg, size)));
}

/** The scalar type to work in: floats win, then whatever the arguments that are no literals have. */
function agreedScalar(
  { scalars }: Componentwise,
  args: readonly Expression[],
  context: Context,
): Scalar {
  let agreed: Scalar | undefined;
  for (const arg of args) {
    const scalar = scalarOf(arg.type)!;
    if (scalar !== "float") agreed ??= scalar;
    else if (scalars[0] === "float" && !isLoose(arg)) return "float";
  }
  if (!agreed || !scalars.includes(agreed)) return scalars[0]!;
  if (scalars[0] !== "float") return agreed;
  for (const arg of args) if (isLoose(arg) && dividesUnevenly(arg, context)) return "float";
  return agreed;
}

/** `mix` with bools chooses each component. */
function pick(args: readonly Expression[], span: Span, context: Context): Expression | undefined {
  const type = commonType(args.slice(0, 2), context);
  const chooser = args[2]!;
  if (type.kind !== "scalar" && type.kind !== "vector") return undefined;
  if (chooser.type.size > 1 && chooser.type.size !== type.size) return undefined;
  const sides = args.slice(0, 2).map((arg) => coerce(arg, type, context));
  if (sides.some(isInvalid)) return INVALID;
  if (chooser.type.size === 1) return select(chooser, sides[1]!, sides[0]!, span);

  const [a, b, t] = [...sides, chooser].map((value) => context.out.share(value, "side"));
  const chosen = Array.from({ length: type.size }, (_, i) =>
    select(part(t!, i), part(b!, i), part(a!, i)),
  );
  return construct(type, chosen, span);
}

/** Past this, multiplying is no faster than `pow` and a sign. */
const MOST_MULTIPLIED = 16;

/** A constant whole exponent multiplies, so the base keeps its sign. */
function power(general: Expression, context: Context): Expression {
  const { out } = context;
  const exponents = tryConstant(general.args[1]!, context);
  if (typeof exponents === "string" || !exponents.some(Number.isInteger)) return general;
  const base = out.share(general.args[0]!, "base");
  if (exponents.every((n) => n === exponents[0])) return raised(base, exponents[0]!, out);
  const each = exponents.map((exponent, i) => raised(part(base, i), exponent, out));
  return construct(general.type, each, general.span);
}

function raised(base: Expression, exponent: number, out: Builder): Expression {
  const times = (a: Expression, b: Expression): Expression => operate("multiply", [a, b]);
  if (!Number.isInteger(exponent) || Math.abs(exponent) > MOST_MULTIPLIED) {
    const magnitude = operate("pow", [base, splat(float(exponent), base.type.size)]);
    return Math.abs(exponent % 2) === 1 ? times(operate("sign", [base]), magnitude) : magnitude;
  }
  if (exponent < 0) return operate("divide", [filled(FLOAT, 1), raised(base, -exponent, out)]);
  if (exponent === 0) return filled(base.type, 1);
  if (exponent === 1) return base;
  if (exponent % 2 === 1) return times(raised(base, exponent - 1, out), base);
  const half = out.share(raised(base, exponent / 2, out), "power");
  return times(half, half);
}
