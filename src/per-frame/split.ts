/**
 * Splits a function in two, as in Knoblock and Ruf's "data specialization": a loader that works out what
 * is the same for all of a frame, and a reader that takes those values as parameters.
 *
 *   fn f(p, k) { p * exp(k) }    =>    fn fPerFrame(k, out e) { e = exp(k); }    fn f(p, e) { p * e }
 */
import { Builder } from "../ir/builder.ts";
import { defineFunction } from "../ir/functions.ts";
import type { Block, Call, Declare, Expression, Fn, Statement, Variable } from "../ir/ir.ts";
import { call, not, read, withArgs } from "../ir/nodes.ts";
import { isSame } from "../ir/ranges.ts";
import { nameOfResult } from "../ir/variables.ts";
import { canChange, isLazy, isMutable, rootOf } from "../ir/walk.ts";
import { eliminateDeadCode } from "../optimize/dead-code.ts";
import { substituted } from "../optimize/substitute.ts";
import { loaderOf, type Loader } from "./loader.ts";
import { FRAME, PIXEL, type Rates } from "./rates.ts";
import type { Savings } from "./savings.ts";
import { Slots, type Slot } from "./slots.ts";

/** A table is copied whole into each pixel, to memory that is slower than a register. */
const TABLE_MARKUP = 4;

export interface Split {
  readonly loader: Loader;
  /** Its parameters are some of the original's, and then one for each slot. */
  readonly reader: Fn;
  readonly slots: readonly Slot[];
}

export interface Setting {
  readonly rates: Rates;
  readonly savings: Savings;
  readonly price: number;
  /** Values that stay in the pixel whatever they save, for want of room. */
  readonly barred: ReadonlySet<Expression>;
  /** What it gives may go into a table, so it can have none of its own. */
  readonly isTabled: boolean;
  readonly splitOf: (site: Site) => Split | undefined;
}

/** A call, and whether what its function gives may go into a table. */
export interface Site {
  readonly call: Call;
  readonly isTabled: boolean;
}

/** A slot that a call has filled: with which of the callee's, and from what. */
interface Filled {
  readonly slot: Slot;
  readonly inner: Slot;
  readonly sources: readonly Expression[];
}

export function splitFunction(fn: Fn, setting: Setting): Split | undefined {
  return new Splitter(setting).split(fn);
}

/** Each method gives the reader's form of a node, and emits the loader's. */
class Splitter {
  private readonly setting: Setting;
  private readonly rates: Rates;
  private readonly slots: Slots;
  private readonly loader = new Builder();
  /** The `let`s that have become slots. */
  private readonly replaced = new Map<Variable, Slot>();
  /** By calls that the loader is sure to have made by now. */
  private filled: readonly Filled[] = [];
  private readonly isChosen: (node: Expression) => boolean;
  private readonly isChosenForTable: (node: Expression) => boolean;

  constructor(setting: Setting) {
    const { rates, savings, price, isTabled } = setting;
    this.setting = setting;
    this.rates = rates;
    this.slots = new Slots(rates, !isTabled);
    this.isChosenForTable = savings.chooser(price * TABLE_MARKUP);
    this.isChosen = isTabled ? this.isChosenForTable : savings.chooser(price);
  }

  split(fn: Fn): Split | undefined {
    const whole = this.block(fn.body);
    const { all } = this.slots;
    if (all.length === 0) return undefined;
    const using = (block: Block, side: "place" | "value"): Block =>
      substituted(
        block,
        Array.from(this.replaced, ([variable, slot]) => [variable, slot[side]]),
      );
    const { body, needed } = eliminateDeadCode({ ...fn, body: using(whole, "value") });
    const slots = all.filter(({ taken }) => needed.has(taken));
    if (slots.length === 0) return undefined;
    const { statements } = this.loader;
    if (statements.at(-1)?.kind === "return") statements.pop();
    const [given, kept] = [all, slots].map((some) => some.map((slot) => slot.given));
    const parameters = [
      ...fn.parameters.filter((p) => needed.has(p)),
      ...slots.map((s) => s.taken),
    ];
    return {
      loader: loaderOf(fn, using(statements, "place"), given!, kept!),
      reader: defineFunction({ ...fn, parameters, body }),
      slots,
    };
  }

