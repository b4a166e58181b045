import type { Printed } from "../target.ts";
import type { Lines } from "../text.ts";
import type { Tags } from "./shaderlab.ts";

/** How one render pipeline says what a mesh's shader needs. Expressions read a struct called `input`. */
export interface Pipeline {
  subShader(tags: Tags, state: Lines, ...passes: readonly Lines[]): Lines;
  /** The `LightMode` of a lit pass. */
  readonly lightMode: string;
  readonly include: Lines;
  /** The vertex's normal in world space. */
  readonly worldNormal: string;
  /** The vertex's place in clip space. */
  readonly clipPosition: string;
  readonly fog: {
    readonly varying: Lines;
    readonly vertex: Lines;
    /** Fades `color` towards this. */
    apply(fogColor: string): Lines;
  };
  /** The ambient light on a surface that faces along `normal`, in linear light. */
  readonly ambient: string;
  lights(printed: Printed): Lights;
  /** The passes by which an opaque mesh casts shadows and writes depth. */
  readonly depthPasses: readonly Lines[];
}

/** What a pass adds to go through the lights. */
export interface Lights {
  readonly pragmas: Lines;
  readonly include: Lines;
  readonly varyings: Lines;
  readonly vertex: Lines;
  /** Defines `SpangleStartLights` and `SpangleNextLight`. */
  readonly functions: Lines;
  readonly fragment: Lines;
}
