/**
 * Leaves an operation on constants until the pixel is drawn, for a compiler that would work it out
 * itself and stop where it overflows. What could be folded safely has been by now.
 *
 *   1e30 * 1e30    =>    let operand = 1e30; operand * 1e30
 */
import type { Expression, Module } from "../ir/ir.ts";
import { valuesOf, withArgs } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";

/** For an operand, in which no operation on constants is left. */
function isConstant(node: Expression): boolean {
  if (node.kind === "call" || node.kind === "primitive") return false;
  return node.args.length > 0 ? node.args.every(isConstant) : valuesOf(node) !== undefined;
}

export function isConstantOperation(node: Expression): boolean {
  return node.kind === "primitive" && node.args.every(isConstant);
}

export function deferConstantOperations(program: Module): Module {
  return rewrite(program, {
    keyOf: () => [deferConstantOperations],
    expression: (node, out) =>
      isConstantOperation(node)
        ? withArgs(node, node.args.with(0, out.bind(node.args[0]!, "operand")))
        : node,
  });
}
