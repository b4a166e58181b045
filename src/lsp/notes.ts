/** What the checker saw on its way through one source. */
import { partitionPoint } from "../../grammar/search.ts";
import type { Source } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import type { Context } from "../check/context.ts";
import type { Holder, Meaning, Observer, Region } from "../check/observer.ts";
import { nodeAt } from "./search.ts";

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

/** The notes within one top-level declaration, which last as long as its check does. */
interface Part {
  /** By the offset of the name from the declaration's start. */
  readonly uses: Map<number, Use>;
  readonly regions: Entered[];
}

/** Where each holder's names are declared. A holder outlives the check that made it. */
const DECLARED = new WeakMap<Holder, Map<string, S.Name>>();

/** They are turned into words only for the name that is asked about. */
export class Notes implements Observer {
  /** The file itself and all that it imports, by path. */
  readonly files = new Map<string, { readonly file: S.File; readonly context: Context }>();
  private readonly source: Source;
  private readonly parts = new Map<S.Declaration, Part>();
  private readonly paths = new Map<S.Literal, string>();
  /** Worked out when first asked for, once the check is over. */
  private readonly nestings = new Map<Part, Nesting>();

  constructor(source: Source) {
    this.source = source;
  }

  entered(node: Region, context: Context): void {
    if ("declarations" in node) this.files.set(node.source.name, { file: node, context });
    else if (node.source === this.source)
      this.partOf(this.declarationAt(node.start)!).regions.push({ node, context });
  }

  kept(node: S.Declaration, earlier: this): void {
    const part = node.source === this.source && earlier.parts.get(node);
    if (!part) return;
    const file = this.files.get(this.source.name)!.context;
    const regions = part.regions.map(({ node, context: { scope, fn } }) => ({
      node,
      context: { ...file, scope, fn },
    }));
    this.parts.set(node, { uses: part.uses, regions });
  }

  located(path: S.Literal, name: string): void {
    this.paths.set(path, name);
  }

  declared(name: S.Name, holder: Holder): void {
    DECLARED.getOrInsertComputed(holder, () => new Map()).getOrInsert(name.text, name);
    this.note(name, { kind: "declaration", holder });
  }

  resolved(name: S.Name, meaning: Meaning): void {
    this.note(name, meaning);
  }

  checked(node: S.Expression): void {
    if (node.kind !== "call" || node.callee.kind !== "name") return;
    for (const { label } of node.args) {
      if (label) this.note(label, { kind: "label", callee: node.callee });
    }
  }

  /** The key in `files` of the file that an import names. It is empty if it leads nowhere. */
  pathOf({ path }: S.Import): string {
    return this.paths.get(path) ?? "";
  }

  declarationIn(holder: Holder, name: string): S.Name | undefined {
    return DECLARED.get(holder)?.get(name);
  }

  /** What the name that starts at an offset stands for. */
  useAt(offset: number): Use | undefined {
    const node = this.declarationAt(offset);
    return node && this.parts.get(node)?.uses.get(offset - node.start);
  }

  /** The regions that hold an offset, the innermost first. */
  regionsAround(offset: number): Entered[] {
    const declaration = this.declarationAt(offset);
    const part = declaration && this.parts.get(declaration);
    if (!part) return [];
    const { regions, parents } = this.nestings.getOrInsertComputed(part, nest);
    const around: Entered[] = [];
    let region = regions[partitionPoint(regions, ({ node }) => node.start <= offset) - 1];
    for (; region; region = parents.get(region)) if (offset < region.node.end) around.push(region);
    return around;
  }

  private note(name: S.Name, use: Use): void {
    if (name.source !== this.source) return;
    const node = this.declarationAt(name.start)!;
    this.partOf(node).uses.set(name.start - node.start, use);
  }

  private declarationAt(offset: number): S.Declaration | undefined {
    return nodeAt(this.files.get(this.source.name)?.file.declarations, offset);
  }

  private partOf(node: S.Declaration): Part {
    return this.parts.getOrInsertComputed(node, () => ({ uses: new Map(), regions: [] }));
  }
}

interface Nesting {
  /** By where they start. */
  readonly regions: readonly Entered[];
  /** The region that each one is directly inside. */
  readonly parents: ReadonlyMap<Entered, Entered | undefined>;
}

function nest(part: Part): Nesting {
  // A region that was checked more than once counts as it was the first time.
  const regions = part.regions.toReversed().sort((a, b) => a.node.start - b.node.start);
  const parents = new Map<Entered, Entered | undefined>();
  let last: Entered | undefined;
  for (const region of regions) {
    while (last && last.node.end <= region.node.start) last = parents.get(last);
    parents.set(region, last);
    last = region;
  }
  return { regions, parents };
}
