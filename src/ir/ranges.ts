/**
 * What values an expression can have, worked out only where somebody asks. A variable can hold
 * anything that is ever stored in it, and a function's parameter anything that is ever passed.
 */
import { LOW_BITS } from "../../grammar/effect.ts";
import { ALMOST_ONE } from "../../grammar/elementary.ts";
import { primitiveOf } from "../../grammar/primitives.ts";
import { elementsOf, scalarOf } from "../../grammar/types.ts";
import {
  ANYTHING,
  BOUNDS,
  between,
  intervalOf,
  isPowerOfTwo,
  isWithin,
  magnitude,
  union,
  type Interval,
} from "./intervals.ts";
import type { Constant, Expression, Fn, Operation, Root, Variable } from "./ir.ts";
import { positionsOf, uniformValue, valuesOf } from "./nodes.ts";
import { findStores, type Increment, type Store } from "./stores.ts";
import { inputVariable } from "./variables.ts";
import { isAccess } from "./walk.ts";

const NOTHING: Interval = { min: Infinity, max: -Infinity };
/** On a mesh it may be less than a pixel, but no picture is empty. */
const PICTURE_SIDE: Interval = { min: 2 ** -20, max: 2 ** 20 };
/** Past these the answer is "anything", which is always true. */
const MAX_DEPTH = 300;
const MAX_ELEMENTS = 64;

export type KnownValues = (host: Variable) => Constant | undefined;

export class Ranges {
  private readonly root: Root;
  private stores: Map<Variable | Fn, Store[]> | undefined;
  private readonly known = new Map<Variable | Fn | Expression, Interval[]>();
  private readonly wraps: boolean;
  private readonly given: KnownValues | undefined;
  private depth = 0;

  /** Without `wraps`, the answers hold only while no integer overflows. */
  constructor(root: Root, wraps = true, given?: KnownValues) {
    this.wraps = wraps;
    this.given = given;
    this.root = root;
  }

  /** The interval of one of the value's numbers, or of all of them together. */
  of(node: Expression, component?: number): Interval {
    if (component === undefined) {
      let all = this.of(node, 0);
      for (let i = 1; i < node.type.size; i++) all = union(all, this.of(node, i));
      return all;
    }
    const values = valuesOf(node);
    if (values) return { min: values[component]!, max: values[component]! };
    const host = node.kind === "read" ? node.variable.host : undefined;
    if (host?.from === "parameter" && host.lowBits) return between(-(2 ** LOW_BITS), 2 ** LOW_BITS);
    const bounds = BOUNDS[scalarOf(node.type) ?? "float"];
    if (this.depth > MAX_DEPTH) return bounds;
    this.depth++;
    const found = this.compute(node, component);
    this.depth--;
    if (bounds === ANYTHING || isWithin(found, bounds.min, bounds.max)) return found;
    const { min, max } = found;
    return { min: Math.max(min, bounds.min), max: Math.min(max, bounds.max) };
  }

  /** The expression that a `let` was given. */
  valueOf(variable: Variable): Expression | undefined {
    const [store, other] = (this.stores ??= findStores(this.root)).get(variable) ?? [];
    return variable.role === "let" && store && !other && "args" in store ? store : undefined;
  }

  /** What an operation would give if integers never wrapped. */
  exact(node: Operation, component?: number): Interval {
    if (component === undefined) return over(node.type.size, (i) => this.exact(node, i));
    const { name, args } = node;
    const [first, second] = args;
    const each = primitiveOf(name).shape === "each";
    const asked: Interval[] = [];
    const arg = (i: number): Interval =>
      (asked[i] ??= this.of(args[i]!, each ? (args[i]!.type.size > 1 ? component : 0) : undefined));
    const squared = (name === "dot" || name === "multiply") && isSame(first!, second!);
    if (squared && name === "dot") return between(0, Infinity);
    if (squared && name === "multiply") {
      return intervalOf(name, scalarOf(node.type)!, () => magnitude(arg(0)));
    }
    return intervalOf(name, scalarOf(node.type) ?? "float", arg);
  }

