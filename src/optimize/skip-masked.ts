/**
 * Skips a layer, or a costly factor, wherever its opacity or mask is zero, and sinks the statements that
 * only it needs into the branch. A driver cannot do this, since to it 0 times NaN is NaN.
 *
 *   let n = fbm(p); x += n * mask;    =>    if mask != 0 { let n = fbm(p); x += n * mask; }
 */
import { Builder } from "../ir/builder.ts";
import { costOf, costOfBlock } from "../ir/cost.ts";
import type { Definitions } from "../ir/evaluate.ts";
import { comparesNeighbors } from "../ir/functions.ts";
import type { Block, Expression, If, Statement, Variable } from "../ir/ir.ts";
import { float, isTrivial, operate, withArgs } from "../ir/nodes.ts";
import { isSame } from "../ir/ranges.ts";
import { withBlocks } from "../ir/rewrite.ts";
import { blocksOf, changedBy, declaredBy, eachRead, eachStatement } from "../ir/walk.ts";
import { expressionsOf, someExpression, someNode, someStatement } from "../ir/walk.ts";
import { WORTH_SKIPPING, isSwitch, letsOf, maskingsOf, type Masking } from "./masks.ts";

/** How many statements back the work is looked for. */
const WINDOW = 40;

type Counts = Map<Variable, number>;

function tally(expressions: readonly Expression[], counts: Counts, by = 1): void {
  for (const expression of expressions)
    eachRead(expression, (v) => counts.set(v, (counts.get(v) ?? 0) + by));
}

function tallyBlock(block: Block, counts: Counts = new Map(), by = 1): Counts {
  eachStatement(block, (statement) => tally(expressionsOf(statement), counts, by));
  return counts;
}

/** What one statement reads, and changes outside itself. */
interface Footprint {
  readonly reads: Counts;
  readonly changes: ReadonlySet<Variable>;
  readonly movable: boolean;
}

function footprintOf(statement: Statement): Footprint {
  const changes = changedBy([statement]);
  eachStatement([statement], (inner) => {
    if (inner !== statement || inner.kind !== "declare")
      for (const v of declaredBy(inner)) changes.delete(v);
  });
  const jumps =
    statement.kind === "if" || blocksOf(statement).length === 0
      ? ["return", "break", "continue"]
      : ["return"];
  const movable =
    !someStatement([statement], ({ kind }) => jumps.includes(kind)) &&
    !someExpression([statement], comparesNeighbors);
  return { reads: tallyBlock([statement]), changes, movable };
}

function totalCost(expressions: readonly Expression[]): number {
  return expressions.reduce((cost, expression) => cost + costOf(expression), 0);
}

function replaced(node: Expression, from: Expression, to: Expression): Expression {
  if (node === from) return to;
  const args = node.args.map((arg) => replaced(arg, from, to));
  return args.every((arg, i) => arg === node.args[i]) ? node : withArgs(node, args);
}

