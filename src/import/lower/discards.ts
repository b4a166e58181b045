/**
 * Has a buffer's pixel return as soon as it is discarded, since a buffer discards to save its work. That
 * is safe only where no neighbour needs the pixel, for a derivative or to choose a mipmap.
 *
 *   if (iFrame > 0) discarded = true;    =>    if (iFrame > 0) { discarded = true; return; }
 */
import type { Shader } from "../resolve/context.ts";
import type { Block, Expression, Fn } from "../tree.ts";
import { isDerivativeCall, reaches, rootOf, storeIn } from "../walk.ts";

export function returnAtDiscards(entry: Fn, { discarded, hostParameters }: Shader): void {
  if (!discarded || !entry.body) return;
  const buffers = [...hostParameters].flatMap(([{ isBuffer }, variable]) =>
    isBuffer ? variable : [],
  );
  const needsNeighbors = (node: Expression): boolean =>
    node.kind === "builtin" && node.name === "sample"
      ? !buffers.includes(rootOf(node.args[0]!)!)
      : isDerivativeCall(node);
  const returning = (block: Block): Block =>
    block.flatMap((node): Block => {
      if (node.kind === "if")
        return [{ ...node, body: returning(node.body), otherwise: returning(node.otherwise) }];
      if (node.kind === "block") return [{ ...node, body: returning(node.body) }];
      return storeIn(node)?.variable === discarded
        ? [node, { kind: "return", value: undefined }]
        : [node];
    });
  if (!reaches(entry.body, needsNeighbors)) entry.body = returning(entry.body);
}
