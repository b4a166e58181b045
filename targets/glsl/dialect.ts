/** GLSL ES 3.00 and 1.00. */
import { scalarOf, vectorOf, type NumericType } from "../../grammar/types.ts";
import { call, infix, operator, prefix } from "../code.ts";
import { PORTABLE, type Dialect, type HostSpellings, type Spelling } from "../dialect.ts";
import { FOR_DRIVERS } from "../features.ts";
import { BIT_CASTS, COMMON, GEOMETRY, HYPERBOLIC } from "../spellings.ts";
import { allAs, forLoop, native, typedLiteral } from "../spellings.ts";
import type { Target } from "../target.ts";
import { BUFFER_LOOKUPS } from "./buffers.ts";
import { namingOf } from "./names.ts";
import { SCENE_LOOKUPS } from "./scene.ts";
import { LOOKUPS, type Version } from "./textures.ts";

/** An operator on scalars, and a function on vectors. */
function comparison(name: string, symbol: string): Spelling {
  return (args, use) =>
    use.result.size > 1 ? call(name, args) : infix(symbol, args[0]!, args[1]!);
}

const SINCE_300 = [
  ...BIT_CASTS,
  ...HYPERBOLIC,
  ...(["trunc", "roundEven", "isnan", "isinf"] as const),
  ...(["outerProduct", "transpose", "determinant", "inverse"] as const),
];

/** ES 1.00 promises an int only 16 bits, so there one is held in a float. */
function withFloats(type: NumericType): string {
  return type.kind === "matrix" || type.scalar === "bool"
    ? type.name
    : vectorOf("float", type.size).name;
}

/** `namePrefix` goes before each name at file scope. */
export function webglSpellings(version: Version, namePrefix = ""): HostSpellings {
  return {
    naming: namingOf(namePrefix),
    primitives: { ...(version === 300 ? BUFFER_LOOKUPS : LOOKUPS[100]), ...SCENE_LOOKUPS },
    lightLoop([place, power], _, fresh) {
      const i = fresh("light");
      return {
        open: [`for (int ${i} = 0; ${i} < SPANGLE_MAX_LIGHTS; ${i}++)`],
        first: [
          `if (${i} >= u_lightCount) break;`,
          `vec4 ${place} = u_lightPosition[${i}];`,
          `vec3 ${power} = u_lightColor[${i}];`,
        ],
      };
    },
  };
}

export function glslDialect(
  version: Version,
  { naming, primitives, lightLoop }: HostSpellings,
): Dialect {
  const isES3 = version === 300;
  const typeName = isES3 ? (type: NumericType): string => type.name : withFloats;
  return {
    primitives: {
      ...COMMON,
      ...GEOMETRY,
      ...native("exp2", "log2", "inversesqrt", "sign", "fract", "mod", "mix", "matrixCompMult"),
      ...native("dFdx", "dFdy", "fwidth"),
      ...(isES3 ? native(...SINCE_300) : allAs(PORTABLE, ...SINCE_300)),
      ...primitives,
      lessThan: comparison("lessThan", "<"),
      lessThanEqual: comparison("lessThanEqual", "<="),
      greaterThan: comparison("greaterThan", ">"),
      greaterThanEqual: comparison("greaterThanEqual", ">="),
      equal: comparison("equal", "=="),
      notEqual: comparison("notEqual", "!="),
      not: (args, use) => (use.result.size > 1 ? call("not", args) : prefix("!", args[0]!)),
      convert: (args, { args: [from], result }) =>
        isES3 || scalarOf(from!) === "bool"
          ? call(typeName(result as NumericType), args)
          : args[0]!,
      atan2: "atan",
      product: operator("*"),
    },
    naming,
    typeName,
    textureType: "sampler2D",
    number: (value, scalar) => typedLiteral(value, isES3 || scalar === "bool" ? scalar : "float"),
    construct: (type, parts) => call(typeName(type), parts),
    convertsParts: true,
    assignsParameters: true,
    arrayInitializers: isES3,
    ...(!isES3 && { index: (at) => call("int", [at]) }),
    qualifiers: { inout: "inout ", out: "out ", const: "const ", global: "" },
    parameterSeparator: ", ",
    countingLoop: (loop) => [forLoop(loop)],
    lightLoop,
  };
}

const NVIDIA = "NVIDIA's compiler loses a store to part of a `mat2`.";

/** The language's half of a target. */
export function glslOf(
  version: Version,
  namePrefix = "",
): Pick<Target, "title" | "features" | "transforms" | "dialect" | "minifies"> {
  const isES3 = version === 300;
  return {
    title: isES3 ? "GLSL ES 3.00" : "GLSL ES 1.00",
    features: {
      vectors: true,
      integers: isES3 ? "both" : "none",
      boolValues: true,
      arrayValues: isES3,
      arrayParameters: isES3,
      structValues: true,
      indexing: isES3 ? "any" : "counters",
      freeLoops: isES3,
      lightLoops: true,
      earlyReturn: true,
      shortCircuits: "all",
      globals: true,
      // A texture without an image is a constant colour, so no one type of parameter takes them all.
      textureArguments: false,
    },
    transforms: isES3
      ? {
          ...FOR_DRIVERS,
          removeTexelBounds: "WebGL 2 reads zero outside a texture, and testing for that is slow.",
          lowerColumnIndices: NVIDIA,
          storeMatricesWhole: NVIDIA,
          expandIntegerAbs: "NVIDIA's compiler gets a sum of the `abs` of large ints wrong.",
        }
      : {
          unrollLoops: FOR_DRIVERS.unrollLoops,
          storeMatricesWhole: NVIDIA,
          expandBufferLookups: "WebGL 1 repeats only a texture whose sides are powers of two.",
        },
    dialect: glslDialect(version, webglSpellings(version, namePrefix)),
    minifies: true,
  };
}
