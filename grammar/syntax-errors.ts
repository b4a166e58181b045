/** Puts syntax errors into words, with an eye for text pasted from the web or another language. */
import { EOF, tokenLabel, tokenMatcher, type IParserErrorMessageProvider } from "chevrotain";
import type { IToken } from "chevrotain";
import type { Problem } from "./problems.ts";
import type { Source, Span } from "./source.ts";
import { spangleType } from "./foreign.ts";
import * as T from "./tokens.ts";
import { BUILT_IN_TYPES } from "./types.ts";

export function spanOf(source: Source, token: IToken): Span {
  const start = token.tokenType === EOF ? source.text.trimEnd().length : token.startOffset;
  return { source, start, end: start + token.image.length };
}

function expected(what: string | undefined, found: IToken): string {
  const text = found.tokenType === EOF ? "the end of the file" : `\`${found.image.slice(0, 40)}\``;
  const reserved = what === "a name" && T.RESERVED_WORDS.includes(found.image);
  return `expected ${what}, found ${reserved ? "the keyword " : ""}${text}`;
}

export const MESSAGES: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: (error) => expected(tokenLabel(error.expected), error.actual),
  buildNotAllInputParsedMessage: (error) => expected("nothing more", error.firstRedundant),
  buildNoViableAltMessage: (error) => expected(error.customUserDescription, error.actual[0]!),
  buildEarlyExitMessage: (error) => expected(error.customUserDescription, error.actual[0]!),
};

const LOOKALIKES: readonly (readonly [characters: string, name: string, plain: string])[] = [
  ["–", "an en dash", "-"],
  ["—", "an em dash", "-"],
  ["−‐‑", "a typographic minus or hyphen", "-"],
  ["“”„‘’", "a curly quote", '"'],
  ["«»'`", "the wrong kind of quote", '"'],
  ["×·", "a multiplication sign", "*"],
  ["…", "an ellipsis", ".."],
];

const FENCE = "```";

export function strayCharacter(at: Span): Problem {
  if (at.source.text.startsWith(FENCE, at.start)) {
    const span = { ...at, end: at.start + FENCE.length };
    const message = "this line is a Markdown code fence, and no part of the code";
    return { code: "stray-character", span, message, hint: "delete it" };
  }
  const point = at.source.text.codePointAt(at.start) ?? 0;
  const character = String.fromCodePoint(point);
  const span = { ...at, end: at.start + character.length };
  const problem = { code: "stray-character", span } as const;
  const wide = character.normalize("NFKC");
  const [, name, plain] =
    LOOKALIKES.find(([characters]) => characters.includes(character)) ??
    (point > 0xff00 && /^[!-~]$/.test(wide) ? ["", "a full-width character", wide] : []);
  if (plain) {
    const message = `\`${character}\` is ${name}`;
    return { ...problem, message, hint: `write \`${plain}\``, replacement: plain };
  }
  if (character === '"') return { ...problem, message: "this string has no closing quote" };
  if (point === 0 || point === 0xfffd) {
    return { ...problem, message: "this is not UTF-8 text", hint: "save the file as UTF-8" };
  }
  if (/\p{L}/u.test(character)) {
    const hint = "names use A to Z, digits and `_`; comments can hold anything";
    return { ...problem, message: `\`${character}\` cannot be part of a name`, hint };
  }
  const code = `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  const shown = /[\p{C}\p{Z}]/u.test(character) ? code : `\`${character}\` (${code})`;
  return { ...problem, message: `the character ${shown} has no meaning here` };
}

const FOREIGN_OPENINGS: ReadonlyMap<string, string> = new Map([
  ["uniform", "write `param name: type = default;` inside the effect"],
  ["#define", "write `const NAME = value;`, or a `fn`"],
  ["#include", 'write `import { name } from "./file.fx";`'],
  ["precision", "leave it out: every float has 32 bits"],
  ["do", "write `while true { ...; if !condition { break; } }`"],
  ["switch", "write `if` and `else if`"],
]);

/** Recognises a statement or declaration in C's style by its first tokens. */
export function foreignOpening(source: Source, tokens: readonly IToken[]): Problem | undefined {
  const [first, second, third] = tokens[0]?.image === "const" ? tokens.slice(1) : tokens;
  if (!first || !second) return undefined;
  const span = spanOf(source, first);
  const problem = { code: "foreign-syntax", span } as const;
  if (first.tokenType === T.For && second.tokenType === T.OpenParen) {
    const hint = "write `for i in 0..n { ... }`";
    return { ...problem, message: "Spangle has no three-part `for`", hint };
  }
  const hint = FOREIGN_OPENINGS.get(first.image);
  if (hint) return { ...problem, message: `Spangle has no \`${first.image}\``, hint };

  const type = BUILT_IN_TYPES.has(first.image) ? first.image : spangleType(first.image);
  if ((!type && first.image !== "void") || !tokenMatcher(second, T.Name)) return undefined;
  const name = second.image;
  if (third?.tokenType === T.OpenParen) {
    const form = `fn ${name}(x: float)${type ? ` -> ${type}` : ""} { ... }`;
    return { ...problem, message: "a function starts with `fn`", hint: `write \`${form}\`` };
  }
  const constant = tokens[0] !== first;
  return {
    ...problem,
    message: "a declaration starts with `let`, `var` or `const`, not with its type",
    hint: constant
      ? `write \`const ${name}: ${type} = ...\``
      : `write \`let ${name} = ...\`, or \`var ${name}: ${type} = ...\` if it changes`,
  };
}

const FOREIGN_FILES: readonly (readonly [RegExp, string, string])[] = [
  [/\0.\0/, "this is not UTF-8 text", "save the file as UTF-8"],
  [
    /^[ \t]*technique\d*\s+\w*\s*[{<]|^[ \t]*cbuffer\s+\w|\bsampler_state\b|\)\s*:\s*(?:SV_\w+|COLOR\d?)\s*\{/m,
    "this is a DirectX (HLSL) effect file, which shares the ending `.fx` with Spangle",
    "Spangle reads its own language, not HLSL",
  ],
  [
    /^[ \t]*void\s+main(?:Image)?\s*\(/m,
    "this is a GLSL shader, not a Spangle file",
    "give it the ending `.frag` to build it as it is, or run `spangle import` on it",
  ],
];

/** One message for a file in another language, in place of an error a line. */
export function foreignFile(source: Source): Problem | undefined {
  if (/^[ \t]*(?:effect|surface)\s+\w+[^{;]{0,40}\{/m.test(source.text)) return undefined;
  for (const [pattern, message, hint] of FOREIGN_FILES) {
    const match = pattern.exec(source.text);
    if (!match) continue;
    const span = { source, start: match.index, end: match.index + match[0].length };
    return { code: "foreign-file", span, message, hint };
  }
  return undefined;
}
