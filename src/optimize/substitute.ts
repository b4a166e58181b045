import type { Block, Expression, Variable } from "../ir/ir.ts";
import { read } from "../ir/nodes.ts";
import { rewriteBlock } from "../ir/rewrite.ts";

/**
 * A block with other values in place of some variables. With `copy`, each `let` and `var` that it
 * declares is a new variable, so that the result can stand beside the original.
 */
export function substituted(
  block: Block,
  given: Iterable<readonly [Variable, Expression]>,
  copy?: (variable: Variable) => Variable,
): Block {
  const values = new Map(given);
  const swap = (node: Expression): Expression =>
    (node.kind === "read" && values.get(node.variable)) || node;
  return rewriteBlock(block, {
    expression: swap,
    place: swap,
    statement(node, out) {
      if (node.kind !== "declare" || !copy) return out.emit(node);
      const variable = copy(node.variable);
      values.set(node.variable, read(variable));
      return out.emit({ ...node, variable });
    },
  });
}
