/** What three.js's node system decides of either language: names, lookups and the loop over the lights. */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { HostSpellings, Naming, Spelling, Syntax } from "../dialect.ts";
import { namingOf } from "../glsl/names.ts";
import { NAMING } from "../wgsl/names.ts";
import { LIGHTS, lookupName } from "./names.ts";

export const GLSL_NAMING = namingOf("fx_");

/** GLSL's names, so that a parameter's is the same in both languages and none meets one of three.js's. */
export const WGSL_NAMING: Naming = {
  isReserved: (name) => NAMING.isReserved(name) || GLSL_NAMING.isReserved(name),
  isReservedField: (name) => NAMING.isReservedField!(name),
  isReservedParameter: (name) => GLSL_NAMING.isReservedParameter!(name),
  global: (name, effect) => GLSL_NAMING.global(name, effect),
  parameter: (name) => GLSL_NAMING.parameter(name),
  blockScopes: true,
};

export function lookupsWith(syntax: Pick<Syntax, "call">): HostSpellings["primitives"] {
  const ofTexture =
    (name: PrimitiveName): Spelling =>
    ([image, ...rest]) =>
      syntax.call(lookupName(name, image!.text), rest);
  return {
    sample: ofTexture("sample"),
    sampleLevel: ofTexture("sampleLevel"),
    texel: ofTexture("texel"),
    textureSize: ofTexture("textureSize"),
    sceneDepth: lookupName("sceneDepth"),
    sceneColor: lookupName("sceneColor"),
    environmentLight: lookupName("environmentLight"),
  };
}

/** It takes the keywords that declare an int that changes, and a `vec3`. */
export function lightLoopWith(counter: string, triple: string): HostSpellings["lightLoop"] {
  return ([direction, color], _, fresh) => {
    const i = fresh("light");
    return {
      open: [`for (${counter} ${i} = 0; ${i} < ${LIGHTS.count}; ${i}++)`],
      first: [
        `${triple} ${direction} = ${LIGHTS.directions}[${i}];`,
        `${triple} ${color} = ${LIGHTS.colors}[${i}];`,
      ],
    };
  };
}
