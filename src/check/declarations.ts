/** Enters functions, types, constants and per-pixel variables into a namespace. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal } from "../../grammar/problems.ts";
import { textOf } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { ERROR, VOID, type Field, type Type } from "../../grammar/types.ts";
import { cached } from "../ir/cache.ts";
import { defineFunction } from "../ir/functions.ts";
import type { Constant, Expression, Fn } from "../ir/ir.ts";
import { int, read } from "../ir/nodes.ts";
import { local } from "../ir/variables.ts";
import { alwaysLeaves } from "../ir/walk.ts";
import { checkAttributes } from "./attributes.ts";
import { checkBinding } from "./bindings.ts";
import {
  contextIn,
  descend,
  fail,
  isInvalid,
  nested,
  type Context,
  type Session,
} from "./context.ts";
import { article } from "./conversions.ts";
import { checkEnum } from "./enums.ts";
import { checkAs } from "./expressions.ts";
import { checkType, declareLocal, duplicate, storable, withinSize } from "./names.ts";
import { Namespace, lazy, type Lazy, type Overload, type Signature } from "./namespace.ts";
import { checkPaths, returned } from "./statements.ts";

export type Declarable = S.Struct | S.Enum | S.FunctionDeclaration | S.Binding;

/** A namespace being filled. */
export interface Home {
  readonly session: Session;
  readonly namespace: Namespace;
}

/** Checks on first use, in a context of its own. */
export function later<Value>(
  home: Home,
  at: S.Name,
  check: (context: Context) => Value,
): Lazy<Value> {
  return lazy(() => {
    descend(home.session, at);
    const value = check(contextIn(home.session, home.namespace));
    home.session.depth--;
    return value;
  });
}

/** Gives the work that checks the declaration in full, for when nothing else has asked for it. */
export function declare(node: Declarable, home: Home): () => void {
  const { namespace } = home;
  const { name } = node;
  if (node.kind === "binding")
    return declareValue(
      name,
      later(home, name, (c) => checkGlobal(node, c)),
      home,
    );
  if (node.kind !== "function") {
    if (namespace.own.types.has(name.text) || namespace.own.functions.has(name.text))
      duplicate(name, home);
    const type = later(home, name, (context) =>
      node.kind === "enum" ? checkEnum(node, context) : checkStruct(node, context),
    );
    home.session.observer?.declared(name, type);
    namespace.set("types", name.text, type);
    return type;
  }
  if (namespace.own.types.has(name.text)) duplicate(name, home);
  const overload = overloadOf(node, home);
  const siblings = namespace.own.functions.get(name.text) ?? [];
  limitMembers(siblings.length + 1, "overloads", name);
  namespace.set("functions", name.text, [...siblings, overload]);
  return () => {
    overload.fn();
    if (siblings.some((sibling) => sameParameters(sibling, overload))) {
      const message = `there is already a \`${name.text}\` with these parameter types`;
      fail(home, "duplicate-name", name, message);
    }
  };
}

/** The same for a declaration that `earlier` holds already, checked and without fault. */
export function redeclare(node: Declarable, earlier: Namespace, home: Home): () => void {
  const name = node.name.text;
  const space =
    node.kind === "function" ? "functions" : node.kind === "binding" ? "values" : "types";
  home.namespace.set(space, name, earlier.get(space, name)!);
  const overload = earlier.get("functions", name)?.find((each) => each.declaration === node);
  return () => overload && countCaptures(overload.fn()!, home.session);
}

export function limitMembers(
  count: number,
  what: string,
  name: S.Name,
  most: number = LIMITS.members,
): void {
  if (count > most)
    throw new Refusal("limit", name, `\`${name.text}\` has more than ${most} ${what}`);
}

export function declareValue(name: S.Name, value: Lazy<Expression>, home: Home): Lazy<Expression> {
  if (home.namespace.own.values.has(name.text)) duplicate(name, home);
  else home.namespace.set("values", name.text, value);
  home.session.observer?.declared(name, value);
  return value;
}

function sameParameters(a: Overload, b: Overload): boolean {
  const [first = [], second = []] = [a, b].map((overload) => overload.signature()?.slots);
  const same = ({ variable }: (typeof first)[number], i: number): boolean =>
    !isInvalid(variable) && variable.type === second[i]!.variable.type;
  return first.length === second.length && first.every(same);
}

function checkGlobal(node: S.Binding, context: Context): Expression {
  if (node.keyword === "let") {
    const hint = "write `const`, or `var` for a value of each pixel's own";
    fail(context, "misplaced", node, "`let` belongs inside an effect or a function", { hint });
  }
  const value = checkBinding(node, context, true);
  context.session.prologue.push({ source: node.source, block: context.out.statements });
  return value;
}

