// What the importer writes, and what it says.
import { describe, expect, test } from "vitest";
import { format } from "../../src/format/format.ts";
import { glsl, importGlsl } from "../../src/import/index.ts";
import { preprocess } from "../../src/import/read/preprocess.ts";
import { sceneFor } from "../../targets/scene.ts";
import { referenceFloats } from "../hosts/reference.ts";
import { build } from "../support.ts";
import { CONSTRUCTS, shaderOf } from "./constructs.ts";
import { colorOf, inMain, report } from "./support.ts";

test("an effect is named after its file, without the accents", async () => {
  const { text } = await importGlsl(inMain("o = vec4(1);"), { fileName: "café-noir.glsl" });
  expect(text).toContain("effect CafeNoir {");
});

test("an export inside a Markdown fence is told so", async () => {
  const { diagnostics } = await importGlsl("```json\n{}\n```", { fileName: "a.json" });
  expect(diagnostics).toMatchObject([{ line: 1, message: expect.stringContaining("Markdown") }]);
});

test("the file reads as if it had been written in Spangle", async () => {
  const shader = `// Rings, by nobody.

#ifdef GL_ES
precision mediump float;
#endif

#define RINGS 4 // how many
#define TURN(a) mat2(cos(a), sin(a), -sin(a), cos(a))

uniform vec2 u_resolution;
uniform float u_time;
uniform float u_width; // = 0.25; How wide a ring is.

struct Ring { float radius; /* from the centre */ };

/* One soft ring. */
float ring(in vec2 p, Ring r) {
    p *= TURN(u_time);
    return abs(length(p) - r.radius); // unsigned
}

void main() {
    vec2 st = gl_FragCoord.xy/u_resolution.xy-.5;
    float light = 0.0;

    // Outwards.
    for (int i = 1; i <= RINGS; ++i)
        light += step(ring(st, Ring(float(i) / 8.)), u_width);
    gl_FragColor = vec4(vec3(light), 1.);
}`;
  expect((await importGlsl(shader, { fileName: "art/soft-rings.frag" })).text)
    .toMatchInlineSnapshot(`
      "// Rings, by nobody.

      const RINGS: int = 4; // how many

      fn TURN(a: float) -> mat2 {
        mat2(cos(a), sin(a), -sin(a), cos(a))
      }

      struct Ring {
        /* from the centre */
        radius: float,
      }

      /* One soft ring. */
      fn ring(p: vec2, r: Ring) -> float {
        var p = p;
        p *= TURN(time);
        abs(length(p) - r.radius) // unsigned
      }

      effect SoftRings {
        /// How wide a ring is.
        param u_width: float = 0.25;

        layer image {
          let st = pixel / resolution - 0.5;
          var light = 0;

          // Outwards.
          for i in 1..RINGS + 1 {
            light += step(ring(st, Ring(float(i) / 8)), u_width);
          }
          vec4(vec3(light), 1)
        }
      }
      "
    `);
});

test.each(Object.keys(CONSTRUCTS))("%s come out formatted", async (name) => {
  const { text } = await importGlsl(shaderOf(CONSTRUCTS[name]));
  expect(await format(text)).toBe(text);
});

test.each([
  "for (float x = 0.; x < 1.; x += .1) o += x;",
  "for (float x = -1.; x <= 1.; x += .5) o += x;",
  "int i; for (i = 0; i < 4; i++) o += .1; for (i = 2; i < 4; i++) o *= p.x;",
  "for (int i = 9; i > 0; i -= 2) o += float(i);",
  "for (float i = 0.; i++ < 9.;) o += i;",
  "for (int i = 0; i < 9 && o.x < p.x; i++) o += .1;",
  "for (float a = 0.; a < TAU; a += TAU / 7.) o += sin(a);",
])("WebGL 1 can run %s", (loop) => {
  expect(report(inMain(loop, "#define TAU 6.283"), { target: "glsl100" })).toEqual([]);
});

test("FXC is told not to unroll a loop of calls that is no range", () => {
  const shader = inMain(
    "for (; o.w++ < 99.;) o.x += wave(o.x + p.x);",
    "float wave(float x) { for (int i = 0; i < 9; i++) x = sin(x) + x; return x; }",
  );
  const [file] = build(shader, { fileName: "a.frag", translate: glsl(), target: "unity" }).files;
  expect(file.text).toContain("[loop] while");
});

