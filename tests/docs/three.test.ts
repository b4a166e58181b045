// Runs the scripts of docs/three.md and the smoke example, through the built package and its plug-in.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createServer, type InlineConfig } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { decodeImage } from "../images.ts";
import { PAGE, colorAt, installed, open, plugins } from "../web/site.ts";
import { blocksOf } from "./blocks.ts";

const MANUAL = "docs/three.md";

test.each([
  ["spangle/three", "dist/three.js"],
  ["spangle/three/webgpu", "dist/three-webgpu.js"],
])("%s has the size that the manual gives", (name, file) => {
  const [, said] = new RegExp(`\`${name}\` .*\\| (\\d+) KB`).exec(readFileSync(MANUAL, "utf8"));
  expect(Math.abs(gzipSync(readFileSync(file)).length / 1000 - Number(said))).toBeLessThan(1);
});

test("with `webgpu`, Rspack too compiles the gallery's sources", async () => {
  const { folder, read } = installed({
    "main.js": 'import snow from "spangle/snow.fx"; alert(snow);',
  });
  const { rspack } = await import("@rspack/core");
  const plugin = (await plugins()).rspack({ webgpu: true });
  const config = { context: folder, entry: "./main.js", output: { path: `${folder}/dist` } };
  await new Promise((done) => rspack({ ...config, mode: "none", plugins: [plugin] }, done));
  expect(read("dist/main.js")).toContain("fn spangleMain()");
});

async function served(config: InlineConfig) {
  const server = await createServer({
    ...config,
    logLevel: "silent",
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", port: 0, fs: { strict: false } },
  });
  onTestFinished(() => server.close());
  await server.listen();
  return server.resolvedUrls.local[0];
}

function pictureOf(url: string) {
  return decodeImage(Buffer.from(url.split(",")[1], "base64"));
}

/** Gives each script the names that the manual takes for granted, and draws what it makes. */
const MAIN = `import * as THREE from "three";
  import { WebGPURenderer } from "three/webgpu";
  const usual = new THREE.WebGLRenderer();
  window.run = async (script) => {
    // Without a GPU, only WebGL can show a canvas.
    const renderer = ["nodes.js", "puffs.js"].includes(script) ? await new WebGPURenderer({ forceWebGL: true }).init() : usual;
    renderer.setSize(48, 32);
    const scene = new THREE.Scene().add(new THREE.AmbientLight("#fff", 3));
    scene.background = new THREE.Color("#008000");
    const camera = new THREE.PerspectiveCamera(50, 1.5, 1, 9);
    camera.position.z = 4;
    Object.assign(window, { THREE, renderer, scene, camera });
    const { composer, pipeline } = await import(/* @vite-ignore */ "/" + script);
    if (composer ?? pipeline) (composer ?? pipeline).render();
    else renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  };`;

describe.runIf(isHere(CHROMIUM))("three.js", () => {
  test("each script of the manual draws its effect", async () => {
    const blocks = blocksOf(MANUAL).filter(({ language }) => ["js", "fx"].includes(language));
    const files = Object.fromEntries(blocks.map(({ name, text }) => [name, text]));
    const { folder } = installed({ ...files, "index.html": PAGE, "main.js": MAIN });
    const plugin = (await plugins()).vite({ webgpu: true });
    const { page, errors } = await open(
      await served({ root: folder, configFile: false, plugins: [plugin] }),
    );
    const seen = {};
    for (const { name } of blocks.filter(({ language }) => language === "js")) {
      const picture = await pictureOf(await page.evaluate(`run("${name}")`));
      const [middle, corner] = [colorAt(picture), colorAt(picture, 0, 0)];
      seen[name] = { isCovered: middle[0] > 20, isTinted: corner[2] > 90 && corner[1] < 40 };
    }
    expect(errors).toEqual([]);
    expect(seen).toEqual({
      "material.js": { isCovered: true, isTinted: false },
      "particles.js": { isCovered: true, isTinted: false },
      "composer.js": { isCovered: false, isTinted: true },
      "nodes.js": { isCovered: true, isTinted: true },
      "puffs.js": { isCovered: true, isTinted: false },
    });
  });

  test("the smoke example has a grey plume in a blue sky", async () => {
    // In place of the page's own frames, which would go on for ever.
    const children = "window.requestAnimationFrame = (draw) => (window.draw = draw, 0)";
    const once = { name: "once", transformIndexHtml: () => [{ tag: "script", children }] };
    const { page, errors } = await open(
      await served({ root: "docs/examples/smoke", plugins: [once] }),
    );
    const picture = await pictureOf(
      await page.evaluate('draw(3000), document.querySelector("canvas").toDataURL()'),
    );
    const blueness = (x: number, y: number) =>
      colorAt(picture, x, y)[2] - colorAt(picture, x, y)[0];
    expect(errors).toEqual([]);
    expect(blueness(0.05, 0.3)).toBeGreaterThan(60);
    expect(blueness(0.46, 0.35)).toBeLessThan(30);
  });
});
