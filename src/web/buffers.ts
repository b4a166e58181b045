/** Draws an effect's buffers, step by step, and then its picture. */
import { STEP_RATE, frameAt } from "../../grammar/effect.ts";
import type { Manifest, ManifestBuffer, ManifestGlsl } from "../../targets/web/manifest.ts";
import { BufferTextures } from "./buffer-textures.ts";
import type { Drawing, Painter, Uniforms, createPainter } from "./painter.ts";
import { Steps } from "./steps.ts";

/** It outlives a painter, so that an edit which leaves the buffers' code alone leaves their pictures too. */
interface Simulation {
  readonly code: string;
  readonly steps: Steps;
  readonly textures: BufferTextures;
}

/** The pointer as a step saw it. */
interface Pointer {
  readonly time: number;
  readonly mouse: readonly number[];
  readonly isPressed: boolean;
}

const simulations = new WeakMap<Painter, Simulation>();

/** Over no longer a gap, in seconds, the pointer is taken to have moved in a straight line. */
const LONGEST_STROKE = 0.06;

/** Where the pointer was at `time`, so that a frame of several steps draws what several frames would. */
function mouseAt(time: number, from: Pointer | undefined, to: Pointer): readonly number[] {
  if (from?.isPressed !== to.isPressed || time <= from.time) return to.mouse;
  if (to.time - from.time > LONGEST_STROKE) return to.mouse;
  const back = (to.time - time) / (to.time - from.time);
  return to.mouse.map((x, i) => x + (from.mouse[i]! - x) * back);
}

function filtering(glsl: ManifestGlsl): ManifestGlsl {
  const define = (source: string): string =>
    source.replace("\n", "\n#define SPANGLE_FLOAT_LINEAR\n");
  return { ...glsl, head: define(glsl.head), vertex: glsl.vertex && define(glsl.vertex) };
}

function codeOf(buffers: readonly ManifestBuffer[]): string {
  return JSON.stringify(buffers, (key, value: unknown) => (key === "head" ? 0 : value));
}

function report({ onError = reportError }: Drawing, message: string): void {
  onError(new Error(message));
}

function refusal(message: string): Painter {
  let isTold = false;
  return {
    paint(drawing) {
      if (!isTold) report(drawing, message);
      isTold = true;
      return undefined;
    },
    release() {},
  };
}

export function bufferPainter(
  gl: WebGL2RenderingContext,
  effect: Manifest,
  create: typeof createPainter,
  previous: Painter | undefined,
): Painter {
  const { name, parameters, buffers = [] } = effect;
  if (!gl.getExtension("EXT_color_buffer_float"))
    return refusal(`${name} has buffers, and this device cannot draw into textures of floats`);
  const canFilter = gl.getExtension("OES_texture_float_linear") !== null;

  const passes: Painter[] = [];
  try {
    for (const { glsl } of [...buffers, effect]) {
      // A step replaces all four channels.
      const drawn =
        glsl === effect.glsl ? effect : ({ ...effect, kind: "effect", opaque: true } as const);
      const own = canFilter ? filtering(glsl) : glsl;
      passes.push(create(gl, { ...drawn, glsl: own, buffers: undefined }));
    }
  } catch (error) {
    for (const pass of passes) pass.release();
    throw error;
  }

  const code = codeOf(buffers);
  const earlier = previous && simulations.get(previous);
  const isKept = earlier?.code === code;
  if (isKept) simulations.delete(previous!);
  const simulation = isKept
    ? earlier
    : { code, steps: new Steps(buffers), textures: new BufferTextures(gl, buffers, canFilter) };
  const { steps, textures } = simulation;

  let drawnWith = "";
  let pointedAt = "";
  let stepped: Pointer | undefined;
  let pressesSeen = 0;
  /** The clock has run since the last frame. */
  let isRunning = false;

  /** Gives the time that the buffers have reached. */
  function step(drawing: Drawing): number {
    const { time, box, uniforms, presses } = drawing;
    const { u_mouse: mouse, spanglePressed: button } = uniforms as Uniforms;
    const values = `${box.slice(2).join()} ${drawing.uploads} ${JSON.stringify(
      parameters.map(({ uniform }) => uniforms[uniform]),
    )}`;
    const point = [mouse, button].join();
    if (values !== drawnWith) steps.invalidate();
    if (point !== pointedAt) steps.point();
    [drawnWith, pointedAt] = [values, point];

    // A tap can be over before the next step, which then has it all the same.
    if (!isRunning || !steps.hasMemory) pressesSeen = presses;
    isRunning = false;
    const isPressed = presses !== pressesSeen || !!button![0];
    const pointer = { time: frameAt(time) / STEP_RATE, mouse: mouse!, isPressed };
    const from = stepped;
    const draw = (index: number, at: number): void => {
      const size = textures.sizeOf(index);
      const own = {
        ...uniforms,
        ...textures.current(),
        u_time: [at],
        u_resolution: size,
        u_mouse: mouseAt(at, from, pointer).map((x, i) => (x * size[i]!) / box[i + 2]!),
        spanglePressed: [Number(isPressed)],
      };
      textures.drawInto(index, () =>
        passes[index]!.paint({ ...drawing, box: [0, 0, ...size], uniforms: own }),
      );
      if (at !== from?.time) [stepped, pressesSeen] = [pointer, presses];
    };
    const reached = steps.run(time, { clear: () => textures.clear(), draw }, drawing.isWhole);
    // The size of the next slice goes by how long this one really took.
    if (reached !== time) textures.finish();
    return reached;
  }

  let failedAt = "";

  const painter: Painter = {
    hasMemory: steps.hasMemory,
    startsAgain: steps.hasMemory && !isKept,
    advance(time, seconds, speed) {
      isRunning = true;
      return steps.advance(time, seconds, speed);
    },
    paint(drawing) {
      const [, , width, height] = drawing.box;
      const size = `${width} by ${height}`;
      if (size === failedAt) return undefined;
      const tooLarge = textures.resize([width, height]);
      const time = tooLarge ? undefined : step(drawing);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      if (time === undefined) {
        failedAt = size;
        report(drawing, `This device has no room for ${name}'s buffer "${tooLarge}" at ${size}`);
        return undefined;
      }
      failedAt = "";
      const uniforms = { ...drawing.uniforms, ...textures.current() };
      return passes.at(-1)!.paint({ ...drawing, time, uniforms });
    },
    release() {
      for (const pass of passes) pass.release();
      if (simulations.delete(painter)) textures.release();
    },
  };
  simulations.set(painter, simulation);
  return painter;
}
