/** Instruction selection: each primitive as vector instructions that give the bits of its body. */
import { DOUBLE_ROUNDER } from "../../../grammar/elementary.ts";
import { expand, type PrimitiveStep, type Term } from "../../../grammar/formula.ts";
import {
  NAN_BITS,
  bitsOf,
  fromBits,
  narrowedBodyOf,
  primitiveOf,
  wordsOf,
} from "../../../grammar/primitives.ts";
import type { PrimitiveName } from "../../../grammar/primitives.ts";
import { NARROW, type Scalar } from "../../../grammar/types.ts";
import { isPowerOfTwo } from "../../ir/intervals.ts";
import { wordOf, type Graph, type Value } from "./graph.ts";
import { and, not, or, select, shuffle } from "./lanes.ts";
import type { VectorOp } from "./wasm.ts";

const SIGN_BIT = -(2 ** 31);

export function constantOf(graph: Graph, scalar: Scalar, number: number): Value {
  if (scalar === "bool") return number ? graph.ones : graph.zero;
  return graph.constant(scalar === "float" ? bitsOf(number) : number | 0);
}

function numberOf(value: Value, scalar: Scalar): number | undefined {
  const word = wordOf(value);
  if (word === undefined) return undefined;
  return scalar === "float" ? fromBits(word) : NARROW[scalar](word);
}

/** The instructions for floats, ints and uints. Bools are compared as ints. */
const INSTRUCTIONS: Partial<Record<PrimitiveName, readonly [VectorOp, VectorOp?, VectorOp?]>> = {
  add: ["f32x4.add", "i32x4.add"],
  subtract: ["f32x4.sub", "i32x4.sub"],
  multiply: ["f32x4.mul", "i32x4.mul"],
  divide: ["f32x4.div"],
  bitXor: ["v128.xor"],
  shiftLeft: ["i32x4.shl"],
  shiftRight: ["i32x4.shr_s", "i32x4.shr_s", "i32x4.shr_u"],
  lessThan: ["f32x4.lt", "i32x4.lt_s", "i32x4.lt_u"],
  lessThanEqual: ["f32x4.le", "i32x4.le_s", "i32x4.le_u"],
  equal: ["f32x4.eq", "i32x4.eq"],
  notEqual: ["f32x4.ne", "i32x4.ne"],
  min: ["f32x4.pmin", "i32x4.min_s", "i32x4.min_u"],
  max: ["f32x4.pmax", "i32x4.max_s", "i32x4.max_u"],
  floor: ["f32x4.floor"],
  ceil: ["f32x4.ceil"],
  trunc: ["f32x4.trunc"],
  roundEven: ["f32x4.nearest"],
};

const ON_DOUBLES: Partial<Record<PrimitiveStep, VectorOp>> = {
  add: "f64x2.add",
  subtract: "f64x2.sub",
  multiply: "f64x2.mul",
  divide: "f64x2.div",
  abs: "f64x2.abs",
  min: "f64x2.pmin",
  max: "f64x2.pmax",
  // No formula takes the root of a negative double.
  sqrt: "f64x2.sqrt",
  roundEven: "f64x2.nearest",
};

/** The operand that leaves the other one as it is. Adding a float zero would change a negative zero. */
const IDENTITIES: Partial<Record<PrimitiveName, readonly [float: number, integer: number]>> = {
  add: [-0, 0],
  subtract: [0, 0],
  multiply: [1, 1],
  divide: [1, 1],
  shiftLeft: [0, 0],
  shiftRight: [0, 0],
};

/** Takes a primitive that has a body or a formula. `from` is its arguments' type, and `to` its result's. */
export function primitive(
  graph: Graph,
  name: PrimitiveName,
  from: Scalar,
  args: readonly Value[],
  to: Scalar = from,
): Value {
  const numbers = args.map((arg) => numberOf(arg, from));
  if (!numbers.includes(undefined)) {
    const [a = 0, b = 0, c = 0] = numbers;
    return constantOf(graph, to, narrowedBodyOf(name, from, to)!(a, b, c));
  }
  const record = primitiveOf(name);
  if (record.shape === "each" && record.formula) {
    const halves = args.map((arg) => [arg]);
    return expand(record.formula, halves, (term, operands) => step(graph, term, operands))[0]!;
  }
  const [a, b] = args as [Value, Value];
  const commutes = name === "add" || name === "multiply";
  // One order for both ways of writing it, with a constant second.
  if (commutes && (numbers[0] !== undefined || (numbers[1] === undefined && a.id > b.id)))
    return primitive(graph, name, from, [b, a]);
  return simplify(graph, name, from, a, b) ?? spell(graph, name, from, to, args);
}

