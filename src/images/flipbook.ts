/** Puts frames in one sheet, so that a filter which reads past a frame's edge finds no other colour. */
import type { Image } from "../render/image.ts";
import { channelsLike, type Size } from "./picture.ts";

export interface Grid {
  readonly columns: number;
  readonly rows: number;
}

/**
 * Gives each clear pixel the colour of the nearest ones that show, ring by ring. Bilinear filtering
 * and mipmaps mix colours without regard to alpha, so whatever was there would make a fringe.
 */
function spreadColors({ width, height, data }: Image): void {
  const UNREACHED = 0xffff;
  const ringOf = new Uint16Array(width * height).fill(UNREACHED);
  const queue = new Int32Array(width * height);
  let queued = 0;
  for (let pixel = 0; pixel < ringOf.length; pixel++) {
    if (data[pixel * 4 + 3]! > 0) ringOf[(queue[queued++] = pixel)] = 0;
  }
  for (let next = 0; next < queued; next++) {
    const pixel = queue[next]!;
    const [x, y, ring] = [pixel % width, Math.floor(pixel / width), ringOf[pixel]!];
    let [red, green, blue, count] = [0, 0, 0, 0];
    for (let row = Math.max(y - 1, 0); row <= y + 1 && row < height; row++) {
      for (let column = Math.max(x - 1, 0); column <= x + 1 && column < width; column++) {
        const other = row * width + column;
        if (ringOf[other] === UNREACHED) ringOf[(queue[queued++] = other)] = ring + 1;
        if (ringOf[other]! >= ring) continue;
        red += data[other * 4]!;
        green += data[other * 4 + 1]!;
        blue += data[other * 4 + 2]!;
        count++;
      }
    }
    if (count === 0) continue;
    data[pixel * 4] = Math.round(red / count);
    data[pixel * 4 + 1] = Math.round(green / count);
    data[pixel * 4 + 2] = Math.round(blue / count);
  }
}

/** Copies a frame, and repeats its outermost pixels for `padding` more on each side. */
function place(
  { width, height, data }: Image,
  sheet: Image,
  left: number,
  top: number,
  padding: number,
): void {
  for (let y = -padding; y < height + padding; y++) {
    const from = Math.min(Math.max(y, 0), height - 1) * width * 4;
    const first = ((top + padding + y) * sheet.width + left + padding) * 4;
    const last = first + (width - 1) * 4;
    sheet.data.set(data.subarray(from, from + width * 4), first);
    for (let step = 4; step <= padding * 4; step += 4)
      sheet.data.copyWithin(first - step, first, first + 4).copyWithin(last + step, last, last + 4);
  }
}

/** From the top left, row by row, as particle systems read them. A `cell` includes its padding. */
export async function flipbookOf(
  frames: AsyncIterable<Image>,
  { columns, rows }: Grid,
  cell: Size,
): Promise<Image> {
  const [width, height] = [cell.width * columns, cell.height * rows];
  let sheet: Image | undefined;
  let index = 0;
  for await (const frame of frames) {
    sheet ??= { width, height, data: channelsLike(frame.data, width * height * 4) };
    // Floats are written multiplied by their alpha, which leaves no colour under a clear pixel.
    if (!(frame.data instanceof Float32Array)) spreadColors(frame);
    const [column, row] = [index % columns, Math.floor(index++ / columns)];
    place(frame, sheet, column * cell.width, row * cell.height, (cell.width - frame.width) / 2);
  }
  return sheet!;
}
