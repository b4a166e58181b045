/**
 * What can be true of a module between passes. Where that shows in the IR, a property has a test for
 * what breaks it, and `illegalities` applies those before anything is printed.
 */
import { TEXTURE, isInteger } from "../../grammar/types.ts";
import type { Features } from "../../targets/features.ts";
import { functionsOf, usesPrimitive } from "../ir/functions.ts";
import type { Expression, Fn, Module, Statement } from "../ir/ir.ts";
import { memoized } from "../ir/memo.ts";
import { valuesOf } from "../ir/nodes.ts";
import { expressionsOf, someNode, someStatement } from "../ir/walk.ts";
import { isConstantOperation } from "./constant-operations.ts";
import type { Lowering } from "./contracts.ts";
import { returnsEarly } from "./early-returns.ts";
import { lacksFinalReturn } from "./final-returns.ts";
import { isBarredConstant, isBitCast, isPassed, isWhole, lacks } from "./fits.ts";
import { columnIn } from "./matrices.ts";
import { isMatrixArithmetic, isMatrixSelect, isMixedConstructor } from "./matrix-expressions.ts";
import { skipsCall } from "./short-circuits.ts";
import { isSwizzleStore } from "./swizzle-stores.ts";

type Test = (fn: Fn, lowering: Lowering) => boolean;

interface Broken {
  /** Says whether a function could break it at all, or, with no other test, whether it does. */
  readonly fn?: Test;
  readonly statement?: (node: Statement) => boolean;
  readonly expression?: (node: Expression, features: Features) => boolean;
}

function computesIndexOf(...kinds: readonly string[]): Broken {
  return {
    fn: ({ uses }) => uses.indexes,
    expression: ({ kind, args }) =>
      kind === "index" && args[1]!.kind !== "constant" && kinds.includes(args[0]!.type.kind),
  };
}

const hasMatrices: Test = ({ uses }) => uses.matrices;

const FLOAT_ONLY = new Set([
  "divide",
  "remainder",
  "bitOr",
  "bitXor",
  "bitNot",
  "shiftLeft",
  "shiftRight",
]);

const PROPERTIES = {
  // These hold at first, and a pass takes each away.

  /** The only entry points are the author's. */
  unlinked: {},
  /** Vectors, matrices and structs are one value each. */
  wholeValues: {},
  /** No texture lookup has been replaced by its definition. */
  wholeLookups: {},
  /** Ints are not yet worked on as floats, and every `for` counts in one. */
  trueIntegers: {},
  /** Inputs, parameters and shared variables are read where they are used, and not passed. */
  globalsInPlace: {},
  /** Expressions may still be nested in any way, so a pass can make new ones. */
  freeNesting: {},

  // Passes establish these.

  hostScene: {},
  hostColors: {},
  hostRows: {},
  hostLights: {},
  linked: {},
  expandedLookups: {},
  boundedLoops: {},
  definedRemainders: {},
  signedIntegers: {},
  scalarGeometry: {},
  counterIndices: {},
  declaredStructs: {},
  usedResults: {},
  outerArrays: {},
  noTextureParameters: { fn: ({ parameters }) => parameters.some(({ type }) => type === TEXTURE) },
  noBitCasts: { fn: (fn) => usesPrimitive(fn, isBitCast) },
  countedLoops: {
    fn: ({ uses }) => uses.endless || uses.counts,
    statement: (node) =>
      node.kind === "while" ||
      (node.kind === "for" && !(valuesOf(node.start) && valuesOf(node.end))),
  },
  literalComponents: computesIndexOf("vector", "matrix"),
  literalColumns: computesIndexOf("matrix"),
  floatIntegers: {
    fn: (fn) => usesPrimitive(fn, (name) => FLOAT_ONLY.has(name)),
    expression: (node) =>
      node.kind === "primitive" && FLOAT_ONLY.has(node.name) && isInteger(node.type),
  },
  wholeMatrixStores: { fn: hasMatrices, statement: (node) => columnIn(node) !== undefined },
  legalTypes: {
    fn: ({ parameters, result, uses }, { target }) =>
      !isWhole(result, target.features) ||
      (!target.features.vectors && uses.matrices) ||
      [...parameters.map(({ type }) => type), ...uses.aggregates].some(
        (type) => !isWhole(type.kind === "array" ? type.element : type, target.features),
      ),
  },
  spelledPrimitives: { fn: (fn, { target }) => usesPrimitive(fn, (name) => lacks(name, target)) },
  legalConstants: {
    fn: ({ uses }, { target }) => [...uses.constants].some((c) => isBarredConstant(c, target)),
  },
  singleReturn: { fn: returnsEarly },
  finalReturns: { fn: lacksFinalReturn },
  noSkippedCalls: {
    fn: ({ uses }) => uses.chooses && uses.calls.size > 0,
    expression: (node, { shortCircuits }) => skipsCall(node, shortCircuits === "none"),
  },
  noMatrixArithmetic: { fn: hasMatrices, expression: isMatrixArithmetic },
  noMatrixSelects: { fn: hasMatrices, expression: isMatrixSelect },
  noMixedConstructors: { fn: hasMatrices, expression: isMixedConstructor },
  noSwizzleStores: { statement: isSwizzleStore },
  noConstantOperations: { expression: isConstantOperation },
  passedGlobals: { fn: ({ uses }, lowering) => [...uses.reads].some((v) => isPassed(v, lowering)) },
  separateClosures: { fn: ({ uses }) => uses.lights || uses.primitives.has("gathered") },
  flatExpressions: { fn: ({ uses }) => uses.primitives.has("not") },
} as const satisfies Record<string, Broken>;

export type Property = keyof typeof PROPERTIES;

export const AT_FIRST: ReadonlySet<Property> = new Set([
  "unlinked",
  "wholeValues",
  "wholeLookups",
  "trueIntegers",
  "globalsInPlace",
  "freeNesting",
] as const);

function breaks(fn: Fn, broken: Broken, lowering: Lowering): boolean {
  const { fn: mayBreak, statement, expression } = broken;
  if (mayBreak && !mayBreak(fn, lowering)) return false;
  if (!statement && !expression) return mayBreak !== undefined;
  const { features } = lowering.target;
  const isBad = (node: Expression): boolean => expression!(node, features);
  const holdsBad = (node: Statement): boolean =>
    expressionsOf(node).some((e) => someNode(e, isBad));
  return memoized(
    fn,
    () => [broken, features],
    () => someStatement(fn.body, statement ?? holdsBad),
  );
}

/** Each function that breaks one of the properties, in words. */
export function illegalities(
  program: Module,
  properties: Iterable<Property>,
  lowering: Lowering,
): string[] {
  const functions = functionsOf(program);
  const faults: string[] = [];
  for (const property of properties) {
    const broken: Broken = PROPERTIES[property];
    if (!(broken.fn ?? broken.statement ?? broken.expression)) continue;
    for (const fn of functions)
      if (breaks(fn, broken, lowering)) faults.push(`${fn.name} breaks ${property}`);
  }
  return faults;
}