export function skipMasked(body: Block, definitions: Definitions): Block {
  const footprints = new Map<Statement, Footprint>();
  const footprint = (statement: Statement): Footprint => {
    if (!footprints.has(statement)) footprints.set(statement, footprintOf(statement));
    return footprints.get(statement)!;
  };
  const lets = new Map<Variable, Expression>();
  const out = new Builder();
  let total: Counts | undefined;

  /** The statements among `earlier` that only the work which reads `own` needs, and that can move down to it. */
  function statementsToSink(own: Counts, earlier: Block): Set<Statement> {
    const moved = new Set<Statement>();
    const wanted = new Set([...own].filter(([, count]) => count > 0).map(([variable]) => variable));
    for (const statement of earlier.toReversed()) {
      const { reads, changes, movable } = footprint(statement);
      if (!movable || ![...changes].some((variable) => wanted.has(variable))) continue;
      moved.add(statement);
      for (const variable of reads.keys()) wanted.add(variable);
    }
    total ??= tallyBlock(body);
    for (let size = -1; size !== moved.size;) {
      size = moved.size;
      const inside = tallyBlock([...moved], new Map(own));
      const declared = new Set([...moved].flatMap(declaredBy));
      const overwritten = new Set<Variable>();
      for (const statement of earlier.toReversed()) {
        const { reads, changes } = footprint(statement);
        const isOwn = (v: Variable): boolean => declared.has(v) && inside.get(v) === total!.get(v);
        if (![...changes].every(isOwn) || [...reads.keys()].some((v) => overwritten.has(v)))
          moved.delete(statement);
        if (!moved.has(statement)) for (const variable of changes) overwritten.add(variable);
      }
    }
    return moved;
  }

  /** What a masking would move into its branch, and how much that saves. */
  function planFor(statement: Statement, { mask, work }: Masking, earlier: Block) {
    const skipped = work ? [work.node] : expressionsOf(statement);
    const kept = work ? [mask, work.otherwise] : [mask];
    const saved = totalCost(skipped) - totalCost(kept);
    // Most maskings are of a constant, which costs nothing.
    const isFree = work?.node.args.every((arg) => arg === mask || arg.kind === "constant");
    if (isFree || saved + costOfBlock(earlier) < WORTH_SKIPPING) return undefined;
    if (skipped.some((e) => someNode(replaced(e, mask, float(0)), comparesNeighbors)))
      return undefined;
    const own: Counts = new Map();
    tally(skipped, own);
    tally(kept, own, -1);
    const moved = statementsToSink(own, earlier);
    const inside = earlier.filter((candidate) => moved.has(candidate));
    // A mask from within a `let` is taken out of it, so that `let` has to come along.
    const holds = (node: Statement): boolean =>
      "value" in node && !!node.value && someNode(node.value, (part) => part === mask);
    if (mask.kind !== "read" && !holds(statement) && !inside.some(holds)) return undefined;
    return { mask, work, inside, gain: saved + costOfBlock(inside) };
  }

  function block(statements: Block): Block {
    letsOf(statements, lets);
    const placed = out.block(() => statements.forEach((node) => place(node)));
    return placed.every((statement, i) => statement === statements[i]) ? statements : placed;
  }

  /** `tested` are the switches that are known to be on here. */
  function place(statement: Statement, tested: readonly Expression[] = []): void {
    if (blocksOf(statement).length > 0) return out.emit(withBlocks(statement, block));
    if (!("value" in statement) || !statement.value) return out.emit(statement);

    const maskings = maskingsOf(statement, lets, definitions).filter(
      ({ mask }) => !tested.some((other) => isSame(other, mask)),
    );
    if (maskings.length === 0) return out.emit(statement);
    const earlier = out.statements.slice(-WINDOW);
    const plans = maskings.flatMap((masking) => planFor(statement, masking, earlier) ?? []);
    const [best] = plans.sort((a, b) => b.gain - a.gain);
    if (!best || best.gain < WORTH_SKIPPING) return out.emit(statement);

    const { inside } = best;
    out.statements.length -= earlier.length;
    out.emitAll(earlier.filter((candidate) => !inside.includes(candidate)));
    const branched = out.block(() => branch(statement, statement.value!, best, inside, out));
    tallyBlock([...inside, statement], total, -1);
    tallyBlock(branched, total);
    // What a `let` was made of may now be out of scope.
    letsOf(branched, lets);
    if (best.work || !isSwitch(best.mask)) return out.emitAll(branched);

    // A switch skips the most, but is seldom off, so the masks within it still count.
    const test = branched.pop() as If;
    const whenTrue = out.block(() => {
      out.emitAll(test.whenTrue.slice(0, -1));
      place(test.whenTrue.at(-1)!, [...tested, best.mask]);
    });
    return out.emitAll([...branched, { ...test, whenTrue }]);
  }

  return block(body);
}

function branch(
  statement: Extract<Statement, { readonly value: unknown }>,
  value: Expression,
  { mask, work }: Masking,
  inside: Block,
  out: Builder,
): void {
  const factor = isTrivial(mask) ? mask : out.bind(mask, "mask");
  const test = operate("notEqual", [factor, float(0)]);
  const reading = (node: Statement): Statement =>
    "value" in node && node.value ? { ...node, value: replaced(node.value, mask, factor) } : node;
  if (!work) return out.if(test, [...inside, statement].map(reading));

  const { node, otherwise } = work;
  const result = out.bind(otherwise, "masked", "var");
  const full = node.args[0] === otherwise ? withArgs(node, node.args.with(0, result)) : node;
  out.if(test, [
    ...inside,
    { kind: "assign", target: result, value: replaced(full, mask, factor) },
  ]);
  return out.emit({ ...statement, value: replaced(value, node, result) });
}
