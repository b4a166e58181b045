/** The values that an effect's shaders read, by their names in GLSL. */
import type { IUniform } from "three";
import { CLOCK, PRESSED } from "../../../targets/glsl/host.ts";
import { splitTime } from "../../../targets/scene.ts";
import { isSame, type Pair } from "../numbers.ts";

/** The uniform of each input that is the same for a whole picture. */
export const FRAME_UNIFORMS = {
  resolution: "u_resolution",
  time: "u_time",
  timeParts: CLOCK,
  mouse: "u_mouse",
  pressed: PRESSED,
};

export interface Frame {
  readonly resolution: Pair;
  readonly time: number;
  readonly mouse: Pair;
  readonly pressed: boolean;
}

export class Uniforms {
  /** `WebGLRenderer` keeps hold of this object, and of the entries in it. */
  readonly all: Record<string, IUniform> = {};
  /** Whether a value has changed since this was last cleared. */
  hasChanged = false;

  put(name: string, value: unknown): void {
    const uniform = (this.all[name] ??= { value: undefined });
    this.hasChanged ||= !isSame(uniform.value, value);
    uniform.value = value;
  }

  putFrame(frame: Frame): void {
    for (const [input, value] of Object.entries({ ...frame, timeParts: splitTime(frame.time) }))
      this.put(FRAME_UNIFORMS[input as keyof typeof FRAME_UNIFORMS], value);
  }
}
