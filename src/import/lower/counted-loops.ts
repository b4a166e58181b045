/**
 * Turns a `for` with an induction variable into a range, which is the only loop that WebGL 1 allows.
 *
 *   for (int i = 0; i < n && more; i++) f(i);    =>    for i in 0..n { if !more { break; } f(i); }
 */
import { BOOL, INT } from "../../../grammar/types.ts";
import { valueOf } from "../constants.ts";
import type { Names } from "../names.ts";
import { breakUnless, literal, unary } from "../nodes.ts";
import type { Block, Declare, Expression, Loop, Statement, Variable } from "../tree.ts";
import { hasEffects, usageOf } from "../walk.ts";
import {
  counterFor,
  isWhole,
  plainRange,
  plus,
  countComment,
  simulate,
  stridedRange,
} from "./trip-counts.ts";
import type { Header, RangeLoop } from "./trip-counts.ts";

export interface Counted extends RangeLoop {
  /** What is left to do after each iteration. */
  readonly next: Block;
}

const MIRRORED: Readonly<Record<string, string>> = {
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
  "!=": "!=",
};

function conjuncts(test: Expression): Expression[] {
  return test.kind === "binary" && test.name === "&&" ? test.args.flatMap(conjuncts) : [test];
}

function isRead(node: Expression | undefined, variable: Variable): boolean {
  return node?.kind === "read" && node.variable === variable;
}

/** How much a statement adds to the variable, if that is all that it does. */
function strideOf(node: Expression, variable: Variable): Expression | undefined {
  const [target, given] = node.args;
  if (node.kind !== "assign" || !isRead(target, variable)) return undefined;
  const isSum = node.name === "=" && given?.kind === "binary" && isRead(given.args[0], variable);
  const sign = isSum ? given.name : node.name[0];
  const size = (isSum ? given.args[1] : given) ?? literal(variable.type, 1, node.span);
  if (sign === "+") return size;
  return sign === "-" ? unary("-", size) : undefined;
}

/** Takes a loop whose `start` and `next` have one assignment a statement. */
export function asRange(loop: Loop, names: Names): Counted | undefined {
  const tests = loop.condition ? conjuncts(loop.condition) : [];
  for (const declared of loop.start) {
    if (declared.kind !== "declare" || declared.variable.type.kind !== "scalar") continue;
    for (const test of declared.variable.type === BOOL ? [] : tests) {
      const counted = countedBy(declared, test, tests, loop, names);
      if (counted) return counted;
    }
  }
  return undefined;
}

function countedBy(
  declared: Declare,
  test: Expression,
  tests: readonly Expression[],
  loop: Loop,
  names: Names,
): Counted | undefined {
  const { variable } = declared;
  if (test.kind !== "binary" || !MIRRORED[test.name]) return undefined;
  const side = test.args.findIndex((arg) => isRead(arg, variable) || strideOf(arg, variable));
  const [tested, bound] = [test.args[side], test.args[1 - side]];
  const others = tests.filter((other) => other !== test);
  if (!tested || !bound || tests.slice(0, tests.indexOf(test)).some(hasEffects)) return undefined;

  const isStep = (node: Statement): boolean =>
    node.kind === "evaluate" && !!strideOf(node.value, variable);
  const step = tested.kind === "assign" ? undefined : loop.next.find(isStep);
  const stride = strideOf(step?.kind === "evaluate" ? step.value : tested, variable);
  const next = loop.next.filter((node) => node !== step);
  const rest = loop.start.filter((node) => node !== declared);
  const top = others.map(breakUnless);
  const { writes } = usageOf([...top, ...loop.body, ...next]);
  if (!stride || writes.has(variable) || bound.type !== variable.type) return undefined;
  writes.add(variable);
  const start = declared.value ?? literal(variable.type, 0, variable.span);
  const isInvariant = (value: Expression): boolean =>
    !hasEffects(value) &&
    (valueOf(value) !== undefined || usageOf(value).reads.isDisjointFrom(writes));
  if (![bound, stride].every(isInvariant)) return undefined;

  // The counter itself can go only if nothing sees it outside the body, or after its step.
  const afterStep = step ? loop.next.slice(loop.next.indexOf(step) + 1) : [];
  const isSeen = usageOf([...rest, ...afterStep]).reads.has(variable);
  const isRemovable = !isSeen && isInvariant(start) && canMovePast(start, rest);
  const compare = side === 0 ? test.name : MIRRORED[test.name]!;
  let header: Header = { variable, start, compare, bound, stride };
  if (tested.kind === "assign") {
    // In `i++ < n` and `++i < n` the body sees the counter after its step.
    if (!isRemovable || others.length > 0 || !isWhole(start) || !isWhole(stride)) return undefined;
    if (tested.after && !isWhole(bound)) return undefined;
    header = {
      ...header,
      start: plus(start, stride),
      bound: tested.after ? plus(bound, stride) : bound,
    };
  }

  const plain = isRemovable && plainRange(header);
  const simulated = plain ? undefined : simulate(header);
  const exact = isRemovable && (plain || stridedRange(header, simulated, names));
  if (exact)
    return { ...exact, before: [...rest, ...exact.before], top: [...exact.top, ...top], next };
  const count = step && simulated?.count;
  if (count === undefined) return undefined;
  const counter = counterFor(variable, names);
  const ends = [literal(INT, 0, loop.span), literal(INT, count, loop.span)] as const;
  return {
    before: [...loop.start, ...countComment(header, count)],
    counter,
    ends,
    top,
    next: loop.next,
  };
}

/** Whether a value is the same after these statements, which might change or hide what it reads. */
function canMovePast(value: Expression, statements: Block): boolean {
  const { reads } = usageOf(value);
  const hides = (node: Statement): boolean =>
    node.kind === "declare" &&
    [...reads].some((other) => other !== node.variable && other.name === node.variable.name);
  return !statements.some(hides) && usageOf(statements).writes.isDisjointFrom(reads);
}
