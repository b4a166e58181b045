// What shaders.ts measures. Each function adds jobs to a folder, and gives what prints their results.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Scene } from "../../src/index.ts";
import { PROGRESS, originalJob, testImages } from "../corpus/original.ts";
import type { GlslJob } from "../hosts/draw-glsl.ts";
import type { Picture, Shot } from "../hosts/host.ts";
import { agreement } from "../hosts/pictures.ts";
import { manifestJob, webgl1, webgl2, webglJob } from "../hosts/webgl.ts";
import { expected, gallery, shotsOf, sourcesIn } from "../parity/shots.ts";
import { build } from "../support.ts";
import { unlikeness } from "./alike.ts";
import { importable } from "./corpus.ts";
import type { Folder, Timing } from "./folder.ts";
import { median, report } from "./measure.ts";

export const RACE_MS = 500;

const say = (text: string) => () => console.log(text);
const percent = (share: number) => `${Number((100 * share).toFixed(3))}%`;

/** Several small pictures, since one shows too little of a noise to judge it by. */
function picturesOf(folder: Folder, jobAt: (scene: Scene) => GlslJob) {
  const drawn = Array.from({ length: 8 }, (_, i) =>
    folder.picture(jobAt({ width: 384, height: 216, time: 1.5 + i * 1.37, on: "plane" })),
  );
  return () => drawn.map((picture) => picture()).filter(Boolean);
}

/** A manifest's `environment` is the stage's studio unless it is told otherwise, and plain GLSL has none. */
export function withoutStudio(job: GlslJob): GlslJob {
  return { ...job, uniforms: { ...job.uniforms, spangleStudio: [0] } };
}

/** A race counts only if its two sides draw alike. */
export function reportRace(
  row: string,
  peer: string,
  times: Timing[] | undefined,
  unlike?: string,
) {
  if (times && !unlike) return report(row, times[0].frame, peer, times[1].frame);
  console.log(times ? `${row} does not draw as ${peer} does: ${unlike}` : `${row} has no result`);
  process.exitCode = 1;
}

/**
 * At the defaults, live, and with the per-frame stage. `rival` makes the peer's code from the declarations of Spangle's own.
 * `colors` give the effect its peer's, for comparing their pictures.
 */
function everyWay(
  folder: Folder,
  whole: Scene,
  [what, source]: [string, string],
  [peer, rival]: [string, (declarations: string) => string],
  colors?: Shot["values"],
) {
  const output = build(source, { target: "glsl" });
  const ours = (scene: Scene, values?: {}) => webglJob(output, { scene, values });
  const theirs = (scene: Scene, values?: {}) => {
    const own = ours(scene, values);
    const [declarations] = /^[^]*#ifdef SPANGLE_UNIFORMS[^]*?#endif\n/.exec(own.fragment)!;
    return { ...own, fragment: rival(declarations) };
  };
  const manifest = build(source, { target: "web" });
  const staged = (scene: Scene, values?: {}) =>
    withoutStudio(manifestJob(manifest, { scene, values }));
  const [plain, web, other] = [ours, staged, theirs].map((jobAt) =>
    picturesOf(folder, (scene) => jobAt(scene, colors)),
  );
  const ways = [
    ["at its defaults", ours, undefined, plain],
    ["live", ours, {}, plain],
    ["live in spangle/web", staged, {}, web],
  ] as const;
  return ways.map(([way, jobAt, values, own]) => {
    const result = folder.race([jobAt(whole, values), theirs(whole, values)], RACE_MS);
    return () => reportRace(`${what}, ${way}`, peer, result(), unlikeness(own(), other()));
  });
}

const GREY_ON_BLACK = { snow: [0.7, 0.7, 0.7, 1], sky: [0, 0, 0, 1], horizon: [0, 0, 0, 1] };

export function effects(folder: Folder, scene: Scene, listing: string | undefined) {
  const effect = (name: string): [string, string] => [name, read(`effects/${name}.fx`)];
  const byHand = (name: string, ...files: string[]) =>
    everyWay(folder, scene, effect(name), [
      "by hand",
      (head) => head + files.map((file) => read(`tests/bench/by-hand/${file}`)).join(""),
    ]);
  // The listing names a variable `smooth`, so it stays ES 1.00.
  const published = () => `precision highp float;\n${read(listing!)}`;
  return [
    listing
      ? everyWay(folder, scene, effect("snow"), ["the article's listing", published], GREY_ON_BLACK)
      : say("snow is left out: give the article's listing with --listing"),
    byHand("fire", "perlin.glsl", "fire.glsl"),
    byHand("smoke", "perlin.glsl", "smoke.glsl"),
    byHand("sequins", "sequins.glsl"),
  ].flat();
}

/** The last number brings the peer to the same contrast. Its 2D simplex has smaller features too. */
const NOISES: [own: string, file: string, theirs: string, gain?: number][] = [
  ["noise(p.xy)", "classic/2d", "cnoise(p.xy)"],
  ["noise(p)", "classic/3d", "cnoise(p)"],
  ["noise(p.xy, period: repeat.xy)", "periodic/2d", "pnoise(p.xy, u_repeat.xy)"],
  ["noise(p, period: repeat)", "periodic/3d", "pnoise(p, u_repeat)"],
  ["simplex(p.xy * 1.2)", "simplex/2d", "snoise(p.xy)", 0.33],
  ["simplex(p)", "simplex/3d", "snoise(p)", 0.4],
];

