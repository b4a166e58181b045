/** The control of a colour, or of an array of them: a swatch for each, and fields for the chosen one. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { channelsOf, colorLiteral } from "../../../grammar/colors.ts";
import { clamp } from "../../web/numbers.ts";
import { elementsOf } from "../defaults/elements.ts";
import { Slider, useKept, type ControlProps } from "./fields.tsx";
import { notify } from "./messages.ts";

/** How far an intensity's slider reaches, unless the default needs more. */
const BRIGHTEST = 8;

function intensityOf(color: readonly number[]): number {
  return Math.max(1, ...color.slice(0, 3));
}

/** A colour above 1 is picked as an ordinary one, times its intensity. */
export function Colors({ parameter, name, numbers, onChange }: ControlProps): VNode {
  const [colors, defaults] = [elementsOf(parameter, numbers), elementsOf(parameter)];
  const [clicked, choose] = useState(0);
  const chosen = Math.min(clicked, colors.length - 1);
  // The numbers alone cannot tell a dark colour at a high intensity from a light one at a low.
  const [kept, keep] = useKept<readonly number[]>(parameter);
  const intensities =
    kept ??
    colors.map((color, i) =>
      Math.max(intensityOf(color), parameter.hdr ? 1 : intensityOf(defaults[i]!)),
    );
  const bases = colors.map((color, i) => color.slice(0, 3).map((x) => x / intensities[i]!));
  const hexes = bases.map((base) => colorLiteral([...base.map((x) => clamp(x, 0, 1)), 1]));
  const [hex, alpha, intensity] = [hexes[chosen]!, colors[chosen]![3]!, intensities[chosen]!];
  const [text = hex, type] = useKept<string>(parameter);
  const nameOf = (i: number): string => (parameter.length ? `${name}[${i}]` : name);

  function put(at: number, color: readonly number[], times = intensities[at]!): void {
    onChange(colors.with(at, color).flat());
    keep(intensities.with(at, times));
  }
  /** Says whether this is a colour. Without an alpha it keeps the one it has. */
  function pick(at: number, given: string): boolean {
    const digits = given.trim().replace(/^#/, "");
    const color = channelsOf(`#${digits}`);
    if (!color) return false;
    const rgb = color.slice(0, 3).map((x) => x * intensities[at]!);
    put(at, [...rgb, (digits.length % 4 === 0 ? color : colors[at]!)[3]!]);
    return true;
  }
  function finish(given: string): void {
    if (given !== hex && !pick(chosen, given)) notify("Write a colour like #ff8000");
    type();
  }
  function brighten(times: number): void {
    if (times > 0) put(chosen, [...bases[chosen]!.map((x) => x * times), alpha], times);
  }

  const swatches = hexes.map((value, i) => (
    <input
      key={i}
      type="color"
      aria-label={nameOf(i)}
      aria-current={parameter.length !== undefined && i === chosen}
      value={value}
      // Tabbing past the other swatches, on the way to the fields, does not choose them.
      onClick={() => choose(i)}
      onInput={({ currentTarget }) => {
        choose(i);
        pick(i, currentTarget.value);
      }}
    />
  ));
  return (
    <>
      {parameter.length && <div class="palette">{swatches}</div>}
      <div class="color">
        {parameter.length ? <span aria-hidden="true">{chosen}</span> : swatches}
        <input
          type="text"
          aria-label={`${nameOf(chosen)}, in hex`}
          spellcheck={false}
          value={text}
          style={{ "--length": text.length }}
          // A short form may be the start of a long one, so it counts only when it is finished.
          onInput={({ currentTarget: { value: given } }) => {
            if (/\w{6}/.test(given)) pick(chosen, given);
            type(given);
          }}
          onBlur={({ currentTarget }) => finish(currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && finish(currentTarget.value)}
        />
        {intensity > 1 && !parameter.hdr && (
          <span class="chip" title="Intensity">
            ×{Number(intensity.toPrecision(3))}
          </span>
        )}
        <input
          type="range"
          aria-label={`${nameOf(chosen)}.a`}
          title={`Alpha ${alpha.toFixed(2)}`}
          max={1}
          step={0.01}
          value={alpha}
          style={{ "--paint": hex }}
          // In a hex colour's steps, so that the source can still have it as one.
          onInput={({ currentTarget }) =>
            put(
              chosen,
              colors[chosen]!.with(3, Math.round(currentTarget.valueAsNumber * 255) / 255),
            )
          }
        />
      </div>
      {parameter.hdr && (
        <Slider
          parameter={parameter}
          label={`${nameOf(chosen)} intensity`}
          caption="intensity"
          range={[1, Math.max(BRIGHTEST, Math.ceil(2 * intensityOf(defaults[chosen]!)))]}
          value={intensity}
          onChange={brighten}
        />
      )}
    </>
  );
}
