/**
 * What code costs on an interpreter that runs each instruction over a grid of points, in additions.
 * The proportions are those of Aqsis, where a store takes as long as three of them.
 */
import type { PrimitiveName } from "../../../grammar/primitives.ts";
import type { Expression } from "../../ir/ir.ts";

export const STORE = 3;
const BUILT_IN = 4;
/** A `?:` masks the grid and merges both sides, and a call stores its arguments. */
const DETOUR = 12;

const ARITHMETIC: ReadonlySet<PrimitiveName> = new Set([
  ...(["add", "subtract", "multiply", "divide", "negate", "and", "or", "equal"] as const),
  ...(["notEqual", "lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual"] as const),
]);

function ownTime(node: Expression): number {
  switch (node.kind) {
    case "constant":
    case "read":
    case "field":
      return 0;
    case "swizzle":
      return node.args[0]!.type.size > 2 ? 2 : 0;
    case "construct":
      return node.type.size > 2 ? BUILT_IN : 0;
    case "primitive":
      return node.name === "convert" ? 0 : ARITHMETIC.has(node.name) ? 1 : BUILT_IN;
    case "call":
    case "select":
    case "index":
      return DETOUR;
  }
}

/** It stops counting once it is past `most`, so that asking about each part of a long sum stays cheap. */
export function timeOf(node: Expression, most = STORE): number {
  let time = ownTime(node);
  for (const arg of node.args) if (time <= most) time += timeOf(arg, most - time);
  return time;
}