describe("the preprocessor", () => {
  const run = (text: string, files = {}) =>
    preprocess([{ name: "a/main.frag", text }], { readFile: (path) => files[path] })
      .tokens.map((t) => t.text)
      .join(" ");

  test.each([
    ["#define P(x) [x]\nUP(1) P(1) P", "UP ( 1 ) [ 1 ] P"],
    ["#define x x + 1\n#define f(a) a\nf(x) f(f(x))", "x + 1 x + 1"],
    ["#define H(x) -x\n#define G H\nG(1.) G\n(2.)", "- 1. - 2."],
    ["#define N -1.0\n#define f 2\n2.0-N 1.f", "2.0 - - 1.0 1.f"],
    ["#define P (x)\n#define Q() q\nP Q()", "( x ) q"],
    ["#define J(a, b) a##b\nJ(x, 1) J(, y) J((1, 2), )", "x1 y ( 1 , 2 )"],
    ["#if 3/2 == 1 && 0x10 == 020 && (2 || 0) == 1\na\n#else\nb\n#endif", "a"],
    ["#if 1\n#else\nb\n#endif\n#if 0\n#elif defined X || !defined(Y)\nc\n#elif 1\nd\n#endif", "c"],
    ["#if 0\n#if ?\n#error no\n#endif\n#else\na\n#endif", "a"],
    ["#define A 1 \\\r\n + 2 /* a\nb */ + 3\r\nA fl\\\noat __LINE__", "1 + 2 + 3 float 5"],
    ["\ufeff#define A 1\n#undef A\nA\u00a0// A \\\nB", "A"],
  ])("%j", (text, tokens) => expect(run(text)).toBe(tokens));

  test("includes files relative to the one that asks", () => {
    const files = { "a/lib/x.glsl": '#pragma once\n#include "../y.glsl"\nx', "a/y.glsl": "y" };
    expect(run('#include "lib/x.glsl"\n#include "./lib/x.glsl"\nz', files)).toBe("y x z");
  });
});

describe("an error points into the GLSL", () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `#define M${i + 1} M${i} + M${i}`).join(
    "\n",
  );
  // A shader, and the error's code, marked text and wording.
  test.each([
    [inMain("o = vec4(tme);", "float time;"), "unknown-name", "tme", "`time`"],
    [inMain("o = vec4(uv, 0, 1);"), "unknown-name", "uv", "there is no"],
    [inMain("o = vec4(noise(p));"), "unknown-name", "noise", "no function"],
    [inMain("o = BAD(2.);", "#define BAD(x) vec4(x * y)"), "unknown-name", "BAD(2.)", "`y`"],
    [inMain("vec3 c = p * 2.;"), "type-mismatch", "p * 2.", "expected a `vec3`"],
    [inMain("o = vec4(sin(p.q));"), "unknown-member", "p.q", "`q`"],
    [inMain("o = vec4(sin(p + o));"), "type-mismatch", "p + o", "does not work"],
    [inMain("o = vec4(min(p, o));"), "bad-call", "min(p, o)", "no `min` takes (vec2, vec4)"],
    [inMain("o = vec4(1)\nreturn;"), "syntax", "return", "expected `;`"],
    [inMain("o = vec4(p.x – 1.);"), "stray-character", "–", "en dash"],
    [`\`\`\`glsl\n${inMain("o = vec4(1);")}\n\`\`\``, "stray-character", "```", "Markdown"],
    [inMain("o.x = f(1.);", "float f(float x) { return f(x); }"), "recursion", "f(x)", "itself"],
    [inMain("o.x = f(1.);", "float f(float x);"), "unknown-name", "f", "never defined"],
    ...[
      ["texture(iChannel0)", "no `texture` takes (texture)"],
      ["texture2D(p, p)", "no `texture2D` takes (vec2, vec2)"],
      ["texture(iChannel0, p.x)", "no `texture` takes (texture, float)"],
      ["texture(iChannel0, p, 0., 1.)", "no `texture` takes (texture, vec2, float, float)"],
      ["textureLod(iChannel0, p)", "no `textureLod` takes (texture, vec2)"],
      ["texelFetch(iChannel0, p, 0)", "no `texelFetch` takes (texture, vec2, int)"],
    ].map(([call, message]) => [inMain(`o = ${call};`), "bad-call", call, message]),
    [
      inMain("o = texture(v, p.xyx);", "uniform sampler3D v;"),
      "unsupported",
      "sampler3D",
      "3D texture",
    ],
    [inMain("") + inMain(""), "unsupported", "mainImage", "several passes"],
    [
      inMain("o = texture(backbuffer, p);", "uniform sampler2D backbuffer;"),
      "unsupported",
      "backbuffer",
      "no pass",
    ],
    ["vec2 mainSound(int n, float t) { return vec2(0); }", "unsupported", "mainSound", "sound"],
    ["void main() { gl_Position = vec4(0); }", "unsupported", "gl_Position", "vertex"],
    [
      '/*{ "INPUTS": [{ "NAME": "a", "TYPE": "smell" }] }*/ void main() {}',
      "unsupported",
      "/*",
      "smell",
    ],
    [
      '/*{ "PASSES": [{ "TARGET": "a", "WIDTH": "$HEIGHT" }, {}] }*/ void main() {}',
      "unsupported",
      "/*",
      "a share of",
    ],
    ['/*{ "INPUTS": [ }*/ void main() {}', "syntax", "/*", "not JSON"],
    ["// Nothing.", "no-effect", "", "no code"],
    ["void main() {}", "missing-value", "main", "never sets"],
    ["#if 1\nfloat x;", "syntax", "if", "#endif"],
    ["#error too old", "syntax", "error too old", "too old"],
    ['#include "gone.glsl"', "import-failed", '"gone.glsl"', "no file gone.glsl"],
    ['#include "a.frag"', "import-cycle", '"a.frag"', "including itself"],
    [`#define M0 1.\n${doubling}\nfloat x = M40;`, "limit", "M40", "macros expand"],
    [inMain(`o.x = ${"(".repeat(600)}1.${")".repeat(600)};`), "limit", "(", "nested"],
  ])("%#", (shader, code, marked, words) => {
    const found = report(shader, { readFile: (path) => (path === "a.frag" ? shader : undefined) });
    expect(found).toMatchObject([{ severity: "error", file: "a.frag", code, marked }]);
    expect(`${found[0].message} ${found[0].hint}`).toContain(words);
  });

  test("even when a target finds it", () => {
    const found = report(inMain("while (o.x < p.x) o.x += 1.;"), { target: "glsl100" });
    expect(found).toMatchObject([{ code: "unsupported", line: 3, marked: "while (o.x < p.x)" }]);
  });
});

