// Bundles the scripts of the README and of the web's pages with the manual's Vite configuration, and draws them.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { isFlat } from "../hosts/pictures.ts";
import { PAGE, PATIENCE, TILES_PNG, hosted, installed, seen } from "../web/site.ts";
import { blocksOf } from "./blocks.ts";

const BLOCKS = ["README.md", "docs/web.md", "docs/bundlers.md"]
  .flatMap(blocksOf)
  .filter(({ language }) => ["js", "jsx"].includes(language));
const CONFIG = BLOCKS.find(({ text }) => text.includes("spangle/vite"));
const SCRIPTS = BLOCKS.filter((block) => block !== CONFIG);

/** Each script gets a new first canvas. One that mounts nothing there gets what the page around it takes for granted. */
const MAIN = `import { createRoot } from "react-dom/client";
  import { mount } from "spangle/web";
  import glow from "./glow.fx";
  const scripts = [${SCRIPTS.map((_, i) => `() => import("./${i}.jsx")`).join()}];
  window.run = async (i, mounts) => {
    document.body.innerHTML = '<canvas style="width: 100vw; height: 100vh"></canvas>';
    if (!mounts) window.player = mount(document.querySelector("canvas"), glow);
    const { Hero } = await scripts[i]();
    if (Hero) createRoot(document.body).render(<Hero />);
  };`;

test.runIf(isHere(CHROMIUM))("each script draws its effect", async () => {
  const options = { target: "web", fileName: "snow.fx" } as const;
  const [snow] = compile(readFileSync("effects/snow.fx", "utf8"), options).files;
  const { folder } = installed({
    ...Object.fromEntries(SCRIPTS.map(({ text }, i) => [`${i}.jsx`, text])),
    "vite.config.js": CONFIG.text,
    "main.jsx": MAIN,
    "out/snow.js": snow.text,
    "glow.fx": `effect Glow {
      layer all { sceneColor(uv).rgb + vec3(uv, 1 / sceneDepth(uv)) / 2 }
    }`,
  });
  const { output } = await build({
    root: folder,
    logLevel: "silent",
    // The tests do not build the gallery's modules. `app.test.ts` has those.
    resolve: { alias: { "spangle/snow.fx": resolve("effects/snow.fx") } },
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: `${folder}/main.jsx`, output: { entryFileNames: "main.js" } },
    },
  });
  const files = {
    ...Object.fromEntries(output.map(({ fileName, code }) => [fileName, code])),
    "index.html": PAGE,
    "room.jpg": TILES_PNG,
    "room-depth.png": TILES_PNG,
  };
  const { page, errors } = await hosted(files, { reducedMotion: "reduce" });
  for (const [i, { text }] of SCRIPTS.entries()) {
    await page.evaluate(`run(${i}, ${/mount\(|<Spangle/.test(text)})`);
    await expect
      .poll(async () => isFlat(await seen(page)), { ...PATIENCE, message: text })
      .toBe(false);
  }
  expect(errors).toEqual([]);
});
