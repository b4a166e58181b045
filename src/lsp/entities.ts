/** The things that names stand for, put into words. */
import { DEFAULT_SAMPLING, type ParameterInfo, type Sampling } from "../../grammar/effect.ts";
import type { Primitive, PrimitiveName } from "../../grammar/primitives.ts";
import { PRIMITIVES } from "../../grammar/primitives.ts";
import { INPUTS } from "../../grammar/inputs.ts";
import { NOWHERE, textOf, type Span } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { membersOf as effectMembers } from "../../grammar/syntax.ts";
import * as T from "../../grammar/tokens.ts";
import { ERROR, INT, vectorOf, type Type } from "../../grammar/types.ts";
import { BUFFER_SAMPLING } from "../check/buffers.ts";
import { REPLACEABLE_INPUTS } from "../check/effect-calls.ts";
import type { Holder, Meaning } from "../check/observer.ts";
import type { Expression } from "../ir/ir.ts";
import type { Notes } from "./notes.ts";
import { is, lex, tokenBefore } from "./tokens.ts";

export type EntityKind =
  | "variable"
  | "constant"
  | "parameter"
  | "input"
  | "function"
  | "type"
  | "field"
  | "keyword"
  | "effect"
  | "enum"
  | "enumMember"
  | "option"
  | "file";

export interface Entity {
  readonly kind: EntityKind;
  readonly name: string;
  /** How it is or would be declared, as Spangle code. */
  readonly code: string;
  /** Markdown. */
  readonly doc: string;
  /** Its name where a program or the library declares it. The compiler's own names have none. */
  readonly declaration?: Span | undefined;
  /** For what can be called. Each one's `code` is a part of this `code`. */
  readonly parameters?: readonly Entity[];
}

const BELOW = "The picture so far, with straight alpha.";

function written(span: Span | undefined): Span | undefined {
  return span?.source === NOWHERE.source ? undefined : span;
}

function oneLine(span: Span): string {
  return textOf(span).replaceAll(/\s+/g, " ");
}

function typed(name: string, type: Type): string {
  return type === ERROR ? name : `${name}: ${type.name}`;
}

