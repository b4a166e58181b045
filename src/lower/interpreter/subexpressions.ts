/**
 * Common-subexpression elimination, for all that takes an interpreter longer than a store does.
 *
 *   dot(n, l) > 0 ? dot(n, l) : 0    =>    let dotValue = dot(n, l); dotValue > 0 ? dotValue : 0
 */
import { isNumeric, scalarOf } from "../../../grammar/types.ts";
import { isImpure, withBody } from "../../ir/functions.ts";
import type { Expression, Module } from "../../ir/ir.ts";
import { altered } from "../../ir/nodes.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { isAccess, mentions } from "../../ir/walk.ts";
import { eliminateCommonCalls } from "../../optimize/common-calls.ts";
import { STORE, timeOf } from "./cost.ts";

function isWorthSharing(node: Expression): boolean {
  if (!isNumeric(node.type) || scalarOf(node.type) !== "float" || isAccess(node)) return false;
  return node.kind === "call" ? !isImpure(node.fn) : timeOf(node) > STORE;
}

export function shareSubexpressions(program: Module): Module {
  return rewrite(program, {
    keyOf: () => [shareSubexpressions],
    // Repeats are told apart by identity, and earlier passes put one node in several places.
    expression: (node) => (isWorthSharing(node) ? altered(node, node.args) : node),
    leave(fn, { uses }) {
      // An input that the function declares has one value before that, and another after.
      const rebound = [...uses.binds].filter(({ role }) => role === "host");
      const isShared = (node: Expression): boolean =>
        isWorthSharing(node) && !rebound.some((input) => mentions(node, input));
      return withBody(fn, eliminateCommonCalls(fn.body, isShared));
    },
  });
}
