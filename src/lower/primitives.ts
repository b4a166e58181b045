/**
 * Replaces the primitives that a target lacks by calls of their definitions in `definitions.fx`.
 *
 *   fract(x)    =>    fract(x), where fn fract(x) { x - floor(x) }
 */
import { BINARY_OPERATORS } from "../../grammar/operators.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Spellings } from "../../targets/dialect.ts";
import type { Definitions } from "../ir/evaluate.ts";
import { functionsOf, usesPrimitive } from "../ir/functions.ts";
import type { Fn, Module } from "../ir/ir.ts";
import type { Key } from "../ir/memo.ts";
import { call, convert } from "../ir/nodes.ts";
import { rewrite, rewriteFunction, type Pass } from "../ir/rewrite.ts";
import { eachExpression } from "../ir/walk.ts";
import type { Refuse } from "./refuse.ts";
import { isInteger, scalarOf, type Type } from "../../grammar/types.ts";

/** `key` is all that `lacks` depends on. */
export function expandPrimitives(
  program: Module,
  lacks: (name: PrimitiveName, first?: Type) => boolean,
  definitions: Definitions,
  key: Key,
): Module {
  const done = new Map<Fn, Fn>();
  const pass: Pass = {
    keyOf: () => [expandPrimitives, ...key],
    enter: (fn) => usesPrimitive(fn, lacks),
    expression(node) {
      if (node.kind !== "primitive" || !lacks(node.name, node.args[0]!.type)) return node;
      // The one definition serves ints too, as `sign` needs.
      const viaFloat = node.name === "sign" && isInteger(node.type);
      const args = viaFloat ? [convert(node.args[0]!, "float")] : node.args;
      const types = args.map((arg) => arg.type);
      const definition = definitions(node.name, types);
      if (!definition) throw new Error(`${node.name} has no definition`);
      const result = call(rewriteFunction(definition, pass, done), args, node.span);
      return viaFloat ? convert(result, scalarOf(node.type)!) : result;
    },
  };
  return rewrite(program, pass, done);
}

/** Reports each use of a primitive that the target has no way to do. */
export function refuseUnsupported(program: Module, spellings: Spellings, refuse: Refuse): void {
  const insteadOf = (name: PrimitiveName): string | undefined => {
    const spelling = spellings[name];
    return typeof spelling === "object" && "instead" in spelling ? spelling.instead : undefined;
  };
  for (const fn of functionsOf(program)) {
    if (!usesPrimitive(fn, (name) => insteadOf(name) !== undefined)) continue;
    eachExpression(fn.body, (node) => {
      const instead = node.kind === "primitive" && insteadOf(node.name);
      if (!instead) return;
      const symbol = [...BINARY_OPERATORS].find(
        ([, { primitive }]) => primitive === node.name,
      )?.[0];
      refuse(program, fn, node.span, `\`${symbol ?? node.name}\``, instead);
    });
  }
}
