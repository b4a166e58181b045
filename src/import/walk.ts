/** Walks and analyses of the tree: what code reads and writes, function summaries, and control flow. */
import { LIMITS } from "../../grammar/limits.ts";
import { isDerivative, isPrimitiveName } from "../../grammar/primitives.ts";
import { Refusal } from "../../grammar/problems.ts";
import type { Block, Expression, Fn, Statement, Variable } from "./tree.ts";

export function blocksOf(node: Statement): readonly Block[] {
  if (node.kind === "if") return [node.body, node.otherwise];
  if (node.kind === "loop") return [node.start, node.body, node.next];
  if (node.kind === "switch") return node.cases.map(({ body }) => body);
  return "body" in node ? [node.body] : [];
}

export function eachStatement(block: Block, visit: (node: Statement) => void): void {
  for (const node of block) {
    visit(node);
    for (const inner of blocksOf(node)) eachStatement(inner, visit);
  }
}

export function eachExpression(code: Block | Expression, visit: (node: Expression) => void): void {
  if ("kind" in code) {
    visit(code);
    for (const arg of code.args) eachExpression(arg, visit);
    return;
  }
  eachStatement(code, (node) => {
    const own = node.kind === "range" ? node.ends : ["value" in node && node.value];
    for (const value of node.kind === "loop" ? [node.condition] : own) {
      if (value) eachExpression(value, visit);
    }
  });
}

/** The variable of which a place is a part. */
export function rootOf(place: Expression): Variable | undefined {
  if (place.kind === "read") return place.variable;
  return place.kind === "member" || place.kind === "index" ? rootOf(place.args[0]!) : undefined;
}

/** The parts of a statement that is `variable = value;`. */
export function storeIn(
  node: Statement | undefined,
): { variable: Variable; value: Expression } | undefined {
  if (node?.kind !== "evaluate" || node.value.kind !== "assign" || node.value.name !== "=")
    return undefined;
  const [target, value] = node.value.args;
  return target?.kind === "read" && value ? { variable: target.variable, value } : undefined;
}

export function isOutput({ role }: Variable): boolean {
  return role === "out" || role === "inout";
}

/** The places that this one operation stores to. */
export function targetsOf(node: Expression): readonly Expression[] {
  if (node.kind === "assign") return node.args.slice(0, 1);
  return node.kind === "call" ? node.args.filter((_, i) => isOutput(node.fn.parameters[i]!)) : [];
}

export interface Usage {
  /** All that is named, even just to be stored to. */
  readonly reads: Set<Variable>;
  readonly writes: Set<Variable>;
}

export function usageOf(code: Block | Expression, throughCalls = true): Usage {
  const usage: Usage = { reads: new Set(), writes: new Set() };
  eachExpression(code, (node) => {
    if (node.kind === "read") usage.reads.add(node.variable);
    for (const root of targetsOf(node).map(rootOf)) if (root) usage.writes.add(root);
    if (node.kind !== "call" || !throughCalls) return;
    const { reads, writes } = summaryOf(node.fn);
    for (const variable of reads) usage.reads.add(variable);
    for (const variable of writes) usage.writes.add(variable);
  });
  return usage;
}

const summaries = new WeakMap<Fn, Usage>();

/** What a function does to the globals that can change. Ask only once the whole shader is resolved. */
function summaryOf(fn: Fn): Usage {
  const known = summaries.get(fn);
  if (known) return known;
  const summary: Usage = { reads: new Set(), writes: new Set() };
  summaries.set(fn, summary);
  const own = usageOf(fn.body ?? []);
  for (const key of ["reads", "writes"] as const) {
    for (const v of own[key]) if (v.role === "global" && v.written) summary[key].add(v);
  }
  return summary;
}

/** Summarises callees before their callers, so that a long chain of calls needs no deep recursion. */
export function summarizeFunctions(functions: readonly Fn[]): void {
  let uses = 0;
  for (const { body = [] } of functions) {
    eachExpression(body, (node) => {
      if (node.kind !== "call" || (uses += summaryOf(node.fn).reads.size) <= LIMITS.glslGlobalUses)
        return;
      const message = `calls use changing globals more than ${LIMITS.glslGlobalUses} times between them`;
      throw new Refusal("limit", node.span, message, { hint: "keep related values in one array" });
    });
  }
}

