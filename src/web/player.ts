/** Keeps an effect drawn on a canvas, and draws only while somebody can see it change. */
import type { SceneBlend } from "../../grammar/effect.ts";
import * as GL from "../../targets/glsl/constants.ts";
import { contextOf } from "./context.ts";
import { checkValues, followsPointer, numbersOf, parametersOf } from "./effect.ts";
import type { Effect, Kinds, ValueTypes, Values } from "./effect.ts";
import { createPainter, type Drawing, type Painter, type Uniforms } from "./painter.ts";
import { parts } from "./parts.ts";
import { boxOf, resize, setSize } from "./sizing.ts";
import type { Mesh } from "./stage.ts";
import type { Textures } from "./textures.ts";

export interface Playback {
  /** Seconds. Set it to seek. */
  time: number;
  /** Left unset, it follows the user's wish for reduced motion. */
  paused?: boolean | undefined;
  /** Left unset, the screen's own, up to 2. */
  pixelRatio?: number | undefined;
  /** The most pixels to draw, whatever the canvas's size. */
  maxPixels?: number | undefined;
  /** The effect's seconds for each real one. */
  speed?: number | undefined;
  /** As `object-fit`, for a picture whose width over its height is `aspect`. Left unset, `fill`. */
  fit?: "fill" | "contain" | "cover" | undefined;
  /** Left unset, 1. */
  aspect?: number | undefined;
  /** What a surface is shown on. */
  on: "sphere" | "plane" | Mesh;
  /** Overrides of the host's own uniforms, such as a surface's camera and lights. */
  uniforms: Uniforms;
  /** Called after each frame with the time that it shows, which is short of `time` while buffers catch up. */
  onDraw?: ((time: number) => void) | undefined;
  /** Told of an image that would not load, and of buffers that this device cannot draw. */
  onError?: ((error: Error) => void) | undefined;
}

export interface MountOptions<Parameters extends Kinds> extends Partial<Playback> {
  readonly values?: Values<Parameters>;
}

export interface Player<Parameters extends Kinds = Kinds> extends Playback {
  set(values: Values<Parameters>): void;
  /** Swaps the effect, keeping the time and the values that still fit. Gives this player, with its new type. */
  load<Next extends Kinds>(effect: Effect<Next>): Player<Next>;
  /** Draws now, with all the steps that a seek has left to take. */
  draw(): void;
  destroy(): void;
}

const CSS_BLENDS: Partial<Record<SceneBlend, string>> = {
  add: "plus-lighter",
  multiply: "multiply",
};

/** By each player's canvas, what brings it up to date before another player reads it. */
const players = new WeakMap<object, (now: number) => void>();

function isImage(value: unknown): value is ValueTypes["texture"] {
  return (
    typeof value === "string" ||
    value instanceof HTMLElement ||
    value instanceof ImageData ||
    value instanceof ImageBitmap
  );
}

/** The same for effects that differ only in their defaults, which need no new shader. */
function programOf(effect: Effect): string {
  return JSON.stringify(effect, (key, value: unknown) =>
    key === "value" || key === "head" ? 0 : value,
  );
}

