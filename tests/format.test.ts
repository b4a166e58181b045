import { readFileSync, readdirSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIBRARY_SOURCES, INTERNAL_SOURCES } from "../effects/std/index.ts";
import { createLexer, parse } from "../grammar/parse.ts";
import { listDeclarations } from "../src/check/library.ts";
import { FormatError, format } from "../src/format/format.ts";
import { build } from "./support.ts";

const lexer = createLexer();
const lex = (text: string) => lexer.tokenize(text);
const compiled = (text: string) =>
  build(text, { target: "glsl" })
    .files.map((file) => file.text)
    .join("");

const EVERY_FORM = `struct Pair {
  /// The first.
  a: float,
  b: [vec2; 2],
}

enum Shape { round, square }
enum Side {
  /// The near one.
  near,
  far,
}

const TURN = mat2(0.8, -0.6, 0.6, 0.8);
var count: int;

fn nothing() {}

fn bend(inout v: vec2, by: float = 1 + 2) -> float {
  v *= TURN * by;
  while count < 3 && !(v.x > 4) {
    count++;
    if count == 2 {
      continue;
    } else if count > 7 {
      break;
    }
  }
  nothing();
  return - -v.x;
}

/// All of it.
surface Forms blend normal cutout gain * 0.5 sides both {
  param gain: float = 0.5 in 0. .. 1.5;
  param ink: color = #ff8800;
  group "Pieces // all" {
    /// Their outline.
    param shape: Shape = Shape.round;

    param dyes: [color(hdr); 2] = [#f00, #00f];
    param sprite: texture(clamp, nearest) = white;
  }
  group "None" {}

  /// For hosts.
  output edge = uv.x;
  output tone: color = ink;

  displace { normal * gain }

  layer flat { ink }

  layer rest blend screen opacity gain for size, i in [1, 2, -3] {
    var p = uv;
    let pair = Pair(a: bend(p, by: size), b: [p, uv]);
    let side = if p.x > 0.5 { 1 } else { 2 };
    for k in 0..i + 1 {
      p += { k * 0.1 };
    }
    p.x < 0.1 ? pair.b[i].x : p.y < 0.2 ? side : (pair.a + p.y) * gain - size / 2
  }
}
`;

describe("layout", () => {
  test.each([
    ["every form", EVERY_FORM],
    ["nothing", ""],
    ["only a comment", "// one\n\n/* two */\n"],
    ["an ignored item", "// prettier-ignore\nconst  A = [ 1,\n   2 ];\n"],
    ["a matrix written in columns", "const M = mat2(\n  1, 2,\n  3, 4,\n);\n"],
    ["Windows line ends and a byte-order mark", "\ufeff// a\r\nconst A = 1;\r\n"],
    ["a comment past the margin", `const A = f(1, 2); // ${"long ".repeat(30)}end\n`],
    ["comments in a list", "const A = [\n  1, // one\n  // two\n  f(/* a */ 2 /* b */),\n];\n"],
    ["a struct's `;` that a comment is about", "struct S {\n  a: int,\n}; // why\n"],
    ["comments in an empty block", "fn f() { // why\n  // not\n}\n"],
  ])("keeps %s", async (_, text) => {
    expect(await format(text)).toBe(text);
  });

  const [a, b, c] = ["a", "b", "c"].map((letter) => letter.repeat(40));
  test.each([
    ['import{a,b,}from"./x.fx";', 'import { a, b } from "./x.fx";\n'],
    ["struct S{a:int;b:int};", "struct S {\n  a: int,\n  b: int,\n}\n"],
    ["fn f(){\n\n\nx=1;\n\n\n\nreturn}", "fn f() {\n  x = 1;\n\n  return;\n}\n"],
    [`let x=${a}+${b}*2-${c};`, `let x =\n  ${a} +\n  ${b} * 2 -\n  ${c};\n`],
    [`let x=f(${a},${b},k:${c});`, `let x = f(\n  ${a},\n  ${b},\n  k: ${c},\n);\n`],
    [`let x=${a}?${b}:${c};`, `let x = ${a}\n  ? ${b}\n  : ${c};\n`],
    [
      `effect E{layer ${a} blend add opacity ${b}*0.25{1}}`,
      `effect E {\n  layer ${a}\n    blend add\n    opacity ${b} * 0.25\n  { 1 }\n}\n`,
    ],
    [
      `let x=[${"1000,".repeat(20)}];`,
      `let x = [\n ${" 1000,".repeat(16)}\n ${" 1000,".repeat(4)}\n];\n`,
    ],
    [
      "surface S sides both cutout(0.5){displace{\nnormal}}",
      "surface S sides both cutout (0.5) {\n  displace {\n    normal\n  }\n}\n",
    ],
    [
      `surface ${a} cutout ${b}*0.25 sides both{}`,
      `surface ${a}\n  cutout ${b} * 0.25\n  sides both\n{}\n`,
    ],
    ["struct S{a:int/* c */;b:int}", "struct S {\n  a: int /* c */,\n  b: int,\n}\n"],
    ["enum E{a,b,};", "enum E { a, b }\n"],
    ["enum E{/// First.\na,b}", "enum E { /// First.\n  a,\n  b,\n}\n"],
    [`enum E{${a},${b},${c}}`, `enum E {\n  ${a},\n  ${b},\n  ${c},\n}\n`],
    [
      'effect E{group"A"{param t:texture( data,clamp, )=black;}}',
      'effect E {\n  group "A" {\n    param t: texture(data, clamp) = black;\n  }\n}\n',
    ],
    [
      `effect E{param t:texture(data)="${a}${b}";}`,
      `effect E {\n  param t: texture(data) = "${a}${b}";\n}\n`,
    ],
    [
      `let x=[${"#102030,".repeat(12)}];`,
      `let x = [\n ${" #102030,".repeat(11)}\n  #102030,\n];\n`,
    ],
    ["fn f(){\n/**\n* a\n*/\nx}", "fn f() {\n  /**\n   * a\n   */\n  x\n}\n"],
  ])("lays out %s", async (text, expected) => {
    expect(await format(text)).toBe(expected);
  });

  test("refuses a syntax error with the compiler's diagnostic", async () => {
    const error = await format("const A = ;", "a.fx").catch((error) => error);
    expect(error).toBeInstanceOf(FormatError);
    expect(error.diagnostics).toMatchObject([{ code: "syntax", file: "a.fx", column: 11 }]);
  });

  test("takes a sum of 20,000 terms", async () => {
    const text = await format(`const A = ${Array(20_000).fill("1").join("+")};`);
    expect(text.split("+")).toHaveLength(20_000);
  });
});

