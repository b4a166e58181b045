/**
 * Copy propagation and coalescing, for the copies and needless first values that lowering leaves. By now
 * no variable is shared, and functions return only at their ends.
 *
 *   var t = 0; f(out t); x = t;    =>    f(out x);
 */
import { partitionPoint } from "../../grammar/search.ts";
import type { Block, Expression, Statement, Variable } from "../ir/ir.ts";
import { variantOf } from "../ir/variables.ts";
import { read } from "../ir/nodes.ts";
import { isSame } from "../ir/ranges.ts";
import { rewriteBlock, withBlocks } from "../ir/rewrite.ts";
import {
  eachRead,
  eachStatement,
  expressionsOf,
  isMutable,
  isReadOf,
  jumps,
  rootOf,
} from "../ir/walk.ts";

/** The statements of one block that touch a variable, at any depth, by their positions. */
interface Touches {
  readonly mentions: number[];
  readonly writes: number[];
}

interface Store {
  readonly variable: Variable;
  readonly value: Expression | undefined;
}

/** Enough for what lowering leaves; a longer chain of copies is the author's own. */
const MOST_SWEEPS = 12;

/** By binary search, in positions that are in order. */
function firstAfter(positions: readonly number[], at: number): number | undefined {
  return positions[partitionPoint(positions, (position) => position <= at)];
}

function writtenBy(node: Statement): Variable[] {
  if (node.kind === "assign") return [rootOf(node.target)!];
  const value = node.kind === "declare" || node.kind === "evaluate" ? node.value : undefined;
  const written = node.kind === "declare" ? [node.variable] : [];
  if (value?.kind !== "call") return written;
  const outputs = value.args.filter((_, i) => isMutable(value.fn.parameters[i]!));
  return [...outputs.map((arg) => rootOf(arg)!), ...written];
}

function touchesOf(block: Block): Map<Variable, Touches> {
  const all = new Map<Variable, Touches>();
  let at = 0;
  const note = (variable: Variable, isWrite: boolean): void => {
    let touches = all.get(variable);
    if (!touches) all.set(variable, (touches = { mentions: [], writes: [] }));
    const { mentions, writes } = touches;
    if (mentions.at(-1) !== at) mentions.push(at);
    if (isWrite && writes.at(-1) !== at) writes.push(at);
  };
  const noteRead = (variable: Variable): void => note(variable, false);
  const visit = (node: Statement): void => {
    for (const variable of writtenBy(node)) note(variable, true);
    for (const value of expressionsOf(node)) eachRead(value, noteRead);
  };
  for (; at < block.length; at++) eachStatement([block[at]!], visit);
  return all;
}

/** The variable that a statement gives a whole new value, and that value. */
function storeOf(node: Statement): Store | undefined {
  if (node.kind === "declare") return node;
  return node.kind === "assign" && node.target.kind === "read"
    ? { variable: node.target.variable, value: node.value }
    : undefined;
}

/** Whether a statement is sure to set the variable before it reads it or leaves the block. */
function overwrites(node: Statement | undefined, variable: Variable): boolean {
  const isOwn = (value: Expression): boolean => isReadOf(value, variable);
  const isRead = (value: Expression): boolean => isOwn(value) || value.args.some(isRead);
  const isMentioned = (inner: Statement): boolean => touchesOf([inner]).has(variable);
  if (node?.kind === "assign") return isOwn(node.target) && !isRead(node.value);
  if (node?.kind === "evaluate" && node.value.kind === "call") {
    return node.value.fn.parameters[node.value.args.findIndex(isOwn)]?.role === "out";
  }
  if (node?.kind !== "if" || isRead(node.condition)) return false;
  return [node.whenTrue, node.whenFalse].every((block) =>
    overwrites(
      block.find((inner) => isMentioned(inner) || leaves([inner])),
      variable,
    ),
  );
}

function leaves(block: Block): boolean {
  return jumps(block, "break") || jumps(block, "continue");
}

function withoutConversions(value: Expression): Expression {
  const isConversion = value.kind === "primitive" && value.name === "convert";
  return isConversion ? withoutConversions(value.args[0]!) : value;
}

/** A store in a block that is being edited. Each rule says whether it changed anything. */
interface Step extends Store {
  readonly block: (Statement | undefined)[];
  readonly at: number;
  readonly touches: (variable: Variable) => Touches;
  readonly leavesBetween: (from: number, to: number) => boolean;
  readonly replaced: Map<Variable, Expression>;
}

