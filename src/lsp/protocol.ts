/** The service's answers in the protocol's terms. */
import * as P from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { textOf, type Source, type Span } from "../../grammar/source.ts";
import type {
  Declaration,
  EffectMember,
  EnumMember,
  Import,
  Invalid,
  StructField,
} from "../../grammar/syntax.ts";
import { cached } from "../ir/cache.ts";
import type {
  Analysis,
  Completions,
  EntityKind,
  Finding,
  Hover,
  Named,
  SignatureHelp,
} from "./service.ts";

const documents = new WeakMap<Source, TextDocument>();

export function rangeOf({ source, start, end }: Span): P.Range {
  const document = cached(documents, source, () => TextDocument.create("", "", 0, source.text));
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

function markdown(value: string): P.MarkupContent {
  return { kind: P.MarkupKind.Markdown, value };
}

export function toDiagnostic(finding: Finding, locate: (span: Span) => P.Location): P.Diagnostic {
  const { code, span, message, hint, warning, origin, calls = [] } = finding;
  const related = calls.map((call) => {
    return { location: locate(call.span), message: `\`${call.effect}\` is called here` };
  });
  return {
    range: rangeOf(span),
    severity: warning ? P.DiagnosticSeverity.Warning : P.DiagnosticSeverity.Error,
    source: "spangle",
    code,
    message: hint ? `${message}\n${hint}` : message,
    ...(origin && { relatedInformation: [{ location: locate(origin), message }, ...related] }),
  };
}

export function toHover(hover: Hover): P.Hover {
  const value = ["```spangle", hover.code, "```", hover.doc].join("\n").trimEnd();
  return { range: rangeOf(hover), contents: markdown(value) };
}

const KINDS: Readonly<Record<EntityKind, P.CompletionItemKind>> = {
  variable: P.CompletionItemKind.Variable,
  constant: P.CompletionItemKind.Constant,
  parameter: P.CompletionItemKind.Property,
  input: P.CompletionItemKind.Value,
  function: P.CompletionItemKind.Function,
  type: P.CompletionItemKind.Struct,
  field: P.CompletionItemKind.Field,
  keyword: P.CompletionItemKind.Keyword,
  effect: P.CompletionItemKind.Module,
  enum: P.CompletionItemKind.Enum,
  enumMember: P.CompletionItemKind.EnumMember,
  option: P.CompletionItemKind.Keyword,
  file: P.CompletionItemKind.File,
};

/** `typed` is what an item replaces. Editors find a word's start themselves, but not a path's. */
export function toCompletions({ items }: Completions, typed: Span): P.CompletionItem[] {
  return items.map(({ name, kind, code, doc }, i) => ({
    label: name,
    kind: KINDS[kind],
    sortText: String(i).padStart(5, "0"),
    ...(kind === "file" && { textEdit: { range: rangeOf(typed), newText: name } }),
    ...(code && { detail: code }),
    ...(doc && { documentation: markdown(doc) }),
  }));
}

export function toSignatureHelp({ signatures, best }: SignatureHelp): P.SignatureHelp {
  const all = signatures.map(({ name, code, doc, parameters = [], active }) => {
    let end = code.indexOf(` ${name}`) + name.length + 1;
    return {
      label: code,
      documentation: markdown(doc),
      activeParameter: active < 0 ? parameters.length : active,
      parameters: parameters.map((parameter): P.ParameterInformation => {
        const start = code.indexOf(parameter.code, end);
        end = start + parameter.code.length;
        return { label: [start, end], documentation: markdown(parameter.doc) };
      }),
    };
  });
  return { signatures: all, activeSignature: best, activeParameter: all[best]!.activeParameter };
}

export function titleOfFix({ span, replacement }: Finding): string {
  if (replacement === "") return `Remove \`${textOf(span)}\``;
  return `${span.start === span.end ? "Insert" : "Change to"} \`${replacement}\``;
}

/** One edit that leaves the text's unchanged start and end alone, so that marks there stay. */
export function editsTo(source: Source, text: string): P.TextEdit[] {
  if (text === source.text) return [];
  const [old, fresh] = [source.text.split(/(?<=\n)/), text.split(/(?<=\n)/)];
  let start = 0;
  let end = source.text.length;
  for (; old.length > 0 && old.at(-1) === fresh.at(-1); fresh.pop()) end -= old.pop()!.length;
  let same = 0;
  while (same < old.length && old[same] === fresh[same]) start += old[same++]!.length;
  return [{ range: rangeOf({ source, start, end }), newText: fresh.slice(same).join("") }];
}

const SYMBOLS = {
  effect: P.SymbolKind.Module,
  paramGroup: P.SymbolKind.Namespace,
  buffer: P.SymbolKind.Object,
  displace: P.SymbolKind.Object,
  layer: P.SymbolKind.Object,
  param: P.SymbolKind.Property,
  function: P.SymbolKind.Function,
  struct: P.SymbolKind.Struct,
  enum: P.SymbolKind.Enum,
  enumMember: P.SymbolKind.EnumMember,
  field: P.SymbolKind.Field,
  binding: P.SymbolKind.Variable,
} as const;

type Outlined = Declaration | EffectMember | EnumMember | StructField;

function labelOf(node: Exclude<Outlined, Import | Invalid>): Span {
  if (node.kind === "displace") return { ...node, end: node.start + node.kind.length };
  return node.kind === "paramGroup" ? node.heading : node.name;
}

function toSymbols(nodes: readonly Outlined[]): P.DocumentSymbol[] {
  return nodes
    .filter((node) => node.kind !== "import" && node.kind !== "invalid")
    .map((node) => ({
      name: textOf(labelOf(node)),
      kind: SYMBOLS[node.kind],
      range: rangeOf(node),
      selectionRange: rangeOf(labelOf(node)),
      children: toSymbols("members" in node ? node.members : "fields" in node ? node.fields : []),
    }));
}

/** The other kinds are left as the editor's grammar colours them. */
const TOKEN_TYPES: Partial<Record<EntityKind, P.SemanticTokenTypes>> = {
  variable: P.SemanticTokenTypes.variable,
  constant: P.SemanticTokenTypes.variable,
  parameter: P.SemanticTokenTypes.parameter,
  function: P.SemanticTokenTypes.function,
  field: P.SemanticTokenTypes.property,
  effect: P.SemanticTokenTypes.class,
  enum: P.SemanticTokenTypes.enum,
  enumMember: P.SemanticTokenTypes.enumMember,
};

export const LEGEND: P.SemanticTokensLegend = {
  tokenTypes: [...new Set(Object.values(TOKEN_TYPES))],
  tokenModifiers: [P.SemanticTokenModifiers.readonly],
};

export function toSemanticTokens(names: readonly Named[]): P.SemanticTokens {
  const builder = new P.SemanticTokensBuilder();
  for (const named of names) {
    const { kind } = named.entities[0]!;
    const type = TOKEN_TYPES[kind];
    if (!type) continue;
    const { line, character } = rangeOf(named).start;
    const modifiers = Number(kind === "constant");
    builder.push(
      line,
      character,
      named.end - named.start,
      LEGEND.tokenTypes.indexOf(type),
      modifiers,
    );
  }
  return builder.build();
}

export function toOutline({ source, notes }: Analysis): P.DocumentSymbol[] {
  return toSymbols(notes.files.get(source.name)?.file.declarations ?? []);
}
