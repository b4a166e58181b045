/**
 * Finds a counted loop's trip count, and a range that gives its variable exactly the same values.
 *
 *   for (int i = 9; i > 0; i -= 2) f(i);    =>    for iStep in 0..5 { let i = 9 - iStep * 2; f(i); }
 */
import { BINARY_OPERATORS } from "../../../grammar/operators.ts";
import { bodyOf } from "../../../grammar/primitives.ts";
import { EXACT, FLOAT, INT, NARROW, UINT, type ScalarType } from "../../../grammar/types.ts";
import { valueOf } from "../constants.ts";
import type { Names } from "../names.ts";
import { binary, builtin, commentOf, convert, literal, local, read } from "../nodes.ts";
import type { Block, Declare, Expression, Variable } from "../tree.ts";
import { usageOf } from "../walk.ts";

/** A range, with what has to be done before it and at the top of each iteration. */
export interface RangeLoop {
  readonly before: Block;
  readonly counter: Variable;
  readonly ends: readonly [Expression, Expression];
  readonly top: Block;
}

/** `for (i = start; i compare bound; i += stride)`. */
export interface Header {
  readonly variable: Variable;
  readonly start: Expression;
  readonly compare: string;
  readonly bound: Expression;
  readonly stride: Expression;
}

/** The longest loop that is simulated to find its trip count. */
const MAX_TRIP_COUNT = 65_536;

export function isWhole(value: Expression): boolean {
  const number = valueOf(value) ?? NaN;
  if (value.type !== FLOAT) return true;
  if (value.kind === "construct" && value.args[0]!.type === INT) return true;
  return Number.isInteger(number) && Math.abs(number) < EXACT;
}

function isLiteral(value: Expression): boolean {
  return value.kind !== "read" && value.args.every(isLiteral) && valueOf(value) !== undefined;
}

export function plus(a: Expression, b: Expression): Expression {
  const sum = binary("+", a, b);
  if (isLiteral(sum)) return literal(a.type, valueOf(sum)!, a.span);
  if (isLiteral(a) && valueOf(a) === 0) return b;
  const known = isLiteral(b) ? valueOf(b)! : undefined;
  if (known === 0) return a;
  return known !== undefined && known < 0 ? binary("-", a, literal(b.type, -known, b.span)) : sum;
}

function minus(a: Expression, b: Expression): Expression {
  return isLiteral(b) ? plus(a, literal(b.type, -valueOf(b)!, b.span)) : binary("-", a, b);
}

function asInt(value: Expression, rounding: "ceil" | "floor"): Expression {
  const known = valueOf(value);
  if (isLiteral(value)) return literal(INT, Math[rounding](known!), value.span);
  if (value.kind === "construct" && value.args[0]!.type === INT) return value.args[0]!;
  // A named constant that is whole today may not be after an edit.
  return convert(value.type === FLOAT ? builtin(rounding, FLOAT, [value]) : value, INT);
}

/** Too large to end a range, like the `far = 1e10` of a loop that `break` ends. */
function isOutOfReach(bound: Expression): boolean {
  if (bound.kind === "read" && bound.variable.value) return isOutOfReach(bound.variable.value);
  return Math.abs(valueOf(bound) ?? 0) >= (bound.type === FLOAT ? EXACT : 2 ** 31 - 1);
}

/** The first whole number that the counter does not reach. */
function endOf({ compare, bound, start }: Header, rising: boolean): Expression | undefined {
  const [from, to] = [valueOf(start), valueOf(bound)];
  if (isOutOfReach(bound)) return undefined;
  const meets =
    from !== undefined && to !== undefined && isWhole(bound) && (rising ? from <= to : from >= to);
  if (compare === "!=" ? !meets : compare.startsWith("<") !== rising) return undefined;
  if (compare === "<=" || compare === ">=") {
    return plus(asInt(bound, rising ? "floor" : "ceil"), literal(INT, rising ? 1 : -1, bound.span));
  }
  return asInt(bound, rising ? "ceil" : "floor");
}

