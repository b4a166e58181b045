/** Problems as callers get them, and as people read them. */
import type { Code, Problem } from "../grammar/problems.ts";
import { partitionPoint } from "../grammar/search.ts";
import { originOf, type Source } from "../grammar/source.ts";

export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** Stable from one version to the next. */
  readonly code: Code;
  readonly message: string;
  readonly file: string;
  /** Counted from 1. Columns are in UTF-16 units, and the end is just past the marked text. */
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** The whole of `line`. */
  readonly lineText: string;
  readonly hint?: string;
  /** Text that mends the problem when it replaces the marked text. */
  readonly replacement?: string;
  /** For a place inside a called effect: the calls that lead there, the innermost first. */
  readonly calls?: readonly CallSite[];
}

export interface CallSite {
  readonly effect: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const lineStarts = new WeakMap<Source, readonly number[]>();

/** The line and column of an offset, from 1, and that line's text. A byte-order mark takes no column. */
export function locate(
  source: Source,
  offset: number,
): { line: number; column: number; text: string } {
  const { text } = source;
  const starts =
    lineStarts.get(source) ??
    [text.startsWith("\ufeff") ? 1 : 0].concat(
      Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    );
  lineStarts.set(source, starts);
  const index = Math.max(partitionPoint(starts, (each) => each <= offset) - 1, 0);
  const start = starts[index]!;
  let end = starts[index + 1] ?? text.length;
  while (end > start && "\r\n".includes(text[end - 1]!)) end--;
  const line = text.slice(start, end);
  return { line: index + 1, column: Math.max(offset - start, 0) + 1, text: line };
}

/** In the order of the source, file by file, and each only once. */
export function toDiagnostics(found: readonly Problem[]): Diagnostic[] {
  const problems = found.map((problem) => {
    const span = originOf(problem.span);
    return span === problem.span ? problem : { ...problem, span, replacement: undefined };
  });
  const files = [...new Set(problems.map(({ span }) => span.source))];
  const sorted = problems.toSorted(
    (a, b) =>
      files.indexOf(a.span.source) - files.indexOf(b.span.source) || a.span.start - b.span.start,
  );
  const unique = new Map(
    sorted.map((p) => [`${p.span.source.name}:${p.span.start}:${p.message}`, p]),
  );
  return [...unique.values()].map(({ code, span, message, hint, replacement, warning }) => {
    const [start, end] = [locate(span.source, span.start), locate(span.source, span.end)];
    return {
      severity: warning ? "warning" : "error",
      code,
      message,
      file: span.source.name,
      line: start.line,
      column: start.column,
      endLine: end.line,
      endColumn: end.column,
      lineText: start.text,
      ...(hint !== undefined && { hint }),
      ...(replacement !== undefined && { replacement }),
      ...(span.source.calledAt && { calls: callsTo(span.source) }),
    };
  });
}

/** The calls of effects that lead into a source, the innermost first. */
export function callsInto({ calledAt }: Source): NonNullable<Source["calledAt"]>[] {
  return calledAt ? [calledAt, ...callsInto(calledAt.span.source)] : [];
}

function callsTo(called: Source): CallSite[] {
  return callsInto(called).map(({ effect, span: { source, start } }) => {
    const { line, column } = locate(source, start);
    return { effect, file: source.name, line, column };
  });
}

export function errorsIn(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.severity === "error");
}

/** Colours a piece of a message. */
export type Paint = (part: "error" | "warning" | "gutter" | "message", text: string) => string;

/** How much of a long line is shown on each side of the mark. */
const CONTEXT = 80;

/** Text from a file cannot move a terminal's cursor or change its colours. */
function inert(text: string): string {
  return text.replaceAll("\t", "    ").replaceAll(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Terminal columns: East Asian characters take two. */
function widthOf(text: string): number {
  const wide =
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\u30fc\uff01-\uff60]/gu;
  return text.replaceAll(wide, "..").replaceAll(/\p{M}/gu, "").length;
}

export function formatDiagnostic(diagnostic: Diagnostic, paint: Paint = (_, text) => text): string {
  const { severity, code, message, file, line, column, endLine, endColumn, lineText, hint } =
    diagnostic;
  const from = column - 1;
  const to = Math.min(endLine === line ? endColumn - 1 : lineText.length, from + CONTEXT);
  const before = inert(
    (from > CONTEXT ? "..." : "") + lineText.slice(Math.max(from - CONTEXT, 0), from),
  );
  const marked = inert(lineText.slice(from, to));
  const after = inert(
    lineText.slice(to, to + CONTEXT) + (lineText.length > to + CONTEXT ? "..." : ""),
  );
  const mark = "^".repeat(Math.max(widthOf(marked), 1)) + (hint ? ` ${inert(hint)}` : "");
  const pad = " ".repeat(String(line).length);
  const heading = [
    paint(severity, `${severity}[${code}]`) + paint("message", `: ${inert(message)}`),
    `${pad}${paint("gutter", "-->")} ${inert(file)}:${line}:${column}`,
  ];
  if (lineText === "") return [...heading, ...(hint ? [`${pad} = ${inert(hint)}`] : [])].join("\n");
  return [
    ...heading,
    paint("gutter", `${pad} |`),
    `${paint("gutter", `${line} |`)} ${before}${marked}${after}`.trimEnd(),
    `${paint("gutter", `${pad} |`)} ${" ".repeat(widthOf(before))}${paint(severity, mark)}`,
    ...(diagnostic.calls ?? []).map(
      (call) =>
        `${pad} = in \`${call.effect}\`, called at ${inert(call.file)}:${call.line}:${call.column}`,
    ),
  ].join("\n");
}
