/** Every pass between the optimiser and the printer, in order, with its contract. */
import { PRIMITIVES, type PrimitiveName } from "../../grammar/primitives.ts";
import { VEC3, type Type } from "../../grammar/types.ts";
import type { TransformName } from "../../targets/features.ts";
import { LIBRARY } from "../check/library.ts";
import { convertColors } from "../link/colors.ts";
import { constantsOf } from "../link/constants.ts";
import { addEntryPoints } from "../link/entry-points.ts";
import { bindLights } from "../link/lights.ts";
import { bindMaps, isMapped } from "../link/maps.ts";
import { flipTextureRows } from "../link/rows.ts";
import { bindScene } from "../link/scene.ts";
import { removeDeadInitializers } from "../optimize/dead-initializers.ts";
import { removeCopiesAndDeadOutputs } from "../optimize/dead-outputs.ts";
import { useFloatCounters } from "../optimize/float-counters.ts";
import { inlineHelpers } from "../optimize/inline.ts";
import { mergeFunctions } from "../optimize/merge-functions.ts";
import { optimize } from "../optimize/optimize.ts";
import { unrollLoops } from "../optimize/unroll.ts";
import { splitPerFrame } from "../per-frame/index.ts";
import { splitArrayParameters } from "./array-parameters.ts";
import { hoistArrayDeclarations, replaceArraysWithScalars } from "./arrays.ts";
import { separateClosures } from "./closures.ts";
import { deferConstantOperations } from "./constant-operations.ts";
import type { LoweringPass } from "./contracts.ts";
import { lowerEarlyReturns } from "./early-returns.ts";
import { boundEndlessLoops } from "./endless-loops.ts";
import { addFinalReturns } from "./final-returns.ts";
import { isBarredConstant, isBitCast, isPassed, lacks } from "./fits.ts";
import { flattenExpressions } from "./flatten.ts";
import { inlineConstants, passGlobals } from "./globals.ts";
import { useGridDerivatives } from "./grid-derivatives.ts";
import { guardRemainders } from "./guards/remainders.ts";
import { removeTexelBounds } from "./guards/texel-bounds.ts";
import { lowerIndexing } from "./indexing.ts";
import { lowerIntegers } from "./integers/index.ts";
import { deferAmbient } from "./interpreter/ambient.ts";
import { inlineSoleCalls } from "./interpreter/sole-calls.ts";
import { useSteps } from "./interpreter/steps.ts";
import { shareSubexpressions } from "./interpreter/subexpressions.ts";
import { forwardTemporaries } from "./interpreter/temporaries.ts";
import { expandLookups } from "./lookups.ts";
import { boundLoops } from "./loops.ts";
import { expandIntegerAbs } from "./integer-abs.ts";
import { storeMatricesWhole } from "./matrices.ts";
import {
  lowerMatrixArithmetic,
  lowerMatrixSelects,
  lowerMixedConstructors,
} from "./matrix-expressions.ts";
import { nameOverloads } from "./overloads.ts";
import { expandPrimitives } from "./primitives.ts";
import type { Property } from "./properties.ts";
import { scalarize } from "./scalarize/index.ts";
import { lowerShortCircuits } from "./short-circuits.ts";
import { hoistLiterals } from "./hoist-literals.ts";
import { lowerSwizzleStores } from "./swizzle-stores.ts";
import { specializeTextures } from "./textures.ts";
import { lowerUnsigned } from "./unsigned.ts";
import { bindUnusedResults } from "./unused-results.ts";

const { definition } = LIBRARY;

function transform(name: TransformName, rest: Omit<LoweringPass, "name">): LoweringPass {
  return { name, transform: name, ...rest };
}

/** A pass that brings in code from the library takes these away, since that code is in no such form. */
const FORMS: readonly Property[] = [
  "spelledPrimitives",
  "legalConstants",
  "counterIndices",
  "singleReturn",
  "finalReturns",
  "noSkippedCalls",
  "noMatrixArithmetic",
  "noMatrixSelects",
  "noMixedConstructors",
  "noSwizzleStores",
  "noConstantOperations",
  "declaredStructs",
  "usedResults",
  "outerArrays",
];

