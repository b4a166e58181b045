/** The RenderMan Shading Language, kept to floats, triples and the forms that Aqsis gets right. */
import type { HostValue } from "../../grammar/effect.ts";
import { call, literal, shortest } from "../code.ts";
import { PORTABLE, type Dialect, type Naming } from "../dialect.ts";
import type { Features, Transforms } from "../features.ts";
import { BIT_CASTS, COMMON, HYPERBOLIC, WITHOUT_VECTORS } from "../spellings.ts";
import { allAs, native, unchanged } from "../spellings.ts";
import { EXTENT, TEXEL, WIDTH } from "./support.ts";
import { ON_TRIPLES, TRIPLES, color, component } from "./triples.ts";

export const FEATURES: Features = {
  vectors: false,
  triples: TRIPLES,
  integers: "none",
  lowMasks: true,
  boolValues: false,
  arrayValues: false,
  structValues: false,
  indexing: "arrays",
  freeLoops: true,
  lightLoops: true,
  earlyReturn: false,
  shortCircuits: "none",
  globals: false,
  textureArguments: true,
  screenDerivatives: false,
};

const INTERPRETED =
  "A renderer runs the code just as it is written, so each call and copy costs time.";

export const TRANSFORMS: Transforms = {
  boundEndlessLoops: "A function returns only at its end, which such a loop would never reach.",
  flattenExpressions:
    "Aqsis keeps a function's arguments and result in fixed places, and cannot load a shader with `!`.",
  deferAmbient: "Aqsis runs every light shader twice if `ambient()` comes before `illuminance`.",
  useSteps: "Aqsis masks and merges a whole grid for each `?:`.",
  unrollListLoops: "Aqsis reads an array's element point by point, even where all is uniform.",
  inlineHelpers: INTERPRETED,
  inlineSoleCalls: INTERPRETED,
  shareSubexpressions: INTERPRETED,
  forwardTemporaries: INTERPRETED,
  removeCopiesAndDeadOutputs: INTERPRETED,
  nameOverloads: "Without vectors, two overloads would differ only by a number.",
};

/** `isUniform` says which of the host's values are the same at every point. */
export function rslOf(naming: Naming, isUniform: (value: HostValue) => boolean): Dialect {
  return {
    primitives: {
      ...COMMON,
      ...allAs(PORTABLE, ...BIT_CASTS),
      ...WITHOUT_VECTORS,
      ...native("inversesqrt"),
      ...ON_TRIPLES,
      // For a power of two, RSL's `mod` is exact.
      bitAnd: ([value, mask]) => call("mod", [value!, literal(mask!.value! + 1)]),
      // RSL's own `mod` and `sign` are wrong for negative divisors and at zero.
      ...allAs(PORTABLE, "mod", "sign", "fract", "trunc", "roundEven", "exp2", "log2"),
      ...allAs(PORTABLE, ...HYPERBOLIC, "isnan", "isinf"),
      convert: unchanged,
      atan2: "atan",
      fwidth: WIDTH,
      probeLight: () => call("ambient", []),
      texelChannel: TEXEL,
      textureExtent: EXTENT,
    },
    naming,
    typeName: ({ size }) => (size === 3 ? "color" : "float"),
    textureType: "uniform string",
    number: shortest,
    construct: (_, parts) => color(parts),
    component,
    arrayInitializers: true,
    qualifiers: { inout: "output ", out: "output ", const: "", global: "" },
    uniform: { qualifier: "uniform ", holdsFor: isUniform },
    parameterSeparator: "; ",
    countingLoop: ({ counter: i, type, start, end }) => [
      `${type} ${i};`,
      `for (${i} = ${start.text}; ${i} < ${end.text}; ${i} += 1)`,
    ],
    lightLoop: ([direction, shade]) => ({
      open: ["extern point P;", "extern vector L;", "extern color Cl;", "illuminance (P)"],
      first: [
        `color ${direction} = color(normalize(vtransform("world", L)));`,
        `color ${shade} = Cl;`,
      ],
    }),
    filler: "float spangleNothing = 0;",
  };
}
