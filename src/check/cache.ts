/**
 * Keeps a file's checked declarations from one compilation to the next. A name keeps its meaning while
 * its declarations are the very same nodes, and every name that they mention keeps its own.
 */
import { SyntaxCache, nodesIn } from "../../grammar/incremental.ts";
import type { Problem } from "../../grammar/problems.ts";
import type { Source } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { cached } from "../ir/cache.ts";
import { isSameList } from "../ir/lists.ts";
import { MOST_WARNINGS, type Session } from "./context.ts";
import { declare, redeclare, type Declarable, type Home } from "./declarations.ts";
import { SPACES, type Namespace } from "./namespace.ts";
import type { Observer } from "./observer.ts";
import { keyOf } from "./paths.ts";

/** For each name of a file, what imports have brought in under it, and then its declarations. */
type Definitions = Map<string, unknown[]>;

interface Checked {
  readonly namespace: Namespace;
  readonly definitions: Definitions;
  readonly observer: Observer | undefined;
}

/** Give one to each `compile` of files that are being edited, and it does again only what has changed. */
export class CompileCache {
  private readonly files = new Map<string, FileCache>();

  file(source: Source): FileCache {
    return cached(this.files, keyOf(source), () => new FileCache());
  }
}

class FileCache {
  readonly syntax = new SyntaxCache();
  /** A file is checked once for each colour space that it is used in. */
  private readonly checked = new Map<Session["draws"], Checked>();

  /** Declares and checks what has changed, and takes the rest from before. The imports are in place. */
  check(nodes: readonly Declarable[], home: Home): void {
    const { session, namespace } = home;
    const definitions = definitionsIn(nodes, namespace);
    const { observer } = session;
    const last = this.checked.get(session.draws);
    // An observer would hear nothing of what was checked without one.
    const earlier = observer && !last?.observer ? undefined : last;
    const changed = changedNames(nodes, definitions, earlier?.definitions ?? new Map());
    const checks = nodes.map((node) => {
      if (changed.has(node.name.text)) return declare(node, home);
      observer?.kept(node, earlier!.observer!);
      return redeclare(node, earlier!.namespace, home);
    });
    for (const check of checks) check();
    if (session.failed || session.problems.length >= MOST_WARNINGS) return;
    for (const node of nodes)
      if (!canKeep(node, session.problems)) definitions.set(node.name.text, ["not kept"]);
    this.checked.set(session.draws, { namespace, definitions, observer });
  }
}

/** Checking a `var` or an `enum` adds to the session, and so does one that warns. */
function canKeep(node: Declarable, problems: readonly Problem[]): boolean {
  if (node.kind === "enum" || (node.kind === "binding" && node.keyword !== "const")) return false;
  return !problems.some(
    ({ span }) => span.source === node.source && span.start >= node.start && span.start < node.end,
  );
}

function definitionsIn(nodes: readonly Declarable[], { own, effect }: Namespace): Definitions {
  const definitions: Definitions = new Map();
  const add = (name: string, item: unknown): unknown =>
    cached(definitions, name, () => []).push(item);
  for (const space of SPACES)
    for (const [name, entry] of own[space]) for (const item of [entry].flat()) add(name, item);
  for (const node of nodes) add(node.name.text, node);
  if (effect) add(effect.text, "effect");
  return definitions;
}

const mentions = new WeakMap<Declarable, ReadonlySet<string>>();

/** Every name in a declaration. That some are its own variables or fields only makes it change more often. */
function mentionsOf(node: Declarable): ReadonlySet<string> {
  return cached(mentions, node, () => {
    const names = (nodesIn(node) as readonly S.Expression[]).filter((n) => n.kind === "name");
    return new Set(names.map(({ text }) => text));
  });
}

function changedNames(
  nodes: readonly Declarable[],
  now: Definitions,
  before: Definitions,
): Set<string> {
  const changed = new Set<string>();
  for (const name of [...now.keys(), ...before.keys()])
    if (!isSameList(now.get(name) ?? [], before.get(name) ?? [])) changed.add(name);
  const users = new Map<string, string[]>();
  for (const node of nodes) {
    if (changed.has(node.name.text)) continue;
    for (const name of mentionsOf(node))
      if (now.has(name) || changed.has(name)) cached(users, name, () => []).push(node.name.text);
  }
  for (const name of changed) for (const user of users.get(name) ?? []) changed.add(user);
  return changed;
}
