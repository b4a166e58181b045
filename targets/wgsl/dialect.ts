/** WGSL's types and built-in functions, kept to those of its first version. */
import { BINARY_OPERATORS } from "../../grammar/operators.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { scalarOf, vectorOf, type NumericType, type Scalar } from "../../grammar/types.ts";
import { floatLiteral, literal, named, operator, postfix, prefix, type Code } from "../code.ts";
import {
  COMMON,
  GEOMETRY,
  HYPERBOLIC,
  allAs,
  native,
  typedLiteral,
  widened,
} from "../spellings.ts";
import { PORTABLE, type Dialect, type HostSpellings, type Spelling, type Use } from "../dialect.ts";
import { FOR_DRIVERS, type Features, type Transforms } from "../features.ts";
import { MAX_LIGHTS } from "./layout.ts";
import { NAMING } from "./names.ts";
import { samplerName } from "./samplers.ts";
import { SCENE_LOOKUPS } from "./scene.ts";
import { SYNTAX, binary, call } from "./syntax.ts";

export const FEATURES: Features = {
  vectors: true,
  integers: "both",
  boolValues: true,
  arrayValues: true,
  structValues: true,
  indexing: "any",
  freeLoops: true,
  lightLoops: true,
  earlyReturn: true,
  shortCircuits: "logic",
  globals: true,
  // Each texture has its own sampler, so a lookup has to know which one it reads.
  textureArguments: false,
  swizzleStores: false,
  matrixArithmetic: false,
  matrixSelects: false,
  mixedMatrixConstructors: false,
};

export const TRANSFORMS: Transforms = {
  nameOverloads: "WGSL has no overloads, and two would otherwise differ only by a number.",
  ...FOR_DRIVERS,
  expandBufferLookups: "Filtering 32-bit floats is a feature that a device may lack.",
  deferConstantOperations: "An operation on constants is an error if it overflows.",
  addFinalReturns: "Every loop is taken to end, so a function needs a `return` after its last one.",
  passGlobalsNearDerivatives:
    "A `var<private>` is taken to vary, which bars a derivative beneath it.",
};

const SCALARS: Readonly<Record<Scalar, string>> = {
  float: "f32",
  int: "i32",
  uint: "u32",
  bool: "bool",
};

function typeName(type: NumericType): string {
  if (type.kind === "matrix") return `mat${type.columns}x${type.columns}f`;
  if (type.kind === "scalar") return SCALARS[type.scalar];
  return `vec${type.size}${type.scalar === "bool" ? "<bool>" : type.scalar[0]}`;
}

/** The type with this scalar that is as wide as the result. */
function wide(scalar: Scalar, { result }: Use): string {
  return typeName(vectorOf(scalar, result.size));
}

/** Only arithmetic lets a scalar stand for a vector. */
function splatted(args: readonly Code[], use: Use): Code[] {
  return widened(args, use, (scalar, type) => call(typeName(type), [scalar]));
}

function sameWidth(name: string): Spelling {
  return (args, use) => call(name, splatted(args, use));
}

function strictOperator(symbol: string): [PrimitiveName, Spelling] {
  const spelling: Spelling = (args, use) => {
    const [left, right] = splatted(args, use);
    return binary(symbol, left!, right!);
  };
  return [BINARY_OPERATORS.get(symbol)!.primitive, spelling];
}

/** The count is unsigned, and as wide as what is shifted. */
function shift(symbol: string): Spelling {
  return ([value, count], use) => {
    const given = use.args[1]!;
    const isPlain = count!.kind === "literal" || scalarOf(given) === "uint";
    const unsigned = isPlain ? count! : call(typeName(vectorOf("uint", given.size)), [count!]);
    const spread = given.size < use.result.size ? call(wide("uint", use), [unsigned]) : unsigned;
    return binary(symbol, value!, spread);
  };
}

/** These take only vectors, so the first `count` scalars get a second component of 0. */
function onVectors(name: string, count: number): Spelling {
  return (args, use) => {
    if (use.result.size > 1) return call(name, args);
    const padded = args.map((arg, i) =>
      i < count ? call("vec2f", [arg, literal(0, "0.0")]) : arg,
    );
    return postfix(call(name, padded), ".x");
  };
}

