/** The picture, and the controls of time under it. */
import { signal } from "@preact/signals";
import type { RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { FRAME_RATIOS } from "../../../targets/scene.ts";
import { followsPointer } from "../../web/effect.ts";
import { lit, turned } from "../../web/orbit.ts";
import { reachOf, steer, type Steering } from "../../web/steer.ts";
import { savePicture } from "./actions.ts";
import { good, parameters } from "./build.ts";
import { changeView, openings, view } from "./document/current.ts";
import { isModel } from "./meshes.ts";
import { notify } from "./messages.ts";
import {
  frame,
  hasBackdrop,
  hasPicture,
  isSurface,
  orbits,
  paused,
  reached,
  seek,
  showBackdropOn,
  showOn,
  size,
  time,
} from "./picture.ts";
import { Problems } from "./problems.tsx";
import { takeImage } from "./textures.ts";
import { Button, Icon } from "./widgets.tsx";

const ORBIT: Steering = {
  get: () => view.peek().orbit,
  set: (orbit) => changeView({ orbit }),
  size: () => size.peek(),
};

function useSteering(element: RefObject<HTMLElement | null>, move: typeof lit): void {
  const isOn = orbits.value;
  useEffect(() => (isOn ? steer(element.current!, move, ORBIT) : undefined), [isOn]);
}

function Light(): VNode {
  const handle = useRef<HTMLButtonElement>(null);
  useSteering(handle, lit);
  const [[x, y], reach] = [view.value.orbit.light, reachOf(size.value)];
  const translate = `${x * reach}px ${-y * reach}px`;
  const label = "The light: drag it, or use the arrow keys";
  return (
    <button ref={handle} class="light" style={{ translate }} aria-label={label} title={label}>
      <Icon name="sun" />
    </button>
  );
}

function Backdrop(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => showBackdropOn(canvas.current!), []);
  return <canvas ref={canvas} class="behind" aria-hidden="true" />;
}

/** The scrubber grows by this many seconds whenever the time reaches its end. */
const SCRUB_STEP = 30;
const longest = signal(SCRUB_STEP);
openings.subscribe(() => (longest.value = SCRUB_STEP));
time.subscribe(
  (now) => (longest.value = Math.max(longest.peek(), Math.ceil(now / SCRUB_STEP) * SCRUB_STEP)),
);

function Scrubber(): VNode {
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        max={longest.value}
        step={0.05}
        value={time.value}
        style={{ "--filled": (reached.value ?? time.value) / longest.value }}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber, true)}
      />
      <span class="clock" aria-busy={reached.value !== undefined}>
        {(reached.value ?? time.value).toFixed(1)} s
      </span>
    </>
  );
}

function Transport(): VNode {
  const restart = (): void => {
    seek(0);
    longest.value = SCRUB_STEP;
  };
  return (
    <div class="transport">
      <Button
        label={paused.value ? "Play" : "Pause"}
        icon={paused.value ? "play" : "pause"}
        look="bare"
        onClick={() => seek(time.value, !paused.value)}
      />
      <Button label="Back to the start" icon="restart" look="bare" onClick={restart} />
      <Scrubber />
      <Button
        label="Save the picture"
        icon="camera"
        look="bare"
        disabled={!hasPicture.value}
        onClick={savePicture}
      />
    </div>
  );
}

function dropOnPicture(event: DragEvent): void {
  event.preventDefault();
  if ([...(event.dataTransfer?.files ?? [])].some(isModel)) return;
  const texture = parameters.value.find(({ kind }) => kind === "texture");
  if (texture) takeImage(texture, event.dataTransfer?.files[0]);
  else notify("To use an image, first add a texture parameter");
}

export function Stage(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => showOn(canvas.current!), []);
  useSteering(canvas, turned);
  const ratio = FRAME_RATIOS[frame.value];
  const hint = orbits.value ? ". Drag or use the arrow keys to orbit, and + and - to zoom." : "";
  return (
    <section class="stage" aria-label="Picture">
      <div class="viewport" onDrop={dropOnPicture}>
        <div
          class={`frame ${ratio ? "shaped" : ""} ${hasPicture.value ? "" : "empty"}`}
          style={{ "--ratio": ratio }}
          data-option={view.value.backdrop}
        >
          <canvas
            ref={canvas}
            role="img"
            aria-label={(good.value?.manifest.name ?? "No picture yet") + hint}
            class={good.value && followsPointer(good.value.manifest) ? "pointed" : undefined}
            {...(orbits.value && { class: "orbits", tabIndex: 0 })}
          />
          {hasBackdrop.value && <Backdrop />}
          {isSurface.value && <Light />}
        </div>
        <Problems />
      </div>
      <Transport />
    </section>
  );
}
