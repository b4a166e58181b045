/** The expression half of scalarisation: each value becomes a list of whole pieces. */
import { PRIMITIVES, type PrimitiveName } from "../../../grammar/primitives.ts";
import { arrayOf, isNumeric, scalarOf, vectorOf, type Type } from "../../../grammar/types.ts";
import type { Features } from "../../../targets/features.ts";
import { Builder, type Captured } from "../../ir/builder.ts";
import { cached } from "../../ir/cache.ts";
import type { Call, Expression, Fn, Operation, Variable } from "../../ir/ir.ts";
import { isNonLocal, local, variantOf } from "../../ir/variables.ts";
import {
  altered,
  call,
  constant,
  construct,
  filled,
  read,
  select,
  withArgs,
} from "../../ir/nodes.ts";
import { isSame } from "../../ir/ranges.ts";
import { isAccess, rootOf } from "../../ir/walk.ts";
import { isWhole } from "../fits.ts";
import { layouts, type Layout } from "./layout.ts";
import { load, pick } from "./places.ts";
import { holdsTriple, linesUp, numbersOf, regroup, swizzled } from "./triples.ts";

/** A function that is kept from another program has to agree with this one on the pieces of what they share. */
const GLOBALS = new WeakMap<Features, WeakMap<Variable, readonly Variable[]>>();

export class Splitter {
  readonly out = new Builder();
  readonly functions = new Map<Fn, Fn>();
  readonly isWhole: (type: Type) => boolean;
  readonly layoutOf: (type: Type) => Layout;
  private readonly locals = new Map<Variable, readonly Variable[]>();
  private readonly globals: WeakMap<Variable, readonly Variable[]>;
  private readonly triples: ReadonlySet<PrimitiveName> | undefined;

  constructor(features: Features) {
    this.globals = cached(GLOBALS, features, () => new WeakMap());
    this.triples = features.triples;
    this.isWhole = (type) => isWhole(type, features);
    this.layoutOf = layouts(this.isWhole);
  }

  /** Whether a value is, or starts with, one of the target's triples. */
  hasTriple(value: { readonly type: Type }): boolean {
    return this.triples !== undefined && holdsTriple(value);
  }

  /** The pieces of a value of this type, from any that hold its numbers in order. */
  regroup(type: Type, pieces: readonly Expression[]): Expression[] {
    const { leaves, order } = this.layoutOf(type);
    const wanted = order.map((leaf) => leaves[leaf]!.type);
    return this.triples && isNumeric(type) ? regroup(wanted, pieces, this.out) : [...pieces];
  }

  /** The variables that stand for one. `role` counts the first time only. */
  variablesOf(variable: Variable, role = variable.role): readonly Variable[] {
    if (this.isWhole(variable.type)) return [variable];
    const isGlobal = isNonLocal(variable) || variable.role === "const";
    return cached(isGlobal ? this.globals : this.locals, variable, () => {
      const { name, type, value, host } = variable;
      const values = value && this.byLeaf(type, this.pieces(value));
      return this.layoutOf(type).leaves.map((leaf, i): Variable => {
        const own = values?.[i];
        return variantOf(variable, {
          name: name + leaf.suffix,
          type: leaf.count > 0 ? arrayOf(leaf.type, leaf.count) : leaf.type,
          role,
          doc: i === 0 ? variable.doc : "",
          value: own?.kind === "constant" ? own : undefined,
          component: host ? i : undefined,
        });
      });
    });
  }

  /** One piece for each leaf: those of an array are gathered into an array. */
  byLeaf(type: Type, pieces: readonly Expression[]): Expression[] {
    const { leaves, order } = this.layoutOf(type);
    const groups = leaves.map((): Expression[] => []);
    for (const [i, piece] of pieces.entries()) groups[order[i]!]!.push(piece);
    return leaves.map(({ type: element, count }, i) => {
      const group = groups[i]!;
      return count > 0 ? construct(arrayOf(element, count), group, group[0]!.span) : group[0]!;
    });
  }

  /** Declares the variables that stand for one, with its value if there is one. */
  declare(variable: Variable, value: Expression | undefined): void {
    const { out } = this;
    const { type } = variable;
    if (value?.kind === "call" && !this.isWhole(type) && !isNonLocal(variable)) {
      const args = this.argumentsOf(value);
      const results = this.variablesOf(variable, "var").map((own) =>
        out.declare(own, filled(own.type, 0)),
      );
      return this.callInto(value, args, results);
    }
    const values = value && this.byLeaf(type, this.pieces(value));
    for (const [i, own] of this.variablesOf(variable).entries()) out.declare(own, values?.[i]);
    return undefined;
  }

  argumentsOf(node: Call): Expression[] {
    return node.args.flatMap((arg) => {
      const holdsArrays = this.layoutOf(arg.type).leaves.some((leaf) => leaf.count > 0);
      if (!holdsArrays) return this.pieces(arg);
      return this.variablesOf(this.inVariable(arg)).map((variable) => read(variable));
    });
  }

