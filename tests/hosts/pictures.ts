// Comparing pictures.
import type { Picture } from "./host.ts";

/** The largest difference in each pixel, out of 255. Colour counts as far as its alpha shows it. */
export function differences(a: Picture, b: Picture): number[] {
  if (a.width !== b.width || a.height !== b.height) throw new Error("the sizes differ");
  const gaps: number[] = [];
  for (let at = 0; at < a.data.length; at += 4) {
    const [alphaA, alphaB] = [a.data[at + 3], b.data[at + 3]];
    let gap = Math.abs(alphaA - alphaB);
    for (let i = at; i < at + 3; i++)
      gap = Math.max(gap, Math.abs(a.data[i] * alphaA - b.data[i] * alphaB) / 255);
    gaps.push(Math.round(gap));
  }
  return gaps;
}

/** The share of pixels that are within 2/255 of each other. */
export function agreement(a: Picture, b: Picture): number {
  const all = differences(a, b);
  return all.filter((difference) => difference <= 2).length / all.length;
}

/** A picture that is all one colour would agree with another such for the wrong reason. */
export function isFlat({ data }: Picture): boolean {
  return data.every((value, i) => Math.abs(value - data[i % 4]) <= 4);
}

/** Upside down: OpenGL counts rows from the bottom. */
export function flipped({ width, height, data }: Picture): Picture {
  const [turned, stride] = [new Uint8Array(data.length), width * 4];
  for (let row = 0; row < height; row++)
    turned.set(data.subarray(row * stride, (row + 1) * stride), (height - 1 - row) * stride);
  return { width, height, data: turned };
}

/** A picture as it crosses to a page: one string goes far faster than a list of numbers. */
export function packed({ width, height, data }: Picture) {
  return { width, height, data: data.toBase64() };
}

/** A mesh's attributes likewise, each as 32-bit floats. */
export function packedMesh(mesh: Record<string, readonly number[]>) {
  const pack = (numbers) => new Uint8Array(new Float32Array(numbers).buffer).toBase64();
  return Object.fromEntries(Object.entries(mesh).map(([name, numbers]) => [name, pack(numbers)]));
}

/** A normal map of unit vectors, which red and green tilt. Some hosts store only those two. */
export function asNormals({ width, height, data }: Picture): Picture {
  const normals = Array.from({ length: width * height }, (_, pixel) => {
    const tilt = [data[pixel * 4] - 128, data[pixel * 4 + 1] - 128, 255];
    return [...tilt.map((x) => Math.round(127.5 * (1 + x / Math.hypot(...tilt)))), 255];
  });
  return { width, height, data: Uint8Array.from(normals.flat()) };
}

export const toLinear = (x: number) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
export const toSrgb = (x: number) => (x <= 0.0031308 ? x * 12.92 : 1.055 * x ** (1 / 2.4) - 0.055);

/** What a host binds for a texture that has no image. */
export function onePixel(color: readonly number[]): Picture {
  return { width: 1, height: 1, data: Uint8Array.from(color, (x) => Math.round(x * 255)) };
}
