// What the GPU does round a pass's two programs, added to their GLSL.
import type { SceneBlend } from "../../../grammar/effect.ts";
import { stack } from "../../../src/render/mesh/layers.ts";
import type { Picture } from "../host.ts";
import type { Camera } from "./engine.ts";

function after(glsl: string, before: string, statements: string) {
  return `${glsl.replace("void main()", "void host_main()")}
    void main() { ${before} host_main(); ${statements} }`;
}

/** Linear light as sRGB. */
export function encoded(c: string) {
  return `mix(${c} * 12.92, 1.055 * pow(${c}, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, ${c}))`;
}

/** WebGL's clip space is OpenGL's. */
export function projected(vertex: string, { openGl }: Camera) {
  const fromDirect3d =
    "gl_Position.yz = vec2(-gl_Position.y, gl_Position.w - 2.0 * gl_Position.z);";
  return openGl ? vertex : after(vertex, "", fromDirect3d);
}

export interface Target extends Camera {
  linear: boolean;
  /** The pass's colour is multiplied by its alpha, which is undone. */
  premultiplied: boolean;
  /** A value of `CullMode`. */
  cull: number;
  /** Unity turns the faces of a mirrored object round. */
  mirrored: boolean;
  /** What to draw in place of the colour: the depth buffer, or numbers from -1 to 1. */
  shows?: "depth" | "numbers";
}

export function drawn(fragment: string, target: Target) {
  const { linear, premultiplied, cull, mirrored, shows, openGl } = target;
  const front = `(gl_FrontFacing != ${mirrored})`;
  const results = {
    depth: `
      uint z = uint(round(${openGl ? "" : "16777215.0 - "}gl_FragCoord.z * 16777215.0));
      c = vec4(uvec4(z >> 16, z >> 8, z, 255u) & 255u) / 255.0;`,
    numbers: "c = vec4(c.rgb * 0.5 + 0.5, 1.0);",
    color: `
      if (${premultiplied} && c.a > 0.0) c.rgb /= c.a;
      c = clamp(c, 0.0, 1.0);
      if (${linear}) c.rgb = ${encoded("c.rgb")};`,
  };
  return after(
    fragment.replaceAll("gl_FrontFacing", front),
    cull === 0 ? "" : `if (${front} == ${cull === 1}) discard;`,
    `vec4 c = _entryPointOutput; ${results[shows ?? "color"]} _entryPointOutput = c;`,
  );
}

/** One layer of faces over another, as a colour that meets the scene as the two would. */
export function blended(below: Picture, above: Picture, blend: SceneBlend): Picture {
  const [colors, over] = [below, above].map(({ data }) => Float32Array.from(data, (x) => x / 255));
  for (let at = 0; at < colors.length; at += 4) stack(colors, at, over, at, 1, blend, 1);
  return { ...below, data: Uint8Array.from(colors, (x) => Math.round(Math.min(x, 1) * 255)) };
}
