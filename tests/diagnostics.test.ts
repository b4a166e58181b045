import { describe, expect, test } from "vitest";
import { compile, formatDiagnostic } from "../src/index.ts";
import { effect } from "./support.ts";

/** Each diagnostic as its code, the text that it marks, and its hint. */
function report(source, options = {}) {
  return compile(source, { target: [], ...options }).diagnostics.map((d) => ({
    ...d,
    marked: d.lineText.slice(d.column - 1, d.endColumn - 1),
  }));
}

test("a diagnostic shows the place, the cause and the likely fix", () => {
  const source = `effect Snow {
  param flakeSize: float = 0.1;
  layer flakes {
    smoothstep(flake_size, 0, uv.x)
  }
}`;
  const { diagnostics, files } = compile(source, { fileName: "snow.fx" });
  expect(files).toEqual([]);
  expect(diagnostics.map((diagnostic) => formatDiagnostic(diagnostic))).toEqual([
    `error[unknown-name]: there is no \`flake_size\` here
 --> snow.fx:4:16
  |
4 |     smoothstep(flake_size, 0, uv.x)
  |                ^^^^^^^^^^ did you mean \`flakeSize\`?`,
  ]);
  expect(diagnostics[0].replacement).toBe("flakeSize");
});

describe("one mistake gives one error", () => {
  // A layer's body, declarations before the effect, and the error's code, marked text and wording.
  test.each([
    ["lerp(0, 1, uv.x)", "", "unknown-name", "lerp", "`mix`"],
    ["frac(uv.x)", "", "unknown-name", "frac", "`fract`"],
    ["float3(1, 0, 0)", "", "unknown-name", "float3", "`vec3`"],
    ["sin(iTime)", "", "unknown-name", "iTime", "`time`"],
    ["saturate(uv.x)", "", "unknown-name", "saturate", "clamp"],
    ["constructor", "", "unknown-name", "constructor", "there is no"],
    ["toString(1)", "", "unknown-name", "toString", "there is no"],
    ["stir(1, 2, 3)", "", "unknown-name", "stir", "there is no"],
    ["noise", "", "unknown-name", "noise", "is a function"],
    ["float x = 1.; x", "", "foreign-syntax", "float", "`let x = ...`"],
    ["f(1)", "float f(float x) { return x; }", "foreign-syntax", "float", "`fn`"],
    ["A", "#define A 1", "foreign-syntax", "#define", "`const"],
    ["for (int i = 0; i < 3; i++) { } 1", "", "foreign-syntax", "for", "0..n"],
    ["1.0f", "", "bad-literal", "1.0f", "`1.0`"],
    ["1e39", "", "bad-literal", "1e39", "too large"],
    ["#12345", "", "bad-literal", "#12345", "#rrggbb"],
    ["let n: int = 3000000000; n", "", "bad-literal", "3000000000", "does not fit"],
    ["uv.x – 0.5", "", "stray-character", "–", "en dash"],
    ["–0.5", "", "stray-character", "–", "en dash"],
    ["let snø = 1; 1", "", "stray-character", "ø", "part of a name"],
    ["let a = 1\n a", "", "syntax", "", "`;`"],
    ["let a = (1 + ; a", "", "syntax", ";", "expected a value"],
    ["let in = 1; 1", "", "syntax", "in", "keyword"],
    ["1 /* open", "", "syntax", "/*", "never closed"],
    ["let a: flaot = 1; a", "", "unknown-type", "flaot", "`float`"],
    ["uv.z", "", "unknown-member", "z", "`xy`"],
    ["scatter(uv, 1).distanse", "", "unknown-member", "distanse", "`distance`"],
    ["let a = 1; let a = 2; a", "", "duplicate-name", "a", "already"],
    ["1", "fn f(a: int) {} fn f(b: int) {}", "duplicate-name", "f", "parameter types"],
    ["let n: int = uv.x; n", "", "type-mismatch", "uv.x", "`int(uv.x)`"],
    ["let n = 3; for i in 0..n { } 1", "", "type-mismatch", "n", "`n: int`"],
    ["if uv.x { 1 } else { 0 }", "", "type-mismatch", "uv.x", "!= 0"],
    ["vec3(1) * #fff", "", "type-mismatch", "vec3(1) * #fff", ".rgb"],
    ["uv.x % 2", "", "type-mismatch", "uv.x % 2", "`mod"],
    ["float(uv < uv)", "", "type-mismatch", "uv < uv", "lessThan"],
    ["uv", "", "type-mismatch", "uv", "a layer is"],
    ["1", "fn f(x: float) { x }", "type-mismatch", "x", "-> float"],
    ["[[1]][0][0]", "", "bad-type", "[[1]]", "cannot hold arrays"],
    ["vec3(1, 2)", "", "bad-call", "vec3(1, 2)", "takes 3"],
    ["scatter(uv, reech: 1).random", "", "bad-call", "reech", "`reach`"],
    ["scatter(uv).random", "", "bad-call", "scatter(uv)", "`reach`"],
    ["sin(1, 2)", "", "bad-call", "2", "1 argument"],
    ["dot(uv, vec3(1))", "", "bad-call", "dot(uv, vec3(1))", "(vec2, vec3)"],
    ["let a = 1; a = 2; a", "", "immutable", "a", "`var`"],
    ["1", "fn f(x: float) { x += 1; }", "immutable", "x", "`inout`"],
    ["f(1); 1", "fn f(inout x: float) { x = 1; }", "immutable", "1", "only a variable"],
    ["var v = uv; v.xx = uv; v.x", "", "immutable", "v.xx", "twice"],
    ["uv.x;", "", "missing-value", ";", "remove"],
    ["1", "fn f(x: float) -> float { if x > 0 { return 1; } }", "missing-value", "f", "every path"],
    ["let a = if uv.x > 0 { 1 }; a", "", "missing-value", "if uv.x > 0 { 1 }", "`else`"],
    ["break; 1", "", "misplaced", "break;", "outside any loop"],
    ["return 1;", "", "misplaced", "return 1;", "last expression"],
    ["1", "fn f() { for light in lights { break; } }", "misplaced", "break;", "order"],
    [
      "1",
      "fn f() { for l in lights { let c = diffuse(l.color); } }",
      "misplaced",
      "diffuse",
      "outside",
    ],
    ["A", "const A = time;", "not-constant", "time", "when compiling"],
    [
      "f(1)",
      "fn f(x: float) -> float { g(x) } fn g(x: float) -> float { f(x) }",
      "recursion",
      "f",
      "itself",
    ],
    ["A", "const A = B; const B = A;", "recursion", "A", "itself"],
    ["1", "struct S { inner: S }", "recursion", "S", "itself"],
    ["normal", "", "needs-surface", "normal", "`surface`"],
    ["f()", "fn f() -> vec3 { diffuse(vec3(1)) }", "needs-surface", "f", "`surface`"],
    [
      "uv.x > 0.5 ? fwidth(uv.x) : 0",
      "",
      "varying-derivative",
      "fwidth(uv.x)",
      "before any branch",
    ],
    [
      "f(uv.x)",
      "fn f(x: float) -> float { if x > 0 { return 0; } dFdx(x) }",
      "varying-derivative",
      "dFdx(x)",
      "`return`",
    ],
  ])("%s %s", (body, declarations, code, marked, words) => {
    const found = report(effect(body, declarations));
    expect(found).toMatchObject([{ severity: "error", code, marked }]);
    expect(`${found[0].message} ${found[0].hint}`).toContain(words);
  });

  test.each([
    ["effect A { layer a blend mutliply { 1 } }", "unknown-blend", "mutliply"],
    ["effect A blend screen { layer a { 1 } }", "unknown-blend", "screen"],
    ["effect A { param m: mat2 = mat2(1); layer a { m[0].x } }", "bad-parameter", "mat2"],
    ["effect A { param t: texture = 1; layer a { sample(t, uv) } }", "bad-parameter", "1"],
    ["effect A { param p: float = 0 in 1..0; layer a { p } }", "bad-parameter", "1..0"],
    ["effect A { param p: float = time; layer a { p } }", "not-constant", "time"],
    [
      "effect A { let a = f(); let b = 1; fn f() -> float { b } layer x { a } }",
      "unknown-name",
      "b",
    ],
    ["effect A { }", "no-effect", "A"],
    ["effect A { layer a { 1 } } effect B { layer a { 1 } }", "misplaced", "B"],
    ["effect A { layer a { 1 }", "syntax", "{"],
    ["import { a } from “./a.fx”; effect A { layer x { a } }", "stray-character", "“", "”"],
    ["```fx\neffect A { layer a { 1 } }\n```", "stray-character", "```", "```"],
  ])("%s", (source, code, ...marks) => {
    expect(report(source)).toMatchObject(marks.map((marked) => ({ code, marked })));
  });
});

