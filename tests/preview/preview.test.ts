import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { TARGETS } from "../../targets/index.ts";
import { CLI, asTerminal, project } from "../command.ts";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { agreement } from "../hosts/pictures.ts";
import { reference } from "../hosts/reference.ts";
import { build } from "../support.ts";
import { sceneFor } from "../../targets/scene.ts";
import { LIT, PATIENCE, TILES_PNG, expectColor, open, plain, seen } from "../web/site.ts";

async function previewing(files: Parameters<typeof project>[0], file = "a.fx") {
  const made = project(files);
  const running = made.start("preview", file);
  await expect.poll(() => running.output, PATIENCE).toMatch(/http:\S+/);
  return { ...made, running, url: /http:\S+/.exec(running.output)[0] };
}

async function shown(files: Parameters<typeof project>[0], file?: string) {
  const made = await previewing(files, file);
  const { page, errors } = await open(made.url, {
    viewport: { width: 720, height: 560 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.waitForSelector(".layer");
  const shows = (...color: number[]) => expectColor(page, color, ".stage canvas");
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const choose = (name: string) => page.getByRole("radio", { name, exact: true }).check();
  const alert = () => expect.poll(() => page.getByRole("alert").textContent(), PATIENCE);
  return { ...made, page, errors, shows, press, choose, alert };
}

function statusOf(url: string, path: string, host?: string) {
  return new Promise((resolve, reject) =>
    get(url, { path, ...(host && { headers: { host } }) }, (response) => {
      resolve(response.statusCode);
      response.destroy();
    }).on("error", reject),
  );
}

test("the server answers only to its own name, with only the page, on a free port", async () => {
  const files = { "a.fx": plain("#f00"), "notes.txt": "private" };
  const [{ url, run }, second] = [await previewing(files), await previewing(files)];
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(second.url).not.toBe(url);
  const { port } = new URL(url);
  for (const path of ["/", "/page.js", "/events"]) {
    expect(await statusOf(url, path, `localhost:${port}`)).toBe(200);
    expect(await statusOf(url, path, `localhost.example:${port}`)).toBe(403);
  }
  for (const path of ["/notes.txt", "/a.fx", "/../cli.cjs"])
    expect(await statusOf(url, path)).toBe(404);

  expect(run("preview", "a.fx", "--port", port)).toMatchObject({
    status: 1,
    stderr: `error: cannot listen on port ${port}: address already in use\n`,
  });
  expect(run("preview", "b.fx")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no such file"),
  });
  expect(run("preview", "a.fx", "--port", "x").status).toBe(2);
});

test.runIf(process.platform === "linux")(
  "it keeps serving where no browser can be opened",
  async () => {
    const { folder } = project({ "a.fx": plain("#f00") });
    const child = spawn(process.execPath, [asTerminal(false), CLI, "preview", "a.fx"], {
      cwd: folder,
      env: { PATH: folder },
    });
    onTestFinished(() => void child.kill());
    let output = "";
    child.stderr.on("data", (text) => (output += text));
    await expect.poll(() => output, PATIENCE).toContain("no browser would open");
    expect(await statusOf(/http:\S+/.exec(output)[0], "/")).toBe(200);
  },
);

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
    const { folder, write, shows, alert, page, errors, running } = await shown(files, "fx/a.fx");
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
    expect(errors).toEqual([]);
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
    const { page, write, shows, press, choose, errors } = await shown({ "a.fx": source });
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
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "tiles.png", { type: "image/png" }));
      return transfer;
    }, Array.from(TILES_PNG));
    await page.dispatchEvent(".viewport", "drop", { dataTransfer });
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
    await shows(255, 255, 255);

    await choose("code");
    const tabs = page.getByRole("radiogroup", { name: "Target" }).locator("label");
    expect(await tabs.allTextContents()).toEqual(["source", ...Object.keys(TARGETS)]);
    await choose("unity");
    await page.getByRole("radio", { name: "a.shader" }).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
    const set = { paint: "#800000", green: 0.2, lit: true, image: "tiles.png" };
    const [file] = build(source, { target: "unity", fileName: "a.fx", set }).files;
    expect(download.suggestedFilename()).toBe(file.name);
    expect(readFileSync(await download.path(), "utf8")).toBe(file.text);
    expect(errors).toEqual([]);
  });

  test("shows a surface on the shared stage, to orbit and to light", async () => {
    const { page, press, choose } = await shown({ "a.fx": LIT });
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
    await choose("plane");
    await likeness().toBeLessThan(0.3);
  });
});
