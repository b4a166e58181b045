/**
 * Keeps integers small enough for a float by dropping high bits that nothing reads, which is much
 * cheaper than holding them in pairs.
 *
 *   (h * 1103 + 12345) & 255    =>    ((h & 255) * 1103 + 12345) & 255
 */
import { LOW_BITS } from "../../../grammar/effect.ts";
import { isInteger, scalarOf, vectorOf } from "../../../grammar/types.ts";
import { between, isWithin, type Interval } from "../../ir/intervals.ts";
import type { Expression, Operation, Module } from "../../ir/ir.ts";
import { altered, constant, filled, operate, read, valuesOf } from "../../ir/nodes.ts";
import type { Ranges } from "../../ir/ranges.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { lowBitsOf } from "../../ir/variables.ts";
import { findDemands, type Demands } from "./demand.ts";
import { isExactInFloats, isIntegerParameter, isSmall, runOfBits } from "./exactness.ts";
import { findFlows } from "./holders.ts";
import { ReorderedRanges, reordered } from "./reordering.ts";

/** The operations whose low bits depend only on the low bits of their operands. */
const MODULAR = new Set(
  "add subtract multiply negate bitNot bitAnd bitOr bitXor convert".split(" "),
);

/** The intervals that values will have once they are narrowed. They guide this pass, and prove nothing. */
class NarrowedRanges extends ReorderedRanges {
  private readonly demandOf: Demands;

  constructor(program: Module, ranges: Ranges) {
    super(program);
    this.demandOf = findDemands(program, findFlows(program), ranges);
  }

  override of(node: Expression, component?: number): Interval {
    if (this.needsOnlyLowBits(node)) return between(-(2 ** LOW_BITS), 2 ** LOW_BITS);
    return super.of(node, component);
  }

  override exact(node: Operation, component?: number): Interval {
    const masks = isInteger(node.type) ? this.masksOf(node) : undefined;
    if (!masks) return super.exact(node, component);
    return reordered(node, this.maskedOperands(node, masks));
  }

  /** Whether the host's own low bits of a parameter will do. */
  needsOnlyLowBits(node: Expression): boolean {
    const demand = isIntegerParameter(node) && this.demandOf(node);
    return typeof demand === "number" && demand <= LOW_BITS;
  }

  /** A mask for each operand that needs one, where masks are what makes the operation exact. */
  masksOf(node: Operation): (number | undefined)[] | undefined {
    const { name, args } = node;
    const bits = this.demandOf(node);
    if (bits === "rounded" || bits === 0 || !(MODULAR.has(name) || name === "shiftLeft"))
      return undefined;
    if (runOfBits(node)) return undefined;
    const mask = 2 ** bits - 1;
    if (!isSmall(between(mask)) || !args.every((arg) => isInteger(arg.type))) return undefined;
    const operands = args.map((arg) => this.of(arg));
    const isHeld = args.every((arg, i) => !valuesOf(arg) || isSmall(operands[i]!));
    if (isHeld && isExactInFloats(node, (i) => operands[i]!)) return undefined;
    const needed = operands.map((range, i) =>
      isWithin(range, 0, mask) || (name === "shiftLeft" && i === 1) ? undefined : mask,
    );
    // A mask on a constant costs nothing, but one on a small constant hides the author's number.
    const sparing = needed.map((own, i) =>
      valuesOf(args[i]!) && isSmall(operands[i]!) ? undefined : own,
    );
    return [sparing, needed].find((masks) =>
      isExactInFloats(node, this.maskedOperands(node, masks)),
    );
  }

  private maskedOperands({ args }: Operation, masks: readonly (number | undefined)[]) {
    return (i: number): Interval => (masks[i] ? between(0, masks[i]) : this.of(args[i]!));
  }
}

function masked(value: Expression, mask: number): Expression {
  const values = valuesOf(value)?.map((number) => number & mask);
  if (values) return constant(value.type, values, value.span);
  return operate("bitAnd", [value, filled(vectorOf(scalarOf(value.type)!, 1), mask)]);
}

export function narrowIntegers(program: Module, ranges: Ranges): Module {
  const narrowed = new NarrowedRanges(program, ranges);
  return rewrite(program, {
    enter: (fn) => fn.uses.integers,
    expression(node, _, original) {
      if (!isInteger(node.type)) return node;
      if (node.kind === "read" && narrowed.needsOnlyLowBits(original))
        return read(lowBitsOf(node.variable), node.span);
      const masks = original.kind === "primitive" ? narrowed.masksOf(original) : undefined;
      if (!masks) return node;
      return altered(
        node,
        node.args.map((arg, i) => (masks[i] ? masked(arg, masks[i]) : arg)),
      );
    },
  });
}
