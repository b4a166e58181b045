/**
 * Shadertoy's sampling belongs to a channel, and Spangle's to a texture. Where they differ, the channel is
 * a view of the texture, and its lookups go through functions that are written here.
 */
import { capitalized } from "../../../grammar/names.ts";
import { VOLUME_SIZE } from "./stock.ts";

/** A primitive of Spangle's, or the function of `support.ts` that takes three coordinates. */
export type Lookup = "sample" | "sampleLevel" | "texel" | "textureSize" | "sampleCube";

export interface View {
  /** Ends the names of the functions that are made for it. */
  readonly name: string;
  /** The GLSL of a function for each lookup that differs. It is called the lookup's name and then the view's. */
  readonly lookups: Partial<Record<Lookup, string>>;
  /** GLSL for the channel's `iChannelResolution`, where that is not its texture's size. */
  readonly resolution?: string;
}

/** How a channel differs from its texture. Each is named for the word that it adds to the view's name. */
export interface Differences {
  readonly Flipped: boolean;
  readonly Clamped: boolean;
  readonly Nearest: boolean;
  /** The texture has mipmaps, and the channel does not use them. */
  readonly Sharp: boolean;
  readonly Red: boolean;
  readonly Linear: boolean;
}

/** A default texture is no wider than this on any host. */
const BLANK_WIDTH = 4;
export const FACE_SIZE = 1024;

export function isGiven(image: string): string {
  return `textureSize(${image}, 0).x > ${BLANK_WIDTH}`;
}

/** `standIn` is the buffer that is read while the texture has no image. */
export function flatView(differences: Differences, standIn?: string): View | undefined {
  const { Flipped, Clamped, Nearest, Sharp, Red, Linear } = differences;
  const words = Object.entries(differences).flatMap(([word, holds]) => (holds ? [word] : []));
  const name = standIn
    ? `${capitalized(standIn.replace("StandIn", ""))}${words.filter((word) => word !== "Red").join("")}`
    : words.join("");
  if (!name) return undefined;

  const either = (lookup: (image: string) => string): string =>
    standIn ? `(${isGiven("image")} ? ${lookup("image")} : ${lookup(standIn)})` : lookup("image");
  const size = either((image) => `textureSize(${image}, 0)`);
  const color = (lookup: (image: string) => string): string => {
    const stored = Red ? `vec4(${either(lookup)}.r, 0., 0., 1.)` : either(lookup);
    return `return ${Linear ? `decodeSrgb(${stored})` : stored};`;
  };
  const place = [
    (Clamped || Nearest) && `vec2 size = vec2(${size});`,
    Nearest && "p = (floor(p * size) + .5) / size;",
    Clamped && "p = clamp(p, .5 / size, 1. - .5 / size);",
    Flipped && "p.y = 1. - p.y;",
  ]
    .filter(Boolean)
    .join(" ");
  const full = (image: string): string => `textureLod(${image}, p, 0.)`;
  const sample = Sharp || Nearest ? full : (image: string) => `texture(${image}, p)`;
  const level = (image: string): string => `textureLod(${image}, p, level)`;
  const row = Flipped ? `at.y = ${size}.y - 1 - at.y;` : "";

  const changesColor = Red || Linear || standIn !== undefined;
  const lookups: View["lookups"] = {
    sampleLevel: `vec4 sampleLevel${name}(sampler2D image, vec2 p, float level) { ${place} ${color(Sharp || Nearest ? full : level)} }`,
  };
  if (changesColor || place || Sharp)
    lookups.sample = `vec4 sample${name}(sampler2D image, vec2 p) { ${place} ${color(sample)} }`;
  if (changesColor || Flipped)
    lookups.texel = `vec4 texel${name}(sampler2D image, ivec2 at) { ${row} ${color((image) => `texelFetch(${image}, at, 0)`)} }`;
  if (standIn)
    lookups.textureSize = `ivec2 textureSize${name}(sampler2D image) { return ${size}; }`;
  return { name, lookups };
}

/** Slices lie one above the other. Each has its first row again at its top, so that filtering wraps. */
export function volumeView(repeats: boolean, isNearest: boolean): View {
  const name = `Volume${repeats ? "" : "Clamped"}${isNearest ? "Nearest" : ""}`;
  const [size, rows] = [`${VOLUME_SIZE}.`, `${VOLUME_SIZE + 1}.`];
  const place = isNearest ? `floor(p * ${size})` : `p * ${size} - .5`;
  const slice = (z: string): string =>
    `textureLod(image, (at.xy + vec2(.5, .5 + ${rows} * ${z})) / vec2(${size}, ${size} * ${rows}), 0.)`;
  return {
    name,
    resolution: `vec3(${size})`,
    lookups: {
      sampleCube: `vec4 sampleCube${name}(sampler2D image, vec3 p, float level) {
        vec3 at = ${repeats ? `mod(${place}, ${size})` : `clamp(${place}, 0., ${size} - 1.)`};
        float z = floor(at.z);
        return mix(${slice("z")}, ${slice(`mod(z + 1., ${size})`)}, at.z - z);
      }`,
    },
  };
}

/** Shadertoy's flip mirrors a cube map from top to bottom. */
export const MIRRORED_CUBE: View = {
  name: "Mirrored",
  lookups: {
    sampleCube: `vec4 sampleCubeMirrored(sampler2D image, vec3 d, float level) {
      return sampleCube(image, vec3(d.x, -d.y, d.z), level);
    }`,
  },
};

/** Cube A is a buffer of six faces, three across and two up, in OpenGL's order. */
export function facesView(isNearest: boolean): View {
  const name = isNearest ? "FacesNearest" : "Faces";
  return {
    name,
    lookups: {
      textureSize: `ivec2 textureSize${name}(sampler2D image) { return ivec2(${FACE_SIZE}); }`,
      sampleCube: `vec4 sampleCube${name}(sampler2D image, vec3 d, float level) {
        vec3 size = abs(d);
        vec4 face = size.x >= max(size.y, size.z) ? vec4(-d.z * sign(d.x), -d.y, size.x, d.x > 0. ? 0. : 1.)
          : size.y >= size.z ? vec4(d.x, d.z * sign(d.y), size.y, d.y > 0. ? 2. : 3.)
          : vec4(d.x * sign(d.z), -d.y, size.z, d.z > 0. ? 4. : 5.);
        vec2 at = clamp((face.xy / face.z * .5 + .5) * ${FACE_SIZE}., .5, ${FACE_SIZE}. - .5);
        vec2 corner = vec2(mod(face.w, 3.), step(3., face.w)) * ${FACE_SIZE}.;
        return textureLod(image, (corner + ${isNearest ? "floor(at) + .5" : "at"}) / vec2(textureSize(image, 0)), 0.);
      }`,
    },
  };
}

/** Draws Cube A's six faces through the tab's `mainCubemap`. */
export const FACES_CALLER = `void mainImage(out vec4 stored, vec2 facePixel) {
  mainCubemap(stored, gl_FragCoord.xy, vec3(0.), faceDirection(facePixel));
}`;

export const VIEW_FUNCTIONS: Readonly<Record<string, string>> = {
  faceDirection: `vec3 faceDirection(vec2 at) {
    vec2 cell = floor(at / ${FACE_SIZE}.);
    vec2 p = (at / ${FACE_SIZE}. - cell) * 2. - 1.;
    float face = cell.x + 3. * cell.y;
    float side = 1. - 2. * mod(face, 2.);
    return normalize(face < 2. ? vec3(side, -p.y, -p.x * side)
      : face < 4. ? vec3(p.x, side, p.y * side) : vec3(p.x * side, -p.y, side));
  }`,
};
