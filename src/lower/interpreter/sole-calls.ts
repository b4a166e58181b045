/**
 * Inlines a short, undocumented library function into the one library function that calls it, so that
 * its arguments and results need not be stored.
 *
 *   fn hash2(p) { hashBits(floor(p), out bits); … }    =>    fn hash2(p) { let cell = floor(p); … }
 */
import { callCountsOf } from "../../ir/functions.ts";
import type { Call, Expression, Fn, Module, Variable } from "../../ir/ir.ts";
import type { Builder } from "../../ir/builder.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { variantOf } from "../../ir/variables.ts";
import { isMutable, someStatement } from "../../ir/walk.ts";
import { substituted } from "../../optimize/substitute.ts";

/** A longer function reads better under its own name. */
const MOST_STATEMENTS = 12;

function isShortHelper({ span, doc, body }: Fn): boolean {
  const isShort = body.length <= MOST_STATEMENTS && !someStatement(body, (node) => "body" in node);
  return span.source.standard === true && doc === "" && isShort;
}

export function inlineSoleCalls(program: Module): Module {
  const calls = callCountsOf(program);
  const isInlined = ({ fn }: Call): boolean => calls.get(fn) === 1 && isShortHelper(fn);
  return rewrite(program, {
    keyOf: ({ uses }) => [inlineSoleCalls, ...uses.callSites.map(isInlined)],
    enter: ({ span }) => span.source.standard === true,
    statement(node, out, original) {
      const call = original.kind === "evaluate" ? original.value : undefined;
      if (node.kind === "evaluate" && node.value.kind === "call" && call?.kind === "call") {
        if (isInlined(call)) return inline(node.value, out);
      }
      return out.emit(node);
    },
  });
}

function inline({ fn, args }: Call, out: Builder): void {
  const given = fn.parameters.map((parameter, i): [Variable, Expression] => {
    const arg = args[i]!;
    const isPlace = isMutable(parameter) || arg.kind === "read";
    return [parameter, isPlace ? arg : out.declare(variantOf(parameter, { role: "let" }), arg)];
  });
  const body = fn.body.filter(({ kind }) => kind !== "return");
  out.emitAll(substituted(body, given, variantOf));
}
