/**
 * Skips a costly call wherever its range shows that it cannot change the result. Any value in that range
 * then does as well, so the code after it stays as it is.
 *
 *   let h = fbm(p); smoothstep(0, 0.1, y - h)
 *   =>    let isUnseen = y <= 0 || y - 1 >= 0.1; let h = isUnseen ? 0.37 : fbm(p); ...
 */
import { scalarOf } from "../../../grammar/types.ts";
import { costOf } from "../../ir/cost.ts";
import type { Definitions } from "../../ir/evaluate.ts";
import { comparesNeighbors, isImpure, withBody } from "../../ir/functions.ts";
import type { Block, Call, Declare, Expression, Module, Statement, Variable } from "../../ir/ir.ts";
import { constant, not, read, select } from "../../ir/nodes.ts";
import type { Ranges } from "../../ir/ranges.ts";
import { rewrite, rewriteBlock, withBlocks } from "../../ir/rewrite.ts";
import { local } from "../../ir/variables.ts";
import { blocksOf, canChange, changedBy, eachCertain, eachRead } from "../../ir/walk.ts";
import { expressionsOf, isMutable, someExpression, someNode } from "../../ir/walk.ts";
import { Folder } from "../fold.ts";
import { isSpeculatable } from "../loop-invariants.ts";
import { letsOf, type Lets } from "../masks.ts";
import { Bounds } from "./bounds.ts";
import { ALWAYS, NEVER, allOf, anyOf, expressionOf, has, type Condition } from "./conditions.ts";
import { Dependence } from "./dependence.ts";
import { Irrelevance } from "./irrelevance.ts";

/** About two values of noise. A processor that takes its branches in wide groups gains nothing on less. */
const WORTH_A_TEST = 250;
/** Each test may cost this share of the call. */
const TEST_SHARE = 0.1;
/** A term with more statements than this after it is left alone. */
const WINDOW = 160;
/** Where in its range a skipped term is put: at no round number, which a later step might divide by. */
const STAND_IN = 0.37;

function isTerm(node: Expression): node is Call {
  if (node.kind !== "call") return false;
  const { fn, type } = node;
  const isFloats = scalarOf(type) === "float" && type.kind !== "matrix";
  const { cost, neighbors, lights } = fn.uses;
  return cost >= WORTH_A_TEST && isFloats && !neighbors && !lights && !isImpure(fn);
}

/** The terms that a statement always works out, but for those that it stores with nothing to test first. */
function candidatesIn(node: Statement): Call[] {
  const terms: Call[] = [];
  if (!("value" in node) || !node.value) return terms;
  eachCertain(node.value, (part) => {
    if (isTerm(part)) terms.push(part);
    return !isTerm(part);
  });
  const isBare = (part: Expression, term: Call): boolean =>
    part.kind === "read"
      ? isMutable(part.variable)
      : part === term || (part.kind !== "call" && part.args.every((arg) => isBare(arg, term)));
  const isLet = node.kind === "declare" && node.variable.role === "let";
  return isLet ? terms : terms.filter((term) => !isBare(node.value!, term));
}

export function addEarlyOuts(program: Module, ranges: Ranges, definitions: Definitions): Module {
  const folder = new Folder(definitions, undefined, true);
  const lets = new Map<Variable, Expression>();

  /** `failed` are the tests that cannot hold in it. */
  function block(original: Block, failed: readonly Expression[]): Block {
    letsOf(original, lets);
    const inner = original.map((node) =>
      withBlocks(node, (each) =>
        node.kind === "if" && each === node.whenTrue
          ? block(each, [...failed, not(node.condition)])
          : block(each, failed),
      ),
    );
    const tools = { ranges, folder, lets, failed };
    let statements: Block = inner;
    for (let node of inner.slice(-WINDOW)) {
      for (const term of candidatesIn(node)) {
        const at = statements.indexOf(node);
        const made = guarded(statements.slice(at), term, tools);
        if (!made) continue;
        statements = [...statements.slice(0, at), ...made.before, made.own, ...made.after];
        node = made.own;
      }
    }
    return statements.every((node, i) => node === original[i]) ? original : statements;
  }

  return rewrite(program, {
    // The library's functions outlive the program, and their ranges are of its calls.
    enter: (fn) => !fn.span.source.standard && fn.uses.callSites.some(isTerm),
    leave(fn) {
      const body = block(fn.body, []);
      return body === fn.body ? fn : withBody(fn, body);
    },
  });
}

