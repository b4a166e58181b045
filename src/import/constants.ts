/** What is known before the shader runs. */
import { BINARY_OPERATORS } from "../../grammar/operators.ts";
import { bodyOf, isPrimitiveName } from "../../grammar/primitives.ts";
import { NARROW, scalarOf } from "../../grammar/types.ts";
import type { Expression, Variable } from "./tree.ts";
import { isDerivativeCall } from "./walk.ts";

const values = new WeakMap<Variable, number | undefined>();

/** The value of a scalar made of literals and constants, where it is easy to work out. */
export function valueOf(node: Expression): number | undefined {
  if (node.type.kind !== "scalar") return undefined;
  const value = compute(node);
  return value === undefined ? undefined : NARROW[node.type.scalar](value);
}

function compute(node: Expression): number | undefined {
  if (node.kind === "literal") return node.value;
  if (node.kind === "read") {
    const { variable } = node;
    if (!isFixed(variable)) return undefined;
    if (!values.has(variable)) values.set(variable, valueOf(variable.value!));
    return values.get(variable);
  }
  const [first] = node.args;
  if (node.kind === "member")
    return first!.type.kind === "array" ? first!.type.length : component(node);
  const args = node.args.map(valueOf);
  if (!args.every((arg) => arg !== undefined)) return undefined;
  const [a = 0, b = 0, c = 0] = args;
  if (node.kind === "construct") return a;
  if (node.kind === "choice") return a ? b : c;
  if (node.kind === "unary") return { "+": a, "-": -a, "~": ~a, "!": 1 - a }[node.name];
  const name =
    node.kind === "binary"
      ? BINARY_OPERATORS.get(node.name)!.primitive
      : node.kind === "builtin" && (node.name === "atan" && args.length > 1 ? "atan2" : node.name);
  if (!name || !isPrimitiveName(name)) return undefined;
  const scalars = node.args.map(({ type }) => scalarOf(type)!);
  return bodyOf(name, scalars.includes("float") ? "float" : scalars[0]!)?.(a, b, c);
}

/** `SIZE.x`, where `SIZE` is a constant vector made of scalars. */
function component({ args, name }: Expression & { name: string }): number | undefined {
  let object = args[0]!;
  while (object.kind === "read" && isFixed(object.variable)) object = object.variable.value!;
  if (object.kind !== "construct" || object.type.kind !== "vector") return undefined;
  if (object.args.some(({ type }) => type.size > 1)) return undefined;
  return valueOf(object.args[componentsOf(name)[0]!] ?? object.args[0]!);
}

export function componentsOf(swizzle: string): number[] {
  return swizzle.split("").map((letter) => "xyzwrgbastpq".indexOf(letter) % 4);
}

/** While names are being resolved, a later assignment is not yet known, so only `const`s count. */
function isFixed({ isConst, value }: Variable): boolean {
  return isConst === true && value !== undefined;
}

const constants = new WeakMap<Variable, boolean>();

/** Whether Spangle takes this as the value of a `const`. */
export function isConstant(node: Expression): boolean {
  if (node.kind === "read") {
    const { variable } = node;
    if (!isFixed(variable)) return false;
    if (!constants.has(variable)) constants.set(variable, isConstant(variable.value!));
    return constants.get(variable)!;
  }
  if (node.kind === "call" || node.kind === "assign" || node.kind === "sequence") return false;
  if (isDerivativeCall(node)) return false;
  const mayOverflow = node.kind === "builtin" || (node.kind === "binary" && node.name === "/");
  return node.args.every(isConstant) && (!mayOverflow || Number.isFinite(valueOf(node) ?? 0));
}
