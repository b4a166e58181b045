/**
 * Calls of the functions that are not inlined. Each becomes a routine, which is specialised for the
 * arguments that are the same for the whole frame.
 */
import { primitiveOf } from "../../../grammar/primitives.ts";
import { defineFunction } from "../../ir/functions.ts";
import type { Fn, Operation, Variable } from "../../ir/ir.ts";
import { read, withArgs } from "../../ir/nodes.ts";
import { local } from "../../ir/variables.ts";
import { isMutable } from "../../ir/walk.ts";
import { Flow, type Cell } from "./flow.ts";
import type { Move, Routine, Value } from "./graph.ts";
import { isCell, type Binding, type Target } from "./target.ts";

/** Translates a function's body where `flow` is, and gives its result. */
type TranslateBody = (fn: Fn, args: readonly Binding[], flow: Flow) => Value;

interface Outlined extends Routine {
  /** A phi for each argument that is not built in, and last one for the running lanes. */
  readonly parameters: readonly (Value | undefined)[];
  /** The function's result, and then each argument that it changes. */
  readonly results: readonly Value[];
}

/** The most specialisations of one function. */
const MOST_COPIES = 6;

/** The shared variables that a function uses, which are passed after its arguments. */
export function sharedReadsOf(fn: Fn): Variable[] {
  return [...fn.uses.reads].filter((variable) => variable.shared);
}

/** The positions of the scalar arguments that a function may change. */
function changedArgumentsOf(fn: Fn): number[] {
  const isChanged = (variable: Variable): boolean =>
    variable.shared ? fn.uses.writes.has(variable) : isMutable(variable);
  return [...fn.parameters, ...sharedReadsOf(fn)].flatMap((variable, i) =>
    variable.type.kind === "scalar" && isChanged(variable) ? [i] : [],
  );
}

export class Outliner {
  private readonly target: Target;
  private readonly translateBody: TranslateBody;
  private readonly copies = new Map<Fn, Map<string, Outlined>>();
  private readonly formulas = new Map<string, Fn>();
  private readonly unbuilt: (() => void)[] = [];

  constructor(target: Target, translateBody: TranslateBody) {
    this.target = target;
    this.translateBody = translateBody;
  }

  /** `args` are the function's own, and then those of `sharedReadsOf`. */
  call(fn: Fn, args: readonly Binding[], flow: Flow): Value {
    const { graph } = this.target;
    const values = args.map((arg) => (isCell(arg) ? flow.get(arg) : arg.address));
    const result = flow.cell();
    const changed = changedArgumentsOf(fn);
    const routine = this.routineFor(fn, args, values, changed);
    for (const arg of args) if (!isCell(arg)) arg.isRead = true;

    flow.guard(() => {
      const before = [...values, flow.running].flatMap((value, i): Move[] => {
        const parameter = routine.parameters[i];
        parameter?.args.push(value);
        return parameter ? [[parameter, value]] : [];
      });
      graph.append({ kind: "call", before, routine });
      graph.roots.push(graph.scope);
      for (const [i, cell] of [result, ...changed.map((at) => args[at] as Cell)].entries())
        flow.set(cell, graph.pinned("copy", [routine.results[i]!]));
    });
    return flow.get(result);
  }

  /** A function that only applies the node's primitive, if that has a formula. */
  formulaFor(node: Operation): Fn | undefined {
    const { name, type: result, span } = node;
    if (!("formula" in primitiveOf(name))) return undefined;
    return this.formulas.getOrInsertComputed(name, () => {
      const parameters = node.args.map(({ type }) => local("x", type, "argument", span));
      const args = parameters.map((parameter) => read(parameter));
      const body = [{ kind: "return", value: withArgs(node, args) }] as const;
      return defineFunction({ name, doc: "", span, parameters, result, body });
    });
  }

  /** Translates the body of each routine that has been called. No scope may be open. */
  finish(): void {
    for (let build = this.unbuilt.pop(); build; build = this.unbuilt.pop()) build();
  }

  private routineFor(
    fn: Fn,
    args: readonly Binding[],
    values: readonly Value[],
    changed: readonly number[],
  ): Outlined {
    const { graph, sites } = this.target;
    const copies = this.copies.getOrInsertComputed(fn, () => new Map());
    const keyOf = (known: readonly boolean[]): string =>
      args
        .map((arg, i) => `${known[i] ? values[i]!.id : ""} ${!isCell(arg) && arg.isTable}`)
        .join();
    let fixed = values.map((value) => value.scope === graph.frame);
    if (copies.size >= MOST_COPIES && !copies.has(keyOf(fixed))) fixed = fixed.map(() => false);
    const existing = copies.get(keyOf(fixed));
    if (existing) return existing;

    const caller = graph.scope;
    const body = graph.open("function");
    const parameters = [...fixed, false].map((isFixed) => (isFixed ? undefined : graph.phi([])));
    const results = Array.from({ length: 1 + changed.length }, () => graph.phi([]));
    graph.scope = caller;
    const site = sites.push({ kind: "function", fn, span: fn.span }) - 1;
    const after: Move[] = [];
    const routine = { body, after, site, parameters, results };
    copies.set(keyOf(fixed), routine);

    // Building it later keeps the stack short, however long the chain of calls.
    this.unbuilt.push(() => {
      graph.scope = body;
      graph.roots.push(body);
      const flow = new Flow(graph, parameters.at(-1)!);
      const own = args.map((arg, i): Binding => {
        const passed = parameters[i];
        if (isCell(arg)) return flow.cell(passed ?? values[i]);
        // Only a table's elements are sure to be the same at each call.
        return !passed && arg.isTable
          ? arg
          : { address: passed ?? arg.address, isTable: arg.isTable, isRead: true };
      });
      const result = this.translateBody(fn, own, flow);
      const returned = [result, ...changed.map((at) => flow.get(own[at] as Cell))];
      for (const [i, value] of returned.entries()) {
        results[i]!.args.push(value);
        after.push([results[i]!, value]);
      }
      graph.close();
    });
    return routine;
  }
}
