/**
 * Sends each lookup in a view of a texture through the view's own function. A function that is passed a
 * view gets a copy for it, which takes its place if nothing else calls it.
 *
 *   texture(iChannel0, p) + blur(iChannel0, p)    =>    sampleFlipped(london, p) + blurFlipped(london, p)
 */
import { LIMITS } from "../../../grammar/limits.ts";
import { Refusal } from "../../../grammar/problems.ts";
import { cached } from "../../ir/cache.ts";
import type { Lookup, View } from "../hosts/views.ts";
import { callOf } from "../nodes.ts";
import type { Context, Shader } from "../resolve/context.ts";
import { hostFunctions } from "../resolve/host.ts";
import { rewriteBlock } from "../rewrite.ts";
import type { Block, Expression, Fn, Variable } from "../tree.ts";
import { declaredBy, dependenciesOf, isVariable, reachable } from "./dependencies.ts";
import { itemsOf } from "./items.ts";

export function applyViews(file: Context): void {
  const { shader } = file;
  const channels = new Map<Variable, View | undefined>();
  for (const [{ view }, variable] of shader.hostParameters) if (view) channels.set(variable, view);
  if (channels.size === 0) return;
  const functions = itemsOf(shader).flatMap((item) => (item.kind === "function" ? [item.fn] : []));
  const originals = new Map(functions.map((fn) => [fn, fn.body]));
  const copies = new Map<Fn, Map<string, Fn>>();
  let copyCount = 0;

  /** `views` are those that its parameters hold. `usesThem` is whether those changed any lookup. */
  function viewed(body: Block, views: typeof channels): { body: Block; usesThem: boolean } {
    let usesThem = false;
    const expression = (node: Expression): Expression => {
      if (node.kind !== "builtin" && node.kind !== "call") return node;
      const passed = node.args.map((arg) =>
        arg.kind === "read" ? (views.get(arg.variable) ?? channels.get(arg.variable)) : undefined,
      );
      if (!passed.some(Boolean)) return node;
      const name = node.kind === "call" ? node.fn.span.source.standard && node.fn.name : node.name;
      const [view] = passed;
      const fn =
        name && view?.lookups[name as Lookup]
          ? hostFunctions(name + view.name, file)[0]
          : node.kind === "call" && copyFor(node.fn, passed);
      if (!fn || (node.kind === "call" && fn === node.fn)) return node;
      usesThem ||= node.args.some((arg) => arg.kind === "read" && views.get(arg.variable));
      return callOf(fn, node.args, node.span);
    };
    return { body: rewriteBlock(body, { expression }), usesThem };
  }

  function copyFor(fn: Fn, passed: readonly (View | undefined)[]): Fn {
    const known = cached(copies, fn, () => new Map<string, Fn>());
    const key = passed.map((view) => view?.name).join();
    if (known.has(key)) return known.get(key)!;
    known.set(key, fn);
    const views = new Map(fn.parameters.map((parameter, i) => [parameter, passed[i]]));
    const { body, usesThem } = viewed(originals.get(fn) ?? [], views);
    if (!usesThem) return fn;
    if (++copyCount > LIMITS.members)
      throw new Refusal(
        "limit",
        fn.span,
        `its channels need over ${LIMITS.members} copies of functions`,
      );
    const name = shader.names.fresh(fn.name + passed.find(Boolean)!.name);
    const copy = { ...fn, name, body, isCopy: true };
    shader.items.push({ kind: "function", fn: copy });
    known.set(key, copy);
    return copy;
  }

  for (const [fn, body] of originals) if (body) fn.body = viewed(body, new Map()).body;
  if (copyCount > 0) replaceUncalled(shader, copies);
}

/** Where only its copies are called, the first has the function's name and place, under its comments. */
function replaceUncalled(shader: Shader, copies: ReadonlyMap<Fn, ReadonlyMap<string, Fn>>): void {
  const copiesOf = (fn: Fn): Fn[] => [...(copies.get(fn)?.values() ?? [])].filter((c) => c !== fn);
  const declared = itemsOf(shader).flatMap((item) => declaredBy(item) ?? []);
  const roots = declared.filter((d) => isVariable(d) || !(d.isCopy ?? copiesOf(d).length > 0));
  const called = reachable(roots, dependenciesOf(declared).namedBy);
  const successors = new Map<Fn, Fn>();
  for (const fn of copies.keys()) {
    const copy = copiesOf(fn).find((each) => called.has(each));
    if (!copy || called.has(fn) || fn.span.source.standard) continue;
    successors.set(fn, Object.assign(copy, { name: fn.name }));
  }
  const moved = new Set(successors.values());
  const items = shader.items.splice(0);
  for (const item of items) {
    if (item.kind !== "function") shader.items.push(item);
    else if (!moved.has(item.fn))
      shader.items.push({ ...item, fn: successors.get(item.fn) ?? item.fn });
  }
}