export function hasEffects(node: Expression): boolean {
  if (targetsOf(node).length > 0) return true;
  return (node.kind === "call" && summaryOf(node.fn).writes.size > 0) || node.args.some(hasEffects);
}

/** `hasEffects` for a shader that is still being resolved, where a function may have no body yet. */
export function mayHaveEffects(node: Expression): boolean {
  if (targetsOf(node).length > 0) return true;
  return (node.kind === "call" && !node.fn.isPure) || node.args.some(mayHaveEffects);
}

/** Whether a body may write a global, as far as is known of the functions that it calls. */
export function writesGlobals(body: Block): boolean {
  let found = false;
  eachExpression(body, (node) => {
    found ||= targetsOf(node).some((place) => rootOf(place)?.role === "global");
    found ||= node.kind === "call" && !node.fn.isPure;
  });
  return found;
}

export function takesDerivative(code: Block): boolean {
  return reaches(code, isDerivativeCall);
}

/** Whether the code, or any that it calls, has such an expression. */
export function reaches(code: Block, test: (node: Expression) => boolean): boolean {
  const bodies = new Set([code]);
  let found = false;
  for (const body of bodies) {
    eachExpression(body, (node) => {
      if (node.kind === "call" && node.fn.body) bodies.add(node.fn.body);
      found ||= test(node);
    });
  }
  return found;
}

export function isDerivativeCall(node: Expression): boolean {
  return node.kind === "builtin" && isPrimitiveName(node.name) && isDerivative(node.name);
}

/** Whether the block has a jump of this kind that is not an inner loop's or `switch`'s own. */
export function jumps(block: Block, kind: "break" | "continue" | "return"): boolean {
  return block.some((node) => {
    const isLoop = node.kind === "loop" || node.kind === "while" || node.kind === "range";
    if (isLoop ? kind !== "return" : node.kind === "switch" && kind === "break") return false;
    return node.kind === kind || blocksOf(node).some((inner) => jumps(inner, kind));
  });
}

/** Replaces each statement, through `if`s and blocks. A loop or a `switch` is one statement. */
export function replaceStatements(block: Block, replace: (node: Statement) => Block): Block {
  const within = (inner: Block): Block => replaceStatements(inner, replace);
  return block.flatMap((node): Block => {
    if (node.kind === "if")
      return [{ ...node, body: within(node.body), otherwise: within(node.otherwise) }];
    return node.kind === "block" ? [{ ...node, body: within(node.body) }] : replace(node);
  });
}

/** Puts `replacement` in place of each `continue` of a lowered loop's body. */
export function replaceContinues(block: Block, replacement: () => Block): Block {
  return replaceStatements(block, (node) => (node.kind === "continue" ? replacement() : [node]));
}

export function alwaysExits(block: Block): boolean {
  return block.some((node) =>
    node.kind === "if" || node.kind === "block"
      ? blocksOf(node).every(alwaysExits)
      : node.kind === "return" || node.kind === "break" || node.kind === "continue",
  );
}

/** The index of the last statement that is no comment. */
export function lastIn(block: Block): number {
  return block.findLastIndex(({ kind }) => kind !== "comment");
}

/** Whether two expressions are written alike. Parameters are matched by their names. */
export function isSame(a: Expression, b: Expression): boolean {
  const detail = (node: Expression): unknown => {
    if (node.kind === "read")
      return node.variable.role === "in" ? node.variable.name : node.variable;
    if (node.kind === "literal") return node.value;
    return node.kind === "call" ? node.fn : "name" in node && node.name;
  };
  const alike = a.kind === b.kind && a.type === b.type && detail(a) === detail(b);
  return alike && a.args.length === b.args.length && a.args.every((x, i) => isSame(x, b.args[i]!));
}
