import type { Printed } from "../target.ts";
import type { Lines } from "../text.ts";
import type { PassParts } from "./mesh-pass.ts";
import type { CameraTextures } from "./scene.ts";
import type { Tags } from "./shaderlab.ts";

/** How one render pipeline says what a mesh's shader needs. A `slot` is a free `TEXCOORD`. */
export interface Pipeline {
  subShader(tags: Tags, state: Lines, ...passes: readonly Lines[]): Lines;
  /** The `LightMode` of a surface's pass, and of one that is drawn just before it. */
  readonly lightModes: { readonly main: string; readonly before: string };
  /** Its headers, and `SPANGLE_TO_OBJECT`: the inverse of the model's matrix. */
  readonly include: Lines;
  /** The header for instanced particles, and its function that sets up their matrices. */
  readonly particles: { readonly header: string; readonly setup: string };
  /** Sets `output.pos` from a point in the world. */
  project(world: string): Lines;
  readonly fog: {
    varying(slot: number): Lines;
    readonly vertex: Lines;
    /** Fades `color` towards `fogColor`, as at `input`. */
    readonly apply: Lines;
  };
  readonly camera: CameraTextures;
  /** What has to come before a pass that reads the scene's colour. */
  readonly grabPass: Lines;
  lighting(printed: Printed, slot: number): Lighting;
  /** The header of `UnityMetaFragment`, and what sets `output.pos` to the place in the lightmap. */
  readonly meta: { readonly header: string; readonly vertex: Lines };
  /** Whether it has a 2D Renderer, which draws no lit pass. */
  readonly has2D: boolean;
  /** The passes by which a solid mesh casts shadows, and writes depth and motion. */
  depthPasses(printed: Printed): readonly PassParts[];
}

/** What a pass adds to light a surface. */
export interface Lighting {
  readonly pragmas: Lines;
  readonly instancingOptions?: string;
  readonly include: Lines;
  readonly varyings: Lines;
  readonly vertex: Lines;
  /** Defines `GATHER_LIGHT`, `START_LIGHTS`, `NEXT_LIGHT`, `PROBE_LIGHT` and, if it is used, the environment. */
  readonly functions: readonly Lines[];
  /** Paints decals over `color`, as at `input`. */
  readonly decals: Lines;
}

/** Works out, once for the pixel, what the other functions give. */
export const GATHER_LIGHT = "void SpangleGatherLight(Varyings input)";

export const START_LIGHTS = "void SpangleStartLights()";

/** `pipeline.fx` says what the three are. */
export const NEXT_LIGHT =
  "bool SpangleNextLight(inout float4 place, inout float3 color, inout float2 falloff)";

/** The ambient light on a surface that faces along `normal`, in linear light. */
export const PROBE_LIGHT = "float3 SpangleProbeLight(float3 normal)";

export const APPLY_FOG = "float3 SpangleFog(Varyings input, float3 color, float3 fogColor)";

export const IF_LIGHTMAPPED = "#if defined(LIGHTMAP_ON) || defined(DYNAMICLIGHTMAP_ON)";

/** The place in the baked lightmap, and in the real-time one. */
export function lightmapVarying(slot: number): Lines {
  return [IF_LIGHTMAPPED, `float4 lightmapUv : TEXCOORD${slot};`, "#endif"];
}

export const LIGHTMAP_PLACES: Lines = [
  IF_LIGHTMAPPED,
  "output.lightmapUv.xy = v.uv1.xy * unity_LightmapST.xy + unity_LightmapST.zw;",
  "output.lightmapUv.zw = v.uv2 * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;",
  "#endif",
];

export function isLit({ lights, primitives }: Printed): boolean {
  return lights || primitives.has("probeLight");
}
