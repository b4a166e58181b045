/** Makes expressions, working out their types and skipping steps that would do nothing. */
import { INPUTS, type InputName } from "../../grammar/inputs.ts";
import { PRIMITIVES, type Primitive, type PrimitiveName } from "../../grammar/primitives.ts";
import { NOWHERE, type Span } from "../../grammar/source.ts";
import {
  BOOL,
  FLOAT,
  INT,
  elementsOf,
  isNumeric,
  offsetOf,
  partsOf,
  scalarOf,
  vectorOf,
  type Scalar,
  type Type,
} from "../../grammar/types.ts";
import type { Call, Constant, Expression, Fn, Operation, Read, Variable } from "./ir.ts";

const NO_ARGS: readonly Expression[] = [];

export function constant(type: Type, values: readonly number[], span: Span = NOWHERE): Constant {
  return { kind: "constant", type, span, args: NO_ARGS, values };
}

export function filled(type: Type, value: number): Constant {
  return constant(type, Array<number>(type.size).fill(value));
}

export function float(value: number): Constant {
  return constant(FLOAT, [Math.fround(value)]);
}

export function int(value: number): Constant {
  return constant(INT, [value]);
}

export const TRUE = constant(BOOL, [1]);
export const FALSE = constant(BOOL, [0]);

/** The value of a literal or a named constant. */
export function valuesOf(expression: Expression): readonly number[] | undefined {
  if (expression.kind === "constant") return expression.values;
  return expression.kind === "read" ? expression.variable.value?.values : undefined;
}

/** The number that every component of a constant holds. */
export function uniformValue(expression: Expression): number | undefined {
  const values = valuesOf(expression);
  return values?.every((value) => value === values[0]) ? values[0] : undefined;
}

export function read(variable: Variable, span: Span = variable.span): Read {
  return { kind: "read", type: variable.type, span, args: NO_ARGS, variable };
}

const inputs = new Map<InputName, Variable>();

/** The one variable that stands for an input in every program. */
export function inputVariable(name: InputName): Variable {
  const { type } = INPUTS[name];
  const host = { from: "input", input: name } as const;
  if (!inputs.has(name)) inputs.set(name, { name, type, role: "host", span: NOWHERE, host });
  return inputs.get(name)!;
}

/** The type that a primitive gives for these arguments. Not for `convert`. */
export function resultOf(name: PrimitiveName, args: readonly Expression[]): Type | undefined {
  const primitive: Primitive = PRIMITIVES[name];
  if (primitive.shape === "whole") {
    return primitive.forms.find((form) => form.parameters.every((t, i) => t === args[i]?.type))
      ?.result;
  }
  let widest = args[0]!.type;
  for (const arg of args) if (arg.type.size > widest.size) widest = arg.type;
  return primitive.result ? vectorOf(primitive.result, widest.size) : widest;
}

export function operate(name: PrimitiveName, args: readonly Expression[], span?: Span): Operation {
  const type = resultOf(name, args);
  if (!type) throw new Error(`${name} has no form for ${args.map((a) => a.type.name).join(", ")}`);
  return { kind: "primitive", type, span: span ?? args[0]!.span, args, name };
}

export function convert(value: Expression, scalar: Scalar, span: Span = value.span): Expression {
  const from = scalarOf(value.type)!;
  if (from === scalar) return value;
  if (scalar === "bool") return operate("notEqual", [value, filled(value.type, 0)], span);
  const type = vectorOf(scalar, value.type.size);
  return { kind: "primitive", type, span, args: [value], name: "convert" };
}

export function not(condition: Expression): Expression {
  if (condition.kind === "primitive") {
    const { name, args, span } = condition;
    if (name === "not") return args[0]!;
    if (name === "equal") return operate("notEqual", args, span);
    if (name === "notEqual") return operate("equal", args, span);
  }
  return operate("not", [condition]);
}

export function call(fn: Fn, args: readonly Expression[], span: Span): Call {
  return { kind: "call", type: fn.result, span, args, fn };
}

export function construct(type: Type, args: readonly Expression[], span: Span): Expression {
  if (args.length === 1 && args[0]!.type === type) return args[0]!;
  if (!args.every((arg) => arg.kind === "constant")) return { kind: "construct", type, span, args };
  const values = args.flatMap((arg) => arg.values);
  const splat = values.length < type.size;
  return constant(type, splat ? Array<number>(type.size).fill(values[0]!) : values, span);
}

