/** One Open Shading Language shader: a whole material, or a pattern that drives a renderer's own. */
import type { Target } from "../target.ts";
import { FEATURES, OSL, oslDialect } from "./dialect.ts";
import { materialHost, patternHost } from "./host.ts";
import { NAMING, isReservedInPattern } from "./names.ts";
import { material, pattern } from "./shader.ts";

const LANGUAGE = {
  title: "OSL",
  features: FEATURES,
  transforms: { addFinalReturns: "`oslc` refuses a function with a result and no `return`." },
  hasOutputs: true,
};

export const osl: Target = {
  ...LANGUAGE,
  dialect: OSL,
  host: materialHost,
  wrap: (printed, job) => [material(printed, job)],
};

export const oslPattern: Target = {
  ...LANGUAGE,
  dialect: oslDialect({ ...NAMING, isReservedParameter: isReservedInPattern }),
  isPattern: true,
  host: patternHost,
  wrap: (printed, job) => [pattern(printed, job)],
};
