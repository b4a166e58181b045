/**
 * The language service: plain functions of an `Analysis` and an offset in UTF-16 units. They use
 * neither Node nor the protocol, so the language server and the playground share them.
 */
import { channelsOf } from "../../grammar/colors.ts";
import type { Problem } from "../../grammar/problems.ts";
import { originOf, type Source, type Span } from "../../grammar/source.ts";
import * as T from "../../grammar/tokens.ts";
import { callsInto, locate } from "../diagnostics.ts";
import type { Analysis } from "./analysis.ts";
import { endOf, is, lex } from "./tokens.ts";

export { colorLiteral } from "../../grammar/colors.ts";
export { analyze, type Analysis } from "./analysis.ts";
export { complete, type Completions } from "./completion.ts";
export type { EntityKind } from "./entities.ts";
export { definition, hover, allNames, type Hover, type Named } from "./names.ts";
export { RenameError, references, rename, renameable, type Workspace } from "./references.ts";
export { signatureHelp, type SignatureHelp } from "./signatures.ts";

export interface Finding extends Problem {
  /** Where it really is, if that is in an imported file. */
  readonly origin?: Span;
  /** The calls of effects that lead there, the innermost first. */
  readonly calls?: readonly NonNullable<Source["calledAt"]>[];
}

/** The file's own problems, and on each import the first error that it brings in. */
export function diagnostics({ source, problems, notes }: Analysis): Finding[] {
  const own = problems.filter(({ span }) => span.source === source);
  const importsOf = (path: string) =>
    notes.files.get(path)?.file.declarations.filter((node) => node.kind === "import") ?? [];
  const imports = importsOf(source.name).map((node) => {
    const paths = new Set([notes.pathOf(node)]);
    for (const path of paths) for (const next of importsOf(path)) paths.add(notes.pathOf(next));
    return { span: node.path, paths };
  });

  const brought = new Map<Span, Finding>();
  const start = { source, start: 0, end: 0 };
  for (const { code, span: found, message, warning } of problems) {
    const origin = originOf(found);
    if (origin.source === source || warning) continue;
    const span = imports.find(({ paths }) => paths.has(origin.source.name))?.span ?? start;
    const where = `${origin.source.name.replace(/^.*\//, "")}:${locate(origin.source, origin.start).line}`;
    const calls = callsInto(origin.source);
    if (!brought.has(span))
      brought.set(span, { code, span, origin, calls, message: `${where}: ${message}` });
  }
  const unique = new Map(
    own.map((problem) => [`${problem.span.start}:${problem.message}`, problem]),
  );
  return [...brought.values(), ...unique.values()].sort((a, b) => a.span.start - b.span.start);
}

export interface Swatch extends Span {
  /** Red, green, blue and alpha, in 0..1. */
  readonly channels: readonly number[];
}

export function swatches({ source }: Analysis): Swatch[] {
  return lex(source).tokens.flatMap((token) => {
    const channels = is(token, T.ColorLiteral) && channelsOf(token.image);
    return channels ? [{ source, start: token.startOffset, end: endOf(token), channels }] : [];
  });
}
