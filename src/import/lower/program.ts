/**
 * Lowers a resolved shader to a Spangle file. What reads a parameter moves inside the effect, and
 * unreachable functions that cannot be translated are dropped.
 *
 *   uniform float size; float f() { return size; } float g() { return 1.; }
 *     =>    fn g() -> float { 1 } effect A { param size: float = 0; fn f() -> float { size } ... }
 */
import { inputOf, isInputName } from "../../../grammar/inputs.ts";
import { Refusal } from "../../../grammar/problems.ts";
import type { Span } from "../../../grammar/source.ts";
import { markConstant } from "../constants.ts";
import { ENTRIES } from "../hosts/known.ts";
import { Names } from "../names.ts";
import { commentOf } from "../nodes.ts";
import type { Pass, Target } from "../passes.ts";
import { unsupported, type Context, type Shader } from "../resolve/context.ts";
import { hostExpression, hostFunctions, hostParameter } from "../resolve/host.ts";
import type { Block, Fn, Item } from "../tree.ts";
import { summarizeFunctions } from "../walk.ts";
import { renameFunctions, renameVariables } from "./shadowing.ts";
import { returnAtDiscards } from "./discards.ts";
import { groupsOf, itemsOf } from "./items.ts";
import { layerOf } from "./layer.ts";
import { lowerFunction } from "./lower.ts";
import { mergeSections, type Section } from "./merge.ts";
import { chooseBranches } from "./pass-index.ts";
import { applyViews } from "./views.ts";
import { declaredBy, isFunction, isVariable, reachable, dependenciesOf } from "./dependencies.ts";
import type { Declared, Dependencies } from "./dependencies.ts";

/** A layer or a buffer. */
export interface Drawing {
  /** The comments above it. */
  readonly heading: readonly Item[];
  /** It ends by returning its colour. */
  readonly body: Block;
  readonly span: Span;
  readonly buffer: (Target & { readonly name: string }) | undefined;
}

export interface Program {
  readonly outside: readonly Item[];
  /** A library has none. */
  readonly effect?: {
    readonly members: readonly Item[];
    /** The buffers, and then the layer. */
    readonly drawings: readonly Drawing[];
    /** It reads a mesh's geometry, so it is a `surface`. */
    readonly isLit: boolean;
  };
  /** Hands out names that no pass has. */
  readonly names: Names;
}

/** A pass with the context at the end of its code. */
export interface Resolved {
  readonly pass: Pass;
  readonly file: Context;
}

interface Lowered extends Section {
  readonly declared: readonly Declared[];
  readonly uses: Dependencies;
  readonly drawing: Drawing | undefined;
  readonly isLit: boolean;
}

export function lowerProgram(passes: readonly Resolved[]): Program {
  const shaders = passes.map(({ file }) => file.shader);
  const lowered = passes.map(lowerPass);
  const names = Names.beside(shaders.map((shader) => shader.names));
  const declared = lowered.flatMap((pass) => pass.declared);
  const variables = declared.filter(isVariable);
  // One pass's names must not hide what another reads.
  renameVariables(variables, shaders, (name) => names.temporary(name));
  renameFunctions(declared, shaders, names);
  const sections = mergeSections(lowered, names);

  // What reads a parameter goes inside the effect. Overloads stay together, since an inner one
  // would win over a closer fit outside.
  const overloads = Map.groupBy(declared.filter(isFunction), ({ name }) => name);
  const inner = reachable(
    variables.filter(({ role }) => role === "param"),
    (d) => [
      ...lowered.flatMap(({ uses }) => uses.usersOf(d)),
      ...((isFunction(d) && overloads.get(d.name)) || []),
    ],
  );
  const drawings = lowered.flatMap(({ drawing }) => drawing ?? []);
  if (drawings.length === 0)
    return { outside: libraryOf(sections.flat(), inner, shaders[0]!), names };
  const { outside, members } = placeItems(sections, passes, inner);
  return { outside, effect: { members, drawings, isLit: lowered.at(-1)!.isLit }, names };
}

