/**
 * The renderer's own IR: SSA values of four 32-bit lanes, in nested scopes. A bool is a mask, with
 * all bits of a lane set or clear.
 *
 * Making a value also optimises it. An operation that is already in scope is reused (value numbering),
 * and a new one goes outside every loop that its operands do not change in. One that depends only on
 * constants and the time goes to the `frame` scope, which runs once for each picture.
 */
import type { VectorOp } from "./wasm.ts";

export type Op =
  | VectorOp
  | "constant"
  /** Memory that the host fills before it calls. */
  | "input"
  /** Set by the moves of a region, a loop or a call. Its operands are all that it can be set to. */
  | "phi"
  | "copy"
  /** `args[1]` if `args[0]` is the same in every lane, and otherwise `args[2]`. */
  | "ifUniform"
  /** A word for each lane, from the address in that lane. */
  | "gather"
  /** One word for a whole quad, from the address in its first lane. */
  | "broadcast"
  /** A word for each lane, from an array that has one for every lane in each element. */
  | "load";

export class Value {
  readonly kind = "value";
  readonly id: number;
  op: Op;
  args: Value[];
  /** A constant's words, a shuffle's lanes, a gather's offset or an input's address. */
  readonly immediates: readonly number[];
  scope: Scope;
  /** Whether pixels can differ in it. It then takes a vector for each quad of a tile. */
  varying = false;
  live = false;

  constructor(id: number, op: Op, args: Value[], immediates: readonly number[], scope: Scope) {
    this.id = id;
    this.op = op;
    this.args = args;
    this.immediates = immediates;
    this.scope = scope;
  }
}

export type Move = readonly [to: Value, from: Value];

/** Runs only if some lane of its body's test is set. */
export interface Region {
  readonly kind: "region";
  readonly before: readonly Move[];
  readonly body: Scope;
  readonly after: readonly Move[];
}

/** Runs `head`, leaves unless some lane of its test is set, runs `body` and repeats. */
export interface Loop {
  readonly kind: "loop";
  readonly before: readonly Move[];
  readonly head: Scope;
  readonly body: Scope;
  readonly after: readonly Move[];
  /** Where its operations are counted. The loop over tiles has none, and starts the count anew. */
  readonly site: number | undefined;
}

/** A function that is not inlined. Nothing recurses, so its parameters and results are plain values. */
export interface Routine {
  readonly body: Scope;
  readonly after: readonly Move[];
  readonly site: number;
}

export interface Call {
  readonly kind: "call";
  readonly before: readonly Move[];
  readonly routine: Routine;
}

/** The opposites of `gather` and `load`. */
export interface Store {
  readonly kind: "scatter" | "store";
  readonly address: Value;
  /** For a scatter, how far past the address each pixel of a tile goes. */
  readonly offsets?: readonly number[];
  readonly value: Value;
  /** It is left out unless something reads what it writes to. */
  readonly target: { readonly isRead: boolean };
}

/** Runs its body only if the keys differ from those of an earlier tile, whose results it has kept. */
export interface Memo {
  readonly kind: "memo";
  readonly keys: readonly Value[];
  readonly body: Scope;
  readonly results: readonly Value[];
  /** How many sets of results it keeps. A tile's first visit has the first, and so on. */
  readonly entries: number;
}

export type Item = Value | Region | Loop | Call | Store | Memo;

export class Scope {
  /** Scopes are numbered as they are made, so one that encloses another has the lower number. */
  readonly id: number;
  readonly parent: Scope | undefined;
  /** The head of the innermost loop that this is in, or is. */
  readonly loop: Scope | undefined;
  readonly depth: number;
  readonly items: Item[] = [];
  /** The mask that decides whether a region runs, or whether a loop goes on after this head. */
  test: Value | undefined;
  /** Roughly how many instructions skipping it would save. */
  cost = 0;
  isOpen = true;
  live = false;

  constructor(id: number, parent?: Scope, isLoop = false) {
    this.id = id;
    this.parent = parent;
    this.loop = isLoop ? this : parent?.loop;
    this.depth = parent ? parent.depth + 1 : 0;
  }
}