  callInto(node: Call, args: readonly Expression[], results: readonly Expression[]): void {
    const fn = this.functions.get(node.fn)!;
    const value = call(fn, [...args, ...results], node.span);
    this.out.emit({ kind: "evaluate", value });
  }

  /** For an expression whose type is whole. */
  one(node: Expression): Expression {
    return this.pieces(node)[0]!;
  }

  pieces(node: Expression): Expression[] {
    const { type, args, span } = node;
    const whole = this.isWhole(type);
    const touchesTriple = this.hasTriple(node) || args.some((arg) => this.hasTriple(arg));
    if (node.kind === "swizzle" && touchesTriple) {
      return this.regroup(type, swizzled(node, this.pieces(args[0]!), this.out));
    }
    if (isAccess(node) && !this.isWhole(args[0]!.type)) {
      const direct = !rootOf(node) && !this.layoutOf(args[0]!.type).leaves.some((l) => l.count > 0);
      return direct ? pick(this, node, this.shared(args[0]!, repeats(node))) : load(this, node);
    }
    switch (node.kind) {
      case "constant": {
        const { leaves, order } = this.layoutOf(type);
        let next = 0;
        return order.map((leaf) => {
          const own = leaves[leaf]!.type;
          return constant(own, node.values.slice(next, (next += own.size)), span);
        });
      }
      case "read":
        return whole ? [node] : load(this, node);
      case "call":
        if (!whole) return load(this, node);
        return [call(this.functions.get(node.fn)!, this.argumentsOf(node), span)];
      case "select":
        return this.choose(node);
      case "construct":
        if (whole && (args.length === 1 || !touchesTriple)) break;
        return this.regroup(
          type,
          type.kind !== "vector" || args.length > 1
            ? args.flatMap((arg) => this.pieces(arg))
            : Array<Expression>(type.size).fill(this.shared(args[0]!, true)[0]!),
        );
      case "primitive":
        if (node.name === "and" || node.name === "or") {
          return [this.out.logical(node.name, this.one(args[0]!), this.apart(args[1]!), span)];
        }
        if (whole && (!touchesTriple || PRIMITIVES[node.name].shape === "whole")) break;
        return this.each(node);
      case "swizzle":
      case "field":
      case "index":
        break;
    }
    return [
      withArgs(
        node,
        args.map((arg) => this.one(arg)),
      ),
    ];
  }

  apart(node: Expression): Captured {
    return this.out.capture(() => this.one(node));
  }

  private shared(node: Expression, isRepeated: boolean): Expression[] {
    const pieces = this.pieces(node);
    return isRepeated ? pieces.map((piece) => this.out.share(piece, "common")) : pieces;
  }

  /** A primitive that works on each component. */
  private each(node: Operation): Expression[] {
    const { type, name, args } = node;
    const keepsTriples = this.hasTriple(node) && this.triples!.has(name) && linesUp(node);
    const types = keepsTriples
      ? this.layoutOf(type).leaves.map((leaf) => leaf.type)
      : Array<Type>(type.size).fill(vectorOf(scalarOf(type)!, 1));
    const lists = args.map((arg) => {
      const pieces = this.shared(arg, arg.type.size === 1 && types.length > 1);
      return keepsTriples ? pieces : numbersOf(pieces, this.out);
    });
    return this.regroup(
      type,
      types.map((own, i) =>
        altered(
          node,
          lists.map((list) => list[i] ?? list[0]!),
          own,
        ),
      ),
    );
  }

  private choose(node: Expression): Expression[] {
    const { out } = this;
    const [test = node, first = node, second = node] = node.args;
    if (this.isWhole(node.type)) {
      return [out.choose(this.one(test), this.apart(first), this.apart(second), node.span)];
    }
    const condition = this.one(test);
    const [a, b] = [out.capture(() => this.pieces(first)), out.capture(() => this.pieces(second))];
    const differs = (i: number): boolean => !isSame(a.value[i]!, b.value[i]!);
    if (condition.kind === "read" && a.block.length + b.block.length === 0) {
      return a.value.map((piece, i) =>
        differs(i) ? select(condition, piece, b.value[i]!) : piece,
      );
    }
    const { leaves } = this.layoutOf(node.type);
    const chosen = leaves.map(({ type, suffix }, i) =>
      differs(i) ? out.variable(type, `choice${suffix}`, node.span) : a.value[i]!,
    );
    const [whenTrue, whenFalse] = [a, b].map(({ block, value }) => [
      ...block,
      ...out.block(() =>
        chosen.forEach((target, i) => differs(i) && out.assign(target, value[i]!)),
      ),
    ]);
    out.if(condition, whenTrue!, whenFalse);
    return chosen;
  }

  inVariable(node: Expression): Variable {
    if (node.kind === "read") return node.variable;
    const name = node.kind === "call" ? node.fn.name : "value";
    const variable = local(name, node.type, "let", node.span);
    this.declare(variable, node);
    return variable;
  }
}

function repeats(access: Expression): boolean {
  return access.kind === "swizzle" && new Set(access.components).size < access.components.length;
}
