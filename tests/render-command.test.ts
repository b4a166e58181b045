import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { progressBar } from "../src/cli/progress.ts";
import { sceneFor } from "../targets/scene.ts";
import { CLI } from "./command.ts";
import { reference } from "./hosts/reference.ts";
import { encodePng, pixelOf } from "./images.ts";
import { SQUARE, gltfOf, squareOf } from "./models.ts";
import { BALL, CLOCK, SHOW, studio } from "./studio.ts";
import { effect } from "./support.ts";

/** It draws until time 1, and from then on never finishes at the top of the picture. */
const STALLS = effect("var x = uv.x;\nwhile time >= 1 && uv.y > 0.9 { x = 1 - x; }\nx");

function chainOf(length: number) {
  const lets = Array.from({ length }, (_, i) => `let x${i + 1} = sqrt(x${i} + 1);`);
  return effect(`let x0 = uv.x;\n${lets.join("\n")}\nvec3(x${length} / 2)`);
}

describe("stills", () => {
  test("the default is a PNG of 512 by 512 in out/", async () => {
    const { render, image } = studio({ "clock.fx": CLOCK });
    expect(render("clock.fx")).toMatchObject({ status: 0, stderr: "clock.fx -> out/clock.png\n" });
    const picture = await image("out/clock.png");
    expect(picture).toMatchObject({ width: 512, height: 512 });
    expect(pixelOf(picture, 0, 0)).toEqual([0, 51, 255, 153]);
  });

  test("--size, --time, --set and --background reach the picture", async () => {
    const { render, image } = studio({ "clock.fx": CLOCK });
    render("clock.fx -o a.png --size 6x4 --time 0.4 --set level=1 --background #f00");
    expect(pixelOf(await image("a.png"), 5, 3)).toEqual([102, 255, 0, 255]);
    expect(pixelOf(await image("a.png"), 0, 0)).toEqual([163, 153, 153, 255]);
  });

  test("a TIFF keeps its alpha, and a JPEG goes over black", async () => {
    const { render, image } = studio({ "clock.fx": CLOCK });
    for (const ending of ["tif", "jpg"]) render(`clock.fx -o a.${ending} --size 32`);
    expect(pixelOf(await image("a.tif"), 0, 0)).toEqual([0, 51, 255, 153]);
    expect(pixelOf(await image("a.jpg"), 0, 0)[2] / 10).toBeCloseTo(15.3, 0);
  });

  test("any number of threads draws the reference's bytes", async () => {
    const { render, image, bytes } = studio({ "ball.fx": BALL });
    const scene = sceneFor("surface", { width: 301, height: 203, time: 0.08 });
    for (const threads of [1, 2, 5]) {
      const line = `ball.fx -o ${threads}-#.png --size 301x203 --frames 3 --threads ${threads}`;
      expect(render(line).stderr).toMatch(/^ball.fx -> [^\n]*\n$/);
      for (const frame of [0, 1, 2])
        expect(bytes(`${threads}-${frame}.png`).equals(bytes(`1-${frame}.png`))).toBe(true);
    }
    expect(Buffer.from((await image("5-2.png")).data).equals(reference(BALL, { scene }).data)).toBe(
      true,
    );
  });

  test("threads start only for long work", () => {
    const { folder, list } = studio({
      "ball.fx": BALL,
      "mark.cjs": "require('fs').writeFileSync(`thread${require('worker_threads').threadId}`, '')",
    });
    const threadsFor = (...size: string[]) => {
      const args = ["-r", "./mark.cjs", CLI, "render", "ball.fx", "--size", ...size];
      expect(spawnSync(process.execPath, args, { cwd: folder }).status).toBe(0);
      return list().filter((name) => name.startsWith("thread")).length;
    };
    expect(threadsFor("32")).toBe(1);
    expect(threadsFor("1200", "--samples", "4")).toBeGreaterThanOrEqual(
      Math.min(availableParallelism(), 2),
    );
  });
});

