/**
 * HLSL as FXC takes it. A matrix's columns are stored as HLSL's rows, so constructors and indices
 * stay as they are and `mul` takes its operands the other way round.
 */
import { PRECEDENCE } from "../../grammar/operators.ts";
import { isNumeric, type NumericType, type Type } from "../../grammar/types.ts";
import { atLeast, atom, call, floatLiteral, infix, type Code } from "../code.ts";
import { COMMON, GEOMETRY, allAs, forLoop, native } from "../spellings.ts";
import { PORTABLE, type Dialect, type Features, type Spelling } from "../target.ts";
import { NAMING } from "./names.ts";

export const FEATURES: Features = {
  vectors: true,
  integers: true,
  arrayValues: false,
  // FXC takes such an array for uninitialised (X4000), or writes invalid bytecode for it (X8000).
  losesArrays: true,
  // It stops with X3531 where a function's result is used in one loop and dropped in another.
  keepsResults: true,
  structValues: false,
  indexing: "arrays",
  freeLoops: true,
  // FXC warns of uninitialised variables in functions that return early.
  earlyReturn: false,
  shortCircuits: false,
  nesting: true,
  globals: true,
  textureArguments: true,
};

function typeName(type: NumericType): string {
  if (type.kind === "matrix") return `float${type.columns}x${type.columns}`;
  return type.scalar + (type.size > 1 ? type.size : "");
}

function cast(type: Type, value: Code): Code {
  const text = `(${isNumeric(type) ? typeName(type) : type.name})${atLeast(value, PRECEDENCE.prefix)}`;
  return { text, precedence: PRECEDENCE.prefix };
}

/** FXC assumes that no float is infinite or not a number, and may drop its own tests for them. */
function bitsAgainstInfinity(comparison: string): Spelling {
  return (args) => {
    const magnitude = infix("&", call("asuint", args), atom("0x7fffffffu"));
    return infix(comparison, magnitude, atom("0x7f800000u"));
  };
}

export const HLSL: Dialect = {
  primitives: {
    ...COMMON,
    ...GEOMETRY,
    ...native("sinh", "cosh", "tanh", "exp2", "log2", "trunc", "fwidth"),
    ...native("transpose", "determinant"),
    ...allAs(PORTABLE, "asinh", "acosh", "atanh", "roundEven", "mod", "outerProduct", "inverse"),
    ...allAs("asfloat", "intBitsToFloat", "uintBitsToFloat"),
    isnan: bitsAgainstInfinity(">"),
    isinf: bitsAgainstInfinity("=="),
    floatBitsToInt: "asint",
    floatBitsToUint: "asuint",
    convert: ([value], { result }) => cast(result, value!),
    // HLSL's `sign` gives an int, which would make a division after it an integer one.
    sign: (args, { result }) => cast(result, call("sign", args)),
    atan2: "atan2",
    inversesqrt: "rsqrt",
    fract: "frac",
    mix: "lerp",
    product: ([a, b]) => call("mul", [b!, a!]),
    // FXC takes `*` for this, but compilers built on glslang take it for `mul`.
    matrixCompMult: PORTABLE,
    dFdx: "ddx",
    // Which way `ddy` runs depends on the graphics API and on what is being drawn into.
    dFdy: (args) => infix("*", call("ddy", args), atom("SpangleUp")),
    // FXC warns of any base that it cannot see to be positive, and `abs` costs nothing.
    pow: ([base, exponent]) =>
      call("pow", [
        /^abs\([^()]*\)$|^[\d.]+$/.test(base!.text) ? base! : call("abs", [base!]),
        exponent!,
      ]),
    sample: "SpangleSample",
    sampleLevel: "SpangleSampleLevel",
    texel: "SpangleTexel",
    textureSize: "SpangleTextureSize",
  },
  naming: NAMING,
  typeName,
  textureType: "SpangleTexture",
  number(value, scalar) {
    if (scalar === "bool") return value === 0 ? "false" : "true";
    return scalar === "float" ? floatLiteral(value) : `${value}${scalar === "uint" ? "u" : ""}`;
  },
  construct: (type, parts) =>
    parts.length === 1 ? cast(type, parts[0]!) : call(typeName(type), parts),
  assignsParameters: true,
  arrayInitializers: true,
  qualifiers: { inout: "inout ", out: "out ", const: "static const ", global: "static " },
  parameterSeparator: ", ",
  // Left alone, FXC unrolls a loop of calls, and takes seconds over it.
  // Only between literals: if FXC finds that a `[loop]` never runs, it calls it endless.
  countingLoop(loop) {
    const isKept = Number(loop.start) < Number(loop.end) && loop.isHeavy();
    return [(isKept ? "[loop] " : "") + forLoop(loop)];
  },
  callingLoopPrefix: "[loop] ",
  // Such loops never nest, so the host's two functions can keep their place in statics.
  lightLoop: ([direction, color], [position]) => ({
    open: [
      `float3 ${direction} = 0.0, ${color} = 0.0;`,
      `SpangleStartLights(${position!.text});`,
      `[loop] while (SpangleNextLight(${direction}, ${color}))`,
    ],
    first: [],
  }),
};
