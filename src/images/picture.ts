/** What the readers and writers of images share. */
import type { Image } from "../render/image.ts";

export type Size = Pick<Image, "width" | "height">;

/** A file that is being written. */
export interface Sink {
  readonly size: number;
  /** Adds to the end, or writes over what is at `position`. */
  write(bytes: Uint8Array, position?: number): void;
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

/** The number that stands for 1 in these channels. */
export function fullScaleOf(data: Image["data"]): number {
  return data instanceof Float32Array ? 1 : 2 ** (8 * data.BYTES_PER_ELEMENT) - 1;
}

/** Zeros, of the same type as `data`. */
export function channelsLike<Data extends Image["data"]>(data: Data, length: number): Data {
  return new (data.constructor as new (length: number) => Data)(length);
}

/** The same memory, a byte at a time. */
export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** The sRGB curve, for files in linear light. It goes on above 1 and below 0. */
export function toLinear(srgb: number): number {
  return srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4;
}

export function toSrgb(linear: number): number {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
}

export function mix(from: number, to: number, weight: number): number {
  return from + (to - from) * weight;
}
