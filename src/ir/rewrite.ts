/** The one traversal that passes are written on. It copies only what a pass changes. */
import { Builder } from "./builder.ts";
import { defineFunction, functionsOf } from "./functions.ts";
import type { Block, Call, Expression, Fn, FnParts, Program, Statement } from "./ir.ts";
import { withArgs } from "./nodes.ts";

/**
 * Each hook sees a node after its operands or blocks are rewritten, and as it was at first, which
 * is the form that analyses know. Whatever a hook emits runs just before the node would have, and
 * only if it would have.
 */
export interface Pass {
  /** Called as each function starts. False leaves it alone, apart from what it calls. */
  enter?(fn: Fn): boolean;
  expression?(node: Expression, out: Builder, original: Expression): Expression;
  /** For each link of an assignment's target, in place of `expression`. */
  place?(node: Expression, out: Builder, original: Expression): Expression;
  /** Must emit the statement, or whatever replaces it. */
  statement?(node: Statement, out: Builder, original: Statement): void;
  /** Sees the function with its new body, and can change its signature. */
  leave?(parts: FnParts, original: Fn): FnParts;
}

/** Rewrites every function, callees first. */
export function rewrite(program: Program, pass: Pass): Program {
  return { ...program, entry: rewriteFunction(program.entry, pass, new Map()) };
}

/** Rewrites a function and its callees, but for those that `done` already has. */
export function rewriteFunction(entry: Fn, pass: Pass, done: Map<Fn, Fn>): Fn {
  const out = new Builder();
  const relink = (node: Call): Fn => done.get(node.fn) ?? node.fn;
  for (const fn of functionsOf(entry)) {
    if (done.has(fn)) continue;
    const wanted = pass.enter?.(fn) ?? true;
    const touched = wanted || [...fn.uses.calls].some((callee) => done.get(callee) !== callee);
    const body = touched ? new Traversal(wanted ? pass : {}, out, relink).block(fn.body) : fn.body;
    const draft = body === fn.body ? fn : { ...fn, body };
    const parts = (wanted && pass.leave?.(draft, fn)) || draft;
    done.set(fn, parts === fn ? fn : defineFunction(parts));
  }
  return done.get(entry)!;
}

/** Rewrites one block, leaving the functions that it calls as they are. */
export function rewriteBlock(block: Block, pass: Pass): Block {
  return new Traversal(pass, new Builder(), (node) => node.fn).block(block);
}

function same<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

class Traversal {
  private readonly pass: Pass;
  private readonly out: Builder;
  private readonly relink: (node: Call) => Fn;

  constructor(pass: Pass, out: Builder, relink: (node: Call) => Fn) {
    this.pass = pass;
    this.out = out;
    this.relink = relink;
  }

  block(block: Block): Block {
    const result = this.out.block(() => {
      for (const original of block) {
        const node = this.statement(original);
        if (this.pass.statement) this.pass.statement(node, this.out, original);
        else this.out.emit(node);
      }
    });
    return same(result, block) ? block : result;
  }

  private statement(node: Statement): Statement {
    switch (node.kind) {
      case "declare":
      case "evaluate":
      case "return": {
        const value = node.value && this.expression(node.value);
        return !value || value === node.value ? node : { ...node, value };
      }
      case "assign": {
        const [target, value] = [this.place(node.target), this.expression(node.value)];
        return target === node.target && value === node.value ? node : { ...node, target, value };
      }
      case "if": {
        const condition = this.expression(node.condition);
        const [whenTrue, whenFalse] = [this.block(node.whenTrue), this.block(node.whenFalse)];
        const kept = whenTrue === node.whenTrue && whenFalse === node.whenFalse;
        return kept && condition === node.condition
          ? node
          : { kind: "if", condition, whenTrue, whenFalse };
      }
      case "for": {
        const [start, end] = [this.expression(node.start), this.expression(node.end)];
        const body = this.block(node.body);
        const kept = start === node.start && end === node.end && body === node.body;
        return kept ? node : { ...node, start, end, body };
      }
      case "while": {
        const condition = this.out.capture(() => this.expression(node.condition));
        const body = this.block(node.body);
        if (condition.value === node.condition && body === node.body) return node;
        return this.out.block(() => this.out.while(condition, body, node.span))[0]!;
      }
      case "lights": {
        const position = node.position.map((value) => this.expression(value));
        const body = this.block(node.body);
        const kept = body === node.body && same(position, node.position);
        return kept ? node : { ...node, position, body };
      }
      case "break":
      case "continue":
      case "comment":
        return node;
    }
  }

  private place(original: Expression): Expression {
    const args = original.args.map((arg, i) => (i === 0 ? this.place(arg) : this.expression(arg)));
    const node = same(args, original.args) ? original : withArgs(original, args);
    return this.pass.place?.(node, this.out, original) ?? node;
  }

  private expression(original: Expression): Expression {
    const node =
      original.args.length === 0 && original.kind !== "call" ? original : this.operands(original);
    return this.pass.expression?.(node, this.out, original) ?? node;
  }

  private operands(node: Expression): Expression {
    const { out } = this;
    const { args, span } = node;
    const lazily = (i: number) => out.capture(() => this.expression(args[i]!));
    if (node.kind === "select") {
      const chosen = out.choose(this.expression(args[0]!), lazily(1), lazily(2), span);
      return same(chosen.args, args) ? node : chosen;
    }
    if (node.kind === "primitive" && (node.name === "and" || node.name === "or")) {
      const joined = out.logical(node.name, this.expression(args[0]!), lazily(1), span);
      return same(joined.args, args) ? node : joined;
    }

    let changed: Expression[] | undefined;
    for (let i = 0; i < args.length; i++) {
      const arg = this.expression(args[i]!);
      if (arg !== args[i]) (changed ??= args.slice())[i] = arg;
    }
    if (node.kind !== "call") return changed ? withArgs(node, changed) : node;
    const fn = this.relink(node);
    return changed || fn !== node.fn ? { ...node, args: changed ?? args, fn } : node;
  }
}
