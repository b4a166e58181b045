/** Counts operations, so that a pixel's limit stands for about the same time in any program. */
import { functionsOf } from "../ir/functions.ts";
import type { Block, Expression, Fn } from "../ir/ir.ts";
import { blocksOf, eachNode, expressionsOf } from "../ir/walk.ts";

/** A function with more operations than this counts its own, and its callers count the rest. */
const LONG = 10_000;

export class Costs {
  private readonly once = new Map<Fn, number>();
  private readonly sizes = new Map<Fn, number>();

  constructor(entry: Fn) {
    for (const fn of functionsOf(entry)) {
      this.once.set(fn, this.steps(fn.body));
      this.sizes.set(
        fn,
        weigh(fn.body, true, (callee) => this.size(callee)),
      );
    }
  }

  /** To run a block once, apart from its loops and long functions. */
  steps(block: Block): number {
    return weigh(block, false, (fn) => (this.isLong(fn) ? 1 : this.once.get(fn)!));
  }

  isLong(fn: Fn): boolean {
    return this.once.get(fn)! > LONG;
  }

  /** How much code the function is with every call inlined. */
  size(fn: Fn): number {
    return this.sizes.get(fn)!;
  }
}

function weigh(block: Block, withLoops: boolean, ofCall: (fn: Fn) => number): number {
  let total = 1;
  const add = (node: Expression): void => {
    if (node.kind === "call") total += ofCall(node.fn);
    else if (node.type.kind === "array" && node.kind !== "read") total += node.type.size;
    else if (node.args.length > 0) total++;
  };
  for (const statement of block) {
    total++;
    for (const expression of expressionsOf(statement)) eachNode(expression, add);
    if (!withLoops && (statement.kind === "for" || statement.kind === "while")) continue;
    for (const inner of blocksOf(statement)) total += weigh(inner, withLoops, ofCall);
  }
  return total;
}
