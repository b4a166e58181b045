import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LIGHTS } from "../../targets/scene.ts";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { reference } from "../hosts/reference.ts";
import { agreement, toSrgb } from "../hosts/pictures.ts";
import { DYES, DYE_STEPS, SAMPLED, WRONG_DYES, sampledPicture } from "./site.ts";
import { PAGE, PATIENCE, TILES_PNG, colorAt, expectColor, hosted, plain, seen } from "./site.ts";
import { LATE_FRAMES, MOVING, TILES_SVG, expectTiles, quarters } from "./site.ts";

const CLOCK = "effect Clock { layer all { vec3(time / 255, mouse / 255) } }";

async function mounted(source: string, { files = {}, context = {} } = {}) {
  const main = `import { mount } from "spangle/web";
    import effect from "./effect.fx";
    window.drawn = 0;
    window.canvas = document.querySelector("canvas");
    window.player = mount(canvas, effect, { onDraw: () => drawn++ });`;
  const site = await hosted({ "effect.fx": source, "main.js": main, ...files }, context);
  await site.page.waitForFunction("window.drawn > 0");
  /** How often it draws in the next five frames, once it has had five to settle. */
  const draws = () =>
    site.page.evaluate(async () => {
      const wait = async () => {
        for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
        return window.drawn;
      };
      return -(await wait()) + (await wait());
    });
  return { ...site, draws };
}

