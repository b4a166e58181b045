/** Keeps the canvas showing the last good effect, through the same runtime that users get. */
import { computed, effect as autorun, signal, untracked } from "@preact/signals";
import type { ParameterInfo } from "../../../grammar/effect.ts";
import { naturalFrame } from "../../../targets/web/manifest.ts";
import type { Effect, Manifest, Playback, Player, Values } from "../../web/index.ts";
import type { Pair } from "../../web/numbers.ts";
import { HOME } from "../../web/orbit.ts";
import { mount } from "../../web/whole.ts";
import { elementsOf } from "../defaults/elements.ts";
import { backdropFor, flattened } from "./backdrop.ts";
import { good, parameters, shown } from "./build.ts";
import { changeView, content, openings, view } from "./document/current.ts";
import { isImage, type Content } from "./document/schema.ts";
import { tunedValue } from "./document/tunings.ts";
import { isEndless } from "./endless.ts";
import { meshFor, withMeshAttributes } from "./meshes.ts";
import { showsBackdrop } from "./staging.ts";
import { imageOf } from "./textures.ts";
import { viewpointOf } from "./viewpoint.ts";
import { beginFrame, isHeld, watchFrame } from "./watchdog.ts";

const PREFERS_REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)").matches;

export const paused = computed(() => view.value.paused ?? PREFERS_REDUCED_MOTION);
/** The running clock. The view has only where it was last stopped or put. */
export const time = signal(0);
/** The time that the picture shows, while its buffers have yet to catch up with the clock. */
export const reached = signal<number | undefined>();
export const size = signal<Pair>([1, 1]);
export const isSurface = computed(() => good.value?.manifest.kind === "surface");
/** It is on a mesh, round which the camera can go. */
export const orbits = computed(() => shown.value?.effect.kind === "surface");
export const hasBackdrop = computed(() => !!shown.value && showsBackdrop(shown.value.staging));
export const frame = computed(
  () => view.value.frame ?? (shown.value ? naturalFrame(shown.value.effect) : "fill"),
);
const viewpoint = computed(() =>
  viewpointOf(
    orbits.value ? view.value.orbit : HOME,
    shown.value?.staging.on ?? "plane",
    size.value,
  ),
);

/** What the browser itself would not do. */
export const drawingError = signal("");
/** Why the effect's buffers cannot be drawn. */
export const bufferError = signal("");
/** The effect was kept from the canvas, since one of its loops does not end. */
export const loopsForEver = signal(false);
/** The user has asked for it all the same. */
export const allowsLongLoops = signal(false);

const player = signal<Player | undefined>();
/** The effect that the player has. */
const loaded = signal<Effect | undefined>();
export const hasPicture = computed(() => player.value !== undefined);
let canvas: HTMLCanvasElement;
let behind: { canvas: HTMLCanvasElement; player: Player } | undefined;

export function seek(seconds: number, pause = view.peek().paused): void {
  changeView({ time: seconds, paused: pause });
  setClock(seconds);
}

function setClock(seconds: number): void {
  time.value = seconds;
  if (player.peek()) player.peek()!.time = seconds;
}

/** The page supplies every image itself, as a value. */
export function withoutImages(effect: Manifest): Effect {
  const plain = effect.parameters.map((parameter) => ({ ...parameter, path: undefined }));
  return { ...effect, parameters: plain };
}

/** The runtime takes an enum by name, and an array by its elements. */
function asValue(parameter: ParameterInfo, numbers: readonly number[]): unknown {
  const { options, length } = parameter;
  const elements = options ? numbers.map((x) => options[x]) : elementsOf(parameter, numbers);
  return length ? elements : elements[0];
}

/** A value for every parameter, so that none is left over from before. */
export function valuesOf(all: readonly ParameterInfo[], within: Content): Values {
  const entries = all.map((parameter) => {
    const value = tunedValue(within, parameter);
    const isTexture = parameter.kind === "texture" || isImage(value);
    return [
      parameter.name,
      isTexture ? imageOf(parameter, within)?.url : value && asValue(parameter, value),
    ];
  });
  return Object.fromEntries(entries) as Values;
}

