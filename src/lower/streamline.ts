/** The last tidying for targets that run code as it is written, and for those who read that code. */
import { functionsOf, withBody } from "../ir/functions.ts";
import type { Block, FnParts, Program, Variable } from "../ir/ir.ts";
import { filled } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { eachNode, eachStatement, expressionsOf, rootOf } from "../ir/walk.ts";
import { dropUnusedArguments } from "../optimize/arguments.ts";
import { prune } from "../optimize/prune.ts";
import { withoutCopies } from "./copies.ts";

/** Tells functions of one name apart by the types of their first parameters, while those are whole. */
export function nameOverloads(program: Program): Program {
  const kindOf = ({ parameters }: FnParts): string | undefined => parameters[0]?.type.name;
  const kinds = new Map<string, Set<string | undefined>>();
  for (const fn of functionsOf(program.entry)) {
    kinds.set(fn.name, (kinds.get(fn.name) ?? new Set<string | undefined>()).add(kindOf(fn)));
  }
  return rewrite(program, {
    enter: (fn) => kinds.get(fn.name)!.size > 1 && /^\w+$/.test(kindOf(fn) ?? ""),
    leave: (fn) => ({ ...fn, name: `${fn.name}_${kindOf(fn)}` }),
  });
}

/** For targets whose loop over the lights needs no position, so that none is worked out and passed. */
export function forgetLightPositions(program: Program): Program {
  return rewrite(program, {
    enter: (fn) => fn.uses.lights,
    statement(node, out) {
      if (node.kind !== "lights") return out.emit(node);
      return out.emit({ ...node, position: node.position.map(({ type }) => filled(type, 0)) });
    },
  });
}

/** Drops the outputs that no caller reads, then copies, then the parameters left unused. */
export function streamline(program: Program): Program {
  const wanted = new Set(program.entry.parameters);
  const isDropped = (parameter: Variable): boolean =>
    parameter.role === "out" && !wanted.has(parameter);
  for (const fn of functionsOf(program.entry).toReversed()) {
    if (![...fn.uses.calls].some(hasOutputs)) continue;
    noteWantedOutputs(prune(withLocalOutputs(fn, isDropped), false).body, wanted);
  }

  const pruned = (fn: FnParts): FnParts => {
    const { body, needed } = prune(fn, false);
    return { ...fn, body, parameters: fn.parameters.filter((parameter) => needed.has(parameter)) };
  };
  return rewrite(program, {
    expression: (node, _, original) => dropUnusedArguments(node, original),
    leave(fn) {
      const used = pruned(withLocalOutputs(fn, isDropped));
      const body = withoutCopies(used.body);
      return body === used.body ? used : pruned(withBody(used, body));
    },
  });
}

function hasOutputs({ parameters }: FnParts): boolean {
  return parameters.some(({ role }) => role === "out");
}

function withLocalOutputs(fn: FnParts, isDropped: (parameter: Variable) => boolean): FnParts {
  const locals = fn.parameters
    .filter(isDropped)
    .map((variable) => ({ kind: "declare", variable, value: undefined }) as const);
  const parameters = fn.parameters.filter((parameter) => !isDropped(parameter));
  return { ...fn, parameters, body: [...locals, ...fn.body] };
}

/** Adds to `wanted` each output of a callee whose value the block goes on to use. */
function noteWantedOutputs(body: Block, wanted: Set<Variable>): void {
  const used = new Set<Variable>();
  const outputs: (readonly [parameter: Variable, destination: Variable])[] = [];
  eachStatement(body, (node) => {
    for (const value of expressionsOf(node)) {
      const callee = value.kind === "call" ? value.fn : undefined;
      for (const [i, arg] of (callee ? value.args : [value]).entries()) {
        const parameter = callee?.parameters[i];
        if (parameter?.role === "out") outputs.push([parameter, rootOf(arg)!]);
        else eachNode(arg, (inner) => inner.kind === "read" && used.add(inner.variable));
      }
    }
  });
  for (const [parameter, destination] of outputs) {
    if (used.has(destination) || wanted.has(destination)) wanted.add(parameter);
  }
}