/** Joins the program to its host. */
const LINKING: readonly LoweringPass[] = [
  transform("unrollLoops", {
    optimizes: true,
    requires: ["unlinked", "wholeValues", "trueIntegers", "globalsInPlace"],
    run: (program) => unrollLoops(program),
  }),
  transform("unrollListLoops", {
    optimizes: true,
    requires: ["unlinked", "wholeValues", "trueIntegers", "globalsInPlace"],
    run: (program) => unrollLoops(program, true),
  }),
  {
    name: "splitArrayParameters",
    when: (features) => !features.arrayParameters,
    requires: ["unlinked", "wholeValues", "globalsInPlace"],
    run: splitArrayParameters,
  },
  {
    name: "bindScene",
    requires: ["unlinked", "wholeValues", "globalsInPlace"],
    establishes: ["hostScene"],
    invalidates: FORMS,
    run: (program, { host, target }) =>
      bindScene(
        program,
        (name) => lacks(name, target) && !isMapped(name, host.maps),
        host.leftHanded === true,
        LIBRARY,
      ),
  },
  {
    name: "convertColors",
    requires: ["unlinked", "hostScene", "wholeValues", "wholeLookups", "globalsInPlace"],
    establishes: ["hostColors"],
    invalidates: FORMS,
    run: (program, { host }) => convertColors(program, host.color, LIBRARY),
  },
  {
    name: "bindMaps",
    requires: ["unlinked", "hostColors", "wholeValues", "wholeLookups", "globalsInPlace"],
    invalidates: FORMS,
    run: (program, { host }) => (host.maps ? bindMaps(program, host.maps, LIBRARY) : program),
  },
  transform("expandBufferLookups", {
    requires: ["unlinked", "hostColors", "wholeValues", "wholeLookups", "trueIntegers"],
    invalidates: FORMS,
    run: (program) => (program.info.buffers ? expandLookups(program, LIBRARY, true) : program),
  }),
  {
    name: "flipTextureRows",
    requires: ["wholeValues", "wholeLookups", "trueIntegers"],
    establishes: ["hostRows"],
    invalidates: FORMS,
    run: (program, { host }) => (host.rowsFromTop ? flipTextureRows(program, LIBRARY) : program),
  },
  {
    name: "bindLights",
    requires: ["unlinked", "wholeValues", "globalsInPlace"],
    establishes: ["hostLights"],
    invalidates: FORMS,
    run: (program, { host }) => bindLights(program, host, LIBRARY),
  },
  {
    name: "splitPerFrame",
    optimizes: true,
    requires: ["unlinked", "hostColors", "hostLights", "wholeValues", "globalsInPlace"],
    run: (program, { host: { varyings } }) =>
      varyings?.perFrame ? splitPerFrame(program, varyings.perFrame) : program,
  },
  {
    name: "addEntryPoints",
    requires: ["hostColors", "hostLights", "wholeValues", "globalsInPlace"],
    establishes: ["linked"],
    invalidates: ["unlinked", ...FORMS],
    run: (program, { host, prepared }) =>
      addEntryPoints(program, host, constantsOf(prepared), LIBRARY),
  },
];

