/** Follows the directives. Tokens keep their places, and comments are kept beside them. */
import { LIMITS } from "../../../grammar/limits.ts";
import { Refusal } from "../../../grammar/problems.ts";
import { textOf, type Source } from "../../../grammar/source.ts";
import { readImport, resolvePath, type ReadFile } from "../../check/modules.ts";
import { holds } from "./conditions.ts";
import { Macros } from "./macros.ts";
import { through, tokenize, type Macro, type Token } from "./tokens.ts";

/** What stood before the token at `index`, apart from code. */
export type Note = { readonly index: number } & (
  | { readonly kind: "comment"; readonly text: string; readonly trailing: boolean }
  | { readonly kind: "gap" }
  | { readonly kind: "define"; readonly macro: Macro }
);

export interface Preprocessed {
  readonly tokens: readonly Token[];
  readonly notes: readonly Note[];
}

interface OpenFile {
  readonly name: string;
  readonly tokens: readonly Token[];
  at: number;
}

interface Conditional {
  readonly directive: Token;
  /** `done` once an earlier branch was taken, or where the whole is skipped. */
  state: "taking" | "looking" | "done";
}

const IGNORED: ReadonlySet<string> = new Set(["version", "extension", "line"]);

export function preprocess(
  sources: readonly Source[],
  readFile: ReadFile | undefined,
): Preprocessed {
  const tokens: Token[] = [];
  const notes: Note[] = [];
  const macros = new Macros();
  const conditionals: Conditional[] = [];
  const once = new Set<string>();
  const files = sources.map(open).reverse();
  let included = 0;
  const taking = (): boolean => (conditionals.at(-1)?.state ?? "taking") === "taking";

  function note(token: Token): void {
    if (!taking() || token.source.standard) return;
    const index = tokens.length;
    if (token.breaks > 1) notes.push({ kind: "gap", index });
    if (token.kind !== "comment") return;
    notes.push({ kind: "comment", index, text: token.text, trailing: token.breaks === 0 });
  }

  function pull(): Token | undefined {
    for (let file = files.at(-1); file; file = files.at(-1)) {
      const token = file.tokens[file.at++];
      if (!token) {
        files.pop();
        continue;
      }
      note(token);
      if (token.text === "#") {
        const from = file.at;
        while (file.tokens[file.at]?.breaks === 0) file.at++;
        const line = file.tokens.slice(from, file.at);
        const [name, ...rest] = line.filter(({ kind }) => kind !== "comment");
        if (name) follow(name, rest);
        if (name?.text === "define") line.forEach(note);
      } else if (token.kind !== "comment" && taking()) return token;
    }
    return undefined;
  }

  function test(directive: Token, line: readonly Token[]): Conditional["state"] {
    const { text } = directive;
    const met = text.endsWith("def")
      ? macros.defined.has(nameIn(directive, line).text) === (text === "ifdef")
      : text === "else" || holds(directive, line, macros);
    return met ? "taking" : "looking";
  }

  function follow(directive: Token, line: readonly Token[]): void {
    const { text } = directive;
    if (text === "if" || text === "ifdef" || text === "ifndef") {
      conditionals.push({ directive, state: taking() ? test(directive, line) : "done" });
    } else if (text === "elif" || text === "else" || text === "endif") {
      const inner = conditionals.at(-1);
      if (!inner) throw new Refusal("syntax", directive, `this \`#${text}\` has no \`#if\``);
      if (text === "endif") conditionals.pop();
      else inner.state = inner.state === "looking" ? test(directive, line) : "done";
    } else if (!taking() || IGNORED.has(text)) return;
    else if (text === "define") {
      const macro = macroOf(nameIn(directive, line), line.slice(1));
      macros.defined.set(macro.name.text, macro);
      notes.push({ kind: "define", index: tokens.length, macro });
    } else if (text === "undef") macros.defined.delete(nameIn(directive, line).text);
    else if (text === "include") include(directive, line);
    else if (text === "pragma") {
      if (line[0]?.text === "once") once.add(resolvePath("", directive.source.name));
    } else if (text === "error") {
      const span = through(directive, line.at(-1) ?? directive);
      throw new Refusal("syntax", span, `the shader stops here with #${textOf(span)}`);
    } else throw new Refusal("syntax", directive, `there is no directive \`#${text}\``);
  }

  function include(directive: Token, line: readonly Token[]): void {
    const span = through(line[0] ?? directive, line.at(-1) ?? directive);
    const path = /^["<](.+)[">]$/.exec(textOf(span))?.[1];
    if (!path) throw new Refusal("syntax", span, "`#include` takes a path in double quotes");
    const name = resolvePath(span.source.name, path);
    if (once.has(name)) return;
    if (files.filter((file) => file.name === name).length > 1) {
      const hint = "guard it with `#pragma once` or `#ifndef`";
      throw new Refusal("import-cycle", span, `${name} keeps including itself`, { hint });
    }
    const text = readImport(name, span, readFile);
    // Even an empty file counts for something, so that the number of includes has a limit too.
    if ((included += text.length + 100) > LIMITS.sourceLength) {
      throw new Refusal("limit", span, `over ${LIMITS.sourceLength} characters are included`);
    }
    files.push(open({ name, text }));
  }

  macros.expand(pull, tokens);
  const unclosed = conditionals.at(-1)?.directive;
  if (unclosed)
    throw new Refusal("syntax", unclosed, `this \`#${unclosed.text}\` has no \`#endif\``);
  return { tokens, notes };
}

function open(source: Source): OpenFile {
  return { name: resolvePath("", source.name), tokens: tokenize(source), at: 0 };
}

function nameIn(directive: Token, [name]: readonly Token[]): Token {
  if (name?.kind === "word") return name;
  throw new Refusal("syntax", name ?? directive, `\`#${directive.text}\` needs a name`);
}

function macroOf(name: Token, rest: readonly Token[]): Macro {
  if (rest[0]?.text !== "(" || rest[0].start !== name.end) {
    return { name, parameters: undefined, body: rest };
  }
  const close = rest.findIndex(({ text }) => text === ")");
  if (close < 0) throw new Refusal("syntax", rest[0], "this `(` is never closed");
  const parameters = rest.slice(1, close).flatMap(({ text }) => (text === "," ? [] : [text]));
  return { name, parameters, body: rest.slice(close + 1) };
}