/** Each noise is taken eight times a pixel, so that it is what the frame's time goes on. */
export function noises(folder: Folder, scene: Scene) {
  return NOISES.flatMap(([own, file, theirs, gain = 0.5]) => {
    const source = `effect Noise {
      param scale: float = 8;
      param repeat: vec3 = vec3(24);
      layer sum {
        var p = vec3(uv * scale, uv.x + time);
        var sum = 0;
        for i in 0..8 { sum += ${own}; p = p.yzx * 1.3 + 0.7; }
        vec3(sum / 8)
      }
    }`;
    const main = `void main() {
      vec2 uv = gl_FragCoord.xy / u_resolution;
      vec3 p = vec3(uv * u_scale, uv.x + u_time);
      float sum = 0.0;
      for (int i = 0; i < 8; i++) { sum += ${theirs}; p = p.yzx * 1.3 + 0.7; }
      fragColor = vec4(vec3(sum * ${gain / 8} + 0.5), 1.0);
    }`;
    const library = read(`node_modules/glsl-noise/${file}.glsl`).replace(/#pragma.*/, "");
    return everyWay(folder, scene, [own, source], ["glsl-noise", (head) => head + library + main]);
  });
}

export function imported(folder: Folder, whole: Scene, corpus: string | undefined, count: number) {
  if (!corpus) return [say("imported shaders are left out: give a folder of them with --corpus")];
  // Most are far heavier than an effect.
  const scene = { ...whole, width: whole.width >> 2, height: whole.height >> 2 };
  const races = [...importable(corpus).take(count)].map(({ name, text, samplers, output }) => {
    const shot = { scene, textures: testImages(text), values: { progress: [PROGRESS] } };
    const pair: GlslJob[] = [webglJob(output, shot), originalJob(text, scene, samplers)];
    return [name, folder.race(pair, RACE_MS / 2, true)] as const;
  });
  return [() => reportSpread("imported shaders", races)];
}

function opaque(picture: Picture) {
  return { ...picture, data: picture.data.map((value, i) => (i % 4 === 3 ? 255 : value)) };
}

/** Each race is of an import and its original, with their pictures. */
export function reportSpread(
  what: string,
  races: (readonly [string, () => Timing[] | undefined])[],
) {
  const all = races.flatMap(([name, result]) => {
    const [own, original] = result() ?? [];
    if (!own) return [];
    const [ours, theirs] = [own, original].map(({ picture }) => opaque(picture));
    // A sine hash or a chaotic simulation gives other pixels with the same look.
    const unlike = agreement(ours, theirs) < 0.99 && unlikeness([ours], [theirs]);
    return { name, own, original, unlike, ratio: original.frame / own.frame };
  });
  // An original that reads what it never set lets a driver drop its work, and draws something else.
  for (const { name, unlike } of all) if (unlike) console.log(`${name} is left out: ${unlike}`);
  const rows = all.filter(({ unlike }) => !unlike).sort((a, b) => a.ratio - b.ratio);
  const slower = rows.filter(({ ratio }) => 1 / ratio > 1.05);
  for (const { name, own, original } of slower) report(name, own.frame, "original", original.frame);
  const at = (share: number) => `${rows[Math.round(share * (rows.length - 1))].ratio.toFixed(2)}x`;
  const compiling = median(rows.map(({ own, original }) => own.compiling / original.compiling));
  console.log(
    `${rows.length} of ${races.length} ${what} ran and drew alike, ${slower.length} over 5% slower:`,
    `worst ${at(0)}, tenth ${at(0.1)}, quartile ${at(0.25)}, median ${at(0.5)},`,
    `upper quartile ${at(0.75)}, best ${at(1)}; ${compiling.toFixed(2)} times the time to compile`,
  );
}

/** What the driver takes to compile each gallery effect with live parameters, as the preview has them. */
export function compiling(folder: Folder, scene: Scene) {
  const races = gallery("stateless").map(({ name, source }) => {
    const job = webglJob(build(source, { target: "glsl" }), { scene, values: {} });
    return [basename(name), folder.race([job], RACE_MS / 10)] as const;
  });
  return [
    () => {
      const rows = races
        .flatMap(([name, result]) => result()?.map((run) => ({ name, time: run.compiling })) ?? [])
        .sort((a, b) => a.time - b.time);
      report(
        `compiling, the median of ${rows.length} effects`,
        median(rows.map(({ time }) => time)),
      );
      for (const { name, time } of rows.slice(-3)) report(`compiling, ${name}`, time);
    },
  ];
}

/** The parity suite's shots, on this device. */
export function pixels(folder: Folder) {
  const sources = [...gallery("stateless"), ...sourcesIn("tests/programs")];
  return [webgl2, webgl1].map((host) => {
    const shots = sources.flatMap(({ name, source }) => {
      const output = build(source, { target: host.target });
      return shotsOf(source).map((shot) => {
        const drawn = folder.picture(webglJob(output, shot));
        const wanted = () => expected(host, source, shot, output.effect);
        return { name, share: () => (drawn() ? agreement(drawn()!, wanted()) : 0) };
      });
    });
    return () => {
      const shares = shots.map(({ name, share }) => ({ name, share: share() }));
      const mean = shares.reduce((sum, { share }) => sum + share, 0) / shares.length;
      const worst = shares.sort((a, b) => a.share - b.share).slice(0, 5);
      console.log(
        `${host.target}: ${percent(mean)} of pixels within 2/255 of \`render\`, in ${shares.length}`,
        `pictures of ${sources.length} files; the worst are`,
        worst.map(({ name, share }) => `${name} ${percent(share)}`).join(", "),
      );
    };
  });
}

function read(path: string) {
  return readFileSync(path, "utf8");
}
