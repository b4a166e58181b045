import type { PrimitiveName } from "./primitives.ts";

/** How tightly each form binds, loosest first. It is C's order, which every target shares. */
export const PRECEDENCE = {
  conditional: 1,
  or: 2,
  xor: 3,
  and: 4,
  bitOr: 5,
  bitXor: 6,
  bitAnd: 7,
  equality: 8,
  comparison: 9,
  shift: 10,
  sum: 11,
  product: 12,
  prefix: 13,
  postfix: 14,
} as const;

export interface BinaryOperator {
  readonly precedence: number;
  readonly primitive: PrimitiveName;
}

const TABLE: readonly (readonly [string, keyof typeof PRECEDENCE, PrimitiveName])[] = [
  ["||", "or", "or"],
  ["^^", "xor", "notEqual"],
  ["&&", "and", "and"],
  ["|", "bitOr", "bitOr"],
  ["^", "bitXor", "bitXor"],
  ["&", "bitAnd", "bitAnd"],
  ["==", "equality", "equal"],
  ["!=", "equality", "notEqual"],
  ["<", "comparison", "lessThan"],
  ["<=", "comparison", "lessThanEqual"],
  [">", "comparison", "greaterThan"],
  [">=", "comparison", "greaterThanEqual"],
  ["<<", "shift", "shiftLeft"],
  [">>", "shift", "shiftRight"],
  ["+", "sum", "add"],
  ["-", "sum", "subtract"],
  ["*", "product", "multiply"],
  ["/", "product", "divide"],
  ["%", "product", "remainder"],
];

export const BINARY_OPERATORS: ReadonlyMap<string, BinaryOperator> = new Map(
  TABLE.map(([symbol, level, primitive]) => [symbol, { precedence: PRECEDENCE[level], primitive }]),
);
