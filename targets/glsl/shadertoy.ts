/** The text of Shadertoy's Image tab and, for an effect with buffers, of its other tabs. */
import type { EffectInfo, ParameterInfo } from "../../grammar/effect.ts";
import { call, callHelper, named } from "../code.ts";
import type { Spelling } from "../dialect.ts";
import { RETURNED, allIn, bufferEntries, type Host, type HostEntry } from "../host.ts";
import type { Target } from "../target.ts";
import { BUFFER_LOOKUPS, forBuffers } from "./buffers.ts";
import { glslDialect, glslOf, webglSpellings } from "./dialect.ts";
import { TAB_INPUTS, sizeMacro, tabsOf } from "./shadertoy-tabs.ts";
import { LOOKUPS, SAMPLE_FOLDED } from "./textures.ts";

const SITE_INPUTS = { resolution: "iResolution.xy", time: "iTime", mouse: "iMouse.xy" };

/** A channel cannot mirror, so such a texture is clamped, and read at a place that is folded first. */
const FOLD: HostEntry = {
  stage: "fragment",
  bindings: { lookupPlace: "place" },
  results: { foldedPlace: RETURNED },
  locals: ["place"],
};

function mirrors(parameter: ParameterInfo | undefined): boolean {
  return parameter?.sampling?.wrap === "mirror";
}

const sample: Spelling = (args, { parameter }) =>
  callHelper(mirrors(parameter) ? SAMPLE_FOLDED : LOOKUPS[300].sample, args);

const sampleLevel: Spelling = (args, { parameter }) =>
  callHelper(
    LOOKUPS[300].sampleLevel,
    mirrors(parameter) ? args.with(1, call("spangleFold", [args[1]!])) : args,
  );

function host(info: EffectInfo): Host {
  return {
    color: allIn("srgb"),
    globals: { ...(info.buffers ? TAB_INPUTS : SITE_INPUTS), pressed: "(iMouse.z > 0.0)" },
    parameters: { areGlobal: true, spell: ({ parameter }) => parameter.identifier },
    entryPoints: {
      fragment: {
        stage: "fragment",
        bindings: { pixel: "fragCoord", brightest: "1.0" },
        // Shadertoy shows no alpha.
        results: { overPlain: "fragColor" },
      },
      ...(info.parameters.some(mirrors) && { fold: FOLD }),
      ...bufferEntries(info, { pixel: "fragCoord" }, "fragColor"),
    },
  };
}

const GLSL = glslOf(300);
// Past the edge of a small buffer lies the rest of Shadertoy's.
const { removeTexelBounds: _, ...TRANSFORMS } = GLSL.transforms;

export const shadertoy: Target = {
  ...GLSL,
  title: "Shadertoy",
  transforms: {
    ...TRANSFORMS,
    expandBufferLookups: "A small buffer has only a corner of one of Shadertoy's.",
  },
  dialect: glslDialect(300, {
    ...webglSpellings(300),
    primitives: {
      sample,
      sampleLevel,
      texel: BUFFER_LOOKUPS.texel,
      textureSize: forBuffers(
        ([image]) => call("ivec2", [named(sizeMacro(image!.text))]),
        LOOKUPS[300].textureSize,
      ),
    },
  }),
  host,
  hasBuffers: true,
  refuses: ({ kind }) =>
    kind === "surface"
      ? { what: "a surface", instead: "Shadertoy has no mesh and no lights; use `-t glsl`" }
      : undefined,
  wrap: tabsOf,
};
