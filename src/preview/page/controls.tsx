/** A control for each kind of parameter. */
import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { channelsOf, colorLiteral } from "../../../grammar/colors.ts";
import type { ParameterKind } from "../../../grammar/effect.ts";
import type { ManifestParameter } from "../../web/index.ts";
import { clamp } from "./orbit.ts";
import { imageOf, imagePath, images, notify, tune, tunedValue } from "./state.ts";
import { Button, Prose } from "./widgets.tsx";

interface ControlProps {
  readonly parameter: ManifestParameter;
  readonly numbers: readonly number[];
}

interface SliderProps extends ControlProps {
  readonly at: number;
  readonly label: string;
}

/** Without a range of its own, a slider reaches to twice the default. */
function rangeOf({ range, value, kind }: ManifestParameter): readonly [number, number] {
  if (range ?? kind === "color") return range ?? [0, 1];
  const reach = Math.max(...value.map((x) => Math.abs(x) * 2), kind === "int" ? 10 : 1);
  return [value.some((x) => x < 0) ? -reach : 0, reach];
}

function Slider({ parameter, numbers, at, label }: SliderProps): VNode {
  const [min, max] = rangeOf(parameter);
  const isWhole = parameter.kind === "int";
  const step = isWhole ? 1 : Number(`1e${Math.floor(Math.log10((max - min) / 100))}`);
  const value = Number(numbers[at]!.toPrecision(7));
  // Kept while it is typed, so that "0." is not put back to "0".
  const [typed, setTyped] = useState<string>();
  const set = (given: number): void => {
    if (!Number.isFinite(Math.fround(given))) return;
    const whole = clamp(Math.round(given), 1 - 2 ** 24, 2 ** 24 - 1);
    tune(parameter.name, numbers.with(at, isWhole ? whole : given));
  };
  return (
    <div class="slider">
      {numbers.length > 1 && <span aria-hidden="true">{label.at(-1)}</span>}
      <input
        type="range"
        aria-label={label}
        {...{ min, max, step, value }}
        style={{ "--filled": clamp((value - min) / (max - min), 0, 1) }}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      />
      <input
        type="number"
        aria-label={`${label}, as a number`}
        step={isWhole ? 1 : "any"}
        value={typed ?? value}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          set(currentTarget.valueAsNumber);
        }}
      />
    </div>
  );
}

function Sliders(props: ControlProps): VNode {
  const { name } = props.parameter;
  const labels =
    props.numbers.length > 1 ? ["x", "y", "z", "w"].map((c) => `${name}.${c}`) : [name];
  return (
    <div class="sliders">
      {props.numbers.map((_, at) => (
        <Slider key={at} {...props} at={at} label={labels[at]!} />
      ))}
    </div>
  );
}

function Switch({ parameter: { name }, numbers }: ControlProps): VNode {
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={name}
      checked={numbers[0] !== 0}
      onChange={({ currentTarget }) => tune(name, [Number(currentTarget.checked)])}
    />
  );
}

function ColorPicker({ parameter, numbers }: ControlProps): VNode {
  const { name } = parameter;
  const hex = colorLiteral([...numbers.slice(0, 3).map((x) => clamp(x, 0, 1)), 1]);
  const alpha = numbers[3]!;
  const set = (text: string): void => {
    const color = channelsOf(text.trim().replace(/^#?/, "#"));
    if (color) tune(name, color[3] === 1 ? color.with(3, alpha) : color);
    else notify("Write a colour like #ff8000");
  };
  return (
    <div class="color">
      <input
        type="color"
        aria-label={name}
        value={hex}
        onInput={(event) => set(event.currentTarget.value)}
      />
      <input
        type="text"
        aria-label={`${name}, in hex`}
        spellcheck={false}
        value={hex}
        onChange={(event) => set(event.currentTarget.value)}
      />
      <input
        type="range"
        aria-label={`${name}.a`}
        title={`Alpha ${alpha.toFixed(2)}`}
        max={1}
        step={0.01}
        value={alpha}
        style={{ "--paint": hex }}
        onInput={({ currentTarget }) => tune(name, numbers.with(3, currentTarget.valueAsNumber))}
      />
    </div>
  );
}

export async function takeImage(name: string, file: File | undefined): Promise<void> {
  if (!file) return;
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((done) => (reader.onloadend = done));
  const image = Object.assign(new Image(), { src: reader.result as string });
  try {
    await image.decode();
  } catch {
    return notify(`${file.name} is not an image that this browser can read`);
  }
  // It has to fit between quotes in the source.
  const path = file.name.replaceAll(/["\r\n]/g, "_");
  batch(() => {
    images.value = { ...images.value, [path]: image.src };
    tune(name, path);
  });
}

function ImageWell({ parameter }: ControlProps): VNode {
  const { name, value } = parameter;
  const [path, image] = [imagePath(parameter), imageOf(parameter)];
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    void takeImage(name, event.dataTransfer?.files[0]);
  };
  return (
    <label class="well" onDrop={drop}>
      {image ? <img src={image} alt="" /> : <i data-option={value[0] ? "white" : "black"} />}
      <span>{image ? path : `Drop or choose ${path ?? "an image"}`}</span>
      <input
        type="file"
        accept="image/*"
        aria-label={name}
        onChange={({ currentTarget }) => {
          void takeImage(name, currentTarget.files?.[0]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

const CONTROLS: Partial<Record<ParameterKind, (props: ControlProps) => VNode>> = {
  bool: Switch,
  color: ColorPicker,
  texture: ImageWell,
};

export function Parameter({ parameter }: Pick<ControlProps, "parameter">): VNode {
  const { name, kind, doc, value } = parameter;
  const given = tunedValue(name);
  const Control = CONTROLS[kind] ?? Sliders;
  return (
    <div
      class={`parameter ${given === undefined ? "" : "tuned"}`}
      role="group"
      aria-label={`${name} parameter`}
    >
      <span class="name">{name}</span>
      {given !== undefined && (
        <Button
          label={`Reset ${name}`}
          icon="undo"
          look="bare"
          onClick={() => tune(name, undefined)}
        />
      )}
      {doc && (
        <p>
          <Prose text={doc} />
        </p>
      )}
      <Control parameter={parameter} numbers={typeof given === "object" ? given : value} />
    </div>
  );
}
