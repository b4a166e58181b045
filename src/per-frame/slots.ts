/**
 * The values that one function's loader hands to its reader. One that follows a loop's counter is a
 * table, with an entry for each iteration.
 */
import { NOWHERE } from "../../grammar/source.ts";
import { arrayOf, holdsArray, type Type } from "../../grammar/types.ts";
import type { Expression, For, Variable } from "../ir/ir.ts";
import { index, int, operate, read } from "../ir/nodes.ts";
import { local } from "../ir/variables.ts";
import { changedBy, eachRead, isMutable } from "../ir/walk.ts";
import type { Rates } from "./rates.ts";

export interface Slot {
  /** The loader's variable, and the place in it for this iteration. */
  readonly given: Variable;
  readonly place: Expression;
  /** The same for the reader's parameter. */
  readonly taken: Variable;
  readonly value: Expression;
  /** The arithmetic that a pixel is spared. */
  readonly saved: number;
  /** The expression that it stands for, here or in a callee. */
  readonly origin: Expression;
}

/** The loops between whose iterations a value differs. */
export type Loops = ReadonlySet<For>;

export class Slots {
  readonly all: Slot[] = [];
  private readonly rates: Rates;
  private readonly allowsTables: boolean;
  /** The loops that the loader is in, and what each changes. */
  private readonly open = new Map<For, ReadonlySet<Variable>>();
  private readonly lets = new Map<Variable, Loops>();

  constructor(rates: Rates, allowsTables: boolean) {
    this.rates = rates;
    this.allowsTables = allowsTables;
  }

  within<Value>(loop: For, build: () => Value): Value {
    this.open.set(loop, changedBy([loop]));
    this.lets.set(loop.counter, new Set([loop]));
    const value = build();
    this.open.delete(loop);
    return value;
  }

  declared(variable: Variable, value: Expression): void {
    if (this.open.size > 0) this.lets.set(variable, this.loopsOf([value]));
  }

  loopsOf(nodes: readonly Expression[]): Loops {
    const loops = new Set<For>();
    const add = (variable: Variable): void => {
      for (const [loop, changed] of this.open)
        if (isMutable(variable) ? changed.has(variable) : this.lets.get(variable)?.has(loop))
          loops.add(loop);
    };
    if (this.open.size > 0) for (const node of nodes) eachRead(node, add);
    return loops;
  }

  /** Whether there can be a slot for such a value. No table holds another. */
  fits([loop, other]: Loops, type: Type): boolean {
    if (!loop) return true;
    return this.allowsTables && !other && !holdsArray(type) && !!this.rates.span(loop);
  }

  add(name: string, type: Type, [loop]: Loops, saved: number, origin: Expression): Slot {
    const span = loop && this.rates.span(loop);
    const length = span ? span.max - span.min + 1 : 1;
    const [own, called] = span ? [arrayOf(type, length), `${name}Table`] : [type, name];
    const [given, taken] = [
      local(called, own, "var", NOWHERE),
      local(called, own, "argument", NOWHERE),
    ];
    const entryOf = (variable: Variable): Expression => {
      if (!span) return read(variable);
      const counter = read(loop.counter);
      const at = span.min === 0 ? counter : operate("subtract", [counter, int(span.min)]);
      return index(read(variable), at);
    };
    const slot = {
      given,
      place: entryOf(given),
      taken,
      value: entryOf(taken),
      saved: saved * length,
      origin,
    };
    this.all.push(slot);
    return slot;
  }
}
