/**
 * Removes the `out` parameters that no caller reads, then copies, then the parameters left unused. It is
 * for targets that run code as it is written, and for those who read that code.
 *
 *   f(x, y, out rgb, out a), with `a` never read and `y` needed only for it    =>    f(x, out rgb)
 */
import { functionsOf, withBody } from "../ir/functions.ts";
import type { Block, Fn, FnParts, Module, Variable } from "../ir/ir.ts";
import { memoized } from "../ir/memo.ts";
import { entriesOf } from "../ir/module.ts";
import { rewrite } from "../ir/rewrite.ts";
import { eachNode, eachStatement, expressionsOf, rootOf } from "../ir/walk.ts";
import { dropUnusedArguments } from "./arguments.ts";
import { eliminateDeadCode } from "./dead-code.ts";
import { propagateCopies } from "./copies.ts";

export function removeCopiesAndDeadOutputs(program: Module): Module {
  const wanted = new Set(entriesOf(program).flatMap(({ parameters }) => parameters));
  const isDropped = (parameter: Variable): boolean =>
    parameter.role === "out" && !wanted.has(parameter);
  const areWanted = ({ parameters }: Fn): boolean[] => parameters.map((each) => wanted.has(each));
  for (const fn of functionsOf(program).toReversed()) {
    if (![...fn.uses.calls].some(hasOutputs)) continue;
    const outputs = memoized(
      fn,
      () => [outputsUsedIn, ...areWanted(fn)],
      () => outputsUsedIn(eliminateDeadCode(withLocalOutputs(fn, isDropped)).body, wanted),
    );
    for (const parameter of outputs) wanted.add(parameter);
  }

  const pruned = (fn: FnParts): FnParts => {
    const { body, needed } = eliminateDeadCode(fn);
    return { ...fn, body, parameters: fn.parameters.filter((parameter) => needed.has(parameter)) };
  };
  return rewrite(program, {
    keyOf: (fn) => [removeCopiesAndDeadOutputs, ...areWanted(fn)],
    expression: (node, _, original) => dropUnusedArguments(node, original),
    leave(fn) {
      const used = pruned(withLocalOutputs(fn, isDropped));
      const body = propagateCopies(used.body);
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

/** Each output of a callee whose value the block goes on to use, or hands on as one that is `wanted`. */
function outputsUsedIn(body: Block, wanted: ReadonlySet<Variable>): Variable[] {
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
  return outputs.flatMap(([parameter, destination]) =>
    used.has(destination) || wanted.has(destination) ? parameter : [],
  );
}