test("what cannot be imported does no harm in a function that is never called", async () => {
  const unused =
    "vec4 sky(sampler3D s) { return vec4(0); } vec4 lit() { float a[2][2]; return texture(iChannel0, vec2(1)); }";
  const { text, diagnostics } = await importGlsl(inMain("o = p.xyxy;", unused));
  expect(diagnostics).toEqual([]);
  expect(text).toContain("// `sky` was left out: a 3D texture cannot be imported.");
  expect(text).not.toContain("iChannel0");
});

test("a transition may call a helper of its own `mainImage`", async () => {
  const { text, diagnostics } = await importGlsl(`
    vec4 mainImage(vec2 p) { return getToColor(p * ratio); }
    vec4 transition(vec2 p) { return mix(getFromColor(p), mainImage(p), progress); }`);
  expect(diagnostics).toEqual([]);
  expect(text).toContain("param progress: float");
});

test("an ISF header gives parameters with their defaults, ranges and labels", () => {
  const INPUTS = [
    { NAME: "level", TYPE: "float", DEFAULT: 0.25, MIN: 0, MAX: 2, LABEL: "How\nbright */" },
    { NAME: "mode", TYPE: "long", DEFAULT: 1, VALUES: [0, 1, 2] },
    { NAME: "tint", TYPE: "color", DEFAULT: [1, 0.5, 0, 1] },
    { NAME: "time", TYPE: "bool", DEFAULT: true },
    { NAME: "spare", TYPE: "point2D", DEFAULT: [3, 4] },
    { NAME: "inputImage", TYPE: "image" },
  ];
  const shader = `/*${JSON.stringify({ INPUTS }).replace("*/", "*\\/")}*/ void main() {
    gl_FragColor = IMG_THIS_PIXEL(inputImage) + tint * level * float(mode);
    if (time) gl_FragColor.b = TIME * isf_FragNormCoord.x / RENDERSIZE.x;
  }`;
  const options = { fileName: "a.fs", translate: glsl() };
  expect(build(shader, options).effect.parameters).toMatchObject([
    { name: "level", kind: "float", value: [0.25], range: [0, 2], doc: "How\nbright */" },
    { name: "mode", kind: "int", value: [1], range: [0, 2] },
    { name: "tint", kind: "color", value: [1, 0.5, 0, 1] },
    { name: "time2", kind: "bool", value: [1] },
    { name: "spare", kind: "vec2", value: [3, 4] },
    { name: "inputImage", kind: "texture" },
  ]);
  const scene = sceneFor("effect", { width: 1, height: 1, time: 1.5 });
  expect([...referenceFloats(shader, { scene }, options)].slice(0, 3)).toEqual([0.25, 0.125, 0.75]);
});

