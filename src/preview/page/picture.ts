/** Keeps the canvas showing the last good effect, through the same runtime that users get. */
import { computed, effect as react, signal, untracked } from "@preact/signals";
import { mount, type Effect, type Manifest, type Playback, type Player } from "../../web/index.ts";
import type { Values } from "../../web/index.ts";
import { HOME, uniformsOf, type Pair } from "./orbit.ts";
import { drawingError, good, imageOf, tunedValue } from "./state.ts";

export const paused = signal(matchMedia("(prefers-reduced-motion: reduce)").matches);
export const time = signal(0);
export const shape = signal<Playback["on"]>("sphere");
export const orbit = signal(HOME);
export const size = signal<Pair>([1, 1]);
export const isSurface = computed(() => good.value?.kind === "surface");

const player = signal<Player | undefined>();
/** What the player has, which is behind `good` if WebGL refused that. */
const loaded = signal<Manifest | undefined>();

export function seek(seconds: number): void {
  time.value = seconds;
  if (player.value) player.value.time = seconds;
}

/** An effect that never asks for the picture's size is drawn for a square, and would be stretched. */
export function isSquare({ kind, inputs }: Manifest): boolean {
  return kind === "effect" && !inputs.includes("resolution") && !inputs.includes("pixel");
}

/** The page supplies every image itself, as a value. */
export function withoutImages(effect: Manifest): Effect {
  const parameters = effect.parameters.map((parameter) => ({ ...parameter, path: undefined }));
  return { ...effect, parameters };
}

export function showOn(canvas: HTMLCanvasElement): void {
  const onDraw = (seconds: number): void => void (time.value = seconds);
  const onError = (): void => void (drawingError.value = "The browser cannot read that image.");

  new ResizeObserver(() => {
    size.value = [canvas.clientWidth || 1, canvas.clientHeight || 1];
  }).observe(canvas);

  react(() => {
    const effect = good.value;
    if (!effect) return;
    untracked(() => {
      try {
        if (player.value) player.value.load(withoutImages(effect));
        else player.value = mount(canvas, withoutImages(effect), { onDraw, onError });
        [loaded.value, drawingError.value] = [effect, ""];
      } catch (error) {
        drawingError.value = (error as Error).message;
      }
    });
  });

  react(() => {
    if (loaded.value !== good.value) return;
    const values = loaded.value?.parameters.map((parameter) => [
      parameter.name,
      parameter.kind === "texture" ? imageOf(parameter) : tunedValue(parameter.name),
    ]);
    player.value?.set(Object.fromEntries(values ?? []) as Values);
  });

  react(() => {
    const uniforms = uniformsOf(orbit.value, size.value);
    Object.assign(player.value ?? {}, { paused: paused.value, on: shape.value, uniforms });
  });
}
