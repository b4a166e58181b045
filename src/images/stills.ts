/** PNG, JPEG and TIFF. The numbers are taken as they stand: no colour profile is applied. */
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import UTIF from "utif2";
import { oversize, type Picture } from "./picture.ts";

/** TIFF's tag for what a fourth channel is, and two of its values. */
const EXTRA_SAMPLES = "t338";
const [PREMULTIPLIED, STRAIGHT] = [1, 2];

/** A reason of our own, as against a library's account of where it stumbled. */
class Refused extends Error {}

function checkSize(width: number, height: number): void {
  const reason = oversize(width, height);
  if (reason) throw new Refused(reason);
}

function decodePng(bytes: Buffer): Picture {
  checkSize(bytes.readUInt32BE(16), bytes.readUInt32BE(20));
  return PNG.sync.read(bytes);
}

function decodeJpeg(bytes: Buffer): Picture {
  return jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: 68, maxMemoryUsageInMB: 2048 });
}

function decodeTiff(bytes: Buffer): Picture {
  const [image] = UTIF.decode(bytes);
  const tag = (name: string): number => Number((image?.[name] as number[] | undefined)?.[0]);
  if (!image || !(tag("t256") * tag("t257") > 0)) throw new Error("it holds no picture");
  checkSize(tag("t256"), tag("t257"));
  UTIF.decodeImage(bytes, image);
  const data = UTIF.toRGBA8(image);
  if (tag(EXTRA_SAMPLES) === PREMULTIPLIED) {
    const clamped = new Uint8ClampedArray(data.buffer);
    for (let i = 0; i < data.length; i++)
      if (i % 4 < 3) clamped[i] = (data[i]! * 255) / data[i | 3]!;
  }
  return { width: image.width, height: image.height, data };
}

/** By the two bytes that a file starts with. */
const DECODERS: ReadonlyMap<string, (bytes: Buffer) => Picture> = new Map([
  ["\x89P", decodePng],
  ["\xff\xd8", decodeJpeg],
  ["II", decodeTiff],
  ["MM", decodeTiff],
]);

/** Throws the reason if it cannot. */
export function decodeImage(bytes: Buffer): Picture {
  const decode = DECODERS.get(bytes.toString("latin1", 0, 2));
  if (!decode) throw new Error("it is not a PNG, JPEG or TIFF image");
  try {
    const { width, height, data } = decode(bytes);
    return { width, height, data };
  } catch (cause) {
    if (cause instanceof Refused) throw cause;
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`it is damaged, or of a kind that is not supported (${detail})`, { cause });
  }
}

export function encodePng({ width, height, data }: Picture): Uint8Array {
  const png = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) };
  // One filter for every row: trying all five takes longer than drawing most effects.
  return PNG.sync.write(png as PNG, { filterType: 2, deflateLevel: 3, deflateStrategy: 0 });
}

/** Drops the alpha. */
export function encodeJpeg(picture: Picture): Uint8Array {
  return jpeg.encode(picture, 92).data;
}

export function encodeTiff({ width, height, data }: Picture): Uint8Array {
  const tags = { [EXTRA_SAMPLES]: [STRAIGHT] } as unknown as UTIF.IFD;
  return new Uint8Array(UTIF.encodeImage(data, width, height, tags));
}