describe("animation", () => {
  test("frames are numbered, and spaced by --fps or --duration", async () => {
    const { render, image, list } = studio({ "clock.fx": CLOCK });
    render("clock.fx --size 2 -o a/f.png --frames 3 --fps 5 --time 0.2");
    expect(list("a")).toEqual(["f-0000.png", "f-0001.png", "f-0002.png"]);
    expect(
      await Promise.all(list("a").map(async (name) => (await image(`a/${name}`)).data[0])),
    ).toEqual([51, 102, 153]);
    render("clock.fx --size 2 -o b/f%02d.png --frames 2 --duration 0.8");
    expect(list("b")).toEqual(["f00.png", "f01.png"]);
    expect((await image("b/f01.png")).data[0]).toBe(102);
  });

  test("a flipbook runs from the top left, row by row, and spare cells stay clear", async () => {
    const { render, image } = studio({ "clock.fx": CLOCK });
    render("clock.fx -o a.png --size 4x2 --sheet 3x2 --frames 5 --duration 1");
    const sheet = await image("a.png");
    expect(sheet).toMatchObject({ width: 12, height: 4 });
    const cells = [0, 2].flatMap((y) => [3, 7, 11].map((x) => pixelOf(sheet, x, y)));
    const frames = [0, 51, 102, 153, 204].map((red) => [red, 51, 255, 255]);
    expect(cells).toEqual([...frames, [0, 0, 0, 0]]);
  });

  test("a GIF loops, and keeps a pace that is no whole number of hundredths", () => {
    const { render, bytes } = studio({ "clock.fx": CLOCK });
    render("clock.fx -o a.gif --size 8 --fps 30 --duration 0.2");
    const text = bytes("a.gif").toString("latin1");
    expect(text).toMatch(/^GIF89a[^]*NETSCAPE2\.0[^]*;$/);
    const delays = text.split("!\xf9\x04").map((block) => block.charCodeAt(1));
    expect(delays.slice(1)).toEqual([3, 4, 3, 3, 4, 3]);
  });

  test("memory does not grow with the number of frames", () => {
    const made = studio({ "clock.fx": CLOCK });
    const peakOf = (frames: number) =>
      made.peakOf(`clock.fx -o f/#.png --size 256 --threads 2 --frames ${frames}`);
    const few = peakOf(100);
    expect(few).toBeGreaterThan(20);
    // The 400 more frames are 100 MiB of pixels.
    expect(peakOf(500) - few).toBeLessThan(50);
  });

  test("a chain of 10,000 lets takes little memory", async () => {
    const made = studio({ "a.fx": chainOf(10_000) });
    expect(made.peakOf("a.fx -o a.png --size 4")).toBeLessThan(500);
    // The chain settles on the golden ratio.
    expect(pixelOf(await made.image("a.png"), 0, 0)).toEqual([206, 206, 206, 255]);
  });

  test("10,000 sines in a row take little memory", () => {
    const body = "x = x * 0.5 + sin(x + 1);\n".repeat(10_000);
    const made = studio({ "a.fx": `effect A { layer only { var x = uv.x; ${body} x } }` });
    expect(made.peakOf("a.fx -o a.png --size 4")).toBeLessThan(500);
  });

  test("a chain of 100,000 is refused before it takes much", () => {
    const made = studio({ "a.fx": chainOf(100_000) });
    expect(made.peakOf("a.fx", /^error\[limit\].* more than 50000 statements/)).toBeLessThan(500);
  });

  test("4K frames through sharp take little memory", () => {
    const made = studio({ "clock.fx": CLOCK });
    const peak = made.peakOf("clock.fx -o f/#.jpg --size 3840x2160 --frames 8 --threads 2");
    expect(made.list("f")).toHaveLength(8);
    expect(peak).toBeLessThan(400);
  });
});

describe("nothing is lost", () => {
  test.each([1, 3])("an endless loop on %i threads leaves earlier frames whole", (threads) => {
    const { render, list, read } = studio({ "a.fx": STALLS, "f/0.png": "earlier" });
    const { status, stderr } = render(`a.fx -o f/#.png --frames 3 --fps 2 --threads ${threads}`);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error\[endless\].*\n --> a\.fx:5:1/);
    expect(list("f")).toEqual(["0.png"]);
    expect(read("f/0.png")).toBe("earlier");
  });

  test("an interrupt clears up after itself", async () => {
    const made = studio({ "clock.fx": CLOCK, "f/0.png": "earlier" });
    const { list, read } = made;
    const { child } = made.start("render", "clock.fx", "-o", "f/#.png", "--frames", "99999");
    await expect.poll(() => list("f").length, { timeout: 60_000 }).toBeGreaterThan(2);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(list("f")).toEqual(["0.png"]);
    expect(read("f/0.png")).toBe("earlier");
  });

  test("a texture is not overwritten, by any of its names", async () => {
    const original = await encodePng({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) });
    const { render, bytes, folder } = studio({ "show.fx": SHOW, "art/a.png": original });
    symlinkSync(join(folder, "art/a.png"), join(folder, "1.png"));
    for (const out of ["art/../art/a.png", "#.png --frames 2"]) {
      const { status, stderr } = render(`show.fx -o ${out}`);
      expect([status, stderr]).toEqual([1, expect.stringContaining("is an input")]);
    }
    expect(bytes("art/a.png")).toEqual(original);
  });

  test.each([
    ["clock.fx --size 16384", 2, "too large"],
    ["clock.fx --sheet 32x32", 2, "the size of one frame"],
    ["clock.fx --sheet 2x2 --frames 5", 2, "do not fit"],
    ["clock.fx --frames 2 --fps 2 --duration 2", 2, "leave out `--fps`"],
    ["clock.fx --duration 1e9", 2, "too many"],
    ["clock.fx -o a.gif --fps 60", 2, "to 50 frames"],
    ["clock.fx -o clock.fx", 2, "must end in"],
    ["clock.fx --loop", 2, "needs several frames"],
    ["clock.fx -o a.jpg --depth 16", 2, "8 bits a channel, but not 16"],
    ["clock.fx -o a.mp4 --sheet 2x2", 2, "one still picture"],
    ["clock.fx -o a.webp --size 16384x1", 2, "at most 16383"],
    ["clock.fx --padding 2", 2, "`--sheet`"],
    ["clock.fx --sheet 2x2 --size 8 --padding 4", 2, "leaves nothing"],
    ["clock.fx --samples 0", 2, "from 1 to 16"],
    ["clock.fx --set levl=1", 2, "did you mean `level`"],
    ["missing.fx", 1, "no such file"],
    ["library.fx", 1, "no `effect` or `surface`"],
    ["clock.fx --size 2 -o clock.fx/a.png", 1, "cannot write"],
  ])("%s is refused", (line, code, reason) => {
    const { render, list } = studio({ "clock.fx": CLOCK, "library.fx": "const A = 1;" });
    const { status, stderr } = render(line);
    expect([status, stderr]).toEqual([code, expect.stringContaining(reason)]);
    expect(list()).toEqual(["clock.fx", "library.fx"]);
  });
});

