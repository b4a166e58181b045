/**
 * Mipmaps for a Shadertoy buffer. Spangle's buffers have none, so three more buffers hold four levels
 * each, side by side. As in `generateMipmap`, a texel is a bilinear lookup in the level before it.
 */
import { capitalized } from "../../../grammar/names.ts";
import type { Target } from "../passes.ts";
import type { View } from "./views.ts";

const PER_BUFFER = 4;

/** The level from which each of the three starts. Twelve levels are enough for 4,096 pixels. */
export const FIRST_LEVELS = [0, 1, 2].map((i) => i * PER_BUFFER);

export function extentOfLevels(first: number): Target["extent"] {
  return { scale: [2 ** -first, 2 ** -(first + 1)], size: [PER_BUFFER, 1] };
}

/** The pass that draws the levels after `first`, which is in `source`. */
export function levelsCode(buffer: string, source: string, first: number): string {
  return `void mainImage(out vec4 stored, vec2 p) {
    stored = drawLevels(${source}, textureSize(${buffer}, 0), ${first}, ivec2(p));
  }`;
}

/** `holders` are the three buffers. With `clamps`, the buffer repeats and this channel does not. */
export function mipmappedView(
  buffer: string,
  holders: readonly string[],
  { repeats, clamps }: Readonly<Record<"repeats" | "clamps", boolean>>,
): View {
  const name = `${capitalized(buffer)}${clamps ? "Clamped" : ""}`;
  const inHolder = holders.map((holder, i) => {
    const lookup = `sampleHeld(${holder}, full, level, p, ${repeats})`;
    return i < holders.length - 1 ? `level <= ${FIRST_LEVELS[i + 1]} ? ${lookup} : ` : lookup;
  });
  const inside = clamps ? "clamp(p, .5 / vec2(full), 1. - .5 / vec2(full))" : "p";
  return {
    name,
    lookups: {
      sample: `vec4 sample${name}(sampler2D image, vec2 p) {
        return sampleLevel${name}(image, p, levelAt(image, p));
      }`,
      sampleLevel: `vec4 sampleLevel${name}(sampler2D image, vec2 p, float wanted) {
        ivec2 full = textureSize(image, 0);
        float last = min(floor(log2(float(max(full.x, full.y)) + .5)), ${holders.length * PER_BUFFER}.);
        float held = floor(clamp(wanted, 0., last) * 256.) / 256.;
        vec4 color = held < 1. ? textureLod(image, ${inside}, 0.) * (1. - held) : vec4(0.);
        for (int i = 0; i < 2; i++) {
          int level = int(held) + i;
          float weight = 1. - abs(held - float(level));
          if (level > 0 && weight > 0.) color += (${inHolder.join("")}) * weight;
        }
        return color;
      }`,
    },
  };
}

export const MIPMAP_FUNCTIONS: Readonly<Record<string, string>> = {
  levelStart: `int levelStart(ivec2 full, int level) {
    int earlier = (level - 1) & ${PER_BUFFER - 1};
    return (full.x >> level - 1 - earlier) - (full.x >> level - 1) + earlier;
  }`,
  sampleHeld: `vec4 sampleHeld(sampler2D holder, ivec2 full, int level, vec2 p, bool repeats) {
    vec2 size = vec2(levelSize(full, level));
    vec2 at = p * size - .5;
    vec4 taps = floor(at).xyxy + vec4(.5, .5, 1.5, 1.5);
    ivec4 cells = ivec4(repeats ? mod(taps, size.xyxy) : clamp(taps, vec4(.5), size.xyxy - .5));
    cells.xz += levelStart(full, level);
    vec2 t = fract(at);
    vec4 bottom = mix(texelFetch(holder, cells.xy, 0), texelFetch(holder, cells.zy, 0), t.x);
    vec4 top = mix(texelFetch(holder, cells.xw, 0), texelFetch(holder, cells.zw, 0), t.x);
    return mix(bottom, top, t.y);
  }`,
  // The levels in between are being drawn by this same pass, so each tap finds its own way down through them.
  drawLevels: `vec4 drawLevels(sampler2D source, ivec2 full, int first, ivec2 place) {
    int between = 0;
    for (int i = 1; i < ${PER_BUFFER}; i++)
      if (place.x >= levelStart(full, first + 1 + i)) between = i;
    int level = first + 1 + between;
    vec2 at = vec2(place.x - levelStart(full, level), place.y) + .5;
    vec2 centre = at / vec2(levelSize(full, level));
    vec4 sum = vec4(0.);
    if (max(centre.x, centre.y) > 1.) return sum;
    for (int tap = 0; tap < clamp(1 << 2 * between, 1, ${4 ** (PER_BUFFER - 1)}); tap++) {
      vec2 p = centre;
      float weight = 1.;
      for (int down = 0; down < min(between, ${PER_BUFFER - 1}); down++) {
        vec2 size = vec2(levelSize(full, level - 1 - down));
        vec2 side = vec2(ivec2(tap, tap >> 1) >> 2 * down & 1);
        vec2 shares = abs(1. - side - fract(p * size - .5));
        weight *= shares.x * shares.y;
        p = (clamp(floor(p * size - .5) + side, vec2(0.), size - 1.) + .5) / size;
      }
      sum += (first == 0 ? textureLod(source, p, 0.) : sampleHeld(source, full, first, p, false)) * weight;
    }
    return sum;
  }`,
};
