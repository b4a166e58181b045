/** PNG, JPEG and TIFF. The numbers are taken as they stand: no colour profile is applied. */
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { BadImage, checkSize, type Picture } from "./picture.ts";
import { decodeTiff } from "./tiff.ts";

export { encodeTiff } from "./tiff.ts";

function decodePng(bytes: Buffer): Picture {
  checkSize(bytes.readUInt32BE(16), bytes.readUInt32BE(20));
  return PNG.sync.read(bytes);
}

function decodeJpeg(bytes: Buffer): Picture {
  return jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: 68, maxMemoryUsageInMB: 2048 });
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
  if (!decode) throw new BadImage("it is not a PNG, JPEG or TIFF image");
  try {
    const { width, height, data } = decode(bytes);
    return { width, height, data };
  } catch (cause) {
    if (cause instanceof BadImage) throw cause;
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new BadImage(`it is damaged, or of a kind that is not supported (${detail})`, { cause });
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
