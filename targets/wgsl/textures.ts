/** Texture lookups. WebGPU keeps an image's top row first, and Spangle counts from the bottom. */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Printed } from "../target.ts";
import { braces, type Lines } from "../text.ts";

const IMAGE = "image: texture_2d<f32>";
const WHERE = "image, spangleSampler, vec2f(p.x, 1.0 - p.y)";

const LOOKUPS: readonly (readonly [PrimitiveName, Lines])[] = [
  [
    "sample",
    braces(`fn spangleSample(${IMAGE}, p: vec2f) -> vec4f`, `return textureSample(${WHERE});`),
  ],
  [
    "sampleLevel",
    braces(
      `fn spangleSampleLevel(${IMAGE}, p: vec2f, level: f32) -> vec4f`,
      `return textureSampleLevel(${WHERE}, level);`,
    ),
  ],
  [
    "texel",
    braces(
      `fn spangleTexel(${IMAGE}, at: vec2i) -> vec4f`,
      "return textureLoad(image, vec2i(at.x, i32(textureDimensions(image).y) - 1 - at.y), 0);",
    ),
  ],
];

export function textureLookups({ primitives }: Printed): Lines[] {
  return LOOKUPS.filter(([name]) => primitives.has(name)).map(([, code]) => code);
}
