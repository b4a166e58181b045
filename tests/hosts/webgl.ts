// The three GLSL targets, in Chromium.
import { splitParameter } from "../../grammar/effect.ts";
import type { CompileResult } from "../../src/index.ts";
import { CHROMIUM } from "./browser.ts";
import { drawGlsl, type GlslJob } from "./draw-glsl.ts";
import { shotIn, stepTimes, type Host, type Shot, type Texture } from "./host.ts";
import { onePixel } from "./pictures.ts";
import { DEPTH_RANGE, ENVIRONMENT_LEVELS, NO_DEPTHS, cubeOf, depthMapOf } from "./scene-maps.ts";
import { attributesOf, isMirrored, uniformsOf, type SceneShot } from "./stage.ts";

/** Any value or texture in the shot makes every parameter a uniform, as in a real host. */
function liveParameters(effect, { values, textures }: Shot) {
  const uniforms = {};
  const images: Record<string, Texture> = {};
  const samplers: GlslJob["samplers"] = {};
  if (!values && !textures) return { live: false, uniforms, images, samplers };
  for (const parameter of effect.parameters) {
    const { name, kind, value, sampling } = parameter;
    if (kind === "texture") {
      const image: Texture = textures?.[name] ?? onePixel(value);
      images[`u_${name}`] = sampling.filter === "nearest" ? { ...image, mipmaps: [] } : image;
      uniforms[`u_${name}Resolution`] = [image.width, image.height];
      samplers[`u_${name}`] = sampling;
    } else {
      // ES 1.00 takes an array an element at a time.
      const whole = { ...parameter, value: values?.[name] ?? value };
      for (const each of [whole, ...splitParameter(whole)]) uniforms[`u_${each.name}`] = each.value;
    }
  }
  return { live: true, uniforms, images, samplers };
}

