/** Image files as textures. */
import { crc32, deflateRawSync, deflateSync, constants } from "node:zlib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { encodeJpeg, encodeTiff } from "../src/images/stills.ts";
import { CHROMIUM, blankPage } from "./hosts/browser.ts";
import { isHere } from "./hosts/host.ts";
import { agreement } from "./hosts/pictures.ts";
import { decodeImage, encodePng, pixelOf } from "./images.ts";
import { OIIO, SHOW, studio } from "./studio.ts";

const ramp = Array.from({ length: 256 }, (_, i) => [100 + (i % 16), 100 + (i >> 4), 40, 255]);
const RAMP = { width: 16, height: 16, data: Uint8Array.from(ramp.flat()) };
const RAMP_PNG = await encodePng(RAMP);
const plain = (...color) => encodePng({ width: 1, height: 1, data: Uint8Array.of(...color) });

function chunk(name: string, body: Uint8Array) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(body.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** Puts a chunk after a PNG's header. */
const withChunk = (png, added) => Buffer.concat([png.subarray(0, 33), added, png.subarray(33)]);

function pngOf(side: number, interlace: number, data: Uint8Array) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, interlace]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  const chunks = [chunk("IHDR", header), chunk("IDAT", data), chunk("IEND", Buffer.of())];
  return Buffer.concat([RAMP_PNG.subarray(0, 8), ...chunks]);
}

test("a default is found from the effect, and --set from the working folder", async () => {
  const { render, image } = studio({
    "fx/show.fx": SHOW,
    "fx/art/a.png": RAMP_PNG,
    "b.tif": await encodeTiff(RAMP),
    "c.jpg": await encodeJpeg(RAMP),
  });
  for (const [i, set] of ["", " --set image=b.tif", ' --set image="c.jpg"'].entries()) {
    expect(render(`fx/show.fx -o ${i}.png --size 16${set}`).status).toBe(0);
    expect(agreement(await image(`${i}.png`), RAMP)).toBe(1);
  }
});

test("setting one texture does not move another whose path is spelt the same", async () => {
  const { render, run, read, image } = studio({
    "fx/two.fx": `effect Two { param a: texture = "n.png"; param b: texture = white;
      layer only { uv.x < 0.5 ? sample(a, uv) : sample(b, uv) } }`,
    "fx/n.png": await plain(255, 0, 0, 255),
    "n.png": await plain(0, 0, 255, 255),
  });
  render("fx/two.fx --set b=n.png --size 2x1 -o two.png");
  expect([...(await image("two.png")).data]).toEqual([255, 0, 0, 255, 0, 0, 255, 255]);
  run("build", "fx", "--set", "b=n.png", "-t", "web,rsl");
  const paths = JSON.parse(read("out/two.json")).parameters.map(({ path }) => path);
  expect(paths).toEqual(["../fx/n.png", "../n.png"]);
  expect([...(await image("out/two.a.tif")).data]).toEqual([0xffff, 0, 0, 0xffff]);
});

