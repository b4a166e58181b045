import type { Naming } from "../../targets/target.ts";

/** Long names gain nothing, and WebGL 1 stops at 256 characters. */
const LONGEST = 120;
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Hands out names that are legal in the target and shadow nothing, as near to each wish as it can. */
export class Namer {
  private readonly naming: Naming;
  private readonly isShort: boolean;
  /** By key: true while a name is in use, and afterwards the name, which is known to be legal. */
  private readonly taken = new Map<string | number, string | true>();
  /** The names that will be free again, in the order that they were taken. */
  private readonly local: string[] = [];
  /** The last number put after each stem, so that a thousand `choice`s take no million tries. */
  private readonly numbers = new Map<string, number>();

  /** `isShort` ignores wishes, and gives the shortest names there are. */
  constructor(naming: Naming, isShort = false) {
    this.naming = naming;
    this.isShort = isShort;
  }

  /** A name that hosts know the thing by, under rules of its own. */
  exported(wish: string, isReserved: (name: string) => boolean): string {
    const name = this.find(wish, isReserved);
    this.taken.set(this.keyOf(name), true);
    return name;
  }

  /** A name for the whole file. */
  global(wish: string): string {
    let name = wish;
    if (this.isShort) name = this.shortest();
    else if (this.taken.get(this.keyOf(wish)) !== wish) name = this.find(wish, this.isReserved);
    this.taken.set(this.keyOf(name), true);
    return name;
  }

  private readonly isReserved = (name: string): boolean => this.naming.isReserved(name);

  private keyOf(name: string): string | number {
    return this.naming.keyOf?.(name) ?? name;
  }

  private isTaken(name: string): boolean {
    return this.taken.get(this.keyOf(name)) === true;
  }

  private shortest(): string {
    for (let number = this.numbers.get("") ?? 0; ; number++) {
      const rest = Math.floor(number / LETTERS.length);
      const name = LETTERS[number % LETTERS.length]! + (rest > 0 ? (rest - 1).toString(36) : "");
      this.numbers.set("", number + 1);
      if (!this.isTaken(name) && !this.isReserved(name)) return name;
    }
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
      for (const name of this.local.splice(mark)) this.taken.set(this.keyOf(name), name);
      if (this.numbers.size > 0) this.numbers.clear();
    }
    return result;
  }

  private find(wish: string, isReserved: (name: string) => boolean): string {
    const isPlain = wish.length <= LONGEST && !wish.includes("_") && !this.isTaken(wish);
    if (isPlain && !isReserved(wish)) return wish;
    // Two underscores together, or one at the start, are the implementation's in every dialect.
    const plain = wish.slice(0, LONGEST).replaceAll(/_+/g, "_");
    const first = plain.startsWith("_") && isReserved(plain) ? `my${plain}` : plain;
    const lowered = first[0]!.toLowerCase() + first.slice(1);
    const prefixed = `my${first[0]!.toUpperCase()}${first.slice(1)}`;
    const stem = [first, lowered].find((name) => !isReserved(name)) ?? prefixed;
    let name = stem;
    let number = this.numbers.get(stem) ?? 1;
    while (this.isTaken(name) || isReserved(name)) {
      const ending = `_${++number}`;
      name = stem.replace(/_$/, "") + ending;
      if (isReserved(name)) name = prefixed.replace(/_$/, "") + ending;
    }
    if (name !== stem) this.numbers.set(stem, number);
    return name;
  }
}
