/** What the printed code expects round it, in a `.shader` and in an include alike. */
import type { Sampling } from "../../grammar/effect.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { allIn, type Host, type NamedParameter } from "../host.ts";
import type { Lines } from "../text.ts";

const IS_LINEAR = "SpangleIsLinear";

/** A Linear project hands over linear colours and wants them back; a Gamma one, sRGB. */
export const IN_UNITY: Pick<Host, "color" | "leftHanded" | "globals"> = {
  color: allIn("host"),
  leftHanded: true,
  globals: { hostIsLinear: IS_LINEAR },
};

export const COLOR_SPACE: Lines = [
  "#ifdef UNITY_COLORSPACE_GAMMA",
  `static const bool ${IS_LINEAR} = false;`,
  "#else",
  `static const bool ${IS_LINEAR} = true;`,
  "#endif",
];

/** FXC's remarks on speed, and on arithmetic that the author asked for. */
export const DISABLED_WARNINGS = "#pragma warning(disable : 3092 3556 3557 4008 4122)";

/** How a host names the parts of one texture. */
export interface TextureParts {
  readonly image: string;
  readonly sampler: string;
  /** Tiling in `xy`, offset in `zw`. */
  readonly tiling: string | false;
  /** The size in `zw`. */
  readonly texelSize: string;
}

export const LOOKUPS = {
  sample: { result: "float4", name: "SpangleSample", parameters: ["float2 p"] },
  sampleLevel: {
    result: "float4",
    name: "SpangleSampleLevel",
    parameters: ["float2 p", "float level"],
  },
  texel: { result: "float4", name: "SpangleTexel", parameters: ["int2 at"] },
  textureSize: { result: "int2", name: "SpangleTextureSize", parameters: [] },
} as const satisfies Partial<Record<PrimitiveName, unknown>>;

export type Lookup = keyof typeof LOOKUPS;

export const ALL_LOOKUPS = Object.keys(LOOKUPS) as readonly Lookup[];

/** What each lookup returns. */
export type LookupBodies = Readonly<Record<Lookup, string>>;

/** `nearest` reads the full-size image at any distance. */
export function lookupBodies(parts: TextureParts, filter: Sampling["filter"]): LookupBodies {
  const { image, sampler, tiling, texelSize } = parts;
  const tiled = tiling ? `p * ${tiling}.xy + ${tiling}.zw` : "p";
  const at = (level: string): string => `${image}.SampleLevel(${sampler}, ${tiled}, ${level})`;
  return {
    sample: filter === "nearest" ? at("0.0") : `${image}.Sample(${sampler}, ${tiled})`,
    sampleLevel: at(filter === "nearest" ? "0.0" : "level"),
    texel: `${image}.Load(int3(at, 0))`,
    textureSize: `(int2)${texelSize}.zw`,
  };
}

/** The same lookups, with a change to each colour that they read. */
export function withColor(
  bodies: LookupBodies,
  change: (color: string, lookup: Lookup) => string,
): LookupBodies {
  const changed = { ...bodies };
  for (const lookup of ["sample", "sampleLevel", "texel"] as const)
    changed[lookup] = change(bodies[lookup], lookup);
  return changed;
}

/** A part that several includes share. */
export function once(name: string, ...body: readonly Lines[]): Lines {
  return [`#ifndef SPANGLE_${name}`, `#define SPANGLE_${name}`, body, "#endif"];
}

/** An `int` that the host keeps as a float. Left at its default, it is exact however that was rounded. */
export function intFromFloat({ identifier, value: [usual = 0] }: NamedParameter): string {
  const rounded = Math.fround(usual);
  const cast = `int(${identifier})`;
  return rounded === usual ? cast : `(${identifier} == ${rounded}.0 ? ${usual} : ${cast})`;
}
