/** The one traversal that passes are written on. It copies only what a pass changes. */
import { Builder } from "./builder.ts";
import { defineFunction, functionsOf, withBody } from "./functions.ts";
import type { Block, Call, Expression, Fn, FnParts, Module, Statement } from "./ir.ts";
import { isSameList } from "./lists.ts";
import { memoizedPass, type Key } from "./memo.ts";
import { withEntries } from "./module.ts";
import { call, withArgs } from "./nodes.ts";
import { isLazy } from "./walk.ts";

/**
 * Each hook sees a node after its operands or blocks are rewritten, and as it was at first, which
 * is the form that analyses know. Whatever a hook emits runs just before the node would have, and
 * only if it would have.
 */
export interface Pass {
  /** Called as each function starts. False leaves it alone, apart from what it calls. */
  readonly enter?: (fn: Fn) => boolean;
  readonly expression?: (node: Expression, out: Builder, original: Expression) => Expression;
  /** For each link of an assignment's target, in place of `expression`. */
  readonly place?: (node: Expression, out: Builder, original: Expression) => Expression;
  /** Must emit the statement, or whatever replaces it. */
  readonly statement?: (node: Statement, out: Builder, original: Statement) => void;
  /** Sees the function with its new body, and can change its signature. */
  readonly leave?: (parts: FnParts, original: Fn) => FnParts;
  /** For a pass whose work on a function depends only on it, its callees and this key. */
  readonly keyOf?: (fn: Fn) => Key;
}

/** Rewrites every function, callees first, but for those that `done` already has. */
export function rewrite(program: Module, pass: Pass, done?: Map<Fn, Fn>): Module {
  const changed = done ?? new Map<Fn, Fn>();
  rewriteAll(functionsOf(program), pass, changed, done !== undefined);
  return changed.size === 0 ? program : withEntries(program, (fn) => changed.get(fn) ?? fn);
}

/** The same for one function and its callees. */
export function rewriteFunction(root: Fn, pass: Pass, done: Map<Fn, Fn>): Fn {
  if (!done.has(root)) rewriteAll(functionsOf(root), pass, done, true);
  return done.get(root)!;
}

/** Most passes change few functions, so nothing is set up or looked up until one has changed. */
function rewriteAll(
  functions: readonly Fn[],
  pass: Pass,
  done: Map<Fn, Fn>,
  keepsAll: boolean,
): void {
  const out = new Builder();
  const relink = (node: Call): Fn => done.get(node.fn) ?? node.fn;
  const isStale = (node: Call): boolean => relink(node) !== node.fn;
  const visits = (pass.expression ?? pass.place ?? pass.statement) !== undefined;
  let full: Traversal | undefined;
  let relinking: Traversal | undefined;
  const rewritten = (fn: Fn): Fn => {
    const wanted = pass.enter?.(fn) ?? true;
    let { body } = fn;
    if (wanted && visits) body = (full ??= new Traversal(pass, out, relink)).block(body);
    else if (done.size > 0 && fn.uses.callSites.some(isStale))
      body = (relinking ??= new Traversal({}, out, relink)).block(body);
    const draft = body === fn.body ? fn : withBody(fn, body);
    const parts = (wanted && pass.leave?.(draft, fn)) || draft;
    return parts === fn ? fn : defineFunction(parts);
  };
  const { keyOf } = pass;
  for (const fn of functions) {
    if (done.size > 0 && done.has(fn)) continue;
    const result = keyOf
      ? memoizedPass(
          fn,
          () => [...keyOf(fn), ...fn.uses.callSites.map(relink)],
          () => rewritten(fn),
        )
      : rewritten(fn);
    if (result !== fn || keepsAll) done.set(fn, result);
  }
}

/** The function, calling others in place of its callees. */
export function relinked(fn: Fn, replace: (callee: Fn) => Fn): Fn {
  const traversal = new Traversal({}, new Builder(), (node) => replace(node.fn));
  return defineFunction(withBody(fn, traversal.block(fn.body)));
}

/** Rewrites one block, leaving the functions that it calls as they are. */
export function rewriteBlock(block: Block, pass: Pass): Block {
  return new Traversal(pass, new Builder(), (node) => node.fn).block(block);
}

/** The same statement, with each of its blocks replaced. */
export function withBlocks(node: Statement, replace: (block: Block) => Block): Statement {
  if (node.kind === "if") {
    const [whenTrue, whenFalse] = [replace(node.whenTrue), replace(node.whenFalse)];
    const kept = whenTrue === node.whenTrue && whenFalse === node.whenFalse;
    return kept ? node : { kind: "if", condition: node.condition, whenTrue, whenFalse };
  }
  if (!("body" in node)) return node;
  const body = replace(node.body);
  return body === node.body ? node : { ...node, body };
}

class Traversal {
  /** Read once, since every pass is an object of another shape. */
  private readonly hooks: Pick<Pass, "expression" | "place" | "statement">;
  private readonly out: Builder;
  private readonly relink: (node: Call) => Fn;

  constructor({ expression, place, statement }: Pass, out: Builder, relink: (node: Call) => Fn) {
    this.hooks = { expression, place, statement };
    this.out = out;
    this.relink = relink;
  }

  block(block: Block): Block {
    const { out, hooks } = this;
    const outer = out.open();
    for (const original of block) {
      const node = this.statement(original);
      if (hooks.statement) hooks.statement(node, out, original);
      else out.emit(node);
    }
    const result = out.close(outer);
    return isSameList(result, block) ? block : result;
  }

  private statement(node: Statement): Statement {
    switch (node.kind) {
      case "declare":
      case "evaluate":
      case "return": {
        const value = node.value && this.expression(node.value);
        if (!value || value === node.value) return node;
        return node.kind === "declare"
          ? { kind: node.kind, variable: node.variable, value }
          : { kind: node.kind, value };
      }
      case "assign": {
        const target = this.place(node.target);
        const value = this.expression(node.value);
        return target === node.target && value === node.value
          ? node
          : { kind: "assign", target, value };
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
        const kept = body === node.body && isSameList(position, node.position);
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
    const node = isSameList(args, original.args) ? original : withArgs(original, args);
    return this.hooks.place?.(node, this.out, original) ?? node;
  }

  private expression(original: Expression): Expression {
    const node =
      original.args.length === 0 && original.kind !== "call" ? original : this.operands(original);
    return this.hooks.expression?.(node, this.out, original) ?? node;
  }

  private lazyOperands(node: Expression): Expression {
    const { out } = this;
    const { args, span } = node;
    const first = this.expression(args[0]!);
    const [second, third] = args.slice(1).map((arg) => out.capture(() => this.expression(arg)));
    const joined =
      node.kind === "primitive"
        ? out.logical(node.name === "and" ? "and" : "or", first, second!, span)
        : out.choose(first, second!, third!, span);
    return isSameList(joined.args, args) ? node : joined;
  }

  private operands(node: Expression): Expression {
    if (isLazy(node)) return this.lazyOperands(node);
    const { args } = node;
    let changed: Expression[] | undefined;
    for (let i = 0; i < args.length; i++) {
      const arg = this.expression(args[i]!);
      if (arg !== args[i]) (changed ??= args.slice())[i] = arg;
    }
    if (node.kind !== "call") return changed ? withArgs(node, changed) : node;
    const fn = this.relink(node);
    return changed || fn !== node.fn ? call(fn, changed ?? args, node.span) : node;
  }
}
