/** WGSL's types and built-in functions, kept to those of its first version. */
import { BINARY_OPERATORS } from "../../grammar/operators.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { scalarOf, vectorOf, type NumericType, type Scalar } from "../../grammar/types.ts";
import { atom, floatLiteral, operator, postfix, prefix, type Code } from "../code.ts";
import { ES3, ES3_FEATURES } from "../glsl/dialect.ts";
import { COMMON, GEOMETRY, HYPERBOLIC, allAs, native, widened } from "../spellings.ts";
import { PORTABLE, type Dialect, type Features, type Spelling, type Use } from "../target.ts";
import { NAMING } from "./names.ts";
import { SYNTAX, binary, call } from "./syntax.ts";

export const FEATURES: Features = {
  ...ES3_FEATURES,
  losesColumns: false,
  textureArguments: true,
  strict: true,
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
    const isPlain = /^\d+u?$/.test(count!.text) || scalarOf(given) === "uint";
    const unsigned = isPlain ? count! : call(typeName(vectorOf("uint", given.size)), [count!]);
    const spread = given.size < use.result.size ? call(wide("uint", use), [unsigned]) : unsigned;
    return binary(symbol, value!, spread);
  };
}

/** These take only vectors, so the first `count` scalars get a second component of 0. */
function onVectors(name: string, count: number): Spelling {
  return (args, use) => {
    if (use.result.size > 1) return call(name, args);
    const padded = args.map((arg, i) => (i < count ? call("vec2f", [arg, atom("0.0")]) : arg));
    return postfix(call(name, padded), ".x");
  };
}

/** A host may assume that floats are finite, so it is their bits that are asked. */
function pastFinite(symbol: string): Spelling {
  return (args, use) => {
    const type = wide("uint", use);
    const bits = (hex: string): Code => (use.result.size > 1 ? call(type, [atom(hex)]) : atom(hex));
    const magnitude = binary("&", call(`bitcast<${type}>`, args), bits("0x7fffffffu"));
    return binary(symbol, magnitude, bits("0x7f800000u"));
  };
}

const bitcast: Spelling = (args, use) => call(`bitcast<${wide(scalarOf(use.result)!, use)}>`, args);

export const WGSL: Dialect = {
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
      scalarOf(result) === "uint" ? binary("-", atom("0u"), value!) : prefix("-", value!),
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
    // These three are in `textures.ts`.
    sample: "spangleSample",
    sampleLevel: "spangleSampleLevel",
    texel: "spangleTexel",
    textureSize: (args) => call("vec2i", [call("textureDimensions", args)]),
  },
  naming: NAMING,
  typeName,
  textureType: "texture_2d<f32>",
  number(value, scalar) {
    // The largest float's shortest form is a little past it, and WGSL does not round that down.
    const isLargest = scalar === "float" && Math.abs(value) === Math.fround(3.4028235e38);
    return isLargest ? floatLiteral(value).replace("35e", "34e") : ES3.number(value, scalar);
  },
  construct: (type, parts) => call(typeName(type), parts),
  arrayInitializers: true,
  qualifiers: { inout: "", out: "", const: "", global: "" },
  parameterSeparator: ", ",
  countingLoop: ({ counter: i, type, start, end }) => [
    `for (var ${i} = ${start}; ${i} < ${end}; ${type === "i32" ? `${i}++` : `${i} += 1.0`})`,
  ],
  lightLoop([direction, color], [position], fresh) {
    const [i, light] = [fresh("i"), fresh("light")];
    return {
      open: [`for (var ${i} = 0; ${i} < spangleLightCount(); ${i}++)`],
      first: [
        `let ${light} = spangleLight(${i}, ${position!.text});`,
        `let ${direction} = ${light}.direction;`,
        `let ${color} = ${light}.color;`,
      ],
    };
  },
};
