/**
 * Renames the shader's declarations that would shadow a built-in name which the output uses.
 *
 *   float ceil(float x) { ... }    =>    fn ownCeil(x: float) -> float { ... }
 */
import { capitalized } from "../../../grammar/names.ts";
import { scalarOf, type Type } from "../../../grammar/types.ts";
import type { Names } from "../names.ts";
import type { Shader } from "../resolve/context.ts";
import type { Expression, Fn, Variable } from "../tree.ts";
import { eachExpression } from "../walk.ts";
import { codeOf, isFunction, type Declared } from "./dependencies.ts";

/** In Spangle a file's names reach upwards too, so they must not be those of what the host gives. */
export function renameVariables(
  variables: readonly Variable[],
  shaders: readonly Shader[],
  rename: (name: string) => string,
): void {
  const given = new Set(
    shaders
      .flatMap(({ inputs, hostParameters }) => [...inputs.values(), ...hostParameters.values()])
      .map(({ name }) => name),
  );
  for (const variable of variables) {
    if (!variable.span.source.standard && given.has(variable.name))
      variable.name = rename(variable.name);
  }
}

/** Takes lowered code, since lowering adds calls of built-in functions too. */
export function renameFunctions(
  declared: readonly Declared[],
  shaders: readonly Shader[],
  names: Names,
): void {
  const hiding = new Set(shaders.flatMap(({ hostFunctions }) => [...hostFunctions.keys()]));
  const own = declared.filter(isFunction).filter(({ span }) => !span.source.standard);
  const overloads = Map.groupBy(own, ({ name }) => name);
  for (const code of declared.map(codeOf)) {
    eachExpression(code, (node) => {
      if (node.kind !== "builtin") return;
      if (overloads.get(node.name)?.some((fn) => mightAccept(fn, node.args))) hiding.add(node.name);
    });
  }
  for (const fn of own)
    if (hiding.has(fn.name)) fn.name = names.temporary(`own${capitalized(fn.name)}`);
}

/** Spangle widens ints, and takes `2` as an int where one is wanted, so more calls fit than in GLSL. */
function mightAccept({ parameters }: Fn, args: readonly Expression[]): boolean {
  const isLike = (a: Type, b: Type): boolean =>
    a === b || (a.kind === b.kind && a.size === b.size && scalarOf(a) !== undefined);
  return (
    parameters.length === args.length &&
    parameters.every(({ type }, i) => isLike(type, args[i]!.type))
  );
}
