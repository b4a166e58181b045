/** A surface's two ways into its code: one that gives linear light, and one that gives sRGB. */
import { INPUTS } from "../../grammar/inputs.ts";
import { finish } from "../glsl/shaders.ts";
import type { Job, Printed } from "../target.ts";
import { braces, lines } from "../text.ts";
import { perFramePartsOf, type PerFrameParts } from "./per-frame.ts";

/** How an engine calls an effect from shaders of its own. */
export interface EngineEntry {
  readonly entry: Printed["shade"];
  readonly perFrame?: PerFrameParts;
}

const SRGB_SHADE = "spangleShade";

/** The fields of a manifest's `glsl`, for a surface that was linked to `webHost`. */
export function linearPartsOf(
  printed: Printed,
  job: Job,
  code: string,
): { code: string; entry: Printed["shade"]; linear: EngineEntry } {
  const { shade, perPixel, entryPoints } = printed;
  const taken = shade.args.map((input) => `${INPUTS[input].type.name} ${input}`);
  const inSrgb = braces(`vec4 ${SRGB_SHADE}(${taken.join(", ")})`, entryPoints["srgbShade"]!.body);
  return {
    code: `${code}\n\n${finish(lines(inSrgb), job)}`,
    entry: { name: SRGB_SHADE, args: shade.args },
    linear: { entry: shade, ...(perPixel && { perFrame: perFramePartsOf(printed, job) }) },
  };
}
