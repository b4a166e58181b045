/**
 * Exact 32-bit integers for targets that have only floats. Most integers are small enough for one
 * float. The rest are narrowed where only their low bits matter, and otherwise held in pairs.
 */
import { isInteger } from "../../../grammar/types.ts";
import type { Library } from "../../check/context.ts";
import { cached } from "../../ir/cache.ts";
import { functionsOf } from "../../ir/functions.ts";
import type { Expression, Module } from "../../ir/ir.ts";
import { freeVariablesOf } from "../../ir/module.ts";
import { read, valuesOf } from "../../ir/nodes.ts";
import { computeAtEntry } from "../../ir/prologue.ts";
import type { Ranges } from "../../ir/ranges.ts";
import { someExpression } from "../../ir/walk.ts";
import { boundCounters } from "./counters.ts";
import { isExactInFloats, isIntegerParameter, operandsOf } from "./exactness.ts";
import { integersAsFloats } from "./floats.ts";
import { narrowIntegers } from "./narrow.ts";
import { widenIntegers } from "./pairs.ts";
import { ReorderedRanges } from "./reordering.ts";

function mayOutgrowFloats(program: Module, ranges: Ranges): boolean {
  const constants = new Map<readonly number[], boolean>();
  const isSuspect = (node: Expression): boolean => {
    if (node.kind === "primitive")
      return isInteger(node.type) && !isExactInFloats(node, operandsOf(node, ranges));
    const values = valuesOf(node);
    if (!values) return isIntegerParameter(node);
    return cached(constants, values, () => values.some((value) => Math.fround(value) !== value));
  };
  return functionsOf(program).some((fn) => fn.uses.integers && someExpression(fn.body, isSuspect));
}

export function lowerIntegers(given: Module, library: Library, keepsLowMasks = false): Module {
  let program = given;
  let ranges = new ReorderedRanges(program);
  const advance = (next: Module): void => {
    if (next !== program) [program, ranges] = [next, new ReorderedRanges(next)];
  };
  advance(boundCounters(program, ranges));
  if (mayOutgrowFloats(program, ranges)) {
    advance(narrowIntegers(program, ranges));
    if (mayOutgrowFloats(program, ranges)) advance(widenIntegers(program, ranges, library));
  }
  return withLowBitsOnce(integersAsFloats(program, ranges, library, keepsLowMasks));
}

/** The host works out a parameter's low bits wherever they are read, so they are read once. */
function withLowBitsOnce(program: Module): Module {
  const wanted = [...freeVariablesOf(program)].filter(
    ({ host }) => host?.from === "parameter" && host.lowBits,
  );
  const derived = wanted.map((bits) => [bits, { name: bits.name, value: read(bits) }] as const);
  return computeAtEntry(program, new Map(derived));
}
