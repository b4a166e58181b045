/** Counts operations, so that a pixel's limit stands for about the same time in any program. */
import { ownCost } from "../ir/cost.ts";
import { functionsOf } from "../ir/functions.ts";
import type { Block, Expression, Fn, For, Statement } from "../ir/ir.ts";
import { valuesOf } from "../ir/nodes.ts";
import { blocksOf, eachNode, eachStatement, expressionsOf } from "../ir/walk.ts";

/** A function or loop of up to this many operations is counted by whatever holds it, which is free. */
const SHORT = 10_000;

export class Costs {
  private readonly totals = new Map<Fn | For, number>();
  private readonly sizes = new Map<Fn, number>();

  constructor(entry: Fn) {
    for (const fn of functionsOf(entry)) {
      let size = 1;
      eachStatement(fn.body, (node) => (size += weigh(node, (callee) => this.size(callee))));
      this.sizes.set(fn, size);
      this.totals.set(fn, this.steps(fn.body));
    }
  }

  /** To run a block once, apart from the loops and functions that count their own. */
  steps(block: Block): number {
    let total = 1;
    for (const node of block) {
      total += weigh(node, (fn) => this.lent(fn));
      if (node.kind === "for") total += this.lent(node);
      else if (node.kind !== "while")
        for (const inner of blocksOf(node)) total += this.steps(inner);
    }
    return total;
  }

  isShort(part: Fn | For): boolean {
    if ("counter" in part && !this.totals.has(part)) {
      const turns =
        (valuesOf(part.end)?.[0] ?? Infinity) - (valuesOf(part.start)?.[0] ?? -Infinity);
      this.totals.set(part, Math.max(turns, 0) * this.steps(part.body));
    }
    return this.totals.get(part)! <= SHORT;
  }

  /** How much code the function is with every call inlined. */
  size(fn: Fn): number {
    return this.sizes.get(fn)!;
  }

  private lent(part: Fn | For): number {
    return this.isShort(part) ? this.totals.get(part)! : 1;
  }
}

/** A statement without its blocks. */
function weigh(statement: Statement, ofCall: (fn: Fn) => number): number {
  let total = statement.kind === "declare" ? statement.variable.type.size : 1;
  const add = (node: Expression): void => {
    if (node.kind === "call") total += ofCall(node.fn);
    // A processor has no hardware for what is slow even on a GPU.
    else if (node.args.length > 0) total += Math.max(ownCost(node) ** 2, 1);
  };
  for (const expression of expressionsOf(statement)) eachNode(expression, add);
  return total;
}