describe("with any space and comments between the tokens", () => {
  const programs = readdirSync("tests/programs")
    .filter((name) => name.endsWith(".fx"))
    .map((name) => readFileSync(`tests/programs/${name}`, "utf8"))
    .filter((text) => !/^import /m.test(text));
  const withSemicolons = EVERY_FORM.replace(
    "float,\n  b: [vec2; 2],\n}",
    "float; b: [vec2; 2]; };",
  );
  const gap = fc.oneof(
    { weight: 24, arbitrary: fc.constantFrom(" ", " ", "\t", "\n", "\n\n\n") },
    fc
      .array(fc.constantFrom("\n", "\n\n", "// @\n", "/// @\n", "/* @ */", "/* @\n  more */"))
      .map((parts) => ` ${parts.join(" ")} `),
  );
  const scrambled = fc
    .tuple(
      fc.oneof(fc.constantFrom(EVERY_FORM, withSemicolons), fc.constantFrom(...programs)),
      fc.array(gap, { minLength: 1, maxLength: 97, size: "max" }),
      fc.constantFrom(0, 12, 30),
    )
    .map(([text, gaps, stretch]) => {
      let comments = 0;
      const words = lex(text).tokens.map(({ image }, i) => {
        // Long names make lines break.
        const word = /^(p|v|cell|size|pair)$/.test(image) && text === EVERY_FORM;
        return gaps[i % gaps.length] + image + (word ? "_".repeat(stretch) : "");
      });
      return (words.join("") + gaps[0]).replaceAll("@", () => `note ${comments++}`);
    });

  /** Tokens and comments in order, without the separators that are optional. */
  function sequence(text: string) {
    const { tokens, groups } = lex(text);
    return [...tokens, ...groups.comments]
      .sort((a, b) => a.startOffset - b.startOffset)
      .map(({ image }) => image)
      .filter((image) => image !== "," && image !== ";");
  }

  const numRuns = Number(process.env.SPANGLE_RUNS ?? 150);
  const seed = Number(process.env.SPANGLE_SEED ?? 1);

  test("every comment stays between its tokens, and a second run changes nothing", async () => {
    await fc.assert(
      fc.property(scrambled, async (text) => {
        const once = await format(text);
        expect(sequence(once)).toEqual(sequence(text));
        expect(await format(once)).toBe(once);
      }),
      { numRuns, seed },
    );
  });

  test("the compiled output is the same, comments and all", async () => {
    await fc.assert(
      fc.property(scrambled, async (text) => {
        expect(compiled(await format(text))).toBe(compiled(text));
      }),
      { numRuns: Math.ceil(numRuns / 3), seed },
    );
  });
});

describe("a comment on an `else if`", () => {
  const chain = (comment: string) => `effect E { layer a {
    var x = uv.x;
    if x < 0.1 { x = 1; } else if x < 0.2 { ${comment} x = 2; } else { x = 3; }
    x
  } }`;

  test("stays with it through formatting", async () => {
    const text = chain("/* second */");
    expect(compiled(text)).toMatch(/\/\/ second\n *else if \(x < 0.2\)/);
    expect(compiled(await format(text))).toBe(compiled(text));
  });

  test("changes no token of the output", () => {
    const code = (text: string) => compiled(text).replaceAll(/\/\/.*|\s/g, "");
    expect(code(chain("/* second */"))).toBe(code(chain("")));
  });
});

test("the library's index finds each declaration of formatted text, whole", async () => {
  const long = "x".repeat(60);
  const awkward = `const A = ${long} + ${long};const B = f(${long}, ${long});
    fn c(${long}: int, ${long}: int) { 1;\n\n 2 } fn d() { 1 }`;
  for (const text of [awkward, ...Object.values({ ...LIBRARY_SOURCES, ...INTERNAL_SOURCES })]) {
    const formatted = await format(text);
    const declared = (text: string) =>
      parse({ name: "", text }).declarations.map(({ start, end }) => text.slice(start, end));
    const listed = [...listDeclarations({ formatted }).values()].flat();
    expect(listed.flatMap(({ source }) => declared(source.text)).sort()).toEqual(
      declared(formatted).sort(),
    );
  }
});

test("any number of comments can stand together, up to the limit on a file's length", async () => {
  const text = `${"//\n".repeat(200_000)}const A = 1;\n`;
  expect((await format(text)) === text).toBe(true);
  await expect(format(text + text)).rejects.toThrow("more than 1000000 characters");
});
