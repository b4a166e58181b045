/**
 * HLSL as FXC takes it. A matrix's columns are stored as HLSL's rows, so constructors and indices
 * stay as they are and `mul` takes its operands the other way round.
 */
import { PRECEDENCE } from "../../grammar/operators.ts";
import { isNumeric, type NumericType, type Type } from "../../grammar/types.ts";
import { atLeast, call, code, infix, literal, named, type Code } from "../code.ts";
import { PORTABLE, type Dialect, type HostSpellings, type Spelling } from "../dialect.ts";
import type { Features, Transforms } from "../features.ts";
import { COMMON, GEOMETRY, allAs, forLoop, native, typedLiteral } from "../spellings.ts";
import { CODE_TEXTURE } from "./textures.ts";

/** Whether a function can take a texture depends on how the host declares them. */
export function featuresOf(textureArguments: boolean): Features {
  return {
    vectors: true,
    integers: "both",
    boolValues: true,
    arrayValues: false,
    structValues: false,
    indexing: "arrays",
    freeLoops: true,
    lightLoops: true,
    earlyReturn: true,
    shortCircuits: "none",
    globals: true,
    textureArguments,
  };
}

const LOSES_ARRAYS =
  "FXC takes an array that a loop declares for uninitialised (X4000), or writes invalid bytecode (X8000).";

export const TRANSFORMS: Transforms = {
  boundEndlessLoops: "FXC refuses a loop with no exit, even where no pixel reaches it.",
  lowerEarlyReturns: "FXC warns of uninitialised variables in a function that returns early.",
  bindUnusedResults:
    "FXC stops with X3531 where a result is used in one loop and dropped in another.",
  replaceArraysWithScalars: LOSES_ARRAYS,
  hoistArrayDeclarations: LOSES_ARRAYS,
};

function typeName(type: NumericType): string {
  if (type.kind === "matrix") return `float${type.columns}x${type.columns}`;
  return type.scalar + (type.size > 1 ? type.size : "");
}

function cast(type: Type, value: Code): Code {
  const text = `(${isNumeric(type) ? typeName(type) : type.name})${atLeast(value, PRECEDENCE.prefix)}`;
  return code(text, PRECEDENCE.prefix);
}

/** FXC assumes that no float is infinite or not a number, and may drop its own tests for them. */
function bitsAgainstInfinity(comparison: string): Spelling {
  return (args) => {
    const size = infix("&", call("asuint", args), literal(0x7fffffff, "0x7fffffffu"));
    return infix(comparison, size, literal(0x7f800000, "0x7f800000u"));
  };
}

function magnitude(args: readonly Code[]): Code {
  return code(call("abs", args).text, PRECEDENCE.postfix, "magnitude");
}

export function hlslDialect({ naming, primitives, lightLoop }: HostSpellings): Dialect {
  return {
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
      abs: magnitude,
      atan2: "atan2",
      inversesqrt: "rsqrt",
      fract: "frac",
      mix: "lerp",
      product: ([a, b]) => call("mul", [b!, a!]),
      // FXC takes `*` for this, but compilers built on glslang take it for `mul`.
      matrixCompMult: PORTABLE,
      dFdx: "ddx",
      // Which way `ddy` runs depends on the graphics API and on what is being drawn into.
      dFdy: (args) => infix("*", call("ddy", args), named("SpangleUp")),
      // FXC warns of any base that it cannot see to be positive, and `abs` costs nothing.
      pow: ([base, exponent]) =>
        call("pow", [
          base!.kind === "magnitude" || base!.value! >= 0 ? base! : magnitude([base!]),
          exponent!,
        ]),
      ...primitives,
    },
    naming,
    typeName,
    textureType: CODE_TEXTURE,
    number: typedLiteral,
    construct: (type, parts) =>
      parts.length === 1 ? cast(type, parts[0]!) : call(typeName(type), parts),
    assignsParameters: true,
    arrayInitializers: true,
    qualifiers: { inout: "inout ", out: "out ", const: "static const ", global: "static " },
    parameterSeparator: ", ",
    // Left alone, FXC unrolls a loop of calls, and takes seconds over it.
    // Only between literals: if FXC finds that a `[loop]` never runs, it calls it endless.
    countingLoop(loop) {
      const isKept = loop.start.value! < loop.end.value! && loop.isHeavy();
      return [(isKept ? "[loop] " : "") + forLoop(loop)];
    },
    callingLoopPrefix: "[loop] ",
    lightLoop,
  };
}