/** A host may assume that floats are finite, so it is their bits that are asked. */
function pastFinite(symbol: string): Spelling {
  return (args, use) => {
    const type = wide("uint", use);
    const bits = (value: number): Code => {
      const hex = literal(value, `0x${value.toString(16)}u`);
      return use.result.size > 1 ? call(type, [hex]) : hex;
    };
    const magnitude = binary("&", call(`bitcast<${type}>`, args), bits(0x7fffffff));
    return binary(symbol, magnitude, bits(0x7f800000));
  };
}

function filtered(name: string): Spelling {
  return (args, { parameter }) => call(name, args.toSpliced(1, 0, named(samplerName(parameter!))));
}

const bitcast: Spelling = (args, use) => call(`bitcast<${wide(scalarOf(use.result)!, use)}>`, args);

/** For the module of the `wgsl` target, which has its own bindings. */
export const MODULE_SPELLINGS: HostSpellings = {
  naming: NAMING,
  primitives: {
    ...SCENE_LOOKUPS,
    sample: filtered("textureSample"),
    sampleLevel: filtered("textureSampleLevel"),
    texel: (args) => call("textureLoad", [...args, literal(0)]),
    textureSize: (args) => call("vec2i", [call("textureDimensions", args)]),
  },
  lightLoop([place, power], _, fresh) {
    const i = fresh("light");
    return {
      open: [`for (var ${i} = 0; ${i} < min(uniforms.lightCount, ${MAX_LIGHTS}); ${i}++)`],
      first: [
        `let ${place} = uniforms.lightPosition[${i}];`,
        `let ${power} = uniforms.lightColor[${i}];`,
      ],
    };
  },
};

export function wgslDialect({ naming, primitives, lightLoop }: HostSpellings): Dialect {
  return {
    syntax: SYNTAX,
    primitives: {
      ...COMMON,
      ...GEOMETRY,
      ...Object.fromEntries("& | ^ < <= > >= == != && ||".split(" ").map(strictOperator)),
      ...native(...HYPERBOLIC, "exp2", "log2", "sign", "trunc", "fract", "mix", "atan2"),
      ...native("transpose", "determinant"),
      ...allAs(PORTABLE, "mod", "matrixCompMult", "outerProduct", "inverse"),
      ...allAs(bitcast, "floatBitsToInt", "floatBitsToUint", "intBitsToFloat", "uintBitsToFloat"),
      negate: ([value], { result }) =>
        scalarOf(result) === "uint" ? binary("-", literal(0, "0u"), value!) : prefix("-", value!),
      shiftLeft: shift("<<"),
      shiftRight: shift(">>"),
      convert: (args, use) => call(wide(scalarOf(use.result)!, use), args),
      min: sameWidth("min"),
      max: sameWidth("max"),
      clamp: sameWidth("clamp"),
      step: sameWidth("step"),
      smoothstep: sameWidth("smoothstep"),
      roundEven: "round",
      inversesqrt: "inverseSqrt",
      isnan: pastFinite(">"),
      isinf: pastFinite("=="),
      dot: (args, use) => (use.args[0]!.size > 1 ? call("dot", args) : operator("*")(args)),
      normalize: onVectors("normalize", 1),
      reflect: onVectors("reflect", 2),
      refract: onVectors("refract", 2),
      faceforward: onVectors("faceForward", 3),
      product: operator("*"),
      dFdx: "dpdxFine",
      // WebGPU counts rows from the top.
      dFdy: (args) => prefix("-", call("dpdyFine", args)),
      fwidth: "fwidthFine",
      ...primitives,
    },
    naming,
    typeName,
    textureType: "texture_2d<f32>",
    number(value, scalar) {
      // The largest float's shortest form is a little past it, and WGSL does not round that down.
      const isLargest = scalar === "float" && Math.abs(value) === Math.fround(3.4028235e38);
      return isLargest ? floatLiteral(value).replace("35e", "34e") : typedLiteral(value, scalar);
    },
    construct: (type, parts) => call(typeName(type), parts),
    arrayInitializers: true,
    qualifiers: { inout: "", out: "", const: "", global: "" },
    parameterSeparator: ", ",
    countingLoop: ({ counter: i, scalar, start, end }) => [
      `for (var ${i} = ${start.text}; ${i} < ${end.text}; ${scalar === "int" ? `${i}++` : `${i} += 1.0`})`,
    ],
    lightLoop,
  };
}
