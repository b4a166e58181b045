/** The renderer as a target of lowering: scalars only, and only the primitives that have a body. */
import { INPUTS } from "../../grammar/inputs.ts";
import { PRIMITIVES, bodyOf, type PrimitiveName } from "../../grammar/primitives.ts";
import { PORTABLE, type Spellings } from "../../targets/dialect.ts";
import { LIGHT_SOURCE, allIn, type Host } from "../../targets/host.ts";
import type { Fn, Module } from "../ir/ir.ts";
import type { Description } from "../lower/contracts.ts";
import { lower, type LowerOptions } from "../lower/lower.ts";

/** The primitives without a body that the renderer does itself. */
const OWN: readonly PrimitiveName[] = ["dFdx", "dFdy", "texelChannel", "textureExtent"];

function byName(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}

/** `stage.ts` gives each of these values by its name. */
const HOST: Host = {
  color: allIn("srgb"),
  globals: byName(Object.keys(INPUTS)),
  parameters: { areGlobal: true, spell: ({ parameter }) => parameter.name },
  lights: { gives: LIGHT_SOURCE },
  entryPoints: {},
};

const RENDERER: Description = {
  title: "the renderer",
  features: {
    vectors: false,
    integers: "both",
    arrayValues: false,
    structValues: false,
    indexing: "arrays",
    freeLoops: true,
    earlyReturn: true,
    shortCircuits: "all",
    boolValues: true,
    lightLoops: true,
    globals: true,
    textureArguments: true,
  },
  transforms: {},
  host: () => HOST,
  dialect: {
    arrayInitializers: true,
    primitives: Object.fromEntries(
      (Object.keys(PRIMITIVES) as PrimitiveName[]).map((name) => [
        name,
        OWN.includes(name) || bodyOf(name, "float") ? name : PORTABLE,
      ]),
    ) as Spellings,
  },
};

/** Translating to the graph folds constants and drops dead code, so nothing is tidied here. */
export function scalarize(program: Module, inspect?: LowerOptions["inspect"]): Module {
  return lower(program, RENDERER, { optimize: false, inspect }).program;
}

/** The function that works out `results` from `given`, by the formulas of `pipeline.fx`. */
export function formulasOf(
  program: Module,
  given: readonly string[],
  results: readonly string[],
): Fn {
  const entry = { stage: "fragment", bindings: byName(given), results: byName(results) } as const;
  const host = (): Host => ({ ...HOST, globals: {}, entryPoints: { formulas: entry } });
  const empty = { ...program, resources: [], entryPoints: [] };
  return lower(empty, { ...RENDERER, host }, { optimize: false }).program.entryPoints[0]!.fn;
}