test("an ISF input without a default starts in its range, and an imported image keeps its path", () => {
  const INPUTS = [
    { NAME: "zoom", TYPE: "float", MIN: 1, MAX: 10 },
    { NAME: "mode", TYPE: "long", VALUES: [2, 3] },
    { NAME: "turn", TYPE: "float", MIN: -1, MAX: 1 },
  ];
  const shaderWith = (PATH: string) =>
    `/*${JSON.stringify({ INPUTS, IMPORTED: { grain: { PATH } } })}*/ void main() { gl_FragColor = vec4(1); }`;
  const { effect } = build(shaderWith("art/grain.png"), { fileName: "a.fs", translate: glsl() });
  expect(effect.parameters).toMatchObject([
    { value: [1] },
    { value: [2] },
    { value: [0] },
    { name: "grain", path: "art/grain.png" },
  ]);
  expect(report(shaderWith('a"; //'))).toMatchObject([{ code: "bad-parameter" }]);
});

test.each(['"DESCRIPTION": "Plain"', '"IMPORTED": {}'])("%s alone makes an ISF header", (field) => {
  expect(
    colorOf(`/*{ ${field} }*/ void main() { gl_FragColor = isf_FragNormCoord.xyxy; }`),
  ).toEqual([0.5, 0.5, 0.5, 0.5]);
});

describe("a uniform's default", () => {
  const read = (uniform: string) =>
    build(inMain("", `uniform ${uniform}`), { fileName: "a.frag", translate: glsl() });

  test.each([
    ["int x = 16777217;", [16777217], ""],
    ["float x = 0.123456789;", [Math.fround(0.123456789)], ""],
    ["ivec2 x = ivec2(1.5, 2.5);", [1, 2], ""],
    ["vec3 x = vec3(normalize(vec2(0, 2)), 1) * 2.;", [0, 2, 2], ""],
    ["int x; // = 0x1f", [31], ""],
    ["float x; //=-.5f - how far", [-0.5], "- how far"],
    ["float x; // = 2 ; // how far", [2], "how far"],
    ["vec2 x; // = vec2(2)", [2, 2], ""],
    ["bvec2 x /* = bvec2(false, true) */;", [0, 1], ""],
    ["float x; // ==== Lights", [0], "==== Lights"],
  ])("is read from %s", (uniform, value, doc) => {
    const { effect, diagnostics } = read(uniform);
    expect(diagnostics).toEqual([]);
    expect(effect.parameters).toMatchObject([{ value, doc }]);
  });

  test.each(["1.0/3.0", "2.5 * PI", "1 + 2", "PI", "vec3(1./3.)", "vec3(1, 2)", "sqrt(4.)"])(
    "is not guessed from the comment `= %s`",
    (text) => {
      const { effect, diagnostics } = read(`vec3 x; // = ${text}`);
      expect(diagnostics).toMatchObject([{ severity: "warning", code: "stand-in" }]);
      expect(effect.parameters).toMatchObject([{ value: [0, 0, 0], doc: `= ${text}` }]);
    },
  );
});

test.each([
  ["a loop that it guards", "if (p.x < 1.) discard; for (float x = 0.; x < 1.; x -= p.x) o += x;"],
  ["its caller's loop", "while (p.x < 1.) drop();"],
  ["no loop that takes a derivative", "drop(); for (int i = 1; i < 9; i *= 2) o += edge(p.x);"],
])("`discard` ends %s", (_, body) => {
  const helpers = "void drop() { discard; } float edge(float x) { return fwidth(x); }";
  expect(colorOf(inMain(body, helpers))).toEqual([0, 0, 0, 0]);
});

test.each([
  "float far = 3e9; for (float i = 0.; i < far; i++)",
  "int far = 2147483647; for (int i = 0; i <= far; i++)",
  "uint far = 0xffffffffu; for (uint i = 0u; i < far; i++)",
])("a limit too large for a range still lets the loop run: %s", (header) => {
  expect(colorOf(inMain(`${header} if (++o.r > 2.) break;`))).toEqual([3, 0, 0, 1]);
});