/** A scalar as a vector of this size; anything else as it is. */
export function splat(value: Expression, size: number): Expression {
  if (value.type.kind !== "scalar") return value;
  return construct(vectorOf(value.type.scalar, size), [value], value.span);
}

export function select(
  condition: Expression,
  whenTrue: Expression,
  whenFalse: Expression,
  span: Span = condition.span,
): Expression {
  return { kind: "select", type: whenTrue.type, span, args: [condition, whenTrue, whenFalse] };
}

export function swizzle(
  value: Expression,
  components: readonly number[],
  span: Span = value.span,
): Expression {
  if (value.type.kind === "scalar") return splat(value, components.length);
  if (components.length === value.type.size && components.every((c, i) => c === i)) return value;
  const pick = <Item>(items: readonly Item[]): Item[] => components.map((c) => items[c]!);
  if (value.kind === "swizzle") return swizzle(value.args[0]!, pick(value.components), span);
  const type = vectorOf(scalarOf(value.type)!, components.length);
  if (value.kind === "constant") return constant(type, pick(value.values), span);
  return (
    (value.kind === "construct" ? withinOneArgument(value, components, span) : undefined) ?? {
      kind: "swizzle",
      type,
      span,
      args: [value],
      components,
    }
  );
}

/** `vec4(c, a).rgb` is `c`. */
function withinOneArgument(
  { args }: Expression,
  components: readonly number[],
  span: Span,
): Expression | undefined {
  if (args.length === 1) return splat(args[0]!, components.length);
  let start = 0;
  for (const arg of args) {
    const own = components.map((component) => component - start);
    if (own.every((c) => c >= 0 && c < arg.type.size)) return swizzle(arg, own, span);
    start += arg.type.size;
  }
  return undefined;
}

/** One field, element, column or component, by its position. */
export function part(value: Expression, at: number, span: Span = value.span): Expression {
  const { type } = value;
  if (type.kind === "scalar" || type.kind === "vector") return swizzle(value, [at], span);
  const own = type.kind === "struct" ? type.fields[at]!.type : elementsOf(type)!.element;
  if (value.kind === "construct" && !isNumeric(type)) return value.args[at]!;
  if (value.kind === "constant") {
    const start = type.kind === "struct" ? offsetOf(type, at) : at * own.size;
    return constant(own, value.values.slice(start, start + own.size), span);
  }
  if (type.kind === "struct") return { kind: "field", type: own, span, args: [value], field: at };
  return { kind: "index", type: own, span, args: [value, int(at)] };
}

/** Every immediate part of a value, which should be cheap to repeat. */
export function parts(value: Expression): Expression[] {
  return partsOf(value.type).map((_, at) => part(value, at));
}

export function index(value: Expression, at: Expression, span: Span = value.span): Expression {
  const { element, length } = elementsOf(value.type)!;
  if (at.kind !== "constant") return { kind: "index", type: element, span, args: [value, at] };
  return part(value, clampIndex(at.values[0]!, length), span);
}

export function clampIndex(at: number, length: number): number {
  return Math.min(Math.max(at, 0), length - 1);
}

/** The same node with other operands. */
export function withArgs(node: Expression, args: readonly Expression[]): Expression {
  switch (node.kind) {
    case "constant":
    case "read":
      return node;
    case "construct":
      return construct(node.type, args, node.span);
    case "swizzle":
      return swizzle(args[0]!, node.components, node.span);
    case "field":
      return part(args[0]!, node.field, node.span);
    case "index":
      return index(args[0]!, args[1]!, node.span);
    case "primitive":
    case "call":
    case "select":
      return { ...node, args };
  }
}

/** Whether writing the expression twice costs nothing. */
export function isTrivial(expression: Expression): boolean {
  const { kind, args } = expression;
  if (kind === "constant" || kind === "read") return true;
  if (kind === "index") return args[1]!.kind === "constant" && isTrivial(args[0]!);
  return (kind === "swizzle" || kind === "field") && isTrivial(args[0]!);
}

/**
 * Which numbers of `args[0]` an access picks out. `at` is the value of its index, if it has one.
 */
export function positionsOf(access: Expression, at: number): readonly number[] {
  if (access.kind === "swizzle") return access.components;
  const { type } = access.args[0]!;
  const { size } = access.type;
  const start =
    access.kind === "field" && type.kind === "struct"
      ? offsetOf(type, access.field)
      : clampIndex(at, elementsOf(type)!.length) * size;
  return Array.from({ length: size }, (_, i) => start + i);
}
