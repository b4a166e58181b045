import { once } from "node:events";
import { chmodSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TARGETS } from "../../targets/index.ts";
import { sceneFor } from "../../targets/scene.ts";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { agreement } from "../hosts/pictures.ts";
import { reference } from "../hosts/reference.ts";
import { decodeImage } from "../images.ts";
import { build } from "../support.ts";
import { LIT, PATIENCE, TILES_PNG, expectColor, seen } from "../web/site.ts";
import { MIXER, addressOf, png, previewing } from "./page.ts";

test("a hidden layer is not drawn, but what it sets still counts", () => {
  const source = `effect A {
    var n = 0;
    layer ground { vec3(0, 0, 1) }
    layer count for i in 0..3 { n += 0.2; 1 }
    layer top { vec4(n, 0, 0, 0.4) }
  }`;
  const draw = (...hide: string[]) => {
    const output = build(source, { target: "glsl", hide });
    const scene = sceneFor("effect", { width: 1, height: 1 });
    return [output.effect.opaque, ...reference(source, { scene }, { hide }).data];
  };
  expect(draw("count")).toEqual([true, 61, 0, 153, 255]);
  expect(draw("count", "ground")).toEqual([false, 153, 0, 0, 102]);
  expect(draw("count", "ground", "top")).toEqual([false, 0, 0, 0, 0]);
});

