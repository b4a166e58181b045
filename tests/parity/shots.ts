// What the parity suite draws, and how it judges a host's picture.
import { readFileSync, readdirSync } from "node:fs";
import { compile, type CompileResult, type EffectInfo, type Scene } from "../../src/index.ts";
import type { Host, Picture, Shot } from "../hosts/host.ts";
import { agreement, asNormals, differences, isFlat } from "../hosts/pictures.ts";
import { recent } from "../hosts/recent.ts";
import { reference } from "../hosts/reference.ts";
import { inputNamesOf, shadeOf } from "../../src/ir/module.ts";
import { QUICK_TO_COMPILE } from "../../src/render/compile.ts";
import { build, isSimulation } from "../support.ts";

export function sourcesIn(folder: string, recursive = false) {
  return readdirSync(folder, { recursive, encoding: "utf8" })
    .filter((name) => name.endsWith(".fx"))
    .sort()
    .map((name) => ({
      name: `${folder}/${name}`,
      source: readFileSync(`${folder}/${name}`, "utf8"),
    }));
}

/** The gallery's simulations, or the rest of it: the effects that one pass draws at any time. */
export function gallery(which: "simulations" | "stateless") {
  return sourcesIn("effects").filter(
    ({ source }) =>
      isSimulation(compile(source, { target: [] }).effect!) === (which === "simulations"),
  );
}

export const SQUARE = { width: 64, height: 64, time: 0, on: "plane" } as const;
export const WIDE = { width: 120, height: 50, time: 1.5, on: "plane" } as const;

/** Both sizes at both times. */
const SCENES = [SQUARE, WIDE, { ...SQUARE, time: 1.5 }, { ...WIDE, time: 0 }];

/**
 * Tiling, and unlike itself when flipped or turned. It is so small that noise in the coordinates does
 * not minify it, where hosts differ in the level that they choose. `sampling.ts` tests the levels.
 */
function testImage(phase: number): Picture {
  const [width, height] = [4, 2];
  const data = Uint8Array.from({ length: width * height * 4 }, (_, i) => {
    const [x, y, channel] = [(i >> 2) % width, Math.floor(i / 4 / width), i % 4];
    const angle =
      2 * Math.PI * ((x / width) * (channel % 2) + (y / height) * Number(channel !== 1));
    return 160 + 70 * Math.sin(angle + phase + channel);
  });
  return { width, height, data };
}

/** Every parameter away from its default, as a host would set it. */
export function liveShot({ parameters }: EffectInfo): Shot {
  const values = {};
  const textures = {};
  for (const [i, { name, kind, value, range, options, sampling }] of parameters.entries()) {
    const towards = (x: number) => (range ? (range[0] + range[1]) / 2 : x / 2 + 0.25);
    if (sampling?.colorSpace === "normal") textures[name] = asNormals(testImage(i));
    else if (kind === "texture") textures[name] = testImage(i);
    else if (options) values[name] = value.map((x) => (x + 1) % options.length);
    else if (kind === "bool") values[name] = value.map((x) => 1 - x);
    else if (kind === "int") values[name] = value.map((x) => x + (x === range?.[1] ? -1 : 1));
    else values[name] = value.map((x) => Math.fround(0.75 * x + 0.25 * towards(x)));
  }
  return { scene: WIDE, values, textures };
}

const references = new Map<string, Picture>();

/** What the host should show. Shadertoy has no alpha, so there the effect is over black or white. */
export function expected(host: Host, source: string, shot: Shot, effect: EffectInfo) {
  const key = JSON.stringify([source, shot]);
  // The optimiser is off here, so that it is never compared with itself.
  const picture = references.getOrInsertComputed(key, () =>
    reference(source, shot, { optimize: false, tuning: QUICK_TO_COMPILE }),
  );
  if (host.target !== "shadertoy") return picture;
  const behind = effect.blend === "multiply" ? 255 : 0;
  const data = picture.data.map((value, i, all) =>
    i % 4 === 3 ? 255 : Math.round(behind + ((value - behind) * all[i | 3]) / 255),
  );
  return { ...picture, data };
}

/** The shots of a source: each scene at the defaults, and one with its parameters set live. */
export function shotsOf(source: string): Shot[] {
  let moves = false;
  const inspect = (_, program) => (moves = inputNamesOf(shadeOf(program)).has("time"));
  const { effect } = build(source, { target: [], inspect });
  const scenes = moves ? SCENES : [SQUARE, WIDE];
  return [
    ...scenes.map((scene) => ({ scene })),
    ...(effect.parameters.length > 0 ? [liveShot(effect)] : []),
  ];
}

export interface Verdict {
  /** The share of pixels within 2/255 of the reference. */
  share: number;
  /** The largest difference in any pixel, out of 255. */
  worst: number;
  /** A flat picture would agree for the wrong reason. */
  flat: boolean;
}

export function verdictOn(drawn: Picture, wanted: Picture): Verdict {
  const worst = differences(drawn, wanted).reduce((a, b) => Math.max(a, b));
  return { share: agreement(drawn, wanted), worst, flat: isFlat(drawn) };
}

export function passes({ share, worst, flat }: Verdict) {
  return share >= 0.999 && worst <= 8 && !flat;
}

const outputs = recent<CompileResult>(256);

/** What of a scene is in a target's output. The rest is set through the host, so one output serves. */
function compiledPart({ target }: Host, scene: Scene): Partial<Scene> {
  if (target === "rsl" || target === "osl") return scene;
  // A material's default resolution is the scene's size.
  const size = target === "unity" && { width: scene.width, height: scene.height };
  return { on: scene.on, environment: scene.environment, ...size };
}

/** Draws on a host and compares. For the controls, the host can be given a `planted` source. */
export async function judge(
  host: Host,
  source: string,
  shot: Shot,
  planted = source,
): Promise<Verdict> {
  const options = { target: host.target, scene: compiledPart(host, shot.scene) };
  const output = outputs(JSON.stringify([planted, options]), () => build(planted, options));
  const drawn = await host.draw(output, shot);
  return verdictOn(drawn, expected(host, source, shot, output.effect));
}
