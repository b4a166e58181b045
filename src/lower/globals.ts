/** What a target cannot keep at file scope. */
import { functionsOf } from "../ir/functions.ts";
import type { Module, Variable } from "../ir/ir.ts";
import { lifting } from "../ir/lift.ts";
import { freeVariablesOf } from "../ir/module.ts";
import { computeAtEntry } from "../ir/prologue.ts";
import { rewrite } from "../ir/rewrite.ts";

/**
 * Replaces the named constants that pass the test by literals, or for arrays by variables.
 *
 *   const K = 2; const A = [1, 2]; f(K, A)    =>    let A = [1, 2]; f(2, A)
 */
export function inlineConstants(
  program: Module,
  isBarred: (constant: Variable) => boolean,
): Module {
  const barred = new Set(
    functionsOf(program).flatMap((fn) => [...fn.uses.constants].filter(isBarred)),
  );
  if (barred.size === 0) return program;
  const inlined = rewrite(program, {
    enter: (fn) => fn.uses.constants.size > 0,
    expression: (node) =>
      node.kind === "read" && node.type.kind !== "array" && barred.has(node.variable)
        ? node.variable.value!
        : node,
  });
  const arrays = [...barred].filter(({ type }) => type.kind === "array");
  return computeAtEntry(
    inlined,
    new Map(arrays.map((a) => [a, { name: a.name, value: a.value! }])),
  );
}

/**
 * Passes variables down as arguments, so an entry point takes the host's values. One of those that a
 * function declares is always passed, since it has more than one value.
 */
export function passGlobals(program: Module, isPassed: (variable: Variable) => boolean): Module {
  const bound = new Set(functionsOf(program).flatMap((fn) => [...fn.uses.binds]));
  const passed = [...freeVariablesOf(program).union(bound)].filter(
    (variable) => isPassed(variable) || (variable.role === "host" && bound.has(variable)),
  );
  const pass = lifting(passed, true);
  const all = new Set(passed);
  return rewrite(program, {
    ...pass,
    keyOf: (fn) => [passGlobals, ...pass.passedTo(fn), ...all.intersection(fn.uses.binds)],
  });
}