function checkStruct({ name, doc, fields: written }: S.Struct, context: Context): Type {
  limitMembers(written.length, "fields", name);
  const fields: Field[] = [];
  for (const field of written) {
    if (fields.some((other) => other.name === field.name.text)) duplicate(field.name, context);
    const type = storable(checkType(field.type, context), field.type, context);
    fields.push({ name: field.name.text, type, doc: field.doc, span: field.name });
  }
  if (fields.length === 0) fail(context, "bad-type", name, "a struct needs at least one field");
  if (fields.length === 0 || fields.some(isInvalid)) return ERROR;
  const size = fields.reduce((sum, field) => sum + field.type.size, 0);
  return withinSize(
    { kind: "struct", name: name.text, size, fields, doc, span: name },
    name,
    context,
  );
}

/** In the library, an array whose length is written `N` can have any. */
function isAnyLength({ type }: S.FunctionParameter): boolean {
  return type.kind === "arrayType" && type.source.standard === true && textOf(type.length) === "N";
}

export function overloadOf(declaration: S.FunctionDeclaration, home: Home): Overload {
  if (!declaration.parameters.some(isAnyLength)) return plainOverloadOf(declaration, home);
  const instances = new Map<number, Overload>();
  const withLength = (length: number): Overload =>
    cached(instances, length, () => {
      const namespace = new Namespace(home.namespace);
      namespace.set("values", "N", () => int(length));
      return plainOverloadOf(declaration, { session: home.session, namespace });
    });
  return { ...withLength(2), withLength };
}

function plainOverloadOf(declaration: S.FunctionDeclaration, home: Home): Overload {
  const { name } = declaration;
  const signature = later(home, name, (context) => checkSignature(declaration, context));
  const fn = later(home, name, (context) => checkBody(declaration, signature()!, context));
  const overload = { declaration, signature, fn };
  home.session.observer?.resolved(name, { kind: "function", overloads: [overload] });
  return overload;
}

function checkSignature(node: S.FunctionDeclaration, outer: Context): Signature {
  const context = contextIn(outer.session, outer.namespace, {
    name: node.name.text,
    result: ERROR,
  });
  limitMembers(node.parameters.length, "parameters", node.name);
  const slots = node.parameters.map(({ name, inout, type: typeName, fallback: written }) => {
    const named = checkType(typeName, context);
    const type = inout ? storable(named, typeName, context) : named;
    const variable = local(name.text, type, inout ? "inout" : "argument", name);
    if (!written) return { variable, fallback: undefined };
    const { block, value } = context.out.capture(() => checkAs(written, type, context));
    if (!inout && block.length === 0) return { variable, fallback: value };
    const message = inout
      ? "an `inout` parameter has no default"
      : "this is too much for a default";
    const hint = inout ? undefined : "give it a name with `const` or `fn`";
    return { variable, fallback: fail(context, "misplaced", written, message, { hint }) };
  });
  const result = node.result && storable(checkType(node.result, context), node.result, context);
  return { slots, result: result ?? VOID };
}

function checkBody(node: S.FunctionDeclaration, { slots, result }: Signature, outer: Context): Fn {
  const name = node.name.text;
  const context = nested(contextIn(outer.session, outer.namespace, { name, result }));
  const parameters = slots.map((slot) => slot.variable);
  for (const [i, variable] of parameters.entries()) {
    declareLocal(node.parameters[i]!.name, read(variable), context);
  }
  checkPaths(node.body, context, returned);
  const body = context.out.statements;
  if (result !== VOID && result !== ERROR && !alwaysLeaves(body)) {
    missingValue(
      `\`${name}\` can end without giving ${article(result)}`,
      node.name,
      node.body,
      context,
    );
  }
  const written = checkAttributes(node, parameters, context);
  const defaults = new Map<string, Constant>();
  for (const { variable, fallback } of node.source.standard ? slots : [])
    if (fallback?.kind === "constant") defaults.set(variable.name, fallback);
  const attributes = defaults.size > 0 ? { ...written, defaults } : written;
  const { doc, name: span } = node;
  const fn = defineFunction({ name, attributes, doc, span, parameters, result, body });
  if (!node.source.standard) countCaptures(fn, context.session);
  return fn;
}

/** Some targets pass a function all that it uses from file scope, which a chain of calls multiplies. */
function countCaptures({ uses, span }: Fn, session: Session): void {
  for (const { type } of uses.reads)
    session.captures += (type.kind === "array" ? type.element : type).size;
  if (session.captures <= LIMITS.captures) return;
  const message = `functions use more than ${LIMITS.captures} numbers from file scope between them`;
  const hint = "keep related values in one array, or pass each function what it needs";
  throw new Refusal("limit", span, message, { hint });
}

/** Reports a block that gives no value, at the `;` that is most often the cause. */
export function missingValue(
  message: string,
  name: S.Name,
  block: S.Block,
  context: Context,
): void {
  const last = block.value ? undefined : block.statements.at(-1);
  if (last?.kind !== "evaluation" || last.source.text[last.end - 1] !== ";") {
    fail(context, "missing-value", name, message, { hint: "end every path with a value" });
    return;
  }
  const { problems } = context.session;
  if (problems.at(-1)?.code === "unused-value") problems.pop();
  const span = { source: last.source, start: last.end - 1, end: last.end };
  fail(context, "missing-value", span, message, { hint: "remove this `;`", replacement: "" });
}
