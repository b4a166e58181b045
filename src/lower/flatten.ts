/**
 * For targets without `nesting`. Each call, `?:` and array element gets a variable of its own, and
 * comparisons stand only where a condition does. Calls under `?:`, `&&` and `||` are gone already,
 * so it is harmless to work out both sides first.
 */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { BOOL, VOID } from "../../grammar/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Expression, Program, Statement } from "../ir/ir.ts";
import { FALSE, TRUE, operate, select } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";

const OPPOSITES: Partial<Record<PrimitiveName, PrimitiveName>> = {
  lessThan: "greaterThanEqual",
  lessThanEqual: "greaterThan",
  greaterThan: "lessThanEqual",
  greaterThanEqual: "lessThan",
  equal: "notEqual",
  notEqual: "equal",
  and: "or",
  or: "and",
};

export function flatten(program: Program): Program {
  return rewrite(program, { statement: (node, out) => out.emit(flattened(node, out)) });
}

function flattened(node: Statement, out: Builder): Statement {
  const whole = (expression: Expression): Expression => out.unbind(value(expression, out));
  switch (node.kind) {
    case "declare":
      return node.value ? { ...node, value: whole(node.value) } : node;
    case "evaluate":
      return { ...node, value: withValues(node.value, out) };
    case "assign": {
      const target = withValues(node.target, out);
      return {
        ...node,
        target,
        value: target.kind === "read" ? whole(node.value) : value(node.value, out),
      };
    }
    case "return":
      return node.value ? { ...node, value: value(node.value, out) } : node;
    case "if":
      return { ...node, condition: condition(node.condition, true, out) };
    case "for":
      return { ...node, start: value(node.start, out), end: value(node.end, out) };
    case "while": {
      const test = out.capture(() => condition(node.condition, true, out));
      if (test.block.length === 0) return { ...node, condition: test.value };
      const leave = out.block(() =>
        out.if(condition(node.condition, false, out), [{ kind: "break" }]),
      );
      return { ...node, condition: condition(TRUE, true, out), body: [...leave, ...node.body] };
    }
    case "lights":
    case "break":
    case "continue":
    case "comment":
      return node;
  }
}

function withValues(node: Expression, out: Builder): Expression {
  return node.args.length === 0 ? node : { ...node, args: node.args.map((arg) => value(arg, out)) };
}

function value(node: Expression, out: Builder): Expression {
  if (node.kind === "primitive" && node.type === BOOL) {
    return out.bind(select(condition(node, true, out), TRUE, FALSE), "holds");
  }
  if (node.kind === "select") {
    const [test, whenTrue, whenFalse] = node.args;
    const chosen = select(
      condition(test!, true, out),
      value(whenTrue!, out),
      value(whenFalse!, out),
    );
    return out.bind(chosen, "choice");
  }
  const plain = withValues(node, out);
  if (node.kind === "call" && node.type !== VOID) return out.bind(plain, nameFor(node.fn.name));
  return node.kind === "index" ? out.bind(plain, "element") : plain;
}

function nameFor(callee: string): string {
  return `${callee.replace(/^portable(.)/, (_, first: string) => first.toLowerCase())}Value`;
}

/** A condition that holds when the bool is `wanted`, with no `!` in it. */
function condition(node: Expression, wanted: boolean, out: Builder): Expression {
  if (node.kind !== "primitive")
    return operate(wanted ? "notEqual" : "equal", [value(node, out), FALSE]);
  if (node.name === "not") return condition(node.args[0]!, !wanted, out);
  const joins = node.name === "and" || node.name === "or";
  const args = node.args.map((arg) => (joins ? condition(arg, wanted, out) : value(arg, out)));
  return operate(wanted ? node.name : OPPOSITES[node.name]!, args, node.span);
}
