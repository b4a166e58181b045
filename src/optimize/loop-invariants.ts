/**
 * Loop-invariant code motion, for costly calls.
 *
 *   for ... { sum += fbm(p) * i; }    =>    let fbmValue = fbm(p); for ... { sum += fbmValue * i; }
 */
import type { Builder } from "../ir/builder.ts";
import { comparesNeighbors, isImpure } from "../ir/functions.ts";
import type { Block, Expression, For, Lights, While } from "../ir/ir.ts";
import { rewriteBlock } from "../ir/rewrite.ts";
import { nameOfResult } from "../ir/variables.ts";
import { changedBy, eachCertain, eachRead, expressionsOf } from "../ir/walk.ts";
import { leaves, someNode, someStatement } from "../ir/walk.ts";
import { isCostly } from "./common-calls.ts";

/** Whether a value may be worked out sooner than it was, and where it would not have been at all. */
export function isSpeculatable(value: Expression): boolean {
  return !someNode(
    value,
    (n) => comparesNeighbors(n) || (n.kind === "call" && (n.fn.uses.endless || isImpure(n.fn))),
  );
}

/** Emits a loop, with the costly calls that are the same in each iteration made once before it. */
export function hoistInvariants(loop: For | While | Lights, out: Builder): void {
  const stop = loop.body.findIndex((statement) => someStatement([statement], leaves));
  const certain = stop < 0 ? loop.body : loop.body.slice(0, stop);
  if (!certain.some((s) => expressionsOf(s).some((e) => someNode(e, isCostly))))
    return out.emit(loop);

  const changed = changedBy([loop]);
  const isFixed = (value: Expression): boolean => {
    let fixed = isSpeculatable(value);
    eachRead(value, (variable) => (fixed &&= !changed.has(variable)));
    return fixed;
  };
  let gained = false;
  const { block: before, value: kept } = out.capture(() =>
    certain.flatMap((statement): Block => {
      const { kind } = statement;
      if (kind === "declare" && statement.variable.role === "let" && isFixed(statement.value!)) {
        gained ||= someNode(statement.value!, isCostly);
        changed.delete(statement.variable);
        out.emit(statement);
        return [];
      }
      const hoisted = new Map<Expression, Expression>();
      for (const expression of expressionsOf(statement)) {
        eachCertain(expression, (node) => {
          if (isCostly(node) && isFixed(node))
            hoisted.set(node, out.bind(node, nameOfResult(node.fn.name)));
          return !hoisted.has(node);
        });
      }
      gained ||= hoisted.size > 0;
      if (hoisted.size === 0) return [statement];
      return rewriteBlock([statement], {
        expression: (node, _, original) => hoisted.get(original) ?? node,
      });
    }),
  );
  if (!gained) return out.emit(loop);
  out.emitAll(before);
  return out.emit({ ...loop, body: [...kept, ...loop.body.slice(certain.length)] });
}
