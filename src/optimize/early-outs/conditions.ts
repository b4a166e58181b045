/** Conditions made of `&&` and `||`, which simplify as they are put together. */
import type { Expression } from "../../ir/ir.ts";
import { operate } from "../../ir/nodes.ts";
import { isSame } from "../../ir/ranges.ts";

/** Tests that must all hold. */
type Clause = readonly Expression[];

/** It holds where any of its clauses does. */
export type Condition = readonly Clause[];

export const ALWAYS: Condition = [[]];
export const NEVER: Condition = [];

/** The longer clauses past this many are dropped, so the condition only ever holds less often. */
const MOST_CLAUSES = 3;
const MOST_TESTS = 2;

export function has(clause: Clause, test: Expression): boolean {
  return clause.some((own) => isSame(own, test));
}

export function anyOf(...conditions: readonly Condition[]): Condition {
  const kept: Clause[] = [];
  for (const clause of conditions.flat().sort((a, b) => a.length - b.length)) {
    const isCovered = kept.some((shorter) => shorter.every((test) => has(clause, test)));
    if (!isCovered && clause.length <= MOST_TESTS && kept.length < MOST_CLAUSES) kept.push(clause);
  }
  return kept;
}

export function allOf(...conditions: readonly Condition[]): Condition {
  return conditions.reduce(
    (all, next) =>
      next === ALWAYS
        ? all
        : anyOf(all.flatMap((a) => next.map((b) => [...a, ...b.filter((test) => !has(a, test))]))),
    ALWAYS,
  );
}

/** For one that is neither `ALWAYS` nor `NEVER`. */
export function expressionOf(condition: Condition): Expression {
  const joined = (name: "and" | "or", tests: Clause): Expression =>
    tests.reduce((left, right) => operate(name, [left, right]));
  return joined(
    "or",
    condition.map((clause) => joined("and", clause)),
  );
}
