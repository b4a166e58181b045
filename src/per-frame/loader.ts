/** Makes a function of the statements that work out what a reader is handed. */
import type { Span } from "../../grammar/source.ts";
import { VOID } from "../../grammar/types.ts";
import { defineFunction } from "../ir/functions.ts";
import type { Block, Fn, Statement, Variable } from "../ir/ir.ts";
import { filled, read } from "../ir/nodes.ts";
import { variantOf } from "../ir/variables.ts";
import { changedBy, someStatement } from "../ir/walk.ts";
import { eliminateDeadCode } from "../optimize/dead-code.ts";
import { substituted } from "../optimize/substitute.ts";

export interface Loader {
  /** Its parameters are some of the original's, and then an `out` for each value. */
  readonly fn: Fn;
  /** For each value, the parameters and free variables that it follows from. */
  readonly sources: readonly (readonly Variable[])[];
}

/** It follows the span, which an edit above it may move. */
function endOf(span: Span): Span {
  return {
    get source() {
      return span.source;
    },
    get start() {
      return span.end;
    },
    get end() {
      return span.end;
    },
  };
}

/** The statements store into each of `given`, of which only `kept` are wanted. */
export function loaderOf(
  original: Fn,
  statements: Block,
  given: readonly Variable[],
  kept: readonly Variable[],
): Loader {
  const { name, span, uses } = original;
  const outs = new Map(kept.map((variable) => [variable, variantOf(variable, { role: "out" })]));
  const mayLeave = someStatement(statements, ({ kind }) => kind === "return");
  const certain = changedBy(statements.filter((node) => "value" in node && !mayLeave));
  const starts = given.flatMap((variable): Statement[] => {
    const value = filled(variable.type, 0);
    if (!outs.has(variable)) return [{ kind: "declare", variable, value }];
    return certain.has(variable) ? [] : [{ kind: "assign", target: read(variable), value }];
  });
  const parts = {
    name: `${name}PerFrame`,
    doc: `What \`${name}\` needs that is the same for every pixel.`,
    // With the original's own place it would take the author's comment too.
    span: endOf(span),
    parameters: [...outs.values()],
    result: VOID,
    body: substituted(
      [...starts, ...statements],
      Array.from(outs, ([variable, out]) => [variable, read(out)]),
    ),
  };
  const { body, needed } = eliminateDeadCode(parts);
  const taken = original.parameters.filter((parameter) => needed.has(parameter));
  const sources = parts.parameters.map((out) => {
    const alone = eliminateDeadCode({ ...parts, parameters: [out], body }).needed;
    return [...taken, ...uses.reads].filter((variable) => alone.has(variable));
  });
  const parameters = [...taken, ...parts.parameters];
  return { fn: defineFunction({ ...parts, parameters, body }), sources };
}
