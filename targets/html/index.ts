/** One page that needs no other file: the effect, its images and the runtime. */
import { FRAME_RATIOS } from "../scene.ts";
import { glslOf } from "../glsl/dialect.ts";
import { webglHost } from "../glsl/host.ts";
import type { Target } from "../target.ts";
import { lines, oneLine } from "../text.ts";
import { STAGED } from "../web/host.ts";
import { manifestOf, naturalFrame, urlOf } from "../web/manifest.ts";

function escaped(text: string): string {
  return oneLine(text).replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The largest canvas of this shape that the window has room for. */
function sizeOf(ratio: number | undefined): string {
  if (!ratio) return "width: 100%; height: 100%;";
  const times = Number(ratio.toFixed(4));
  return `width: min(100vw, 100vh * ${times}); height: min(100vh, 100vw / ${times}); margin: auto;`;
}

export const html: Target = {
  ...glslOf(300),
  host: (info) => webglHost(info, STAGED),
  splitsTime: true,
  hasBuffers: true,
  wrap(printed, job) {
    const { name, doc, blend } = printed.info;
    const effect = manifestOf(printed, job, (path) => job.embed(path) ?? urlOf(path, job));
    // With no `<` in it, nothing in the data can end its element.
    // A page has neither the cloth nor the ground.
    const on = job.scene.on === "sphere" ? "sphere" : "plane";
    const data = JSON.stringify({ effect, on }).replaceAll("<", "\\u003c");
    const size = sizeOf(FRAME_RATIOS[job.scene.frame ?? naturalFrame(effect)]);
    const text = lines(
      "<!doctype html>",
      '<html lang="en">',
      '<meta charset="utf-8">',
      '<meta name="viewport" content="width=device-width, initial-scale=1">',
      `<meta name="generator" content="Spangle, from ${escaped(job.sourceName)}">`,
      `<title>${name}</title>`,
      "<style>",
      `  html { background: ${blend === "multiply" ? "#fff" : "#000"}; color: #888; }`,
      `  canvas { position: fixed; inset: 0; ${size} }`,
      "</style>",
      `<canvas role="img" aria-label="${escaped(doc || name)}"></canvas>`,
      `<script type="application/json">${data}</script>`,
      `<script>${(effect.buffers ? job.playerWithBuffers : job.player).trim()}</script>`,
      "</html>",
      "",
    );
    return [{ name: `${job.stem}.html`, text }];
  },
};
