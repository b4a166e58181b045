import { plainName } from "../shader-names.ts";
import type { Target } from "../target.ts";
import { FEATURES, RSL } from "./dialect.ts";
import { include } from "./include.ts";
import { NAMING } from "./names.ts";
import { scene } from "./scene.ts";
import { shader } from "./shader.ts";

export const rsl: Target = {
  title: "RenderMan SL",
  features: FEATURES,
  dialect: RSL,
  color: { parameters: "srgb", textures: "srgb", vertexColor: "host", result: "host" },
  global: () => undefined,
  wrap: (printed, job) => [
    { name: `${job.stem}.sl`, text: shader(printed, job) },
    scene(printed, job),
  ],
};

export const rslInclude: Target = {
  ...rsl,
  dialect: {
    ...RSL,
    // Several effects may be included together.
    naming: { ...NAMING, global: (name, effect) => `fx_${effect.name}_${plainName(name)}` },
    // A caller is free to paint any parameter across the surface.
    uniform: { qualifier: "uniform ", holdsFor: () => false },
  },
  color: { ...rsl.color, vertexColor: "linear", result: "linear" },
  wrap: (printed, job) => [{ name: `${job.stem}.h`, text: include(printed, job) }],
};
