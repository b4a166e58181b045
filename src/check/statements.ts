import type * as S from "../../grammar/syntax.ts";
import { BOOL, ERROR, VOID, type Type } from "../../grammar/types.ts";
import type { Block, Expression } from "../ir/ir.ts";
import { checkAssignment } from "./assignments.ts";
import { checkBinding } from "./bindings.ts";
import { INVALID, NOTHING, descend, fail, isInvalid, nested, warn } from "./context.ts";
import type { Context } from "./context.ts";
import { article } from "./conversions.ts";
import { checkAs, checkExpression } from "./expressions.ts";
import { checkLoopHeader } from "./loops.ts";
import { declareLocal } from "./names.ts";

/** What to do with the value that a block ends on. */
type Ending = (node: S.Expression, context: Context) => void;

function checkStatements(block: S.Block, outer: Context): Context {
  const context = nested(outer);
  context.session.observer?.entered(block, context);
  for (const statement of block.statements) checkStatement(statement, context);
  return context;
}

export function checkBlockValue(block: S.Block, outer: Context, wanted?: Type): Expression {
  const context = checkStatements(block, outer);
  if (block.value) return checkExpression(block.value, context, wanted);
  return isBroken(block) ? INVALID : NOTHING;
}

/** Whether text that was skipped may have given the block its value. */
function isBroken(block: S.Block): boolean {
  return block.statements.some((statement) => statement.kind === "invalid");
}

/** Checks a block or an `if` as statements, handing the last expression of each path to `ending`. */
export function checkPaths(node: S.Expression, context: Context, ending: Ending): void {
  const { out, session } = context;
  descend(session, node);
  if (node.kind === "block") {
    const inner = checkStatements(node, context);
    if (node.value) checkPaths(node.value, inner, ending);
    else if (isBroken(node) && ending === returned) out.emit({ kind: "return", value: INVALID });
  } else if (node.kind === "if") {
    const condition = checkAs(node.condition, BOOL, context);
    const branch = (side: S.Expression | undefined): Block =>
      side ? out.block(() => checkPaths(side, context, ending)) : [];
    out.if(condition, branch(node.whenTrue), branch(node.whenFalse));
  } else ending(node, context);
  session.depth--;
}

function dropped(node: S.Expression, context: Context): void {
  const before = context.out.statements.length;
  const { type } = checkExpression(node, context);
  if (type === VOID || type === ERROR || context.out.statements.length > before) return;
  const hint = "a block's value is its last expression, with no `;` after it";
  warn(context, "unused-value", node, "this value is never used", hint);
}

export function returned(node: S.Expression, context: Context): void {
  const { name, result } = context.fn!;
  const value = checkAs(node, result === VOID ? undefined : result, context);
  if (result !== VOID) context.out.emit({ kind: "return", value });
  else if (value.type !== VOID && !isInvalid(value)) {
    const message = `this gives ${article(value.type)}, but \`${name}\` has no result`;
    const hint = `add \`-> ${value.type.name}\` after its parameters`;
    fail(context, "type-mismatch", node, message, { hint });
  }
}

function checkStatement(node: S.Statement, context: Context): void {
  const { out } = context;
  const bodyOf = (block: S.Block, inside: Context): Block =>
    out.block(() => checkPaths(block, inside, dropped));
  switch (node.kind) {
    case "binding":
      return declareLocal(node.name, checkBinding(node, context), context);
    case "assignment":
      return checkAssignment(node, context);
    case "evaluation":
      return checkPaths(node.value, context, dropped);
    case "for": {
      const { inside, around } = checkLoopHeader(node.header, context);
      return out.emit(around(bodyOf(node.body, inside)));
    }
    case "while": {
      const inside: Context = { ...context, loop: "plain" };
      const { header } = node;
      const condition = out.capture(() =>
        checkAs(node.condition, BOOL, { ...context, loop: undefined }),
      );
      return out.while(condition, bodyOf(node.body, inside), header);
    }
    case "break":
    case "continue":
    case "return":
      return checkJump(node, context);
    case "invalid":
      return undefined;
  }
}

function checkJump(node: S.Jump, context: Context): void {
  const { kind } = node;
  const { fn, loop, out } = context;
  const misplaced = (message: string, hint?: string): void => {
    fail(context, "misplaced", node, message, { hint });
  };
  if (kind === "return" ? context.withinLights : kind === "break" && loop === "lights") {
    misplaced(
      `\`${kind}\` cannot leave a loop over the lights: each host has its own order`,
      "use `continue`",
    );
  }
  if (kind !== "return") {
    if (!loop) misplaced(`\`${kind}\` is outside any loop`);
    out.emit({ kind });
    return;
  }
  if (!fn) misplaced("`return` is for functions", "a layer's value is its last expression");
  else if (node.value) returned(node.value, context);
  else if (fn.result !== VOID && fn.result !== ERROR) {
    fail(context, "missing-value", node, `\`${fn.name}\` must return ${article(fn.result)}`);
  }
  if (!fn || !node.value || fn.result === VOID) out.emit({ kind: "return", value: undefined });
}
