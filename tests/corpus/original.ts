// Draws a shader as its own host would, with nothing of the importer's in between.
import type { Picture } from "../hosts/host.ts";
import { drawGlsl } from "../hosts/draw-glsl.ts";
import { inShadertoy } from "../hosts/webgl.ts";
import { drawPasses } from "./draw-passes.ts";
import { testImage } from "./images.ts";
import { isfInputs, isfJob } from "./isf.ts";
import { exportJob } from "./shadertoy.ts";

export interface Moment {
  width: number;
  height: number;
  time: number;
}

export function testImages(text: string): Record<string, Picture> {
  const declared = [...text.matchAll(/uniform\s+(?:\w+\s+)?sampler2D\s+(\w+)/g)].map((m) => m[1]);
  const inputs = isfInputs(text)?.flatMap(({ NAME, TYPE }) => (TYPE === "image" ? [NAME] : []));
  const names = inputs ?? [
    "from",
    "to",
    "iChannel0",
    "iChannel1",
    "iChannel2",
    "iChannel3",
    ...declared,
  ];
  return Object.fromEntries(names.map((name, i) => [name, testImage(i)]));
}

export const PROGRESS = 0.4;

function inTransitionHost(text: string) {
  return `precision highp float;
    uniform sampler2D from, to;
    uniform float progress, ratio;
    uniform vec2 u_resolution;
    vec4 getFromColor(vec2 p) { return texture2D(from, p); }
    vec4 getToColor(vec2 p) { return texture2D(to, p); }
    ${text}
    void main() { gl_FragColor = transition(gl_FragCoord.xy / u_resolution); }`;
}

/** The defaults in a transition's comments. */
function transitionDefaults(text: string) {
  const found = text.matchAll(/uniform\s+(\w+)\s+(\w+)\s*;?\s*\/[/*]\s*=\s*(?:\w+\()?([^;)*\n]+)/g);
  return Object.fromEntries(
    [...found].map(([, type, name, list]) => {
      const numbers = list
        .split(",")
        .map((word) => (word.includes("true") ? 1 : parseFloat(word) || 0));
      const size = Number(/\d/.exec(type)?.[0] ?? 1);
      return [name, Array.from({ length: size }, (_, i) => numbers[i] ?? numbers[0])];
    }),
  );
}

/** `samplers` gives the type of each Shadertoy channel that is not flat. */
export function originalJob(text: string, moment: Moment, samplers: Record<string, string> = {}) {
  const { width, height, time } = moment;
  const hasMain = /\bvoid\s+main\s*\(/.test(text.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, ""));
  const isTransition = !hasMain && !text.includes("mainImage");
  let fragment = text.startsWith("#version") ? text : `precision highp float;\n${text}`;
  if (isTransition) fragment = inTransitionHost(text);
  else if (!hasMain) {
    const channels = [0, 1, 2, 3].map(
      (i) => `uniform highp ${samplers[`iChannel${i}`] ?? "sampler2D"} iChannel${i};`,
    );
    fragment = inShadertoy(`#line 1\n${text}`).replace(
      /uniform highp sampler2D iChannel0.*/,
      `${channels.join(" ")}\n#define HW_PERFORMANCE 1`,
    );
  }
  const textures = Object.entries(testImages(text)).filter(([name]) => !samplers[name]);
  const wrap = isTransition ? "clamp" : "repeat";
  return {
    fragment,
    width,
    height,
    samplers: Object.fromEntries(textures.map(([name]) => [name, { wrap }])),
    textures: Object.fromEntries(textures),
    uniforms: {
      u_resolution: [width, height],
      u_time: [time],
      iResolution: [width, height, 1],
      iTime: [time],
      iFrame: [Math.trunc(time * 60)],
      iTimeDelta: [1 / 60],
      iFrameRate: [60],
      iSampleRate: [44100],
      iDate: [2000, 0, 1, time],
      iChannelTime: [time, time, time, time],
      iChannelResolution: [0, 1, 2, 3].flatMap(() => [16, 16, 1]),
      ...(isTransition && {
        progress: [PROGRESS],
        ratio: [width / height],
        ...transitionDefaults(text),
      }),
    },
  };
}

export function isExport(text: string) {
  return text.startsWith("{");
}

/** `edit` changes the code of each pass, for an experiment. */
export function drawOriginal(
  text: string,
  moment: Moment,
  vertex?: string,
  edit = (code: string) => code,
) {
  if (isExport(text)) return drawPasses(exportJob(text, moment, edit));
  if (isfInputs(text)) return drawPasses(isfJob(text, vertex, moment, testImages(text), edit));
  return drawGlsl(originalJob(edit(text), moment));
}
