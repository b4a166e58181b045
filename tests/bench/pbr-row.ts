// `pbr` beside three.js's MeshStandardMaterial. three.js writes both programs, for one plane under the same lights.
import { getDFGLUT } from "three/src/renderers/shaders/DFGLUTData.js";
import { build as bundle } from "../../build.js";
import type { Scene } from "../../src/index.ts";
import { closeBrowser, sharedPage } from "../hosts/browser.ts";
import type { GlslJob } from "../hosts/draw-glsl.ts";
import { flipped } from "../hosts/pictures.ts";
import { build } from "../support.ts";
import { unlikeness } from "./alike.ts";
import type { Folder } from "./folder.ts";
import { RACE_MS, reportRace } from "./shader-rows.ts";

const SOURCE = `surface Standard {
  param color: color = #ffffff;
  param metalness: float = 0;
  param roughness: float = 1;
  layer lit { pbr(color.rgb, metalness, roughness) }
}`;
const VALUES = { color: "#c08040", metalness: 0.3, roughness: 0.4 };

/** three.js's table of 16-bit pairs, as bytes, which take as much room. */
function lookupTable() {
  const { width, height, data } = getDFGLUT().image;
  const pairs = new Float16Array(data.buffer);
  const bytes = Uint8Array.from({ length: width * height * 4 }, (_, i) =>
    Math.round(255 * pairs[(i >> 2) * 2 + (i & 1)]),
  );
  return flipped({ width, height, data: bytes });
}

export async function pbr(folder: Folder, { width, height }: Scene) {
  const entryPoints = ["tests/bench/pbr-page.js"];
  const { outputFiles } = await bundle({ entryPoints, bundle: true, write: false });
  const page = await sharedPage("pbr", (own) => own.addScriptTag({ content: outputFiles[0].text }));
  const manifest = build(SOURCE, { target: "web" }).files.find(({ name }) =>
    name.endsWith(".json"),
  );
  const size = { width, height };
  const pair = await Array.fromAsync([manifest.text, "undefined"], async (given) => ({
    ...(await page.evaluate<GlslJob>(`capture(${given}, ...${JSON.stringify([VALUES, size])})`)),
    ...size,
    textures: { dfgLUT: lookupTable() },
    samplers: { dfgLUT: { wrap: "clamp" } } as const,
  }));
  await closeBrowser();
  const result = folder.race(pair, RACE_MS);
  const [ours, theirs] = pair.map((job) => folder.picture({ ...job, width: 384, height: 216 }));
  const unlike = () => unlikeness([ours()].filter(Boolean), [theirs()].filter(Boolean));
  return [() => reportRace("pbr in three.js", "MeshStandardMaterial", result(), unlike())];
}
