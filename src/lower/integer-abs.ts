/**
 * Writes out the `abs` of an int that may be large.
 *
 *   abs(h)    =>    max(h, -h)
 */
import { EXACT, scalarOf } from "../../grammar/types.ts";
import { functionsOf } from "../ir/functions.ts";
import { isWithin } from "../ir/intervals.ts";
import type { Fn, Module } from "../ir/ir.ts";
import { operate } from "../ir/nodes.ts";
import { Ranges } from "../ir/ranges.ts";
import { rewrite } from "../ir/rewrite.ts";
import { isOperation } from "../ir/walk.ts";

export function expandIntegerAbs(program: Module): Module {
  const enter = (fn: Fn): boolean => fn.uses.integers && fn.uses.primitives.has("abs");
  if (!functionsOf(program).some(enter)) return program;
  let ranges: Ranges | undefined;
  return rewrite(program, {
    enter,
    expression(node, out, original) {
      if (!isOperation(node, "abs") || scalarOf(node.type) !== "int") return node;
      ranges ??= new Ranges(program);
      if (isWithin(ranges.of(original.args[0]!), -EXACT, EXACT)) return node;
      const value = out.share(node.args[0]!, "value");
      return operate("max", [value, operate("negate", [value])], node.span);
    },
  });
}
