/**
 * Works out derivatives on the screen from those on a renderer's grid of shading points. After this pass
 * `dFdx` and `dFdy` run along the grid's two axes, and each entry point finds once how far a pixel goes along those.
 *
 *   dFdx(x)    =>    dFdx(x) * perPixel[0].x + dFdy(x) * perPixel[0].y
 */
import { VEC3, matrixOf } from "../../grammar/types.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Host } from "../../targets/host.ts";
import type { Library } from "../check/context.ts";
import { defineFunction, usesPrimitive, withBody } from "../ir/functions.ts";
import type { Expression, Fn, Module } from "../ir/ir.ts";
import { call, operate, part, parts, read } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { hostVariable } from "../ir/variables.ts";

/** The point's place in pixels, which the host binds. */
const RASTER = hostVariable("raster", VEC3, { from: "binding", name: "raster" });
const PER_PIXEL = hostVariable("perPixel", matrixOf(2), { from: "binding", name: "perPixel" });

function isSlope(name: PrimitiveName): boolean {
  return name === "dFdx" || name === "dFdy";
}

export function useGridDerivatives(program: Module, host: Host, library: Library): Module {
  const lowered = rewrite(program, {
    keyOf: () => [useGridDerivatives],
    enter: (fn) => usesPrimitive(fn, isSlope),
    expression(node, out) {
      if (node.kind !== "primitive" || !isSlope(node.name)) return node;
      const value = out.share(node.args[0]!, "measured");
      const [alongU, alongV] = parts(part(read(PER_PIXEL), node.name === "dFdx" ? 0 : 1));
      const term = (name: PrimitiveName, slope: string, distance: Expression): Expression =>
        operate("multiply", [out.bind(operate(name, [value], node.span), slope), distance]);
      return operate("add", [term("dFdx", "byU", alongU!), term("dFdy", "byV", alongV!)]);
    },
  });
  const withSteps = (fn: Fn): Fn => {
    const value = call(library.support("gridPerPixel", VEC3), [read(RASTER)], fn.span);
    const steps = { kind: "declare", variable: PER_PIXEL, value } as const;
    return defineFunction(withBody(fn, [steps, ...fn.body]));
  };
  const entryPoints = lowered.entryPoints.map((entry) =>
    Object.hasOwn(host.entryPoints, entry.name) && entry.fn.uses.reads.has(PER_PIXEL)
      ? { ...entry, fn: withSteps(entry.fn) }
      : entry,
  );
  return { ...lowered, entryPoints };
}
