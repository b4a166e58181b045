/**
 * Lowers early returns, for targets where a function returns once, at its end.
 *
 *   if c { return a; } f(); b    =>    var result; if c { result = a; } else { f(); result = b; } result
 */
import type { Span } from "../../grammar/source.ts";
import { BOOL, INT, VOID } from "../../grammar/types.ts";
import { Builder } from "../ir/builder.ts";
import type { Block, Expression, FnParts, Lights, Module, Statement } from "../ir/ir.ts";
import { local } from "../ir/variables.ts";
import { FALSE, TRUE, filled, int, not, read } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { alwaysLeaves, eachStatement, jumps, someStatement } from "../ir/walk.ts";

const MOST_NESTED = 16;

function returns(block: Block): boolean {
  return someStatement(block, (statement) => statement.kind === "return");
}

export function returnsEarly({ body }: FnParts): boolean {
  const last = body.at(-1);
  return returns(last?.kind === "return" && last.value ? body.slice(0, -1) : body);
}

export function lowerEarlyReturns(program: Module): Module {
  return rewrite(program, {
    keyOf: () => [lowerEarlyReturns],
    enter: (fn) => fn.uses.lights || returnsEarly(fn),
    statement: (node, out) => out.emit(node.kind === "lights" ? withoutContinue(node) : node),
    leave: (fn) => (returnsEarly(fn) ? withOneReturn(fn) : fn),
  });
}

/** A loop over the lights may be no true loop, so `continue` gets one of a single iteration. */
function withoutContinue(node: Lights): Statement {
  if (!jumps(node.body, "continue")) return node;
  return { ...node, body: [once(node.body, node.span)] };
}

function once(body: Block, span: Span): Statement {
  const counter = local("once", INT, "let", span);
  return { kind: "for", span, counter, start: int(0), end: int(1), body };
}

function withOneReturn(fn: FnParts): FnParts {
  const out = new Builder();
  const { span } = fn;
  const result = read(local("result", fn.result, "var", span));
  const done = read(local("done", BOOL, "var", span));
  let flagged = false;
  const isDone = (): Expression => {
    flagged = true;
    return done;
  };

  /** `observed` says that something after the block needs to know whether it returned. */
  function convert(block: Block, inLoop: boolean, observed: boolean): Block {
    return out.block(() => {
      for (const [i, node] of block.entries()) {
        if (!returns([node])) out.emit(node);
        else if (inLoop && !alwaysLeaves([node])) leave(node, [], inLoop, observed);
        else return leave(node, alwaysLeaves([node]) ? [] : block.slice(i + 1), inLoop, observed);
      }
      return undefined;
    });
  }

  /** Emits a statement that may return, and then the rest of its block. */
  function leave(node: Statement, rest: Block, inLoop: boolean, observed: boolean): void {
    const then = (block: Block, watched = observed): Block => convert(block, inLoop, watched);
    const followed = observed || rest.length > 0;
    if (node.kind === "return") {
      if (node.value) out.assign(result, node.value);
      if (observed) out.assign(isDone(), TRUE);
      if (inLoop) out.emit({ kind: "break" });
    } else if (node.kind !== "if") {
      if ("body" in node) out.emit({ ...node, body: convert(node.body, true, followed || inLoop) });
      if (inLoop) out.if(isDone(), [{ kind: "break" }]);
      else if (rest.length > 0) out.if(not(isDone()), then(rest));
    } else if (rest.length === 0) {
      out.if(node.condition, then(node.whenTrue), then(node.whenFalse));
    } else if (alwaysLeaves(node.whenTrue)) {
      out.if(node.condition, then(node.whenTrue), then([...node.whenFalse, ...rest]));
    } else if (alwaysLeaves(node.whenFalse)) {
      out.if(node.condition, then([...node.whenTrue, ...rest]), then(node.whenFalse));
    } else {
      out.if(node.condition, then(node.whenTrue, true), then(node.whenFalse, true));
      out.if(not(isDone()), then(rest));
    }
  }

  // Each return would nest all that follows it, so with many they become breaks out of one loop.
  let count = 0;
  eachStatement(fn.body, ({ kind }) => (count += Number(kind === "return")));
  const converted = convert(count > MOST_NESTED ? [once(fn.body, span)] : fn.body, false, false);
  if (fn.result !== VOID) out.declare(result.variable, filled(fn.result, 0));
  if (flagged) out.declare(done.variable, FALSE);
  // No compiler sees through the flag, so to it a result that is split might never be set.
  for (const parameter of flagged || count > MOST_NESTED ? fn.parameters : []) {
    if (parameter.role === "out") out.assign(read(parameter), filled(parameter.type, 0));
  }
  out.emitAll(converted);
  if (fn.result !== VOID) out.emit({ kind: "return", value: result });
  return { ...fn, body: out.statements };
}
