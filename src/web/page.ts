/** The script of a page made by the `html` target. */
import { followsPointer, type Effect } from "./effect.ts";
import type { Pair } from "./numbers.ts";
import { HOME, turned, uniformsOf, type Orbit } from "./orbit.ts";
import { parts } from "./parts.ts";
import { play, type Playback, type Player } from "./player.ts";
import { steer } from "./steer.ts";
import { surfacePainter } from "./surface.ts";
import { createTextures } from "./textures.ts";

function letTurn(canvas: HTMLCanvasElement, player: Player): void {
  let orbit = HOME;
  const size = (): Pair => [canvas.clientWidth || 1, canvas.clientHeight || 1];
  const set = (next: Orbit): void => void (player.uniforms = uniformsOf((orbit = next), size()));
  steer(canvas, turned, { get: () => orbit, set, size });
  new ResizeObserver(() => set(orbit)).observe(canvas);
  canvas.tabIndex = 0;
  canvas.style.cursor = "grab";
}

const canvas = document.querySelector("canvas")!;
const data = document.querySelector('script[type="application/json"]')!;
const { effect, on } = JSON.parse(data.textContent) as { effect: Effect; on: Playback["on"] };

function onError(error: unknown): void {
  document.body.textContent = String(error);
}

Object.assign(parts, { createTextures, surfacePainter });
try {
  const player = play(canvas, effect, { on, onError });
  if (effect.kind === "surface") letTurn(canvas, player);
  if (effect.kind === "surface" || followsPointer(effect)) canvas.style.touchAction = "none";
  Object.assign(window, { player });
} catch (error) {
  onError(error);
}
