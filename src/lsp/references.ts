/** Finds every use of a name, in all the files that can see it, and renames it. */
import { tokenize } from "../../grammar/parse.ts";
import { textOf, type Span } from "../../grammar/source.ts";
import * as T from "../../grammar/tokens.ts";
import type { ReadFile } from "../check/paths.ts";
import type { Readers } from "../check/translation.ts";
import { analyze, type Analysis } from "./analysis.ts";
import { namedAt, namedBy, type Named } from "./names.ts";
import { is, lex } from "./tokens.ts";

export interface Workspace extends Pick<Readers, "translate" | "resolvePackage"> {
  readonly readFile: ReadFile;
  /** The files that mention a name, and so may use it. */
  mentioning(name: string): readonly Analysis[];
}

export interface Reference extends Span {
  readonly declares: boolean;
}

/** A rename that would change what the program means, or cannot be done whole. */
export class RenameError extends Error {}

function keyOf({ source, start }: Span): string {
  return `${source.name}:${start}`;
}

/** Those of its declarations that are the user's own. */
function declarationsOf({ entities }: Named): Span[] {
  return entities
    .flatMap(({ declaration }) => declaration ?? [])
    .filter(({ source }) => !source.standard);
}

function keysOf(named: Named): string[] {
  return declarationsOf(named).map(keyOf);
}

function occurrences(analysis: Analysis, name: string): Named[] {
  return lex(analysis.source).tokens.flatMap((token, position) =>
    token.image === name ? [namedBy(analysis, position)] : [],
  );
}

/** Without a workspace, only those in the file itself. */
export function references(analysis: Analysis, offset: number, workspace?: Workspace): Reference[] {
  const named = namedAt(analysis, offset);
  if (!named) return [];
  const keys = keysOf(named);
  // What is built in has no declaration, and is known by its words.
  const isSame = (other: Named): boolean =>
    keys.length > 0
      ? keysOf(other).some((key) => keys.includes(key))
      : keysOf(other).length === 0 && other.entities[0]?.kind === named.entities[0]!.kind;
  return reach(analysis, named, workspace)
    .flatMap((file) => occurrences(file, textOf(named)))
    .filter(isSame)
    .map(({ source, start, end }) => ({
      source,
      start,
      end,
      declares: keys.includes(keyOf({ source, start, end })),
    }));
}

/** The files that can see the name: those that declare it, and those that import them. */
function reach(analysis: Analysis, named: Named, workspace: Workspace | undefined): Analysis[] {
  // Of what a block or an effect declares, other files see only the effect and its parameters.
  const isLocal = ({ source, start }: Span): boolean =>
    !named.entities.some(({ kind }) => kind === "parameter" || kind === "effect") &&
    source === analysis.source &&
    analysis.notes.regionsAround(start).some(({ node }) => node.start < start);
  const homes = declarationsOf(named)
    .filter((span) => !isLocal(span))
    .map(({ source }) => source.name);
  if (homes.length === 0) return [analysis];
  const others = (workspace?.mentioning(textOf(named)) ?? []).filter(
    ({ source, imports, notes }) =>
      source.name !== analysis.source.name &&
      homes.some((home) => notes.files.has(home) || imports.includes(home)),
  );
  return [analysis, ...others];
}

const INSTALLED = /(?:^|\/)node_modules\//;

/** The name that a rename here would change. */
export function renameable(analysis: Analysis, offset: number): Named {
  const named = namedAt(analysis, offset);
  if (!named) throw new RenameError("There is no name to rename here.");
  if (keysOf(named).length === 0) throw new RenameError(`\`${textOf(named)}\` is built in.`);
  const isTheirs = ({ source }: Span): boolean =>
    source.builtIn === true || (source !== analysis.source && INSTALLED.test(source.name));
  const theirs = declarationsOf(named).find(isTheirs);
  if (theirs)
    throw new RenameError(`\`${textOf(named)}\` belongs to a package, in ${theirs.source.name}.`);
  return named;
}

/** The spans to replace with the new name, in order within each file. */
export function rename(
  analysis: Analysis,
  offset: number,
  to: string,
  workspace: Workspace,
): Span[] {
  const named = renameable(analysis, offset);
  const from = textOf(named);
  const [token] = tokenize(to).tokens;
  if (!is(token, T.Name) || token!.image !== to)
    throw new RenameError(`\`${to}\` cannot be a name.`);

  const files = reach(analysis, named, workspace);
  const spans = linked(files, from, keysOf(named));
  for (const { source, notes, problems } of files) {
    // A check that stopped at a limit has not seen every use.
    const isUnfinished = problems.some(({ code }) => code === "limit");
    if (!isUnfinished && !notes.files.get(source.name)?.file.skippedNames.has(from)) continue;
    throw new RenameError(`\`${from}\` is used in broken code in ${source.name}. Mend that first.`);
  }
  if (!keepsMeaning(files, spans, to, workspace)) {
    const translated = [...analysis.notes.files.values()].find(
      ({ file }) =>
        file.source.origin &&
        file.declarations.some((node) => "name" in node && node.name.text === from),
    );
    if (translated)
      throw new RenameError(`\`${from}\` is declared in GLSL, in ${translated.file.source.name}.`);
    throw new RenameError(`\`${to}\` would clash with another name, and change the program.`);
  }
  return spans;
}

/** One imported name stands for all its overloads, so those can only be renamed together. */
function linked(files: readonly Analysis[], name: string, start: readonly string[]): Named[] {
  const all = files.flatMap((file) => occurrences(file, name));
  const keys = new Set(start);
  for (;;) {
    const { size } = keys;
    const found = all.filter((named) => keysOf(named).some((key) => keys.has(key)));
    for (const key of found.flatMap(keysOf)) keys.add(key);
    if (keys.size === size) return found;
  }
}

/** Tries the rename: no error may appear, and the new name must link the same uses and no more. */
function keepsMeaning(
  files: readonly Analysis[],
  spans: readonly Named[],
  to: string,
  { readFile, translate, resolvePackage }: Workspace,
): boolean {
  const texts = new Map<string, string>();
  const moved: string[] = [];
  const spansIn = Map.groupBy(spans, ({ source }) => source);
  for (const { source } of files) {
    let [text, done] = ["", 0];
    for (const { start, end } of spansIn.get(source) ?? []) {
      text += source.text.slice(done, start);
      moved.push(keyOf({ source, start: text.length, end }));
      [text, done] = [text + to, end];
    }
    texts.set(source.name, text + source.text.slice(done));
  }
  const after = [...texts].map(([fileName, text]) =>
    analyze(text, {
      fileName,
      translate,
      resolvePackage,
      readFile: (path) => texts.get(path) ?? readFile(path),
    }),
  );
  const errors = (all: readonly Analysis[]): number =>
    all.flatMap(({ problems }) => problems).filter(({ warning }) => !warning).length;
  return (
    errors(after) <= errors(files) && linked(after, to, moved).map(keyOf).join() === moved.join()
  );
}
