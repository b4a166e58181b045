import UTIF from "utif2";
import { BadImage, checkSize, type Picture } from "./picture.ts";

const TAGS = {
  width: "t256",
  height: "t257",
  compression: "t259",
  colors: "t262",
  channels: "t277",
  planes: "t284",
  alpha: "t338",
} as const;

const [PREMULTIPLIED, STRAIGHT] = [1, 2];
/** None, the two for faxes, LZW, JPEG, ZIP and PackBits. */
const COMPRESSIONS = [1, 3, 4, 5, 7, 8, 32773];
/** The two greys, RGB, a palette and YCbCr. */
const COLORS = [0, 1, 2, 3, 6];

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
  const tag = (name: keyof typeof TAGS): number =>
    (image?.[TAGS[name]] as number[] | undefined)?.[0] ?? 1;
  if (!image?.[TAGS.width]) throw new Error("it holds no picture");
  checkSize(tag("width"), tag("height"));
  // The library would give a wrong picture for these, and no error.
  const unread =
    (!COMPRESSIONS.includes(tag("compression")) && "this compression") ||
    (!COLORS.includes(tag("colors")) && "colours other than RGB or grey") ||
    (tag("channels") === 2 && "grey and alpha") ||
    (tag("channels") > 1 && tag("planes") > 1 && "a plane for each channel");
  if (unread) throw new BadImage(`a TIFF with ${unread} is not supported; save it as a PNG`);

  quietly(() => UTIF.decodeImage(bytes, image));
  const data = UTIF.toRGBA8(image);
  if (image[TAGS.alpha] && tag("alpha") === PREMULTIPLIED) {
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
