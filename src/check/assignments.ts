import type * as S from "../../grammar/syntax.ts";
import { scalarOf, vectorOf } from "../../grammar/types.ts";
import type { Expression, Variable } from "../ir/ir.ts";
import { constant, isTrivial } from "../ir/nodes.ts";
import { isMutable, rootOf } from "../ir/walk.ts";
import { INVALID, fail, isInvalid, type Context } from "./context.ts";
import { coerce } from "./conversions.ts";
import { applyBinary } from "./operators.ts";
import { checkOperands, pin } from "./order.ts";

export function checkAssignment(node: S.Assignment, context: Context): void {
  const nodes = node.value ? [node.target, node.value] : [node.target];
  const { values, places } = checkOperands(nodes, context);
  const place = places[0]!;
  if (isInvalid(place) || !isAssignable(node.target, place, context)) return;

  let target = place;
  let value = values[1] ?? constant(vectorOf(scalarOf(target.type) ?? "int", 1), [1], node);
  if (node.operator !== "=") {
    if (!isTrivial(target)) target = pin(target, context.out);
    const old = values[0] === place ? target : values[0]!;
    value = applyBinary(node.operator.slice(0, -1), old, value, node, context);
  }
  const stored = isInvalid(value) ? INVALID : coerce(value, target.type, context, node.value);
  if (!isInvalid(stored)) context.out.assign(target, stored);
}

/** Reports why not, if the place cannot be written to. */
export function isAssignable(node: S.Expression, place: Expression, context: Context): boolean {
  const refuse = (message: string, hint?: string): boolean =>
    !isInvalid(fail(context, "immutable", node, message, { hint }));
  let link = node;
  while (link.kind === "member" || link.kind === "index" || link.kind === "group") {
    link = link.kind === "group" ? link.inner : link.object;
  }
  const root = link.kind === "name" ? rootOf(place) : undefined;
  if (!root || link.kind !== "name") return refuse("only a variable, or a part of one, can change");
  if (link.text !== root.name && link.text === "below") return refuse("`below` cannot change");
  if (!isMutable(root)) return refuse(`\`${link.text}\` cannot change`, wayToChange(root));
  if (place.kind === "swizzle" && new Set(place.components).size < place.components.length) {
    return refuse("this names one component twice");
  }
  return true;
}

function wayToChange({ name, role }: Variable): string {
  if (role === "let" || role === "const") return "declare it with `var`";
  const copy = `make a copy with \`var ${name} = ${name};\``;
  return role === "argument" ? `${copy}, or mark it \`inout\`` : copy;
}