describe.runIf(isHere(CHROMIUM))("mount", () => {
  test("takes each kind of value, and refuses a wrong one by name", async () => {
    const source = `effect Kinds {
      param paint: color = #000; param constructor: float = 1; param count: int = 0;
      param lit: bool = false; param more: vec3 = vec3(0); param image: texture = black;
      layer all { paint.rgb * constructor + more + (count + (lit ? 5 : 0)) / 255.0 + texel(image, ivec2(0)).rgb }
    }`;
    const { page, errors, draws } = await mounted(source, { files: { "tiles.png": TILES_PNG } });
    const steps = [
      ['{ paint: "#f80" }', [255, 136, 0]],
      ['{ paint: "#204060ff", constructor: 0.5 }', [16, 32, 48]],
      ["{ paint: [0.4, 0, 0], count: 10, lit: true, more: [0, 0.2, 0] }", [66, 66, 15]],
      ['{ paint: undefined, more: undefined, image: "tiles.png" }', [35, 55, 235]],
      [
        "{ image: window.dot = new ImageData(Uint8ClampedArray.of(0, 85, 0, 255), 1) }",
        [15, 100, 15],
      ],
      ["{ image: (dot.data.fill(35, 0, 3), dot) }", [50, 50, 50]],
    ];
    for (const [values, color] of steps) {
      await page.evaluate(`player.set(${String(values)})`);
      await expectColor(page, color);
    }
    expect(await draws()).toBe(0);
    await expect(page.evaluate("player.set({ pain: 1 })")).rejects.toThrow('no parameter "pain"');
    for (const wrong of ['paint: "#12345"', "paint: [1, 2]", 'count: "1"', 'lit: "no"', "image: 1"])
      await expect(page.evaluate(`player.set({ ${wrong} })`)).rejects.toThrow("so it cannot be");
    expect(errors).toEqual([]);

    // An image that is no longer shown is let go of.
    await page.evaluate(`window.made = [];
      window.Image = new Proxy(Image, { construct: (Own) => (made.push(new WeakRef(new Own())), made.at(-1).deref()) })`);
    for (const slide of [1, 2, 3]) {
      await page.evaluate(`player.set({ image: "tiles.png?${slide}" })`);
      await page.waitForFunction(`made[${slide - 1}]?.deref().complete`);
    }
    const kept = async () => {
      await page.requestGC();
      return page.evaluate("made.map((image) => !!image.deref())");
    };
    await expect.poll(kept, PATIENCE).toEqual([false, false, true]);

    await page.evaluate('player.set({ image: "missing.png" })');
    await expect.poll(() => errors, PATIENCE).toContain("Cannot load the image missing.png");
    await expectColor(page, [15, 15, 15]);
  });

  test("takes an enum by name and an array by its elements", async () => {
    const { page } = await mounted(DYES);
    for (const [values, color] of DYE_STEPS) {
      await page.evaluate(`player.set(${values})`);
      await expectColor(page, [...color]);
    }
    for (const [values, message] of WRONG_DYES)
      await expect(page.evaluate(`player.set(${values})`)).rejects.toThrow(message);
  });

  test("wraps and filters each texture as it says, from an image, a canvas or a video", async () => {
    const { page, errors } = await mounted(SAMPLED, { files: { "tiles.png": TILES_PNG } });
    const agrees = (share: number) =>
      expect
        .poll(async () => agreement(await seen(page), sampledPicture()), PATIENCE)
        .toBeGreaterThanOrEqual(share);
    await agrees(1);
    await page.evaluate(`(async () => {
      const bitmap = await createImageBitmap(await (await fetch("tiles.png")).blob());
      const sheet = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
      const pen = sheet.getContext("2d");
      const video = Object.assign(document.createElement("video"), { muted: true, srcObject: sheet.captureStream() });
      pen.fillRect(0, 0, 2, 2);
      await video.play();
      player.set({ tiled: video, blocks: sheet, folded: sheet });
      player.draw();
      window.paint = () => pen.drawImage(bitmap, 0, 0);
    })()`);
    await expectColor(page, [0, 0, 0]);
    await page.evaluate("paint()");
    await agrees(1);
    expect(errors).toEqual([]);
  });

  test("draws a surface in its scene: its sides, its vertices, what is behind it and the studio", async () => {
    const sources = {
      glass:
        "surface Glass sides both { layer all { vec4(frontFacing ? vec3(1, 0, 0) : vec3(0, 0, 1), 0.5) } }",
      front:
        "surface Front { layer all { vec4(frontFacing ? vec3(1, 0, 0) : vec3(0, 0, 1), 0.5) } }",
      // Only a plane with vertices inside it can bulge.
      bulge: `surface Bulge cutout 0.5 {
        param height: float = 0;
        displace { normal * height * step(length(uv - 0.5), 0.2) }
        layer all { vec4(toLinear(vec3(depth / 5)), step(0, height)) }
      }`,
      mirror: "surface Mirror { layer all { environment(vec3(-1, 1, 1), 0.9) } }",
    };
    const scene = { width: 1, height: 1, time: 0, on: "plane", environment: "studio" } as const;
    const studio = reference(sources.mirror, { scene }).data.subarray(0, 3);
    const files = Object.entries(sources).map(([name, source]) => [`${name}.fx`, source]);
    const mist =
      "effect Mist { layer all { vec3((sceneDepth(screenUv) - depth) / 5, sceneColor(screenUv).ga) } }";
    const { page, errors } = await mounted(mist, { files: Object.fromEntries(files) });
    const image = (bytes: string) => `new ImageData(Uint8ClampedArray.of(${bytes}), 1)`;
    const load = (name: string) => `player.load((await import("/${name}.fx")).default)`;
    const triangle =
      "{ a_position: [-1, -1, 1.5, 1, -1, 1.5, 0, 1, 1.5], a_normal: [0, 0, 1, 0, 0, 1, 0, 0, 1], a_uv: [0, 0, 0, 0, 0, 0] }";
    for (const [script, color] of [
      ["", [255, 0, 0]],
      [
        `player.set({ "scene.depth": ${image("204, 0, 0, 255")}, "scene.color": ${image("0, 70, 0, 255")} })`,
        [122, 70, 255],
      ],
      ['player.set({ "scene.range": [2, 10, 0] })', [79, 70, 255]],
      [
        `player.set({ "scene.range": [0, 255, 1], "scene.depth": ${image("5, 128, 0, 255")} })`,
        [77, 70, 255],
      ],
      [load("glass"), [128, 0, 64]],
      [load("front"), [128, 0, 0]],
      [`${load("bulge")}; player.on = "plane"; player.set({ height: 1 })`, [153, 153, 153]],
      ["player.set({ height: -1 })", [0, 0, 0]],
      [`player.on = ${triangle}; player.set({ height: 0 })`, [128, 128, 128]],
      [load("mirror"), studio],
      ['player.set({ "scene.environment": "none" })', LIGHTS.ambient.map((x) => toSrgb(x) * 255)],
    ] as const) {
      await page.evaluate(`(async () => { ${script} })()`);
      await expectColor(page, [...color]);
    }
    expect(errors).toEqual([]);
  });

  test("follows the canvas's size and the pixel ratio, even with no style", async () => {
    const context = { deviceScaleFactor: 2 };
    const { page, draws } = await mounted(plain("#f00"), { context });
    const size = () => page.evaluate("[canvas.width, canvas.height]");
    expect(await size()).toEqual([192, 128]);
    await page.setViewportSize({ width: 50, height: 40 });
    await expect.poll(size, PATIENCE).toEqual([100, 80]);
    await page.evaluate("player.pixelRatio = 0.5");
    await expect.poll(size, PATIENCE).toEqual([25, 20]);
    await page.evaluate('canvas.style = ""; player.pixelRatio = 3');
    await draws();
    expect(await size()).toEqual([75, 60]);
  });

  test("draws only while it plays on screen, and stops for good when destroyed", async () => {
    const files = { "index.html": `${PAGE}<div style="height: 900px"></div>` };
    const { page, draws } = await mounted(CLOCK, { files });
    expect(await draws()).toBeGreaterThan(3);
    await page.evaluate("scrollTo(0, 800)");
    expect(await draws()).toBe(0);
    await page.evaluate("scrollTo(0, 0)");
    expect(await draws()).toBeGreaterThan(3);

    await page.evaluate("player.paused = true; player.time = 77");
    await page.mouse.move(30, 14);
    await expectColor(page, [77, 30, 50]);
    expect(await draws()).toBe(0);
    await page.evaluate("player.destroy(); player.paused = false");
    expect(await draws()).toBe(0);
  });

  test("stands still for a user who asks for reduced motion, unless told to play", async () => {
    const { page, draws } = await mounted(CLOCK, { context: { reducedMotion: "reduce" } });
    expect([await draws(), await page.evaluate("player.time")]).toEqual([0, 0]);
    await page.evaluate("player.paused = false");
    expect(await draws()).toBeGreaterThan(3);
  });

  test("has a cap on its pixels, and fits the picture to the canvas as it is told", async () => {
    const source = `effect Frame {
      layer all { vec3(uv.x < 0.5 ? uv.yx : mouse / resolution, resolution.x / 255) }
    }`;
    const { page } = await mounted(source);
    const expectAt = (x: number, y: number, color: number[]) =>
      expect
        .poll(async () => colorAt(await seen(page), x / 96, y / 64), PATIENCE)
        .toEqual(color.map((value) => expect.closeTo(value, -0.5)));
    await page.mouse.move(32, 16);
    await page.evaluate('player.fit = "contain"');
    await expectAt(15, 0, [0, 0, 0]);
    await expectAt(16, 0, [253, 2, 64]);
    await expectAt(79, 0, [64, 191, 64]);
    await page.evaluate('player.fit = "cover"');
    await expectAt(0, 0, [211, 1, 96]);
    await expectAt(95, 0, [85, 170, 96]);
    await page.evaluate("player.aspect = 3");
    await expectAt(0, 0, [253, 64, 192]);
    await page.evaluate("player.maxPixels = 24 * 16; player.draw()");
    expect(await page.evaluate("[canvas.width, canvas.height]")).toEqual([24, 16]);
  });

  test("runs an effect's per-frame stage, and draws what the renderer does", async () => {
    const source = `effect Dots {
      param spread: float = 1;
      layer all {
        var sum = vec3(0);
        for i in 0..4 {
          let place = 0.5 + 0.4 * spread * vec2(fbm(vec2(time, i)), fbm(vec2(i, -time)));
          sum += vec3(0.02, 0.01, 0.005) / (0.05 + distance(uv, place));
        }
        sum
      }
    }`;
    const { page } = await mounted(source);
    await page.evaluate(`import("/effect.fx").then(({ default: effect }) => {
      effect.glsl.main = "unused";
      player.load(effect);
      Object.assign(player, { paused: true, time: 2 }).set({ spread: 0.5 });
    })`);
    const scene = { width: 96, height: 64, time: 2, on: "plane" } as const;
    const wanted = reference(source.replace("float = 1", "float = 0.5"), { scene });
    await expect.poll(async () => agreement(await seen(page), wanted), PATIENCE).toBe(1);
  });

  test("takes an option that is undefined as left out", async () => {
    const main = `import { mount } from "spangle/web";
      import effect from "./effect.fx";
      mount(document.querySelector("canvas"), effect, { time: undefined, onDraw: (time) => (window.drawn = time) });`;
    const { page } = await mounted(CLOCK, { files: { "main.js": main } });
    expect(await page.evaluate("drawn")).toBeGreaterThan(0);
  });

  test("shows each frame after a month, and plays a manifest that knows only `u_time`", async () => {
    const files = { "stored.json": readFileSync("tests/web/stored-manifest.json") };
    const { page, errors } = await mounted(MOVING, { files });
    for (const [time, color] of LATE_FRAMES) {
      await page.evaluate(`player.paused = true; player.time = ${time}`);
      await expectColor(page, color);
    }
    await page.evaluate(`player.time = 100.25;
      fetch("stored.json").then((file) => file.json()).then(player.load)`);
    await expectColor(page, [64, 191, 0]);
    expect(errors).toEqual([]);
  });

  test("reads pictures that WebGL would refuse or turn over", async () => {
    const files = { "tiles.png": TILES_PNG, "tiles.svg": TILES_SVG };
    const { page, errors } = await mounted(quarters("black"), { files });
    await page.evaluate(`window.tiles = async (width, height, alpha = 1) => {
        const sheet = Object.assign(document.createElement("canvas"), { width, height });
        const pen = Object.assign(sheet.getContext("2d"), { imageSmoothingEnabled: false, globalAlpha: alpha });
        pen.drawImage(await createImageBitmap(await (await fetch("tiles.png")).blob()), 0, 0, width, height);
        return sheet;
      };
      window.over = canvas.getContext("webgl2").getParameter(WebGL2RenderingContext.MAX_TEXTURE_SIZE) + 100`);
    for (const [image, alpha] of [
      ['"tiles.svg"', 1],
      ["(await tiles(over, 8)).toDataURL()", 1],
      ["await tiles(8, over)", 1],
      ['(await tiles(over, 8)).getContext("2d").getImageData(0, 0, over, 8)', 1],
      ["await createImageBitmap(await tiles(2, 2, 0.5))", 0.5],
      ['await createImageBitmap(await tiles(2, 2, 0.5), { premultiplyAlpha: "none" })', 0.5],
    ] as const) {
      await page.evaluate("player.set({ image: undefined })");
      await expectColor(page, [0, 0, 0]);
      await page.evaluate(`(async () => player.set({ image: ${image} }))()`);
      await expectTiles(page, alpha);
    }
    expect(errors).toEqual([]);
  });

  test("plays another player's canvas, moving or still, on the page or off it", async () => {
    const main = `import { mount } from "spangle/web";
      import effect from "./effect.fx";
      import clock from "./clock.fx";
      import tiles from "./tiles.fx";
      window.drawn = window.sourceDrawn = 0;
      window.other = document.createElement("canvas");
      window.player = mount(document.querySelector("canvas"), effect, { paused: true, values: { image: other }, onDraw: () => drawn++ });
      window.source = mount(other, tiles, { onDraw: () => sourceDrawn++ });
      window.clock = clock;`;
    const files = {
      "main.js": main,
      "clock.fx": CLOCK,
      "tiles.fx": quarters('"tiles.png"'),
      "tiles.png": TILES_PNG,
    };
    const { page, errors, draws } = await mounted(quarters("black"), { files });
    await expectTiles(page);
    expect(await draws()).toBe(0);
    await page.evaluate(
      "source.set({ image: new ImageData(Uint8ClampedArray.of(9, 99, 0, 255), 1) })",
    );
    await expectColor(page, [9, 99, 0]);

    await page.evaluate("player.paused = false; source.load(clock)");
    await expect.poll(() => page.evaluate("source.time"), PATIENCE).toBeGreaterThan(0.2);
    await page.evaluate(
      'document.body.append(other); other.style = "position: fixed; top: 0; width: 4px"',
    );
    await draws();
    const ahead = await page.evaluate("sourceDrawn - drawn");
    await draws();
    expect(await page.evaluate("sourceDrawn - drawn")).toBe(ahead);
    await page.evaluate("source.paused = true; source.time = 77");
    await expectColor(page, [77, 0, 0]);
    expect(errors).toEqual([]);
  });

  test("comes back from a lost context with its values", async () => {
    const { page, errors } = await mounted(plain("#f00"));
    await page.evaluate(`window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      new Promise((lost) => (canvas.addEventListener("webglcontextlost", lost), loser.loseContext()))`);
    await page.evaluate('player.set({ paint: "#0080ff" })');
    expect(colorAt(await seen(page))).not.toEqual([0, 128, 255]);
    await page.evaluate("loser.restoreContext()");
    await expectColor(page, [0, 128, 255]);
    expect(errors).toEqual([]);
  });

  test.for([
    ["normal", [114, 50, 50]],
    ["add", [164, 100, 100]],
    ["multiply", [75, 50, 50]],
  ] as const)("meets the page behind it with blend %s", async ([blend, color]) => {
    const files = { "index.html": PAGE.replace("black", "#646464") };
    const source = `effect Red blend ${blend} { layer all { vec4(0.5, 0, 0, 0.5) } }`;
    const { page } = await mounted(source, { files });
    await expectColor(page, [...color]);
  });
});
