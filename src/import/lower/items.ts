/** The order of a file's declarations, and which comments go with which. */
import type { Source } from "../../../grammar/source.ts";
import { commentOf } from "../nodes.ts";
import type { Shader } from "../resolve/context.ts";
import type { Item } from "../tree.ts";

/** With the macros that kept their names, and the host's variables. An earlier pass has the comments of `repeats`. */
export function itemsOf(
  { items, macros, host, hostParameters, output, discarded }: Shader,
  repeats: readonly Source[] = [],
): Item[] {
  const parameters = host.parameters.flatMap((parameter): Item[] => {
    const variable = hostParameters.get(parameter);
    return variable ? [{ isColor: false, ...parameter, kind: "param", variable }] : [];
  });
  const isHosts = (item: Item): boolean =>
    item.kind === "function" && item.fn.span.source.standard === true;
  const isSaidAlready = (item: Item | undefined): boolean =>
    item?.kind === "define" &&
    repeats.includes(item.macro.name.source) &&
    macros.declarationsOf(item.macro).length === 0;
  const own = items.flatMap((item, i): readonly Item[] => {
    const about = item.kind === "comment" && item.trailing ? items[i - 1] : item;
    if (isHosts(item) || isSaidAlready(about)) return [];
    if (item.kind !== "define") return [item];
    const made = macros.declarationsOf(item.macro);
    const next = items[i + 1];
    const isExplained = next?.kind === "comment" && next.trailing;
    if (made.length > 0 || !isExplained) return made;
    return [commentOf(`// #define ${item.macro.name.text}`)];
  });
  const globals = [output, discarded].flatMap((variable): Item[] =>
    variable ? [{ kind: "declare", variable, value: undefined }] : [],
  );
  const first = Math.max(
    own.findIndex(({ kind }) => kind === "function"),
    0,
  );
  const start =
    own
      .slice(0, first)
      .findLastIndex((item) => item.kind !== "comment" || item.text === "" || item.trailing) + 1;
  return [
    ...own.slice(0, start),
    ...globals,
    ...own.slice(start),
    ...parameters,
    ...items.filter(isHosts),
  ];
}

/** Each declaration with the comments that belong to it. Other comments are groups of their own. */
export function groupsOf(items: readonly Item[]): Item[][] {
  const groups: Item[][] = [];
  let pending: Item[] = [];
  for (const item of items) {
    if (item.kind === "comment" && item.trailing && pending.length === 0 && groups.length > 0)
      groups.at(-1)!.push(item);
    else if (item.kind === "comment" && item.text === "") {
      groups.push(pending);
      pending = [item];
    } else if (item.kind === "comment") pending.push(item);
    else if (groups.length === 0 && item.kind === "param") {
      // What opens the file is about the whole of it.
      groups.push(pending, [item]);
      pending = [];
    } else {
      groups.push([...pending, item]);
      pending = [];
    }
  }
  return [...groups, pending];
}
