/** The properties that a material has on both renderers, and which of three.js's options it takes. */
import { AdditiveBlending, DoubleSide, FrontSide, MultiplyBlending, NormalBlending } from "three";
import { Euler } from "three";
import type { Material, MaterialParameters, Texture } from "three";
import { renderStateOf } from "../../../grammar/effect.ts";
import type { Effect } from "../effect.ts";

/** Each is as on the material of three.js's that has it. */
export interface Settings {
  /** A surface takes this in place of `scene.environment`. */
  envMap: Texture | null;
  envMapIntensity: number;
  envMapRotation: Euler;
  flatShading: boolean;
  /** Of a sprite, in radians. */
  rotation: number;
  /** Whether a sprite or a point gets smaller with distance. */
  sizeAttenuation: boolean;
}

export function defaultSettings(): Settings {
  return {
    envMap: null,
    envMapIntensity: 1,
    envMapRotation: new Euler(),
    flatShading: false,
    rotation: 0,
    sizeAttenuation: true,
  };
}

export function copySettings(from: Settings, to: Material): void {
  const names = Object.keys(defaultSettings()) as (keyof Settings)[];
  to.setValues(Object.fromEntries(names.map((name) => [name, from[name]])));
}

/** Whether `opacity` calls for blending. */
export function isFaded({ opacity, alphaHash, alphaToCoverage }: Material): boolean {
  return opacity < 1 && !alphaHash && !alphaToCoverage;
}

/** The attributes that can give `vertexData`, the first that a mesh has. */
export const DATA_ATTRIBUTES = ["vertexData", "uv1"];

const BLENDING = {
  replace: NormalBlending,
  normal: NormalBlending,
  add: AdditiveBlending,
  multiply: MultiplyBlending,
};

const SIDES = { front: FrontSide, both: DoubleSide };

/** What the effect's source says of how it is drawn. */
export function optionsOf(effect: Effect): MaterialParameters {
  const { blend, writesDepth } = renderStateOf(effect);
  return {
    name: effect.name,
    transparent: blend !== "replace",
    depthWrite: writesDepth,
    ...(effect.sides && { side: SIDES[effect.sides] }),
    // With `DoubleSide`, back faces are drawn first. Adding and multiplying need no order.
    forceSinglePass: blend !== "normal",
    blending: BLENDING[blend],
    premultipliedAlpha: blend === "multiply",
  };
}

/** Gives the options that are set. Throws for one that would do nothing, with `refusal`'s reason if it has one. */
export function checkOptions<Options extends object>(
  material: Material,
  effect: Effect,
  options: Options,
  refusal: (name: string) => string | undefined,
): Options {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name] of given) {
    const isParameter = effect.parameters.some((parameter) => parameter.name === name);
    const unknown = isParameter
      ? "it is a parameter, so give it in the second argument"
      : "the effect draws the whole surface, so make it a parameter there";
    const reason = refusal(name) ?? (name in material ? undefined : unknown);
    if (reason) throw new TypeError(`${effect.name}'s material has no option "${name}": ${reason}`);
  }
  return Object.fromEntries(given) as Options;
}

/** Makes a flag read as true while `isForced` holds, and as it was set otherwise. */
export function forceFlag(
  material: Material,
  flag: "transparent" | "forceSinglePass",
  isForced: () => boolean,
): void {
  let own = material[flag];
  Object.defineProperty(material, flag, {
    get: () => own || isForced(),
    set(value: boolean) {
      own = value;
    },
  });
}
