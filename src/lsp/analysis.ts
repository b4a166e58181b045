/** Checks one file, and keeps what the checker saw on the way. */
import type { Problem } from "../../grammar/problems.ts";
import { partitionPoint } from "../../grammar/search.ts";
import type { Source } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { check } from "../check/check.ts";
import type { Context } from "../check/context.ts";
import { resolvePath } from "../check/paths.ts";
import type { Holder, Meaning, Observer, Region } from "../check/observer.ts";
import type { Readers } from "../check/translation.ts";
import { problemOf } from "../compile.ts";

/** What a name stands for where it is written. */
export type Use =
  | Meaning
  | { readonly kind: "declaration"; readonly holder: Holder }
  | { readonly kind: "label"; readonly callee: S.Name };

/** A part of the source that has names of its own. */
export interface Entered {
  readonly node: Exclude<Region, S.File>;
  readonly context: Context;
}

/** Notes on one source. They are turned into words only for the name that is asked about. */
export class Notes implements Observer {
  /** The file itself and all that it imports, by path. */
  readonly files = new Map<string, { readonly file: S.File; readonly context: Context }>();
  /** By the offset at which the name starts. */
  readonly uses = new Map<number, Use>();
  private readonly source: Source;
  private readonly names = new Map<Holder, Map<string, S.Name>>();
  private readonly paths = new Map<S.Literal, string>();
  private readonly regions: Entered[] = [];
  /** The region that each one is directly inside. It is filled in once the check is over. */
  private parents: Map<Entered, Entered | undefined> | undefined;

  constructor(source: Source) {
    this.source = source;
  }

  entered(node: Region, context: Context): void {
    if ("declarations" in node) this.files.set(node.source.name, { file: node, context });
    else if (node.source === this.source) this.regions.push({ node, context });
  }

  located(path: S.Literal, name: string): void {
    this.paths.set(path, name);
  }

  declared(name: S.Name, holder: Holder): void {
    this.names.getOrInsertComputed(holder, () => new Map()).getOrInsert(name.text, name);
    if (name.source === this.source) this.uses.set(name.start, { kind: "declaration", holder });
  }

  resolved(name: S.Name, meaning: Meaning): void {
    if (name.source === this.source) this.uses.set(name.start, meaning);
  }

  checked(node: S.Expression): void {
    if (node.kind !== "call" || node.callee.kind !== "name" || node.source !== this.source) return;
    for (const { label } of node.args) {
      if (label) this.uses.set(label.start, { kind: "label", callee: node.callee });
    }
  }

  /** The key in `files` of the file that an import names. It is empty if it leads nowhere. */
  pathOf({ path }: S.Import): string {
    return this.paths.get(path) ?? "";
  }

  declarationIn(holder: Holder, name: string): S.Name | undefined {
    return this.names.get(holder)?.get(name);
  }

  /** The regions that hold an offset, the innermost first. */
  regionsAround(offset: number): Entered[] {
    const { regions } = this;
    const parents = (this.parents ??= nest(regions));
    const around: Entered[] = [];
    let region = regions[partitionPoint(regions, ({ node }) => node.start <= offset) - 1];
    for (; region; region = parents.get(region)) if (offset < region.node.end) around.push(region);
    return around;
  }
}

/** Sorts the regions by where they start, and gives each one's parent. */
function nest(regions: Entered[]): Map<Entered, Entered | undefined> {
  // A region that was checked more than once counts as it was the first time.
  regions.reverse().sort((a, b) => a.node.start - b.node.start);
  const parents = new Map<Entered, Entered | undefined>();
  let last: Entered | undefined;
  for (const region of regions) {
    while (last && last.node.end <= region.node.start) last = parents.get(last);
    parents.set(region, last);
    last = region;
  }
  return parents;
}

export interface Analysis {
  readonly source: Source;
  readonly problems: readonly Problem[];
  /** The paths of all that it imports, directly or not. */
  readonly imports: readonly string[];
  readonly notes: Notes;
}

export interface AnalyzeOptions extends Readers {
  /** Imports are relative to it. */
  readonly fileName?: string | undefined;
}

/** Never throws. Keep the result for as long as the text and its imports stay the same. */
export function analyze(text: string, { fileName, ...readers }: AnalyzeOptions = {}): Analysis {
  const source = { name: resolvePath("", fileName ?? "effect.fx"), text };
  const notes = new Notes(source);
  try {
    const { problems, imports } = check(source, readers, notes);
    return { source, problems, imports, notes };
  } catch (error) {
    return { source, problems: [problemOf(error, source)], imports: [], notes };
  }
}
