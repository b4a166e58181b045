/** One effect's program in one WebGL context. */
import { AMBIENT, splitTime } from "../../targets/scene.ts";
import type { Manifest } from "../../targets/web/manifest.ts";
import * as GL from "../../targets/glsl/constants.ts";
import { parts } from "./parts.ts";
import type { Playback } from "./player.ts";
import { holdProgram } from "./programs.ts";

export type Uniforms = Record<string, readonly number[]>;

/** All that one drawing depends on. */
export interface Drawing extends Pick<Playback, "time" | "on" | "onError"> {
  /** The viewport, which can reach past the canvas. */
  readonly box: readonly [x: number, y: number, width: number, height: number];
  readonly uniforms: Record<string, readonly number[] | WebGLTexture>;
  /** How often a picture has been uploaded, and the pointer's button pressed. */
  readonly uploads: number;
  readonly presses: number;
  /** A seek is not to be spread over several frames. */
  readonly isWhole?: boolean | undefined;
}

/** Each finds and leaves the context with no depth test, culling, framebuffer or vertex array. */
export interface Painter {
  /** Gives the time that it has reached, or nothing if it cannot draw. */
  paint(drawing: Drawing): number | undefined;
  release(): void;
  /** For an effect whose clock does not run freely. */
  advance?(time: number, seconds: number, speed?: number): number;
  readonly hasMemory?: boolean;
  /** It has a simulation that could not be taken over from the last painter. */
  readonly startsAgain?: boolean;
}

export interface ProgramPainter extends Painter {
  readonly program: WebGLProgram;
  /** `kept` is the blend's factor for what is there. */
  paint(drawing: Drawing, vertices?: number, kept?: number): number;
}

/** The types of vectors are numbered in order of size, and so are those of matrices. */
function setUniform(
  gl: WebGL2RenderingContext,
  location: WebGLUniformLocation | null,
  type: number,
  numbers: readonly number[],
): void {
  if (type > GL.BOOL)
    gl[`uniformMatrix${(type - (GL.FLOAT_MAT2 - 2)) as 4}fv`](location, false, numbers);
  else if (type === GL.INT || type === GL.BOOL) gl.uniform1iv(location, numbers);
  else gl[`uniform${Math.max(type - (GL.FLOAT_VEC2 - 2), 1) as 1}fv`](location, numbers);
}

export function createPainter(
  gl: WebGL2RenderingContext,
  effect: Manifest,
  previous?: Painter,
): Painter {
  if (effect.buffers) return parts.bufferPainter!(gl, effect, createPainter, previous);
  const { program, active, release } = holdProgram(gl, effect.glsl);
  const blends = !effect.opaque || effect.kind === "surface";
  const painter: ProgramPainter = {
    program,
    paint({ box, time, uniforms: given }, vertices = 3, kept = 0) {
      const uniforms = {
        spangleBox: box,
        u_resolution: box.slice(2),
        u_time: [time],
        u_ambient: AMBIENT,
        ...given,
      } as Uniforms;
      uniforms["spangleTimeParts"] = splitTime(uniforms["u_time"]![0]!);
      gl.useProgram(program);
      let unit = 0;
      for (const [name, type, location] of active) {
        if (type === GL.SAMPLER_2D) {
          gl.activeTexture(GL.TEXTURE0 + unit);
          gl.bindTexture(GL.TEXTURE_2D, uniforms[name]!);
          gl.uniform1iv(location, [unit++]);
        } else {
          setUniform(gl, location, type, uniforms[name]!);
        }
      }
      gl.viewport(...box);
      gl[blends ? "enable" : "disable"](GL.BLEND);
      // The shader gives straight alpha, and the page wants it premultiplied.
      gl.blendFuncSeparate(GL.SRC_ALPHA, kept, GL.ONE, kept);
      gl.drawArrays(GL.TRIANGLES, 0, vertices);
      return time;
    },
    release,
  };
  return effect.kind === "surface" ? parts.surfacePainter!(gl, effect, painter) : painter;
}
