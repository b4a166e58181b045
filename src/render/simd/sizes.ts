/** Estimates how many instructions code becomes, to decide what to inline and what to unroll. */
import { primitiveOf } from "../../../grammar/primitives.ts";
import { callCountsOf, functionsOf } from "../../ir/functions.ts";
import type { Block, Expression, Fn, Module, Statement } from "../../ir/ir.ts";
import { isEntry } from "../../ir/module.ts";
import { blocksOf, expressionsOf } from "../../ir/walk.ts";

/** The largest function that is inlined at more than one call. */
const SMALL = 300;
const FORMULA = 30;
const CALL = 10;

export class Sizes {
  /** Of all the functions, each counted once. */
  readonly total: number;
  private readonly calls: ReadonlyMap<Fn, number>;
  private readonly blocks = new Map<Block, number>();

  constructor(program: Module) {
    this.calls = callCountsOf(program);
    // Callees come first, so a long chain of calls needs no deep stack.
    let total = 0;
    for (const fn of functionsOf(program)) {
      const size = this.ofBlock(fn.body);
      if (isEntry(program, fn) || !this.isInlined(fn)) total += size;
    }
    this.total = total;
  }

  isInlined(fn: Fn): boolean {
    return (this.calls.get(fn) ?? 1) === 1 || this.ofBlock(fn.body) <= SMALL;
  }

  ofBlock(block: Block): number {
    return this.blocks.getOrInsertComputed(block, () =>
      block.reduce((sum, statement) => sum + this.ofStatement(statement), 0),
    );
  }

  ofExpression(node: Expression): number {
    let size = node.args.length > 0 ? 1 : 0;
    if (node.kind === "call") size += this.isInlined(node.fn) ? this.ofBlock(node.fn.body) : CALL;
    else if (node.kind === "primitive" && "formula" in primitiveOf(node.name)) size = FORMULA;
    for (const arg of node.args) size += this.ofExpression(arg);
    return size;
  }

  private ofStatement(statement: Statement): number {
    const isArray = statement.kind === "declare" && statement.variable.type.kind === "array";
    let size = isArray ? statement.variable.type.size : 0;
    for (const expression of expressionsOf(statement)) size += this.ofExpression(expression);
    for (const block of blocksOf(statement)) size += 1 + this.ofBlock(block);
    return size;
  }
}