const NONE: readonly number[] = [];
/** Most of these that a branch makes turn out to be unused. */
const FREE: ReadonlySet<Op> = new Set(["v128.bitselect", "v128.andnot", "v128.not", "v128.or"]);
const SLOW: ReadonlySet<Op> = new Set(["f32x4.div", "f32x4.sqrt", "gather", "load"]);

export function costOf(op: Op): number {
  return FREE.has(op) ? 0 : SLOW.has(op) ? 5 : 1;
}

export class Graph {
  readonly frame = new Scope(0);
  readonly values: Value[] = [];
  readonly stores: (readonly [Store, Scope])[] = [];
  /** The scopes that must run even if none of their values is used. */
  readonly roots: Scope[] = [];
  scope = this.frame;
  readonly zero: Value;
  readonly ones: Value;
  private readonly numbered = new Map<string, Value>();
  private scopes = 1;

  constructor() {
    this.zero = this.constant(0);
    this.ones = this.constant(-1);
  }

  /** The words repeat to fill a vector. More than four are a word for each pixel of a tile. */
  constant(...words: number[]): Value {
    const key = words.join();
    let value = this.numbered.get(key);
    if (!value) this.numbered.set(key, (value = this.make("constant", [], words, this.frame)));
    return value;
  }

  /** A constant that differs between the pixels of a tile. */
  perPixel(words: readonly number[]): Value {
    const value = this.make("constant", [], words, this.frame);
    value.varying = true;
    return value;
  }

  /** An input can change whenever `scope` runs again. */
  input(address: number, scope: Scope): Value {
    return this.make("input", [], [address], scope);
  }

  phi(args: Value[]): Value {
    return this.make("phi", args, NONE, this.scope);
  }

  /** A pure operation. */
  op(op: Op, args: Value[], immediates = NONE): Value {
    let key = op + immediates.join();
    let newest = 0;
    for (const arg of args) {
      key += ` ${arg.id}`;
      newest = Math.max(newest, arg.scope.id);
    }
    const known = this.numbered.get(key);
    if (known?.scope.isOpen) return known;
    let scope = newest === 0 ? this.frame : this.scope;
    while (scope.loop && scope.loop.id > newest) scope = scope.loop.parent!;
    const value = this.place(this.make(op, args, immediates, scope));
    this.numbered.set(key, value);
    return value;
  }

  /** An operation that stays where it is made. */
  pinned(op: Op, args: Value[]): Value {
    return this.place(this.make(op, args, NONE, this.scope));
  }

  store(store: Store): void {
    this.scope.items.push(store);
    this.scope.cost += 2;
    this.stores.push([store, this.scope]);
  }

  /** Adds what cannot be run without lanes to run it for. */
  append(item: Region | Loop | Call): void {
    this.scope.items.push(item);
    this.scope.cost = Infinity;
  }

  open(kind: "region" | "loop" | "function"): Scope {
    const parent = kind === "function" ? undefined : this.scope;
    return (this.scope = new Scope(this.scopes++, parent, kind === "loop"));
  }

  close(): void {
    this.scope.isOpen = false;
    this.scope = this.scope.parent ?? this.frame;
  }

  /** Closes a scope of straight-line code by moving that code to the enclosing scope. */
  dissolve(): void {
    const { items, cost } = this.scope;
    this.close();
    for (const item of items) {
      if (item.kind === "value") item.scope = this.scope;
      this.scope.items.push(item);
    }
    this.scope.cost += cost;
  }

  private make(op: Op, args: Value[], immediates: readonly number[], scope: Scope): Value {
    const value = new Value(this.values.length, op, args, immediates, scope);
    this.values.push(value);
    return value;
  }

  private place(value: Value): Value {
    const { scope, op } = value;
    scope.items.push(value);
    scope.cost += costOf(op);
    return value;
  }
}

/** The word in every lane, if the value is such a constant. */
export function wordOf({ op, immediates }: Value): number | undefined {
  return op === "constant" && immediates.length === 1 ? immediates[0] : undefined;
}

export function isLive(item: Item): boolean {
  switch (item.kind) {
    case "value":
      return item.live;
    case "region":
      return item.body.live;
    case "loop":
      return item.head.live;
    case "call":
    case "memo":
      return true;
    default:
      return item.target.isRead;
  }
}

export function scopesOf(item: Item): Scope[] {
  return item.kind === "loop" ? [item.head, item.body] : "body" in item ? [item.body] : [];
}
