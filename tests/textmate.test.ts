import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { expect, test } from "vitest";
import { TEXTURE_OPTIONS } from "../grammar/effect.ts";
import { INPUTS } from "../grammar/inputs.ts";
import { tokenize } from "../grammar/parse.ts";
import raw from "../grammar/spangle.tmLanguage.json" with { type: "json" };
import { RESERVED_WORDS } from "../grammar/tokens.ts";
import { BUILT_IN_TYPES } from "../grammar/types.ts";

const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(readFileSync(wasm)).then(() => oniguruma),
  loadGrammar: async () => raw,
});
const grammar = await registry.loadGrammar(raw.scopeName);

/** The innermost scope of each character. */
function scopes(text: string): string[] {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const at = (i: number) => tokens.findLast(({ startIndex }) => startIndex <= i).scopes.at(-1);
    return Array.from({ length: line.length + 1 }, (_, i) => at(i));
  });
}

test.each([
  ["layer a blend add opacity x {", "opacity", "keyword"],
  ["layer a blend normal {", "normal", "support.constant"],
  ["let opacity = 1; opacity * 2", "opacity", "variable.other"],
  ["for layer in 0..3 {", "layer", "variable.other"],
  ["mix(from, to, 1)", "from", "variable.other"],
  ['import { a } from "//x.fx";', "from", "keyword"],
  ['import { a } from "//x.fx";', "x.fx", "string"],
  ["enum Shape { round }", "enum", "storage.type"],
  ['group "Look" {', "group", "storage.type"],
  ["let a = group * enum;", "group", "variable.other"],
  ["let a = group * enum;", "enum", "variable.other"],
  ["param t: [color(hdr); 2]", "hdr", "support.constant"],
  ["param t: texture(clamp)", "texture", "support.type"],
  ...Object.keys(TEXTURE_OPTIONS).map((word) => [
    `t: texture(data, ${word})`,
    word,
    "support.constant",
  ]),
  ["surface S cutout 0.5 sides both {", "cutout", "keyword"],
  ["surface S cutout 0.5 sides both {", "sides", "keyword"],
  ["surface S on ground {", "on", "keyword"],
  ["surface S cutout 0.5 sides both {", "both", "support.constant"],
  ["  displace { normal }", "displace", "storage.type"],
  ["output edge = 1;", "output", "storage.type"],
  ["buffer ink { 1 }", "buffer", "storage.type"],
  ["buffer ink(repeat, nearest) {", "nearest", "support.constant"],
  ["buffer ink(repeat) scale 0.5 size vec2(4) {", "scale", "keyword"],
  ["buffer ink scale 0.5 size vec2(4) {", "size", "keyword"],
  ["buffer ink scale 0.5 size vec2(4) {", "vec2", "support.type"],
  ["buffer ink scale scale size 4 {", "scale", "variable.other"],
  ["buffer ink size 4 { size }", "size", "variable.other"],
  ...["cutout", "sides", "displace", "output", "buffer", "scale", "size"].map((word) => [
    `if ${word} { 1 }`,
    word,
    "variable.other",
  ]),
  ["light.color", "color", "variable.other.property"],
  ["scatter(p, reach: 1)", "reach", "variable.parameter"],
  ["scatter(p, reach: 1)", "scatter", "entity.name.function"],
  ["0..1.5", "..", "keyword.operator.range"],
  ["/// Doc", "Doc", "comment.line.documentation"],
  ["a */* b\nlet */ c", "let", "comment.block"],
  ...RESERVED_WORDS.map((word) => [word, word, "(keyword|storage|constant.language)"]),
  ...[...BUILT_IN_TYPES.keys()].map((type) => [`x: ${type}`, type, "support.type"]),
  ...Object.keys(INPUTS)
    .filter((name) => INPUTS[name].reach !== "compiler")
    .map((name) => [name, name, "variable.language"]),
])("in `%s`, `%s` is %s", (text, word, scope) => {
  expect(scopes(text)[text.lastIndexOf(word)]).toMatch(new RegExp(`^${scope}`));
});

test("it agrees with the compiler's lexer on every comment and number of the gallery", () => {
  for (const name of readdirSync("effects", { recursive: true, encoding: "utf8" }).filter((n) =>
    n.endsWith(".fx"),
  )) {
    const text = readFileSync(`effects/${name}`, "utf8");
    const { tokens, comments } = tokenize(text);
    const found = scopes(text);
    const wrong = [...tokens, ...comments].filter(({ tokenType, startOffset, image }) => {
      const own = found.slice(startOffset, startOffset + image.length);
      const is = (scope: string) => own.every((one) => one.startsWith(scope));
      const kind = is("comment") ? "Comment" : is("constant.numeric") ? "Number" : undefined;
      return kind !== ["Comment", "Number"].find((other) => other === tokenType.name);
    });
    expect(wrong.map(({ image }) => `${name}: ${image}`)).toEqual([]);
  }
});
