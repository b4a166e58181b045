/** What the controls of parameters share. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ParameterInfo } from "../../../grammar/effect.ts";
import { settingText } from "../../../targets/code.ts";
import { clamp } from "../../web/numbers.ts";
import { content } from "./document/current.ts";
import { tunedValue } from "./document/tunings.ts";

export interface ControlProps {
  readonly parameter: ParameterInfo;
  /** The parameter's, or one element's, such as `sizes[2]`. */
  readonly name: string;
  readonly numbers: readonly number[];
  readonly onChange: (numbers: readonly number[]) => void;
}

/** 0.3 and not 0.30000001192092896, which is the same 32-bit float. */
export function plain(value: number): number {
  return Number(settingText(value));
}

/**
 * What a control knows beyond its parameter's value. It holds until the parameter is changed in
 * another way, such as by an undo. Call `keep` after changing the parameter.
 */
export function useKept<Kept>(parameter: ParameterInfo): [Kept | undefined, (kept?: Kept) => void] {
  const [state, setState] = useState<{ kept: Kept | undefined; value: string }>();
  const value = (): string =>
    JSON.stringify(tunedValue(content.peek(), parameter) ?? parameter.value);
  return [
    state?.value === value() ? state.kept : undefined,
    (kept) => setState({ kept, value: value() }),
  ];
}

interface SliderProps {
  readonly parameter: ParameterInfo;
  readonly label: string;
  /** Shown before it. */
  readonly caption?: string | undefined;
  readonly range: readonly [number, number];
  readonly value: number;
  readonly onChange: (value: number) => void;
}

export function Slider({ parameter, label, caption, onChange, ...given }: SliderProps): VNode {
  const [min, max, value] = [plain(given.range[0]), plain(given.range[1]), plain(given.value)];
  const isWhole = parameter.kind === "int";
  const step = isWhole ? 1 : Number(`1e${Math.floor(Math.log10((max - min) / 100))}`);
  // What is typed stays, so that "0." is not put back to "0".
  const [text = settingText(value), type] = useKept<string>(parameter);
  const set = (next: number): void => {
    if (!Number.isFinite(Math.fround(next))) return;
    onChange(isWhole ? clamp(Math.round(next), 1 - 2 ** 24, 2 ** 24 - 1) : plain(next));
  };
  return (
    <div class="slider">
      {caption && <span aria-hidden="true">{caption}</span>}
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
        value={text}
        style={{ "--length": text.length }}
        onBlur={() => type()}
        onInput={({ currentTarget }) => {
          set(currentTarget.valueAsNumber);
          type(currentTarget.value);
        }}
      />
    </div>
  );
}
