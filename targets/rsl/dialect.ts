/** The RenderMan Shading Language, kept to floats and to the forms that Aqsis gets right. */
import { shortest } from "../code.ts";
import { COMMON, HYPERBOLIC, WITHOUT_BITS, allAs, native, unchanged } from "../spellings.ts";
import { PORTABLE, type Dialect, type Features } from "../target.ts";
import { NAMING } from "./names.ts";

export const FEATURES: Features = {
  vectors: false,
  integers: false,
  arrayValues: false,
  structValues: false,
  indexing: "arrays",
  freeLoops: true,
  earlyReturn: false,
  shortCircuits: false,
  nesting: false,
  globals: false,
  textureArguments: true,
};

export const RSL: Dialect = {
  primitives: {
    ...COMMON,
    ...WITHOUT_BITS,
    ...native("inversesqrt", "mix"),
    // RSL's own `mod` and `sign` are wrong for negative divisors and at zero.
    ...allAs(PORTABLE, "mod", "sign", "fract", "trunc", "roundEven", "exp2", "log2"),
    ...allAs(PORTABLE, ...HYPERBOLIC, "isnan", "isinf", "fwidth", "any", "all"),
    ...allAs(PORTABLE, "dot", "cross", "length", "distance", "normalize"),
    ...allAs(PORTABLE, "reflect", "refract", "faceforward"),
    ...allAs(PORTABLE, "product", "matrixCompMult", "outerProduct"),
    ...allAs(PORTABLE, "transpose", "determinant", "inverse"),
    ...allAs(PORTABLE, "sample", "sampleLevel", "texel", "textureSize"),
    convert: unchanged,
    atan2: "atan",
    // These four are in `support.ts`.
    dFdx: "spangleDx",
    dFdy: "spangleDy",
    texelChannel: "spangleTexel",
    textureExtent: "spangleExtent",
  },
  naming: NAMING,
  typeName: () => "float",
  textureType: "uniform string",
  number: shortest,
  construct: (_, parts) => parts[0]!,
  arrayInitializers: true,
  qualifiers: { inout: "output ", out: "output ", const: "", global: "" },
  parameterSeparator: "; ",
  countingLoop: (i, start, end) => [
    `float ${i} = 0;`,
    `for (${i} = ${start}; ${i} < ${end}; ${i} += 1)`,
  ],
  lightLoop(variables, _, fresh) {
    const towards = fresh("towards");
    const values = [
      ...["x", "y", "z"].map((axis) => `${axis}comp(${towards})`),
      ...[0, 1, 2].map((channel) => `comp(Cl, ${channel})`),
    ];
    return {
      open: ["extern point P;", "extern vector L;", "extern color Cl;", "illuminance (P)"],
      first: [
        `vector ${towards} = normalize(vtransform("world", L));`,
        ...variables.map((name, i) => `float ${name} = ${values[i]};`),
      ],
    };
  },
  filler: "float spangleNothing = 0;",
};
