/** Changes an orbit by the pointer, the wheel and the keys. */
import type { Pair } from "./numbers.ts";
import { zoomed, type Orbit } from "./orbit.ts";

const ARROWS: Readonly<Record<string, Pair>> = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};
const ZOOMS: Readonly<Record<string, number>> = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

export interface Steering {
  get(): Orbit;
  set(orbit: Orbit): void;
  /** The canvas's width and height. */
  size(): Pair;
}

/** The pixels of one unit of movement, and so the radius of the disc on which the light moves. */
export function reachOf(size: Pair): number {
  return Math.min(...size) * 0.45;
}

/** Gives the function that ends it. */
export function steer(
  element: HTMLElement,
  move: (from: Orbit, by: Pair) => Orbit,
  orbit: Steering,
): () => void {
  const ended = new AbortController();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => element.addEventListener(type, listener, { signal: ended.signal, passive: false });
  let start = { orbit: orbit.get(), x: 0, y: 0 };

  on("pointerdown", ({ pointerId, x, y }) => {
    element.setPointerCapture(pointerId);
    start = { orbit: orbit.get(), x, y };
  });
  // Measured from the start of the drag, so that nothing slips when it goes past a limit and back.
  on("pointermove", ({ pointerId, x, y }) => {
    if (!element.hasPointerCapture(pointerId)) return;
    const reach = reachOf(orbit.size());
    const moved = move(start.orbit, [(x - start.x) / reach, (start.y - y) / reach]);
    orbit.set({ ...moved, zoom: orbit.get().zoom });
  });
  on("wheel", (event) => {
    event.preventDefault();
    orbit.set(zoomed(orbit.get(), Math.exp(-event.deltaY / 600)));
  });
  on("keydown", (event) => {
    const [by, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || !(by ?? zoom)) return;
    event.preventDefault();
    orbit.set(by ? move(orbit.get(), by) : zoomed(orbit.get(), zoom!));
  });
  return () => ended.abort();
}
