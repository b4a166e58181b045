import type { Definitions } from "../ir/evaluate.ts";
import { withBody } from "../ir/functions.ts";
import type { Program } from "../ir/ir.ts";
import { Ranges } from "../ir/ranges.ts";
import { rewrite } from "../ir/rewrite.ts";
import { agreedArguments, dropUnusedArguments, dropUnusedParameters } from "./arguments.ts";
import { decided } from "./decide.ts";
import { Folder } from "./fold.ts";
import { gatherLights } from "./lights.ts";
import { prune } from "./prune.ts";
import { hoistInvariants, reuseCalls } from "./reuse.ts";
import { WORTH_SKIPPING, skipMasked } from "./skip.ts";

/**
 * Does, in one traversal, what a driver cannot. The first time round is on the author's own code:
 * work moves, but a variable that only renames a value stays, since the author chose that name.
 * After lowering it only tidies.
 */
export function optimize(program: Program, definitions: Definitions, isFirst = true): Program {
  const agreed = agreedArguments(program.entry);
  const ranges = new Ranges(program.entry);
  let folder: Folder;
  let decides = false;
  return rewrite(program, {
    enter(fn) {
      folder = new Folder(definitions, agreed.get(fn), isFirst);
      decides = isFirst && fn.span.source.standard === true;
      return true;
    },
    expression: (node, _, original) =>
      (decides && decided(original, ranges)) ||
      folder.expression(dropUnusedArguments(node, original)),
    statement(node, out) {
      if (!folder.statement(node, out)) return;
      if (isFirst && "body" in node) hoistInvariants(node, out);
      else out.emit(node);
    },
    leave(parts, original) {
      const isEntry = original === program.entry;
      let { body, needed } = prune(parts, isEntry);
      const reused =
        isFirst && original.uses.callSites.length > original.uses.calls.size
          ? reuseCalls(body)
          : body;
      if (reused !== body) ({ body, needed } = prune(withBody(parts, reused), isEntry));
      if (isFirst && original.uses.cost >= WORTH_SKIPPING) body = skipMasked(body);
      if (isFirst && original.uses.lights) body = gatherLights(body);
      return dropUnusedParameters(body === parts.body ? parts : withBody(parts, body), needed);
    },
  });
}
