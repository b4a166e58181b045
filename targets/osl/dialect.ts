/** Open Shading Language. A vec3 is a `vector`, and a bool or a `uint` is an `int`. */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { FLOAT, VEC3 } from "../../grammar/types.ts";
import { call, callHelper, floatLiteral, infix, literal, operator, postfix } from "../code.ts";
import {
  COMMON,
  HYPERBOLIC,
  WITHOUT_VECTORS,
  allAs,
  forLoop,
  native,
  widened,
} from "../spellings.ts";
import { PORTABLE, type Dialect, type Naming, type Spelling } from "../dialect.ts";
import type { Features } from "../features.ts";
import { NAMING } from "./names.ts";
import {
  ATAN2,
  DIFFUSE,
  EXTENT,
  COMPONENT,
  PBR,
  DY_UPWARDS,
  SPECULAR,
  TEXEL,
  TRANSLUCENT,
} from "./support.ts";

const TRIPLES: ReadonlySet<PrimitiveName> = new Set([
  ...(["add", "subtract", "multiply", "divide", "negate", "min", "max", "clamp", "mix"] as const),
  ...(["abs", "floor", "ceil", "trunc", "mod", "sqrt", "pow", "exp", "sin", "cos"] as const),
  ...(["dot", "cross", "length", "normalize"] as const),
]);

export const FEATURES: Features = {
  vectors: false,
  triples: TRIPLES,
  integers: "signed",
  boolValues: true,
  arrayValues: false,
  structValues: false,
  indexing: "arrays",
  freeLoops: true,
  lightLoops: false,
  earlyReturn: true,
  shortCircuits: "all",
  globals: false,
  textureArguments: true,
};

/** A built-in whose arguments are all floats or all triples. */
function matched(name: string): Spelling {
  return (args, use) =>
    call(
      name,
      widened(args, use, (scalar) => call("vector", [scalar])),
    );
}

export function oslDialect(naming: Naming): Dialect {
  return {
    primitives: {
      ...COMMON,
      ...WITHOUT_VECTORS,
      ...native("exp2", "log2", "inversesqrt", "trunc", "mod", "mix", "isnan", "isinf"),
      ...native("dot", "cross", "length", "normalize"),
      ...allAs(PORTABLE, ...HYPERBOLIC, "sign", "fract", "roundEven", "fwidth"),
      ...allAs(PORTABLE, "floatBitsToInt", "floatBitsToUint", "intBitsToFloat", "uintBitsToFloat"),
      min: matched("min"),
      max: matched("max"),
      clamp: matched("clamp"),
      convert: (args, { args: [from], result }) =>
        from === FLOAT ? call("int", args) : result === FLOAT ? call("float", args) : args[0]!,
      dFdx: "Dx",
      addClosures: operator("+"),
      scaleClosure: ([closure, weight], use) =>
        infix("*", closure!, use.args[1] === VEC3 ? call("color", [weight!]) : weight!),
      atan2: ATAN2,
      dFdy: DY_UPWARDS,
      texelChannel: TEXEL,
      textureExtent: EXTENT,
      diffuseClosure: DIFFUSE,
      translucentClosure: TRANSLUCENT,
      specularClosure: SPECULAR,
      pbrClosure: PBR,
      gathered() {
        throw new Error("light was not set apart");
      },
    },
    naming,
    typeName: ({ size, scalar }) => (size === 3 ? "vector" : scalar === "float" ? "float" : "int"),
    textureType: "string",
    closureType: "closure color",
    number(value, scalar) {
      if (scalar === "float") return floatLiteral(value);
      // Only in hexadecimal can a literal have its top bit set.
      return Math.abs(value) < 2 ** 31 ? String(value) : `0x${(value >>> 0).toString(16)}`;
    },
    construct: (_, parts) => call("vector", parts),
    component: (triple, at) =>
      triple.kind === "name"
        ? postfix(triple, `[${at}]`)
        : callHelper(COMPONENT, [triple, literal(at)]),
    // Given a `?:` in such a list, oslc writes its value over the whole array.
    arrayInitializers: "constants",
    qualifiers: { inout: "output ", out: "output ", const: "", global: "" },
    parameterSeparator: ", ",
    countingLoop: (loop) => [forLoop(loop)],
  };
}

export const OSL = oslDialect(NAMING);