function lowerPass({ pass, file }: Resolved): Lowered {
  const { shader } = file;
  const { entry: entryName, target, suffix = "", repeats = [] } = pass;
  const entry = entryName
    ? shader.functions.get(entryName)?.find((fn) => fn.body ?? fn.refusal)
    : undefined;
  const given = entry && hostExpression(entryName === "transition" ? "uv" : "pixel", file);
  const buffer = target && { ...target, name: hostParameter(target.texture, shader).name };
  const ifDiscarded =
    target?.persists && shader.discarded
      ? hostExpression(`texelFetch(${target.texture.name}, ivec2(pixel), 0)`, file)
      : undefined;
  chooseBranches(shader);
  applyViews(file);
  if (entry && target) returnAtDiscards(entry, shader);
  const isLit = entry !== undefined && !target && readsGeometry(entry, shader);
  const conversions = [
    entry && shader.isPremultiplied && "unpremultiply",
    isLit && "decodeSrgb",
    target?.isBytes && "toBytes",
  ].flatMap((name) => (name ? hostFunctions(name, file) : []));
  const items = itemsOf(shader, repeats);
  const declared = items.flatMap((item) => declaredBy(item) ?? []);
  const variables = declared.filter(isVariable);
  const globals = variables.filter(({ role }) => role === "global");
  const uses = dependenciesOf(declared);
  const dropped = untranslatable(declared, entry ? [entry, ...globals] : globals, uses);

  for (const global of globals) if (!global.written) markConstant(global);
  renameVariables(variables, [shader], (name) => shader.names.fresh(name));
  // Lowering one function looks into those that it calls, so no body changes until all are done.
  const functions = declared.filter(isFunction).filter((fn) => !dropped.has(fn));
  summarizeFunctions(functions);
  const bodies = functions.map((fn) => lowerFunction(fn, shader));
  for (const [i, fn] of functions.entries()) fn.body = bodies[i]!;

  const neededBy = (roots: readonly Declared[]): Set<Declared> =>
    reachable([...roots, ...conversions, ...(entry ? [entry] : [])], (d) =>
      dropped.has(d) ? [] : uses.namedBy(d),
    );
  const written = alwaysWritten(declared, shader);
  const used = neededBy(written);
  // An array's length is no dependency, so every constant is kept.
  const spare = used.difference(
    neededBy(written.filter((d) => isVariable(d) || !repeats.includes(d.span.source))),
  );
  const kept = items.flatMap((item) => {
    const d = declaredBy(item);
    if ((d && !used.has(d)) || (item.kind === "param" && item.isBuffer)) return [];
    return item.kind === "function" && dropped.has(item.fn) ? leftOut(item.fn) : item;
  });
  const shared = { declared, uses, suffix, spare, isLit };
  if (!entry) return { ...shared, items: kept, drawing: undefined };

  const isShared = (d: Declared): boolean => uses.usersOf(d).some((user) => user !== entry);
  const { layer, moved } = layerOf(
    entry,
    given!,
    conversions,
    isShared,
    shader,
    buffer && { ifDiscarded },
  );
  const { true: gone = [], false: rest = [] } = Object.groupBy(groupsOf(kept), (group) =>
    String(group.some((item) => moved.includes(declaredBy(item)!))),
  );
  const heading = gone.flat().filter(({ kind }) => kind === "comment");
  return {
    ...shared,
    items: rest.flat(),
    drawing: { heading, body: layer, span: entry.span, buffer },
  };
}

function readsGeometry(entry: Fn, shader: Shader): boolean {
  const geometry = [...shader.inputs].flatMap(([name, variable]) =>
    isInputName(name) && inputOf(name).reach === "surface" ? [variable] : [],
  );
  if (geometry.length === 0) return false;
  const uses = dependenciesOf(itemsOf(shader).flatMap((item) => declaredBy(item) ?? []));
  const needed = reachable([entry], uses.namedBy);
  return geometry.some((variable) => needed.has(variable));
}

/** The functions without a body, and all that lead to them. Throws if one of `roots` does. */
function untranslatable(
  declared: readonly Declared[],
  roots: readonly Declared[],
  uses: Dependencies,
): Set<Declared> {
  const needed = reachable(roots, uses.namedBy);
  const broken = [...uses.named, ...declared].filter(isFunction).filter(({ body }) => !body);
  const fault = broken.find((fn) => needed.has(fn));
  if (!fault) return reachable(broken, uses.usersOf);
  const { refusal, name, span } = fault;
  if (refusal) throw new Refusal(refusal.code, refusal.span, refusal.message, refusal);
  throw new Refusal("unknown-name", span, `\`${name}\` is declared, but never defined`);
}

/** The host's functions and its optional parameters are written out only if they are used. */
function alwaysWritten(declared: readonly Declared[], { hostParameters }: Shader): Declared[] {
  const own = declared.filter((d) =>
    isVariable(d)
      ? !d.span.source.standard || d.role !== "param"
      : !d.span.source.standard && !d.isCopy,
  );
  const hosts = [...hostParameters].flatMap(([{ optional }, variable]) =>
    optional ? [] : [variable],
  );
  return [...own, ...hosts];
}

function leftOut({ name, refusal }: Fn, why = refusal?.message ?? "it calls one that was"): Item {
  return commentOf(`// \`${name}\` was left out: ${why}.`);
}

/** Sorts items into those above the effect and its members, of which parameters come first. */
function placeItems(
  sections: readonly (readonly Item[])[],
  passes: readonly Resolved[],
  inner: ReadonlySet<Declared>,
): { outside: Item[]; members: Item[] } {
  const places: Record<"outside" | "parameters" | "inside", Item[]> = {
    outside: [],
    parameters: [],
    inside: [],
  };
  let headed = false;
  for (const [i, items] of sections.entries()) {
    const { heading } = passes[i]!.pass;
    const own = Object.groupBy(groupsOf(items), (group) => {
      if (group.some(({ kind }) => kind === "param")) return "parameters";
      return group.some((item) => inner.has(declaredBy(item)!)) ? "inside" : "outside";
    });
    for (const place of ["outside", "parameters", "inside"] as const) {
      const placed = own[place]?.flat() ?? [];
      const hasCode = place !== "parameters" && placed.some(({ kind }) => kind !== "comment");
      const title =
        !headed && passes.some(({ pass }) => pass.repeats?.length)
          ? `Common and ${heading}`
          : heading;
      const lines = heading && hasCode ? ["", `// ---- ${title} ----`, ""] : [];
      places[place] = [...places[place], ...lines.map(commentOf), ...placed];
    }
    headed ||= heading !== undefined;
  }
  return { outside: places.outside, members: [...places.parameters, ...places.inside] };
}

function libraryOf(
  items: readonly Item[],
  inner: ReadonlySet<Declared>,
  { problems }: Shader,
): Item[] {
  return items.flatMap((item) => {
    const d = declaredBy(item);
    if (!d || !inner.has(d)) return [item];
    if (isVariable(d) || d.span.source.standard || ENTRIES.some((name) => name === d.name))
      return [];
    const { problem } = unsupported(
      d.span,
      `\`${d.name}\` reads a uniform, so from a library it`,
      "give it the value as an argument",
    );
    problems.push({ ...problem, warning: true });
    return [leftOut(d, "it reads a uniform")];
  });
}