/** Replaces the types and operations that the target lacks. */
const TYPES: readonly LoweringPass[] = [
  {
    name: "specializeTextures",
    when: (features) => !features.textureArguments,
    requires: ["globalsInPlace"],
    establishes: ["noTextureParameters"],
    run: specializeTextures,
  },
  {
    name: "expandLookups",
    when: (features) => !features.vectors,
    requires: ["linked", "wholeValues", "wholeLookups", "trueIntegers", "globalsInPlace"],
    establishes: ["expandedLookups"],
    invalidates: ["wholeLookups", ...FORMS],
    run: (program) => expandLookups(program, LIBRARY),
  },
  {
    name: "useGridDerivatives",
    when: (features) => features.screenDerivatives === false,
    requires: ["linked", "expandedLookups", "wholeValues", "trueIntegers", "globalsInPlace"],
    invalidates: FORMS,
    run: (program, { host }) => useGridDerivatives(program, host, LIBRARY),
  },
  {
    name: "expandBitCasts",
    when: (features) => features.integers === "none",
    requires: ["wholeValues", "trueIntegers"],
    establishes: ["noBitCasts"],
    invalidates: ["countedLoops", ...FORMS],
    run: (program) => expandPrimitives(program, isBitCast, definition, [isBitCast]),
  },
  transform("boundEndlessLoops", {
    requires: ["trueIntegers", "freeNesting"],
    establishes: ["boundedLoops"],
    invalidates: ["singleReturn"],
    run: boundEndlessLoops,
  }),
  {
    name: "boundLoops",
    when: (features) => !features.freeLoops,
    requires: ["trueIntegers"],
    establishes: ["countedLoops"],
    run: (program, { refuse }) => boundLoops(program, refuse),
  },
  {
    // What works on whole vectors is defined while there are vectors, and the rest once they are gone.
    name: "expandGeometry",
    when: (features) => !features.vectors,
    requires: ["linked", "wholeValues", "trueIntegers"],
    establishes: ["scalarGeometry"],
    invalidates: ["wholeLookups", "definedRemainders", "literalComponents", ...FORMS],
    run(program, { target }) {
      const lacksWhole = (name: PrimitiveName, first?: Type): boolean =>
        PRIMITIVES[name].shape === "whole" &&
        (target.features.triples?.has(name) ? first !== VEC3 : lacks(name, target));
      return expandPrimitives(program, lacksWhole, definition, [target.dialect, target.features]);
    },
  },
  {
    name: "guardRemainders",
    when: (features) => features.integers !== "none",
    requires: ["trueIntegers"],
    establishes: ["definedRemainders"],
    run: guardRemainders,
  },
  {
    name: "lowerComponentIndices",
    when: (features) => features.indexing !== "any",
    requires: ["wholeValues", "freeNesting"],
    establishes: ["literalComponents", "literalColumns"],
    run: (program) => lowerIndexing(program, "components"),
  },
  {
    name: "lowerIntegers",
    when: (features) => features.integers === "none",
    requires: ["linked", "wholeValues", "globalsInPlace", "noBitCasts", "literalComponents"],
    establishes: ["floatIntegers"],
    invalidates: ["trueIntegers", ...FORMS],
    run: (program, { target }) => lowerIntegers(program, LIBRARY, target.features.lowMasks),
  },
  transform("lowerColumnIndices", {
    requires: ["wholeValues"],
    establishes: ["literalColumns"],
    run: (program) => lowerIndexing(program, "columns"),
  }),
  transform("storeMatricesWhole", {
    requires: ["literalColumns"],
    establishes: ["wholeMatrixStores"],
    run: storeMatricesWhole,
  }),
  transform("expandIntegerAbs", { run: expandIntegerAbs }),
  transform("inlineHelpers", { optimizes: true, requires: ["freeNesting"], run: inlineHelpers }),
  transform("deferAmbient", {
    optimizes: true,
    requires: ["linked", "wholeValues", "globalsInPlace", "freeNesting"],
    run: deferAmbient,
  }),
  transform("useSteps", { optimizes: true, requires: ["freeNesting"], run: useSteps }),
  transform("shareSubexpressions", {
    optimizes: true,
    requires: ["wholeValues", "freeNesting"],
    run: shareSubexpressions,
  }),
  transform("nameOverloads", { optimizes: true, requires: ["wholeValues"], run: nameOverloads }),
  {
    name: "scalarize",
    when: (features) => !features.vectors || !features.arrayValues,
    requires: ["linked", "scalarGeometry", "literalComponents", "globalsInPlace"],
    establishes: ["legalTypes"],
    invalidates: ["wholeValues", "counterIndices", "singleReturn", "legalConstants"],
    run: (program, { target }) => scalarize(program, target.features),
  },
  {
    name: "expandPrimitives",
    requires: ["linked", "legalTypes", "floatIntegers", "freeNesting"],
    establishes: ["spelledPrimitives"],
    invalidates: ["wholeLookups", "signedIntegers", ...FORMS],
    run: (program, { target }) =>
      expandPrimitives(program, (name) => lacks(name, target), definition, [target.dialect]),
  },
  {
    name: "lowerUnsigned",
    when: (features) => features.integers === "signed",
    requires: ["legalTypes", "definedRemainders"],
    establishes: ["signedIntegers"],
    invalidates: ["legalConstants"],
    run: (program) => lowerUnsigned(program, LIBRARY),
  },
];

/** Cleans up after those, and suits loops to a driver. */
const CLEANING: readonly LoweringPass[] = [
  {
    name: "inlineScalarHelpers",
    transform: "inlineHelpers",
    optimizes: true,
    requires: ["spelledPrimitives", "freeNesting"],
    run: inlineHelpers,
  },
  {
    name: "optimizeScalars",
    when: (features) => !features.vectors,
    optimizes: true,
    requires: ["legalTypes", "freeNesting"],
    run: (program) => hoistLiterals(optimize(program, definition, false), "array"),
  },
  transform("removeDeadInitializers", {
    optimizes: true,
    requires: ["trueIntegers"],
    run: removeDeadInitializers,
  }),
  transform("removeTexelBounds", {
    optimizes: true,
    requires: ["linked", "trueIntegers", "noTextureParameters"],
    run: removeTexelBounds,
  }),
  transform("useFloatCounters", {
    optimizes: true,
    requires: ["trueIntegers"],
    invalidates: ["trueIntegers"],
    run: useFloatCounters,
  }),
];

