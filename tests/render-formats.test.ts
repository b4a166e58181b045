/** What `spangle render` writes, opened in other people's programs. */
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sceneFor } from "../targets/scene.ts";
import { CLI } from "./command.ts";
import { CHROMIUM, browser } from "./hosts/browser.ts";
import { isHere } from "./hosts/host.ts";
import { reference } from "./hosts/reference.ts";
import { pixelOf } from "./images.ts";
import { BALL, CLOCK, FFMPEG, OIIO, studio } from "./studio.ts";
import { effect } from "./support.ts";

const near = (values, most) =>
  values.map((value) => expect.toSatisfy((x) => Math.abs(x - value) <= most, `near ${value}`));

describe.runIf(isHere(OIIO))("deep stills", () => {
  const numbersIn = (tool, file) => {
    const text = String(tool(`oiiotool --iconfig oiio:UnassociatedAlpha 1 --dumpdata ${file}`));
    return [...text.matchAll(/Pixel \(.*?\): ([^(\n]*)/g)].map(([, own]) =>
      own.trim().split(" ").map(Number),
    );
  };

  test.each(["png", "tif"])("a .%s of 16 bits", (ending) => {
    const { render, tool } = studio({ "a.fx": effect("vec4(0.1, 0.1001, uv.y, 0.6)") });
    render(`a.fx -o a.${ending} --size 1x2 --depth 16`);
    expect(numbersIn(tool, `a.${ending}`)).toEqual([
      near([6554, 6560, 49151, 39321], 1),
      near([6554, 6560, 16384, 39321], 1),
    ]);
  });

  test.each([
    [16, 0.002],
    [32, 0.00001],
  ])("an EXR of %i bits is linear, premultiplied, and goes above 1", (depth, most) => {
    const { render, tool } = studio({ "a.fx": effect("vec4(toSrgb(vec3(8, uv.x, uv.y)), 0.5)") });
    render(`a.fx -o a.exr --size 20x37 --depth ${depth}`);
    const wanted = Array.from({ length: 20 * 37 }, (_, i) =>
      near([4, ((i % 20) + 0.5) / 40, (36.5 - Math.floor(i / 20)) / 74, 0.5], most * 2),
    );
    expect(numbersIn(tool, "a.exr")).toEqual(wanted);
  });
});

test("a still WebP loses nothing, and numbered ones are stills", async () => {
  const { render, image, list } = studio({ "a.fx": effect("vec4(uv, 0.3, floor(uv.x * 2))") });
  for (const ending of ["png", "webp"]) render(`a.fx -o a.${ending} --size 33x17`);
  expect(await image("a.webp")).toEqual(await image("a.png"));
  render("a.fx -o f/#.webp --size 4 --frames 2");
  expect(list("f")).toEqual(["0.webp", "1.webp"]);
});

describe.runIf(isHere(CHROMIUM))("animated images, in Chromium", () => {
  async function framesOf(bytes, type) {
    const page = await (await browser()).newPage();
    // The decoder is there only for a secure origin. No request leaves the browser.
    await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto("http://localhost/");
    return page.evaluate(
      async ([numbers, kind]) => {
        const decoder = new ImageDecoder({ data: Uint8Array.from(numbers), type: `image/${kind}` });
        await Promise.all([decoder.tracks.ready, decoder.completed]);
        const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
        const frames = [];
        for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
          const { image } = await decoder.decode({ frameIndex });
          const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext(
            "2d",
          );
          context.drawImage(image, 0, 0);
          frames.push({
            ms: image.duration / 1000,
            color: [...context.getImageData(4, 4, 1, 1).data],
          });
        }
        return { frames, repetitionCount };
      },
      [[...bytes], type],
    );
  }

  test.each([
    ["webp", "webp", 1, 153],
    ["apng", "png", 1, 153],
    ["gif", "gif", 0.6, 255],
  ])(
    "a .%s loops, with each frame's colour, alpha and time",
    async (ending, type, share, alpha) => {
      const { render, bytes } = studio({ "clock.fx": CLOCK });
      render(`clock.fx -o a.${ending} --size 33x31 --fps 5 --frames 5`);
      const frames = [0, 51, 102, 153, 204].map((red) => ({
        ms: 200,
        color: near([red * share, 51 * share, 255 * share, alpha], 4),
      }));
      expect(await framesOf(bytes(`a.${ending}`), type)).toEqual({
        frames,
        repetitionCount: Infinity,
      });
    },
  );
});

