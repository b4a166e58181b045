/** Whether two functions differ in nothing but the identity of their own variables. */
import type { Block, Expression, Fn, Statement, Variable } from "./ir.ts";
import { isSameList } from "./lists.ts";
import { isNonLocal } from "./variables.ts";
import { blocksOf, declaredBy, expressionsOf } from "./walk.ts";

/** `calleeOf` gives the function that `b` has to call for each that `a` calls. */
export function areEquivalent(a: Fn, b: Fn, calleeOf: (fn: Fn) => Fn): boolean {
  const isAlike =
    a.uses.cost === b.uses.cost &&
    a.name === b.name &&
    a.span === b.span &&
    a.doc === b.doc &&
    a.result === b.result;
  return isAlike && new Matcher(calleeOf).functions(a, b);
}

function all<Item>(
  a: readonly Item[],
  b: readonly Item[],
  test: (a: Item, b: Item) => boolean,
): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!test(a[i]!, b[i]!)) return false;
  return true;
}

class Matcher {
  private readonly pairs = new Map<Variable, Variable>();
  private readonly calleeOf: (fn: Fn) => Fn;

  constructor(calleeOf: (fn: Fn) => Fn) {
    this.calleeOf = calleeOf;
  }

  functions(a: Fn, b: Fn): boolean {
    return (
      a.attributes === b.attributes &&
      all(a.parameters, b.parameters, this.declared) &&
      this.blocks(a.body, b.body)
    );
  }

  private readonly declared = (a: Variable, b: Variable): boolean => {
    this.pairs.set(a, b);
    if (a === b) return true;
    return (
      !isNonLocal(a) &&
      a.name === b.name &&
      a.type === b.type &&
      a.role === b.role &&
      a.span === b.span &&
      a.doc === b.doc &&
      a.shared === b.shared &&
      a.host === b.host &&
      a.component === b.component
    );
  };

  private readonly blocks = (a: Block, b: Block): boolean => all(a, b, this.statements);

  private readonly statements = (a: Statement, b: Statement): boolean =>
    a.kind === b.kind &&
    (!("span" in a) || a.span === (b as typeof a).span) &&
    (a.kind !== "comment" || a.text === (b as typeof a).text) &&
    all(expressionsOf(a), expressionsOf(b), this.expressions) &&
    all(declaredBy(a), declaredBy(b), this.declared) &&
    all(blocksOf(a), blocksOf(b), this.blocks);

  private readonly expressions = (a: Expression, b: Expression): boolean =>
    a.kind === b.kind &&
    a.type === b.type &&
    a.span === b.span &&
    this.details(a, b) &&
    all(a.args, b.args, this.expressions);

  private details(a: Expression, other: Expression): boolean {
    switch (a.kind) {
      case "constant": {
        const b = other as typeof a;
        return a.whole === b.whole && isSameList(a.values, b.values);
      }
      case "read":
        return (this.pairs.get(a.variable) ?? a.variable) === (other as typeof a).variable;
      case "primitive":
        return a.name === (other as typeof a).name;
      case "call":
        return this.calleeOf(a.fn) === (other as typeof a).fn;
      case "swizzle": {
        const b = other as typeof a;
        return a.letters === b.letters && isSameList(a.components, b.components);
      }
      case "field":
        return a.field === (other as typeof a).field;
      case "construct":
      case "select":
      case "index":
        return true;
    }
  }
}
