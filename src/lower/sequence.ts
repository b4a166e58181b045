/** Moves what a target gets wrong inside an expression out into statements. */
import { VOID } from "../../grammar/types.ts";
import type { Builder } from "../ir/builder.ts";
import { isImpure } from "../ir/functions.ts";
import type { Expression, Program } from "../ir/ir.ts";
import { rewrite } from "../ir/rewrite.ts";
import { someNode } from "../ir/walk.ts";

export function hasCall(node: Expression): boolean {
  return someNode(node, ({ kind }) => kind === "call");
}

/**
 * For targets that evaluate both sides of `?:`, `&&` and `||`. Expressions change nothing, so only
 * a call matters: it may be slow, or never end.
 */
export function branchRoundCalls(program: Program): Program {
  return rewrite(program, {
    enter: (fn) => fn.uses.calls.size > 0 && fn.uses.chooses,
    expression(node, out) {
      const logical = node.kind === "primitive" && (node.name === "and" || node.name === "or");
      if (!(logical || node.kind === "select") || !node.args.slice(1).some(hasCall)) return node;
      const [first, second, third] = node.args.map((value) => ({ block: [], value }));
      return logical
        ? out.shortCircuit(node.name === "and" ? "and" : "or", first!.value, second!)
        : out.branch(first!.value, second!, third!, node.span);
    },
  });
}

/** For targets that can make a struct only where they declare a variable. */
export function declareStructs(program: Program): Program {
  const hoist = (node: Expression, out: Builder): Expression => {
    const isMade = node.kind === "construct" || node.kind === "constant";
    const { kind, name } = node.type;
    return isMade && kind === "struct"
      ? out.bind(node, name[0]!.toLowerCase() + name.slice(1))
      : node;
  };
  return rewrite(program, {
    enter: (fn) => fn.uses.aggregates.size > 0,
    expression: hoist,
    statement(node, out) {
      const isWhole = node.kind === "declare" && node.value;
      out.emit(isWhole ? { ...node, value: out.unbind(isWhole) } : node);
    },
  });
}

/** Gives a variable to each result that the program drops. */
export function keepResults(program: Program): Program {
  return rewrite(program, {
    enter: (fn) => fn.uses.callSites.some((node) => node.type !== VOID && isImpure(node.fn)),
    statement(node, out) {
      if (node.kind === "evaluate" && node.value.type !== VOID) out.bind(node.value, "unused");
      else out.emit(node);
    },
  });
}