describe.runIf(isHere(FFMPEG))("through ffmpeg", () => {
  const RAW = "-f rawvideo -pix_fmt rgba -";
  /** No format can make it small. */
  const NOISE = effect("vec3(hash(pixel + frame * 64))");

  test("an animated PNG holds every frame exactly", () => {
    const { render, tool } = studio({ "ball.fx": BALL });
    render("ball.fx -o a.apng --size 700x400 --fps 4 --duration 0.75");
    const frames = [0, 1, 2].map(
      (i) =>
        reference(BALL, { scene: sceneFor("surface", { width: 700, height: 400, time: i / 4 }) })
          .data,
    );
    expect(tool(`ffmpeg -v error -i a.apng ${RAW}`).equals(Buffer.concat(frames))).toBe(true);
  });

  test.each([
    ["mp4", "", [66, 34], [61, 31, 153, 255]],
    ["webm", "-c:v libvpx-vp9 ", [65, 33], [102, 51, 255, 153]],
  ])(
    "a .%s of an odd size has its frames, its colours and their tags",
    (ending, decoder, [width, height], color) => {
      const { render, tool, list } = studio({ "clock.fx": CLOCK });
      expect(render(`clock.fx -o -a:b.${ending} --size 65x33 --fps 5 --frames 4`).status).toBe(0);
      expect(list()).toEqual([`-a:b.${ending}`, "clock.fx"]);
      const [stream] = JSON.parse(tool(`ffprobe -of json -show_streams ./-a:b.${ending}`)).streams;
      expect(stream).toMatchObject({
        width,
        height,
        pix_fmt: "yuv420p",
        r_frame_rate: "5/1",
        color_range: "tv",
        color_space: "bt709",
        color_primaries: "bt709",
        color_transfer: "iec61966-2-1",
      });
      const data = tool(`ffmpeg -v error ${decoder}-i ./-a:b.${ending} ${RAW}`);
      expect(data.length).toBe(4 * width * height * 4);
      expect(pixelOf({ width, data }, 4, 2 * height + 4)).toEqual(near(color, 4));
      expect(pixelOf({ width, data }, width - 1, 2 * height + 4)).toEqual(
        near([102, 51, 255, 255], 4),
      );
    },
  );

  test("an interrupt leaves an earlier video as it was", async () => {
    const { start, list, read } = studio({ "clock.fx": CLOCK, "a.mp4": "earlier" });
    const { child } = start("render", "clock.fx", "-o", "a.mp4", "--frames", "99999");
    await expect.poll(() => read(list()[0]), { timeout: 60_000 }).toContain("ftyp");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect([list(), read("a.mp4")]).toEqual([["a.mp4", "clock.fx"], "earlier"]);
  });

  test.each(["mp4", "webm", "apng", "gif", "webp", "png", "exr"])(
    "with no room for a .%s, the earlier one stays",
    (ending) => {
      const name = `a.${ending}`;
      const { folder, list, read } = studio({ "noise.fx": NOISE, [name]: "earlier" });
      const several = ending === "png" || ending === "exr" ? "--sheet 2x2" : "--frames 4";
      const script = `trap '' XFSZ; ulimit -f 2; "$0" "$1" render noise.fx -o ${name} --size 64 ${several}`;
      const { status, stderr } = spawnSync("bash", ["-c", script, process.execPath, CLI], {
        cwd: folder,
        encoding: "utf8",
      });
      expect([status, stderr]).toEqual([1, expect.stringContaining(`error: cannot write ${name}`)]);
      expect([list(), read(name)]).toEqual([[name, "noise.fx"], "earlier"]);
    },
  );
});

test.each([
  ["no ffmpeg", "nothing", "not on the PATH"],
  ["an ffmpeg that lacks the encoder", "ffmpeg", "with libx264"],
])("with %s, one message says how to get it, before anything is drawn", (_, name, reason) => {
  const endless = effect("var x = uv.x;\nwhile x >= 0 { x = 1 - x; }\nx");
  const { runWith, folder, list } = studio({ "a.fx": endless, [`bin/${name}`]: "#!/bin/sh\n" });
  chmodSync(join(folder, "bin", name), 0o755);
  const { status, stderr } = runWith(
    { PATH: join(folder, "bin") },
    "render",
    "a.fx",
    "-o",
    "a.mp4",
  );
  expect([status, list()]).toEqual([1, ["a.fx", "bin"]]);
  expect(stderr).toMatch(new RegExp(`^error: .*${reason}.*ffmpeg.org.*\\n$`));
});

