/**
 * Forward substitution: writes a value where it is used, if that is quicker than to store it. A variable
 * that the author named stays, and so does one without which a line would grow too long to read.
 *
 *   let common = -blur; f(common) + g(common)    =>    f(-blur) + g(-blur)
 */
import { asksHost } from "../../../grammar/primitives.ts";
import { isNumeric } from "../../../grammar/types.ts";
import { isImpure, withBody } from "../../ir/functions.ts";
import type { Block, Declare, Expression, Module, Statement, Variable } from "../../ir/ir.ts";
import { rewrite, withBlocks } from "../../ir/rewrite.ts";
import { blocksOf, changedBy, countReads, eachRead, expressionsOf } from "../../ir/walk.ts";
import { isReadOf, someNode } from "../../ir/walk.ts";
import { substituted } from "../../optimize/substitute.ts";
import { skipsCall } from "../short-circuits.ts";
import { STORE, timeOf } from "./cost.ts";

/** The most operations in an expression that has taken in another. */
const LONGEST = 12;
/** How many statements a value may move down, which keeps the pass linear. */
const FURTHEST = 40;

export function forwardTemporaries(program: Module): Module {
  return rewrite(program, {
    keyOf: () => [forwardTemporaries],
    leave: (fn) => withBody(fn, forwarded(fn.body, countReads(fn.body))),
  });
}

function forwarded(original: Block, reads: Map<Variable, number>): Block {
  const block = original.map((node) => withBlocks(node, (inner) => forwarded(inner, reads)));
  const kept: Statement[] = [];
  for (const [at, node] of block.entries()) {
    const uses = node.kind === "declare" ? (reads.get(node.variable) ?? 0) : 0;
    const rest =
      node.kind === "declare" &&
      isWorthForwarding(node, uses) &&
      withoutVariable(node, uses, block.slice(at + 1, at + 1 + FURTHEST));
    if (!rest) kept.push(node);
    else {
      block.splice(at + 1, rest.length, ...rest);
      eachRead(node.value!, (operand) => reads.set(operand, reads.get(operand)! + uses - 1));
    }
  }
  return kept;
}

function isWorthForwarding({ variable, value }: Declare, uses: number): boolean {
  if (!value || uses === 0 || !isNumeric(value.type) || someNode(value, isPinned)) return false;
  const isAuthors = !variable.span.source.standard && variable.span !== value.span;
  return !isAuthors && (uses - 1) * timeOf(value) < STORE;
}

/** Whether the node gets a variable wherever it stands, or it matters under which mask or in what order it runs. */
function isPinned(node: Expression): boolean {
  if (node.kind === "select" || node.kind === "index") return true;
  if (node.kind !== "call") return node.kind === "primitive" && asksHost(node.name);
  return isImpure(node.fn) || node.fn.uses.lights || node.fn.uses.neighbors;
}

/** The statements up to the variable's last use, with its value in its place, if they all allow that. */
function withoutVariable(
  { variable, value }: Declare,
  uses: number,
  rest: Block,
): Block | undefined {
  const needed = new Set([variable]);
  eachRead(value!, (operand) => needed.add(operand));
  const done: Statement[] = [];
  let left = uses;
  for (const node of rest) {
    const own = countReads([node]).get(variable) ?? 0;
    const changed = changedBy([node]);
    left -= own;
    const isLastRead = left === 0 && readsFirst(node, variable) && !changed.has(variable);
    if (!isLastRead && !changed.isDisjointFrom(needed)) return undefined;
    const next = own > 0 ? substituted([node], [[variable, value!]])[0]! : node;
    if (own > 0 && !canTake(node, next, variable)) return undefined;
    done.push(next);
    if (left === 0) return done;
  }
  return undefined;
}

/** Whether a statement is done with the variable before it writes anything. A call may not be. */
function readsFirst(node: Statement, variable: Variable): boolean {
  if (node.kind !== "if") return node.kind === "assign";
  return !countReads(blocksOf(node).flat()).has(variable);
}

/** Whether `after`, with the value written out, is the better of the two. */
function canTake(before: Statement, after: Statement, variable: Variable): boolean {
  if (!countReads([before]).has(variable)) return true;
  if ("body" in before) return false;
  const [old, blocks] = [expressionsOf(before), blocksOf(after)];
  // An argument that is no variable is stored all the same.
  const isPassed = (node: Expression): boolean =>
    node.kind === "call" && node.args.some((arg) => isReadOf(arg, variable));
  if (old.some((node) => someNode(node, isPassed))) return false;
  const fits = (node: Expression): boolean =>
    lengthOf(node) <= LONGEST && !someNode(node, (inner) => skipsCall(inner, true));
  return (
    expressionsOf(after).every((node, i) => node === old[i] || fits(node)) &&
    blocksOf(before).every((block, i) =>
      block.every((inner, j) => canTake(inner, blocks[i]![j]!, variable)),
    )
  );
}

function lengthOf({ args }: Expression): number {
  return args.reduce((sum, arg) => sum + lengthOf(arg), Math.min(args.length, 1));
}
