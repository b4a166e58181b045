/** The GLSL that goes round an effect's code in each shader for `WebGLRenderer`. */
import type { InputName } from "../../../grammar/inputs.ts";
import { SCENE_HEADERS, SCENE_UNIFORMS } from "../../../targets/glsl/scene.ts";
import { braces, type Lines } from "../../../targets/text.ts";
import type { EngineEntry, Manifest } from "../../../targets/web/manifest.ts";
import type { ManifestGlsl, ManifestParameter } from "../../../targets/web/manifest.ts";
import type { ThreePieces } from "../../../targets/web/three.ts";
import compiled from "../../link/three-pieces.ts?computed";
import { textureUniforms } from "./textures.ts";

export const PIECES = compiled as ThreePieces;

export function include(chunks: string): Lines {
  return chunks.split(/\s+/).map((chunk) => `#include <${chunk}>`);
}

/** A texture's name stands for three arguments, those of its `Binding`. */
function declare({ kind, uniform, length }: ManifestParameter): Lines {
  const declarator = length ? `${uniform}[${length}]` : uniform;
  if (kind !== "texture") return `uniform ${kind === "color" ? "vec4" : kind} ${declarator};`;
  const [image, isLinear, emulated] = textureUniforms(uniform);
  return [
    `uniform sampler2D ${image};`,
    `uniform bool ${isLinear};`,
    `uniform vec2 ${emulated};`,
    `#define ${uniform} ${image}, ${isLinear}, ${emulated}`,
  ];
}

const FUNCTIONS: Lines = [
  PIECES.code,
  braces("vec2 spanglePixel()", PIECES.pixel),
  braces("vec3 spanglePoint(vec3 given)", PIECES.point),
  braces("vec3 spangleDirection(vec3 given)", PIECES.direction),
  braces("vec4 spangleRead(vec4 given, bool isLinear)", PIECES.encode),
];

const LOOKUPS = `
vec2 spanglePlace(sampler2D image, vec2 emulated, vec2 given) {
if (emulated.x == 0.0) return given;
${PIECES.place}
}
vec4 spangleSampleLevel(sampler2D image, bool isLinear, vec2 emulated, vec2 p, float level) { return spangleRead(textureLod(image, spanglePlace(image, emulated, p), level), isLinear); }
vec4 spangleTexel(sampler2D image, bool isLinear, vec2 emulated, ivec2 at) { return spangleRead(texelFetch(image, at, 0), isLinear); }
ivec2 spangleTextureSize(sampler2D image, bool isLinear, vec2 emulated) { return textureSize(image, 0); }`;

/** Only a pixel has this. The level comes from the place as it was before it was wrapped. */
export const SAMPLE = `
vec4 spangleSample(sampler2D image, bool isLinear, vec2 emulated, vec2 p) {
if (emulated.x == 0.0) return spangleRead(texture(image, p), isLinear);
return spangleRead(textureGrad(image, spanglePlace(image, emulated, p), dFdx(p), dFdy(p)), isLinear);
}`;

/** What the effect's own code needs before it, in either stage. */
export function support({ parameters, buffers }: Manifest): Lines {
  return [
    ["uniform vec2 u_resolution;", "uniform float u_time;", "uniform vec2 u_mouse;"],
    parameters.map(declare),
    buffers?.map(({ uniform }) => `uniform highp sampler2D ${uniform};`),
    FUNCTIONS,
    LOOKUPS,
  ];
}

/** The way into the code that suits three.js best. A manifest of format version 1 has only one. */
function engineEntryOf(glsl: ManifestGlsl): EngineEntry {
  return glsl.linear ?? glsl;
}

/** What a vertex shader declares after `support`, and calls, to run an effect's per-frame stage. */
export function perFrameParts({ glsl }: Manifest): [declarations: string, call: string] | [] {
  const { perFrame } = engineEntryOf(glsl);
  return perFrame ? [perFrame.vertex.code, "spanglePerFrame();"] : [];
}

/** The effect's code and the call of it, in a fragment shader that follows such a vertex shader. */
export function perPixelParts(
  glsl: ManifestGlsl,
  spell: (input: InputName) => string,
): [declarations: Lines, call: string] {
  const { entry, perFrame } = engineEntryOf(glsl);
  const { name, args } = perFrame?.entry ?? entry;
  const given = args.map((arg) =>
    entry.args.includes(arg as InputName) ? spell(arg as InputName) : `v_${arg}`,
  );
  return [[perFrame?.varyings, glsl.code], `${name}(${given.join(", ")})`];
}

export const SCENE_IS_LINEAR = "spangleSceneIsLinear";

export const OPAQUE_SCENE: Lines = [
  `uniform highp sampler2D ${SCENE_UNIFORMS.depth}, ${SCENE_UNIFORMS.color};`,
  `uniform vec3 ${SCENE_UNIFORMS.range};`,
  `uniform bool ${SCENE_IS_LINEAR};`,
  braces(SCENE_HEADERS.depth, PIECES.sceneDepth),
  braces(
    SCENE_HEADERS.color,
    `return spangleSampleLevel(${SCENE_UNIFORMS.color}, ${SCENE_IS_LINEAR}, vec2(0.0), place, 0.0);`,
  ),
];

export function readsOfScene({ scene }: Manifest, map: "color" | "depth"): boolean {
  return scene?.some(({ uniform }) => uniform === SCENE_UNIFORMS[map]) === true;
}
