/** The script of a page made by the `html` target. */
import type { Playback } from "./mount.ts";
import type { Effect } from "./effect.ts";
import { mount } from "./mount.ts";

const data = document.querySelector('script[type="application/json"]')!;
const { effect, on } = JSON.parse(data.textContent) as { effect: Effect; on: Playback["on"] };
try {
  Object.assign(window, { player: mount(document.querySelector("canvas")!, effect, { on }) });
} catch (error) {
  document.body.textContent = String(error);
}
