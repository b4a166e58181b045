/** All that a web host needs to draw an effect and to show its controls, as plain data. */
import type { BufferInfo, EffectInfo } from "../../grammar/effect.ts";
import { isInputName, type InputName } from "../../grammar/inputs.ts";
import { buffersOf } from "../buffers.ts";
import { shortest } from "../code.ts";
import type { Frame } from "../scene.ts";
import { bufferShadersOf, codeOf, finish, shadersOf, type Shaders } from "../glsl/shaders.ts";
import type { Job, Printed } from "../target.ts";
import { wgslLayoutOf, type WgslLayout } from "../wgsl/layout.ts";
import { STAGED } from "./host.ts";
import { linearPartsOf, type EngineEntry } from "./linear.ts";
import { perFrameOf, type PerFrame } from "./per-frame.ts";
import { passesOf, sceneParametersOf, type ManifestParameter, type Pass } from "./scene.ts";

export type { EngineEntry, ManifestParameter };

/** The function that gives a vertex's offset, the inputs that it takes, and the code that has it. */
export interface Displace {
  readonly name: string;
  readonly args: readonly InputName[];
  readonly code: string;
}

export interface ManifestGlsl extends Shaders {
  /** The effect's own functions, apart so that an engine can wrap them in a shader of its own. */
  readonly code: string;
  /** The function of `code` that gives the colour, and the inputs that it takes. */
  readonly entry: { readonly name: string; readonly args: readonly InputName[] };
  readonly displace?: Displace;
  /** For some effects, a faster way to draw the same picture. */
  readonly perFrame?: PerFrame;
  /** For a surface, the way into `code` that gives linear light. */
  readonly linear?: EngineEntry;
  /** The draws that a surface takes. */
  readonly passes?: readonly Pass[];
}

export interface ManifestBuffer extends BufferInfo {
  /** The `sampler2D` through which every shader reads it. */
  readonly uniform: string;
  /** The inputs that its own step reads. */
  readonly inputs: readonly InputName[];
  /** The shader that draws one step. */
  readonly glsl: ManifestGlsl;
}

export interface Manifest extends EffectInfo {
  readonly parameters: readonly ManifestParameter[];
  readonly buffers?: readonly ManifestBuffer[];
  /** What it reads of the scene round it. */
  readonly scene?: readonly ManifestParameter[];
  /** The inputs that it reads. Without `time`, or a buffer that `changes`, the picture stands still. */
  readonly inputs: readonly InputName[];
  readonly lights: boolean;
  readonly glsl: ManifestGlsl;
  /** Where the module from `-t wgsl` looks for each value. */
  readonly wgsl: WgslLayout;
}

/** 0.3 and not 0.30000001192092896, which is the same 32-bit float. */
function plain(value: number): number {
  return Number.isInteger(value) ? value : Number(shortest(value));
}

function manifestBuffersOf(printed: Printed, job: Job): ManifestBuffer[] {
  return buffersOf(printed).map((buffer) => {
    const { texture, entry, step, ...info } = buffer;
    return {
      ...info,
      uniform: texture.identifier,
      inputs: [...entry.reads].filter(isInputName).sort(),
      glsl: { ...bufferShadersOf(buffer, printed, job, 300), entry: step },
    };
  });
}

/** `place` gives an image's address from its path in the source. */
export function manifestOf(printed: Printed, job: Job, place: (path: string) => string): Manifest {
  const { info, shade, perPixel, displace, entryPoints } = printed;
  const { buffers, ...rest } = info;
  const parameters = printed.parameters.filter(({ isBuffer }) => !isBuffer);
  const scene = sceneParametersOf(printed, job.scene);
  const shaders = shadersOf(printed, job, STAGED);
  return {
    ...rest,
    parameters: parameters.map(({ identifier, ...parameter }) => ({
      ...parameter,
      remark: undefined,
      uniform: identifier,
      value: parameter.value.map(plain),
      ...(parameter.range && { range: [plain(parameter.range[0]), plain(parameter.range[1])] }),
      ...(parameter.path && { path: place(parameter.path) }),
    })),
    ...(buffers && { buffers: manifestBuffersOf(printed, job) }),
    ...(scene.length > 0 && { scene }),
    inputs: [...printed.inputs].sort(),
    lights: printed.lights,
    glsl: {
      ...shaders,
      entry: shade,
      ...(perPixel && info.kind === "effect" && { perFrame: perFrameOf(printed, job) }),
      ...(entryPoints["srgbShade"] && linearPartsOf(printed, job, shaders.code)),
      ...(displace && {
        displace: { ...displace, code: finish(codeOf(entryPoints["vertex"]!, printed), job) },
      }),
      ...(info.kind === "surface" && { passes: passesOf(info) }),
    },
    wgsl: wgslLayoutOf(info, printed.inputs.has("pressed")),
  };
}

/** An image's path from the output, as a relative URL. */
export function urlOf(path: string, job: Job): string {
  return job.locate(path).replaceAll(/[%#?]/g, encodeURIComponent);
}

/** An effect that never asks for the picture's size is drawn for a square, and would be stretched. */
export function naturalFrame({ kind, inputs }: Manifest): Frame {
  const fitsAny = kind === "surface" || inputs.includes("resolution") || inputs.includes("pixel");
  return fitsAny ? "fill" : "square";
}