  private isEarly(node: Expression): boolean {
    return this.rates.of(node) < PIXEL;
  }

  private block(block: Block): Block {
    return block.flatMap((node) => this.statement(node) ?? []);
  }

  private statement(node: Statement): Statement | undefined {
    const { rates, loader } = this;
    switch (node.kind) {
      case "declare":
        return this.declaration(node);
      case "assign": {
        const variable = rootOf(node.target)!;
        const value = this.expression(node.value, variable.name);
        if (rates.ofVariable(variable) < PIXEL) loader.emit(node);
        return { ...node, value };
      }
      case "evaluate": {
        const value = this.expression(node.value);
        if (this.isEarly(node.value)) loader.emit(node);
        return value.kind === "call" ? { ...node, value } : undefined;
      }
      case "return": {
        const value = node.value && this.expression(node.value);
        if (rates.ofJump(node) < PIXEL) loader.emit({ kind: "return", value: undefined });
        return { kind: "return", value };
      }
      case "break":
      case "continue":
        if (rates.ofJump(node) < PIXEL) loader.emit(node);
        return node;
      case "if": {
        const condition = this.expression(node.condition, "holds");
        const [whenTrue, whenFalse] = this.either(
          node.condition,
          () => this.block(node.whenTrue),
          () => this.block(node.whenFalse),
        );
        return { kind: "if", condition, whenTrue, whenFalse };
      }
      case "for": {
        const end = this.expression(node.end, "count");
        if (rates.ofVariable(node.counter) === PIXEL) return { ...this.once(node), end };
        const { block, value } = this.slots.within(node, () =>
          this.nested(() => this.block(node.body)),
        );
        loader.emit({ ...node, body: block });
        return { ...node, end, body: value };
      }
      case "while":
      case "lights":
        return this.once(node);
      case "comment":
        return node;
    }
  }

  private declaration(node: Declare): Statement | undefined {
    const { variable, value } = node;
    const { loader } = this;
    const isEarly = this.rates.ofVariable(variable) < PIXEL;
    if (value) this.slots.declared(variable, value);
    const slot = value && variable.role === "let" && this.slotFor(value, variable.name);
    if (slot && slot.place.kind === "read" && !variable.shared) {
      loader.assign(slot.place, value);
      this.replaced.set(variable, slot);
      return undefined;
    }
    const own = slot ? slot.value : value && this.expression(value, variable.name);
    if (isEarly) loader.emit(node);
    else if (value?.kind === "call" && this.isEarly(value))
      loader.emit({ kind: "evaluate", value });
    if (slot) loader.assign(slot.place, read(variable));
    return { ...node, value: own };
  }

  private nested<Value>(build: () => Value): { readonly block: Block; readonly value: Value } {
    const { filled } = this;
    const captured = this.loader.capture(build);
    this.filled = filled;
    return captured;
  }

  /** For a loop that only the pixel can run: all that the loader has of it is the same each time round. */
  private once<Loop extends { readonly body: Block }>(loop: Loop): Loop {
    return { ...loop, body: this.block(loop.body) };
  }

  /** The loader takes the same branch where it can know which, and else both. */
  private either<Value>(
    condition: Expression,
    first: () => Value,
    second: () => Value,
  ): [Value, Value] {
    if (!this.isEarly(condition)) return [first(), second()];
    const [whenTrue, whenFalse] = [this.nested(first), this.nested(second)];
    this.loader.if(condition, whenTrue.block, whenFalse.block);
    return [whenTrue.value, whenFalse.value];
  }

