/**
 * Flattens expressions, much as three-address code does. A statement holds only one call, unless each of
 * them computes the value that it returns. Each `?:` and array element gets a variable of its own, and
 * comparisons stand only where a condition does. Calls under `?:`, `&&` and `||` are gone already, so it is
 * harmless to work out both sides first.
 *
 *   x = f(a) + f(b);    =>    let fValue = f(b); x = f(a) + fValue;
 */
import { asksHost, type PrimitiveName } from "../../grammar/primitives.ts";
import { BOOL, VOID } from "../../grammar/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Expression, Module, Statement } from "../ir/ir.ts";
import { FALSE, TRUE, altered, operate, select } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { nameOfResult } from "../ir/variables.ts";
import { someNode } from "../ir/walk.ts";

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

export function flattenExpressions(program: Module): Module {
  return rewrite(program, {
    keyOf: () => [flattenExpressions],
    statement: (node, out) => out.emit(flattened(node, out)),
  });
}

function flattened(node: Statement, out: Builder): Statement {
  const whole = (expression: Expression): Expression => {
    const isConversion = expression.kind === "primitive" && expression.name === "convert";
    if (isConversion) return altered(expression, expression.args.map(whole));
    const keepsAll = !someNode(expression, (inner) => inner.kind === "call" && !isComputed(inner));
    return out.unbind(keepingCall(expression, out, keepsAll));
  };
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
      return node.value ? { ...node, value: whole(node.value) } : node;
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
  return node.args.length === 0
    ? node
    : altered(
        node,
        node.args.map((arg) => value(arg, out)),
      );
}

/** Whether the value is a new one, and not a variable that a later call could overwrite. */
function isComputed(node: Expression | undefined): boolean {
  if (node?.kind === "call") {
    const last = node.fn.body.at(-1);
    return last?.kind === "return" && isComputed(last.value);
  }
  if (node?.kind === "primitive") return node.name !== "convert" || isComputed(node.args[0]);
  return node?.kind === "select" || node?.kind === "construct" || node?.kind === "swizzle";
}

/** Leaves the calls that are reached through plain arithmetic where they are: all, or only the first. */
function keepingCall(node: Expression, out: Builder, keepsAll: boolean): Expression {
  if (node.kind === "call") return withValues(node, out);
  const kept = isArithmetic(node) ? node.args.findIndex(reachesCall) : -1;
  if (kept < 0) return value(node, out);
  return altered(
    node,
    node.args.map((arg, i) =>
      keepsAll || i === kept ? keepingCall(arg, out, keepsAll) : value(arg, out),
    ),
  );
}

function isArithmetic(node: Expression): boolean {
  if (node.kind !== "primitive") return node.kind === "construct" || node.kind === "swizzle";
  return node.type !== BOOL && !asksHost(node.name);
}

function reachesCall(node: Expression): boolean {
  return node.kind === "call" || (isArithmetic(node) && node.args.some(reachesCall));
}

function value(node: Expression, out: Builder): Expression {
  if (node.kind === "primitive" && node.type === BOOL) {
    return out.bind(select(condition(node, true, out), TRUE, FALSE), "holds");
  }
  if (node.kind === "select") {
    const [test, whenTrue, whenFalse] = node.args;
    const chosen = select(
      condition(test!, true, out),
      operand(whenTrue!, out),
      operand(whenFalse!, out),
    );
    return out.bind(chosen, "choice");
  }
  const plain = withValues(node, out);
  if (node.kind === "call" && node.type !== VOID)
    return out.bind(plain, nameOfResult(node.fn.name));
  // The target's own functions for these are no different from the program's.
  if (node.kind === "primitive" && asksHost(node.name))
    return out.bind(plain, nameOfResult(node.name));
  return node.kind === "index" ? out.bind(plain, "element") : plain;
}

/** An arm of `?:` or a side of a comparison, where Aqsis takes every `mix` for a colour. */
function operand(node: Expression, out: Builder): Expression {
  const plain = value(node, out);
  return plain.kind === "primitive" && plain.name === "mix" ? out.bind(plain, "mixed") : plain;
}

/** A condition that holds when the bool is `wanted`, with no `!` in it. */
function condition(node: Expression, wanted: boolean, out: Builder): Expression {
  if (node.kind !== "primitive")
    return operate(wanted ? "notEqual" : "equal", [value(node, out), FALSE]);
  if (node.name === "not") return condition(node.args[0]!, !wanted, out);
  const joins = node.name === "and" || node.name === "or";
  const args = node.args.map((arg) => (joins ? condition(arg, wanted, out) : operand(arg, out)));
  return operate(wanted ? node.name : OPPOSITES[node.name]!, args, node.span);
}