/** Puts the code in the forms that the target takes. None of these brings in more. */
const SYNTAX: readonly LoweringPass[] = [
  {
    name: "inlineConstants",
    requires: ["linked", "globalsInPlace"],
    establishes: ["legalConstants"],
    invalidates: ["declaredStructs"],
    run: (program, { target }) => inlineConstants(program, (c) => isBarredConstant(c, target)),
  },
  {
    name: "lowerArrayIndices",
    when: (features) => features.indexing === "counters",
    requires: ["countedLoops"],
    establishes: ["counterIndices"],
    run: (program) => lowerIndexing(program, "arrays"),
  },
  transform("lowerEarlyReturns", {
    when: (features) => !features.earlyReturn,
    requires: ["freeNesting"],
    establishes: ["singleReturn"],
    invalidates: ["declaredStructs"],
    run: lowerEarlyReturns,
  }),
  {
    name: "lowerMatrixArithmetic",
    when: (features) => features.matrixArithmetic === false,
    establishes: ["noMatrixArithmetic"],
    invalidates: ["noConstantOperations"],
    run: lowerMatrixArithmetic,
  },
  {
    name: "lowerMatrixSelects",
    when: (features) => features.matrixSelects === false,
    establishes: ["noMatrixSelects"],
    run: lowerMatrixSelects,
  },
  {
    name: "lowerMixedConstructors",
    when: (features) => features.mixedMatrixConstructors === false,
    establishes: ["noMixedConstructors"],
    run: lowerMixedConstructors,
  },
  {
    name: "lowerSwizzleStores",
    when: (features) => features.swizzleStores === false,
    establishes: ["noSwizzleStores"],
    run: lowerSwizzleStores,
  },
  transform("deferConstantOperations", {
    establishes: ["noConstantOperations"],
    run: deferConstantOperations,
  }),
  {
    name: "lowerShortCircuits",
    when: (features) => features.shortCircuits !== "all",
    requires: ["freeNesting"],
    establishes: ["noSkippedCalls"],
    run: (program, { target }) =>
      lowerShortCircuits(program, target.features.shortCircuits === "none"),
  },
  transform("addFinalReturns", { establishes: ["finalReturns"], run: addFinalReturns }),
  {
    name: "hoistStructLiterals",
    when: (features) => features.vectors && !features.structValues,
    establishes: ["declaredStructs"],
    run: (program) => hoistLiterals(program, "struct"),
  },
  transform("bindUnusedResults", { establishes: ["usedResults"], run: bindUnusedResults }),
  transform("replaceArraysWithScalars", {
    requires: ["legalTypes"],
    run: replaceArraysWithScalars,
  }),
  transform("hoistArrayDeclarations", {
    requires: ["legalTypes"],
    establishes: ["outerArrays"],
    run: hoistArrayDeclarations,
  }),
  {
    name: "passGlobals",
    requires: ["linked", "legalTypes", "legalConstants"],
    establishes: ["passedGlobals"],
    invalidates: ["globalsInPlace"],
    run: (program, lowering) => passGlobals(program, (variable) => isPassed(variable, lowering)),
  },
  {
    name: "separateClosures",
    when: (features) => !features.lightLoops,
    requires: ["legalTypes", "passedGlobals"],
    establishes: ["separateClosures"],
    run: (program, { refuse, target }) => separateClosures(program, refuse, target.isPattern),
  },
  transform("inlineSoleCalls", {
    optimizes: true,
    requires: ["passedGlobals", "singleReturn", "freeNesting"],
    run: inlineSoleCalls,
  }),
  transform("removeCopiesAndDeadOutputs", {
    optimizes: true,
    requires: ["passedGlobals", "singleReturn", "freeNesting"],
    run: removeCopiesAndDeadOutputs,
  }),
  transform("forwardTemporaries", {
    optimizes: true,
    requires: ["legalTypes", "passedGlobals", "noSkippedCalls", "freeNesting"],
    run: forwardTemporaries,
  }),
  { name: "mergeFunctions", optimizes: true, requires: ["passedGlobals"], run: mergeFunctions },
  transform("flattenExpressions", {
    when: (features) => !features.boolValues,
    requires: ["legalTypes", "noSkippedCalls", "passedGlobals"],
    establishes: ["flatExpressions"],
    invalidates: ["freeNesting"],
    run: flattenExpressions,
  }),
];

export const PASSES: readonly LoweringPass[] = [...LINKING, ...TYPES, ...CLEANING, ...SYNTAX];