  private compute(node: Expression, component: number): Interval {
    const { args } = node;
    switch (node.kind) {
      case "constant":
        return between(node.values[component]!);
      case "read": {
        if (node.variable.role !== "host") return this.stored(node.variable, component);
        const given = this.given?.(node.variable);
        if (given) return this.of(given, component);
        return node.variable === inputVariable("resolution") ? PICTURE_SIDE : ANYTHING;
      }
      case "call":
        return this.stored(node.fn, component);
      case "select":
        return union(this.of(args[1]!, component), this.of(args[2]!, component));
      case "construct":
        for (let i = 0, rest = component; i < args.length; rest -= args[i++]!.type.size) {
          if (rest < args[i]!.type.size) return this.of(args[i]!, rest);
        }
        return this.of(args[0]!, 0);
      case "swizzle":
      case "field":
        return this.of(args[0]!, positionsOf(node, 0)[component]);
      case "index": {
        const element = (i: number): Interval => this.of(args[0]!, positionsOf(node, i)[component]);
        const at = valuesOf(args[1]!);
        const { length } = elementsOf(args[0]!.type)!;
        if (at) return element(at[0]!);
        const table = args[0]!.kind === "read" ? args[0]!.variable.value : undefined;
        if (length > MAX_ELEMENTS && !valuesOf(args[0]!)) return ANYTHING;
        return this.remember(table ?? node, component, () => over(length, element));
      }
      case "primitive":
        return (
          this.known.get(node)?.[component] ??
          this.remember(node, component, () => this.result(node, component))
        );
    }
  }

  /** Takes account of rounding and wrapping. */
  private result(node: Operation, component: number): Interval {
    const exact = this.exact(node, component);
    const scalar = scalarOf(node.type);
    if (scalar === "float") return rounded(node, exact);
    const { min, max } = BOUNDS[scalar ?? "float"];
    if (node.name === "convert" && scalarOf(node.args[0]!.type) === "float") {
      // A float that is too large has no defined result, so only those that fit are counted.
      const largest = (max + 1) * ALMOST_ONE;
      const held = (end: number): number => Math.min(Math.max(end, min && -largest), largest);
      return between(held(exact.min), held(exact.max));
    }
    return !this.wraps || isWithin(exact, min, max) ? exact : ANYTHING;
  }

  private stored(holder: Variable | Fn, component: number): Interval {
    const known = this.known.get(holder)?.[component];
    if (known) return known;
    const stores = (this.stores ??= findStores(this.root)).get(holder);
    if (!stores) return ANYTHING;
    return this.remember(holder, component, () => {
      const [only] = stores;
      if (stores.length === 1 && only!.kind !== "increment" && !isStepOf(holder, only!)) {
        const given = this.fromStore(only!, component);
        return given.min > given.max ? ANYTHING : given;
      }
      const steps = stores.filter((store) => isStepOf(holder, store));
      const increments = stores.filter((store) => store.kind === "increment");
      const starts = steps.length > 0 ? stores.filter((store) => !isStepOf(holder, store)) : stores;
      const all = over(starts.length, (i) => this.fromStore(starts[i]!, component));
      if (all.min > all.max) return ANYTHING;
      if (increments.length > 0) return this.incremented(all, increments, holder as Variable);
      return steps.length > 0 ? this.stepped(all, steps) : all;
    });
  }

  /** A count can move no further than all its increments, each made as often as its loops allow. */
  private incremented(
    start: Interval,
    increments: readonly Increment[],
    { type }: Variable,
  ): Interval {
    let { min, max } = start;
    for (const { amount, sign, loops } of increments) {
      let times: number = sign;
      for (const loop of loops)
        times *= Math.max(this.of(loop.end).max - this.of(loop.start).min, 0);
      const each = this.of(amount);
      const total = between(0, each.min * times, each.max * times);
      min += total.min;
      max += total.max;
    }
    const bounds = BOUNDS[scalarOf(type)!];
    return min >= bounds.min && max <= bounds.max ? { min, max } : ANYTHING;
  }

