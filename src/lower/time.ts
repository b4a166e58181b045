/**
 * Removes the library's use of `timeParts`, for targets whose hosts supply only `time`. It runs
 * before the optimiser, so that code which is never printed does not sway its costs.
 *
 *   timeParts.x == 0 ? a : b    =>    a
 */
import type { Expression, Module } from "../ir/ir.ts";
import { freeVariablesOf } from "../ir/module.ts";
import { rewrite } from "../ir/rewrite.ts";
import { inputVariable } from "../ir/variables.ts";
import { someNode } from "../ir/walk.ts";

const parts = inputVariable("timeParts");

export function readsTimeParts(program: Module): boolean {
  return freeVariablesOf(program).has(parts);
}

export function removeTimeParts(program: Module): Module {
  const isParts = (node: Expression): boolean => node.kind === "read" && node.variable === parts;
  return rewrite(program, {
    keyOf: () => [removeTimeParts],
    enter: (fn) => fn.span.source.standard === true && fn.uses.reads.has(parts),
    expression: (node) =>
      node.kind === "select" && someNode(node.args[0]!, isParts) ? node.args[1]! : node,
  });
}
