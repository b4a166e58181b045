/**
 * Common-subexpression elimination, for costly calls. Drivers do this for arithmetic, but not across a
 * callee's loops.
 *
 *   fbm(p) * fbm(p)    =>    let fbmValue = fbm(p); fbmValue * fbmValue
 */
import { cached } from "../ir/cache.ts";
import { isImpure } from "../ir/functions.ts";
import type { Block, Call, Declare, Expression, Variable } from "../ir/ir.ts";
import { rewriteBlock } from "../ir/rewrite.ts";
import { nameOfResult } from "../ir/variables.ts";
import { blocksOf, canChange, eachCertain, eachNode } from "../ir/walk.ts";
import { expressionsOf } from "../ir/walk.ts";

/** About the cost of one hash. */
const WORTH_KEEPING = 24;

export function isCostly(node: Expression): node is Call {
  return node.kind === "call" && node.fn.uses.cost >= WORTH_KEEPING && !isImpure(node.fn);
}

/** Gives equal numbers to expressions that are the same once their `let`s are seen through. */
export class ValueNumbering {
  readonly lets = new Map<Variable, Expression>();
  private readonly numbers = new Map<unknown, number>();
  private readonly known = new Map<Expression, number>();

  /** For an expression that cannot change. */
  of(node: Expression, depth = 0): number {
    if (node.kind === "read") {
      const value = depth < 50 && !this.numbers.has(node.variable) && this.lets.get(node.variable);
      if (value && !canChange(value)) this.numbers.set(node.variable, this.of(value, depth + 1));
      return this.intern(node.variable);
    }
    return cached(this.known, node, () => {
      let key = `${this.intern(node.type)} ${this.detailOf(node)}`;
      for (const arg of node.args) key += ` ${this.of(arg, depth + 1)}`;
      return this.intern(key);
    });
  }

  private detailOf(node: Expression): string | number {
    if (node.kind === "call") return this.intern(node.fn);
    if (node.kind === "constant") return `=${node.values.join()}`;
    if (node.kind === "swizzle") return `.${node.components.join()}`;
    return node.kind === "primitive"
      ? node.name
      : node.kind === "field"
        ? `:${node.field}`
        : node.kind;
  }

  private intern(key: unknown): number {
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.numbers.size));
    return number;
  }
}

function nameOf(node: Expression): string {
  return node.kind === "call" ? nameOfResult(node.fn.name) : "common";
}

export function eliminateCommonCalls(
  body: Block,
  isWorthKeeping: (node: Expression) => boolean = isCostly,
): Block {
  const numbering = new ValueNumbering();
  /** Each call that repeats one made for certain before it, and that earlier call. */
  const repeated = new Map<Expression, Expression>();
  const seen = new Set<Expression>();
  let isTree = true;

  function scan(block: Block, made: Map<number, Expression>): void {
    const own: number[] = [];
    for (const statement of block) {
      for (const expression of expressionsOf(statement)) {
        let certain: Set<Expression> | undefined;
        eachNode(expression, (node) => {
          if (!isWorthKeeping(node) || canChange(node)) return;
          isTree &&= !seen.has(node);
          seen.add(node);
          const number = numbering.of(node);
          const first = made.get(number);
          if (first) repeated.set(node, first);
          if (first || statement.kind === "while") return;
          if (!certain) eachCertain(expression, (n) => !!(certain ??= new Set()).add(n));
          if (certain?.has(node)) own.push(number);
          if (certain?.has(node)) made.set(number, node);
        });
      }
      if (statement.kind === "declare" && statement.value && statement.variable.role === "let") {
        numbering.lets.set(statement.variable, statement.value);
      }
      for (const inner of blocksOf(statement)) scan(inner, made);
    }
    for (const number of own) made.delete(number);
  }

  scan(body, new Map());
  // One node in two places could not be told apart below.
  if (repeated.size === 0 || !isTree) return body;
  const firsts = new Set(repeated.values());
  const results = new Map<Expression, Expression>();
  return rewriteBlock(body, {
    expression(node, out, original) {
      if (firsts.has(original)) results.set(original, out.bind(node, nameOf(node)));
      return results.get(repeated.get(original) ?? original) ?? node;
    },
    statement(node, out, original) {
      // `let a = f(x)` needs no second name for its value.
      const value =
        node.kind === "declare" && node.variable.role === "let" ? node.value : undefined;
      const unbound = value && out.unbind(value);
      if (node.kind !== "declare" || !unbound || unbound === value) return out.emit(node);
      const call = (original as Declare).value!;
      results.set(repeated.get(call) ?? call, out.declare(node.variable, unbound));
    },
  });
}
