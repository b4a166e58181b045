/** What the name at a position stands for. */
import type { Source, Span } from "../../grammar/source.ts";
import * as T from "../../grammar/tokens.ts";
import type { Analysis } from "./analysis.ts";
import { effectEntity, entitiesOf, membersOf, type Entity } from "./entities.ts";
import { keywordAt } from "./headings.ts";
import { importable } from "./imports.ts";
import type { Use } from "./notes.ts";
import { optionsAfter } from "./parameters.ts";
import { callees, lookUp, placeAfter, typeBeforeDot, unlessRefused } from "./place.ts";
import { nodeAt } from "./search.ts";
import { declaresNext, endOf, is, lex, nameAt } from "./tokens.ts";

export interface Named extends Span {
  /** More than one for an imported name, and for a call that fits no overload. */
  readonly entities: readonly Entity[];
}

export function namedAt(analysis: Analysis, offset: number): Named | undefined {
  const position = nameAt(lex(analysis.source).tokens, offset);
  const named = position < 0 ? undefined : namedBy(analysis, position);
  return named?.entities.length ? named : undefined;
}

/** Every name in the file that stands for something, in order. */
export function allNames(analysis: Analysis): Named[] {
  return lex(analysis.source)
    .tokens.flatMap((token, position) => (is(token, T.Name) ? [namedBy(analysis, position)] : []))
    .filter(({ entities }) => entities.length > 0);
}

export function namedBy(analysis: Analysis, position: number): Named {
  const { source, notes } = analysis;
  const token = lex(source).tokens[position]!;
  const span = { source, start: token.startOffset, end: endOf(token) };
  const use = notes.useAt(span.start);
  const entities = use
    ? ofUse(token.image, use, span, analysis)
    : (ofHeading(token.image, span, analysis) ?? ofUnchecked(analysis, position));
  return { ...span, entities };
}

function ofUse(name: string, use: Use, span: Span, analysis: Analysis): Entity[] {
  const { notes } = analysis;
  if (use.kind === "label") {
    const { callee } = use;
    const meaning = notes.useAt(callee.start);
    const called = meaning ? ofUse(callee.text, meaning, callee, analysis) : [];
    return called.flatMap(({ parameters = [] }) => parameters.filter((p) => p.name === name));
  }
  if (use.kind !== "declaration") return entitiesOf(name, use, notes);
  const { holder } = use;
  const held =
    typeof holder === "function"
      ? unlessRefused<ReturnType<typeof holder>>(holder)
      : holder.values.get(name);
  if (!held) return [];
  const meaning =
    "args" in held
      ? ({ kind: "value", value: held, holder } as const)
      : ({ kind: "type", type: held, holder } as const);
  return entitiesOf(name, meaning, notes).map((entity) => ({ ...entity, declaration: span }));
}

/** The names that no expression can use as they stand: imported ones, members, effects and layers. */
function ofHeading(name: string, span: Span, analysis: Analysis): Entity[] | undefined {
  const { files } = analysis.notes;
  const own = files.get(span.source.name);
  const node = nodeAt(own?.file.declarations, span.start);
  const isIt = ({ start }: Span): boolean => start === span.start;
  if (node?.kind === "import" && node.names.some(isIt)) return importable(analysis, node, name);
  if (node?.kind === "struct" || node?.kind === "enum") {
    const members = node.kind === "struct" ? node.fields : node.members;
    if (!members.some((member) => isIt(member.name))) return undefined;
    const type = unlessRefused(() => own?.context.namespace.get("types", node.name.text)?.());
    return type ? membersOf(type).filter((member) => member.name === name) : [];
  }
  if (node?.kind !== "effect") return undefined;
  if (isIt(node.name)) return [effectEntity(node)];
  const keyword = keywordAt(node, span.start);
  if (keyword) return [keyword];
  const layer = nodeAt(node.members, span.start);
  if (layer?.kind !== "layer" || !isIt(layer.name)) return undefined;
  return [{ kind: "keyword", name, code: `layer ${name}`, doc: layer.doc, declaration: span }];
}

/** In code that the checker did not reach, the tokens round a name say how to look it up. */
function ofUnchecked(analysis: Analysis, position: number): Entity[] {
  const { tokens } = lex(analysis.source);
  const [before, after] = [tokens[position - 1], tokens[position + 1]];
  const name = tokens[position]!.image;
  if (is(before, T.Dot)) {
    const of = typeBeforeDot(analysis, position - 2);
    return of ? entitiesOf(name, { kind: "member", of }, analysis.notes) : [];
  }
  const options = optionsAfter(tokens, position - 1);
  if (options) return options.filter((option) => option.name === name);
  const isKeyword =
    (is(tokens[position], T.Group) && is(after, T.StringLiteral)) ||
    is(tokens[position], T.From, T.Blend, T.Opacity) ||
    declaresNext(tokens[position]);
  const isLabel = is(after, T.Colon) && is(before, T.Comma, T.OpenParen);
  if (isKeyword || isLabel || declaresNext(before) || is(before, T.Blend)) return [];
  const place = placeAfter(analysis, position);
  if (is(after, T.OpenParen) && !is(tokens[position - 3], T.Param))
    return callees(analysis, place, name);
  const spaces = ["values", "types", "functions", "effects"] as const;
  const ordered =
    is(before, T.Arrow) || is(tokens[position - 3], T.Param) ? spaces.slice(1) : spaces;
  return (
    ordered.map((space) => lookUp(analysis, place, space, name)).find((all) => all.length > 0) ?? []
  );
}

export interface Hover extends Span {
  /** Spangle code, a line for each form. */
  readonly code: string;
  /** Markdown. */
  readonly doc: string;
}

export function hover(analysis: Analysis, offset: number): Hover | undefined {
  const named = namedAt(analysis, offset);
  if (!named) return undefined;
  const { entities, ...span } = named;
  const distinct = (part: "code" | "doc"): string[] =>
    [...new Set(entities.map((entity) => entity[part]))].filter(Boolean);
  return { ...span, code: distinct("code").join("\n"), doc: distinct("doc").join("\n\n") };
}

/** Where the name is declared; for an import's path, the start of that file. */
export function definition(analysis: Analysis, offset: number): Span[] {
  const { files } = analysis.notes;
  const node = nodeAt(files.get(analysis.source.name)?.file.declarations, offset);
  if (node?.kind === "import" && offset >= node.path.start) {
    const source: Source | undefined = files.get(analysis.notes.pathOf(node))?.file.source;
    return source ? [{ source, start: 0, end: 0 }] : [];
  }
  return namedAt(analysis, offset)?.entities.flatMap(({ declaration }) => declaration ?? []) ?? [];
}
