/**
 * Texture lookups. Until a host supplies uniforms, a `white` or `black` texture is a plain `vec4`,
 * so each lookup has a form for a sampler and a form for a colour.
 */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Printed } from "../target.ts";

export type Version = 100 | 300;

type Lookups = Partial<Record<PrimitiveName, readonly string[]>>;

function lookup(
  result: string,
  name: string,
  rest: string,
  ofImage: string,
  ofColor: string,
): string[] {
  return [
    `${result} ${name}(sampler2D image${rest}) { return ${ofImage}; }`,
    `${result} ${name}(vec4 color${rest}) { return ${ofColor}; }`,
  ];
}

function level(ofImage: string): string[] {
  return lookup("vec4", "spangleSampleLevel", ", vec2 p, float level", ofImage, "color");
}

const LOOKUPS: Readonly<Record<Version, Lookups>> = {
  300: {
    sample: lookup("vec4", "spangleSample", ", vec2 p", "texture(image, p)", "color"),
    sampleLevel: level("textureLod(image, p, level)"),
    texel: lookup("vec4", "spangleTexel", ", ivec2 at", "texelFetch(image, at, 0)", "color"),
    textureSize: lookup("ivec2", "spangleTextureSize", "", "textureSize(image, 0)", "ivec2(1)"),
  },
  100: {
    sample: lookup("vec4", "spangleSample", ", vec2 p", "texture2D(image, p)", "color"),
    sampleLevel: [
      "#ifdef GL_EXT_shader_texture_lod",
      ...level("texture2DLodEXT(image, p, level)"),
      "#else",
      ...level("texture2D(image, p, -16.0)"),
      "#endif",
    ],
    texel: lookup(
      "vec4",
      "spangleTexel",
      ", vec2 size, vec2 at",
      "texture2D(image, (at + 0.5) / size, -16.0)",
      "color",
    ),
  },
};

export function textureLookups({ primitives }: Printed, version: Version): string[] {
  const lookups = Object.entries(LOOKUPS[version]);
  return lookups.flatMap(([name, text]) => (primitives.has(name as PrimitiveName) ? text : []));
}
