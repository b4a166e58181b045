import { capitalized } from "../../grammar/names.ts";
import type { Naming } from "../../targets/dialect.ts";
import { cached } from "../ir/cache.ts";

/** Long names gain nothing, and WebGL 1 stops at 256 characters. */
const LONGEST = 120;
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Whether each name is reserved, which takes a few patterns to say. Most are the library's, and come again. */
const verdicts = new WeakMap<Naming, Map<string, boolean>>();
const MOST_VERDICTS = 10_000;

/** Hands out names that are legal in the target and shadow nothing, as near to the preferred ones as it can. */
export class Namer {
  private readonly naming: Naming;
  private readonly isShort: boolean;
  private readonly reserved: Map<string, boolean>;
  /** By key: true while a name is in use, and afterwards the name, which is known to be legal. */
  private readonly taken = new Map<string | number, string | true>();
  /** The names that will be free again, in the order that they were taken. */
  private readonly local: { readonly name: string; readonly isLegal: boolean }[] = [];
  /** The last number put after each stem, so that a thousand `choice`s take no million tries. */
  private readonly numbers = new Map<string, number>();
  /** What each of those was before, to go back to when a scope closes. */
  private readonly earlier: (readonly [stem: string, number: number])[] = [];

  /** `isShort` ignores what is preferred, and gives the shortest names there are. */
  constructor(naming: Naming, isShort = false) {
    this.naming = naming;
    this.isShort = isShort;
    this.reserved = cached(verdicts, naming, () => new Map<string, boolean>());
    if (this.reserved.size > MOST_VERDICTS) this.reserved.clear();
  }

  /** A name that hosts know the thing by, under rules of its own. */
  exported(preferred: string, isReserved: (name: string) => boolean): string {
    const name = this.find(preferred, isReserved);
    this.taken.set(this.keyOf(name), true);
    return name;
  }

  /** A name for the whole file. */
  global(preferred: string): string {
    let name = preferred;
    if (this.isShort) name = this.shortest();
    else if (this.taken.get(this.keyOf(preferred)) !== preferred)
      name = this.find(preferred, this.isReserved);
    this.taken.set(this.keyOf(name), true);
    return name;
  }

  /** Two namers with the same state and naming give the same names from here on. */
  state(): string {
    return `${this.isShort} ${[...this.taken.keys()].join()} ${[...this.numbers].join()}`;
  }

  private readonly isReserved = (name: string): boolean =>
    cached(this.reserved, name, () => this.naming.isReserved(name));

  private keyOf(name: string): string | number {
    return this.naming.keyOf?.(name) ?? name;
  }

  private isTaken(name: string): boolean {
    return this.taken.get(this.keyOf(name)) === true;
  }

  private count(stem: string, number: number): void {
    this.earlier.push([stem, this.numbers.get(stem) ?? 0]);
    this.numbers.set(stem, number);
  }

  private shortest(): string {
    for (let number = this.numbers.get("") ?? 0; ; number++) {
      const rest = Math.floor(number / LETTERS.length);
      const name = LETTERS[number % LETTERS.length]! + (rest > 0 ? (rest - 1).toString(36) : "");
      if (this.isTaken(name) || this.isReserved(name)) continue;
      this.count("", number + 1);
      return name;
    }
  }

  /** A name until the scope that is open now closes. */
  fresh(preferred: string): string {
    const name = this.global(preferred);
    this.local.push({ name, isLegal: true });
    return name;
  }

  /** The same, for a name of the wrapper's own kind, which is closed to everything else. */
  claim(preferred: string): string {
    const name = this.find(preferred, () => false);
    this.occupy(name);
    return name;
  }

  /** Keeps a name from being handed out, until the scope that is open now closes. */
  occupy(name: string): void {
    if (this.isTaken(name)) return;
    this.taken.set(this.keyOf(name), true);
    this.local.push({ name, isLegal: false });
  }

  scope<Result>(isFunction: boolean, inside: () => Result): Result {
    const [mark, numbered] = [this.local.length, this.earlier.length];
    const result = inside();
    if ((isFunction || this.naming.blockScopes) && this.local.length > mark) {
      for (const { name, isLegal } of this.local.splice(mark))
        this.taken.set(this.keyOf(name), isLegal ? name : "");
      for (const [stem, number] of this.earlier.splice(numbered).reverse())
        this.numbers.set(stem, number);
    }
    return result;
  }

  private find(preferred: string, isReserved: (name: string) => boolean): string {
    const isPlain =
      preferred.length <= LONGEST && !preferred.includes("__") && !this.isTaken(preferred);
    if (isPlain && !isReserved(preferred)) return preferred;
    // Two underscores together, or one at the start, are the implementation's in every dialect.
    const plain = preferred.slice(0, LONGEST).replaceAll(/_+/g, "_");
    const first = plain.startsWith("_") && isReserved(plain) ? `my${plain}` : plain;
    const lowered = first[0]!.toLowerCase() + first.slice(1);
    const prefixed = `my${capitalized(first)}`;
    const stem = !isReserved(first) ? first : !isReserved(lowered) ? lowered : prefixed;
    let name = stem;
    let number = this.numbers.get(stem) || 1;
    while (this.isTaken(name) || isReserved(name)) {
      const ending = `_${++number}`;
      name = stem.replace(/_$/, "") + ending;
      if (isReserved(name)) name = prefixed.replace(/_$/, "") + ending;
    }
    if (name !== stem) this.count(stem, number);
    return name;
  }
}
