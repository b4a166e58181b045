/** Reads the host's values and functions as the shader asks for them. */
import type * as G from "@shaderfrog/glsl-parser/ast/index.js";
import { INPUTS, isInputName } from "../../../grammar/inputs.ts";
import { NOWHERE } from "../../../grammar/source.ts";
import { VEC4, arrayOf } from "../../../grammar/types.ts";
import { STAND_INS, type HostParameter } from "../hosts/host.ts";
import { construct, read } from "../nodes.ts";
import { declarationsOf } from "../read/parse.ts";
import { tokenize, type Token } from "../read/tokens.ts";
import type { Expression, Fn, Variable } from "../tree.ts";
import { eachExpression } from "../walk.ts";
import { warn, type Context, type Scope, type Shader } from "./context.ts";
import { resolveFunction } from "./declarations.ts";
import { resolveExpression } from "./expressions.ts";
import { Notes } from "./notes.ts";

type Declared = readonly [G.AstNode, Context];

/** The host's own code sees none of the shader's names. */
function hostCode(text: string, { shader }: Context): Declared[] {
  const tokens = tokenize({ name: "", text, standard: true });
  const scope = { parent: undefined, meanings: new Map() };
  const notes = new Notes([], []);
  return Array.from(declarationsOf(tokens), ({ node, places }) => [
    node,
    { shader, tokens, places, scope, notes },
  ]);
}

function lookUp(table: Readonly<Record<string, string>>, name: string): string | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function hostExpression(text: string, context: Context): Expression {
  const { hostValues } = context.shader;
  const known = hostValues.get(text);
  if (known) return known;
  // The library parses only declarations.
  const [[node, inside]] = hostCode(`float x = ${text};`, context) as [Declared];
  const { declarations } = (node as G.DeclarationStatementNode).declaration as G.DeclaratorListNode;
  const value = resolveExpression(declarations[0]!.initializer!, inside);
  hostValues.set(text, value);
  return value;
}

export function hostFunctions(name: string, context: Context): readonly Fn[] {
  const { host, hostFunctions: known } = context.shader;
  const text = lookUp(host.functions, name);
  if (text && !known.has(name)) {
    known.set(name, []);
    for (const [node, inside] of hostCode(text, context)) {
      resolveFunction(node as G.FunctionNode, inside, known);
    }
  }
  return known.get(name) ?? [];
}

export function hostValue(token: Token, context: Context): Expression | undefined {
  const { shader } = context;
  const { text } = token;
  if (text === "gl_FragColor") return read(outputOf(shader));
  if (text === "gl_FragData") return construct(arrayOf(VEC4, 1), [read(outputOf(shader), NOWHERE)]);
  if (token.source.standard && isInputName(text)) {
    return read(hostVariable({ name: text, type: INPUTS[text].type, role: "input" }, shader));
  }
  const parameter = shader.host.parameters.find(({ name }) => name === text);
  if (parameter) return read(hostParameter(parameter, shader));

  const definition = lookUp(shader.host.values, text);
  const standIn = definition && !shader.hostValues.has(definition) && lookUp(STAND_INS, text);
  if (standIn) warn(context, "stand-in", token, "Spangle has no calendar", `this is ${standIn}`);
  return definition ? hostExpression(definition, context) : undefined;
}

export function hostParameter({ name, type }: HostParameter, shader: Shader): Variable {
  return hostVariable({ name, type, role: "param" }, shader);
}

function hostVariable(parts: Omit<Variable, "span">, { hostVariables, names }: Shader): Variable {
  const key = `${parts.role} ${parts.name}`;
  const clashes = parts.role === "param" && isInputName(parts.name);
  if (!hostVariables.has(key)) {
    const name = clashes ? names.fresh(parts.name) : names.allowed(parts.name);
    hostVariables.set(key, { ...parts, name, span: NOWHERE });
  }
  return hostVariables.get(key)!;
}

function outputOf(shader: Shader): Variable {
  const name = shader.output?.name ?? shader.names.fresh("fragColor");
  return (shader.output ??= { name, type: VEC4, role: "global", span: NOWHERE });
}

/** Renames whatever would hide the inputs that this value reads, such as a local `time`. */
export function keepVisible(value: Expression, context: Context): Expression {
  eachExpression(value, (node) => {
    if (node.kind !== "read") return;
    const { name } = node.variable;
    for (let scope: Scope | undefined = context.scope; scope; scope = scope.parent) {
      const meaning = scope.meanings.get(name);
      const other = meaning && "variable" in meaning ? meaning.variable : node.variable;
      if (other !== node.variable && other.name === name)
        other.name = context.shader.names.fresh(name);
    }
  });
  return value;
}
