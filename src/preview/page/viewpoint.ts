/** Where the page's camera stands, as the runtime and the backdrop take it. */
import type { Shape } from "../../../grammar/effect.ts";
import { elevationOf, eyeOf } from "../../../targets/shapes.ts";
import type { Manifest, Values } from "../../web/index.ts";
import { clamp, type Pair } from "../../web/numbers.ts";
import { uniformsOf, type Orbit } from "../../web/orbit.ts";
import type { Uniforms } from "../../web/painter.ts";

/** The parameters that a staged effect gains, for the picture's size and the camera. */
export const VIEWPOINT = ["spangleSize", "spangleEye"] as const;

export interface Viewpoint {
  readonly uniforms: Uniforms;
  /** For an effect that has those parameters. */
  readonly valuesFor: (effect: Manifest) => Values;
}

/** An orbit counts from where the shape is usually seen, and stays above the ground. */
export function viewpointOf(orbit: Orbit, shape: Shape | "model", size: Pair): Viewpoint {
  const scene = { on: shape === "model" ? "sphere" : shape };
  const [round, up] = orbit.turn;
  const turn: Pair = [round, shape === "ground" ? clamp(up + elevationOf(scene), 5, 89) : up];
  const values = { [VIEWPOINT[0]]: size, [VIEWPOINT[1]]: eyeOf(scene, [...turn], orbit.zoom) };
  return {
    uniforms: uniformsOf({ ...orbit, turn }, size),
    valuesFor: ({ parameters }) =>
      (parameters.some(({ name }) => name === VIEWPOINT[0]) ? values : {}) as Values,
  };
}
