/** An animated PNG is the frames' own PNG data under other labels, so it loses nothing. */
import { crc32 } from "node:zlib";
import { delayOf, type Animation, type Timing } from "./animation.ts";
import { encodePng } from "./stills.ts";

/** `encodePng` gives the signature and header, one chunk of pixels, and the closing chunk. */
const [HEAD, LABEL, CHECKSUM, TAIL] = [33, 8, 4, 12];
const TICKS_A_SECOND = 1000;

function words(...numbers: readonly number[]): Buffer {
  return Buffer.from(Uint32Array.from(numbers).buffer).swap32();
}

function chunk(name: string, ...parts: readonly Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(name), ...parts]);
  return Buffer.concat([words(body.length - name.length), body, words(crc32(body))]);
}

export function animatedPng({ frames, fps }: Timing): Animation {
  let frame = 0;
  let sequence = 0;
  return {
    frame(picture) {
      const png = encodePng(picture);
      const pixels = png.subarray(HEAD + LABEL, -CHECKSUM - TAIL);
      const delay = delayOf(frame, fps, TICKS_A_SECOND) * 2 ** 16 + TICKS_A_SECOND;
      // The last two bytes say that the frame replaces the one before, alpha and all.
      const place = words(sequence++, picture.width, picture.height, 0, 0, delay);
      const control = chunk("fcTL", place, new Uint8Array(2));
      return Buffer.concat(
        frame++ === 0
          ? [png.subarray(0, HEAD), chunk("acTL", words(frames, 0)), control, chunk("IDAT", pixels)]
          : [control, chunk("fdAT", words(sequence++), pixels)],
      );
    },
    end: () => chunk("IEND"),
  };
}