describe("flipbooks", () => {
  test("padding repeats each frame's edge, inside its cell", async () => {
    const { render, image } = studio({ "a.fx": effect("vec3(uv, time)") });
    render("a.fx -o sheet.png --size 8 --sheet 2x1 --fps 1 --padding 2");
    render("a.fx -o frame.png --size 4 --time 1");
    const [sheet, frame] = [await image("sheet.png"), await image("frame.png")];
    expect(sheet).toMatchObject({ width: 16, height: 8 });
    const inside = (at) => Math.min(Math.max(at - 2, 0), 3);
    for (let y = 0; y < 8; y++)
      for (let x = 0; x < 8; x++)
        expect(pixelOf(sheet, 8 + x, y)).toEqual(pixelOf(frame, inside(x), inside(y)));
  });

  test("clear pixels take the nearest colour of their own frame", async () => {
    const dots =
      "let x = floor(pixel.x);\nx == 1 ? vec4(1, time, 0, 1) : x == 6 ? vec4(0, time, 1, 0.2) : vec4(0)";
    const { render, image } = studio({ "a.fx": effect(dots) });
    render("a.fx -o a.png --size 8x1 --sheet 2x1 --fps 1");
    const frameOf = (green) => [
      ...[0, 255, 0, 0].map((alpha) => [255, green, 0, alpha]),
      ...[0, 0, 51, 0].map((alpha) => [0, green, 255, alpha]),
    ];
    expect([...(await image("a.png")).data]).toEqual([frameOf(0), frameOf(255)].flat(2));
  });
});

describe("--loop", () => {
  const [SIDE, FRAMES] = [96, 24];
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const spread = (values) => Math.sqrt(mean(values.map((x) => x * x)) - mean(values) ** 2);

  /** One channel of each frame. */
  async function framesOf(body: string, channel: number, option = " --loop") {
    const { render, image } = studio({ "a.fx": effect(body) });
    expect(
      render(`a.fx -o a.png --size ${SIDE} --sheet 1x${FRAMES} --duration 1${option}`).status,
    ).toBe(0);
    const { data } = await image("a.png");
    const values = Array.from(data.filter((_, i) => i % 4 === channel));
    return Array.from({ length: FRAMES }, (_, i) =>
      values.slice(i * SIDE ** 2, (i + 1) * SIDE ** 2),
    );
  }

  test.each([
    ["clouds", "vec3(noise(uv * 24 + vec2(time * 5, 0)))", 0],
    [
      "sparse flakes",
      "vec4(1, 1, 1, smoothstep(0.65, 0.8, noise(uv * 24 + vec2(0, time * 5))))",
      3,
    ],
  ])(
    "%s keep their mean and contrast, and the seam is a step like any other",
    async (_, body, channel) => {
      const frames = await framesOf(body, channel);
      for (const measure of [mean, spread]) {
        const ratios = frames.map((frame) => measure(frame) / measure(frames[0]));
        expect(Math.min(...ratios)).toBeGreaterThan(0.88);
        expect(Math.max(...ratios)).toBeLessThan(1.12);
      }
      const stepsOf = (all) =>
        all.map((frame, i) => mean(frame.map((x, at) => Math.abs(x - all.at(i - 1)[at]))));
      const [seam, ...steps] = stepsOf(frames);
      expect(seam / mean(steps)).toBeLessThan(1.15);
      const [jump] = stepsOf(await framesOf(body, channel, ""));
      expect(jump / seam).toBeGreaterThan(2);
    },
  );

  test("what stands still, or loops already, is left as it is", async () => {
    const body = "vec3(uv.x < 0.5 ? noise(uv * 9) : abs(fract(uv.y + time) - 0.5))";
    const [looped, plain] = [
      (await framesOf(body, 0)).flat(),
      (await framesOf(body, 0, "")).flat(),
    ];
    expect(spread(plain)).toBeGreaterThan(20);
    expect(looped.filter((value, i) => Math.abs(value - plain[i]) > 1)).toEqual([]);
  });
});
