/**
 * Interprocedural constant propagation, and removal of unused parameters, in the library's functions.
 * The author's own functions keep their parameters.
 *
 *   noise(p, 0); noise(q, 0)    =>    noise(p); noise(q), with `seed` 0 inside it and in its comment
 */
import { capitalized } from "../../grammar/names.ts";
import { BOOL, FLOAT } from "../../grammar/types.ts";
import { shortest } from "../../targets/code.ts";
import { functionsOf } from "../ir/functions.ts";
import type { Constant, Expression, Fn, FnParts, Variable, Root } from "../ir/ir.ts";
import { call, constant, parts, uniformValue } from "../ir/nodes.ts";
import { isSame } from "../ir/ranges.ts";

function mayChangeParameters({ span, attributes }: FnParts): boolean {
  return span.source.standard === true || attributes?.instance === true;
}

/** For each library function, the parameters to which every call passes the same constant. */
export function findConstantArguments(root: Root): Map<Fn, Map<Variable, Constant>> {
  const constants = new Map<Fn, Map<Variable, Constant>>();
  for (const caller of functionsOf(root).toReversed()) {
    const own = constants.get(caller);
    const constantOf = (arg: Expression): Constant | undefined => {
      if (arg.kind === "read") return arg.variable.value ?? own?.get(arg.variable);
      return arg.kind === "constant" ? arg : undefined;
    };
    for (const node of caller.uses.callSites) {
      if (!mayChangeParameters(node.fn)) continue;
      const earlier = constants.get(node.fn);
      const now = earlier ?? new Map<Variable, Constant>();
      for (const [i, parameter] of node.fn.parameters.entries()) {
        const value = constantOf(node.args[i]!);
        const other = earlier ? earlier.get(parameter) : value;
        if (value && other && isSame(value, other)) {
          // The library's functions outlive the program, so they keep no place in its source.
          now.set(parameter, earlier ? other : constant(value.type, value.values, parameter.span));
        } else now.delete(parameter);
      }
      constants.set(node.fn, now);
    }
  }
  return constants;
}

/** `constants` are those that have replaced some of them. */
export function dropUnusedParameters(
  fn: FnParts,
  needed: ReadonlySet<Variable>,
  constants: ReadonlyMap<Variable, Constant> = new Map(),
): FnParts {
  if (!mayChangeParameters(fn) || fn.parameters.every((p) => needed.has(p))) return fn;
  const parameters = fn.parameters.filter((parameter) => needed.has(parameter));
  const fixed = [...constants].filter(([parameter]) => !needed.has(parameter));
  return { ...fn, parameters, ...(fixed.length > 0 && fittedTo(fixed, fn)) };
}

/**
 * A function keeps its name where each constant is a default, as in the author's own call. Any other
 * makes it less than that name says: `rotate` becomes `rotateFixedAngle`.
 */
function fittedTo(
  fixed: readonly (readonly [Variable, Constant])[],
  { name, attributes }: FnParts,
): Pick<FnParts, "name" | "attributes"> {
  const { of = name, values: earlier = [] } = attributes?.fixed ?? {};
  const values = [
    ...earlier,
    ...fixed.map(([p, value]) => ({ name: p.name, text: sourceOf(value) })),
  ];
  const chosen = fixed
    .filter(([parameter, value]) => {
      const usual = attributes?.defaults?.get(parameter.name);
      return !usual || !isSame(usual, value);
    })
    .map(([parameter]) => capitalized(parameter.name));
  const isRenamed = chosen.length > 0 && name === of;
  return {
    name: isRenamed ? `${name}Fixed${chosen.length === 1 ? chosen[0] : ""}` : name,
    attributes: { ...attributes, fixed: { of, values } },
  };
}

/** Arrays this long, and longer, are not written out in a comment. */
const LONG = 17;

function sourceOf(value: Constant): string {
  const { type, values } = value;
  if (type === BOOL) return values[0] ? "true" : "false";
  if (type.size >= LONG) return "a constant";
  if (type.kind === "scalar") return type === FLOAT ? shortest(values[0]!) : String(values[0]);
  const each = parts(value).map((part) => sourceOf(part as Constant));
  if (type.kind === "array") return `[${each.join(", ")}]`;
  const isEven = type.kind === "vector" && uniformValue(value) !== undefined;
  return `${type.name}(${isEven ? each[0] : each.join(", ")})`;
}

/** The other half: a call leaves out what its function no longer takes. */
export function dropUnusedArguments(node: Expression, original: Expression): Expression {
  if (node.kind !== "call" || original.kind !== "call") return node;
  const { parameters } = node.fn;
  if (parameters.length === node.args.length) return node;
  const args = node.args.filter((_, i) => parameters.includes(original.fn.parameters[i]!));
  return call(node.fn, args, node.span);
}
