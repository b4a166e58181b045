/** Compares two values that are made of the same parts, such as `r - w` and `r + w`. */
import { between, magnitude, type Interval } from "./intervals.ts";
import type { Expression } from "./ir.ts";
import { uniformValue } from "./nodes.ts";
import { isSame, type Ranges } from "./ranges.ts";
import { canChange } from "./walk.ts";

/** Far more than the few roundings of a short sum can come to. */
const ROUNDING = 2 ** -18;
const MAX_DEPTH = 5;

/** -1 if `a` is surely less than `b` in every component, 1 if surely more, and otherwise 0. */
export function compare(a: Expression, b: Expression, ranges: Ranges): -1 | 0 | 1 {
  const [first, second] = [ranges.of(a), ranges.of(b)];
  if (first.max < second.min) return -1;
  if (first.min > second.max) return 1;

  // `a - b` as a sum of parts, each times a number.
  const terms: { readonly part: Expression; times: number }[] = [];
  let size = 0;
  function add(node: Expression, times: number, depth: number): void {
    size = Math.max(size, magnitude(ranges.of(node)).max * Math.abs(times));
    const value = node.kind === "read" ? ranges.valueOf(node.variable) : undefined;
    if (value && depth < MAX_DEPTH && isLinear(value) && !canChange(value))
      return add(value, times, depth + 1);
    if (node.kind === "primitive" && depth < MAX_DEPTH && isLinear(node)) {
      const [left = node, right = node] = node.args;
      const by = uniformValue(left);
      if (node.name === "multiply") {
        return add(
          by === undefined ? left : right,
          times * (by ?? uniformValue(right)!),
          depth + 1,
        );
      }
      add(left, times, depth + 1);
      return add(right, node.name === "add" ? times : -times, depth + 1);
    }
    const known = terms.find(({ part }) => isSame(part, node));
    if (known) known.times += times;
    else terms.push({ part: node, times });
    return undefined;
  }
  if (!isFinite(first.min + first.max + second.min + second.max)) return 0;
  add(a, 1, 0);
  add(b, -1, 0);

  const total = terms.reduce((sum: Interval, { part, times }) => {
    const { min, max } = ranges.of(part);
    const term = between(min * times, max * times);
    return { min: sum.min + term.min, max: sum.max + term.max };
  }, between(0));
  return total.max < -size * ROUNDING ? -1 : total.min > size * ROUNDING ? 1 : 0;
}

function isLinear(node: Expression): boolean {
  if (node.kind !== "primitive") return false;
  const scales =
    node.name === "multiply" && node.args.some((arg) => uniformValue(arg) !== undefined);
  return scales || node.name === "add" || node.name === "subtract";
}
