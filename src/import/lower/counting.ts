/** Recognises the loops that count, so that they become ranges: WebGL 1 allows no others. */
import { BINARY_OPERATORS } from "../../../grammar/operators.ts";
import { bodyOf } from "../../../grammar/primitives.ts";
import { BOOL, FLOAT, INT, NARROW, type ScalarType } from "../../../grammar/types.ts";
import { valueOf } from "../constants.ts";
import type { Names } from "../names.ts";
import { binary, breakUnless, builtin, convert, declare, literal, read } from "../nodes.ts";
import type { Block, Declare, Expression, Loop, Statement, Variable } from "../tree.ts";
import { hasEffects, overlaps, usageOf } from "../walk.ts";

/** A range, and what of the loop has to be done round it and in it. */
export interface Counted {
  readonly before: Block;
  readonly counter: Variable;
  readonly ends: readonly [Expression, Expression];
  readonly top: Block;
  readonly next: Block;
}

/** `for (i = start; i compare bound; i += stride)`. */
interface Header {
  readonly variable: Variable;
  readonly start: Expression;
  readonly compare: string;
  readonly bound: Expression;
  readonly stride: Expression;
}

/** Rounds that are followed through to find how many there are. */
const MOST_ROUNDS = 65_536;
/** Up to here, a float holds every whole number. */
const EXACT = 2 ** 24;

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
  return sign === "-"
    ? { kind: "unary", type: size.type, span: size.span, args: [size], name: "-" }
    : undefined;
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
  const isSteady = (value: Expression): boolean =>
    !hasEffects(value) && (valueOf(value) !== undefined || !overlaps(usageOf(value).reads, writes));
  if (![bound, stride].every(isSteady)) return undefined;

  // The counter itself can go only if nothing sees it outside the body, or after its step.
  const afterStep = step ? loop.next.slice(loop.next.indexOf(step) + 1) : [];
  const isSeen = usageOf([...rest, ...afterStep]).reads.has(variable);
  const canGo = !isSeen && isSteady(start) && !overlaps(usageOf(rest).writes, usageOf(start).reads);
  const compare = side === 0 ? test.name : MIRRORED[test.name]!;
  let header: Header = { variable, start, compare, bound, stride };
  if (tested.kind === "assign") {
    // In `i++ < n` and `++i < n` the body sees the counter after its step.
    if (!canGo || others.length > 0 || !isWhole(start) || !isWhole(stride)) return undefined;
    if (tested.after && !isWhole(bound)) return undefined;
    header = {
      ...header,
      start: plus(start, stride),
      bound: tested.after ? plus(bound, stride) : bound,
    };
  }

  const exact = canGo && (plainRange(header) ?? stridedRange(header, names));
  if (exact)
    return { ...exact, before: [...rest, ...exact.before], top: [...exact.top, ...top], next };
  const count = step && follow(header)?.count;
  if (count === undefined) return undefined;
  const counter = counterFor(variable, names);
  const ends = [literal(INT, 0, loop.span), literal(INT, count, loop.span)] as const;
  return { before: [...loop.start, ...remark(header, count)], counter, ends, top, next: loop.next };
}

function isWhole(value: Expression): boolean {
  const number = valueOf(value) ?? NaN;
  if (value.type !== FLOAT) return true;
  if (value.kind === "construct" && value.args[0]!.type === INT) return true;
  return Number.isInteger(number) && Math.abs(number) < EXACT;
}

function isLiteral(value: Expression): boolean {
  return value.kind !== "read" && value.args.every(isLiteral) && valueOf(value) !== undefined;
}

function plus(a: Expression, b: Expression): Expression {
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

type Shape = Pick<Counted, "before" | "counter" | "ends" | "top">;

/** The first whole number that the counter does not reach. */
function endOf({ compare, bound, start }: Header, rising: boolean): Expression | undefined {
  const [from, to] = [valueOf(start), valueOf(bound)];
  if (Math.abs(to ?? 0) >= (bound.type === FLOAT ? EXACT : 2 ** 31 - 1)) return undefined;
  const meets =
    from !== undefined && to !== undefined && isWhole(bound) && (rising ? from <= to : from >= to);
  if (compare === "!=" ? !meets : compare.startsWith("<") !== rising) return undefined;
  if (compare === "<=" || compare === ">=") {
    return plus(asInt(bound, rising ? "floor" : "ceil"), literal(INT, rising ? 1 : -1, bound.span));
  }
  return asInt(bound, rising ? "ceil" : "floor");
}

/** Up by one from a whole number. */
function plainRange(header: Header): Shape | undefined {
  const { variable, start, stride } = header;
  const end = isLiteral(stride) && valueOf(stride) === 1 && isWhole(start) && endOf(header, true);
  if (!end) return undefined;
  const ends = [asInt(start, "floor"), end] as const;
  variable.written = false;
  if (variable.type === INT) return { before: [], counter: variable, ends, top: [] };
  const counter = { ...variable, type: INT };
  return {
    before: [],
    counter,
    ends,
    top: [declare(variable, convert(read(counter), variable.type))],
  };
}

/** Any other constant step, where a product gives the very numbers that the sums would. */
function stridedRange(header: Header, names: Names): Shape | undefined {
  const { variable, start, stride, compare } = header;
  const { type, span } = variable;
  const size = valueOf(stride);
  if (!size || type.name === "uint") return undefined;
  const magnitude = stride.kind === "unary" && stride.name === "-" ? stride.args[0]! : stride;
  const isWholeStep = isWhole(start) && isWhole(stride) && isLiteral(stride);
  const end = isWholeStep && (compare !== "!=" || Math.abs(size) === 1) && endOf(header, size > 0);
  const followed = end ? undefined : follow(header);
  if (!end && !followed?.exact) return undefined;

  let count = literal(INT, followed?.count ?? 0, span);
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
  variable.written = false;
  const before = followed ? remark(header, followed.count) : [];
  return { before, counter, ends: [literal(INT, 0, span), count], top: [declare(variable, value)] };
}

function counterFor({ name, span }: Variable, names: Names): Variable {
  return { name: names.temporary(`${name}Step`), type: INT, role: "local", span };
}

/** Runs a constant header, in 32-bit floats. */
function follow({
  variable,
  start,
  compare,
  bound,
  stride,
}: Header): { count: number; exact: boolean } | undefined {
  const [first, last, size] = [start, bound, stride].map(valueOf);
  if (first === undefined || last === undefined || size === undefined) return undefined;
  const { scalar } = variable.type as ScalarType;
  const holds = bodyOf(BINARY_OPERATORS.get(compare)!.primitive, scalar)!;
  let exact = true;
  for (let count = 0, value = first; count <= MOST_ROUNDS; count++) {
    if (!holds(value, last, 0)) return { count, exact };
    exact &&= value === first + count * size && NARROW[scalar](count * size) === count * size;
    value = NARROW[scalar](value + size);
  }
  return undefined;
}

/** A count that came from named constants would not follow an edit to them, so it says so. */
function remark({ start, bound, stride }: Header, count: number): Block {
  const named = [start, bound, stride].flatMap((value) => [...usageOf(value).reads]);
  const list = [...new Set(named.map(({ name }) => name))].join(", ");
  return list
    ? [{ kind: "comment", text: `// The count of ${count} follows from ${list}.`, trailing: false }]
    : [];
}
