/** The dependency graph of a file's functions and globals. */
import { cached } from "../../ir/cache.ts";
import type { Block, Expression, Fn, Item, Variable } from "../tree.ts";
import { eachExpression } from "../walk.ts";

export type Declared = Fn | Variable;

export function isVariable(declared: Declared): declared is Variable {
  return "role" in declared;
}

export function isFunction(declared: Declared): declared is Fn {
  return !isVariable(declared);
}

export function declaredBy(item: Item): Declared | undefined {
  return item.kind === "function" ? item.fn : "variable" in item ? item.variable : undefined;
}

export function codeOf(declared: Declared): Block | Expression {
  return (isVariable(declared) ? declared.value : declared.body) ?? [];
}

export interface Dependencies {
  /** All that is named anywhere. That includes functions that have only a prototype. */
  readonly named: readonly Declared[];
  readonly namedBy: (user: Declared) => Iterable<Declared>;
  readonly usersOf: (used: Declared) => readonly Declared[];
}

export function dependenciesOf(all: readonly Declared[]): Dependencies {
  const uses = new Map<Declared, Set<Declared>>();
  const users = new Map<Declared, Declared[]>();
  for (const user of all) {
    const named = new Set<Declared>();
    eachExpression(codeOf(user), (node) => {
      if (node.kind === "call") named.add(node.fn);
      if (node.kind === "read") named.add(node.variable);
    });
    uses.set(user, named);
    for (const used of named) cached(users, used, () => []).push(user);
  }
  return {
    named: [...users.keys()],
    namedBy: (user) => uses.get(user) ?? [],
    usersOf: (used) => users.get(used) ?? [],
  };
}

/** These, and all that `next` leads to from them. */
export function reachable(
  starts: readonly Declared[],
  next: (from: Declared) => Iterable<Declared>,
): Set<Declared> {
  const found = new Set(starts);
  for (const from of found) for (const to of next(from)) found.add(to);
  return found;
}
