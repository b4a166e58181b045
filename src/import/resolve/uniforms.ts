/** Uniforms and varyings: each is one of Spangle's inputs, or becomes a `param`. */
import type * as G from "@shaderfrog/glsl-parser/ast/index.js";
import {
  INT,
  IVEC2,
  TEXTURE,
  VEC2,
  VEC4,
  isNumeric,
  vectorOf,
  type Type,
} from "../../../grammar/types.ts";
import { DECLARED_INPUTS, DECLARED_VARYINGS, EARLIER_PASS } from "../hosts/host.ts";
import { builtin, convert, read } from "../nodes.ts";
import type { Token } from "../read/tokens.ts";
import type { Expression } from "../tree.ts";
import { lastOf, tokenOf, unsupported, warn, type Context, type Meaning } from "./context.ts";
import { numbersOf, readRemark } from "./defaults.ts";
import { resolveExpression, select } from "./expressions.ts";
import { hostExpression, hostValue } from "./host.ts";
import { resolveType, withLength } from "./types.ts";

export function resolveUniforms(
  statement: G.DeclarationStatementNode,
  node: G.DeclaratorListNode,
  isVarying: boolean,
  context: Context,
): void {
  const { notes, shader, scope } = context;
  const element = resolveType(node.specified_type.specifier, context);
  const comments = notes.about(lastOf(statement, context));

  for (const [i, { identifier, quantifier, initializer }] of node.declarations.entries()) {
    const token = tokenOf(identifier, context);
    const { type } = withLength(element, quantifier, context);
    const given = givenByHost(token, type, isVarying, context);
    if (given) {
      scope.meanings.set(token.text, given);
      continue;
    }
    const { numbers, doc } = readRemark(comments[i] ?? comments[0] ?? "", type);
    if (!numbers && !initializer) {
      const message = `the comment's default for \`${token.text}\` cannot be read, so it is zero`;
      warn(context, "stand-in", token, message, "write its numbers out, as in `// = 0.5`");
    }
    const stated = initializer
      ? numbersOf(resolveExpression(initializer, context))
      : (numbers ?? []);
    const value = stated.length === type.size ? stated : [stated[0] ?? 0];

    const kept = keptAs(type);
    const variable = {
      name: shader.names.allowed(token.text),
      type: kept,
      role: "param",
      span: token,
    } as const;
    const isColor = kept === VEC4 && /colou?r/i.test(token.text);
    shader.items.push({ kind: "param", variable, isColor, value, doc });
    scope.meanings.set(
      token.text,
      kept === type ? { variable } : { value: convert(read(variable), type) },
    );
  }
}

/** A parameter can be an int, but no uint and no vector of ints. */
function keptAs(type: Type): Type {
  if (type.kind === "vector") return vectorOf("float", type.size);
  return type.name === "uint" ? INT : type;
}

function givenByHost(
  token: Token,
  type: Type,
  isVarying: boolean,
  context: Context,
): Meaning | undefined {
  const { text } = token;
  const definition = (isVarying ? DECLARED_VARYINGS : DECLARED_INPUTS).find(([name]) =>
    name.test(text),
  )?.[1];
  const value =
    hostValue(token, context) ??
    (definition ? hostExpression(definition, context) : sizeOfTexture(text, context));
  if (value?.type === type) return { value };
  if (value && isNumeric(value.type) && isNumeric(type) && type.size <= value.type.size) {
    const part =
      type.size < value.type.size ? select(value, "xyzw".slice(0, type.size), token) : value;
    return { value: convert(part, type) };
  }

  if (isVarying)
    return {
      refusal: unsupported(token, `the varying \`${text}\``, "Spangle has `uv` and `vertexColor`"),
    };
  if (type === TEXTURE && EARLIER_PASS.test(text))
    return { refusal: unsupported(token, "a shader with several passes") };
  if (type === TEXTURE || type.kind === "scalar" || type.kind === "vector") return undefined;
  const hint = "a parameter is a number, a vector or a texture";
  return { refusal: unsupported(token, `a uniform of type \`${type.name}\``, hint) };
}

/** glslCanvas gives `u_tex0Resolution` beside `u_tex0`. */
function sizeOfTexture(name: string, { scope }: Context): Expression | undefined {
  const meaning = scope.meanings.get(name.replace(/Resolution$/, ""));
  if (!meaning || !("variable" in meaning) || meaning.variable.type !== TEXTURE) return undefined;
  return convert(builtin("textureSize", IVEC2, [read(meaning.variable)]), VEC2);
}
