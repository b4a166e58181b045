/**
 * Replaces each store to part of a `mat2` by a store of the whole matrix.
 *
 *   m[1].x = a;    =>    var column = m[1]; column.x = a; m = mat2(m[0], column);
 */
import type { Builder } from "../ir/builder.ts";
import type { Expression, Module, Statement } from "../ir/ir.ts";
import { construct, parts, withLink } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { linkIn, someStatement } from "../ir/walk.ts";

function isColumn({ args }: Expression): boolean {
  const { type } = args[0]!;
  return type.kind === "matrix" && type.columns === 2;
}

/** The link of an assignment's target that picks a column of a `mat2`. */
export function columnIn(node: Statement): Expression | undefined {
  return node.kind === "assign" ? linkIn(node.target, isColumn) : undefined;
}

function storeWhole(node: Statement, out: Builder): void {
  const link = columnIn(node);
  if (!link || node.kind !== "assign") return out.emit(node);
  const [matrix, at] = link.args as [Expression, Expression];
  if (at.kind !== "constant") throw new Error("a computed column was not lowered");
  let column = node.value;
  if (link !== node.target) {
    column = out.bind(link, "column", "var");
    out.assign(withLink(node.target, link, column), node.value);
  }
  const columns = parts(matrix).with(at.values[0]!, column);
  return out.assign(matrix, construct(matrix.type, columns, link.span));
}

/** Runs after `lowerIndexing`, so that every column is a literal. */
export function storeMatricesWhole(program: Module): Module {
  return rewrite(program, {
    enter: (fn) =>
      fn.uses.matrices && someStatement(fn.body, (node) => columnIn(node) !== undefined),
    statement: storeWhole,
  });
}
