/** Hands out names that nothing in the shader has. */
import { INPUTS } from "../../grammar/inputs.ts";
import { PRIMITIVES } from "../../grammar/primitives.ts";
import { RESERVED_WORDS } from "../../grammar/tokens.ts";
import { cached } from "../ir/cache.ts";
import type { Token } from "./read/tokens.ts";

export class Names {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();
  private readonly shared = new Map<string, string>();

  constructor(tokens: readonly Token[]) {
    const words = tokens.filter(({ kind, source }) => kind === "word" && !source.standard);
    this.taken = new Set([
      ...RESERVED_WORDS,
      ...Object.keys({ ...INPUTS, ...PRIMITIVES }),
      ...words.map((t) => t.text),
    ]);
  }

  /** Hands out names that none of these has, or has handed out. */
  static beside(all: readonly Names[]): Names {
    const names = new Names([]);
    for (const { taken } of all) for (const name of taken) names.taken.add(name);
    return names;
  }

  fresh(base: string): string {
    let name = base;
    let count = this.counts.get(base) ?? 1;
    while (this.taken.has(name)) name = `${base}${/\d$/.test(base) ? "_" : ""}${++count}`;
    this.counts.set(base, count);
    this.taken.add(name);
    return name;
  }

  /** The same fresh name each time, for a value that has a block to itself. */
  temporary(base: string): string {
    return cached(this.shared, base, () => this.fresh(base));
  }

  /** The author's name, unless Spangle reserves it. */
  allowed(name: string): string {
    return RESERVED_WORDS.includes(name) ? this.temporary(`${name}_`) : name;
  }
}
