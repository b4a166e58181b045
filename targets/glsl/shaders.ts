/** The declarations round the code, in a fragment shader and a surface's vertex shader. */
import { isDerivative } from "../../grammar/primitives.ts";
import { buffersOf, type PrintedBuffer } from "../buffers.ts";
import type { NamedParameter } from "../host.ts";
import type { Job, Printed, PrintedEntry } from "../target.ts";
import { MINIFIED_BANNER, banner, braces, lines, paragraphs, type Lines } from "../text.ts";
import { SAMPLE_FLOATS, bufferNote, mayFilterFloats, steppingNote } from "./buffers.ts";
import { CLOCK, PRESSED, ifColored, varyingName } from "./host.ts";
import { parameterDeclarations } from "./parameters.ts";
import { sceneDeclarations, type Variant } from "./scene.ts";
import { squeeze } from "./squeeze.ts";
import { vertexLookups, type Version } from "./textures.ts";

/** A fragment shader is `head`, `code` and `main`. Only a surface has a vertex shader. */
export interface Shaders {
  readonly head: string;
  readonly code: string;
  readonly main: string;
  readonly vertex?: string;
}

export function finish(text: string, job: Job): string {
  return job.minify ? squeeze(text) : text;
}

/** A whole file. Minifying drops the banner with the other comments, so a short one takes its place. */
export function signed(text: string, job: Job): string {
  return job.minify ? text.replace(/^(?:#version.*\n)?/, `$&${MINIFIED_BANNER}`) : text;
}

function extensions({ primitives }: Printed): Lines {
  return [
    [...primitives].some(isDerivative) && "#extension GL_OES_standard_derivatives : enable",
    (primitives.has("sampleLevel") || primitives.has("environmentLight")) && [
      "#ifdef GL_EXT_shader_texture_lod",
      "#extension GL_EXT_shader_texture_lod : enable",
      "#endif",
    ],
  ];
}

function precisions({ info, parameters }: Printed, version: Version): Lines {
  const hasInts = version === 300 || parameters.some(({ kind }) => kind === "int");
  const hasMaps = info.readsScene || parameters.some(({ kind }) => kind === "texture");
  return [
    "precision highp float;",
    hasInts && "precision highp int;",
    hasMaps && "precision highp sampler2D;",
  ];
}

/** ES 1.00 cannot ask a texture its size, so a uniform beside it says. */
function needsSizes({ primitives }: Printed, version: Version): boolean {
  return version === 100 && (primitives.has("texel") || primitives.has("textureSize"));
}

function checkSizeNames({ parameters: all, identifiers }: Printed, job: Job): void {
  const { name } =
    all.find(
      (each) => each.kind === "texture" && identifiers.has(`${each.identifier}Resolution`),
    ) ?? {};
  if (name)
    job.refuse(
      `a parameter called \`${name}Resolution\``,
      `that is the size of \`${name}\` here, so rename it`,
    );
}

function parameters(printed: Printed, version: Version): Lines {
  const sized = needsSizes(printed, version);
  const bound = ({ identifier }: NamedParameter): Lines => [
    `uniform sampler2D ${identifier};`,
    sized && `uniform vec2 ${identifier}Resolution;`,
  ];
  return [
    parameterDeclarations(printed, {
      bound,
      plain: ({ identifier }) => sized && `const vec2 ${identifier}Resolution = vec2(1.0);`,
    }),
    buffersOf(printed).map((buffer) => [bufferNote(buffer, version), bound(buffer.texture)]),
  ];
}

function frameUniforms({ reads }: PrintedEntry): Lines {
  return [
    "uniform vec2 u_resolution;",
    reads.has("time") && "uniform float u_time;",
    reads.has("mouse") && "uniform vec2 u_mouse;",
  ];
}

/** These are declared with the code, since an engine that writes its own `head` need not know of them. */
export function codeOf(entry: PrintedEntry, { info }: Printed, version: Version = 300): string {
  const { reads } = entry;
  const ahead = [
    reads.has("timeParts") && `uniform vec2 ${CLOCK};`,
    reads.has("pressed") && `uniform bool ${PRESSED};`,
    version === 300 && mayFilterFloats(entry, info) && lines(SAMPLE_FLOATS),
  ];
  return [...ahead.filter(Boolean), entry.code()].join("\n\n");
}

const LIGHTS: Lines = [
  "#ifndef SPANGLE_MAX_LIGHTS",
  "#define SPANGLE_MAX_LIGHTS 8",
  "#endif",
  "uniform int u_lightCount;",
  "// A point light's position with w = 1, or the direction towards a distant light with w = 0.",
  "uniform vec4 u_lightPosition[SPANGLE_MAX_LIGHTS];",
  "// In linear light. A point light's is divided by the square of its distance.",
  "uniform vec3 u_lightColor[SPANGLE_MAX_LIGHTS];",
];

export function varyings(vertex: Pick<PrintedEntry, "varyings">, keyword: string): Lines {
  return vertex.varyings.map(({ name, type, isFlat }) => {
    const declared = `${type} ${varyingName(name)}`;
    const line = `${isFlat ? "flat " : ""}${keyword} ${declared};`;
    return name === "vertexColor" ? ifColored(line, `const ${declared} = vec4(1.0);`) : line;
  });
}

function attributes({ entryPoints, displace }: Printed, keyword: string): Lines {
  const isTinted = displace?.args.includes("vertexColor");
  return [
    `${keyword} vec3 a_position;`,
    `${keyword} vec3 a_normal;`,
    "// As in glTF: the bitangent is cross(normal, tangent.xyz) * tangent.w.",
    `${keyword} vec4 a_tangent;`,
    `${keyword} vec2 a_uv;`,
    ifColored(`${keyword} vec4 a_color;`, isTinted && "const vec4 a_color = vec4(1.0);"),
    entryPoints["vertex"]!.reads.has("vertexData") && [
      "#ifdef SPANGLE_VERTEX_DATA",
      `${keyword} vec4 a_data;`,
      "#else",
      "const vec4 a_data = vec4(0.0);",
      "#endif",
    ],
  ];
}

function vertexShader(printed: Printed, version: Version): Lines[] {
  const [attribute, varying] = version === 300 ? ["in", "out"] : ["attribute", "varying"];
  const vertex = printed.entryPoints["vertex"]!;
  const forRunning = [
    ...vertexHead(vertex, printed, version),
    vertexLookups(vertex.primitives(), version),
  ];
  return [
    ...((printed.displace ?? printed.perPixel) ? forRunning : []),
    ["uniform mat4 u_model;", "uniform mat3 u_normalMatrix;", "uniform mat4 u_viewProjection;"],
    attributes(printed, attribute),
    varyings(printed, varying),
    codeOf(vertex, printed, version),
    braces("void main()", vertex.body),
  ];
}

export function openingOf({ info }: Printed, job: Job, version: Version): Lines {
  return [version === 300 && "#version 300 es", banner(info, job.sourceName)];
}

/** What a vertex shader that runs some of the effect declares first. */
export function vertexHead(entry: PrintedEntry, printed: Printed, version: Version): Lines[] {
  return [precisions(printed, version), frameUniforms(entry), parameters(printed, version)];
}

/** The fragment shader that draws one step of a buffer. */
export function bufferShadersOf(
  { name, entry }: PrintedBuffer,
  printed: Printed,
  job: Job,
  version: Version,
): Shaders {
  const head = paragraphs(
    [openingOf(printed, job, version), `// This is one step of the buffer \`${name}\`.`],
    [version === 100 && extensions(printed), precisions(printed, version)],
    [
      frameUniforms(entry),
      entry.reads.has("ambient") && "uniform vec3 u_ambient;",
      version === 300 && "out vec4 fragColor;",
    ],
    parameters(printed, version),
    printed.helpers.map(({ text }) => text),
  );
  return {
    head: finish(head, job),
    code: finish(codeOf(entry, printed, version), job),
    main: finish(paragraphs(braces("void main()", entry.body)), job),
  };
}

export function shadersOf(printed: Printed, job: Job, variant: Variant): Shaders {
  const { info, reads, helpers, entryPoints } = printed;
  const { version } = variant;
  if (needsSizes(printed, version)) checkSizeNames(printed, job);
  const lit = info.kind === "surface";
  const fragment = entryPoints["fragment"]!;
  const opening = openingOf(printed, job, version);
  const [scene, studio] = sceneDeclarations(printed, variant);
  // The stage's environment, and a `shade` that `main` does not call, are in the whole code alone, which
  // also has what only a vertex needs.
  const whole = studio || (lit && printed.perPixel) || !(printed.displace ?? info.buffers);
  const all = { reads, code: () => printed.code, primitives: () => printed.primitives };
  const uses = whole ? { ...fragment, ...all } : fragment;
  const head = paragraphs(
    opening,
    !variant.isStaged && steppingNote(printed, job, version),
    [version === 100 && extensions(printed), precisions(printed, version)],
    [
      frameUniforms(uses),
      reads.has("ambient") && "uniform vec3 u_ambient;",
      lit && "uniform vec3 u_cameraPosition;",
      varyings(printed, version === 300 ? "in" : "varying"),
      version === 300 && "out vec4 fragColor;",
    ],
    parameters(printed, version),
    helpers.map(({ text }) => text),
    ...scene,
    printed.lights && LIGHTS,
  );
  return {
    head: finish(head, job),
    code: finish(codeOf(uses, printed, version), job),
    main: finish(paragraphs(studio, braces("void main()", fragment.body)), job),
    ...(lit && { vertex: finish(paragraphs(opening, ...vertexShader(printed, version)), job) }),
  };
}