  /** A sum of terms that are not negative never falls, and a product of them never changes sign. */
  private stepped(start: Interval, steps: readonly Operation[]): Interval {
    let { min } = start;
    for (const { name, args } of steps) {
      const least = this.of(args[1]!).min;
      if (least < 0 || (name === "multiply" && min < 0)) return ANYTHING;
      if (name === "multiply" && least < 1) min = 0;
    }
    return { min, max: Infinity };
  }

  /** While an answer is being worked out it is "anything", which ends any circle. */
  private remember(
    key: Variable | Fn | Expression,
    component: number,
    compute: () => Interval,
  ): Interval {
    const known = this.known.get(key) ?? [];
    if (!known[component]) {
      this.known.set(key, known);
      known[component] = ANYTHING;
      known[component] = compute();
    }
    return known[component];
  }

  private fromStore(store: Store, component: number): Interval {
    if (store.kind === "increment") return NOTHING;
    if (store.kind === "for")
      return { min: this.of(store.start).min, max: this.of(store.end).max - 1 };
    if (store.kind !== "assign") return this.of(store, component);
    const { target, value } = store;
    let positions = Array.from({ length: value.type.size }, (_, i) => i);
    for (let link = target; isAccess(link); link = link.args[0]!) {
      const at = link.kind === "index" ? valuesOf(link.args[1]!)?.[0] : 0;
      if (at === undefined) return value.type.size > MAX_ELEMENTS ? ANYTHING : this.of(value);
      const picked = positionsOf(link, at);
      positions = positions.map((i) => picked[i]!);
    }
    const from = positions.indexOf(component);
    return from < 0 ? NOTHING : this.of(value, from);
  }
}

/** `x += k` or `x *= k`, on floats. */
function isStepOf(holder: Variable | Fn, store: Store): store is Operation {
  if (store.kind !== "primitive" || (store.name !== "add" && store.name !== "multiply"))
    return false;
  const [first] = store.args;
  return first!.kind === "read" && first!.variable === holder && scalarOf(store.type) === "float";
}

function over(count: number, interval: (i: number) => Interval): Interval {
  let all = NOTHING;
  for (let i = 0; i < count; i++) all = union(all, interval(i));
  return all;
}

/** Whether two expressions are plainly one value. */
export function isSame(a: Expression, b: Expression): boolean {
  if (a === b) return true;
  if (a.kind === "read") return b.kind === "read" && a.variable === b.variable;
  const alike =
    (a.kind === "constant" && b.kind === "constant" && a.values.join() === b.values.join()) ||
    (a.kind === "swizzle" && b.kind === "swizzle" && a.components.join() === b.components.join()) ||
    (a.kind === "field" && b.kind === "field" && a.field === b.field) ||
    (a.kind === "primitive" && b.kind === "primitive" && a.name === b.name) ||
    (a.kind === "index" && b.kind === "index");
  return alike && a.type === b.type && a.args.every((arg, i) => isSame(arg, b.args[i]!));
}

/** A GPU may fuse steps without rounding, and its quotient can be a few bits off. */
function rounded(node: Operation, exact: Interval): Interval {
  if (exact === ANYTHING) return exact;
  const { min, max } = exact;
  const slack = node.name === "divide" && !isPowerOfTwo(uniformValue(node.args[1]!)) ? 2 ** -21 : 0;
  return between(
    Math.fround(min),
    Math.fround(max),
    Math.min(min * (1 - slack), min * (1 + slack)),
    Math.max(max * (1 - slack), max * (1 + slack)),
  );
}