describe.runIf(isHere(CHROMIUM))("the preview", () => {
  test("follows saves, imports and images, with errors over the last good picture", async () => {
    const source = `import { RED } from "../lib/red.fx";
      effect A { param image: texture = black; layer all { vec3(RED, 0, 0) + texel(image, ivec2(0)).rgb } }`;
    const files = { "fx/a.fx": source, "lib/red.fx": "const RED = 1;" };
    const { folder, write, shows, alert, page, running } = await previewing(files, "fx/a.fx");
    await shows(255, 0, 0);
    const { width, height } = await page.locator(".stage canvas").boundingBox();
    expect(width).toBe(height);
    write("lib/red.tmp", "const RED = 0.4;");
    renameSync(join(folder, "lib/red.tmp"), join(folder, "lib/red.fx"));
    await shows(102, 0, 0);

    write("fx/a.fx", source.replace("RED, 0, 0", "RED, frac(0), 0"));
    await alert().toMatch(/fx\/a\.fx:2:\d+.*fract/s);
    await shows(102, 0, 0);
    write("fx/a.fx", source.replace("black", '"art/tiles.png"'));
    await alert().toContain("cannot use the image art/tiles.png");
    write("fx/art/tiles.png", TILES_PNG);
    await shows(122, 40, 220);

    rmSync(join(folder, "lib"), { recursive: true });
    await alert().toContain("there is no file lib/red.fx");
    mkdirSync(join(folder, "lib"));
    write("lib/red.fx", "const RED = 0;");
    await shows(20, 40, 220);
    await alert().toBe("");
    running.child.kill();
    await page.getByText("Not connected").waitFor();
  });

  test("has controls for parameters, layers and time, and gives the values back", async () => {
    const source = `effect A {
  param paint: color = #400000; // kept
  param green: float = 0 in 0..1;
  param lit: bool = false;
  param image: texture = black;
  layer ground { paint.rgb + vec3(0, green, lit ? 0.2 : 0) + texel(image, ivec2(0)).rgb }
  layer clock blend add { vec3(0, 0, time / 25.5) }
}`;
    const { page, write, shows, press, choose, download, dropFile } = await previewing({
      "a.fx": source,
    });
    await page.getByRole("slider", { name: "Time" }).fill("2");
    await shows(64, 0, 20);
    await page.getByLabel("paint", { exact: true }).fill("#800000");
    await page.getByRole("slider", { name: "green" }).fill("0.4");
    await page.getByRole("switch").check();
    await shows(128, 102, 71);
    await press("Solo clock");
    await shows(0, 0, 20);
    await press("Solo clock");
    await press("Hide clock");
    await dropFile("tiles.png", TILES_PNG);
    await shows(148, 142, 255);

    await press("Copy as source");
    const lines = [
      "param paint: color = #800000;",
      "param green: float = 0.4 in 0..1;",
      "param lit: bool = true;",
      'param image: texture = "tiles.png";',
    ];
    const clipboard = () => page.evaluate("navigator.clipboard.readText()");
    await expect.poll(clipboard, PATIENCE).toBe(lines.join("\n"));
    write("a.fx", source.replace("float = 0", "float = 0.2"));
    await shows(148, 91, 255);
    await press("Hide ground");
    await choose("white");
    await expectColor(page, [255, 255, 255], ".stage canvas");
    await press("Hide ground");

    await choose("code");
    const tabs = page.getByRole("radiogroup", { name: "Target" }).locator("label");
    expect(await tabs.allTextContents()).toEqual(["source", ...Object.keys(TARGETS)]);
    await choose("unity");
    await page.getByRole("radio", { name: "a.shader" }).waitFor();
    const set = { paint: "#800000", green: 0.2, lit: true, image: "tiles.png" };
    const [file] = build(source, { target: "unity", fileName: "a.fx", set, hide: ["clock"] }).files;
    expect(await download()).toEqual({
      [file.name]: Buffer.from(file.text),
      "tiles.png": Buffer.from(TILES_PNG),
    });
  });

  test("shows a surface on the shared stage, to orbit and to light", async () => {
    const { page, press, choose } = await previewing({ "a.fx": LIT });
    await choose("black");
    await page.addStyleTag({ content: ".light { opacity: 0 } * { outline: 0 !important }" });
    const look = () => seen(page, ".stage canvas");
    const first = await look();
    const scene = sceneFor("surface", first);
    const wanted = reference(LIT, { scene });
    const data = wanted.data.map((value, i) => (i % 4 === 3 ? 255 : value));
    expect(agreement(first, { ...wanted, data })).toBeGreaterThan(0.99);

    const likeness = () => expect.poll(async () => agreement(first, await look()), PATIENCE);
    const drag = async () => {
      await page.mouse.move(200, 400);
      await page.mouse.down();
      await page.mouse.move(280, 380);
      await page.mouse.up();
    };
    const moveLight = async () => {
      for (let i = 0; i < 5; i++) await page.getByLabel("The light").press("ArrowRight");
    };
    for (const move of [drag, moveLight]) {
      await move();
      await likeness().toBeLessThan(0.8);
      await press("Reset the view");
      await likeness().toBe(1);
    }

    const sun = page.getByLabel("The light");
    const home = await sun.boundingBox();
    await sun.hover();
    await page.mouse.down();
    await page.mouse.move(700, 20);
    await page.mouse.move(home.x + home.width / 2 + 30, home.y + home.height / 2 + 20);
    await page.mouse.up();
    await expect
      .poll(() => sun.boundingBox(), PATIENCE)
      .toMatchObject({
        x: expect.closeTo(home.x + 30, -0.5),
        y: expect.closeTo(home.y + 20, -0.5),
      });
    await choose("plane");
    await likeness().toBeLessThan(0.3);
  });

  test("keeps each file's tuning through reloads, restarts and seven tabs", async () => {
    const user = await previewing({ "a.fx": MIXER, "other/a.fx": MIXER });
    const { page, url, shows, press, tune, start } = user;
    await tune("red", 0.4);
    await press("Hide glow");
    await page.getByRole("slider", { name: "Time" }).fill("2");
    await user.choose("wide");
    await user.drop("a", "image.png", png(0, 50, 0));
    await shows(102, 50, 0);
    await page.reload();
    await shows(102, 50, 0);
    expect(await page.locator(".clock").textContent()).toBe("2.0 s");
    expect(await page.getByRole("radio", { name: "wide" }).isChecked()).toBe(true);

    // A browser holds six ordinary connections to a server. These stand for five more tabs.
    await page.evaluate(() => {
      const sockets = Array.from({ length: 5 }, () => new WebSocket("events"));
      return Promise.all(sockets.map((socket) => new Promise((got) => (socket.onmessage = got))));
    });
    const seventh = await user.newTab(url);
    await seventh.shows(102, 50, 0);
    await seventh.tune("green", 0.2);
    await shows(102, 101, 0);
    await seventh.page.close();

    let { running } = user;
    for (const [file, color] of [
      ["other/a.fx", [0, 0, 51]],
      ["a.fx", [102, 101, 0]],
    ] as const) {
      running.child.kill();
      await once(running.child, "exit");
      await addressOf((running = start("preview", file, "--port", new URL(url).port)));
      await shows(...color);
    }
  });

  test("saves the values to the file and the picture to an image, and undo leaves the file alone", async () => {
    const { shows, press, tune, read, write, alert, download, drop, button, page } =
      await previewing({ "a.fx": MIXER });
    await tune("red", 0.4);
    await drop("a", "image.png", png(0, 50, 0));
    await press("Save to file");
    await alert().toContain("does not get the dropped image.png");
    const saved = MIXER.replace("red: float = 0", "red: float = 0.4");
    expect(read("a.fx")).toBe(saved);
    await button("Reset red").waitFor({ state: "detached" });
    await shows(102, 50, 51);
    const { data } = await decodeImage((await download("Save the picture"))["a.png"]);
    expect([...data.subarray(0, 4)]).toEqual([102, 50, 51, 255]);

    await press("Undo");
    await press("Undo");
    await shows(0, 0, 51);
    expect(read("a.fx")).toBe(saved);

    await tune("green", 0.8);
    write("a.fx", saved.replace("green: float = 0", "green: float = 0.2"));
    await shows(0, 51, 51);
    await press("Undo");
    await shows(0, 204, 51);

    // The file changes just as the request leaves.
    await page.route("**/save", (route) => (write("a.fx", MIXER), route.continue()));
    await press("Save to file");
    await alert().toContain("Not saved: a.fx has changed since the page read it");
    expect(read("a.fx")).toBe(MIXER);
  });

  test("a refusal to save lasts until a save succeeds, and its own save is no conflict", async () => {
    const { page, folder, tune, press, alert, read } = await previewing({ "a.fx": MIXER });
    // After the first snapshot, the page hears nothing of the file.
    await page.routeWebSocket("**/events", (socket) => {
      let count = 0;
      socket.connectToServer().onMessage((data) => count++ === 0 && socket.send(data));
    });
    await page.reload();
    chmodSync(join(folder, "a.fx"), 0o444);
    await tune("red", 0.4);
    await press("Save to file");
    await alert().toBe("Not saved: cannot write a.fx: it is read-only");
    chmodSync(join(folder, "a.fx"), 0o644);
    for (const red of [0.4, 0.6]) {
      await tune("red", red);
      await press("Save to file");
      await expect.poll(() => read("a.fx"), PATIENCE).toContain(`red: float = ${red} in`);
      await alert().toBe("");
    }
  });

  test("gives each texture its own image, and names one that is junk", async () => {
    const source = `effect A {
      param a: texture = "image.png";
      param b: texture = black;
      layer all { vec3(texel(a, ivec2(0)).r, texel(b, ivec2(0)).r, 0) }
    }`;
    const user = await previewing({ "a.fx": source, "image.png": await png(10, 0, 0) });
    const { page, shows, drop, press, alert, write } = user;
    await drop("b", "image.png", png(100, 0, 0));
    await shows(10, 100, 0);
    await drop("a", "image.png", png(200, 0, 0));
    await shows(200, 100, 0);
    await user.choose("code");
    const files = await user.download();
    const paths = [...String(files["a.fx"]).matchAll(/"(.*)"/g)].map(([, path]) => files[path]);
    expect(paths).toEqual([await png(200, 0, 0), await png(100, 0, 0)]);
    await user.choose("controls");
    await press("Reset a");
    await shows(10, 100, 0);

    write("image.png", "junk");
    await alert().toContain("cannot use the image image.png");
    await page.reload();
    await alert().toContain("cannot use the image image.png");
    await drop("a", "good.png", png(60, 0, 0));
    await shows(60, 100, 0);
    await alert().toBe("");
    await drop("a", "bad.png", Buffer.from("junk"));
    await alert().toContain("bad.png is not an image");
    await press("Dismiss");
    await alert().toBe("");
  });

  test("hands over a GLSL file's tuned uniforms", async () => {
    const source = "uniform float level;\nvoid main() { gl_FragColor = vec4(level, 0., 0., 1.); }";
    const { tune, shows, choose, download, press, read } = await previewing(
      { "a.glsl": source },
      "a.glsl",
    );
    await tune("level", 0.625);
    await shows(159, 0, 0);
    await choose("code");
    const tuned = source.replace("level;", "level; // = 0.625");
    expect(String((await download())["a.glsl"])).toBe(tuned);
    await choose("unity");
    expect(String((await download())["a.shader"])).toMatch(/_Level \(.*\) = 0\.625/);
    await choose("controls");
    await press("Save to file");
    await expect.poll(() => read("a.glsl"), PATIENCE).toBe(tuned);
  });
});
