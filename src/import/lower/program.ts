/** Arranges a resolved shader as a Spangle file: what is outside the effect, inside it, and its layer. */
import { Refusal } from "../../../grammar/problems.ts";
import type { Span } from "../../../grammar/source.ts";
import { isConstant } from "../constants.ts";
import { ENTRIES } from "../hosts/known.ts";
import { unsupported, type Context, type Shader } from "../resolve/context.ts";
import { hostExpression } from "../resolve/host.ts";
import type { Block, Expression, Fn, Item, Variable } from "../tree.ts";
import { eachExpression } from "../walk.ts";
import { groupsOf, itemsOf } from "./items.ts";
import { layerOf } from "./layer.ts";
import { lowerFunction } from "./lower.ts";

export interface Program {
  readonly outside: readonly Item[];
  /** A library has none. */
  readonly effect?: {
    readonly members: readonly Item[];
    /** The comments above the layer. */
    readonly heading: readonly Item[];
    /** It ends by returning its colour. */
    readonly layer: Block;
    readonly span: Span;
  };
}

type Declared = Fn | Variable;

/** The functions that the importer itself calls by name, and that GLSL does not reserve. */
const NEEDED_FUNCTIONS = ["sample", "sampleLevel", "texel", "hash"];

function declaredBy(item: Item): Declared | undefined {
  return item.kind === "function" ? item.fn : "variable" in item ? item.variable : undefined;
}

function usesOf(code: Block | Expression | undefined): Set<Declared> {
  const uses = new Set<Declared>();
  eachExpression(code ?? [], (node) => {
    if (node.kind === "call") uses.add(node.fn);
    if (node.kind === "read") uses.add(node.variable);
  });
  return uses;
}

/** Adds to `found` all that `next` leads to from it. */
function spread(found: Set<Declared>, next: (from: Declared) => Iterable<Declared>): Set<Declared> {
  for (const from of found) for (const to of next(from)) found.add(to);
  return found;
}

export function arrange(file: Context, entryName: string | undefined): Program {
  const { shader } = file;
  const entry = entryName
    ? shader.functions.get(entryName)?.find((fn) => fn.body ?? fn.refusal)
    : undefined;
  const given = entry && hostExpression(entryName === "transition" ? "uv" : "pixel", file);
  const items = itemsOf(shader);
  const declared = items.flatMap((item) => declaredBy(item) ?? []);

  const uses = new Map(declared.map((d) => [d, usesOf("role" in d ? d.value : d.body)] as const));
  const users = new Map<Declared, Declared[]>();
  for (const [user, used] of uses)
    for (const d of used) (users.get(d) ?? users.set(d, []).get(d)!).push(user);
  const usersOf = (d: Declared): Declared[] => users.get(d) ?? [];

  const globals = declared.filter((d) => "role" in d && d.role === "global");
  const needed = spread(new Set(entry ? [entry, ...globals] : globals), (d) => uses.get(d) ?? []);
  const broken = [...users.keys(), ...declared].filter((d): d is Fn => !("role" in d) && !d.body);
  for (const { refusal, name, span } of broken.filter((fn) => needed.has(fn))) {
    if (refusal) throw new Refusal(refusal.code, refusal.span, refusal.message, refusal);
    throw new Refusal("unknown-name", span, `\`${name}\` is declared, but never defined`);
  }
  const dropped = spread(new Set(broken), usersOf);
  const parameters = declared.filter((d) => "role" in d && d.role === "param");
  // Overloads stay together, since an inner one would win over a closer fit outside.
  const overloadsOf = (d: Declared): Declared[] =>
    "role" in d ? [] : (shader.functions.get(d.name) ?? []);
  const inner = spread(new Set(parameters), (d) => [...usersOf(d), ...overloadsOf(d)]);

  for (const d of globals)
    if ("role" in d && d.value && !d.written) d.isConst = isConstant(d.value);
  renameHiders(shader, declared);
  const bodies = declared.flatMap((d) =>
    "role" in d || dropped.has(d) ? [] : [[d, lowerFunction(d, shader)] as const],
  );
  for (const [fn, body] of bodies) fn.body = body;

  // Of what the host gives, only that which is used is written out.
  const own = declared.filter(
    (d) => !d.span.source.standard || ("role" in d && d.role !== "param") || isListed(d, shader),
  );
  const used = spread(new Set(own), (d) => (dropped.has(d) ? [] : (uses.get(d) ?? [])));
  const isKept = (item: Item): boolean => {
    const d = declaredBy(item);
    return !d || used.has(d);
  };
  const kept = items
    .filter(isKept)
    .map((item) => (item.kind === "function" && dropped.has(item.fn) ? leftOut(item.fn) : item));
  if (!entry) return libraryOf(kept, inner, shader);

  const isShared = (d: Declared): boolean => usersOf(d).some((user) => user !== entry);
  const { layer, moved } = layerOf(entry, given!, isShared, shader);
  const groups = groupsOf(kept);
  const placeOf = (group: readonly Item[]): "outside" | "inside" | "layer" => {
    const d = group.map(declaredBy).find(Boolean);
    return d && moved.includes(d) ? "layer" : d && inner.has(d) ? "inside" : "outside";
  };
  const at = (place: string): Item[] => groups.filter((group) => placeOf(group) === place).flat();
  const inside = groupsOf(at("inside"));
  const isParameter = (group: readonly Item[]): boolean =>
    group.some(({ kind }) => kind === "param");
  const members = [
    ...inside.filter(isParameter),
    ...inside.filter((group) => !isParameter(group)),
  ].flat();
  const heading = at("layer").filter(({ kind }) => kind === "comment");
  return { outside: at("outside"), effect: { members, heading, layer, span: entry.span } };
}

function isListed(declared: Declared, { host, hostVariables }: Shader): boolean {
  return host.parameters.some(
    ({ name, optional }) => !optional && hostVariables.get(`param ${name}`) === declared,
  );
}

/** In Spangle a file's names reach upwards too, so they must not be those of what the host gives. */
function renameHiders(
  { hostVariables, hostFunctions, names }: Shader,
  declared: readonly Declared[],
): void {
  const given = new Set([...hostVariables.values()].map(({ name }) => name));
  const called = new Set(hostFunctions.keys());
  for (const d of declared) {
    eachExpression(("role" in d ? d.value : d.body) ?? [], (node) => {
      if (node.kind === "builtin" && NEEDED_FUNCTIONS.includes(node.name)) called.add(node.name);
    });
  }
  for (const d of declared) {
    if (d.span.source.standard) continue;
    if ("role" in d) d.name = given.has(d.name) ? names.fresh(d.name) : d.name;
    else if (called.has(d.name))
      d.name = names.temporary(`own${d.name[0]!.toUpperCase()}${d.name.slice(1)}`);
  }
}

function leftOut({ name, refusal }: Fn, why = refusal?.message ?? "it calls one that was"): Item {
  return { kind: "comment", text: `// \`${name}\` was left out: ${why}.`, trailing: false };
}

function libraryOf(
  items: readonly Item[],
  inner: ReadonlySet<Declared>,
  { problems }: Shader,
): Program {
  const outside = items.flatMap((item) => {
    const d = declaredBy(item);
    if (!d || !inner.has(d)) return [item];
    if ("role" in d || d.span.source.standard || ENTRIES.some((name) => name === d.name)) return [];
    const { problem } = unsupported(
      d.span,
      `\`${d.name}\` reads a uniform, so from a library it`,
      "give it the value as an argument",
    );
    problems.push({ ...problem, warning: true });
    return [leftOut(d, "it reads a uniform")];
  });
  return { outside };
}
