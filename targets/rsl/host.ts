/** RenderMan's view of a shading point, in whole shaders and in functions that one includes. */
import type { EffectInfo } from "../../grammar/effect.ts";
import { ARRIVING_LIGHT, allOutputs } from "../host.ts";
import type { Binding, Bindings, Host, HostEntry } from "../host.ts";
import { yieldingName } from "../shader-names.ts";
import type { Lines } from "../text.ts";
import { spellOutput, spellParameter } from "./parameters.ts";

/** Where the point was before it moved. The displacement shader hands it to the surface shader. */
export const REST = "spangleRest";

/** The code for the texture coordinates, the shading normal and the object's space. */
type Spellings = readonly [s: string, t: string, normal: string, space: string];

function inWorld(transform: string, value: string): Binding {
  return { computed: `color(${transform}("world", ${value}))` };
}

/** The two variables that carry `vertexData`. */
export function vertexDataOf(info: EffectInfo): [xyz: string, w: string] {
  const name = yieldingName("vertexData", info);
  return [name, `${name}_w`];
}

function commonBindings(info: EffectInfo, [s, t, normal, space]: Spellings): Bindings {
  return {
    st: [s, t],
    stStepA: { computed: [`Du(${s})`, `Du(${t})`] },
    stStepB: { computed: [`Dv(${s})`, `Dv(${t})`] },
    stepA: inWorld("vtransform", "dPdu"),
    stepB: inWorld("vtransform", "dPdv"),
    localPosition: { computed: `color(transform(${space}, P))` },
    meshNormal: inWorld("ntransform", normal),
    resolution: ["resolution_x", "resolution_y"],
    mouse: ["mouse_x", "mouse_y"],
    time: "seconds",
    tint: "Cs",
    opacity: "Os",
    vertexData: vertexDataOf(info),
  };
}

function vertexBindings(info: EffectInfo, spellings: Spellings): Bindings {
  return { ...commonBindings(info, spellings), restPosition: inWorld("transform", "P") };
}

/** A displacement shader leaves `N` alone, but the renderer works `dPdu` and `dPdv` out again. */
function fragmentBindings(info: EffectInfo, spellings: Spellings): Bindings {
  return {
    ...commonBindings(info, spellings),
    ...(info.displaces && {
      stepA: inWorld("vtransform", `Du(${REST})`),
      stepB: inWorld("vtransform", `Dv(${REST})`),
      localPosition: { computed: `color(transform(${spellings[3]}, ${REST}))` },
    }),
    position: inWorld("transform", "P"),
    toCamera: inWorld("vtransform", "-I"),
    ndc: { computed: 'color(transform("NDC", P))' },
    raster: { computed: 'color(transform("raster", P))' },
    depth: { computed: 'zcomp(transform("camera", P))' },
    // As the renderer culls: by the true normal, turned to the side of the shading normal.
    frontFacing: { computed: "step((Ng . I) * (Ng . N), 0)" },
    ambient: { computed: "ambient()" },
  };
}

/** What comes before the body of a surface that reads where its point was. */
export function restPoint({ displaces }: EffectInfo, reads: ReadonlySet<string>): Lines {
  const isRead = displaces && (reads.has("localPosition") || reads.has("stepA"));
  return isRead && [`point ${REST} = P;`, `displacement("${REST}", ${REST});`];
}

/** RSL's own variables behind each value, which a function has to declare. */
export const EXTERNS: Readonly<Record<string, readonly string[]>> = {
  position: ["point P"],
  restPosition: ["point P"],
  localPosition: ["point P"],
  ndc: ["point P"],
  raster: ["point P"],
  depth: ["point P"],
  toCamera: ["vector I"],
  frontFacing: ["vector I", "normal N", "normal Ng"],
  stepA: ["point P", "vector dPdu"],
  stepB: ["vector dPdv"],
  tint: ["color Cs"],
  opacity: ["color Os"],
};

function hostOf(
  { displaces }: EffectInfo,
  space: "host" | "linear",
  fragment: HostEntry,
  vertex: HostEntry,
): Host {
  return {
    color: { parameters: "srgb", textures: "srgb", vertexColor: space, result: space },
    globals: {},
    parameters: { areGlobal: false, spell: spellParameter },
    spellOutput,
    maps: { lookups: ["sceneDepth", "sceneColor", "environmentLight"], studio: space === "host" },
    lights: { gives: ARRIVING_LIGHT },
    entryPoints: { fragment, ...(displaces && { vertex }) },
  };
}

function inCurrentSpace(offset: string): string {
  return `vtransform("world", "current", vector(${offset}))`;
}

export function shaderHost(info: EffectInfo): Host {
  const spellings = ["s", "t", "N", "spangleSpace"] as const;
  const hostIsLinear = "linearOutput";
  const fragment: HostEntry = {
    stage: "fragment",
    bindings: { ...fragmentBindings(info, spellings), snaps: "snapToPixels", hostIsLinear },
    results: {
      emitted: "Ci",
      ...(info.blend !== "add" && { blocked: "Oi" }),
      ...(info.blend !== "normal" && { alpha: "effectAlpha" }),
      ...allOutputs(info),
    },
    locals: [REST],
  };
  return hostOf(info, "host", fragment, {
    stage: "vertex",
    bindings: { ...vertexBindings(info, spellings), hostIsLinear },
    results: { offset: (value) => `P += ${inCurrentSpace(value)};` },
    locals: [REST],
  });
}

export function includeHost(info: EffectInfo): Host {
  const spellings = ["spangleU", "spangleV", "spangleN", '"object"'] as const;
  const locals = ["spangleS", "spangleT", ...spellings, "spangleResult", "spangleAlpha", REST];
  const fragment: HostEntry = {
    stage: "fragment",
    bindings: fragmentBindings(info, spellings),
    results: { color: ["spangleResult", "spangleAlpha"], ...allOutputs(info) },
    locals,
  };
  return hostOf(info, "linear", fragment, {
    stage: "vertex",
    bindings: vertexBindings(info, spellings),
    results: { offset: (value) => `return ${inCurrentSpace(value)};` },
    locals,
  });
}