  private expression(node: Expression, name?: string): Expression {
    const { kind, args } = node;
    const slot = this.slotFor(node, name);
    if (slot) this.loader.assign(slot.place, node);
    if (slot) return slot.value;
    if (kind === "call") return this.call(node);
    if (!isLazy(node))
      return withArgs(
        node,
        args.map((arg) => this.expression(arg)),
      );
    const [condition, second, third] = args as [Expression, Expression, Expression?];
    const first = this.expression(condition, "holds");
    const rest = this.either(
      kind === "primitive" && node.name === "or" ? not(condition) : condition,
      () => [this.expression(second)],
      () => (third ? [this.expression(third)] : []),
    );
    return withArgs(node, [first, ...rest.flat()]);
  }

  private slotFor(node: Expression, name?: string): Slot | undefined {
    if (this.rates.of(node) !== FRAME || !this.isChosen(node)) return undefined;
    if (this.setting.barred.has(node)) return undefined;
    const loops = this.slots.loopsOf([node]);
    // The cost of a sum is saved only once its loop has ended.
    const isUnfinished = node.kind === "read" && isMutable(node.variable);
    if (loops.size > 0 && (isUnfinished || !this.isChosenForTable(node))) return undefined;
    if (!this.slots.fits(loops, node.type)) return undefined;
    return this.slots.add(
      name ?? nameOf(node),
      node.type,
      loops,
      this.setting.savings.costOf(node),
      node,
    );
  }

  private call(node: Call): Expression {
    const { fn, args, span } = node;
    const { slots, loader, setting } = this;
    const valueOf = (variable: Variable): Expression =>
      args[fn.parameters.indexOf(variable)] ?? read(variable);
    const passed = (parameter: Variable): Expression =>
      isMutable(parameter)
        ? valueOf(parameter)
        : this.expression(valueOf(parameter), parameter.name);
    const early = [...fn.parameters, ...fn.uses.reads].map(valueOf).filter((v) => this.isEarly(v));
    const isTabled = setting.isTabled || slots.loopsOf(early).size > 0;
    const split = this.isEarly(node) ? undefined : setting.splitOf({ call: node, isTabled });
    const wanted = split?.slots.map((inner, i) => {
      const sources = split.loader.sources[i]!.map(valueOf);
      return { inner, sources, loops: slots.loopsOf(sources) };
    });
    if (!split || !wanted?.every(({ inner, loops }) => slots.fits(loops, inner.given.type)))
      return call(fn, fn.parameters.map(passed), span);

    const stores: Statement[] = [];
    const handed = wanted.map(({ inner, sources, loops }) => {
      const { name, type } = inner.given;
      const earlier = this.filled.find(
        (other) => other.inner === inner && areSame(other.sources, sources),
      );
      const slot = earlier?.slot ?? slots.add(name, type, loops, inner.saved, inner.origin);
      if (!earlier) this.filled = [...this.filled, { slot, inner, sources }];
      if (slot.place.kind === "read") return { out: slot.place, value: slot.value };
      const out = loader.variable(type, name, span);
      stores.push({ kind: "assign", target: slot.place, value: out });
      return { out, value: slot.value };
    });
    const own = ({ parameters }: Fn): Variable[] => parameters.slice(0, -handed.length);
    const given = [...own(split.loader.fn).map(valueOf), ...handed.map(({ out }) => out)];
    loader.emitAll([{ kind: "evaluate", value: call(split.loader.fn, given, span) }, ...stores]);
    const taken = [...own(split.reader).map(passed), ...handed.map(({ value }) => value)];
    return call(split.reader, taken, span);
  }
}

function areSame(some: readonly Expression[], others: readonly Expression[]): boolean {
  return some.every((value, i) => isSame(value, others[i]!) && !canChange(value));
}

/** After the first variable or function in it. */
function nameOf(node: Expression): string {
  if (node.kind === "call") return nameOfResult(node.fn.name);
  if (node.kind === "read") return `${node.variable.name}Term`;
  const named = node.args.find(({ kind }) => kind !== "constant");
  return named ? nameOf(named) : "term";
}
