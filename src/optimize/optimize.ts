import type { Definitions } from "../ir/evaluate.ts";
import { withBody } from "../ir/functions.ts";
import type { Fn, Module } from "../ir/ir.ts";
import type { Key } from "../ir/memo.ts";
import { Ranges } from "../ir/ranges.ts";
import { rewrite } from "../ir/rewrite.ts";
import { findConstantArguments, dropUnusedArguments, dropUnusedParameters } from "./arguments.ts";
import { foldComparison, outcomesIn } from "./fold-comparisons.ts";
import { Folder } from "./fold.ts";
import { fuseLightLoops } from "./fuse-lights.ts";
import { eliminateDeadCode } from "./dead-code.ts";
import { eliminateCommonCalls } from "./common-calls.ts";
import { hoistInvariants } from "./loop-invariants.ts";
import { WORTH_SKIPPING } from "./masks.ts";
import { skipMasked } from "./skip-masked.ts";

/**
 * Does, in one traversal, what a driver cannot. The first run is on the author's own code:
 * work moves, but a variable that only renames a value stays, since the author chose that name.
 * After lowering it only folds and removes dead code.
 */
export function optimize(program: Module, definitions: Definitions, isFirst = true): Module {
  const constantArguments = findConstantArguments(program);
  const ranges = new Ranges(program);
  let folder: Folder;
  let foldsComparisons = false;
  const foldsTests = (fn: Fn): boolean => isFirst && fn.span.source.standard === true;
  const keyOf = (fn: Fn): Key => {
    const given = constantArguments.get(fn);
    const values = given
      ? fn.parameters.flatMap<unknown>((each) => given.get(each)?.values ?? [null])
      : [];
    return [optimize, isFirst, foldsTests(fn) && outcomesIn(fn, ranges), ...values];
  };
  return rewrite(program, {
    keyOf,
    enter(fn) {
      folder = new Folder(definitions, constantArguments.get(fn), isFirst);
      foldsComparisons = foldsTests(fn);
      return true;
    },
    expression: (node, _, original) =>
      (foldsComparisons && foldComparison(original, ranges)) ||
      folder.expression(dropUnusedArguments(node, original)),
    statement(node, out) {
      if (!folder.statement(node, out)) return;
      if (isFirst && "body" in node) hoistInvariants(node, out);
      else out.emit(node);
    },
    leave(parts, original) {
      let { body, needed } = eliminateDeadCode(parts);
      const reused =
        isFirst && original.uses.callSites.length > original.uses.calls.size
          ? eliminateCommonCalls(body)
          : body;
      if (reused !== body) ({ body, needed } = eliminateDeadCode(withBody(parts, reused)));
      if (isFirst && original.uses.cost >= WORTH_SKIPPING) body = skipMasked(body, definitions);
      if (isFirst && original.uses.lights) body = fuseLightLoops(body);
      const whole = body === parts.body ? parts : withBody(parts, body);
      return dropUnusedParameters(whole, needed, constantArguments.get(original));
    },
  });
}