function defining(macro: string, isWanted: boolean, text: string) {
  return isWanted ? text.replace(/^(#version.*\n)?/, `$1#define ${macro}\n`) : text;
}

/** With `filtersFloats`, as a host that has `OES_texture_float_linear`. */
export function webglJob(output: CompileResult, shot: SceneShot, filtersFloats = false): GlslJob {
  const { files, effect } = output;
  const own = effect.kind === "surface" ? 2 : 1;
  const job = oneJob({ ...output, files: files.slice(0, own) }, shot, filtersFloats);
  if (!effect.buffers) return job;
  const all = { buffers: {}, samplers: { ...job.samplers } };
  const sizes = {};
  for (const buffer of effect.buffers) {
    const { name, sampling } = buffer;
    const { width, height } = shotIn(buffer, shot).scene;
    all.buffers[`u_${name}`] = name;
    sizes[`u_${name}Resolution`] = [width, height];
    if (job.fragment.startsWith("#version 300"))
      all.samplers[`u_${name}`] = filtersFloats ? sampling : { ...sampling, filter: "nearest" };
  }
  const reading = (one: GlslJob) => ({ ...one, ...all, uniforms: { ...one.uniforms, ...sizes } });
  const passes = effect.buffers.map((buffer, i) => {
    const flat = { ...output, files: [files[own + i]], effect: { ...effect, sides: undefined } };
    const inside = { ...shotIn(buffer, shot), behind: undefined, card: undefined };
    return [
      buffer.name,
      { ...reading(oneJob(flat, inside, filtersFloats)), isStill: !buffer.changes },
    ];
  });
  const steps = stepTimes(shot).map((time) => ({ u_time: [time] }));
  return { ...reading(job), passes: Object.fromEntries(passes), steps };
}

function oneJob(
  { files: [fragment, vertex], effect }: CompileResult,
  shot: SceneShot,
  filtersFloats: boolean,
): GlslJob {
  const { width, height } = shot.scene;
  const { live, uniforms, images, samplers } = liveParameters(effect, shot);
  const { behind, environment, sceneColor, sceneDepth } = shot;
  const isGiven = !!(sceneColor ?? sceneDepth);
  const mesh = vertex && attributesOf(shot, effect.displaces);
  const macros = {
    SPANGLE_UNIFORMS: live,
    SPANGLE_VERTEX_COLOR: mesh?.a_color,
    SPANGLE_VERTEX_DATA: mesh?.a_data,
    SPANGLE_SCENE: behind ?? isGiven,
    SPANGLE_ENVIRONMENT: environment,
    SPANGLE_FLOAT_LINEAR: filtersFloats,
  };
  const defined = (text: string) =>
    Object.entries(macros).reduce((all, [macro, is]) => defining(macro, !!is, all), text);
  return {
    fragment: defined(fragment.text),
    ...(mesh && { vertex: defined(vertex.text), mesh, vertices: mesh.a_uv.length / 2 }),
    width,
    height,
    uniforms: {
      ...uniformsOf(shot),
      spanglePressed: [shot.pressed ? 1 : 0],
      ...uniforms,
      ...(behind && { spangleDepthRange: [2, 6, 0] }),
      ...(isGiven && { spangleDepthRange: DEPTH_RANGE }),
      ...(environment && { spangleEnvironmentLevels: [ENVIRONMENT_LEVELS] }),
    },
    textures: {
      ...images,
      ...(isGiven && { spangleColorMap: sceneColor ?? onePixel([0, 0, 0, 0]) }),
    },
    samplers: { ...samplers, ...(isGiven && { spangleColorMap: { wrap: "clamp" } }) },
    floatMaps: {
      spangleDepthMap: isGiven && depthMapOf(sceneDepth ?? NO_DEPTHS, true),
      spangleEnvironmentMap: environment && cubeOf(environment),
    },
    cullsBack: effect.sides === "front",
    isMirrored: isMirrored(shot),
    before: behind && {
      job: webglJob(behind, { ...shot, behind: undefined }),
      color: "spangleColorMap",
      depth: "spangleDepthMap",
    },
  };
}

/** The shaders of a manifest, as `spangle/web` draws them: with the per-frame stage and the split clock. */
export function manifestJob({ files, effect }: CompileResult, shot: SceneShot): GlslJob {
  const { glsl, scene = [] } = JSON.parse(files[2].text);
  const { head, code, main, vertex, perFrame } = glsl;
  const texts = [`${head}${code}\n${perFrame?.main ?? main}`, vertex].filter(Boolean);
  const job = webglJob({ effect, files: texts.map((text) => ({ text })) } as CompileResult, shot);
  const staged = perFrame && Object.values(perFrame.vertex).join("\n");
  const { time } = shot.scene;
  // With no scene, its maps are one pixel each.
  for (const { uniform, kind, value } of scene) {
    if (kind === "texture") job.textures[uniform] = onePixel(value);
    else job.uniforms[uniform] = value;
  }
  return {
    ...job,
    ...(staged && { vertex: defining("SPANGLE_UNIFORMS", !!shot.values, staged) }),
    uniforms: { ...job.uniforms, spangleTimeParts: [Math.floor(time), time % 1] },
  };
}

function webgl(name: string, target: "glsl" | "glsl100"): Host {
  return {
    name,
    target,
    missing: CHROMIUM.missing,
    hasBuffers: true,
    draw: (output, shot) => drawGlsl(webglJob(output, shot)),
  };
}

export const webgl2 = webgl("WebGL 2", "glsl");
export const webgl1 = webgl("WebGL 1", "glsl100");

export const webgl2WithFloatLinear: Host = {
  ...webgl2,
  name: "WebGL 2, filtering floats",
  draw: (output, shot) => drawGlsl(webglJob(output, shot, true)),
};

/** What the Shadertoy site puts round a shader. */
export function inShadertoy(text: string, result = "vec4(c.rgb, 1)") {
  return [
    "#version 300 es",
    "precision highp float;",
    "precision highp int;",
    "uniform vec3 iResolution;",
    "uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];",
    "uniform int iFrame;",
    "uniform vec4 iMouse, iDate;",
    "uniform vec3 iChannelResolution[4];",
    "uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;",
    "out vec4 shadertoyColor;",
    text,
    `void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); shadertoyColor = ${result}; }`,
  ].join("\n");
}

/** The tabs, with each channel set as their comments say, on a display that shows `rate` frames a second. */
export function drawInShadertoy({ files, effect }: CompileResult, shot: Shot, rate = 60) {
  const { width, height, time } = shot.scene;
  const { live, uniforms, images, samplers } = liveParameters(effect, shot);
  const mouse = shot.mouse ?? [0, 0];
  const frames = Array.from({ length: Math.floor(time * rate + 1e-3) + 1 }, (_, frame) => ({
    iFrame: [frame],
    iTime: [frame / rate],
    iTimeDelta: [1 / rate],
  }));
  const [image, common, ...others] = files.map(({ text }) => text);
  function jobOf(tab: string, result?: string) {
    const job = { textures: {}, samplers: {}, buffers: {} };
    for (const [, name, channel] of tab.matchAll(/^#define (\w+) (iChannel\d)/gm)) {
      if (!images[name]) continue;
      const { wrap, filter } = samplers[name];
      job.textures[channel] = images[name];
      // A channel cannot mirror, and its comment asks for it to be clamped.
      job.samplers[channel] = { wrap: wrap === "mirror" ? "clamp" : wrap, filter };
    }
    for (const [, channel, name] of tab.matchAll(/Set (iChannel\d) to (Buffer \w)/g))
      job.buffers[channel] = name;
    return {
      ...job,
      fragment: defining("SPANGLE_UNIFORMS", live, inShadertoy((common ?? "") + tab, result)),
      width,
      height,
      uniforms: {
        ...frames.at(-1),
        iResolution: [width, height, 1],
        iTime: [time],
        iMouse: [...mouse, ...mouse.map((at) => (shot.pressed ? at : -at))],
        ...uniforms,
      },
    };
  }
  const passes = others.map((tab) => [/the (Buffer \w) tab/.exec(tab)[1], jobOf(tab, "c")]);
  return drawGlsl({ ...jobOf(image), passes: Object.fromEntries(passes), steps: frames });
}

/** Its pictures are opaque: the effect over black. */
export const shadertoy: Host = {
  name: "Shadertoy's wrapper",
  target: "shadertoy",
  missing: CHROMIUM.missing,
  hasBuffers: true,
  draw: drawInShadertoy,
};