describe.runIf(isHere(CHROMIUM))("as Chromium hands it to WebGL", () => {
  // Hard edges between strong colours, and a colour under every level of alpha.
  const pixels = Array.from({ length: 24 * 16 }, (_, i) => [
    i % 6 < 3 ? 255 : 0,
    (i % 24) * 10,
    Math.floor(i / 24) % 5 < 2 ? 255 : 0,
    [0, 60, 255][i % 3],
  ]);
  const source = () =>
    sharp(Uint8Array.from(pixels.flat()), { raw: { width: 24, height: 16, channels: 4 } });
  const opaque = () => source().removeAlpha();

  const inChromium = async (bytes) =>
    (await blankPage()).evaluate(
      async (numbers) => {
        const image = new Image();
        image.src = URL.createObjectURL(new Blob([Uint8Array.from(numbers)]));
        await image.decode();
        const gl = document.createElement("canvas").getContext("webgl2");
        const [texture, { width, height }] = [gl.createTexture(), image];
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
        gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        const data = new Uint8Array(width * height * 4);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
        return { width, height, data: [...data] };
      },
      [...bytes],
    );

  test.each([
    ...[2, 3, 6, 7].map((orientation) => [
      `a JPEG with orientation ${orientation}`,
      () => opaque().withMetadata({ orientation }).jpeg().toBuffer(),
    ]),
    [
      "a JPEG with subsampled chroma",
      () => opaque().jpeg({ chromaSubsampling: "4:2:0" }).toBuffer(),
    ],
    ["a progressive JPEG", () => opaque().jpeg({ progressive: true }).toBuffer()],
    ["a PNG with clear pixels", () => source().png().toBuffer()],
    ["a PNG with an orientation", () => opaque().withMetadata({ orientation: 6 }).png().toBuffer()],
    ["a PNG with a colour profile", () => opaque().withIccProfile("p3").png().toBuffer()],
    ["a grey PNG with alpha", () => source().toColourspace("b-w").png().toBuffer()],
    ["a PNG with a palette", () => source().png({ palette: true }).toBuffer()],
    [
      "a PNG with a colour key",
      async () =>
        withChunk(await opaque().png().toBuffer(), chunk("tRNS", Buffer.of(0, 255, 0, 0, 0, 255))),
    ],
    ["a lossless WebP", () => source().webp({ lossless: true, exact: true }).toBuffer()],
    ["a lossy WebP", () => source().webp().toBuffer()],
    [
      "a WebP with an orientation",
      () => opaque().withMetadata({ orientation: 6 }).webp().toBuffer(),
    ],
    ["an AVIF", () => opaque().avif({ effort: 0 }).toBuffer()],
    [
      "an AVIF with an orientation",
      () => opaque().withMetadata({ orientation: 6 }).avif({ effort: 0 }).toBuffer(),
    ],
    ["a GIF", () => opaque().gif().toBuffer()],
  ])("%s", async (_, make) => {
    const bytes = await make();
    const [ours, theirs] = [await decodeImage(bytes), await inChromium(bytes)];
    expect([ours.width, ours.height]).toEqual([theirs.width, theirs.height]);
    const errors = theirs.data.map((value, i) => Math.abs(value - ours.data[i]));
    expect(Math.max(...errors)).toBeLessThanOrEqual(2);
  });
});

test("a texture of 16 bits keeps them all, here and in the copy for RenderMan", async () => {
  const data = Uint16Array.of(0x1234, 0x1235, 0xfffe, 0x8001);
  const { render, run, image } = studio({
    "show.fx": SHOW,
    "art/a.png": await encodePng({ width: 1, height: 1, data }),
  });
  render("show.fx --size 1 --depth 16 -o a.png");
  run("build", "show.fx", "-t", "rsl");
  for (const name of ["a.png", "out/show.image.tif"])
    expect((await image(name)).data).toEqual(data);
});

/** Shows a texture of colours on the left, and the same file as data on the right. */
const bothWays = (file: string) => `effect Both {
  param colors: texture = "${file}"; param numbers: texture(data) = "${file}";
  layer a { (uv.x < 0.5 ? sample(colors, uv) : sample(numbers, uv)).rgb } }`;

test("a gamma chunk or a profile changes no number of a data texture", async () => {
  const linear = withChunk(await plain(40, 128, 200, 90), chunk("gAMA", Buffer.of(0, 1, 134, 160)));
  const profiled = await sharp(RAMP_PNG).withIccProfile("p3").png().toBuffer();
  // The same file without the profile, which is the chunk that follows its header.
  expect(profiled.toString("latin1", 37, 41)).toBe("iCCP");
  const bare = Buffer.concat([
    profiled.subarray(0, 33),
    profiled.subarray(45 + profiled.readUInt32BE(33)),
  ]);
  expect([...(await decodeImage(linear, true)).data]).toEqual([40, 128, 200, 90]);
  expect(await decodeImage(profiled, true)).toEqual(await decodeImage(bare, true));
});

