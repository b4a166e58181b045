/**
 * Turns a choice between two of -1, 0 and 1 into arithmetic, which needs no mask and no variable.
 *
 *   x < 0 ? -1 : 1    =>    2 * step(0, x) - 1
 */
import { FLOAT } from "../../../grammar/types.ts";
import type { Expression, Module } from "../../ir/ir.ts";
import { float, operate, uniformValue } from "../../ir/nodes.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { isOperation } from "../../ir/walk.ts";

export function useSteps(program: Module): Module {
  return rewrite(program, {
    keyOf: () => [useSteps],
    enter: ({ uses }) => uses.chooses,
    expression: (node) => (node.kind === "select" && node.type === FLOAT && stepped(node)) || node,
  });
}

function isSign(value: number | undefined): value is number {
  return Number.isInteger(value) && Math.abs(value!) <= 1;
}

/** Only for `<` and `>`, which are false for a NaN just where `step` gives 1. */
function stepped({ args, span }: Expression): Expression | undefined {
  const [test, whenTrue, whenFalse] = args as [Expression, Expression, Expression];
  const [from, to] = [uniformValue(whenTrue), uniformValue(whenFalse)];
  const isLess = isOperation(test, "lessThan");
  if (!isLess && !isOperation(test, "greaterThan")) return undefined;
  if (test.args[0]!.type !== FLOAT || !isSign(from) || !isSign(to) || from === to) return undefined;
  const step = operate("step", isLess ? test.args.toReversed() : test.args, span);
  const size = Math.abs(to - from);
  const scaled = size === 1 ? step : operate("multiply", [float(size), step], span);
  if (to < from) return operate("subtract", [float(from), scaled], span);
  return from === 0 ? scaled : operate("subtract", [scaled, float(-from)], span);
}