test("the shader's own overloads take none of a built-in function's calls", async () => {
  const own = `float pow(float x, int n) { return 7.; } float ceil(float x) { return 9.; }
    float max(float a, float b, float c) { return max(a, max(b, c)); }`;
  const body = "o.r = pow(3., 2.); o.g = pow(3., 2); for (float i = 0.; i < p.x; i++) o.b++;";
  expect(colorOf(inMain(body, own))).toEqual([9, 7, 1, 1]);
  expect((await importGlsl(inMain(body, own))).text).toContain("fn max(");
});

test("a prefix operator takes only its own operand", () => {
  const body =
    "uint u = uint(p.x) + 2u; o.r = float(-u / 2u >> 30); o.g = float(~u * 2u & 7u); o.b = half_(); ";
  expect(colorOf(inMain(body, "float half_() { return -1. + 3. * .5; }"))).toEqual([1, 2, 0.5, 1]);
});

test("desktop GLSL's ints become floats where they meet them", () => {
  const shader = inMain(
    "int i = 3; float half_ = 1; o.rgb = vec3(i / 2., half_ / 4, max(i, 2.) / 4);",
  );
  expect(colorOf(shader)).toEqual([1.5, 0.25, 0.75, 1]);
});

describe("a constant has the compiler's value", () => {
  test.each([
    ["int(length(vec2(3, 4)))", 5],
    ["int(mod(7., 4.))", 3],
    ["int(pow(-2., 3.)) + 10", 2],
    ["(ivec2(1, 2) * 3).y", 6],
    ["SIZES[1]", 4],
    ["int((mat2(2.) * vec2(1, 3)).y)", 6],
    ["Box(2, 7).high", 7],
  ])("in the array length %s", (length, count) => {
    const declarations = "const int SIZES[] = int[](2, 4); struct Box { int low, high; };";
    const body = `float a[${length}]; o.r = float(a.length()); o.g = float(${length});`;
    expect(colorOf(inMain(body, declarations))).toEqual([count, count, 0, 1]);
  });

  test("in a loop's bound", () => {
    const body = "for (float t = pow(-2., 3.); t < 0.; t += .7) o.r++;";
    expect(colorOf(inMain(body))[0]).toBe(12);
  });

  test("unless it is infinite", () => {
    expect(colorOf(inMain("o.rg = min(FAR, 2.);", "const vec2 FAR = vec2(1) / 0.;"))).toEqual([
      2, 2, 0, 1,
    ]);
  });
});

describe("a sine hash", () => {
  const HASHES = [
    "vec3(fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453))",
    "vec3(fract(43758.5 * sin(vec2(dot(p, vec2(127.1, 311.7)), dot(p.xyx, vec3(269.5, 183.3, 1))))), .5)",
    "fract(cos(p.x + p.y * 57.) * vec3(4375.5, 2257.1, 1964.3))",
    "mod(sin(p.xyx * 3. + p.yxy * 71.) * BIG + .5, 1.)",
  ];
  const shaderWith = (value: string) =>
    inMain(`o.rgb = ${value};`, "const float BIG = 1e4; float hash(vec2 p, int n) { return 0.; }");

  test.each(HASHES)("%s is kept, with a warning", async (hash) => {
    const { text, diagnostics } = await importGlsl(shaderWith(hash));
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "sine-hash", line: 3 }]);
    expect(text).toMatch(/sin\(|cos\(/);
  });

  test.each(HASHES)("%s is replaced by evenly spread numbers on request", async (hash) => {
    const { text, diagnostics } = await importGlsl(shaderWith(hash), { portableHash: true });
    expect(diagnostics).toEqual([]);
    expect(text).not.toMatch(/sin\(|cos\(/);
    build(text, { target: ["glsl100", "rsl"] });
    const floats = referenceFloats(text, { scene: sceneFor("effect", { width: 48, height: 48 }) });
    const quarters = [0, 0, 0, 0];
    for (let i = 0; i < floats.length; i += 4) quarters[Math.floor(floats[i] * 4)]++;
    for (const count of quarters) expect(Math.abs(count - 576)).toBeLessThan(90);
  });

  test("does not hide what the functions inside it go on to read and change", () => {
    const declarations = `float seed, left; float next(); float rest() { return left; }
      float noise() { return fract(sin(next() + rest()) * 43758.5); }
      float next() { return ++seed; }`;
    const body =
      "next(); left = 6.; for (float i = 0.; i < rest(); i++) left--; o.rg = vec2(seed, left);";
    expect(colorOf(inMain(body, declarations))).toEqual([1, 3, 0, 1]);
  });

  test("is not seen in a wave", () => {
    expect(report(shaderWith("vec3(fract(sin(p.x) * 8.), sin(p.y) * 500., 0)"))).toEqual([]);
  });
});
