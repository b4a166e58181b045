/**
 * Hoists assignments out of expressions, where that keeps the order of evaluation. In Spangle an
 * assignment is a statement; any that cannot move is printed as a block.
 *
 *   y = (x += 1.) * 2.;    =>    x += 1; y = x * 2;
 */
import type { Names } from "../names.ts";
import { declare, local, not, read, when } from "../nodes.ts";
import type { Expression, Statement, Variable } from "../tree.ts";
import { hasEffects, rootOf, usageOf } from "../walk.ts";

/** Adds to `out` what can run first, and gives the rest. That may still hold assignments. */
export function hoistEffects(value: Expression, out: Statement[], names: Names): Expression {
  if (!holdsStatement(value)) return value;
  /** What the parts that stay in place, and run earlier, read and change. */
  const [reads, writes] = [new Set<Variable>(), new Set<Variable>()];
  const stays = (node: Expression): Expression => {
    const usage = usageOf(node);
    for (const variable of usage.reads) reads.add(variable);
    for (const variable of usage.writes) writes.add(variable);
    return node;
  };
  const canMove = (node: Expression): boolean => {
    const usage = usageOf(node);
    return usage.writes.isDisjointFrom(reads) && usage.reads.isDisjointFrom(writes);
  };

  function visit(node: Expression): Expression {
    if (!holdsStatement(node)) return stays(node);
    const [first, ...rest] = node.args;
    if (node.kind === "assign") {
      if (node.after || hasEffects(first!) || !canMove(node)) return stays(node);
      lowerEffects(node, out, names);
      return stays(first!);
    }
    if (node.kind === "sequence") {
      if (!node.args.slice(0, -1).every(canMove)) return stays(node);
      for (const part of node.args.slice(0, -1)) lowerEffects(part, out, names);
      return visit(node.args.at(-1)!);
    }
    const args = shortCircuits(node) ? [visit(first!), ...rest.map(stays)] : node.args.map(visit);
    const rebuilt = { ...node, args };
    return node.kind === "call" ? stays(rebuilt) : rebuilt;
  }
  return visit(value);
}

function holdsStatement(node: Expression): boolean {
  return node.kind === "assign" || node.kind === "sequence" || node.args.some(holdsStatement);
}

function shortCircuits(node: Expression): boolean {
  return (
    node.kind === "choice" || (node.kind === "binary" && (node.name === "&&" || node.name === "||"))
  );
}

/** Adds the statements that do what an expression does, when its value is not wanted. */
export function lowerEffects(value: Expression, out: Statement[], names: Names): void {
  if (value.type.kind !== "error" && !hasEffects(value)) return;
  const [first, second, third] = value.args;
  const blockOf = (node: Expression | undefined): Statement[] => {
    const block: Statement[] = [];
    if (node) lowerEffects(node, block, names);
    return block;
  };

  if (value.kind === "assign") {
    let given = second && !hasEffects(first!) ? hoistBefore(first!, second, out, names) : second;
    if (
      given &&
      value.name !== "=" &&
      !usageOf(given).writes.isDisjointFrom(usageOf(first!).reads)
    ) {
      // GPUs work out the right of `a += b` before they read `a`, and golfed code relies on it.
      const variable = local(names.fresh("change"), given.type, given.span);
      out.push(declare(variable, given));
      given = read(variable);
    }
    out.push({ kind: "evaluate", value: given ? { ...value, args: [first!, given] } : value });
  } else if (shortCircuits(value)) {
    const test = hoistEffects(first!, out, names);
    const isOr = value.kind === "binary" && value.name === "||";
    out.push(when(isOr ? not(test) : test, blockOf(second), blockOf(third)));
  } else if (value.kind === "call" || value.type.kind === "error") {
    out.push({ kind: "evaluate", value: hoistEffects(value, out, names) });
  } else for (const arg of value.args) lowerEffects(arg, out, names);
}

/** The indices of the place are worked out first, so what changes them has to stay after them. */
function hoistBefore(
  place: Expression,
  value: Expression,
  out: Statement[],
  names: Names,
): Expression {
  const { reads } = usageOf(place);
  reads.delete(rootOf(place)!);
  return usageOf(value).writes.isDisjointFrom(reads) ? hoistEffects(value, out, names) : value;
}