/** `fetchParts` gives a promise if the effect needs a part of the runtime that is not here yet. */
export function play<Parameters extends Kinds>(
  canvas: HTMLCanvasElement,
  first: Effect<Parameters>,
  options: MountOptions<NoInfer<Parameters>> = {},
  fetchParts?: (effect: Effect) => Promise<unknown> | undefined,
): Player<Parameters> {
  // A context costs less to make at its size than to resize.
  resize(canvas, options);
  const [gl, screen] = contextOf(canvas);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const ownBlend = canvas.style.mixBlendMode;
  const ended = new AbortController();
  const values: Record<string, unknown> = { __proto__: null };
  let textures: Textures | undefined;
  let effect: Effect = first;
  let painter: Painter | undefined;
  /** Empty while the painter cannot draw the effect. */
  let program = "";
  /** In 0..1 over the canvas. */
  let mouse = [0, 0];
  let pressed = 0;
  let presses = 0;
  let visible = true;
  let frame = 0;
  let stale = false;
  /** When the last frame was, if the clock has run since. */
  let last = 0;

  function invalidate(): void {
    schedule();
    // For the players that have this canvas as a texture.
    canvas.dispatchEvent(new Event("spangle"));
  }

  function schedule(): void {
    stale = true;
    if (visible && program) frame ||= requestAnimationFrame(tick);
  }

  function isPlaying(): boolean {
    return !(state.paused ?? reducedMotion.matches) && state.speed !== 0;
  }

  function tick(now: number, isWatched = visible): void {
    cancelAnimationFrame(frame);
    frame = 0;
    stale = false;
    const playing = isWatched && isPlaying();
    const { time, speed = 1 } = state;
    const seconds = (now - last) / 1000;
    if (playing && last)
      state.time = painter?.advance?.(time, seconds, speed) ?? time + seconds * speed;
    last = now;
    const moving = draw();
    if (moving && playing) schedule();
    else last = 0;
    // Off screen it stops, but goes on when another player next reads it.
    stale ||= moving && !isWatched;
  }

  function report(error: Error): void {
    (state.onError ?? reportError)(error);
  }

  function refresh(picture: object): void {
    players.get(picture)?.(last || performance.now());
  }

  /** Whether the picture changes by itself. */
  function draw(isWhole?: boolean): boolean {
    if (!program) return false;
    resize(canvas, state);
    const uniforms: Drawing["uniforms"] = { spanglePressed: [pressed], ...state.uniforms };
    let moving = effect.inputs.includes("time") || painter!.hasMemory!;
    let waiting = false;
    let uploads = 0;
    for (const parameter of parametersOf(effect)) {
      const { name, kind, uniform, value, path } = parameter;
      const given = values[name];
      if (kind !== "texture") {
        uniforms[uniform] = numbersOf(parameter, given) ?? value;
        continue;
      }
      textures ??= parts.createTextures!(gl, { signal: ended.signal, invalidate, report, refresh });
      const read = textures.read(parameter, isImage(given) ? given : path);
      uniforms[uniform] = read.texture;
      uploads += read.version;
      moving ||= read.isMoving;
      waiting ||= read.isLoading;
    }
    // Drawing now would flash the plain colour that stands in for an image.
    if (waiting || !canvas.width || !canvas.height) return false;

    setSize(gl.canvas, canvas.width, canvas.height);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const box = boxOf(width, height, state);
    uniforms["u_mouse"] ??= [mouse[0]! * width - box[0], mouse[1]! * height - box[1]];

    gl.clear(GL.COLOR_BUFFER_BIT);
    const shown = painter!.paint({ ...state, box, uniforms, uploads, presses, isWhole });
    if (shown === undefined || gl.isContextLost()) return false;
    screen?.transferFromImageBitmap((gl.canvas as OffscreenCanvas).transferToImageBitmap());
    if (shown < state.time) invalidate();
    state.onDraw?.(shown);
    return moving;
  }

  function release(): void {
    painter?.release();
    textures?.release();
    program = "";
  }

  function load(next: Effect): Player {
    const fetching = fetchParts?.(next)?.then(reload).catch(report);
    if (fetching || gl.isContextLost() || ended.signal.aborted) release();
    else if (programOf(next) !== program) {
      const made = createPainter(gl, next, painter);
      // To catch up with the clock could take minutes.
      if (painter && made.startsAgain && isPlaying()) state.time = 0;
      release();
      painter = made;
      program = programOf(next);
    }
    effect = next;
    listen(next.updates, "change", reload);
    if (program) canvas.style.mixBlendMode = CSS_BLENDS[next.blend] ?? ownBlend;
    invalidate();
    return player;
  }

  function reload(): void {
    load(effect);
  }

  function point({ type, x, y, buttons }: PointerEvent): void {
    if (!followsPointer(effect)) return;
    const box = canvas.getBoundingClientRect();
    // A pointer that the browser has taken over for scrolling is said to be at 0, 0.
    if (x + y && box.width) mouse = [(x - box.x) / box.width, 1 - (y - box.y) / box.height];
    if (type === "pointerdown" && mouse.every((part) => part >= 0 && part <= 1))
      presses += pressed = buttons & 1;
    pressed &= buttons;
    invalidate();
  }

  function listen(
    target: EventTarget | undefined,
    type: string,
    listener: (event: never) => void = invalidate,
  ): void {
    target?.addEventListener(type, listener as EventListener, { signal: ended.signal });
  }

  const sized = new ResizeObserver(() => resize(canvas, state) && draw());
  const seen = new IntersectionObserver((entries) => {
    visible = entries.at(-1)!.isIntersecting;
    if (stale) invalidate();
  });

  const state: Player<Parameters> = {
    on: "sphere",
    uniforms: {},
    ...options,
    time: options.time ?? 0,
    set(given) {
      checkValues(effect, given, isImage);
      Object.assign(values, given);
      invalidate();
    },
    load: load as Player["load"],
    draw: () => void draw(true),
    destroy() {
      ended.abort();
      sized.disconnect();
      seen.disconnect();
      release();
      canvas.style.mixBlendMode = ownBlend;
    },
  };
  const player = new Proxy(state, {
    set(...change) {
      invalidate();
      return Reflect.set(...change);
    },
  });
  state.set(options.values ?? {});
  load(first);
  // The GPU can be drawing the first frame while the browser waits for its turn.
  queueMicrotask(() => tick(0));

  // A canvas with a context of its own is cleared once it has been shown.
  players.set(canvas, (now) => (stale || !screen) && now !== last && tick(now, true));
  sized.observe(canvas);
  seen.observe(canvas);
  listen(reducedMotion, "change");
  listen(window, "resize");
  listen(document, "visibilitychange", () => (last = 0));
  listen(gl.canvas, "webglcontextrestored", reload);
  listen(gl.canvas, "webglcontextlost", release);
  // On the window, because an effect often lies behind the page's content.
  for (const type of ["move", "down", "up", "cancel"]) listen(window, `pointer${type}`, point);
  return player;
}