describe.runIf(isHere(OIIO))("files from OpenImageIO", () => {
  const EXR = "--pattern fill:top=4,0.25,0,1:bottom=0.1,0.1,0.1,0.5 40x40 4";
  const srgb = (linear) => 1.055 * linear ** (1 / 2.4) - 0.055;
  const close = (values) => values.map((value) => expect.closeTo(value, 2));

  test.each([
    "-d half --compression zip -o a.exr",
    "-d half --compression piz -o a.exr",
    "-d half --compression pxr24 -o a.exr",
    "-d float --compression none -o a.exr",
    "-d float --compression rle --tile 16 16 -o a.exr",
    "-d float -o a.tif",
  ])("linear light above 1, with alpha multiplied in: %s", async (options) => {
    const { tool, image } = studio({});
    tool(`oiiotool ${EXR} ${options}`);
    const read = await image(options.slice(-5));
    expect(pixelOf(read, 3, 0)).toEqual(close([srgb(4), srgb(0.25), 0, 1]));
    expect(pixelOf(read, 3, 39)).toEqual(close([srgb(0.2), srgb(0.2), srgb(0.2), 0.5]));
  });

  test("floats that are data are neither encoded nor divided by the fourth", async () => {
    const { tool, render, run, image } = studio({ "both.fx": bothWays("a.exr") });
    tool("oiiotool --pattern constant:color=0.1,0.2,0.4,0.5 2x2 4 -d float -o a.exr");
    render("both.fx --size 2x1 --depth 16 -o both.png");
    run("build", "both.fx", "-t", "rsl");
    const shares = async (name, x) =>
      pixelOf(await image(name), x, 0)
        .slice(0, 3)
        .map((value) => value / 0xffff);
    const [colors, numbers] = [close([0.2, 0.4, 0.8].map(srgb)), close([0.1, 0.2, 0.4])];
    expect(await shares("both.png", 0)).toEqual(colors);
    expect(await shares("both.png", 1)).toEqual(numbers);
    expect(await shares("out/both.colors.tif", 0)).toEqual(colors);
    expect(await shares("out/both.numbers.tif", 0)).toEqual(numbers);
  });

  test("a cropped EXR keeps its place in the frame", async () => {
    const { tool, image } = studio({});
    tool(`oiiotool ${EXR} --crop 10x5+20+0 -o a.exr`);
    const read = await image("a.exr");
    expect(read).toMatchObject({ width: 40, height: 40 });
    const alphas = [
      [19, 0],
      [20, 0],
      [29, 0],
      [30, 0],
      [20, 5],
    ].map(([x, y]) => pixelOf(read, x, y)[3]);
    expect(alphas).toEqual([0, 1, 1, 0, 0]);
  });

  test("what would be misread or clipped is refused", async () => {
    const { tool, image, run } = studio({ "show.fx": SHOW });
    tool(`oiiotool ${EXR} -d half -o bright.exr -d A=float -o mixed.exr --ch R -o red.exr`);
    await expect(image("mixed.exr")).rejects.toThrow("differ in depth");
    await expect(image("red.exr")).rejects.toThrow("neither R, G and B nor Y");
    expect(run("build", "show.fx", "--set", "image=bright.exr").stderr).toContain("outside 0..1");
  });

  test("a premultiplied TIFF is made straight, and a grey one becomes RGBA", async () => {
    const { tool, image } = studio({});
    tool(
      "oiiotool --pattern constant:color=0.2,0.0667,0,0.2 1x1 4 -d uint8 -o a.tif --ch R -o b.tif",
    );
    expect([...(await image("a.tif")).data]).toEqual([255, 85, 0, 51]);
    expect([...(await image("b.tif")).data]).toEqual([51, 51, 51, 255]);
  });
});

test("a small PNG whose data inflates to a gigabyte takes little memory", () => {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
  const bomb = pngOf(16, 1, Buffer.concat([Buffer.of(0x78, 0x9c), ...Array(1024).fill(megabyte)]));
  const [peak, usual] = [bomb, pngOf(16, 0, deflateSync(Buffer.alloc(16 * 65)))].map((png) =>
    studio({ "show.fx": SHOW, "art/a.png": png }).peakOf("show.fx --size 4", /-> |damaged/),
  );
  expect(usual).toBeGreaterThan(20);
  expect(peak).toBeLessThan(usual + 100);
});

test.each([
  ["no such file", undefined],
  ["not an image of a known kind", "hello"],
  ["Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"],
  ["damaged", RAMP_PNG.subarray(0, -30)],
  ["damaged", (await encodeJpeg(RAMP)).subarray(0, -12)],
  ["damaged", Buffer.of(0x76, 0x2f, 0x31, 0x01, 2)],
  ["30000x30000 is too large", pngOf(30000, 0, Buffer.of(0))],
])("an image that cannot be read is named: %s", (reason, content) => {
  const { render, list } = studio({ "show.fx": SHOW, ...(content && { "art/a.png": content }) });
  const { status, stderr } = render("show.fx");
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^error: cannot read art/a.png, .*\`image\`: .*${reason}`));
  expect(list()).not.toContain("out");
});
