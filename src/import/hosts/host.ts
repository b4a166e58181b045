/** What a shader's host gives it. Each is described in GLSL, and read only where it is used. */
import type { Type } from "../../../grammar/types.ts";
import type { Parameter } from "../tree.ts";

export interface HostParameter extends Omit<Parameter, "kind" | "variable" | "isColor"> {
  readonly name: string;
  readonly type: Type;
  readonly isColor?: boolean;
  /** Written out only if the shader uses it. */
  readonly optional?: boolean;
}

export interface Host {
  /** Expressions over Spangle's inputs and the host's parameters, by the names that they go by. */
  readonly values: Readonly<Record<string, string>>;
  readonly parameters: readonly HostParameter[];
  /** Definitions of functions, by name. */
  readonly functions: Readonly<Record<string, string>>;
}

/** Names for an input that count only once the shader declares them. */
export const DECLARED_INPUTS: readonly (readonly [RegExp, string])[] = [
  [/^(?:u_?)?time$/i, "time"],
  [/^(?:u_?)?resolution$/i, "vec3(resolution, 1.)"],
  // GLSL Sandbox's is in 0..1.
  [/^mouse$/, "mouse / resolution"],
  [/^u_?mouse$/i, "vec4(mouse, 0., 0.)"],
];

export const DECLARED_VARYINGS: readonly (readonly [RegExp, string])[] = [
  [/uv|coord|^(?:v_?)?st$/i, "uv"],
  [/colou?r/i, "vertexColor"],
  [/^surfacePosition$/, "(pixel - .5 * resolution) / resolution.y"],
];

/** Uniforms that only a host with several passes fills. */
export const EARLIER_PASS = /^(?:backbuffer|u_(?:buffer|doubleBuffer|pyramid)\d+)$/i;

/** What Spangle has no input for, with what is said of the stand-in. */
export const STAND_INS: Readonly<Record<string, string>> = Object.fromEntries(
  ["iDate", "u_date", "DATE"].map((name) => [
    name,
    "1 January 2000, at `time` seconds past midnight",
  ]),
);
