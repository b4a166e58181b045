/**
 * Rewrites the integer operations that would mean something else on floats. Integers keep their
 * type and are printed as floats. By now `isExactInFloats` holds wherever the result matters.
 *
 *   a >> 4    =>    floor(a / 16)
 */
import type { Span } from "../../../grammar/source.ts";
import { FLOAT, isInteger, scalarOf } from "../../../grammar/types.ts";
import type { Library } from "../../check/context.ts";
import type { Builder } from "../../ir/builder.ts";
import { isPowerOfTwo, isWithin } from "../../ir/intervals.ts";
import type { Expression, Operation, Module } from "../../ir/ir.ts";
import { call, convert, filled, float, operate, uniformValue } from "../../ir/nodes.ts";
import type { Ranges } from "../../ir/ranges.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { vectorize } from "../../ir/vectorize.ts";
import { HALF, runOfBits } from "./exactness.ts";

function asFloat(value: Expression): Expression {
  const lowered = value.kind === "primitive" && value.name === "convert" ? value.args[0]! : value;
  // What this pass wraps in a conversion is a whole number already.
  return lowered !== value && scalarOf(lowered.type) === "float"
    ? lowered
    : convert(value, "float");
}

/** `x & mask` for a run of bits, where `x` is cheap to repeat. `below` gives its bits under a power of two. */
export function runOf(x: Expression, mask: number, below = modulo): Expression {
  const low = mask & -mask;
  if (low === 1) return below(x, mask + 1);
  return operate("subtract", [below(x, mask + low), below(x, low)]);
}

function modulo(x: Expression, limit: number): Expression {
  return operate("mod", [x, float(limit)]);
}

/** The same, for a large `x`. A driver would mix the subtraction in `mod` with the sums round it. */
function scaledFraction(x: Expression, limit: number): Expression {
  const fraction = operate("fract", [operate("divide", [x, float(limit)])]);
  return operate("multiply", [fraction, float(limit)]);
}

export function integersAsFloats(
  program: Module,
  ranges: Ranges,
  library: Library,
  keepsLowMasks: boolean,
): Module {
  const support = (name: string, args: readonly Expression[], span: Span): Expression => {
    const scalar = library.support(name, ...args.map(() => FLOAT));
    const types = args.map((arg) => arg.type);
    return call(vectorize(scalar, types), args, span);
  };

  const moduloFor = (x: Expression): typeof modulo =>
    isWithin(ranges.of(x), -HALF, HALF) ? modulo : scaledFraction;

  /** The operation on floats, or nothing where it means the same as it is. */
  function lower(node: Operation, original: Operation, out: Builder): Expression | undefined {
    const { name, args, span } = node;
    const [a = node, b = node] = args.map(asFloat);
    const count = args[1] && uniformValue(args[1]);
    const notNegative = (): boolean => ranges.of(original.args[0]!).min >= 0;
    const scaled = (by: number): Expression =>
      operate(by > 1 ? "multiply" : "divide", [a, float(by > 1 ? by : 1 / by)], span);
    switch (name) {
      case "convert": {
        const [given = node] = args;
        const whole =
          given.kind === "primitive" && ["floor", "ceil", "trunc", "round"].includes(given.name);
        if (scalarOf(given.type) !== "float" || whole) return undefined;
        return operate(notNegative() ? "floor" : "trunc", [given], span);
      }
      case "divide":
        if (!isPowerOfTwo(count)) return support("wholeQuotient", [a, b], span);
        return operate(notNegative() ? "floor" : "trunc", [operate("divide", [a, b], span)]);
      case "remainder":
        if (isPowerOfTwo(count) && a.type.size >= b.type.size && notNegative())
          return moduloFor(original.args[0]!)(a, count!);
        return support("wholeRemainder", [a, b], span);
      case "shiftLeft":
        if (count !== undefined) return scaled(2 ** count);
        return operate("multiply", [a, support("powerOfTwo", [b], span)], span);
      case "shiftRight":
        if (count !== undefined) return operate("floor", [scaled(2 ** -count)]);
        return operate("floor", [operate("divide", [a, support("powerOfTwo", [b], span)], span)]);
      case "bitNot":
        return operate("subtract", [float(-1), a], span);
      case "bitAnd":
        return masked(node, original, out) ?? support("bitsInBoth", [a, b], span);
      case "bitOr":
        return support("bitsInEither", [a, b], span);
      case "bitXor":
        return support("bitsInOne", [a, b], span);
      default:
        return undefined;
    }
  }

  /** `x & mask`, for a constant mask whose set bits lie together. */
  function masked(node: Operation, original: Operation, out: Builder): Expression | undefined {
    const [side, mask] = runOfBits(node) ?? [];
    if (side === undefined || mask === undefined) return undefined;
    const value = node.args[side]!;
    const low = mask & -mask;
    if (low === 1 && isWithin(ranges.of(original.args[side]!), 0, mask)) return asFloat(value);
    const shared = (bits: Expression): Expression => (low === 1 ? bits : out.share(bits, "bits"));
    if (!keepsLowMasks) return runOf(shared(asFloat(value)), mask, moduloFor(original.args[side]!));
    return runOf(shared(value), mask, (bits, limit) =>
      operate("bitAnd", [bits, filled(node.args[1 - side]!.type, limit - 1)], node.span),
    );
  }

  return rewrite(program, {
    enter: (fn) => fn.uses.integers,
    expression(node, out, original) {
      if (node.kind !== "primitive" || original.kind !== "primitive" || !isInteger(node.type))
        return node;
      const lowered = lower(node, original, out);
      return lowered ? convert(lowered, scalarOf(node.type)!) : node;
    },
  });
}
