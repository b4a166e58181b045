/** What a language can express, and the transforms that a target can ask for besides. */
import type { PrimitiveName } from "../grammar/primitives.ts";

/** Facts of the language's specification. A compiler's bug is a reason for a transform instead. */
export interface Features {
  /** Without them, vectors, matrices and structs become a variable a number. */
  readonly vectors: boolean;
  /**
   * Without vectors, a type of three floats can still hold a vec3, and the colour of a vec4. These
   * primitives take it whole, and the rest get a number at a time.
   */
  readonly triples?: ReadonlySet<PrimitiveName>;
  /** With `signed`, a `uint` keeps its bits in an `int`. With `none`, both are held in floats. */
  readonly integers: "both" | "signed" | "none";
  /** Without integers, `bitAnd` still has a spelling for a constant run of low bits, such as 255. */
  readonly lowMasks?: boolean;
  /** Without them, a comparison can stand only where a condition does. */
  readonly boolValues: boolean;
  /** Arrays can be written out, copied and returned. Otherwise they are only ever indexed or passed. */
  readonly arrayValues: boolean;
  /** A host can set an array as one value. Otherwise each element is a parameter. */
  readonly arrayParameters?: boolean;
  /** A struct can be made inside an expression, and not only where a variable is declared. */
  readonly structValues: boolean;
  /** What takes an index known only when drawing: anything, arrays, or arrays by a loop's counter. */
  readonly indexing: "any" | "arrays" | "counters";
  /** Without them, every loop counts between two constants. */
  readonly freeLoops: boolean;
  /** Without them, the renderer is given a closure. That needs `triples`, and no `globals`. */
  readonly lightLoops: boolean;
  /** Without it, a function returns once, at its end. */
  readonly earlyReturn: boolean;
  /** Which operators skip an operand that they do not need: `&&` and `||` are `logic`. */
  readonly shortCircuits: "all" | "logic" | "none";
  /** Without file-scope variables, functions are passed all that they use. */
  readonly globals: boolean;
  /** Without them, a function that takes a texture is copied for each one. */
  readonly textureArguments: boolean;
  /** Without them, `dFdx` and `dFdy` are spelled along a grid of shading points, and the host binds `raster`. */
  readonly screenDerivatives?: false;

  // A language with vectors has these unless it says not.

  /** `v.xy = p`. */
  readonly swizzleStores?: false;
  /** `-m`, `m / 2` and `m + 1`. */
  readonly matrixArithmetic?: false;
  /** `c ? m : n`. */
  readonly matrixSelects?: false;
  /** `mat2(column, x, y)`. */
  readonly mixedMatrixConstructors?: false;
}

/** `src/lower/passes.ts` says what each does, and when it runs. */
export type TransformName =
  | "addFinalReturns"
  | "bindUnusedResults"
  | "boundEndlessLoops"
  | "deferAmbient"
  | "deferConstantOperations"
  | "expandBufferLookups"
  | "expandIntegerAbs"
  | "flattenExpressions"
  | "forwardTemporaries"
  | "hoistArrayDeclarations"
  | "inlineHelpers"
  | "inlineSoleCalls"
  | "lowerColumnIndices"
  | "lowerEarlyReturns"
  | "nameOverloads"
  | "passGlobalsNearDerivatives"
  | "removeCopiesAndDeadOutputs"
  | "removeDeadInitializers"
  | "removeTexelBounds"
  | "replaceArraysWithScalars"
  | "shareSubexpressions"
  | "storeMatricesWhole"
  | "unrollListLoops"
  | "unrollLoops"
  | "useFloatCounters"
  | "useSteps";

/** Each transform that a target's hosts need, with the reason. */
export type Transforms = Readonly<Partial<Record<TransformName, string>>>;

/** For a target that a GPU's driver compiles. */
export const FOR_DRIVERS = {
  unrollLoops: "A driver leaves a short, heavy loop rolled, and so cannot fold its counter.",
  useFloatCounters: "A GPU converts an int at a quarter of the rate at which it adds.",
  removeDeadInitializers: "A driver stores every zero of an array that a loop then fills.",
  boundEndlessLoops: "A browser may hand the shader to FXC, which refuses a loop with no exit.",
} as const satisfies Transforms;
