/** The picture, what is wrong over it, and the controls of time and view under it. */
import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { formatDiagnostic, type Diagnostic } from "../../diagnostics.ts";
import { takeImage } from "./controls.tsx";
import { HOME, lit, turned, zoomed, type Orbit, type Pair } from "./orbit.ts";
import { isSquare, isSurface, orbit, paused, seek, shape, showOn, size, time } from "./picture.ts";
import { IS_LIVE, drawingError, good, notify, problems } from "./state.ts";
import { Button, Choice, Icon, Prose, type ChoiceProps } from "./widgets.tsx";

const BACKDROPS = ["checkerboard", "black", "white"] as const;
const FRAMES = ["fill", "square", "wide"] as const;
const backdrop = signal<(typeof BACKDROPS)[number]>("checkerboard");
const chosenFrame = signal<(typeof FRAMES)[number] | undefined>();

const frame = computed(
  () => chosenFrame.value ?? (good.value && isSquare(good.value) ? "square" : "fill"),
);

const ARROWS: Readonly<Record<string, Pair>> = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};
const ZOOMS: Readonly<Record<string, number>> = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

/** The radius in pixels of the disc on which the light's handle moves. */
const reach = computed(() => Math.min(...size.value) * 0.45);

interface Movable {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Dragging and the arrow keys, as one kind of movement. */
function movedBy(move: (from: Orbit, by: Pair) => Orbit): Movable {
  let last: Pair = [0, 0];
  return {
    onPointerDown({ currentTarget, pointerId, x, y }) {
      (currentTarget as Element).setPointerCapture(pointerId);
      last = [x, y];
    },
    onPointerMove({ currentTarget, pointerId, x, y }) {
      if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
      orbit.value = move(orbit.value, [(x - last[0]) / reach.value, (last[1] - y) / reach.value]);
      last = [x, y];
    },
    onKeyDown(event) {
      const [by, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
      if (event.ctrlKey || event.metaKey || !(by ?? zoom)) return;
      event.preventDefault();
      orbit.value = by ? move(orbit.value, by) : zoomed(orbit.value, zoom!);
    },
  };
}

const MOVES_LIGHT = movedBy(lit);
const MOVES_CAMERA = {
  ...movedBy(turned),
  onWheel(event: WheelEvent): void {
    event.preventDefault();
    orbit.value = zoomed(orbit.value, Math.exp(-event.deltaY / 600));
  },
};

function Light(): VNode {
  const [x, y] = orbit.value.light;
  const translate = `${x * reach.value}px ${-y * reach.value}px`;
  const label = "The light: drag it, or use the arrow keys";
  return (
    <button class="light" style={{ translate }} aria-label={label} title={label} {...MOVES_LIGHT}>
      <Icon name="sun" />
    </button>
  );
}

/** The playground's editor marks the place itself, so only a preview quotes the line. */
function Problem(diagnostic: Diagnostic): VNode {
  const { severity, message, hint, file, line, column, lineText } = diagnostic;
  const quotes = IS_LIVE && lineText !== "";
  return (
    <div class={`problem ${severity}`}>
      {lineText !== "" && <small>{`${IS_LIVE ? `${file}:` : ""}${line}:${column}`}</small>}
      <strong>
        <Prose text={message} />
      </strong>
      {quotes && (
        <pre>
          {formatDiagnostic({ ...diagnostic, hint: undefined })
            .split("\n")
            .slice(3)
            .join("\n")}
        </pre>
      )}
      {hint && (
        <p>
          <Prose text={hint} />
        </p>
      )}
    </div>
  );
}

function Problems(): VNode {
  return (
    <div class="problems" role="alert">
      {drawingError.value && (
        <div class="problem error">
          <strong>{drawingError.value}</strong>
        </div>
      )}
      {problems.value.map((diagnostic, i) => (
        <Problem key={i} {...diagnostic} />
      ))}
    </div>
  );
}

/** The scrubber grows by this many seconds whenever the time reaches its end. */
const LAP = 30;
const longest = signal(LAP);
time.subscribe((now) => (longest.value = Math.max(longest.peek(), Math.ceil(now / LAP) * LAP)));

function Scrubber(): VNode {
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        max={longest.value}
        step={0.05}
        value={time.value}
        style={{ "--filled": time.value / longest.value }}
        onInput={({ currentTarget }) => {
          paused.value = true;
          seek(currentTarget.valueAsNumber);
        }}
      />
      <span class="clock">{time.value.toFixed(1)} s</span>
    </>
  );
}

function Transport(): VNode {
  const restart = (): void => {
    seek(0);
    longest.value = LAP;
  };
  return (
    <div class="transport">
      <Button
        label={paused.value ? "Play" : "Pause"}
        icon={paused.value ? "play" : "pause"}
        look="bare"
        onClick={() => (paused.value = !paused.value)}
      />
      <Button label="Back to the start" icon="restart" look="bare" onClick={restart} />
      <Scrubber />
    </div>
  );
}

function ResetView(): VNode | false {
  const reset = (): void => void (orbit.value = HOME);
  return (
    orbit.value !== HOME && (
      <Button label="Reset the view" icon="undo" look="bare" onClick={reset} />
    )
  );
}

function Row<Option extends string>(props: ChoiceProps<Option>): VNode {
  return (
    <div class="row">
      <span>{props.label}</span>
      <Choice {...props} />
    </div>
  );
}

export function ViewControls(): VNode {
  return (
    <section aria-label="View">
      <header>
        <h2>View</h2>
        {isSurface.value && <ResetView />}
      </header>
      {isSurface.value && (
        <Row
          label="Shape"
          look="segments"
          options={["sphere", "plane"]}
          value={shape.value}
          onChange={(on) => (shape.value = on)}
        />
      )}
      <Row
        label="Frame"
        look="segments"
        options={FRAMES}
        value={frame.value}
        onChange={(chosen) => (chosenFrame.value = chosen)}
      />
      <Row
        label="Behind"
        look="swatches"
        options={BACKDROPS}
        value={backdrop.value}
        onChange={(chosen) => (backdrop.value = chosen)}
      />
    </section>
  );
}

function dropOnPicture(event: DragEvent): void {
  event.preventDefault();
  const texture = good.value?.parameters.find(({ kind }) => kind === "texture");
  if (texture) void takeImage(texture.name, event.dataTransfer?.files[0]);
  else notify("To use an image, first add a texture parameter");
}

export function Stage(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => showOn(canvas.current!), []);
  const hint = isSurface.value ? ". Drag or use the arrow keys to orbit, and + and - to zoom." : "";
  return (
    <section class="stage" aria-label="Picture">
      <div class="viewport" onDrop={dropOnPicture}>
        <div class={`frame ${frame.value}`} data-option={backdrop.value}>
          <canvas
            ref={canvas}
            role="img"
            aria-label={(good.value?.name ?? "No picture yet") + hint}
            {...(isSurface.value && { class: "orbits", tabIndex: 0, ...MOVES_CAMERA })}
          />
          {isSurface.value && <Light />}
        </div>
        <Problems />
      </div>
      <Transport />
    </section>
  );
}
