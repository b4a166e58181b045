/** The entry points of a mesh's shader: what each pass has, and what it wants back. */
import type { EffectInfo, RenderState } from "../../grammar/effect.ts";
import { formulaEntries } from "../hlsl/formulas.ts";
import { DISCARDED, RETURNED, type Bindings, type Host, type HostEntry } from "../host.ts";
import { sceneEntries } from "./scene.ts";
import { CAMERA, FRONT_FACE, LOCALS, MATERIAL, MESH } from "./stages.ts";
import { clockOf, frameOf, varyingsOf } from "./stages.ts";

const MATERIAL_VALUES: Bindings = { decodesMeshColor: "bool(_SpangleSrgbVertices)" };

const VERTEX: Bindings = {
  ...MATERIAL_VALUES,
  ...MESH,
  normalMatrix: "(float3x3)SPANGLE_TO_OBJECT",
  isMirrored: "(unity_WorldTransformParams.w < 0.0)",
  localNormal: "v.normal",
  localTangent: "v.tangent",
  meshColor: "v.color",
  vertexData: "v.uv1",
};

const PIXEL: Bindings = { ...MATERIAL_VALUES, ...CAMERA, ...FRONT_FACE };

/** A pass that only places the mesh has no light. */
const UNLIT_PIXEL: Bindings = { ...PIXEL, ambient: "float3(0.0, 0.0, 0.0)" };

function vertex(bindings: Bindings, results: HostEntry["results"]): HostEntry {
  const locals = [...LOCALS, "world", "facing", "towards", "before", "lastModel"];
  return { stage: "vertex", bindings, results, locals };
}

function fragment(after: string, bindings: Bindings, results: HostEntry["results"]): HostEntry {
  return { stage: "fragment", after, bindings, results, locals: [...LOCALS, "level"] };
}

/** A plain effect is left to the camera's own motion vectors, to keep its file short. */
export function writesMotion({ kind, cutout }: EffectInfo): boolean {
  return kind === "surface" || cutout === true;
}

function depthEntries(info: EffectInfo): Host["entryPoints"] {
  const frame = frameOf(info);
  const cut = info.cutout && { dropped: DISCARDED };
  const placed = {
    worldVertex: (value: string) => `float3 world = ${value};`,
    worldNormal: (value: string) => `float3 facing = ${value};`,
  };
  const last = {
    model: { computed: "transpose(lastModel)" },
    time: `(${clockOf(info)} - unity_DeltaTime.x)`,
  };
  const moved = {
    clipNow: "input.clipNow",
    clipBefore: "input.clipBefore",
    rowSign: "SPANGLE_ROW_SIGN",
    isStill: "SPANGLE_IS_STILL",
  };
  return {
    depthVertex: vertex({ ...frame, ...VERTEX }, placed),
    ...(cut && { depthFragment: fragment("depthVertex", { ...frame, ...UNLIT_PIXEL }, cut) }),
    ...(writesMotion(info) && {
      lastVertex: vertex({ ...frame, ...VERTEX, ...last }, { worldVertex: RETURNED }),
      motionFragment: {
        stage: "fragment",
        bindings: moved,
        results: { motion: RETURNED },
        locals: LOCALS,
      },
    }),
  };
}

export function meshHost(info: EffectInfo, { blend, writesDepth }: RenderState): Host {
  const isSurface = info.kind === "surface";
  const results = {
    ...(info.cutout && { dropped: DISCARDED }),
    [blend === "replace" ? "shown" : "premultiplied"]: RETURNED,
  };
  const frame = frameOf(info);
  const pixel = { ...frame, ...PIXEL };
  // A lightmap has no viewer, so each point is seen head on.
  const baked = { ...pixel, toCamera: "input.meshNormal", frontFacing: "true" };
  return {
    ...MATERIAL,
    lights: { gives: ["mirroredLightPlace", "hostLightColor", "lightFalloff"] },
    entryPoints: {
      vertex: vertex({ ...frame, ...VERTEX }, {}),
      fragment: fragment("vertex", { ...pixel, fogColor: "unity_FogColor.rgb" }, results),
      ...(isSurface && writesDepth && { meta: fragment("vertex", baked, { color: RETURNED }) }),
      ...(writesDepth && depthEntries(info)),
      ...sceneEntries(info),
      ...formulaEntries("particleColor", "particleUv"),
      ...(isSurface && formulaEntries("linearLight")),
      ...(isSurface && writesDepth && formulaEntries("withDecal")),
    },
    varyings: isSurface ? varyingsOf(3, "position", "meshNormal") : varyingsOf(6, "position"),
  };
}
