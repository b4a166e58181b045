// A shot's scene as the image files that an offline renderer takes it in.
import { radianceOf, type Shot } from "./host.ts";

/** An uncompressed TIFF of floats. `at` gives a pixel's channels, counting rows from the top. */
function floatTiff(width: number, height: number, at: (x: number, y: number) => number[]) {
  const pixels = Array.from({ length: width * height }, (_, i) =>
    at(i % width, Math.floor(i / width)),
  );
  const data = Buffer.from(Float32Array.from(pixels.flat()).buffer);
  const channels = pixels[0].length;
  const tags = Object.entries({
    256: width,
    257: height,
    258: 32,
    262: channels === 1 ? 1 : 2,
    273: 8,
    277: channels,
    279: data.length,
    ...(channels === 4 && { 338: 1 }),
    339: 3,
  });
  const directory = Buffer.alloc(6 + tags.length * 12);
  directory.writeUInt16LE(tags.length);
  for (const [i, [tag, value]] of tags.entries()) {
    // Each holds one 32-bit number.
    directory.set(
      Buffer.from(Uint32Array.of(Number(tag) | (4 << 16), 1, value).buffer),
      2 + i * 12,
    );
  }
  const header = Buffer.from(Uint32Array.of(0x2a_4949, 8 + data.length).buffer);
  return Buffer.concat([header, data, directory]);
}

/** Each map by its parameter's name. `inHostSpace` converts one sRGB channel. */
export function mapsOf(
  { sceneColor, sceneDepth, environment }: Shot,
  inHostSpace = (x: number) => x,
) {
  const maps: Record<string, Buffer> = {};
  if (sceneDepth) {
    const { width, height, data } = sceneDepth;
    maps.sceneDepthMap = floatTiff(width, height, (x, y) => [data[y * width + x]]);
  }
  if (sceneColor) {
    const { width, height, data } = sceneColor;
    maps.sceneColorMap = floatTiff(width, height, (x, y) => {
      const [r, g, b, a] = [0, 1, 2, 3].map((i) => data[(y * width + x) * 4 + i] / 255);
      return [...[r, g, b].map(inHostSpace), a];
    });
  }
  // The renderer does its own blurring, so the map is that of a mirror.
  if (environment) {
    maps.environmentMap = floatTiff(256, 128, (x, y) => {
      const [turn, down] = [((x + 0.5) / 128 - 1) * Math.PI, ((y + 0.5) / 128) * Math.PI];
      const ring = Math.sin(down);
      return radianceOf(
        environment,
        [ring * Math.cos(turn), Math.cos(down), ring * Math.sin(turn)],
        0,
      );
    });
  }
  return maps;
}
