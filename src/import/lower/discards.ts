/**
 * Has a buffer's pixel return as soon as it is discarded, since a buffer discards to save its work. That
 * is safe only where no neighbour needs the pixel, for a derivative or to choose a mipmap.
 *
 *   if (iFrame > 0) discarded = true;    =>    if (iFrame > 0) { discarded = true; return; }
 */
import type { Shader } from "../resolve/context.ts";
import type { Expression, Fn } from "../tree.ts";
import { isDerivativeCall, reaches, replaceStatements, rootOf, storeIn } from "../walk.ts";

export function returnAtDiscards(entry: Fn, { discarded, hostParameters }: Shader): void {
  if (!discarded || !entry.body) return;
  const buffers = [...hostParameters].flatMap(([{ isBuffer }, variable]) =>
    isBuffer ? variable : [],
  );
  const needsNeighbors = (node: Expression): boolean =>
    node.kind === "builtin" && node.name === "sample"
      ? !buffers.includes(rootOf(node.args[0]!)!)
      : isDerivativeCall(node);
  if (reaches(entry.body, needsNeighbors)) return;
  entry.body = replaceStatements(entry.body, (node) =>
    storeIn(node)?.variable === discarded ? [node, { kind: "return", value: undefined }] : [node],
  );
}
