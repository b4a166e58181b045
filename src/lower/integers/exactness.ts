/** Says which integer operations come out right when each operand is held in one float. */
import { EXACT, isInteger, scalarOf } from "../../../grammar/types.ts";
import { BOUNDS, intervalOf, isPowerOfTwo, isWithin, type Interval } from "../../ir/intervals.ts";
import type { Expression, Operation } from "../../ir/ir.ts";
import { uniformValue } from "../../ir/nodes.ts";
import type { Ranges } from "../../ir/ranges.ts";

/** The largest half of a pair, and the largest operand of the library's `bitsInBoth`. */
export const HALF = 0xffff;
/** Up to here a GPU's quotient is within one of the true one. */
const DIVISIBLE = 2 ** 22;
/** A driver may reorder a sum with the small terms round it, so its own need room to grow. */
const REORDERABLE = EXACT - 2 ** 18;

/** Whether a float holds each of these integers, and no other integer rounds to one of them. */
export function isSmall({ min, max }: Interval): boolean {
  return min > -EXACT && max < EXACT;
}

/** An `int` parameter, which a host can set to any of its 32 bits. */
export function isIntegerParameter(node: Expression): boolean {
  if (node.kind !== "read" || !isInteger(node.type)) return false;
  const { host } = node.variable;
  return host?.from === "parameter" && !host.lowBits;
}

/** Whether a mask's set bits lie together, within those of a float. */
export function isRun(mask: number): boolean {
  return mask > 0 && mask < EXACT && isPowerOfTwo(mask + (mask & -mask));
}

/** For `x & mask`, where the mask is a constant run of bits: `x`'s position and the mask. */
export function runOfBits({ name, type, args }: Operation): readonly [number, number] | undefined {
  if (name !== "bitAnd") return undefined;
  const side = uniformValue(args[1]!) === undefined ? 1 : 0;
  const mask = uniformValue(args[1 - side]!) ?? 0;
  return isRun(mask) && args[side]!.type === type ? [side, mask] : undefined;
}

/** Whether the true result may lie outside the type. `operand` gives each operand's interval. */
export function mayWrap(node: Operation, operand: (position: number) => Interval): boolean {
  const scalar = scalarOf(node.type)!;
  const { min, max } = BOUNDS[scalar];
  return !isWithin(intervalOf(node.name, scalar, operand), min, max);
}

/** Whether the operation on floats, as `floats.ts` writes it, gives the exact integer. */
export function isExactInFloats(node: Operation, operand: (position: number) => Interval): boolean {
  const { name, type, args } = node;
  const operandsWithin = (min: number, max: number): boolean =>
    args.every((_, i) => isWithin(operand(i), min, max));
  switch (name) {
    case "add":
    case "subtract": {
      const sum = intervalOf(name, scalarOf(type)!, operand);
      const isSafe =
        operandsWithin(-REORDERABLE, REORDERABLE) && isWithin(sum, -REORDERABLE, REORDERABLE);
      return isSafe && !mayWrap(node, operand);
    }
    case "multiply":
    case "bitNot":
      return isSmall(intervalOf(name, scalarOf(type)!, operand)) && !mayWrap(node, operand);
    case "divide":
    case "remainder":
      return isPowerOfTwo(uniformValue(args[1]!)) || operandsWithin(-DIVISIBLE, DIVISIBLE);
    case "bitAnd":
    case "bitOr":
    case "bitXor":
      return runOfBits(node) !== undefined || operandsWithin(0, HALF);
    case "convert":
      return !isInteger(args[0]!.type) || !mayWrap(node, operand);
    case "shiftLeft":
    case "negate":
    case "abs":
      return !mayWrap(node, operand);
    default:
      return true;
  }
}

/** The intervals of an operation's operands, as those two take them. */
export function operandsOf({ args }: Operation, ranges: Ranges): (position: number) => Interval {
  return (position) => ranges.of(args[position]!);
}