/** `primitive` for two integers, of which the second may be a plain number. */
export function integerOperations(
  graph: Graph,
  scalar: "int" | "uint",
): (name: PrimitiveName, a: Value, b: Value | number) => Value {
  return (name, a, b) =>
    primitive(graph, name, scalar, [a, typeof b === "number" ? graph.constant(b) : b]);
}

/** Identities that hold to the bit. */
function simplify(
  graph: Graph,
  name: PrimitiveName,
  scalar: Scalar,
  a: Value,
  b: Value | undefined,
): Value | undefined {
  const number = b && numberOf(b, scalar);
  if (number === undefined) return undefined;
  if (Object.is(number, IDENTITIES[name]?.[scalar === "float" ? 0 : 1])) return a;
  const apply = (other: PrimitiveName, operand: number): Value =>
    primitive(graph, other, scalar, [a, constantOf(graph, scalar, operand)]);
  if (scalar === "float") {
    if (name === "max" && a.op === "f32x4.pmax" && a.args[1] === b) return a;
    const hasReciprocal = isPowerOfTwo(Math.abs(number)) && isFinite(Math.fround(1 / number));
    return name === "divide" && hasReciprocal ? apply("multiply", 1 / number) : undefined;
  }
  if (name === "multiply" && number === 0) return b;
  if (!isPowerOfTwo(number)) return undefined;
  const bits = Math.log2(number);
  if (name === "multiply") return apply("shiftLeft", bits);
  if (name !== "divide") return undefined;
  if (scalar === "uint") return apply("shiftRight", bits);
  // A shift rounds down, so a negative dividend is raised first.
  const raise = and(graph, apply("shiftRight", 31), graph.constant(number - 1));
  return graph.op("i32x4.shr_s", [graph.op("i32x4.add", [a, raise]), graph.constant(bits)]);
}

function spell(
  graph: Graph,
  name: PrimitiveName,
  from: Scalar,
  to: Scalar,
  args: readonly Value[],
): Value {
  const [a, b, c] = args as [Value, Value, Value];
  const isFloat = from === "float";
  const number = (value: number): Value => constantOf(graph, from, value);
  const apply = (other: PrimitiveName, ...operands: Value[]): Value =>
    primitive(graph, other, from, operands);
  const test = (other: PrimitiveName, x: Value, y: Value): Value =>
    primitive(graph, other, from, [x, y], "bool");

  switch (name) {
    case "greaterThan":
      return test("lessThan", b, a);
    case "greaterThanEqual":
      return test("lessThanEqual", b, a);
    case "and":
    case "bitAnd":
      return and(graph, a, b);
    case "or":
    case "bitOr":
      return or(graph, a, b);
    case "not":
    case "bitNot":
      return not(graph, a);
    case "negate":
      return isFloat
        ? graph.op("v128.xor", [a, graph.constant(SIGN_BIT)])
        : apply("subtract", graph.zero, a);
    case "abs":
      return isFloat ? and(graph, a, graph.constant(~SIGN_BIT)) : graph.op("i32x4.abs", [a]);
    case "sign": {
      const positive = and(graph, test("lessThan", graph.zero, a), number(1));
      return or(graph, positive, and(graph, test("lessThan", a, graph.zero), number(-1)));
    }
    case "clamp":
      return apply("min", apply("max", a, b), c);
    case "step":
      return select(graph, test("lessThan", b, a), graph.zero, number(1));
    case "sqrt":
      return graph.op("f32x4.sqrt", [apply("max", a, graph.zero)]);
    case "isnan":
      return test("notEqual", a, a);
    case "isinf":
      return test("equal", apply("abs", a), number(Infinity));
    case "floatBitsToInt":
    case "floatBitsToUint":
      return select(graph, test("notEqual", a, a), graph.constant(NAN_BITS), a);
    case "intBitsToFloat":
    case "uintBitsToFloat":
    case "diffuseLight":
    case "specularLight":
      return a;
    case "convert":
      return to === "bool" ? test("notEqual", a, graph.zero) : convert(graph, a, from, to);
    case "remainder":
      return apply("subtract", a, apply("multiply", apply("divide", a, b), b));
    default: {
      if (name === "divide" && !isFloat) return quotient(graph, a, b, from);
      const [float, int = float, uint = int] = INSTRUCTIONS[name]!;
      return graph.op(isFloat ? float : from === "uint" ? uint : int, [...args]);
    }
  }
}