test("every error comes in one run, in the order of the file", () => {
  const source = `fn f(x: float) -> float { x + missing }
effect A {
  layer one { let a = 1 +; a * nope }
  layer two { f(uv) }
}`;
  expect(report(source).map(({ code, line }) => [code, line])).toEqual([
    ["unknown-name", 1],
    ["syntax", 3],
    ["unknown-name", 3],
    ["type-mismatch", 4],
  ]);
});

test.each([
  ["var sum = 0; for i in 0..4 { sum += i / 4; } sum", "integer-division"],
  ["[1, 2][5]", "clamped-index"],
  ["uv.x; 1", "unused-value"],
])("a warning leaves the output in place: %s", (body, code) => {
  const { diagnostics, files } = compile(effect(body), { target: "glsl" });
  expect(diagnostics).toMatchObject([{ severity: "warning", code }]);
  expect(files).toHaveLength(1);
});

test("a derivative is fine under a condition that all pixels share", () => {
  expect(report(effect("var w = 0; if time > 1 { w = fwidth(uv.x); } w"))).toEqual([]);
});

test("a DirectX effect file is told apart", () => {
  const source = `float4x4 World;
float4 PS(float2 uv : TEXCOORD0) : COLOR { return 1; }
technique Main { pass P0 { PixelShader = compile ps_2_0 PS(); } }`;
  expect(report(source)).toMatchObject([
    { code: "foreign-file", message: expect.stringContaining("DirectX") },
  ]);
});

