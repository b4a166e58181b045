import { isDerivative, type PrimitiveName } from "../../grammar/primitives.ts";
import type { Span } from "../../grammar/source.ts";
import { ownCost, repeats } from "./cost.ts";
import type { Type } from "../../grammar/types.ts";
import type {
  Block,
  Call,
  Expression,
  Fn,
  FnParts,
  FunctionSummary,
  Root,
  Variable,
} from "./ir.ts";
import { isSameList } from "./lists.ts";
import { entriesOf } from "./module.ts";
import { isNonLocal } from "./variables.ts";
import { blocksOf, expressionsOf, isLazy, isMutable, rootOf } from "./walk.ts";

/** Gathers what a function uses. Every pass makes new functions, so it is one tight walk. */
class Summarizer implements FunctionSummary {
  readonly calls = new Set<Fn>();
  readonly primitives = new Set<PrimitiveName>();
  readonly callSites: Call[] = [];
  aggregates: Set<Type> = NOTHING;
  constants: Set<Variable> = NOTHING;
  binds: Set<Variable> = NOTHING;
  reads: Set<Variable> = NOTHING;
  writes: Set<Variable> = NOTHING;
  indexes = false;
  chooses = false;
  matrices = false;
  integers = false;
  counts = false;
  lights = false;
  neighbors = false;
  endless = false;
  cost = 0;
  inlinedCalls = 0;
  /** Kept by `functionsOf`. In a `WeakMap` it would hold every program until a full collection. */
  order: { readonly roots: readonly Fn[]; readonly functions: readonly Fn[] } | undefined =
    undefined;

  block(block: Block, times: number): void {
    for (const statement of block) {
      const { kind } = statement;
      const written = kind === "assign" ? rootOf(statement.target) : undefined;
      if (written?.shared) this.writes = adding(this.writes, written);
      if (kind === "declare" && isNonLocal(statement.variable))
        this.binds = adding(this.binds, statement.variable);
      this.counts ||= kind === "for";
      this.lights ||= kind === "lights";
      this.endless ||= kind === "while";
      for (const expression of expressionsOf(statement)) this.expression(expression, times);
      for (const inner of blocksOf(statement)) this.block(inner, times * repeats(kind));
    }
  }

  private expression(node: Expression, times: number): void {
    const { type } = node;
    if (type.kind === "scalar" || type.kind === "vector")
      this.integers ||= type.scalar === "int" || type.scalar === "uint";
    else if (type.kind === "matrix") this.matrices = true;
    else if (type.kind === "struct" || type.kind === "array") {
      this.aggregates = adding(this.aggregates, type);
      this.integers = true;
    }
    if (node.kind === "constant") return;
    if (node.kind === "read") {
      const { variable } = node;
      if (variable.role === "const") this.constants = adding(this.constants, variable);
      else if (isNonLocal(variable)) this.reads = adding(this.reads, variable);
      return;
    }
    if (node.kind === "primitive") {
      this.primitives.add(node.name);
      this.neighbors ||= comparesNeighbors(node);
    } else if (node.kind === "call") {
      this.callSites.push(node);
      this.call(node.fn);
    } else if (node.kind === "index") this.indexes ||= node.args[1]!.kind !== "constant";
    this.chooses ||= isLazy(node);
    this.cost += ownCost(node) * times;
    const { args } = node;
    for (let i = 0; i < args.length; i++) this.expression(args[i]!, times);
  }

  private call(callee: Fn): void {
    const { uses } = callee;
    this.inlinedCalls += 1 + uses.inlinedCalls;
    if (this.calls.has(callee)) return;
    this.calls.add(callee);
    for (const variable of uses.reads) this.reads = adding(this.reads, variable);
    for (const variable of uses.writes) this.writes = adding(this.writes, variable);
    this.lights ||= uses.lights;
    this.neighbors ||= uses.neighbors;
    this.endless ||= uses.endless;
  }
}

/** Most functions leave these sets empty, and share one. */
const NOTHING = new Set<never>();

function adding<Item>(set: Set<Item>, item: Item): Set<Item> {
  return (set === NOTHING ? new Set<Item>() : set).add(item);
}

export function defineFunction(parts: FnParts): Fn {
  const { name, attributes, doc, span, parameters, result, body } = parts;
  const uses = new Summarizer();
  uses.block(body, 1);
  for (const variable of uses.binds) {
    uses.reads.delete(variable);
    uses.writes.delete(variable);
  }
  return { name, attributes, doc, span, parameters, result, body, uses, memo: undefined };
}

export function withBody(parts: FnParts, body: Block): FnParts {
  const { name, attributes, doc, span, parameters, result } = parts;
  return { name, attributes, doc, span, parameters, result, body };
}

/** Such a node must stay where every pixel reaches it. */
export function comparesNeighbors(node: Expression): boolean {
  if (node.kind === "call") return node.fn.uses.neighbors;
  return node.kind === "primitive" && (node.name === "sample" || isDerivative(node.name));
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

/** Every function that can run, each after its callees. */
export function functionsOf(root: Root): readonly Fn[] {
  if (!("entryPoints" in root)) return reachableFrom([root]);
  return root.entryPoints.length > 0 ? reachableFrom(entriesOf(root)) : [];
}

/** How many places call each function that is called at all. */
export function callCountsOf(root: Root): Map<Fn, number> {
  const counts = new Map<Fn, number>();
  for (const { uses } of functionsOf(root))
    for (const { fn } of uses.callSites) counts.set(fn, (counts.get(fn) ?? 0) + 1);
  return counts;
}

/** A long chain of calls needs no deep stack. */
function reachableFrom(roots: readonly Fn[]): readonly Fn[] {
  const last = roots.at(-1)!.uses as Summarizer;
  const { order } = last;
  if (order && isSameList(order.roots, roots)) return order.functions;
  const functions: Fn[] = [];
  const seen = new Set<Fn>();
  const path: Fn[] = [];
  const next: number[] = [];
  const enter = (fn: Fn): void => {
    if (seen.has(fn)) return;
    seen.add(fn);
    path.push(fn);
    next.push(0);
  };
  for (const root of roots) {
    for (enter(root); path.length > 0;) {
      const top = path.length - 1;
      const callee = path[top]!.uses.callSites[next[top]!++]?.fn;
      if (callee) enter(callee);
      else {
        functions.push(path.pop()!);
        next.pop();
      }
    }
  }
  last.order = { roots, functions };
  return functions;
}

/** Where to report a fault found in `fn`: at `span`, or at the user's call into the library. */
export function blame(root: Root, fn: Fn, span: Span): Span {
  if (!span.source.standard) return span;
  const functions = functionsOf(root);
  const culprits = new Set([fn]);
  for (const caller of functions) {
    for (const { fn: callee, span: at } of caller.uses.callSites) {
      if (!culprits.has(callee)) continue;
      if (!at.source.standard) return at;
      culprits.add(caller);
    }
  }
  return entriesOf(root)[0]!.span;
}