function convert(graph: Graph, a: Value, from: Scalar, to: Scalar): Value {
  if (from === "bool") return and(graph, a, constantOf(graph, to, 1));
  if ((from === "float") === (to === "float")) return a;
  const sign = from === "uint" || to === "uint" ? "u" : "s";
  return graph.op(
    to === "float" ? `f32x4.convert_i32x4_${sign}` : `i32x4.trunc_sat_f32x4_${sign}`,
    [a],
  );
}

/** Four doubles take two vectors. */
function widen(graph: Graph, op: VectorOp, a: Value): Value[] {
  return [a, shuffle(graph, [2, 3, 2, 3], a)].map((half) => graph.op(op, [half]));
}

function doubleOf(graph: Graph, number: number): Value {
  return graph.constant(...wordsOf(number));
}

function lowWords(graph: Graph, [low, high]: readonly Value[]): Value {
  return shuffle(graph, [0, 2, 4, 6], low!, high);
}

/** There is no integer division of vectors, and doubles are exact for it. No divisor is 0 once guarded. */
function quotient(graph: Graph, a: Value, b: Value, scalar: Scalar): Value {
  const op = scalar === "uint" ? "f64x2.convert_low_i32x4_u" : "f64x2.convert_low_i32x4_s";
  const divisors = widen(graph, op, b);
  const halves = widen(graph, op, a).map((dividend, half) => {
    const whole = graph.op("f64x2.trunc", [graph.op("f64x2.div", [dividend, divisors[half]!])]);
    return graph.op("f64x2.add", [whole, doubleOf(graph, DOUBLE_ROUNDER)]);
  });
  return lowWords(graph, halves);
}

/** One step of a formula. Each operand is one vector, or two for doubles. */
function step(graph: Graph, term: Term, operands: readonly Value[][]): Value[] {
  const { step: name, kind, number } = term;
  const from = term.operands[0]?.kind;
  const half = (at: number): Value[] => operands.map((operand) => operand[at]!);
  if (name === "constant" || name === "argument") {
    if (kind !== "double") return [constantOf(graph, kind, number)];
    return [doubleOf(graph, number), doubleOf(graph, number)];
  }
  const [a, b, c] = half(0) as [Value, Value, Value];
  if (name === "select") return [select(graph, a, b, c)];
  if (name === "reinterpret") return [a];
  if (name === "lowWord") return [lowWords(graph, operands[0]!)];
  if (kind === "double") {
    if (name === "convert") return widen(graph, "f64x2.promote_low_f32x4", a);
    return [0, 1].map((at) => graph.op(ON_DOUBLES[name]!, half(at)));
  }
  if (from !== "double") return [primitive(graph, name, from!, half(0), kind)];
  const [low, high] = operands[0]!.map((pair) => graph.op("f32x4.demote_f64x2_zero", [pair]));
  return [shuffle(graph, [0, 1, 4, 5], low!, high)];
}

/** A vector is a 2x2 quad, from its bottom left. These are each lane's far and near ends, across and up. */
const QUAD_ENDS = {
  x: { far: [1, 1, 3, 3], near: [0, 0, 2, 2] },
  y: { far: [2, 3, 2, 3], near: [0, 1, 0, 1] },
};

/** The change over one pixel, where a pixel is `samples` lanes across. */
export function derivative(graph: Graph, axis: "x" | "y", value: Value, samples: number): Value {
  const { far, near } = QUAD_ENDS[axis];
  const ends = [far, near].map((lanes) => shuffle(graph, lanes, value));
  const difference = primitive(graph, "subtract", "float", ends);
  return primitive(graph, "multiply", "float", [difference, constantOf(graph, "float", samples)]);
}
