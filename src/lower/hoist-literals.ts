/**
 * Gives each struct that is written out a variable, for targets that can make one only there.
 *
 *   f(Ray(o, d))    =>    let ray = Ray(o, d); f(ray)
 */
import type { Builder } from "../ir/builder.ts";
import type { Expression, Module } from "../ir/ir.ts";
import { rewrite } from "../ir/rewrite.ts";

/** Arrays need the same where the optimiser has put a constant one in place of a parameter. */
export function hoistLiterals(program: Module, kind: "struct" | "array"): Module {
  function hoist(node: Expression, out: Builder): Expression {
    const isLiteral = node.kind === "construct" || node.kind === "constant";
    if (!isLiteral || node.type.kind !== kind) return node;
    const name = kind === "array" ? "elements" : node.type.name;
    return out.bind(node, name[0]!.toLowerCase() + name.slice(1));
  }

  return rewrite(program, {
    keyOf: () => [hoistLiterals, kind],
    enter: (fn) => fn.uses.aggregates.size > 0,
    expression: hoist,
    statement(node, out) {
      const value = node.kind === "declare" && node.value;
      out.emit(value ? { ...node, value: out.unbind(value) } : node);
    },
  });
}
