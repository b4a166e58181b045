/** Finds the factors that make costly work needless wherever they are zero. */
import { FLOAT, isNumeric } from "../../grammar/types.ts";
import { evaluate, type Definitions } from "../ir/evaluate.ts";
import { isImpure } from "../ir/functions.ts";
import type { Call, Expression, Fn, Statement, Variable } from "../ir/ir.ts";
import { call, filled, uniformValue, withArgs } from "../ir/nodes.ts";
import { isSame } from "../ir/ranges.ts";
import { eachCertain, expressionsOf, isOperation } from "../ir/walk.ts";

export interface Masking {
  /** A float. */
  readonly mask: Expression;
  /** What it makes needless, and what that is then; nothing for a statement that then does nothing. */
  readonly work?: { readonly node: Expression; readonly otherwise: Expression };
}

export type Lets = ReadonlyMap<Variable, Expression>;

/** Less than this is not worth a branch that may not be taken together. */
export const WORTH_SKIPPING = 60;
/** No noise costs less, and no ramp or tone map as much. */
const LEAST_NOISE_COST = 60;
/** How far back a value is followed. */
const DEEPEST = 8;
/** Enough to run a cheap function. */
const STEPS = 200;

/** Whether a value is likely to be exactly zero over whole areas of the picture. */
export function isOftenZero(node: Expression | undefined, lets: Lets, depth = 0): boolean {
  if (!node || depth > DEEPEST) return false;
  const { args } = node;
  const next = depth + 1;
  if (node.kind === "read") return isOftenZero(lets.get(node.variable), lets, next);
  if (node.kind === "call") {
    const { fn } = node;
    // Noise is clamped too, but hardly ever reaches its ends.
    const isNoise = fn.span.source.standard && fn.uses.cost >= LEAST_NOISE_COST;
    return !isNoise && isOftenZero(resultOf(fn), letsOf(fn.body), next);
  }
  if (node.kind === "select") {
    if (isZero(args[1]!) || isZero(args[2]!)) return true;
    return isOftenZero(args[1], lets, next) || isOftenZero(args[2], lets, next);
  }
  if (node.kind !== "primitive") return false;
  switch (node.name) {
    case "step":
    case "smoothstep":
      return true;
    case "convert":
      return args[0]!.type.name === "bool";
    case "max":
      return args.some(isZero);
    case "clamp":
      return isZero(args[1]!);
    case "subtract":
      return uniformValue(args[0]!) === 1 && isOftenZero(args[1], lets, next);
    case "multiply":
    case "min":
      return isOftenZero(args[0], lets, next) || isOftenZero(args[1], lets, next);
    case "pow":
    case "sqrt":
    case "divide":
      return isOftenZero(args[0], lets, next);
    default:
      return false;
  }
}

/** A parameter is a switch for the whole picture, which costs next to nothing to test. */
export function isSwitch(mask: Expression): boolean {
  return mask.kind === "read" && mask.variable.host?.from === "parameter";
}

function isZero(node: Expression): boolean {
  return uniformValue(node) === 0;
}

function resultOf({ body }: Fn): Expression | undefined {
  const last = body.at(-1);
  return last?.kind === "return" ? last.value : undefined;
}

export function letsOf(block: readonly Statement[], lets = new Map<Variable, Expression>()): Lets {
  for (const node of block) {
    if (node.kind === "declare" && node.value && node.variable.role === "let")
      lets.set(node.variable, node.value);
  }
  return lets;
}

/** Whether a function of one value gives zero for zero. */
function keepsZero({ fn, span }: Call, definitions: Definitions): boolean {
  const [parameter, other] = fn.parameters;
  if (!parameter || other || !isNumeric(parameter.type) || isImpure(fn)) return false;
  const values = evaluate(call(fn, [filled(parameter.type, 0)], span), definitions, STEPS);
  return typeof values !== "string" && values.every((value) => value === 0);
}

/** The floats that make all of a value zero when they are, the outermost first: its parts, and those of `let`s behind it. */
function factorsOf(value: Expression, lets: Lets, definitions: Definitions): Expression[] {
  const found: Expression[] = [];
  const visit = (node: Expression, depth: number): void => {
    const { args } = node;
    if (node.type === FLOAT) found.push(node);
    const root = node.kind === "swizzle" ? args[0]! : node;
    const behind = root.kind === "read" && depth < DEEPEST && lets.get(root.variable);
    if (behind) visit(root === node ? behind : withArgs(node, [behind]), depth + 1);
    else if (isOperation(node, "multiply")) for (const arg of args) visit(arg, depth);
    else if (isOperation(node, "clamp") && isZero(args[1]!) && uniformValue(args[2]!)! > 0)
      visit(args[0]!, depth);
    else if (
      node.kind === "call" &&
      node.fn.uses.cost < LEAST_NOISE_COST &&
      keepsZero(node, definitions)
    )
      visit(args[0]!, depth);
  };
  visit(value, 0);
  return found;
}

/** For `x = x + a * k`, `x = mix(x, a, k)` and a layer's `x = over(x, a, k)`: how much `x` changes. */
function amountOf(statement: Statement): Expression | undefined {
  if (statement.kind !== "assign") return undefined;
  const { target, value } = statement;
  if (value.args.length < 2 || !isSame(target, value.args[0]!)) return undefined;
  if (value.kind === "call") {
    const { attributes, parameters } = value.fn;
    return (
      attributes?.identityWhenZero && value.args[parameters.indexOf(attributes.identityWhenZero)]
    );
  }
  return value.kind === "primitive" && ["add", "subtract", "mix"].includes(value.name)
    ? value.args.at(-1)
    : undefined;
}

export function maskingsOf(statement: Statement, lets: Lets, definitions: Definitions): Masking[] {
  const found: Masking[] = [];
  const amount = amountOf(statement);
  for (const mask of amount ? factorsOf(amount, lets, definitions) : []) {
    if (isSwitch(mask) || isOftenZero(mask, lets)) found.push({ mask });
  }
  if (statement.kind === "while") return found;
  for (const expression of expressionsOf(statement)) {
    eachCertain(expression, (node) => {
      if (node.kind !== "primitive" || (node.name !== "multiply" && node.name !== "mix"))
        return true;
      const { args, type } = node;
      for (const mask of node.name === "mix" ? [args[2]!] : args) {
        if (mask.type !== FLOAT || !isOftenZero(mask, lets)) continue;
        found.push({
          mask,
          work: { node, otherwise: node.name === "mix" ? args[0]! : filled(type, 0) },
        });
      }
      return true;
    });
  }
  return found;
}
