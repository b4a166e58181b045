import { GIFEncoder, applyPalette, quantize } from "gifenc";
import { delayOf, type Animation, type Timing } from "./animation.ts";

/** Each frame has its own 256 colours, and no alpha. */
export function animatedGif({ fps }: Timing): Animation {
  const encoder = GIFEncoder();
  let frame = 0;
  const drain = (): Uint8Array => {
    const bytes = encoder.bytes();
    encoder.stream.reset();
    return bytes;
  };
  return {
    frame({ width, height, data }) {
      const palette = quantize(data, 256);
      const delay = delayOf(frame++, fps, 100) * 10;
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
      return drain();
    },
    end() {
      encoder.finish();
      return drain();
    },
  };
}
