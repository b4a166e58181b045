/** Keeps evaluation left to right when a later operand changes what an earlier one reads. */
import type * as S from "../../grammar/syntax.ts";
import type { Builder } from "../ir/builder.ts";
import { isImpure } from "../ir/functions.ts";
import type { Block, Expression } from "../ir/ir.ts";
import { canChange, expressionsOf, isAccess, someStatement } from "../ir/walk.ts";
import type { Context } from "./context.ts";
import { isLoose } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";

export interface Operand {
  /** What it was when its turn came. */
  readonly value: Expression;
  /** What it names, in case it is written to. */
  readonly place: Expression;
}

export function checkOperands(nodes: readonly S.Expression[], context: Context): Operand[] {
  const { out } = context;
  const operands: Operand[] = [];
  let settled = 0;
  for (const node of nodes) {
    const mark = out.statements.length;
    const value = checkExpression(node, context);
    if (out.statements.length > mark && hasEffects(out.statements.slice(mark))) {
      const later = out.statements.splice(mark);
      for (; settled < operands.length; settled++) {
        const place = pin(operands[settled]!.place, out);
        operands[settled] = { value: freeze(place, out), place };
      }
      out.emitAll(later);
    }
    operands.push({ value, place: value });
  }
  return operands;
}

export function checkValues(nodes: readonly S.Expression[], context: Context): Expression[] {
  return checkOperands(nodes, context).map((operand) => operand.value);
}

export function hasEffects(block: Block): boolean {
  return someStatement(
    block,
    (statement) =>
      statement.kind === "assign" ||
      expressionsOf(statement).some((value) => value.kind === "call" && isImpure(value.fn)),
  );
}

/** The value as it is now, whatever is assigned later. */
export function freeze(value: Expression, out: Builder): Expression {
  if (!canChange(value)) return value;
  if (isLoose(value)) return { ...value, args: value.args.map((arg) => freeze(arg, out)) };
  return out.bind(value, value.kind === "read" ? `${value.variable.name}Before` : "earlier");
}

/** The place that this is now, whatever becomes of its indices. */
export function pin(place: Expression, out: Builder): Expression {
  if (!isAccess(place)) return place;
  const args = place.args.map((arg, i) =>
    i === 0 ? pin(arg, out) : out.share(freeze(arg, out), "at"),
  );
  return { ...place, args };
}
