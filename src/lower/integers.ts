/**
 * For targets with only floats, which hold every whole number up to 2^24. Ints keep their type and
 * are printed as floats; this pass rewrites the operations that would then mean something else.
 */
import type { Span } from "../../grammar/source.ts";
import { EXACT, FLOAT, isInteger, isNumeric, scalarOf, type Type } from "../../grammar/types.ts";
import type { Library } from "../check/context.ts";
import type { Builder } from "../ir/builder.ts";
import { isPowerOfTwo, isWithin, magnitude } from "../ir/intervals.ts";
import type { Expression, Fn, Operation, Program } from "../ir/ir.ts";
import {
  call,
  constant,
  convert,
  filled,
  float,
  operate,
  parts,
  uniformValue,
  valuesOf,
} from "../ir/nodes.ts";
import { Ranges } from "../ir/ranges.ts";
import { rewrite } from "../ir/rewrite.ts";
import { spreadOver } from "../ir/spread.ts";
import type { Refuse } from "./refuse.ts";

/** An int with no known bound is trusted to be small, until it is scaled by more than this. */
const TRUSTED_FACTOR = 2 ** 12;
const INSTEAD =
  "it has only floats, exact up to 2^24; keep ints small with `&` or `%`, or use `hash`";

function asFloat(value: Expression): Expression {
  const lowered = value.kind === "primitive" && value.name === "convert" ? value.args[0]! : value;
  // What this pass wraps in a conversion is a whole number already.
  return lowered !== value && scalarOf(lowered.type) === "float"
    ? lowered
    : convert(value, "float");
}

export function lowerIntegers(
  program: Program,
  library: Library,
  refuse: Refuse,
  keepsLowMasks = false,
): Program {
  const ranges = new Ranges(program.entry);
  let fn: Fn;
  const cannot = (span: Span, what: string): void => refuse(program, fn, span, what, INSTEAD);
  const support = (name: string, args: readonly Expression[], span: Span): Expression => {
    const scalar = library.support(name, ...args.map(() => FLOAT));
    const types = args.map((arg) => arg.type);
    return call(spreadOver(scalar, types), args, span);
  };

  function checkExact(node: Operation): void {
    const { name, args, span } = node;
    if (scalarOf(node.type) === "uint") {
      if (!isWithin(ranges.exact(node), 0, EXACT)) cannot(span, "`uint` arithmetic that may wrap");
    } else if (["add", "subtract", "multiply", "shiftLeft"].includes(name)) {
      const most = magnitude(ranges.exact(node)).max;
      const factors = args.map((arg, i) => {
        const value = Math.abs(uniformValue(arg) ?? 1);
        return name === "shiftLeft" && i === 1 ? 2 ** value : value;
      });
      const scales = name === "multiply" || name === "shiftLeft";
      const outgrows = isFinite(most)
        ? most > EXACT
        : scales && Math.max(...factors) > TRUSTED_FACTOR;
      if (outgrows) cannot(span, "an `int` that can pass 2^24");
    }
  }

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
          return operate("mod", [a, b], span);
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
        return masked(node, original, out);
      default:
        return undefined;
    }
  }

  /** `x & mask`, for a constant mask whose set bits lie together. */
  function masked(node: Operation, original: Operation, out: Builder): Expression | undefined {
    const side = valuesOf(node.args[1]!) ? 0 : 1;
    const value = node.args[side]!;
    const mask = uniformValue(node.args[1 - side]!) ?? -1;
    const low = mask & -mask;
    if (mask <= 0 || !isPowerOfTwo(mask + low) || value.type !== node.type) {
      cannot(node.span, "`&` with anything but a constant run of bits, such as 255,");
      return undefined;
    }
    if (low === 1 && isWithin(ranges.of(original.args[side]!), 0, mask)) return asFloat(value);
    if (keepsLowMasks) {
      const bits = low === 1 ? value : out.share(value, "bits");
      const under = (limit: number): Expression =>
        operate("bitAnd", [bits, filled(node.args[1 - side]!.type, limit - 1)], node.span);
      return low === 1 ? under(mask + 1) : operate("subtract", [under(mask + low), under(low)]);
    }
    const x = low === 1 ? asFloat(value) : out.share(asFloat(value), "bits");
    const below = (limit: number): Expression => operate("mod", [x, float(limit)], node.span);
    return low === 1 ? below(mask + 1) : operate("subtract", [below(mask + low), below(low)]);
  }

  return rewrite(program, {
    enter(entered) {
      fn = entered;
      return true;
    },
    expression(node, out, original) {
      if (valuesOf(node) && holdsLargeInteger(node.type, valuesOf(node)!)) {
        cannot(node.span, "a whole number past 2^24");
      }
      if (node.kind !== "primitive" || original.kind !== "primitive" || !isInteger(node.type))
        return node;
      checkExact(original);
      const lowered = lower(node, original, out);
      return lowered ? convert(lowered, scalarOf(node.type)!) : node;
    },
  });
}

function holdsLargeInteger(type: Type, values: readonly number[]): boolean {
  if (values.every((value) => Math.abs(value) <= EXACT)) return false;
  if (isNumeric(type)) return isInteger(type);
  return parts(constant(type, values)).some((part) =>
    holdsLargeInteger(part.type, valuesOf(part)!),
  );
}
