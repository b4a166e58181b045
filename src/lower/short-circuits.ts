/**
 * Puts a call that may be skipped under an `if`, for targets that evaluate both sides of `?:`, `&&`
 * or `||`. Expressions change nothing, so only a call matters: it may be slow, or never end.
 *
 *   a && f()    =>    var holds = a; if holds { holds = f(); } holds
 */
import type { Expression, Module } from "../ir/ir.ts";
import { rewrite } from "../ir/rewrite.ts";
import { isLazy, someNode } from "../ir/walk.ts";

function hasCall(node: Expression): boolean {
  return someNode(node, ({ kind }) => kind === "call");
}

/** `withLogic` counts `&&` and `||` as well as `?:`. */
export function skipsCall(node: Expression, withLogic: boolean): boolean {
  return (withLogic ? isLazy(node) : node.kind === "select") && node.args.slice(1).some(hasCall);
}

export function lowerShortCircuits(program: Module, withLogic: boolean): Module {
  return rewrite(program, {
    keyOf: () => [lowerShortCircuits, withLogic],
    enter: (fn) => fn.uses.calls.size > 0 && fn.uses.chooses,
    expression(node, out) {
      if (!skipsCall(node, withLogic)) return node;
      const [first, second, third] = node.args.map((value) => ({ block: [], value }));
      return node.kind === "primitive"
        ? out.shortCircuit(node.name === "and" ? "and" : "or", first!.value, second!)
        : out.branch(first!.value, second!, third!, node.span);
    },
  });
}