export function entitiesOf(name: string, meaning: Meaning, notes: Notes): Entity[] {
  const declared = (holder: Holder | undefined): Span | undefined =>
    holder && notes.declarationIn(holder, name);
  switch (meaning.kind) {
    case "value":
      return [valueEntity(name, meaning.value, declared(meaning.holder))];
    case "type":
      return [typeEntity(name, meaning.type, declared(meaning.holder))];
    case "function":
      return meaning.overloads.map(({ declaration }) => functionEntity(declaration));
    case "effect":
      return [effectEntity(meaning.effect.declaration)];
    case "primitive":
      return primitiveEntities(meaning.primitive);
    case "member": {
      const { of } = meaning;
      if (of.kind !== "vector") return membersOf(of).filter((member) => member.name === name);
      return /^(?:[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/.test(name)
        ? [swizzleEntity(name, of.scalar)]
        : [];
    }
  }
}

function valueEntity(name: string, value: Expression, declaration?: Span): Entity {
  const variable = value.kind === "read" ? value.variable : undefined;
  const entity = { name, declaration, code: typed(name, value.type), doc: variable?.doc ?? "" };
  if (variable?.name !== name) {
    return { ...entity, kind: "variable", doc: name === "below" && !declaration ? BELOW : "" };
  }
  const { host, role } = variable;
  if (host?.from === "input") return { ...entity, kind: "input", doc: INPUTS[host.name].doc };
  if (host?.from === "parameter" && host.parameter.isBuffer) {
    const words = nonDefaultOptions(host.parameter.sampling, BUFFER_SAMPLING);
    const code = `buffer ${name}${words.length > 0 ? `(${words.join(", ")})` : ""}`;
    return { ...entity, kind: "variable", code };
  }
  if (host?.from === "parameter") {
    const range = host.parameter.range?.map(roundedFloat).join("..");
    const code = `param ${name}: ${parameterType(host.parameter, value.type)}${range ? ` in ${range}` : ""}`;
    return { ...entity, kind: "parameter", code };
  }
  if (role === "const") {
    const known = value.type.kind === "scalar" && value.type.scalar !== "bool";
    const code = `const ${entity.code}${known ? ` = ${roundedFloat(variable.value!.values[0]!)}` : ""}`;
    return {
      ...entity,
      kind: "constant",
      code,
      declaration: declaration ?? written(variable.span),
    };
  }
  const keyword = declaration && isOutput(declaration) ? "output" : role;
  const code = role === "argument" ? entity.code : `${keyword} ${entity.code}`;
  return { ...entity, kind: "variable", code };
}

/** To the checker an output is a `let` like any other. */
function isOutput({ source, start }: Span): boolean {
  const { tokens } = lex(source);
  return is(tokens[tokenBefore(tokens, start)], T.Output);
}

function nonDefaultOptions(sampling: Sampling | undefined, usual: Sampling): string[] {
  const defaults: readonly string[] = Object.values(usual);
  return Object.values({ ...sampling }).filter((word) => !defaults.includes(word));
}

/** As it is written, such as `[color; 3]` or `texture(clamp)`. */
function parameterType({ kind, hdr, options, sampling }: ParameterInfo, type: Type): string {
  const words = hdr ? ["hdr"] : nonDefaultOptions(sampling, DEFAULT_SAMPLING);
  const element = type.kind === "array" ? type.element : type;
  const name = options ? element.name : words.length > 0 ? `${kind}(${words.join(", ")})` : kind;
  return type.kind === "array" ? `[${name}; ${type.length}]` : name;
}

/** A 32-bit float without the digits that only a double has. */
function roundedFloat(x: number): number {
  return Number.isInteger(x) ? x : Number(x.toPrecision(7));
}

function callable(
  entity: Omit<Entity, "code">,
  parameters: readonly Entity[],
  result: string | undefined,
  keyword = "fn",
): Entity {
  const codes = parameters.map(({ code }) => code);
  // An effect has too many parameters for one line.
  const list =
    keyword === "fn" ? codes.join(", ") : `\n${codes.map((code) => `  ${code},\n`).join("")}`;
  return {
    ...entity,
    parameters,
    code: `${keyword} ${entity.name}(${list})${result ? ` -> ${result}` : ""}`,
  };
}

function functionEntity({ name, doc, parameters, result }: S.FunctionDeclaration): Entity {
  return callable(
    { kind: "function", name: name.text, doc, declaration: written(name) },
    parameters.map((parameter) => ({
      kind: "variable",
      name: parameter.name.text,
      code: oneLine(parameter),
      doc: "",
      declaration: written(parameter.name),
    })),
    result && oneLine(result),
  );
}

/** As the function that it is to another file. */
export function effectEntity(node: S.Effect): Entity {
  const own = effectMembers(node)
    .filter((member) => member.kind === "param")
    .map(({ name, doc, value, range }): Entity => {
      const code = oneLine({ ...name, end: (range?.[1] ?? value).end });
      return { kind: "parameter", name: name.text, code, doc, declaration: name };
    });
  const inputs = REPLACEABLE_INPUTS.filter((input) => own.every(({ name }) => name !== input)).map(
    (name): Entity => {
      const doc = `Replaces \`${name}\` for everything inside the call.`;
      return { kind: "input", name, code: typed(name, INPUTS[name].type), doc };
    },
  );
  const { name, doc, keyword } = node;
  const entity = { kind: "effect", name: name.text, doc, declaration: name } as const;
  return callable(entity, [...own, ...inputs], "vec4", keyword);
}

export function primitiveEntities(name: PrimitiveName): Entity[] {
  const primitive: Primitive = PRIMITIVES[name];
  const form = (
    names: readonly string[],
    types: readonly string[],
    result: string,
    more = "",
  ): Entity =>
    callable(
      { kind: "function", name, doc: (primitive.doc ?? "") + more },
      names.map((name, i) => ({
        kind: "variable",
        name,
        code: `${name}: ${types[i] ?? "T"}`,
        doc: "",
      })),
      result,
    );
  if (primitive.shape === "whole") {
    return primitive.forms.map(({ parameters, result }) =>
      form(
        primitive.parameters,
        parameters.map((type) => type.name),
        result.name,
      ),
    );
  }
  const generic = `\n\n\`T\` is a scalar or a vector of ${primitive.scalars.join(", ")}.`;
  const lists = [primitive.parameters, ...(name === "atan" ? [PRIMITIVES.atan2.parameters] : [])];
  const result = primitive.result ? `${primitive.result} for each component` : "T";
  return lists.map((names) => form(names, [], result, generic));
}

function typeEntity(name: string, type: Type, declaration: Span | undefined): Entity {
  const entity = { kind: "type", name, declaration } as const;
  if (type.kind === "struct") {
    const parameters = membersOf(type);
    const code = `struct ${name} { ${parameters.map((field) => field.code).join(", ")} }`;
    return { ...entity, code, doc: type.doc, parameters, declaration: written(type.span) };
  }
  if (type.kind === "enum") {
    const code = `enum ${name} { ${type.members.map((member) => member.name).join(", ")} }`;
    return { kind: "enum", name, code, doc: type.doc, declaration: written(type.span) };
  }
  if (name === "color")
    return { ...entity, code: name, doc: "A `vec4` that hosts show as a colour." };
  if (type.kind === "vector")
    return { ...entity, code: name, doc: `${type.size} ${type.scalar}s.` };
  const doc = type.kind === "matrix" ? `${type.columns} columns of ${type.columns} floats.` : "";
  return { ...entity, code: name, doc };
}

function swizzleEntity(name: string, scalar: Parameters<typeof vectorOf>[0]): Entity {
  return { kind: "field", name, code: typed(name, vectorOf(scalar, name.length)), doc: "" };
}

/** What can follow a `.`; for a vector, the swizzles in common use. */
export function membersOf(type: Type): Entity[] {
  if (type.kind === "struct") {
    return type.fields.map(({ name, type, doc, span }) => {
      return { kind: "field", name, code: typed(name, type), doc, declaration: written(span) };
    });
  }
  if (type.kind === "enum") {
    return type.members.map(({ name, doc, span }) => {
      const code = `${type.name}.${name}`;
      return { kind: "enumMember", name, code, doc, declaration: written(span) };
    });
  }
  if (type.kind === "array") {
    const doc = `How many elements there are: ${type.length}.`;
    return [{ kind: "field", name: "length", code: typed("length", INT), doc }];
  }
  if (type.kind !== "vector") return [];
  const swizzles = ["x y xy yx r g rg", "z xz yz xyz b rgb", "w zw xyzw a rgba"];
  return swizzles
    .slice(0, type.size - 1)
    .flatMap((names) => names.split(" "))
    .map((name) => swizzleEntity(name, type.scalar));
}
