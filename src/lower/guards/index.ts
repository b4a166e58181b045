/**
 * Removes undefined behaviour. Afterwards every primitive gets only arguments on which all targets
 * agree. A guard is left out wherever the ranges prove it needless.
 *
 *   sqrt(x) + a[i]    =>    sqrt(max(x, 0)) + a[clamp(i, 0, 3)]
 */
import { ALMOST_ONE, TINY } from "../../../grammar/elementary.ts";
import { FLOAT, elementsOf, isInteger, scalarOf, vectorOf } from "../../../grammar/types.ts";
import { words } from "../../../targets/text.ts";
import type { Library } from "../../check/context.ts";
import type { Builder } from "../../ir/builder.ts";
import { compare } from "../../ir/difference.ts";
import { functionsOf, usesPrimitive } from "../../ir/functions.ts";
import { excludesZero, isWithin, magnitude, type Interval } from "../../ir/intervals.ts";
import type { Expression, Module, Operation } from "../../ir/ir.ts";
import { altered, call, filled, float, index, int, operate, withArgs } from "../../ir/nodes.ts";
import type { Ranges } from "../../ir/ranges.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { uniformityOf } from "../../ir/uniformity.ts";
import { vectorize } from "../../ir/vectorize.ts";
import { guardCrossedBounds } from "./crossed-bounds.ts";
import { guardDivision, noteTestedDivisors } from "./divisors.ts";

/** Past this `tanh` is 1 to the last bit, and some GPUs overflow on the way there. */
const TANH_FLAT = 10;

const DOMAINS: Partial<Record<Operation["name"], Interval>> = {
  sqrt: { min: 0, max: Infinity },
  log: { min: TINY, max: Infinity },
  log2: { min: TINY, max: Infinity },
  inversesqrt: { min: TINY, max: Infinity },
  asin: { min: -1, max: 1 },
  acos: { min: -1, max: 1 },
  acosh: { min: 1, max: Infinity },
  atanh: { min: -ALMOST_ONE, max: ALMOST_ONE },
  tanh: { min: -TANH_FLAT, max: TANH_FLAT },
};

const GUARDED: ReadonlySet<string> = new Set([
  ...Object.keys(DOMAINS),
  ...words(
    "pow atan2 normalize smoothstep clamp min max mod divide remainder shiftLeft shiftRight",
  ),
  ...words("convert sample texel reflect refract faceforward"),
]);

function scalarLike({ type }: Expression, value: number): Expression {
  return filled(vectorOf(scalarOf(type)!, 1), value);
}

/** The value held to `wanted`, on only the sides where `range` says that it could stray. */
function confine(value: Expression, range: Interval, wanted: Interval): Expression {
  const low = range.min < wanted.min && scalarLike(value, wanted.min);
  const high = range.max > wanted.max && scalarLike(value, wanted.max);
  if (low && high) return operate("clamp", [value, low, high]);
  if (low) return operate("max", [value, low]);
  return high ? operate("min", [value, high]) : value;
}

export function addGuards(program: Module, ranges: Ranges, library: Library): Module {
  const samples = functionsOf(program).some((fn) => fn.uses.primitives.has("sample"));
  const divergent = samples ? uniformityOf(program).divergent : undefined;

  const tested = new Set<Expression>();

  function guardIndex(node: Expression, _: Builder, original: Expression): Expression {
    if (node.kind !== "index") return node;
    const [object, at] = node.args;
    const wanted = { min: 0, max: elementsOf(object!.type)!.length - 1 };
    const held = confine(at!, ranges.of(original.args[1]!), wanted);
    return held === at ? node : index(object!, held, node.span);
  }

  function guard(node: Operation, out: Builder, original: Operation): Expression {
    const { name, args, span } = node;
    const [x = node, y = node] = args;
    const range = (i: number): Interval => ranges.of(original.args[i]!);
    const portable = (given = args): Expression => {
      const types = given.map((arg) => arg.type);
      return call(library.definition(name, types)!, given, span);
    };
    const confined = (domain: Interval): Expression => {
      const held = confine(x, range(0), domain);
      return held === x ? node : withArgs(node, [held]);
    };
    const domain = DOMAINS[name];
    if (domain) return confined(domain);

    switch (name) {
      case "pow": {
        const given = [range(0).min >= 0 ? x : operate("abs", [x]), y];
        return range(1).min > 0 || excludesZero(range(0)) ? altered(node, given) : portable(given);
      }
      case "atan2":
        return excludesZero(range(0)) || range(1).min > 0 ? node : portable();
      case "normalize": {
        const sizes = Array.from({ length: x.type.size }, (_, i) =>
          ranges.of(original.args[0]!, i),
        );
        return sizes.some((size) => magnitude(size).min > 1e-9) ? node : portable();
      }
      case "smoothstep": {
        const order = compare(original.args[0]!, original.args[1]!, ranges);
        if (order <= 0) return order < 0 ? node : portable();
        return operate("subtract", [float(1), withArgs(node, [y, x, args[2]!])], span);
      }
      case "reflect":
      case "refract":
      case "faceforward":
        // Not every compiler has these for scalars.
        return x.type.size === 1 ? portable() : node;
      case "clamp": {
        if (range(1).max <= range(2).min) return node;
        // NVIDIA's compiler takes `min(max(x, 0), high)` for 0 where `high` is a negative constant.
        const high = out.share(args[2]!, "high");
        return altered(node, [x, operate("min", [y, high], span), high]);
      }
      case "divide":
      case "remainder":
        return isInteger(node.type) ? guardDivision(node, range(0), range(1), out) : node;
      case "mod":
        if (excludesZero(range(1)) || tested.has(original)) return node;
        return call(
          vectorize(
            library.support("modOrSame", FLOAT, FLOAT),
            args.map(({ type }) => type),
          ),
          args,
          span,
        );
      case "min":
      case "max":
        return guardCrossedBounds(node, original, ranges, out);
      case "shiftLeft":
      case "shiftRight":
        if (isWithin(range(1), 0, 31)) return node;
        return altered(node, [x, operate("bitAnd", [y, scalarLike(y, 31)], span)]);
      case "convert":
        if (scalarOf(node.type) !== "uint" || scalarOf(x.type) !== "float") return node;
        return confined(DOMAINS.sqrt!);
      case "sample":
        // Choosing a mipmap compares neighbouring pixels, so where they part ways it is not done.
        return divergent?.has(original) ? operate("sampleLevel", [x, y, float(0)], span) : node;
      case "texel": {
        // No texture is empty.
        if (isWithin(range(1), 0, 0)) return node;
        const last = operate("subtract", [operate("textureSize", [x], span), int(1)]);
        return altered(node, [x, operate("clamp", [y, filled(y.type, 0), last])]);
      }
      default:
        return node;
    }
  }

  return rewrite(program, {
    enter(fn) {
      if (fn.uses.chooses && fn.uses.primitives.has("mod")) noteTestedDivisors(fn.body, tested);
      return fn.uses.indexes || usesPrimitive(fn, (name) => GUARDED.has(name));
    },
    place: guardIndex,
    expression: (node, out, original) =>
      node.kind === "primitive" && original.kind === "primitive" && GUARDED.has(node.name)
        ? guard(node, out, original)
        : guardIndex(node, out, original),
  });
}
