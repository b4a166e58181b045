/** From tokens to a shader whose names and types are known. */
import type * as G from "@shaderfrog/glsl-parser/ast/index.js";
import { Refusal } from "../../../grammar/problems.ts";
import { VEC4 } from "../../../grammar/types.ts";
import type { Host } from "../hosts/host.ts";
import { Names } from "../names.ts";
import { declarationsOf } from "../read/parse.ts";
import type { Preprocessed } from "../read/preprocess.ts";
import {
  firstOf,
  lastOf,
  spanOf,
  tokenOf,
  unsupported,
  type Context,
  type Shader,
} from "./context.ts";
import { qualifiersOf, resolveFunction, resolveVariables } from "./declarations.ts";
import { hostParameter } from "./host.ts";
import { NamedMacros } from "./macros.ts";
import { Notes } from "./notes.ts";
import { resolveUniforms } from "./uniforms.ts";

/** Gives the context at the end of the file. */
export function resolve(
  { tokens, notes: all }: Preprocessed,
  host: Host,
  portableHash: boolean,
): Context {
  const names = new Names(tokens);
  const shader: Shader = {
    host,
    names,
    macros: new NamedMacros(names),
    portableHash,
    items: [],
    problems: [],
    functions: new Map(),
    hostFunctions: new Map(),
    hostValues: new Map(),
    hostVariables: new Map(),
    locals: [],
  };
  for (const parameter of host.parameters)
    if (!parameter.optional) hostParameter(parameter, shader);
  const notes = new Notes(all, shader.items);
  const file: Context = {
    shader,
    tokens,
    places: [],
    notes,
    scope: { parent: undefined, meanings: new Map() },
  };
  for (const { node, places } of declarationsOf(tokens)) {
    const context = { ...file, places };
    notes.before(firstOf(node, context), shader.items);
    if (node.type === "function") resolveFunction(node, context, shader.functions);
    else if (node.type === "declaration_statement") resolveGlobal(node, context);
  }
  notes.before(tokens.length, shader.items);
  return file;
}

function resolveGlobal(statement: G.DeclarationStatementNode, context: Context): void {
  const { shader, scope, notes } = context;
  const node = statement.declaration as G.AstNode;
  if (node.type === "function_prototype") return resolveFunction(node, context, shader.functions);
  if (node.type === "interface_declarator")
    throw unsupported(spanOf(node, context), "a uniform block");
  if (node.type !== "declarator_list") return;

  const qualifiers = qualifiersOf(node.specified_type.qualifiers);
  const isVarying = qualifiers.includes("in") || qualifiers.includes("varying");
  try {
    if (isVarying || qualifiers.includes("uniform"))
      return resolveUniforms(statement, node, isVarying, context);
    const declared = resolveVariables(node, context);
    notes.within(lastOf(statement, context), shader.items);
    if (!qualifiers.includes("out")) shader.items.push(...declared);
    else if (shader.output || declared.length > 1 || declared[0]?.variable.type !== VEC4) {
      throw unsupported(spanOf(node, context), "an output other than one `vec4`");
    } else shader.output = declared[0].variable;
  } catch (error) {
    if (!(error instanceof Refusal) || error.problem.code !== "unsupported") throw error;
    const { specifier } = node.specified_type.specifier;
    const names = node.declarations.map(({ identifier }): G.AstNode => identifier);
    if (specifier.type === "struct" && specifier.typeName) names.push(specifier.typeName);
    for (const name of names) scope.meanings.set(tokenOf(name, context).text, { refusal: error });
  }
}
