/** Takes assignments out of expressions, where making them statements changes no order. */
import { not, when } from "../nodes.ts";
import type { Expression, Statement, Variable } from "../tree.ts";
import { hasEffects, overlaps, usageOf } from "../walk.ts";

/** Adds to `out` what can run first, and gives the rest. That may still hold assignments. */
export function hoist(value: Expression, out: Statement[]): Expression {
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
    return !overlaps(usage.writes, reads) && !overlaps(usage.reads, writes);
  };

  function visit(node: Expression): Expression {
    if (!holdsStatement(node)) return stays(node);
    const [first, ...rest] = node.args;
    if (node.kind === "assign") {
      if (node.after || hasEffects(first!) || !canMove(node)) return stays(node);
      evaluate(node, out);
      return stays(first!);
    }
    if (node.kind === "sequence") {
      if (!node.args.slice(0, -1).every(canMove)) return stays(node);
      for (const part of node.args.slice(0, -1)) evaluate(part, out);
      return visit(node.args.at(-1)!);
    }
    const args = isLazy(node) ? [visit(first!), ...rest.map(stays)] : node.args.map(visit);
    const rebuilt = { ...node, args };
    return node.kind === "call" ? stays(rebuilt) : rebuilt;
  }
  return visit(value);
}

function holdsStatement(node: Expression): boolean {
  return node.kind === "assign" || node.kind === "sequence" || node.args.some(holdsStatement);
}

function isLazy(node: Expression): boolean {
  return (
    node.kind === "choice" || (node.kind === "binary" && (node.name === "&&" || node.name === "||"))
  );
}

/** Adds the statements that do what an expression does, when its value is not wanted. */
export function evaluate(value: Expression, out: Statement[]): void {
  if (value.type.kind !== "error" && !hasEffects(value)) return;
  const [first, second, third] = value.args;
  const blockOf = (node: Expression | undefined): Statement[] => {
    const block: Statement[] = [];
    if (node) evaluate(node, block);
    return block;
  };

  if (value.kind === "assign") {
    // `a += b` reads `a` first, so an assignment to it inside `b` has to stay there.
    const interferes = second && overlaps(usageOf(second).writes, usageOf(first!).reads);
    const isPlain = value.name === "=" && first!.kind === "read";
    const canHoist = second && !hasEffects(first!) && (isPlain || !interferes);
    out.push({
      kind: "evaluate",
      value: canHoist ? { ...value, args: [first!, hoist(second, out)] } : value,
    });
  } else if (isLazy(value)) {
    const test = hoist(first!, out);
    const isOr = value.kind === "binary" && value.name === "||";
    out.push(when(isOr ? not(test) : test, blockOf(second), blockOf(third)));
  } else if (value.kind === "call" || value.type.kind === "error") {
    out.push({ kind: "evaluate", value: hoist(value, out) });
  } else for (const arg of value.args) evaluate(arg, out);
}