/** Whether the next frame is the first of another shader or other values. */
let isNew = false;

function onDraw(seconds: number): void {
  time.value = player.peek()!.time;
  reached.value = seconds < time.peek() ? seconds : undefined;
  bufferError.value = "";
  if (isNew) watchFrame(canvas.getContext("webgl2")!);
  isNew = false;
}

/** An image's address is all of its data, which is no use to a reader. */
function onError({ message }: Error): void {
  if (message.includes("data:")) drawingError.value = "The browser cannot read an image.";
  else bufferError.value = message;
}

function draw(effect: Effect, values: Values, on: Playback["on"]): void {
  loopsForEver.value = !allowsLongLoops.value && isEndless(effect, values, time.value);
  if (loopsForEver.value) return;
  if (player.value) player.value.load(effect);
  else player.value = mount(canvas, effect, { time: time.value, onDraw, onError });
  player.value.on = on;
  player.value.set(values);
  loaded.value = effect;
  isNew = true;
}

/** Gives the player the view's camera and environment. */
function aim(effect: Effect): void {
  const { uniforms, valuesFor } = viewpoint.value;
  const reflects = effect.scene?.some(({ name }) => name === "scene.environment");
  player.peek()!.uniforms = uniforms;
  player.peek()!.set(valuesFor(effect));
  if (reflects)
    player.peek()!.set({ "scene.environment": view.value.environment ? "studio" : "none" });
}

function clear(): void {
  player.peek()?.destroy();
  [player.value, drawingError.value, loopsForEver.value] = [undefined, "", false];
  [loaded.value, reached.value, bufferError.value] = [undefined, undefined, ""];
}

export function showOn(element: HTMLCanvasElement): void {
  canvas = element;
  // The player takes this context, whose picture the browser's own menu can copy at any time.
  canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
  new ResizeObserver(() => {
    size.value = [canvas.clientWidth || 1, canvas.clientHeight || 1];
  }).observe(canvas);

  openings.subscribe(() => {
    clear();
    allowsLongLoops.value = false;
    setClock(view.peek().time);
  });
  computed(() => view.value.time).subscribe(setClock);

  // As text, so that typing in the source is no change.
  const tuning = computed(() => JSON.stringify({ ...content.value, text: "" }));
  const values = computed(() => valuesOf(parameters.value, JSON.parse(tuning.value) as Content));

  autorun(() => {
    const [staged, given] = [shown.value, values.value, allowsLongLoops.value];
    if (!staged || isHeld.value) return clear();
    const compiled = untracked(beginFrame);
    try {
      drawingError.value = "";
      const on = meshFor(staged.staging);
      untracked(() => draw(withMeshAttributes(on, withoutImages(staged.effect)), given, on));
    } catch (error) {
      drawingError.value = (error as Error).message;
    } finally {
      compiled();
    }
  });

  autorun(() => {
    if (!player.value || !loaded.value) return;
    player.value.paused = paused.value;
    aim(loaded.value);
  });
}

/** Keeps the backdrop drawn on a canvas of its own, and gives the function that ends that. */
export function showBackdropOn(element: HTMLCanvasElement): () => void {
  const backdrop = signal<Manifest | undefined>();
  const stops = [
    autorun(
      () =>
        void (
          shown.value && backdropFor(shown.value.staging).then((own) => (backdrop.value = own))
        ),
    ),
    autorun(() => {
      if (!backdrop.value) return;
      behind ??= { canvas: element, player: mount(element, backdrop.value) };
      behind.player.load(backdrop.value);
      behind.player.set(viewpoint.value.valuesFor(backdrop.value));
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    behind?.player.destroy();
    behind = undefined;
  };
}

/** What is on screen as a PNG, which is clear where the checkerboard shows. */
export function pictureAsPng(): Promise<Blob> {
  for (const each of [player.peek(), behind?.player]) each?.draw();
  const { backdrop } = view.peek();
  const under = behind?.canvas ?? (backdrop === "checkerboard" ? "transparent" : backdrop);
  return new Promise((done) =>
    flattened(canvas, shown.peek()!.effect.blend, under).toBlob((blob) => done(blob!)),
  );
}