test.each([
  [true, "\r█████░░░░░░░░░░░░░░░ 25%, 10 s left\x1b[K\r\x1b[K"],
  [false, ""],
])("the progress bar waits for long work, and for a terminal: %s", (isTTY, expected) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let written = "";
  const bar = progressBar({ isTTY, columns: 44, write: (text) => (written += text) });
  // Time spent getting ready says nothing of the pace.
  vi.advanceTimersByTime(60_000);
  bar.show(0.1);
  vi.advanceTimersByTime(2000);
  bar.show(0.25);
  bar.clear();
  expect(written).toBe(expected);
});

describe("the stage", () => {
  test("threads draw a displaced mesh's frames as the reference does", async () => {
    const source = `surface Flag cutout 0.5 sides both {
      displace { normal * 0.2 * sin(uv.x * 9 - time * 3) }
      layer only { vec4(pbr(vec3(uv, 0.2)), noise(uv * 5) + 0.1) }
    }`;
    const { render, image } = studio({ "a.fx": source });
    render("a.fx -o #.png --on cloth --size 91x67 --samples 2 --frames 2 --fps 1 --threads 3");
    const scene = { width: 91, height: 67, time: 1, on: "cloth", environment: "studio" } as const;
    expect([...(await image("1.png")).data]).toEqual([
      ...reference(source, { scene }, { samples: 2 }).data,
    ]);
  });

  test.each([
    ["", 255],
    ["--no-backdrop", 51],
    ["--sheet 1x1", 51],
    ["--sheet 1x1 --backdrop", 255],
  ])("an effect that reads the scene, with `%s`, has an alpha of %i", async (options, alpha) => {
    const { render, image } = studio({ "a.fx": effect("vec4(sceneColor(uv).rgb, 0.2)") });
    render(`a.fx -o a.png --size 4 ${options}`.trim());
    expect(pixelOf(await image("a.png"), 1, 1)[3]).toBe(alpha);
  });

  test("--output writes raw numbers to an EXR, and names the outputs that there are", async () => {
    const { render, bytes } = studio({
      "a.fx": "surface A { output all = vec4(-2, 0.5, 3, 7); layer only { vec3(0) } }",
    });
    render("a.fx -o a.exr --output all --on plane --size 1 --depth 32");
    // One pixel does not compress, so the file ends with its A, B, G and R.
    expect([...new Float32Array(Uint8Array.from(bytes("a.exr").subarray(-16)).buffer)]).toEqual([
      7, 3, 0.5, -2,
    ]);
    expect(render("a.fx --output al1")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("did you mean `all`?"),
    });
  });

  test("--on takes a .glb, or a .gltf with its buffer, and says why not", async () => {
    const { json, bin } = gltfOf({
      meshes: [{ primitives: [SQUARE] }],
      images: [{ uri: "gone.png" }],
    });
    const naming = (uri: string) => JSON.stringify({ ...json, buffers: [{ uri }] });
    const { render, image } = studio({
      "a.fx": effect("vertexColor"),
      "red.glb": squareOf(1, 0, 0),
      "m/white.gltf": naming("my%20mesh.bin"),
      "m/my mesh.bin": bin,
      "m/lost.gltf": naming("lost.bin"),
    });
    for (const [model, color] of [
      ["red.glb", [255, 0, 0, 255]],
      ["m/white.gltf", [255, 255, 255, 255]],
    ] as const) {
      render(`a.fx -o a.png --size 16 --on ${model}`);
      const picture = await image("a.png");
      expect([pixelOf(picture, 3, 3), pixelOf(picture, 2, 2)]).toEqual([color, [0, 0, 0, 0]]);
    }
    expect(render("a.fx --on m/lost.gltf")).toMatchObject({
      status: 1,
      stderr:
        "error: cannot read the model m/lost.gltf: its buffer lost.bin: no such file or directory\n",
    });
  });
});