interface Tools {
  readonly ranges: Ranges;
  readonly folder: Folder;
  readonly lets: Lets;
  readonly failed: readonly Expression[];
}

/** The statement that holds a term, and what now goes on either side of it. */
interface Guarded {
  readonly before: Block;
  readonly own: Statement;
  readonly after: Block;
}

/** The term is in the first statement of `later`. */
function guarded(later: Block, term: Call, tools: Tools): Guarded | undefined {
  const { ranges, folder, lets, failed } = tools;
  const dependence = new Dependence(term);
  let ahead: Ahead | undefined;
  const irrelevance = new Irrelevance({
    dependence,
    bounds: new Bounds(dependence, ranges, folder),
    ranges,
    lets,
    allows: (test) =>
      costOf(test) <= term.fn.uses.cost * TEST_SHARE &&
      !has(failed, test) &&
      (ahead ??= new Ahead(later)).needs(test) !== undefined,
  });
  const condition = unneededIn(later, dependence, irrelevance);
  if (condition.length === 0 || condition[0]!.length === 0) return undefined;

  const values = Array.from({ length: term.type.size }, (_, i) => {
    const { min, max } = ranges.of(term, i);
    return Math.fround(min + (max - min) * STAND_IN);
  });
  if (!values.every(Number.isFinite)) return undefined;

  const test = expressionOf(condition);
  const hoisted = ahead!.needs(test)!;
  const variable = local("isUnseen", test.type, "let", term.span);
  const skipping = select(read(variable), constant(term.type, values, term.span), term, term.span);
  const [own] = rewriteBlock([later[0]!], {
    expression: (node, _, original) => (original === term ? skipping : node),
  });
  return {
    before: [
      ...later.filter((node) => hoisted.has(node)),
      { kind: "declare", variable, value: test },
    ],
    own: own!,
    after: later.slice(1).filter((node) => !hoisted.has(node)),
  };
}

/** Where nothing that the statements do depends on the term. */
function unneededIn(block: Block, dependence: Dependence, irrelevance: Irrelevance): Condition {
  let all = ALWAYS;
  // A neighbouring pixel would see the stand-in.
  const isSeen = (node: Expression): boolean =>
    comparesNeighbors(node) && dependence.holdsFor(node);
  for (const node of block) {
    const own = expressionsOf(node);
    if (all.length === 0 || own.some((value) => someNode(value, isSeen))) return NEVER;
    const isLet = node.kind === "declare" && node.variable.role === "let";
    if (isLet && !(node.value!.kind === "call" && isImpure(node.value!.fn))) {
      if (!dependence.declare(node.variable, node.value!)) return NEVER;
      continue;
    }
    const inner = blocksOf(node).map((each, i) => {
      const within = unneededIn(each, dependence, irrelevance);
      if (node.kind !== "if" || someExpression(each, comparesNeighbors)) return within;
      return anyOf(within, irrelevance.when(i === 0 ? not(node.condition) : node.condition));
    });
    all = allOf(all, ...own.map((value) => irrelevance.to(value)), ...inner);
  }
  return all;
}

/** What it takes to work something out before the first of some statements. */
class Ahead {
  private readonly declarations = new Map<Variable, Declare>();
  private readonly changed: ReadonlySet<Variable>;

  constructor(statements: Block) {
    this.changed = changedBy(statements);
    for (const node of statements.slice(1))
      if (node.kind === "declare" && node.variable.role === "let")
        this.declarations.set(node.variable, node);
  }

  /** The `let`s that have to move up, or nothing if it cannot be done. */
  needs(value: Expression, found = new Set<Statement>()): Set<Statement> | undefined {
    let canMove = !canChange(value) && isSpeculatable(value);
    eachRead(value, (variable) => {
      const node = this.declarations.get(variable);
      if (!canMove || !this.changed.has(variable) || (node && found.has(node))) return;
      canMove = node !== undefined && this.needs(node.value!, found.add(node)) !== undefined;
    });
    return canMove ? found : undefined;
  }
}
