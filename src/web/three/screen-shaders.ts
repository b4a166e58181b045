/** The shaders that cover a whole target: a step of a buffer, and a pass over the picture. */
import { braces, lines, type Lines } from "../../../targets/text.ts";
import type { Manifest, ManifestBuffer, ManifestGlsl } from "../../../targets/web/manifest.ts";
import { PICTURE } from "../../../targets/web/three.ts";
import { SCENE_UNIFORMS } from "../../../targets/glsl/scene.ts";
import {
  OPAQUE_SCENE,
  PIECES,
  SAMPLE,
  SCENE_IS_LINEAR,
  include,
  perFrameParts,
  perPixelParts,
  support,
} from "./glsl.ts";

/** Given an effect, it runs that one's per-frame stage too. */
export function triangleShader(effect?: Manifest): string {
  const [declarations, call] = effect ? perFrameParts(effect) : [];
  return lines(
    "varying vec2 v_uv;",
    declarations && [support(effect!), declarations],
    braces("void main()", PIECES.triangle, "v_uv = gl_Position.xy * 0.5 + 0.5;", call),
  );
}

export const CARRY_SHADER = lines(
  ["varying vec2 v_uv;", "uniform sampler2D from;", "uniform vec2 reach;"],
  braces(
    "void main()",
    "vec2 at = v_uv * reach;",
    "ivec2 cell = ivec2(at * vec2(textureSize(from, 0)));",
    "gl_FragColor = max(at.x, at.y) < 1.0 ? texelFetch(from, cell, 0) : vec4(0.0);",
  ),
);

function shader(effect: Manifest, glsl: ManifestGlsl, scene: Lines, ending: Lines): string {
  const [code, call] = perPixelParts(glsl, (input) => input);
  return lines(
    "varying vec2 v_uv;",
    [support(effect), SAMPLE, scene, code],
    braces(
      "void main()",
      "vec2 pixel = floor(v_uv * u_resolution) + 0.5;",
      Object.entries(PICTURE).map(([input, type]) => `${type} ${input};`),
      braces("", PIECES.picture),
      `vec4 result = ${call};`,
      ending,
    ),
  );
}

export function stepShader(effect: Manifest, { glsl }: ManifestBuffer): string {
  return shader(effect, glsl, false, "gl_FragColor = result;");
}

/** The result goes over the picture, and on in the colour space that the picture came in. */
export function passShader(effect: Manifest): string {
  return shader(effect, effect.glsl, OPAQUE_SCENE, [
    `vec4 given = spangleRead(texture(${SCENE_UNIFORMS.color}, v_uv), ${SCENE_IS_LINEAR});`,
    "result.a = clamp(result.a, 0.0, 1.0);",
    braces("", PIECES.over[effect.blend]),
    braces(
      `if (${SCENE_IS_LINEAR})`,
      "result = gl_FragColor;",
      PIECES.decode,
      include("tonemapping_fragment colorspace_fragment"),
    ),
  ]);
}