/** Up by one from a whole number. */
export function plainRange(header: Header): RangeLoop | undefined {
  const { variable, start, stride } = header;
  const end = isLiteral(stride) && valueOf(stride) === 1 && isWhole(start) && endOf(header, true);
  if (!end) return undefined;
  const ends = [asInt(start, "floor"), end] as const;
  if (variable.type === INT) return { before: [], counter: variable, ends, top: [] };
  const counter = { ...variable, type: INT };
  return {
    before: [],
    counter,
    ends,
    top: [fixed(variable, convert(read(counter), variable.type))],
  };
}

/** Any other constant step, where a product gives the very numbers that the sums would. */
export function stridedRange(
  header: Header,
  simulated: Simulation | undefined,
  names: Names,
): RangeLoop | undefined {
  const { variable, start, stride, compare } = header;
  const { type, span } = variable;
  const size = valueOf(stride);
  if (!size || type === UINT) return undefined;
  const magnitude = stride.kind === "unary" && stride.name === "-" ? stride.args[0]! : stride;
  const isWholeStep = isWhole(start) && isWhole(stride) && isLiteral(stride);
  const end = isWholeStep && (compare !== "!=" || Math.abs(size) === 1) && endOf(header, size > 0);
  if (!end && !simulated?.exact) return undefined;

  let count = literal(INT, simulated?.count ?? 0, span);
  if (end) {
    const [first, step] = [asInt(start, "floor"), Math.abs(size)];
    const distance = plus(
      size > 0 ? minus(end, first) : minus(first, end),
      literal(INT, step - 1, span),
    );
    count = step === 1 ? distance : binary("/", distance, literal(INT, step, span));
    if (isLiteral(count)) count = literal(INT, valueOf(count)!, span);
  }
  const counter = counterFor(variable, names);
  const index = convert(read(counter), type);
  const offset =
    isLiteral(magnitude) && valueOf(magnitude) === 1 ? index : binary("*", index, magnitude);
  const value = magnitude === stride ? plus(start, offset) : binary("-", start, offset);
  const before = end ? [] : countComment(header, simulated!.count);
  return { before, counter, ends: [literal(INT, 0, span), count], top: [fixed(variable, value)] };
}

function fixed(variable: Variable, value: Expression): Declare {
  return { kind: "declare", variable, value, isFixed: true };
}

export function counterFor({ name, span }: Variable, names: Names): Variable {
  return local(names.temporary(`${name}Step`), INT, span);
}

interface Simulation {
  readonly count: number;
  /** Whether `start + i * stride` gives every value that the repeated sums do. */
  readonly exact: boolean;
}

/** Runs a constant header, in 32-bit floats. */
export function simulate({
  variable,
  start,
  compare,
  bound,
  stride,
}: Header): Simulation | undefined {
  const [first, last, size] = [start, bound, stride].map(valueOf);
  if (first === undefined || last === undefined || size === undefined) return undefined;
  const { scalar } = variable.type as ScalarType;
  const holds = bodyOf(BINARY_OPERATORS.get(compare)!.primitive, scalar)!;
  const narrow = NARROW[scalar];
  let exact = true;
  for (let count = 0, value = first; count <= MAX_TRIP_COUNT; count++) {
    if (!holds(value, last, 0)) return { count, exact };
    exact &&= value === first + count * size && narrow(count * size) === count * size;
    value = narrow(value + size);
  }
  return undefined;
}

/** A count that came from named constants would not follow an edit to them, so it says so. */
export function countComment({ start, bound, stride }: Header, count: number): Block {
  const named = [start, bound, stride].flatMap((value) => [...usageOf(value).reads]);
  const list = [...new Set(named.map(({ name }) => name))].join(", ");
  return list ? [commentOf(`// The count of ${count} was worked out from ${list}.`)] : [];
}
