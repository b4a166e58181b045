/** Shadertoy, glslCanvas and gl-transitions, and how to tell which a shader was written for. */
import type { Source } from "../../../grammar/source.ts";
import { FLOAT, TEXTURE } from "../../../grammar/types.ts";
import { generated } from "../passes.ts";
import type { Preprocessed } from "../read/preprocess.ts";
import type { Token } from "../read/tokens.ts";
import type { Host } from "./host.ts";
import { isfHost } from "./isf.ts";
import { CLOCK, POINTER, SUPPORT } from "./support.ts";
import { THREE_FUNCTIONS, THREE_VALUES } from "./three.ts";

const CHANNELS = [0, 1, 2, 3].map((i) => `iChannel${i}`);

/** `iChannelResolution`. A channel that `fixed` gives no size for has its texture's. */
export function channelSizes(fixed: (channel: string) => string | undefined): string {
  return `vec3[](${CHANNELS.map((name) => fixed(name) ?? `vec3(textureSize(${name}, 0), 1.)`).join()})`;
}

const GLSL: Pick<Host, "values" | "functions"> = {
  values: { gl_FragCoord: "vec4(pixel, .5, 1.)", gl_FrontFacing: "true" },
  functions: SUPPORT,
};

const SHADERTOY: Host = {
  name: "Shadertoy",
  values: {
    iResolution: "vec3(resolution, 1.)",
    iTime: "time",
    iGlobalTime: "time",
    iMouse: POINTER,
    iFrame: CLOCK.frame,
    iTimeDelta: CLOCK.delta,
    iFrameRate: CLOCK.rate,
    iDate: CLOCK.date,
    iSampleRate: "44100.",
    iChannelTime: "float[](time, time, time, time)",
    iChannelResolution: channelSizes(() => undefined),
  },
  parameters: CHANNELS.map((name) => ({ name, type: TEXTURE, value: [0], optional: true })),
  functions: {},
};

/** Shaders that were carried over from Shadertoy keep its names, and glslCanvas and three.js add theirs. */
const PAGE: Host = {
  ...SHADERTOY,
  name: "page",
  values: {
    ...SHADERTOY.values,
    ...THREE_VALUES,
    u_frame: CLOCK.frame,
    u_delta: CLOCK.delta,
    u_date: CLOCK.date,
  },
  functions: THREE_FUNCTIONS,
};

const TRANSITION: Host = {
  name: "gl-transitions",
  values: { ratio: "resolution.x / resolution.y" },
  parameters: [
    { name: "from", type: TEXTURE, value: [0] },
    { name: "to", type: TEXTURE, value: [1] },
    { name: "progress", type: FLOAT, value: [0.5], range: [0, 1] },
  ],
  functions: {
    getFromColor: "vec4 getFromColor(vec2 p) { return sampleClamped(from, p); }",
    getToColor: "vec4 getToColor(vec2 p) { return sampleClamped(to, p); }",
  },
};

/** The function that the host calls, in the order of preference. */
export const ENTRIES = ["main", "mainImage", "transition"] as const;

export function entryOf(tokens: readonly Token[]): (typeof ENTRIES)[number] | undefined {
  return ENTRIES.find((name) =>
    definitionOf(name === "transition" ? "vec4" : "void", name, tokens),
  );
}

/** Golfers define `mainImage` as a macro, which Shadertoy's own `main` then expands. */
export function isDrawnByMacro({ tokens, trivia }: Preprocessed, entry = "mainImage"): boolean {
  return (
    trivia.some((note) => note.kind === "define" && note.macro.name.text === entry) &&
    !entryOf(tokens)
  );
}

/** A `main` that calls `mainImage`. Shadertoy shows no alpha, but keeps a buffer's. */
export function macroCaller(keepsAlpha: boolean): string {
  const color = keepsAlpha ? "image" : "vec4(image.rgb, 1.)";
  return `void main() { vec4 image; mainImage(image, gl_FragCoord.xy); gl_FragColor = ${color}; }`;
}

export function definitionOf(
  result: string,
  name: string,
  tokens: readonly Token[],
): Token | undefined {
  return tokens.find(
    ({ text }, i) => text === name && tokens[i + 1]?.text === "(" && tokens[i - 1]?.text === result,
  );
}

export function hostOf(source: Source, entry: string | undefined): Host {
  const usual = entry === "transition" ? TRANSITION : entry === "mainImage" ? SHADERTOY : PAGE;
  return withGlsl((entry === "transition" ? undefined : isfHost(source)) ?? usual);
}

export function shadertoyHost(): Host {
  return withGlsl(SHADERTOY);
}

function withGlsl(own: Host): Host {
  return {
    name: own.name,
    values: { ...GLSL.values, ...own.values },
    parameters: own.parameters,
    functions: { ...GLSL.functions, ...own.functions },
  };
}

/** The macros that a browser, or Shadertoy, defines. */
export function predefinedFor(source: Source): Source {
  const text = source.text.replaceAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, " ");
  const isShadertoy = /\bmainImage\b/.test(text);
  const version =
    /^[ \t\ufeff]*#[ \t]*version[ \t]+(\d+)/m.exec(text)?.[1] ?? (isShadertoy ? 300 : 100);
  const macros = [
    "GL_ES 1",
    "GL_FRAGMENT_PRECISION_HIGH 1",
    "__FILE__ 0",
    `__VERSION__ ${version}`,
    ...(version === 100 ? ["GL_OES_standard_derivatives 1"] : []),
    ...(isShadertoy ? ["HW_PERFORMANCE 1"] : []),
  ];
  return generated(macros.map((macro) => `#define ${macro}\n`).join(""));
}
