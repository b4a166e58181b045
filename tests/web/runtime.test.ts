import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { PAGE, PATIENCE, TILES_PNG, colorAt, expectColor, plain, seen, serve } from "./site.ts";

const CLOCK = "effect Clock { layer all { vec3(time / 255, mouse / 255) } }";

async function mounted(source: string, { files = {}, context = {} } = {}) {
  const main = `import { mount } from "spangle/web";
    import effect from "./effect.fx";
    window.drawn = 0;
    window.canvas = document.querySelector("canvas");
    window.player = mount(canvas, effect, { onDraw: () => drawn++ });`;
  const site = await serve({ "effect.fx": source, "main.js": main, ...files }, context);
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

    await page.evaluate('player.set({ image: "missing.png" })');
    await expect.poll(() => errors, PATIENCE).toContain("Cannot load the image missing.png");
    await expectColor(page, [15, 15, 15]);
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

  test("takes an option that is undefined as left out", async () => {
    const main = `import { mount } from "spangle/web";
      import effect from "./effect.fx";
      mount(document.querySelector("canvas"), effect, { time: undefined, onDraw: (time) => (window.drawn = time) });`;
    const { page } = await mounted(CLOCK, { files: { "main.js": main } });
    expect(await page.evaluate("drawn")).toBeGreaterThan(0);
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
