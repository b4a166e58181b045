/**
 * Unrolls a heavy loop of a few iterations: its body becomes a function, called once for each. Drivers
 * leave such a loop rolled, and then work out in every pixel what follows from the counter alone.
 *
 *   for i in 0..2 { sum += f(i); }    =>    eachI(0, sum); eachI(1, sum);
 */
import { capitalized } from "../../grammar/names.ts";
import { NOWHERE } from "../../grammar/source.ts";
import { VOID } from "../../grammar/types.ts";
import { costOfBlock } from "../ir/cost.ts";
import { defineFunction, functionsOf, withBody } from "../ir/functions.ts";
import type { Block, Expression, Fn, FnParts, For, Module } from "../ir/ir.ts";
import type { Statement, Variable } from "../ir/ir.ts";
import { entriesOf } from "../ir/module.ts";
import { call, constant, index, int, read, valuesOf } from "../ir/nodes.ts";
import { local } from "../ir/variables.ts";
import { rewrite } from "../ir/rewrite.ts";
import { changedBy, declaredBy, eachExpression, eachStatement, jumps } from "../ir/walk.ts";
import { isReadOf, someStatement } from "../ir/walk.ts";
import { eliminateDeadCode } from "./dead-code.ts";
import { substituted } from "./substitute.ts";

/** Drivers unroll a lighter loop themselves, and would take too long to compile a heavier program. */
export const LEAST_UNROLLED_COST = 800;
const MOST_PROGRAM_COST = 4000;
const MOST_ITERATIONS = 12;

/** A loop's counter, the item of a constant list if it goes over one, and the rest of its body. */
interface Iterations {
  readonly loop: For;
  readonly count: number;
  readonly item: { readonly variable: Variable; readonly list: Expression } | undefined;
  readonly body: Block;
}

/**
 * The library's loops are unrolled, and the entry's over constant lists. One that only counts stays as
 * the author wrote it. A loop around an unrolled one stays too, so that nothing multiplies.
 *
 * With `listsOnly`, it is every loop over a constant list, however light, and no other.
 */
export function unrollLoops(program: Module, listsOnly = false): Module {
  const entries = entriesOf(program);
  if (entries.some(({ uses }) => uses.cost > MOST_PROGRAM_COST)) return program;
  const isAuthors = (fn: Fn): boolean => entries.includes(fn) || fn.attributes?.instance === true;
  const isCandidate = (fn: Fn): boolean =>
    (isAuthors(fn) || fn.span.source.standard === true) &&
    fn.body.some(({ kind }) => kind === "for");
  if (!functionsOf(program).some(isCandidate)) return program;
  const made = new Set<Fn>();

  function unroll(parts: FnParts, original: Fn): FnParts {
    const declared = new Map<Variable, Expression | undefined>();
    const before = made.size;
    const body = parts.body.flatMap((node) => {
      if (node.kind === "declare") declared.set(node.variable, node.value);
      const least = listsOnly ? 0 : LEAST_UNROLLED_COST;
      const iterations = node.kind === "for" ? iterationsOf(node, declared, least) : undefined;
      if (!iterations || ((listsOnly || isAuthors(original)) && !iterations.item)) return node;
      const free = freeVariablesOf(iterations.body);
      if (free.some((variable) => declared.has(variable) && !declared.get(variable))) return node;
      const fn = functionFor(iterations, free);
      if (fn.uses.lights || functionsOf(fn).some((inner) => made.has(inner))) return node;
      made.add(fn);
      return callsOf(fn, iterations, free);
    });
    if (made.size === before) return parts;
    return withBody(parts, eliminateDeadCode(withBody(parts, body)).body);
  }

  return rewrite(program, { enter: isCandidate, leave: unroll });
}

function iterationsOf(
  loop: For,
  declared: ReadonlyMap<Variable, Expression | undefined>,
  leastCost: number,
): Iterations | undefined {
  const count = valuesOf(loop.end)?.[0] ?? Infinity;
  if (valuesOf(loop.start)?.[0] !== 0 || count > MOST_ITERATIONS) return undefined;
  if (count * costOfBlock(loop.body) < leastCost || !runsThrough(loop.body)) return undefined;

  const [first, ...rest] = loop.body;
  if (first?.kind === "declare" && first.variable.role === "let" && first.value?.kind === "index") {
    const [array, at] = first.value.args as [Expression, Expression];
    const isNamed = array.kind === "read" && array.variable.role === "let";
    const values = valuesOf((isNamed && declared.get(array.variable)) || array);
    if (values && isReadOf(at, loop.counter)) {
      const list = constant(array.type, values, array.span);
      return { loop, count, item: { variable: first.variable, list }, body: rest };
    }
  }
  return { loop, count, item: undefined, body: loop.body };
}

function runsThrough(body: Block): boolean {
  const returns = someStatement(body, ({ kind }) => kind === "return");
  return !returns && !jumps(body, "break") && !jumps(body, "continue");
}

/** The local variables that a block uses and does not declare, with those that it changes last. */
function freeVariablesOf(block: Block): Variable[] {
  const free = new Set<Variable>();
  eachExpression(block, (node) => {
    if (node.kind !== "read") return;
    const { role, shared } = node.variable;
    if (!shared && role !== "const" && role !== "host") free.add(node.variable);
  });
  eachStatement(block, (statement) => declaredBy(statement).forEach((v) => free.delete(v)));
  const changed = changedBy(block);
  return [...free].sort((a, b) => Number(changed.has(a)) - Number(changed.has(b)));
}

function functionFor({ loop, item, body }: Iterations, free: readonly Variable[]): Fn {
  const changed = changedBy(body);
  const parameters = free.map((v) =>
    local(v.name, v.type, changed.has(v) ? "inout" : "argument", NOWHERE),
  );
  const { name } = item?.variable ?? loop.counter;
  return defineFunction({
    name: `each${capitalized(name)}`,
    doc: `One iteration of the loop over \`${name}\`.`,
    span: loop.span,
    parameters,
    result: VOID,
    body: substituted(
      body,
      free.map((variable, i) => [variable, read(parameters[i]!)]),
    ),
  });
}

function callsOf(
  fn: Fn,
  { loop, count, item }: Iterations,
  free: readonly Variable[],
): Statement[] {
  return Array.from({ length: count }, (_, iteration) => {
    const args = free.map((variable) => {
      if (variable === item?.variable) return index(item.list, int(iteration));
      return variable === loop.counter ? int(iteration) : read(variable);
    });
    return { kind: "evaluate", value: call(fn, args, loop.span) };
  });
}
