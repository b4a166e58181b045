import type { Picture } from "./picture.ts";

/** Encodes a looping animation a frame at a time. Each call gives the next bytes of the file. */
export interface Animation {
  frame(picture: Picture): Uint8Array;
  end(): Uint8Array;
}

export interface Timing {
  readonly frames: number;
  readonly fps: number;
}

/** How long a frame shows, in whole ticks. The rounding is spread over the frames, to keep the pace. */
export function delayOf(frame: number, fps: number, ticksASecond: number): number {
  const startOf = (index: number): number => Math.round((index * ticksASecond) / fps);
  return startOf(frame + 1) - startOf(frame);
}
