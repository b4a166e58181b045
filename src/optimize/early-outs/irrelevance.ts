/** Where a value comes out the same whatever a term is: under a mask that is zero, or past the end of a ramp. */
import { FLOAT } from "../../../grammar/types.ts";
import { cached } from "../../ir/cache.ts";
import type { Expression, Operation } from "../../ir/ir.ts";
import { float, not, operate, uniformValue } from "../../ir/nodes.ts";
import type { Ranges } from "../../ir/ranges.ts";
import { isOftenZero, type Lets } from "../masks.ts";
import type { Bounds, End } from "./bounds.ts";
import { ALWAYS, NEVER, allOf, anyOf, type Condition } from "./conditions.ts";
import type { Dependence } from "./dependence.ts";

export interface Setting {
  readonly dependence: Dependence;
  readonly bounds: Bounds;
  readonly ranges: Ranges;
  readonly lets: Lets;
  /** Whether a test is cheap enough, and can be made ahead of the term. */
  readonly allows: (test: Expression) => boolean;
}

export class Irrelevance {
  private readonly setting: Setting;
  private readonly sames = new Map<Expression, Condition>();
  private readonly zeros = new Map<Expression, Condition>();

  constructor(setting: Setting) {
    this.setting = setting;
  }

  when(test: Expression | false): Condition {
    const { allows, dependence } = this.setting;
    return test && !dependence.holdsFor(test) && allows(test) ? [[test]] : NEVER;
  }

  /** Where the term makes no difference to the value. */
  to(value: Expression): Condition {
    const { dependence } = this.setting;
    if (!dependence.holdsFor(value)) return ALWAYS;
    return cached(this.sames, value, () => {
      const amount = value.kind === "call" && value.fn.attributes?.identityWhenZero;
      if (amount) {
        const given = value.args[value.fn.parameters.indexOf(amount)]!;
        const isIdle = allOf(...this.componentsOf(given).map((each) => this.isZero(each)));
        return anyOf(allOf(isIdle, this.to(value.args[0]!)), this.toAll(value.args));
      }
      const node = dependence.opened(value);
      if (node === dependence.term || dependence.isHidden(node)) return NEVER;
      if (node.type.kind !== "vector") return this.toScalar(node);
      const each = this.componentsOf(node);
      return each[0]!.args[0] === node ? this.toAll(node.args) : this.toAll(each);
    });
  }

  private componentsOf(value: Expression): Expression[] {
    const { dependence } = this.setting;
    return Array.from({ length: value.type.size }, (_, at) => dependence.component(value, at));
  }

  private toAll(values: readonly Expression[]): Condition {
    let all = ALWAYS;
    for (const value of values) if (all.length > 0) all = allOf(all, this.to(value));
    return all;
  }

  private toScalar(node: Expression): Condition {
    const { args } = node;
    const [first, second, third] = args as [Expression, Expression, Expression];
    const throughout = this.toAll(args);
    if (node.kind === "select") {
      const sides = [
        allOf(this.when(first), this.to(second)),
        allOf(this.when(not(first)), this.to(third)),
      ];
      return anyOf(throughout, ...sides);
    }
    if (node.kind !== "primitive" || node.type !== FLOAT) return throughout;
    if (node.name === "mix") return anyOf(throughout, allOf(this.isZero(third), this.to(first)));
    const ends = [this.isPast(node, "min"), this.isPast(node, "max")];
    return anyOf(throughout, this.isZero(node), ...ends);
  }

  /** Where a ramp's value is its least, or its most. */
  private isPast({ name, args }: Operation, end: End): Condition {
    const { bounds, ranges, dependence } = this.setting;
    const [first, second, third] = args as [Expression, Expression, Expression];
    const edges = name === "smoothstep" ? [first, second] : args.slice(1);
    const isRamp =
      name === "smoothstep" || name === "clamp" || name === (end === "min" ? "max" : "min");
    if (!isRamp || edges.some((edge) => dependence.holdsFor(edge))) return NEVER;
    const [from, to] = [ranges.of(edges[0]!), ranges.of(edges.at(-1)!)];
    const edge = edges.at(end === "min" ? 0 : -1)!;
    const value = name === "smoothstep" ? third : first;
    if (edges.length === 1 || from.max < to.min) return this.when(bounds.reaches(value, end, edge));
    const falls = name === "smoothstep" && from.min > to.max;
    return falls ? this.when(bounds.reaches(value, end === "min" ? "max" : "min", edge)) : NEVER;
  }

  /** Where a float is zero whatever the term is. */
  private isZero(value: Expression): Condition {
    if (uniformValue(value) === 0) return ALWAYS;
    const { dependence, lets } = this.setting;
    return cached(this.zeros, value, () => {
      const node = dependence.opened(value);
      if (!dependence.holdsFor(node))
        return this.when(isOftenZero(node, lets) && operate("equal", [node, float(0)]));
      if (node.kind !== "primitive") return NEVER;
      const [first, second] = node.args as [Expression, Expression];
      switch (node.name) {
        case "multiply":
          return anyOf(this.isZero(first), this.isZero(second));
        case "divide":
        case "sqrt":
          return this.isZero(first);
        case "pow":
          return uniformValue(second)! > 0 ? this.isZero(first) : NEVER;
        case "add":
          return allOf(this.isZero(first), this.isZero(second));
        case "smoothstep":
          return this.isPast(node, "min");
        case "clamp":
        case "max": {
          const keepsZero = uniformValue(second) === 0 && uniformValue(node.args.at(-1)!)! >= 0;
          return keepsZero ? anyOf(this.isZero(first), this.isPast(node, "min")) : NEVER;
        }
        default:
          return NEVER;
      }
    });
  }
}
