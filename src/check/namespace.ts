/** The names that a file or an effect declares. Each is checked when it is first needed. */
import type { Source } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import type { Type } from "../../grammar/types.ts";
import type { Expression, Fn, Variable } from "../ir/ir.ts";
import type { EffectBody } from "./effect.ts";

/** Gives nothing while its value is still being worked out, which is how a circle shows. */
export type Lazy<Value> = () => Value | undefined;

export function lazy<Value>(compute: () => Value): Lazy<Value> {
  let pending: (() => Value) | undefined = compute;
  let value: Value | undefined;
  return () => {
    // Letting go of the closure frees all that the work needed.
    const work = pending;
    pending = undefined;
    if (work) value = work();
    return value;
  };
}

export interface Slot {
  readonly variable: Variable;
  readonly fallback: Expression | undefined;
}

export interface Signature {
  readonly slots: readonly Slot[];
  readonly result: Type;
}

export interface Overload {
  readonly declaration: S.FunctionDeclaration;
  readonly signature: Lazy<Signature>;
  readonly fn: Lazy<Fn>;
  /** For a library function over arrays of any length: the one for this length. */
  readonly withLength?: (length: number) => Overload;
}

/** Another file's effect or surface, which can be called. */
export interface ImportedEffect {
  readonly declaration: S.Effect;
  /** The files that came in with its own, and that one. */
  readonly sources: readonly Source[];
  /** Checks it, the first time that it is asked. */
  checked(): EffectBody;
}

/** Values, functions and types are kept apart, so `let step = step(a, b)` hides nothing. */
export interface Entries {
  readonly values: Lazy<Expression>;
  readonly functions: readonly Overload[];
  readonly types: Lazy<Type>;
  readonly effects: ImportedEffect;
}

export type Space = keyof Entries;

export const SPACES: readonly Space[] = ["values", "functions", "types", "effects"];

export class Namespace {
  readonly parent: Namespace | undefined;
  readonly own: { readonly [Key in Space]: Map<string, Entries[Key]> } = {
    values: new Map(),
    functions: new Map(),
    types: new Map(),
    effects: new Map(),
  };
  /** Names that broken text or a failed import may have declared: never reported as unknown. */
  readonly doubtful = new Set<string>();
  /** Names that an effect declares further down. */
  readonly pending = new Set<string>();
  /** The name of the file's own effect, which only other files can call. */
  readonly effect: S.Name | undefined;

  constructor(parent?: Namespace, effect = parent?.effect) {
    this.parent = parent;
    this.effect = effect;
  }

  /** Looks in this namespace alone. */
  get<Key extends Space>(space: Key, name: string): Entries[Key] | undefined {
    return this.own[space].get(name);
  }

  set<Key extends Space>(space: Key, name: string, entry: Entries[Key]): void {
    this.own[space].set(name, entry);
  }

  find<Key extends Space>(space: Key, name: string): Entries[Key] | undefined {
    return this.get(space, name) ?? this.parent?.find(space, name);
  }

  names(space: Space): string[] {
    return [...this.own[space].keys(), ...(this.parent?.names(space) ?? [])];
  }

  doubts(name: string): boolean {
    return this.doubtful.has(name) || (this.parent?.doubts(name) ?? false);
  }
}
