/**
 * Reads an image as a browser hands it to WebGL: turned as its EXIF says, with straight alpha, with
 * the colour under clear pixels, and with no colour profile applied.
 */
import { whyUnfetched } from "../lfs.ts";
import type { Image } from "../render/image.ts";
import { BadImage, channelsLike, checkSize, fullScaleOf, toSrgb } from "./picture.ts";
import { loadSharp } from "./sharp.ts";

const EXR_MAGIC = Buffer.from([0x76, 0x2f, 0x31, 0x01]);

/** At the file's own depth, and as its own numbers if it `isData`. Throws the reason if it cannot. */
export async function decodeImage(bytes: Uint8Array, isData = false): Promise<Image> {
  const unfetched = whyUnfetched(bytes);
  if (unfetched) throw new BadImage(unfetched);
  const isExr = EXR_MAGIC.equals(bytes.subarray(0, EXR_MAGIC.length));
  // A library that will not load is no fault of the image's.
  if (!isExr) await loadSharp();
  try {
    const image = isExr
      ? (await import("./exr-read.ts")).readExr(bytes, isData)
      : await readRgba(bytes);
    // Floats in a file are linear light.
    const { data } = image;
    if (data instanceof Float32Array && !isData)
      for (let i = 0; i < data.length; i++) if (i % 4 < 3) data[i] = toSrgb(data[i]!);
    return image;
  } catch (cause) {
    if (cause instanceof BadImage) throw cause;
    const [detail = ""] = (cause instanceof Error ? cause.message : String(cause)).split("\n");
    throw new BadImage(reasonFor(detail), { cause });
  }
}

/** From a decoder's own message. */
function reasonFor(detail: string): string {
  if (/unsupported image format|buffer is empty/i.test(detail))
    return "it is not an image of a known kind, such as PNG, JPEG or WebP";
  if (detail.includes("unsupported data channels"))
    return "its channels are neither R, G and B nor Y; save one layer as RGB or RGBA";
  return `it is damaged, or of a kind that is not supported (${detail})`;
}

async function readRgba(bytes: Uint8Array): Promise<Image> {
  const sharp = await loadSharp();
  const options = { ignoreIcc: true, limitInputPixels: false, failOn: "error" } as const;
  const file = sharp(bytes, options);
  const { depth, space, format, ...size } = await file.metadata();
  // Browsers pay no heed to a WebP's orientation.
  if (format !== "webp") file.autoOrient();
  checkSize(size.width, size.height);
  if (depth !== "uchar" && depth !== "ushort" && depth !== "float")
    throw new BadImage("its channels are not 8 or 16 bits without a sign, or floats");

  const kept = { uchar: "srgb", ushort: "rgb16", float: space }[depth];
  const { data, info } = await file
    .toColourspace(kept)
    .raw({ depth })
    .toBuffer({ resolveWithObject: true });
  const Channels = { uchar: Uint8Array, ushort: Uint16Array, float: Float32Array }[depth];
  const length = data.length / Channels.BYTES_PER_ELEMENT;
  const read = new Channels(data.buffer as ArrayBuffer, data.byteOffset, length);
  return { width: info.width, height: info.height, data: asRgba(read, info.channels) };
}

/** From grey or RGB, with or without alpha. */
function asRgba(data: Image["data"], channels: number): Image["data"] {
  if (channels === 4) return data;
  const rgba = channelsLike(data, (data.length / channels) * 4);
  const [step, opaque] = [channels < 3 ? 0 : 1, fullScaleOf(data)];
  for (let from = 0, to = 0; from < data.length; from += channels, to += 4) {
    for (let i = 0; i < 3; i++) rgba[to + i] = data[from + i * step]!;
    rgba[to + 3] = channels === 2 ? data[from + 1]! : opaque;
  }
  return rgba;
}
