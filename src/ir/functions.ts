import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Span } from "../../grammar/source.ts";
import type { Expression, Fn, FnParts, Variable } from "./ir.ts";
import {
  eachExpression,
  eachNode,
  eachStatement,
  expressionsOf,
  isMutable,
  rootOf,
} from "./walk.ts";

export function defineFunction(parts: FnParts): Fn {
  const uses = {
    calls: new Set<Fn>(),
    primitives: new Set<PrimitiveName>(),
    constants: new Set<Variable>(),
    reads: new Set<Variable>(),
    writes: new Set<Variable>(),
    lights: false,
    inlinedCalls: 0,
  };
  const visit = (node: Expression): void => {
    if (node.kind === "primitive") uses.primitives.add(node.name);
    else if (node.kind === "call") {
      uses.calls.add(node.fn);
      uses.inlinedCalls += 1 + node.fn.uses.inlinedCalls;
    } else if (node.kind === "read") {
      const { variable } = node;
      if (variable.role === "const") uses.constants.add(variable);
      else if (variable.role === "host" || variable.shared) uses.reads.add(variable);
    }
  };
  eachStatement(parts.body, (statement) => {
    const written = statement.kind === "assign" ? rootOf(statement.target) : undefined;
    if (written?.shared) uses.writes.add(written);
    if (statement.kind === "lights") uses.lights = true;
    for (const expression of expressionsOf(statement)) eachNode(expression, visit);
  });
  for (const callee of uses.calls) {
    for (const variable of callee.uses.reads) uses.reads.add(variable);
    for (const variable of callee.uses.writes) uses.writes.add(variable);
    uses.lights ||= callee.uses.lights;
  }
  const { name, doc, span, parameters, result, body } = parts;
  return { name, doc, span, parameters, result, body, uses };
}

/** Whether calling the function can change a variable. */
export function isImpure(fn: Fn): boolean {
  return fn.uses.writes.size > 0 || fn.parameters.some(isMutable);
}

/** Whether the function's own body has a primitive that passes the test. */
export function usesPrimitive(fn: Fn, test: (name: PrimitiveName) => boolean): boolean {
  for (const name of fn.uses.primitives) if (test(name)) return true;
  return false;
}

/** The function and all that it calls, each after its callees. A long chain needs no deep stack. */
export function functionsOf(entry: Fn): Fn[] {
  const ordered: Fn[] = [];
  const seen = new Set([entry]);
  const path = [{ fn: entry, callees: entry.uses.calls.values() }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const { done, value: callee } = top.callees.next();
    if (done) ordered.push(path.pop()!.fn);
    else if (!seen.has(callee)) {
      seen.add(callee);
      path.push({ fn: callee, callees: callee.uses.calls.values() });
    }
  }
  return ordered;
}

/** Where to report a fault found in `fn`: at `span`, or at the user's call into the library. */
export function blame(entry: Fn, fn: Fn, span: Span): Span {
  if (!span.source.standard) return span;
  const functions = functionsOf(entry);
  const culprits = new Set([fn]);
  for (const caller of functions) {
    let found: Span | undefined;
    eachExpression(caller.body, (node) => {
      if (node.kind !== "call" || !culprits.has(node.fn)) return;
      culprits.add(caller);
      if (!node.span.source.standard) found ??= node.span;
    });
    if (found) return found;
  }
  return entry.span;
}
