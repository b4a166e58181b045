import UTIF from "utif2";
import { BadImage, checkSize, type Picture } from "./picture.ts";

const TAGS = {
  width: "t256",
  height: "t257",
  bits: "t258",
  compression: "t259",
  colors: "t262",
  bitOrder: "t266",
  stripStarts: "t273",
  channels: "t277",
  stripLengths: "t279",
  planes: "t284",
  tileStarts: "t324",
  tileLengths: "t325",
  alpha: "t338",
  numberFormat: "t339",
} as const;

const [PREMULTIPLIED, STRAIGHT] = [1, 2];
const COMPRESSIONS = { none: 1, fax3: 3, fax4: 4, lzw: 5, jpeg: 7, zip: 8, packBits: 32773 };
const COLORS = { invertedGrey: 0, grey: 1, rgb: 2, palette: 3, yCbCr: 6 };

/** The bits a channel that the library can read, for each kind of colour. */
const DEPTHS: Readonly<Record<number, readonly number[]>> = {
  [COLORS.invertedGrey]: [1, 8, 16],
  [COLORS.grey]: [1, 2, 8, 16],
  [COLORS.rgb]: [8, 16],
  [COLORS.palette]: [1, 2, 4, 8],
  [COLORS.yCbCr]: [8],
};

function listOf(image: UTIF.IFD, name: keyof typeof TAGS): readonly number[] {
  return (image[TAGS[name]] as number[] | undefined) ?? [];
}

/** Each of the tags that can be left out is then 1. */
function tagOf(image: UTIF.IFD, name: keyof typeof TAGS): number {
  return listOf(image, name)[0] ?? 1;
}

/** What the image has for which the library would give a wrong picture, and no error. */
function unreadable(image: UTIF.IFD): string | undefined {
  const bits = tagOf(image, "bits");
  const channels = tagOf(image, "channels");
  const colors = tagOf(image, "colors");
  const compression = tagOf(image, "compression");
  const isJpeg = compression === COMPRESSIONS.jpeg;
  const isFax = compression === COMPRESSIONS.fax3 || compression === COMPRESSIONS.fax4;
  const depths = DEPTHS[colors];
  if (!Object.values(COMPRESSIONS).includes(compression)) return "this compression";
  if (!depths || (colors === COLORS.yCbCr && !isJpeg)) return "colours other than RGB or grey";
  if (tagOf(image, "numberFormat") !== 1) return "floating-point or signed numbers";
  if (!depths.includes(bits)) return `${bits} bits a channel`;
  if (channels === 2) return "grey or a palette, and alpha";
  if (channels > 4) return "more than four channels";
  if (channels > 1 && tagOf(image, "planes") > 1) return "a plane for each channel";
  if (isJpeg && channels !== 3) return "JPEG compression of grey or alpha";
  return tagOf(image, "bitOrder") !== 1 && !isFax ? "its bits in reverse order" : undefined;
}

/** The library would make the missing part black. */
function isCutShort(image: UTIF.IFD, size: number): boolean {
  const starts = [...listOf(image, "stripStarts"), ...listOf(image, "tileStarts")];
  const lengths = [...listOf(image, "stripLengths"), ...listOf(image, "tileLengths")];
  return starts.some((start, i) => start + (lengths[i] ?? 0) > size);
}

/** The library prints a line of its own for a tiled image. */
function quietly(work: () => void): void {
  const log = console.log;
  console.log = (): void => {};
  try {
    work();
  } finally {
    console.log = log;
  }
}

export function decodeTiff(bytes: Buffer): Picture {
  const [image] = UTIF.decode(bytes);
  if (!image?.[TAGS.width]) throw new Error("it holds no picture");
  checkSize(tagOf(image, "width"), tagOf(image, "height"));
  const unread = unreadable(image);
  if (unread) throw new BadImage(`a TIFF with ${unread} is not supported; save it as a PNG`);
  if (isCutShort(image, bytes.length)) throw new Error("it ends too soon");

  quietly(() => UTIF.decodeImage(bytes, image));
  const data = UTIF.toRGBA8(image);
  if (listOf(image, "alpha")[0] === PREMULTIPLIED) {
    const rounded = new Uint8ClampedArray(data.buffer);
    for (let i = 0; i < data.length; i++)
      if (i % 4 < 3) rounded[i] = (data[i]! * 255) / data[i | 3]!;
  }
  return { width: image.width, height: image.height, data };
}

export function encodeTiff({ width, height, data }: Picture): Uint8Array {
  const tags = { [TAGS.alpha]: [STRAIGHT] } as unknown as UTIF.IFD;
  return new Uint8Array(UTIF.encodeImage(data, width, height, tags));
}
