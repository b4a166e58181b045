/** For targets that lose track of an array which is declared, and filled, inside a loop. */
import { withBody } from "../ir/functions.ts";
import type { Expression, Program, Statement, Variable } from "../ir/ir.ts";
import { filled, read } from "../ir/nodes.ts";
import { local } from "../ir/variables.ts";
import { rewrite } from "../ir/rewrite.ts";
import { eachStatement } from "../ir/walk.ts";

/** Declares each such array as the function starts, and fills it where it stood. */
export function liftArrays(program: Program): Program {
  const lifted = new Map<Variable, Variable>();
  const notice = (node: Statement): void => {
    if (node.kind !== "declare" || node.value?.kind !== "construct") return;
    const { name, type, span } = node.variable;
    if (type.kind === "array") lifted.set(node.variable, local(name, type, "var", span));
  };
  const replace = (node: Expression): Expression => {
    const variable = node.kind === "read" && lifted.get(node.variable);
    return variable ? read(variable, node.span) : node;
  };
  return rewrite(program, {
    enter(fn) {
      lifted.clear();
      if (fn.uses.aggregates.size === 0) return false;
      eachStatement(fn.body, (node) => "body" in node && eachStatement(node.body, notice));
      return lifted.size > 0;
    },
    expression: replace,
    place: replace,
    statement(node, out) {
      const variable = node.kind === "declare" && lifted.get(node.variable);
      if (variable) out.assign(read(variable), node.value!);
      else out.emit(node);
    },
    leave(fn) {
      const declarations = [...lifted.values()].map((variable): Statement => {
        return { kind: "declare", variable, value: filled(variable.type, 0) };
      });
      return withBody(fn, [...declarations, ...fn.body]);
    },
  });
}
