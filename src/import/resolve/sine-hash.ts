/** `fract(sin(x) * 43758.5)` keeps only the digits of a sine that each GPU gets differently. */
import { INT } from "../../../grammar/types.ts";
import { valueOf } from "../constants.ts";
import { binary, construct, literal } from "../nodes.ts";
import type { Expression } from "../tree.ts";
import { mayHaveEffects } from "../walk.ts";
import { callFitting } from "./calls.ts";
import { warn, type Context } from "./context.ts";
import { hostFunctions } from "./host.ts";

/** From this factor on, the error that GLSL allows a sine (2^-11) is a tenth of the result. */
const SMALLEST_FACTOR = 200;

/** Warns of a call that is a sine hash, or replaces it where that was asked for. */
export function checkForSineHash(call: Expression, context: Context): Expression {
  if (call.kind !== "builtin") return call;
  const isFract = call.name === "fract" || (call.name === "mod" && valueOf(call.args[1]!) === 1);
  const found = isFract && scaledSine(call.args[0]!);
  if (!found) return call;
  const replaceable = found.direct && !mayHaveEffects(call);
  if (context.shader.portableHash && replaceable)
    return portable(call, found.sine.args[0]!, context);
  const hint = replaceable
    ? "`--portable-hash` replaces it with one that is the same everywhere"
    : "Spangle's `hash` is the same everywhere";
  warn(context, "sine-hash", call.span, "a sine hash gives other numbers on each GPU", hint);
  return call;
}

function factorsOf(node: Expression): readonly Expression[] {
  const isProduct = node.kind === "binary" && node.name === "*";
  if (node.kind === "unary") return factorsOf(node.args[0]!);
  return isProduct ? node.args.flatMap(factorsOf) : [node];
}

function isSine(node: Expression | undefined): node is Expression {
  return node?.kind === "builtin" && (node.name === "sin" || node.name === "cos");
}

/** `direct` if the sine is written in place, with nothing but constants round it. */
function scaledSine(node: Expression): { sine: Expression; direct: boolean } | undefined {
  if (node.kind === "binary" && (node.name === "+" || node.name === "-")) {
    const found = node.args.map(scaledSine).find(Boolean);
    return (
      found && {
        ...found,
        direct: found.direct && node.args.some((arg) => sizeOf(arg) !== undefined),
      }
    );
  }
  const factors = factorsOf(node);
  const sizes = factors.map(sizeOf).filter((size) => size !== undefined);
  if (sizes.reduce((product, size) => product * size, 1) < SMALLEST_FACTOR) return undefined;
  const sine = factors.find(isSine);
  if (sine) return { sine, direct: sizes.length === factors.length - 1 };
  const kept = factors
    .map((factor) => (factor.kind === "read" ? factor.variable.value : undefined))
    .find(isSine);
  return kept && { sine: kept, direct: false };
}

/** The magnitude of a constant, or of a constant vector's first component. */
function sizeOf(node: Expression): number | undefined {
  if (node.kind === "read" && !node.variable.written && node.variable.value)
    return sizeOf(node.variable.value);
  const value = valueOf(node);
  if (value !== undefined) return Math.abs(value);
  const sizes = node.kind === "construct" ? node.args.map(sizeOf) : [];
  return sizes.includes(undefined) ? undefined : sizes[0];
}

function portable(call: Expression, angle: Expression, context: Context): Expression {
  const { span, type } = call;
  const overloads = hostFunctions("portableHash", context);
  const hashOf = (value: Expression): Expression => {
    if (value.kind === "construct" && value.args.length > 1)
      return construct(value.type, value.args.map(hashOf));
    // A point is hashed as it is, since GPUs round its dot product with a key differently.
    const keys = value.kind === "builtin" && value.name === "dot" ? value.args.map(sizeOf) : [];
    const point = keys.some(Boolean) && value.args.find((_, i) => keys[i] === undefined);
    const seed = literal(INT, Math.round(keys.find(Boolean) ?? 0) % 4096, span);
    return callFitting(
      overloads,
      point && point.type.size > 1 ? [point, seed] : [value],
      span,
      true,
    )!;
  };
  if (angle.type.size === type.size) return hashOf(angle);
  // One sine times a vector of factors gives a number for each.
  const shifted = (i: number): Expression =>
    hashOf(i === 0 ? angle : binary("+", angle, literal(angle.type, i * 1367, span), span));
  return construct(
    type,
    Array.from({ length: type.size }, (_, i) => shifted(i)),
    span,
  );
}
