// Spangle as a web developer meets it: packed from its sources, and installed into a new Vite, React and
// TypeScript app. The app's other packages are links to this checkout's, so that nothing is downloaded.
import { spawnSync } from "node:child_process";
import { cpSync, globSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { project } from "./command.ts";
import { CHROMIUM } from "./hosts/browser.ts";
import { isHere } from "./hosts/host.ts";
import { isFlat } from "./hosts/pictures.ts";
import { decodeImage, encodePng } from "./images.ts";
import { offlineNpm } from "./npm.ts";
import { PATIENCE, colorAt, expectColor, open, plain, seen } from "./web/site.ts";

const SOURCES = ["effects", "grammar", "src", "targets", "LICENSE", ...globSync("*.{js,json}")];
const LIBRARIES = ["react", "react-dom", "three", "vite", "typescript", "sharp"];
const TYPES = ["@types/react", "@types/react-dom", "@types/three"];

const TEAL = [0, 128, 160, 255];
const TEAL_PNG = await encodePng({ width: 1, height: 1, data: Uint8Array.from(TEAL) });

/** A package of effects. */
const ACME = {
  "acme/package.json": JSON.stringify({
    name: "@acme/fx",
    version: "1.0.0",
    exports: { "./*.fx": "./src/*.fx" },
  }),
  "acme/art/teal.png": TEAL_PNG,
  "acme/src/stamp.fx": `effect Stamp {
    param red: float = 0;
    param ink: texture(clamp) = "../art/teal.png";
    layer all { sample(ink, uv) + vec4(red, 0, 0, 0) }
  }`,
};

const APP = {
  "app/package.json": JSON.stringify({
    type: "module",
    scripts: { build: "spangle types && tsc && vite build" },
    dependencies: Object.fromEntries(
      [...LIBRARIES, ...TYPES].map((name) => [name, `file:${resolve("node_modules", name)}`]),
    ),
  }),
  "app/tsconfig.json": JSON.stringify({
    compilerOptions: {
      strict: true,
      noEmit: true,
      module: "preserve",
      jsx: "react-jsx",
      skipLibCheck: true,
    },
    include: ["src", "vite.config.ts"],
  }),
  "app/vite.config.ts": `import { defineConfig } from "vite";
    import spangle from "spangle/vite";
    export default defineConfig({ plugins: [spangle({ webgpu: true })], build: { assetsInlineLimit: 0 } });`,
  "app/index.html": `<!doctype html><link rel="icon" href="data:,">
    <style>body { margin: 0; background: black } canvas { display: block; width: 96px; height: 64px }</style>
    <div id="root"></div><script type="module" src="/src/main.tsx"></script>`,
  "app/src/main.tsx": `import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import { Spangle } from "spangle/react";
    import snow from "spangle/snow.fx";
    import card from "./card.fx";
    import { drawProcessed } from "./processed";
    import { drawWithNodes } from "./nodes";
    const using = (draw: (canvas: HTMLCanvasElement) => unknown) => (canvas: HTMLCanvasElement) => {
      void draw(canvas);
      return () => {};
    };
    createRoot(document.querySelector("#root")!).render(
      <>
        <StrictMode>
          <div id="hero"><Spangle effect={snow} density={2} sky="navy" /></div>
          <div id="card"><Spangle effect={card} red={0.4} /></div>
        </StrictMode>
        <canvas id="processed" ref={using(drawProcessed)} />
        <canvas id="nodes" ref={using(drawWithNodes)} />
      </>,
    );`,
  "app/src/card.fx": `import { Snow } from "spangle/snow.fx";
    import { Stamp } from "@acme/fx/stamp.fx";
    effect Card {
      param red: float = 0.2;
      layer paper { Stamp(red: red) }
      layer weather opacity step(0.75, uv.x) { Snow() }
    }`,
  "app/src/turn.fx": `effect Turn {
    param gain: float = 1;
    layer all { sceneColor(screenUv).gbr * gain }
  }`,
  "app/src/swatch.fx": plain("#000"),
  "app/src/processed.ts": `import * as THREE from "three";
    import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
    import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
    import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
    import { SpanglePass } from "spangle/three";
    import turn from "./turn.fx";
    export function drawProcessed(canvas: HTMLCanvasElement) {
      const renderer = new THREE.WebGLRenderer({ canvas });
      const ball = new THREE.Mesh(new THREE.SphereGeometry(), new THREE.MeshBasicMaterial({ color: 0xc86428 }));
      const composer = new EffectComposer(renderer);
      composer.addPass(new RenderPass(new THREE.Scene().add(ball.translateZ(-4)), new THREE.PerspectiveCamera()));
      composer.addPass(new SpanglePass(composer, turn, { gain: 0.5 }));
      composer.addPass(new OutputPass());
      composer.render();
    }`,
  // Chromium cannot show a WebGPU canvas without a GPU, so the picture is copied to a plain one.
  "app/src/nodes.ts": `import * as THREE from "three/webgpu";
    import { SpangleMaterial } from "spangle/three/webgpu";
    import lava from "spangle/lava.fx";
    import swatch from "./swatch.fx";
    export async function drawWithNodes(canvas: HTMLCanvasElement) {
      const renderer = await new THREE.WebGPURenderer().init();
      const target = new THREE.RenderTarget(64, 64);
      renderer.setOutputRenderTarget(target);
      renderer.setSize(64, 64);
      const quad = (material: THREE.Material, x: number) =>
        new THREE.Mesh(new THREE.PlaneGeometry(1, 2), material).translateX(x).translateZ(-1);
      const left = new SpangleMaterial(swatch, { paint: 0x993cc8 });
      const scene = new THREE.Scene().add(quad(left, -0.5), quad(new SpangleMaterial(lava), 0.5));
      renderer.render(scene, new THREE.OrthographicCamera());
      const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 64, 64);
      Object.assign(canvas, { width: 64, height: 64, title: renderer.coordinateSystem === THREE.WebGPUCoordinateSystem ? "WebGPU" : "WebGL" });
      canvas.getContext("2d")!.putImageData(new ImageData(Uint8ClampedArray.from(pixels), 64), 0, 0);
    }`,
};

function install() {
  const made = project({ ...ACME, ...APP });
  const { folder } = made;
  // In a copy, since a pack rebuilds the `dist` that other tests are running.
  for (const name of SOURCES) cpSync(name, join(folder, "spangle", name), { recursive: true });
  // The pack compiles the whole gallery, of which the app uses two.
  for (const name of globSync("effects/*.fx", { exclude: ["effects/{snow,lava}.fx"] }))
    made.write(`spangle/${name}`, plain("#000"));
  symlinkSync(resolve("node_modules"), join(folder, "spangle/node_modules"));
  const env = offlineNpm(folder);
  const attempt = (command: string) =>
    spawnSync(command, { cwd: join(folder, "app"), env, encoding: "utf8", shell: true });
  const run = (command: string) => {
    const { status, stdout, stderr } = attempt(command);
    expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  };
  run("npm pack ../spangle ../acme");
  for (const name of ["spangle", "acme"]) rmSync(join(folder, name), { recursive: true });
  run("npm install --ignore-scripts ./*.tgz");
  return { ...made, run, attempt };
}

test(
  "an app installs the pack, passes its type check, and draws",
  { timeout: 600_000 },
  async () => {
    const { folder, list, read, write, run, attempt } = install();
    const pixels = async (name: string) => [
      ...(await decodeImage(readFileSync(join(folder, "app", name)))).data,
    ];
    const installed = () => globSync("app/node_modules/{spangle,@acme}/**", { cwd: folder });
    const asInstalled = installed();

    // The command works, on an effect that calls one from each package.
    run("node_modules/.bin/spangle build src/card.fx -t html,rsl,unity --unity-assets");
    expect(read("app/out/card.html")).toContain(Buffer.from(TEAL_PNG).toString("base64"));
    const written = (ending: string) =>
      pixels(`out/${list("app/out").find((name) => name.endsWith(ending))}`);
    expect(await written(".png")).toEqual(TEAL);
    expect(await written(".tif")).toEqual(TEAL.map((x) => x * 0x101));
    run("node_modules/.bin/spangle render src/card.fx --size 2x1 -o card.png");
    expect((await pixels("card.png")).slice(0, 4)).toEqual([51, 128, 160, 255]);

    run("npm run build");
    expect(installed()).toEqual(asInstalled);
    // A parameter that is misspelt, and one that has been renamed.
    write("app/src/main.tsx", read("app/src/main.tsx").replace("density=", "densty="));
    write("app/src/turn.fx", read("app/src/turn.fx").replaceAll("gain", "level"));
    expect(attempt("npm run build").stdout).toMatch(/main\.tsx.*'densty'.*processed\.ts.*'gain'/s);

    if (!isHere(CHROMIUM)) return;
    const site = { root: join(folder, "app"), configFile: false, logLevel: "silent" } as const;
    const server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    const viewport = { width: 96, height: 4 * 64 };
    const { page, errors } = await open(server.resolvedUrls.local[0], {
      viewport,
      reducedMotion: "reduce",
    });
    await expectColor(page, [102, 128, 160], "#card");
    const hero = await seen(page, "#hero");
    expect(isFlat(hero)).toBe(false);
    await expectColor(page, [50, 20, 100], "#processed");

    await expect.poll(() => page.locator("#nodes").getAttribute("title"), PATIENCE).toBe("WebGPU");
    const nodes = await seen(page, "#nodes");
    expect(colorAt(nodes, 0.25)).toEqual([153, 60, 200].map((x) => expect.closeTo(x, -0.5)));
    expect(colorAt(nodes, 0.75)).not.toEqual(colorAt(nodes, 0.9, 0.2));
    expect(errors).toEqual([]);
  },
);
