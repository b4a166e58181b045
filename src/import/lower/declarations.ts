/** Old C habits declare everything at the top. `float d; ... d = 1.;` reads better as `let d = 1;`. */
import type { Block, Statement, Variable } from "../tree.ts";
import { eachExpression, rootOf, storeIn, targetsOf, usageOf } from "../walk.ts";

/** How many places in the code store to each variable. */
export function countStores(code: Block): Map<Variable, number> {
  const counts = new Map<Variable, number>();
  eachExpression(code, (node) => {
    for (const root of targetsOf(node).map(rootOf)) if (root) counts.set(root, (counts.get(root) ?? 0) + 1);
  });
  return counts;
}

/** Moves each declaration without a value down to the assignment that is its first use. */
export function joinDeclarations(block: Block, stores: ReadonlyMap<Variable, number>): Block {
  const joined: (Statement | undefined)[] = [...block];
  const waiting = new Map<Variable, number>();
  for (const [i, node] of block.entries()) {
    const store = storeIn(node);
    const mentioned = waiting.size > 0 ? usageOf(store?.value ?? [node], false).reads : [];
    for (const variable of mentioned) waiting.delete(variable);

    const next = block[i + 1];
    const isExplained = next?.kind === "comment" && next.trailing;
    if (node.kind === "declare" && !node.value && !isExplained) waiting.set(node.variable, i);
    if (!store || !waiting.has(store.variable)) continue;
    const { variable } = store;
    joined[waiting.get(variable)!] = undefined;
    joined[i] = { kind: "declare", ...store };
    variable.written = stores.get(variable) !== 1;
    waiting.delete(variable);
  }
  return joined.filter((node) => node !== undefined);
}
