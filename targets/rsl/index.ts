import type { Target } from "../target.ts";
import { FEATURES, RSL } from "./dialect.ts";
import { scene } from "./scene.ts";
import { shader } from "./shader.ts";

export const rsl: Target = {
  title: "RenderMan SL",
  features: FEATURES,
  dialect: RSL,
  color: { parameters: "srgb", textures: "srgb", vertexColor: "srgb", result: "host" },
  global: () => undefined,
  wrap: (printed, job) => [
    { name: `${job.stem}.sl`, text: shader(printed, job) },
    { name: `${job.stem}.rib`, text: scene(printed, job) },
  ],
};
