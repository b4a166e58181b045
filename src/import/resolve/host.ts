/** Reads the host's values and functions as the shader asks for them. */
import { camelCase, capitalized } from "../../../grammar/names.ts";
import type * as G from "@shaderfrog/glsl-parser/ast/index.js";
import { INPUTS, isInputName } from "../../../grammar/inputs.ts";
import { NOWHERE } from "../../../grammar/source.ts";
import { RESERVED_WORDS } from "../../../grammar/tokens.ts";
import { VEC4, arrayOf } from "../../../grammar/types.ts";
import { words } from "../../../targets/text.ts";
import { cached } from "../../ir/cache.ts";
import { STAND_INS, type Host, type HostParameter } from "../hosts/host.ts";
import type { Names } from "../names.ts";
import { construct, read } from "../nodes.ts";
import { generated } from "../passes.ts";
import { tokenize, type Token } from "../read/tokens.ts";
import type { Choices, Expression, Fn, Variable } from "../tree.ts";
import { eachExpression } from "../walk.ts";
import { fileContext, warn, type Context, type Scope, type Shader } from "./context.ts";
import { resolveFunction } from "./declarations.ts";
import { resolveRange } from "./expressions.ts";

/** The host's own code sees none of the shader's names. */
function hostCode(text: string, { shader }: Context): Context {
  return fileContext({ tokens: [...tokenize(generated(text))], trivia: [] }, shader);
}

function lookUp(table: Readonly<Record<string, string>>, name: string): string | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function hostExpression(text: string, context: Context): Expression {
  return cached(context.shader.hostValues, text, () => {
    const code = hostCode(text, context);
    return resolveRange({ start: 0, end: code.tokens.length }, code);
  });
}

export function hostFunctions(name: string, context: Context): readonly Fn[] {
  const { host, hostFunctions: known } = context.shader;
  const text = lookUp(host.functions, name);
  if (text && !known.has(name)) {
    known.set(name, []);
    const code = hostCode(text, context);
    for (const { node, places } of code.parser.declarations()) {
      resolveFunction(node as G.FunctionNode, { ...code, places }, known);
    }
  }
  return known.get(name) ?? [];
}

export function hostValue(token: Token, context: Context): Expression | undefined {
  const { shader } = context;
  const { text } = token;
  const override = shader.overrides.get(text);
  if (override) return read(override);
  if (text === "gl_FragColor") return read(outputOf(shader));
  if (text === "gl_FragData") return construct(arrayOf(VEC4, 1), [read(outputOf(shader), NOWHERE)]);
  if (token.source.standard && isInputName(text)) {
    const input = { name: text, type: INPUTS[text].type, role: "input", span: NOWHERE } as const;
    return read(cached(shader.inputs, text, () => input));
  }
  const parameter = parametersByName(shader.host)
    .get(text)
    ?.findLast(({ internal }) => !internal || token.source.standard);
  if (parameter) return read(hostParameter(parameter, shader));

  const definition = lookUp(shader.host.values, text);
  const standIn = definition && !shader.hostValues.has(definition) && lookUp(STAND_INS, text);
  if (standIn) warn(context, "stand-in", token, "Spangle has no calendar", `this is ${standIn}`);
  return definition ? hostExpression(definition, context) : undefined;
}

const parameterIndices = new WeakMap<Host, Map<string, HostParameter[]>>();

function parametersByName(host: Host): ReadonlyMap<string, readonly HostParameter[]> {
  return cached(parameterIndices, host, () => Map.groupBy(host.parameters, ({ name }) => name));
}

/** A parameter of one of these names would hide an input from the host's own code. */
const HIDING = words(
  "uv pixel resolution time frame mouse pressed vertexColor position normal tangent bitangent view ambient",
);

export function hostParameter(parameter: HostParameter, shader: Shader): Variable {
  const { type, internal, labels, alias: name = parameter.name } = parameter;
  const { hostParameters, names } = shader;
  return cached(hostParameters, parameter, (): Variable => {
    const own = internal || HIDING.has(name) ? names.fresh(name) : names.allowed(name);
    const choices = labels && choicesOf(name, labels, names);
    return { name: own, type, role: "param", span: NOWHERE, choices };
  });
}

/** An enum for a list of labels. A label that would make no name gets its number. */
function choicesOf(name: string, labels: readonly string[], names: Names): Choices {
  const taken = new Set(RESERVED_WORDS);
  const members = labels.map((label, i) => {
    const word = camelCase(label);
    let member = /^[a-z]/.test(word) ? word : `option${word || i}`;
    while (taken.has(member)) member += "_";
    taken.add(member);
    return member;
  });
  return { name: names.fresh(capitalized(name)), members };
}

function outputOf(shader: Shader): Variable {
  const name = shader.output?.name ?? shader.names.fresh("fragColor");
  return (shader.output ??= { name, type: VEC4, role: "global", span: NOWHERE });
}

/** Renames whatever would hide the inputs that this value reads, such as a local `time`. */
export function renameShadowing(value: Expression, context: Context): Expression {
  eachExpression(value, (node) => {
    if (node.kind !== "read") return;
    const { name } = node.variable;
    for (let scope: Scope | undefined = context.scope; scope; scope = scope.parent) {
      const binding = scope.bindings.get(name);
      const other = binding && "variable" in binding ? binding.variable : node.variable;
      if (other !== node.variable && other.name === name)
        other.name = context.shader.names.fresh(name);
    }
  });
  return value;
}
