/**
 * The `web` target's host. A surface's code gives linear light, and `main` encodes it, so that an
 * engine which wants linear light has no colour to convert there and back.
 */
import type { EffectInfo } from "../../grammar/effect.ts";
import { INPUTS } from "../../grammar/inputs.ts";
import { webglHost } from "../glsl/host.ts";
import type { Variant } from "../glsl/scene.ts";
import { RETURNED, type Host, type HostEntry } from "../host.ts";

/** How Spangle's runtime wants its shaders. */
export const STAGED: Variant = { version: 300, isStaged: true };

export function webHost(info: EffectInfo): Host {
  const host = webglHost(info, STAGED);
  if (info.kind !== "surface") return host;
  const fragment = host.entryPoints["fragment"]!;
  const { color, ...otherResults } = fragment.results;
  const inputs = Object.keys(INPUTS).filter((name) => !(name in host.globals));
  /** The body of a function that takes the inputs by their own names. */
  const shade: HostEntry = {
    stage: "fragment",
    bindings: Object.fromEntries(inputs.map((name) => [name, name])),
    results: { srgbColor: RETURNED },
  };
  return {
    ...host,
    color: { ...host.color, result: "linear", scene: "srgb" },
    entryPoints: {
      ...host.entryPoints,
      fragment: { ...fragment, results: { ...otherResults, srgbColor: color! } },
      srgbShade: shade,
      frameVertex: { stage: "vertex", bindings: {}, results: {} },
      frameFragment: { ...shade, after: "frameVertex" },
    },
  };
}
