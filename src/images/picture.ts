/** RGBA, 8 bits a channel, straight alpha, the top row first. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** The most pixels in a picture, drawn or read, are those of a square with this side. */
const LARGEST_SQUARE = 8192;

/** Why a picture of this size is refused, if it is. */
export function oversize(width: number, height: number): string | undefined {
  return width * height > LARGEST_SQUARE ** 2
    ? `${width}x${height} is too large: a picture can have as many pixels as ${LARGEST_SQUARE}x${LARGEST_SQUARE}`
    : undefined;
}

/** Says why an image cannot be read. */
export class BadImage extends Error {}

export function checkSize(width: number, height: number): void {
  const reason = oversize(width, height);
  if (reason) throw new BadImage(reason);
}
