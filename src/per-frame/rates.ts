/**
 * How often each value of one function changes: never, once a frame, or from pixel to pixel. This is a
 * binding-time analysis. A variable has the highest rate of all that is stored in it, and of the
 * conditions that decide whether it is.
 */
import { asksHost } from "../../grammar/primitives.ts";
import { cached } from "../ir/cache.ts";
import { costOfBlock } from "../ir/cost.ts";
import { functionsOf, usesPrimitive } from "../ir/functions.ts";
import type { Interval } from "../ir/intervals.ts";
import type { Block, Expression, Fn, For, Statement, Variable } from "../ir/ir.ts";
import type { Ranges } from "../ir/ranges.ts";
import { declaredBy, eachStatement, isMutable, rootOf } from "../ir/walk.ts";
import { LEAST_UNROLLED_COST } from "../optimize/unroll.ts";

export const CONSTANT = 0;
export const FRAME = 1;
export const PIXEL = 2;

export type Rate = number;

/** The most iterations that a table has room for. */
export const LONGEST_TABLE = 16;

/** The functions that only work on numbers, and so can run in any stage. */
export function arithmeticIn(root: Fn): Set<Fn> {
  const found = new Set<Fn>();
  for (const fn of functionsOf(root)) {
    const { lights, endless, writes, calls } = fn.uses;
    const needsMore = lights || endless || writes.size > 0 || usesPrimitive(fn, asksHost);
    if (!needsMore && calls.isSubsetOf(found)) found.add(fn);
  }
  return found;
}

/** For each loop of a function, the values that its counter can have, if a table can hold an entry for each. */
export function spansIn(fn: Fn, ranges: Ranges): Map<For, Interval> {
  const spans = new Map<For, Interval>();
  if (!fn.uses.counts) return spans;
  eachStatement(fn.body, (node) => {
    if (node.kind !== "for") return;
    const [min, max] = [ranges.of(node.start).min, ranges.of(node.end).max - 1];
    if (max >= min && max - min < LONGEST_TABLE) spans.set(node, { min, max });
  });
  return spans;
}

/** What the rest of the program decides. */
export interface Context {
  /** Of the function's parameters and free variables. */
  readonly given: ReadonlyMap<Variable, Rate>;
  readonly spans: ReadonlyMap<For, Interval>;
  /** Those of its callees that can run in any stage. */
  readonly arithmetic: ReadonlySet<Fn>;
}

export class Rates {
  private readonly variables: Map<Variable, Rate>;
  private readonly context: Context;
  /** Of the conditions round each `break`, `continue` and `return`, as far out as it leads. */
  private readonly jumps = new Map<Statement, Rate>();
  /** The highest rate of the jumps that leave an iteration of each loop. */
  private readonly exits = new Map<Statement, Rate>();
  /** The branches and loops round the statement being looked at. */
  private readonly open: { readonly node: Statement; readonly rate: Rate }[] = [];
  private readonly depths = new Map<Variable, number>();
  private readonly known = new Map<Expression, Rate>();
  private isSettled = false;

  constructor(fn: Fn, context: Context) {
    this.variables = new Map(context.given);
    this.context = context;
    while (!this.isSettled) {
      this.isSettled = true;
      this.known.clear();
      this.block(fn.body);
    }
  }

  of(node: Expression): Rate {
    if (node.kind === "constant") return CONSTANT;
    if (node.kind === "read") return this.ofVariable(node.variable);
    return cached(this.known, node, () => {
      let rate = node.kind === "primitive" && asksHost(node.name) ? PIXEL : CONSTANT;
      if (node.kind === "call") {
        if (!this.context.arithmetic.has(node.fn)) return PIXEL;
        for (const variable of node.fn.uses.reads) rate = Math.max(rate, this.ofVariable(variable));
      }
      for (const arg of node.args) rate = Math.max(rate, this.of(arg));
      return rate;
    });
  }

  ofVariable(variable: Variable): Rate {
    return variable.role === "const" ? CONSTANT : (this.variables.get(variable) ?? PIXEL);
  }

  ofJump(node: Statement): Rate {
    return this.jumps.get(node)!;
  }

  span(loop: For): Interval | undefined {
    return this.context.spans.get(loop);
  }

  private raise<Key>(rates: Map<Key, Rate>, key: Key, rate: Rate): void {
    const before = rates.get(key);
    if (rate <= (before ?? -1)) return;
    rates.set(key, rate);
    if (before !== undefined) this.isSettled = false;
  }

  private controlFrom(depth: number): Rate {
    return Math.max(CONSTANT, ...this.open.slice(depth).map(({ rate }) => rate));
  }

  private store(variable: Variable, rate: Rate): void {
    const control = this.controlFrom(this.depths.get(variable) ?? 0);
    if (this.variables.has(variable)) this.raise(this.variables, variable, Math.max(rate, control));
  }

  private introduce(variable: Variable, rate: Rate): void {
    this.depths.set(variable, this.open.length);
    // Any callee may write a shared `var`.
    this.raise(this.variables, variable, variable.shared && isMutable(variable) ? PIXEL : rate);
  }

  private within(node: Statement, rate: Rate, ...blocks: readonly Block[]): void {
    this.open.push({ node, rate });
    for (const block of blocks) this.block(block);
    this.open.pop();
  }

  private block(block: Block): void {
    for (const node of block) this.statement(node);
  }

  private statement(node: Statement): void {
    switch (node.kind) {
      case "declare":
      case "evaluate": {
        const { value } = node;
        let rate = value ? this.of(value) : CONSTANT;
        const written =
          value?.kind === "call"
            ? value.args.filter((_, i) => isMutable(value.fn.parameters[i]!))
            : [];
        for (const arg of written) this.store(rootOf(arg)!, rate);
        // A call that writes runs whole in one stage, so all that it gives has one rate.
        for (const arg of written) rate = Math.max(rate, this.of(arg));
        if (node.kind === "declare") this.introduce(node.variable, rate);
        return;
      }
      case "assign":
        return this.store(
          rootOf(node.target)!,
          Math.max(this.of(node.target), this.of(node.value)),
        );
      case "if":
        return this.within(node, this.of(node.condition), node.whenTrue, node.whenFalse);
      case "for":
        return this.loop(node);
      case "while":
      case "lights":
        for (const variable of declaredBy(node)) this.introduce(variable, PIXEL);
        return this.within(node, PIXEL, node.body);
      case "return":
      case "break":
      case "continue": {
        const loop = this.open.findLastIndex((outer) => outer.node.kind !== "if");
        const from = node.kind === "return" ? 0 : loop;
        const rate = this.controlFrom(from);
        this.raise(this.jumps, node, rate);
        for (const outer of this.open.slice(from))
          if (outer.node.kind !== "if") this.raise(this.exits, outer.node, rate);
        return;
      }
      case "comment":
        return;
    }
  }

  private loop(node: For): void {
    this.raise(this.exits, node, CONSTANT);
    const exit = this.exits.get(node)!;
    const span = this.span(node);
    // A driver unrolls a light loop, and its counter is then a constant.
    const isLight =
      span && (span.max - span.min + 1) * costOfBlock(node.body) < LEAST_UNROLLED_COST;
    // Without the pixel's own way out, a long loop would run to its end.
    const least = isLight ? CONSTANT : exit === PIXEL && !span ? PIXEL : FRAME;
    const rate = Math.max(this.of(node.start), this.of(node.end), least);
    this.introduce(node.counter, rate);
    this.within(node, Math.max(rate, exit), node.body);
  }
}
