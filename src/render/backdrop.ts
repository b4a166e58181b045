/**
 * Puts a checked program in front of the stage's backdrop, for the renderer and the preview alike.
 *
 *   sceneDepth(p)    =>    backdropDepth(p, size, eye, isShore)
 *   return color;    =>    return backdropCover(color, size, eye, isShore);
 */
import { LIBRARY } from "../check/library.ts";
import { defineFunction, withBody } from "../ir/functions.ts";
import type { Expression, Module } from "../ir/ir.ts";
import { shadeOf, withEntries } from "../ir/module.ts";
import { call } from "../ir/nodes.ts";
import { replaceLookups } from "./surroundings.ts";

/** The last arguments of each function of `backdrop.fx`. */
export type Viewpoint = readonly [size: Expression, eye: Expression, isShore: Expression];

/** Where the backdrop is nearer, the colour becomes clear. To draw an output, call `drawOutput` afterwards. */
export function withBackdrop(checked: Module, viewpoint: Viewpoint): Module {
  function seen(name: string, first: Expression): Expression {
    const args = [first, ...viewpoint];
    return call(LIBRARY.support(name, ...args.map(({ type }) => type)), args, first.span);
  }
  const program = replaceLookups(checked, {
    sceneDepth: ([place]) => seen("backdropDepth", place!),
    sceneColor: ([place], space) =>
      seen(space === "linear" ? "backdropLight" : "backdropColor", place!),
  });
  if (!program.info.readsScene) return program;
  return withEntries(program, (fn) => {
    const last = fn.body.at(-1)!;
    if (fn !== shadeOf(program) || last.kind !== "return") return fn;
    const value = seen("backdropCover", last.value!);
    return defineFunction(withBody(fn, fn.body.with(-1, { kind: "return", value })));
  });
}
