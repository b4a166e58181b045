/** `spangle/react`: a player as a component, with the effect's parameters as its props. */
"use client";

import { createElement, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from "react";
import type { CanvasHTMLAttributes, ReactElement, Ref } from "react";
import { cssColor } from "./css-color.ts";
import { parametersOf, type SceneValues, type ValueOf } from "./effect.ts";
import { mount } from "./index.ts";
import type { Effect, Kinds, Playback, Player, ValueTypes } from "./index.ts";
import { isSame } from "./numbers.ts";

interface PropTypes extends Omit<ValueTypes, "color"> {
  /** Any CSS colour, or sRGB numbers in 0..1. */
  color: string | Exclude<ValueTypes["color"], string>;
}

type ParameterProps<Parameters extends Kinds> = {
  [Name in keyof Parameters]?: ValueOf<Parameters[Name], PropTypes> | undefined;
};

type Options = { [Name in keyof Playback]?: Playback[Name] | undefined };

interface OwnProps<Parameters extends Kinds> extends Pick<
  CanvasHTMLAttributes<HTMLCanvasElement>,
  "className" | "style" | "children"
> {
  effect: Effect<Parameters>;
  ref?: Ref<Player<NoInfer<Parameters>>> | undefined;
  /** For the scene's values, and a parameter that has the name of one of these props. */
  values?: (ParameterProps<NoInfer<Parameters>> & SceneValues) | undefined;
  /** For an option that has the name of a parameter, such as `speed`. */
  options?: Options | undefined;
}

type OtherProps = Options & Omit<CanvasHTMLAttributes<HTMLCanvasElement>, keyof Options>;

export type SpangleProps<Parameters extends Kinds = Kinds> = OwnProps<Parameters> &
  NoInfer<
    string extends keyof Parameters
      ? Record<string, unknown>
      : Omit<ParameterProps<Parameters> & Omit<OtherProps, keyof Parameters>, keyof OwnProps<Kinds>>
  >;

type Props = Record<string, unknown>;

/** What each option goes back to when its prop is removed. Without `time`, the clock runs on. */
const DEFAULTS: Record<keyof Playback, unknown> = {
  time: undefined,
  paused: undefined,
  speed: undefined,
  pixelRatio: undefined,
  maxPixels: undefined,
  fit: undefined,
  aspect: undefined,
  on: "sphere",
  uniforms: {},
  onDraw: undefined,
  onError: undefined,
};

/** A player, and what it has been given. Only changes are passed on, so that what is set through the ref stays. */
interface Mounted {
  readonly player: Player;
  effect: Effect;
  values: Props;
  options: Props;
}

/** What has been removed is `undefined`. An array that is written out in the props is new at each render. */
function changesOf(before: Props, now: Props): [string, unknown][] {
  const names = Object.keys({ ...before, ...now });
  return names.filter((name) => !isSame(before[name], now[name])).map((name) => [name, now[name]]);
}

/** The runtime reads hexadecimal itself, and refuses by name what the browser cannot read either. */
function withColors(canvas: HTMLCanvasElement, effect: Effect, values: Props): Props {
  const read = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(read);
    return (typeof value === "string" && value[0] !== "#" && cssColor(canvas, value)) || value;
  };
  const own: Props = Object.assign(Object.create(null) as Props, values);
  for (const { name, kind } of effect.parameters) if (kind === "color") own[name] = read(own[name]);
  return own;
}

function has(effect: Effect, name: string): boolean {
  return parametersOf(effect).some((parameter) => parameter.name === name);
}

function setValues(mounted: Mounted, values: Props): void {
  // Hot reload may have taken a parameter away.
  const changes = changesOf(mounted.values, values).filter(
    ([name, value]) => value !== undefined || has(mounted.effect, name),
  );
  if (changes.length > 0) mounted.player.set(Object.fromEntries(changes) as never);
  mounted.values = values;
}

function update(mounted: Mounted, effect: Effect, values: Props, options: Props): void {
  if (effect !== mounted.effect) {
    setValues(mounted, Object.create(null) as Props);
    mounted.player.load(effect);
    mounted.effect = effect;
  }
  for (const [name, value] of changesOf(mounted.options, options))
    if (name !== "time" || value !== undefined)
      Object.assign(mounted.player, { [name]: value ?? DEFAULTS[name as "on"] });
  mounted.options = options;
  setValues(mounted, values);
}

export function Spangle<Parameters extends Kinds>(props: SpangleProps<Parameters>): ReactElement {
  const { effect, ref, className, style, children, ...rest } = props as OwnProps<Kinds>;
  const { values: moreValues, options: moreOptions, ...named } = rest;
  const [values, all, attributes]: [Props, Props, Props] = [{ ...moreValues }, {}, {}];
  for (const [name, value] of Object.entries(named))
    (has(effect, name) ? values : Object.hasOwn(DEFAULTS, name) ? all : attributes)[name] = value;
  const { onDraw, onError, ...options } = { ...all, ...moreOptions } as Options;

  const canvas = useRef<HTMLCanvasElement>(null);
  const mounted = useRef<Mounted>(undefined);
  const tell = useEffectEvent((time: number) => onDraw?.(time));
  const report = useEffectEvent((error: Error) => (onError ?? reportError)(error));

  // An error here would take the whole app down, for want of a picture.
  useLayoutEffect(() => {
    try {
      const element = canvas.current!;
      mounted.current ??= {
        player: mount(element, effect, { onDraw: tell, onError: report }),
        effect,
        values: Object.create(null) as Props,
        options: {},
      };
      update(mounted.current, effect, withColors(element, effect, values), options);
    } catch (error) {
      report(error as Error);
    }
  });
  useLayoutEffect(
    () => () => {
      mounted.current?.player.destroy();
      mounted.current = undefined;
    },
    [],
  );
  useImperativeHandle(ref, () => mounted.current?.player ?? null!, []);

  return createElement("canvas", { ...attributes, className, style, ref: canvas }, children);
}
