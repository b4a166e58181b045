/** A program ready to run, as plain data that can be sent to another thread. */
import type { SceneBlend } from "../../grammar/effect.ts";
import type { InputName } from "../../grammar/inputs.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Scalar } from "../../grammar/types.ts";

/** A loop or a long function: where a pixel's steps are counted. */
export type Site = "while" | "for" | "function";

export interface Kernel {
  /** The body of a function of `stdlib`, `foreign` and `heap`, which gives `shade` and `limit`. */
  readonly code: string;
  /** The primitives that it leaves to their bodies, under the names that it calls them by. */
  readonly bodies: readonly (readonly [name: string, PrimitiveName, Scalar])[];
  /** What the heap starts with, and how many bytes of it are used. */
  readonly data: readonly (readonly [address: number, bytes: Uint8Array])[];
  readonly heapSize: number;
  readonly sites: readonly Site[];
  readonly inputs: readonly InputName[];
  readonly derivatives: boolean;
  readonly blend: SceneBlend;
}

/** Where each number of one sample is, in floats. The heap starts with `BATCH` such records. */
export const VARYING = {
  uv: 0,
  pixel: 2,
  position: 4,
  normal: 7,
  tangent: 10,
  bitangent: 13,
  view: 16,
} as const;
export const COVERED = 19;
export const RESULT = 20;
export const RECORD = 24;
export const BATCH = 256;

/** After the records, the direction and colour of the light that is being looked at. */
export const LIGHT = RECORD * BATCH;
export const FREE = LIGHT + 6;

/** The operations that one pixel may take: about a second's worth. */
export const STEPS = 2 ** 30;
