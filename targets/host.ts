/**
 * What a host has, and what it wants back, by its own names. `src/link` joins the two to a program
 * with the formulas of `effects/std/internal/pipeline.fx`, whose function and parameter names are
 * the keys here.
 */
import type { EffectInfo, OutputInfo, ParameterInfo, Stage } from "../grammar/effect.ts";
import type { PrimitiveName } from "../grammar/primitives.ts";
import type { Lines } from "./text.ts";

/** The numbers that cross the boundary: sRGB, linear, or whichever the input `hostIsLinear` says. */
export type ColorSpace = "srgb" | "linear" | "host";

export interface ColorBoundary {
  readonly parameters: ColorSpace;
  readonly textures: ColorSpace;
  readonly vertexColor: ColorSpace;
  readonly result: ColorSpace;
  /** Of `sceneColor`, where that is not the result's. */
  readonly scene?: ColorSpace;
}

export function allIn(space: ColorSpace): ColorBoundary {
  return { parameters: space, textures: space, vertexColor: space, result: space };
}

/** Code that binds as tightly as a name. Where the target splits a value, it is one for each piece. */
export type Spelled = string | readonly string[];

/** `computed` code is costly, so it gets a variable where it is read more than once. */
export type Binding = Spelled | { readonly computed: Spelled };

export type Bindings = Readonly<Record<string, Binding>>;

/** Where a result goes: into a variable, or into a statement that is written round its value. */
export type Place = string | ((value: string) => Lines);

export const RETURNED: Place = (value) => `return ${value};`;

/** In GLSL and HLSL, for a result that says whether to drop the pixel. */
export const DISCARDED: Place = (value) => `if (${value}) discard;`;

/** The printer writes its body, for the wrapper to put in a function of the host's. */
export interface HostEntry {
  readonly stage: Stage;
  readonly bindings: Bindings;
  /** A place for each piece, where the target splits a value. */
  readonly results: Readonly<Record<string, Place | readonly Place[]>>;
  /** The author's entry point that it calls, where that is not its stage's own: see `bufferEntry`. */
  readonly calls?: string;
  /** The vertex entry that hands it varyings. For the entry `fragment` it is `vertex` unless given. */
  readonly after?: string;
  /** The names that the wrapper itself declares round the body. */
  readonly locals?: readonly string[];
}

export interface NamedParameter extends ParameterInfo {
  /** Legal in the target, and unique. */
  readonly identifier: string;
  /** The author's plain comment on it, which is for readers of the code and for no control. */
  readonly remark?: string;
}

export interface NamedOutput extends OutputInfo {
  /** Legal in the target, and unlike any parameter's. */
  readonly identifier: string;
}

export interface ParameterUse {
  readonly parameter: NamedParameter;
  /** Which piece of it, where the target splits a value. */
  readonly piece: number;
  /** See `HostValue`. */
  readonly lowBits: boolean;
  /** The identifiers of all the parameters. */
  readonly identifiers: ReadonlySet<string>;
}

/** For a renderer that has the scene only as image files, whose names become parameters. */
export interface Maps {
  readonly lookups: readonly PrimitiveName[];
  /** One more parameter, `STUDIO_SWITCH`, turns on the stage's own environment. */
  readonly studio?: boolean;
}

export const STUDIO_SWITCH = "studioEnvironment";

/** For what is the same in all of a frame, which a vertex entry works out. */
export interface Room {
  /** How many flat varyings of four numbers it can have. */
  readonly rows: number;
  /** An entry that comes after no vertex entry works those values out for itself. */
  readonly keepsWhole?: boolean;
}

export interface Host {
  readonly color: ColorBoundary;
  /** Its world's z runs the other way. */
  readonly leftHanded?: boolean;
  /** Its textures count rows from the top. */
  readonly rowsFromTop?: boolean;
  /** What every function can read. The rest is passed down from an entry point. */
  readonly globals: Bindings;
  readonly parameters: { readonly areGlobal: boolean; spell(use: ParameterUse): string };
  /** Where outputs stand among the parameters: the variable for a piece of one. It takes the place of a `Place`. */
  spellOutput?(output: NamedOutput, piece: number, identifiers: ReadonlySet<string>): string;
  readonly maps?: Maps;
  /** The values that the dialect's `lightLoop` declares for each light, and whether it takes the point. */
  readonly lights?: { readonly gives: readonly string[]; readonly takesPosition?: boolean };
  readonly entryPoints: Readonly<Record<string, HostEntry>>;
  /**
   * A vertex entry hands the one that comes `after` it each value that it alone can have. `always` are
   * those that the wrapper reads for itself.
   */
  readonly varyings?: {
    readonly always?: readonly string[];
    /** It has a per-frame stage. */
    readonly perFrame?: Room | undefined;
    write(value: string): Place;
    read(value: string): string;
  };
}

/** The name under which an entry's `results` can ask for one of the effect's outputs. */
export function outputValue(name: string): string {
  return `${name}Output`;
}

/** The `results` that ask for every output, for a host that has `spellOutput`. */
export function allOutputs({ outputs = [] }: EffectInfo): Record<string, Place> {
  return Object.fromEntries(outputs.map(({ name }) => [outputValue(name), name]));
}

/** The entry point that draws a buffer. Its result is `stored`, and a host's entry for it takes another name. */
export function bufferEntry(name: string): string {
  return `step ${name}`;
}

/** The name that `bufferEntries` gives a buffer's entry. */
export function bufferPass(name: string): string {
  return `pass ${name}`;
}

/** A host's entry for each buffer. */
export function bufferEntries(
  { buffers = [] }: EffectInfo,
  bindings: Bindings,
  stored: Place,
): Record<string, HostEntry> {
  return Object.fromEntries(
    buffers.map(({ name }) => [
      bufferPass(name),
      { stage: "fragment", calls: bufferEntry(name), bindings, results: { stored } },
    ]),
  );
}

/** The vertex entry that hands varyings to an entry, if any does. */
export function vertexEntryFor({ entryPoints, varyings }: Host, name: string): string | undefined {
  const usual = name === "fragment" && "vertex" in entryPoints ? "vertex" : undefined;
  return varyings && (entryPoints[name]!.after ?? usual);
}

/** What a loop over the lights gives where the host has worked each light out. */
export const ARRIVING_LIGHT = ["lightDirection", "lightColor"] as const;

/** What it gives where the host has only a list of them. */
export const LIGHT_SOURCE = ["lightPlace", "lightPower"] as const;
