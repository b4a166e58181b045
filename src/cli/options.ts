/** The options that several commands share. */
import { InvalidArgumentError, Option } from "commander";
import { TARGETS, isTargetName, type TargetName } from "../../targets/index.ts";
import { SHAPES, type Shape } from "../../grammar/effect.ts";
import type { Scene } from "../../targets/scene.ts";
import { suggest } from "../check/suggest.ts";
import type { Settings } from "../files/sources.ts";

/** The longest side of a picture, in pixels. */
const LARGEST_SIDE = 16_384;

export interface SceneOptions {
  readonly size?: { readonly width: number; readonly height: number };
  readonly time?: number;
  /** A shape, or the path of a model. */
  readonly on?: string;
  readonly environment?: boolean;
}

export function targetOption(description: string): Option {
  const names = Object.keys(TARGETS);
  return new Option("-t, --target <list>", `${description}: ${names.join(", ")}`).argParser(
    (list, earlier: readonly TargetName[] | undefined = []) => [
      ...earlier,
      ...list.split(",").map((item) => {
        const name = item.trim();
        if (isTargetName(name)) return name;
        const advice = suggest(name, names).hint ?? `there are ${names.join(", ")}`;
        throw new InvalidArgumentError(`There is no target \`${name}\`; ${advice}`);
      }),
    ],
  );
}

export function setOption(): Option {
  return new Option(
    "--set <name=value>",
    "change a parameter's default; may be repeated",
  ).argParser((setting, earlier: Settings | undefined = {}): Settings => {
    const [, name, value] = /^(\w+)=(.+)$/s.exec(setting) ?? [];
    if (!name || !value) throw new InvalidArgumentError("Write it like `speed=0.5`.");
    return { ...earlier, [name]: value };
  });
}

export function portableHashOption(): Option {
  return new Option("--portable-hash", "in GLSL, replace sine hashes, which differ between GPUs");
}

export function parseNumber(text: string): number {
  const number = Number(text);
  if (text.trim() !== "" && Number.isFinite(Math.fround(number))) return number;
  throw new InvalidArgumentError("Write a number, like `1.5`.");
}

export function wholeUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Write a whole number from 1 to ${most}.`);
  };
}

export function parsePositive(text: string): number {
  if (parseNumber(text) > 0) return Number(text);
  throw new InvalidArgumentError("Write a number above 0.");
}

function parseSize(text: string): SceneOptions["size"] {
  const [width = 0, height = width] = /^\d+(?:x\d+)?$/i.test(text)
    ? text.split(/x/i).map(Number)
    : [];
  if (Math.min(width, height) < 1) throw new InvalidArgumentError("Write it like `1920x1080`.");
  if (Math.max(width, height) > LARGEST_SIDE) {
    throw new InvalidArgumentError(`A side can be at most ${LARGEST_SIDE} pixels.`);
  }
  return { width, height };
}

export function sceneOptions(on = shapeOption()): Option[] {
  return [
    new Option("--size <WxH>", "the picture's size (default: 512x512)").argParser(parseSize),
    new Option("--time <seconds>", "the moment to show (default: 0)").argParser(parseNumber),
    on,
    new Option("--no-environment", "have a surface reflect only the ambient light"),
  ];
}

const ON_DEFAULT = "(default: its own, or a plane; for a surface, a sphere)";

/** For a scene that another program draws. */
function shapeOption(): Option {
  return new Option("--on <shape>", `what to show it on ${ON_DEFAULT}`).choices(SHAPES);
}

export function shapeOrModelOption(): Option {
  const choices = `${SHAPES.join(", ")}, or a .glb or .gltf file`;
  return new Option("--on <shape>", `what to show it on: ${choices} ${ON_DEFAULT}`).argParser(
    (text) => {
      if (shapeOf(text) || /\.(glb|gltf)$/i.test(text)) return text;
      throw new InvalidArgumentError(`Write ${choices}.`);
    },
  );
}

export function shapeOf(on: string | undefined): Shape | undefined {
  return SHAPES.find((shape) => shape === on);
}

/** The path of the model, if one was given in place of a shape. */
export function modelOf({ on }: Pick<SceneOptions, "on">): string | undefined {
  return shapeOf(on) ? undefined : on;
}

export function sceneOf({ size, time, on, environment }: SceneOptions): Partial<Scene> {
  return { ...size, time, on: shapeOf(on), environment: environment ? "studio" : "none" };
}