describe("what a target cannot do is an error at its line, with the way round", () => {
  test.each([
    ["var x = uv.x; while x < 1 { x += 0.1; } x", ["glsl100"], "break"],
    ["var x = 0; for i in 0..int(pixel.x) { x += 0.1; } x", ["glsl100"], "min("],
  ])("%s", (body, targets, advice) => {
    expect(report(effect(body), { target: "glsl" })).toEqual([]);
    for (const target of targets) {
      const [first] = report(effect(body), { target });
      expect(first).toMatchObject({
        code: "unsupported",
        line: 4,
        hint: expect.stringContaining(advice),
      });
      expect(first.message).toContain("GLSL ES 1.00");
    }
  });

  test("a surface on Shadertoy", () => {
    const found = report("surface A { layer a { normal } }", { target: "shadertoy" });
    expect(found).toMatchObject([{ code: "unsupported", marked: "A" }]);
  });
});

describe("imports", () => {
  const withFiles = (files) => ({ fileName: "fx/main.fx", readFile: (path) => files[path] });

  test("a cycle is named file by file", () => {
    const files = {
      "fx/a.fx": 'import { b } from "../lib/b.fx"; fn a() -> float { b() }',
      "lib/b.fx": 'import { a } from "../fx/./a.fx"; fn b() -> float { a() }',
    };
    expect(report(effect("a()", 'import { a } from "./a.fx";'), withFiles(files))).toMatchObject([
      {
        code: "import-cycle",
        file: "lib/b.fx",
        message: expect.stringContaining("fx/a.fx -> lib/b.fx -> fx/a.fx"),
      },
    ]);
  });

  test("a missing file or name is one error, however often it is used", () => {
    const source = effect("ripple(1) + ripple(2)", 'import { ripple } from "./water.fx";');
    expect(report(source, withFiles({}))).toMatchObject([
      { code: "import-failed", marked: '"./water.fx"' },
    ]);
    expect(report(source, withFiles({ "fx/water.fx": "fn ripples() {}" }))).toMatchObject([
      { code: "import-failed", replacement: "ripples" },
    ]);
  });

  test("an error in an imported file is reported there", () => {
    const files = { "fx/a.fx": "\nconst A = nope;" };
    expect(report(effect("A", 'import { A } from "a.fx";'), withFiles(files))).toMatchObject([
      { file: "fx/a.fx", line: 2, marked: "nope" },
    ]);
  });
});

test("a message cannot carry a terminal's control codes from the source", () => {
  const [diagnostic] = compile(effect("nope // \u001b[2J")).diagnostics;
  expect(formatDiagnostic(diagnostic)).not.toContain("\u001b");
});
