/** An effect's buffers on one renderer: two render targets each, and the steps that they have taken. */
import { FloatType, LinearFilter, NearestFilter, WebGLRenderTarget } from "three";
import type { RenderTarget } from "three";
import { bufferSizeOf } from "../../../grammar/effect.ts";
import type { ManifestBuffer } from "../../../targets/web/manifest.ts";
import { Steps } from "../steps.ts";
import { WRAPS } from "./textures.ts";
import type { Pair } from "../numbers.ts";
import type { Frame, Uniforms } from "./uniforms.ts";

/** How one of three.js's renderers draws buffers. It leaves the renderer as it found it. */
export interface Painter {
  /** It is another object once the renderer has lost its textures. */
  readonly context: object;
  readonly hasFloatTargets: boolean;
  /** The sampler filters floats, and the shaders leave that to it. */
  readonly filtersFloats: boolean;
  prepare?(target: WebGLRenderTarget): void;
  step(index: number, into: WebGLRenderTarget): void;
  /** Copies `from` to the bottom left of `into`, which is `reach` times as large as the copy. */
  carry(from: WebGLRenderTarget, into: WebGLRenderTarget, reach: Pair): void;
}

export const NO_FLOAT_TARGETS =
  "has buffers, which need float render targets, and this device has none (EXT_color_buffer_float)";

type Targets = [current: WebGLRenderTarget, spare: WebGLRenderTarget];

export class Simulation {
  readonly steps: Steps;
  readonly context: object;
  /** The time that the buffers have got to. */
  reached = 0;
  /** Whether that is short of the time that they were given. */
  isBehind = false;
  readonly #buffers: readonly ManifestBuffer[];
  readonly #uniforms: Uniforms;
  #targets: Targets[] = [];
  #isDrawn = false;
  #last = { values: "", pointer: "" };

  constructor(buffers: readonly ManifestBuffer[], uniforms: Uniforms, context: object) {
    this.#buffers = buffers;
    this.#uniforms = uniforms;
    this.steps = new Steps(buffers);
    this.context = context;
  }

  /** `values` is a key for those of the parameters. See `Steps.run` for `isWhole`. */
  run(frame: Frame, values: string, painter: Painter, isWhole: boolean): void {
    const { resolution, mouse, pressed } = frame;
    const pointer = String([mouse, pressed]);
    const isResized = this.#resize(resolution, painter);
    if (isResized || values !== this.#last.values) this.steps.invalidate();
    if (pointer !== this.#last.pointer) this.steps.point();
    this.#last = { values, pointer };

    const clear = (): void => {
      if (!this.#isDrawn) return;
      this.#isDrawn = false;
      this.dispose();
      this.#resize(resolution, painter);
    };
    const draw = (index: number, time: number): void => {
      const targets = this.#targets[index]!;
      const { width, height } = targets[1];
      const own: Pair = [mouse[0] * (width / resolution[0]), mouse[1] * (height / resolution[1])];
      this.bind();
      this.#uniforms.putFrame({ resolution: [width, height], time, mouse: own, pressed });
      painter.step(index, targets[1]);
      targets.reverse();
      this.#isDrawn = true;
    };
    this.reached = this.steps.run(frame.time, { clear, draw }, isWhole);
    this.isBehind = this.reached !== frame.time;
  }

  bind(): void {
    for (const [i, { uniform }] of this.#buffers.entries())
      this.#uniforms.put(uniform, this.#targets[i]![0].texture);
  }

  dispose(): void {
    for (const target of this.#targets.splice(0).flat()) target.dispose();
  }

  /** A buffer whose size changes keeps what it holds, stretched unless it `keepsTexels`. Gives whether any did. */
  #resize(resolution: Pair, painter: Painter): boolean {
    const before = this.#targets;
    this.#targets = this.#buffers.map((buffer, i): Targets => {
      const size = bufferSizeOf(buffer, resolution);
      const old = before[i];
      if (old && hasSize(old[0], size)) return old;
      const made: Targets = [targetOf(buffer, size, painter), targetOf(buffer, size, painter)];
      if (old) {
        const { width, height } = old[0];
        painter.carry(
          old[0],
          made[0],
          buffer.keepsTexels ? [size[0] / width, size[1] / height] : [1, 1],
        );
      }
      for (const target of old ?? []) target.dispose();
      return made;
    });
    return this.#targets.some((targets, i) => targets !== before[i]);
  }
}

function hasSize({ width, height }: RenderTarget, size: Pair): boolean {
  return width === size[0] && height === size[1];
}

function targetOf({ sampling }: ManifestBuffer, size: Pair, painter: Painter): WebGLRenderTarget {
  const isLinear = painter.filtersFloats && sampling.filter === "linear";
  const [filter, wrap] = [isLinear ? LinearFilter : NearestFilter, WRAPS[sampling.wrap]];
  const target = new WebGLRenderTarget(...size, {
    type: FloatType,
    depthBuffer: false,
    minFilter: filter,
    magFilter: filter,
    wrapS: wrap,
    wrapT: wrap,
  });
  painter.prepare?.(target);
  return target;
}
