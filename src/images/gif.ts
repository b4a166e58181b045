/** An animated GIF, a frame at a time, so that none need be kept. */
import { GIFEncoder, applyPalette, quantize } from "gifenc";
import type { Picture } from "./picture.ts";

export interface GifWriter {
  /** Each gives the next bytes of the file. Alpha is dropped. */
  frame(picture: Picture): Uint8Array;
  end(): Uint8Array;
}

export function gifWriter(fps: number): GifWriter {
  const encoder = GIFEncoder();
  let frames = 0;
  // Delays are whole hundredths of a second, so they vary to keep the pace.
  const startOf = (frame: number): number => Math.round((frame * 100) / fps) * 10;
  const drain = (): Uint8Array => {
    const bytes = encoder.bytes();
    encoder.stream.reset();
    return bytes;
  };
  return {
    frame({ width, height, data }) {
      const palette = quantize(data, 256);
      const delay = startOf(frames + 1) - startOf(frames++);
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
      return drain();
    },
    end() {
      encoder.finish();
      return drain();
    },
  };
}