/** `x = t`, where that is the last use of `t`: `x` stands for `t` from its declaration on. */
function merge(step: Step): boolean {
  const { variable, value, block, at, touches } = step;
  if (value?.kind !== "read") return false;
  const { mentions } = touches(value.variable);
  const start = mentions[0]!;
  const first = block[start];
  if (first?.kind !== "declare" || first.variable !== value.variable) return false;
  const isBusy = (firstAfter(touches(variable).mentions, start) ?? at) < at;
  if (isBusy || mentions.at(-1) !== at || variable === value.variable) return false;

  let target = read(variable);
  if (block[at]!.kind === "declare") {
    if (isMutable(first.variable)) target = read(variantOf(variable, { role: "var" }));
    block[start] = { ...first, variable: target.variable };
    step.replaced.set(variable, target);
  } else {
    const hasEffects = writtenBy(first).length > 1;
    if (hasEffects || variable.type.kind === "array" || step.leavesBetween(start, at)) return false;
    const initial = first.value && !isSame(first.value, target) ? first.value : undefined;
    block[start] = initial && { kind: "assign", target, value: initial };
  }
  step.replaced.set(value.variable, target);
  block[at] = undefined;
  return true;
}

/** `let x = y`, where `y` stays as it is for as long as `x` is used. */
function forward({ variable, value, block, at, touches, replaced }: Step): boolean {
  const source = block[at]!.kind === "declare" && value && withoutConversions(value);
  if (!source || source.args.length > 0) return false;
  const { mentions, writes } = touches(variable);
  if (writes.length > 1) return false;
  const holds =
    source.kind === "read"
      ? (firstAfter(touches(source.variable).writes, at) ?? Infinity) > mentions.at(-1)!
      : source.kind === "constant" && source.type.size === 1 && variable.role === "var";
  if (!holds || source.type.kind === "array") return false;
  replaced.set(variable, value);
  block[at] = undefined;
  return true;
}

/** A value that is overwritten unread goes, and a declaration moves down to the first real one. */
function postpone(step: Step): boolean {
  const { variable, value, block, at, touches } = step;
  const node = block[at]!;
  if (!isMutable(variable)) return false;
  const later = firstAfter(touches(variable).mentions, at);
  const next = later === undefined ? undefined : block[later];
  if (!next || writtenBy(node).length > 1 || !overwrites(next, variable)) return false;
  if (node.kind !== "declare") {
    if (step.leavesBetween(at, later!)) return false;
    block[at] = undefined;
  } else if (next.kind === "assign") {
    block[at] = undefined;
    block[later!] = { ...node, value: next.value };
  } else if (value) block[at] = { ...node, value: undefined };
  else return false;
  return true;
}

/** Applies the rules once. A variable takes part in one change a sweep, so `touches` stays true. */
function sweep(body: Block): Block | undefined {
  const replaced = new Map<Variable, Expression>();
  const changed = new Set<Variable>();

  function edit(original: Block): Block {
    let all: Map<Variable, Touches> | undefined;
    const touches = (variable: Variable): Touches => (all ??= touchesOf(original)).get(variable)!;
    let exits: number[] | undefined;
    const leavesBetween = (from: number, to: number): boolean => {
      exits ??= original.flatMap((node, at) => (leaves([node]) ? [at] : []));
      return (firstAfter(exits, from - 1) ?? to) < to;
    };
    const block: (Statement | undefined)[] = [...original];
    for (const [at, node] of block.entries()) {
      const store = node && storeOf(node);
      if (!store) continue;
      const source = store.value && withoutConversions(store.value);
      const involved = [store.variable, ...(source?.kind === "read" ? [source.variable] : [])];
      if (involved.some((variable) => changed.has(variable))) continue;
      const { variable, value } = store;
      const step = { variable, value, block, at, touches, leavesBetween, replaced };
      if (merge(step) || forward(step) || postpone(step)) involved.forEach((v) => changed.add(v));
    }
    return block.filter((node) => node !== undefined).map((node) => withBlocks(node, edit));
  }

  const edited = edit(body);
  const replace = (node: Expression): Expression =>
    (node.kind === "read" && replaced.get(node.variable)) || node;
  return changed.size > 0
    ? rewriteBlock(edited, { expression: replace, place: replace })
    : undefined;
}

export function propagateCopies(body: Block, sweeps = MOST_SWEEPS): Block {
  const next = sweeps > 0 && sweep(body);
  return next ? propagateCopies(next, sweeps - 1) : body;
}
