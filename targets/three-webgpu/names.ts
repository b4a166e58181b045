/** What the `three-webgpu` target's code and `spangle/three/webgpu` agree on. */
import type { PrimitiveName } from "../../grammar/primitives.ts";

export function valueName(value: string): string {
  return `spangle_${value}`;
}

/** Each texture has lookups of its own. */
export function lookupName(primitive: PrimitiveName, uniform?: string): string {
  return valueName(uniform ? `${primitive}_${uniform}` : primitive);
}

export const LIGHTS = {
  count: "spangleLightCount",
  directions: "spangleLightDirection",
  colors: "spangleLightColor",
};

export const MAIN = "spangleMain";

export const PLACE = "spanglePlace";

export interface NodeEntry {
  /** The function `MAIN`, which takes nothing. */
  readonly main: string;
  /** The functions that it calls. Left out, they are those of `fragment`. */
  readonly code?: string;
  /** The values that it needs of the host. */
  readonly reads: readonly string[];
}

/** An effect in one language. */
export interface NodeCode {
  readonly fragment: NodeEntry;
  readonly vertex?: NodeEntry;
  readonly screen?: NodeEntry;
  /** One for each buffer. */
  readonly steps: readonly NodeEntry[];
  /** The function `PLACE`, which is `emulatedPlace` of `effects/std/internal/web.fx`. */
  readonly place?: string;
}

export type NodeCodes = Readonly<Record<"glsl" | "wgsl", NodeCode>>;
