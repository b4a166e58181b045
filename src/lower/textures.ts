/** For targets whose functions cannot take a texture: a copy of the function for each one passed. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal } from "../../grammar/problems.ts";
import { TEXTURE } from "../../grammar/types.ts";
import { defineFunction } from "../ir/functions.ts";
import type { Expression, Fn, Program, Variable } from "../ir/ir.ts";
import { call } from "../ir/nodes.ts";
import { rewrite, rewriteBlock } from "../ir/rewrite.ts";
import { rootOf } from "../ir/walk.ts";

function isTexture({ type }: Expression | Variable): boolean {
  return type === TEXTURE;
}

export function specializeTextures(program: Program): Program {
  if (![...program.entry.uses.reads].some(isTexture)) return program;
  const copies = new Map<Fn, Map<string, Fn>>();
  let count = 0;

  function copyOf(fn: Fn, textures: readonly Expression[]): Fn {
    const key = textures.map((texture) => rootOf(texture)!.name).join();
    const byTextures = copies.get(fn) ?? new Map<string, Fn>();
    copies.set(fn, byTextures);
    if (!byTextures.has(key)) {
      if (++count > LIMITS.functionCopies) {
        const message = `passing textures takes more than ${LIMITS.functionCopies} copies of functions`;
        throw new Refusal("limit", fn.span, message);
      }
      const given = new Map(fn.parameters.filter(isTexture).map((p, i) => [p, textures[i]!]));
      const body = rewriteBlock(fn.body, {
        expression: (node) =>
          node.kind === "read" ? (given.get(node.variable) ?? node) : specialize(node),
      });
      const parameters = fn.parameters.filter((parameter) => !isTexture(parameter));
      byTextures.set(key, defineFunction({ ...fn, parameters, body }));
    }
    return byTextures.get(key)!;
  }

  function specialize(node: Expression): Expression {
    if (node.kind !== "call" || !node.args.some(isTexture)) return node;
    const args = node.args.filter((arg) => !isTexture(arg));
    return call(copyOf(node.fn, node.args.filter(isTexture)), args, node.span);
  }

  return rewrite(program, {
    enter: (fn) => !fn.parameters.some(isTexture),
    expression: specialize,
  });
}
