import type { Definitions } from "../ir/evaluate.ts";
import type { Program } from "../ir/ir.ts";
import { rewrite } from "../ir/rewrite.ts";
import { agreedArguments, dropUnusedArguments, dropUnusedParameters } from "./arguments.ts";
import { Folder } from "./fold.ts";
import { prune } from "./prune.ts";

/**
 * Folds constants and removes what nothing uses, in one traversal. `keepNames` leaves a variable
 * that only renames a value in place, since the author chose that name.
 */
export function optimize(program: Program, definitions: Definitions, keepNames = true): Program {
  const agreed = agreedArguments(program.entry);
  let folder: Folder;
  return rewrite(program, {
    enter(fn) {
      folder = new Folder(definitions, agreed.get(fn), keepNames);
      return true;
    },
    expression: (node, _, original) => folder.expression(dropUnusedArguments(node, original)),
    statement: (node, out) => folder.statement(node, out),
    leave(parts, original) {
      const { body, needed } = prune(parts, original === program.entry);
      return dropUnusedParameters({ ...parts, body }, needed);
    },
  });
}
