import { partitionPoint } from "../../grammar/search.ts";
import type { Span } from "../../grammar/source.ts";

/** Of nodes in the order of the source, the one that holds an offset, or else the next. */
export function nodeAt<Node extends Span>(
  nodes: readonly Node[] | undefined,
  offset: number,
): Node | undefined {
  return nodes?.[partitionPoint(nodes, ({ end }) => end <= offset)];
}
