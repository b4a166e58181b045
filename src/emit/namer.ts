import type { Naming } from "../../targets/target.ts";

/** Long names gain nothing, and WebGL 1 stops at 256 characters. */
const LONGEST = 120;

/** Hands out names that are legal in the target and shadow nothing, as near to each wish as it can. */
export class Namer {
  private readonly naming: Naming;
  private readonly taken = new Set<string>();
  /** The names that will be free again, in the order that they were taken. */
  private readonly local: string[] = [];
  /** The last number put after each stem, so that a thousand `choice`s take no million tries. */
  private readonly numbers = new Map<string, number>();

  constructor(naming: Naming) {
    this.naming = naming;
  }

  /** A name for the whole file. */
  global(wish: string, isReserved = (name: string) => this.naming.isReserved(name)): string {
    const name = this.find(wish, isReserved);
    this.taken.add(name);
    return name;
  }

  /** A name until the scope that is open now closes. */
  fresh(wish: string): string {
    const name = this.global(wish);
    this.local.push(name);
    return name;
  }

  scope<Result>(isFunction: boolean, inside: () => Result): Result {
    const mark = this.local.length;
    const result = inside();
    if ((isFunction || this.naming.blockScopes) && this.local.length > mark) {
      for (const name of this.local.splice(mark)) this.taken.delete(name);
      this.numbers.clear();
    }
    return result;
  }

  private find(wish: string, isReserved: (name: string) => boolean): string {
    // Two underscores together, or one at the start, are the implementation's in every dialect.
    const plain = wish.slice(0, LONGEST).replaceAll(/_+/g, "_");
    const first = plain.startsWith("_") && isReserved(plain) ? `my${plain}` : plain;
    const lowered = first[0]!.toLowerCase() + first.slice(1);
    const prefixed = `my${first[0]!.toUpperCase()}${first.slice(1)}`;
    const stem = [first, lowered].find((name) => !isReserved(name)) ?? prefixed;
    let name = stem;
    let number = this.numbers.get(stem) ?? 1;
    while (this.taken.has(name) || isReserved(name)) {
      const ending = `_${++number}`;
      name = stem.replace(/_$/, "") + ending;
      if (isReserved(name)) name = prefixed.replace(/_$/, "") + ending;
    }
    if (name !== stem) this.numbers.set(stem, number);
    return name;
  }
}
