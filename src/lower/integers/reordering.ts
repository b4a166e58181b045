/** A driver takes an integer in a float for any other float, and may add up a sum's terms in any order. */
import { isInteger, scalarOf } from "../../../grammar/types.ts";
import { between, intervalOf, magnitude, type Interval } from "../../ir/intervals.ts";
import type { Operation } from "../../ir/ir.ts";
import { Ranges } from "../../ir/ranges.ts";

/** A term that can be this near to zero cancels too little to matter: `exactness.ts` leaves room for it. */
const NEAR = 2 ** 12;

/** The range of a sum here also holds each part of it, since a term may be left until last. */
export class ReorderedRanges extends Ranges {
  override exact(node: Operation, component?: number): Interval {
    if (component === undefined || !isIntegerSum(node)) return super.exact(node, component);
    const { args } = node;
    return reordered(node, (i) => this.of(args[i]!, args[i]!.type.size > 1 ? component : 0));
  }
}

function isIntegerSum({ name, type }: Operation): boolean {
  return (name === "add" || name === "subtract") && isInteger(type);
}

/** What an integer operation gives in such ranges, from its operands' intervals. */
export function reordered(node: Operation, operand: (position: number) => Interval): Interval {
  return intervalOf(node.name, scalarOf(node.type)!, (i) => {
    const range = operand(i);
    const cancels = isIntegerSum(node) && magnitude(range).min > NEAR;
    return cancels ? between(0, range.min, range.max) : range;
  });
}
