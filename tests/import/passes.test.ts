// Whole Shadertoy exports, and other shaders with several passes.
import { describe, expect, test } from "vitest";
import { importGlsl } from "../../src/import/index.ts";
import { compile } from "../../src/index.ts";
import { buffer, cubeA, exportOf, forest, keyboard, london, rgbaNoise } from "./exports.ts";
import { colorOf, inMain, report } from "./support.ts";

const asJson = { fileName: "a.json" };
const RED = inMain("o = vec4(1, 0, 0, 1);");

async function imported(text: string, fileName = "a.json") {
  const result = await importGlsl(text, { fileName });
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return { ...result, effect: compile(result.text, { target: [] }).effect };
}

describe("a Shadertoy export", () => {
  const one = JSON.parse(exportOf({ Image: [RED] }, { name: "Red" }));

  test.each([one, [one], { Shader: one }, { shaders: [one] }])("is read in form %#", (json) => {
    expect(colorOf(JSON.stringify(json), asJson)).toEqual([1, 0, 0, 1]);
  });

  test.each([
    [
      JSON.stringify({ shaders: [one, one] }),
      'holds 2 shaders, and an effect is one: "Red", "Red"',
    ],
    ['{"name": "a package"}', "no Shadertoy export"],
    ["null", "no Shadertoy export"],
    ['{"renderpass": [', "not JSON"],
    ['{"renderpass": [{"type": "image", "code": 3}]}', "needs a known `type`, and `code`"],
    [exportOf({ A: [RED] }), "no Image tab"],
    [exportOf({ A: [""], Image: [RED] }), "the Buffer A tab has no `mainImage`"],
  ])("that is not one shader gets an answer: %#", (text, words) => {
    expect(report(text, asJson)).toMatchObject([{ message: expect.stringContaining(words) }]);
  });

  test("has its errors in the tab's own lines, and those of Common once", () => {
    const tabs = {
      Common: ["\nfloat f() { return lost; }"],
      A: [RED],
      Image: [inMain("o.x = gone;")],
    };
    expect(report(exportOf(tabs), asJson)).toMatchObject([
      { file: "a.json (Common)", line: 2, marked: "lost" },
      { file: "a.json (Image)", line: 3, marked: "gone" },
    ]);
  });

  test("keeps its title, author and licence as a comment", async () => {
    const info = { id: "abc123", name: "Soft\nrings", username: "someone" };
    const { text } = await imported(exportOf({ Image: [`${RED}\n/* License: MIT */`] }, info));
    expect(text).toMatch(
      /^\/\/ "Soft rings" by someone\n\/\/ https:.*\/abc123\n\/\/ License: MIT\n[^]*effect SoftRings/,
    );
  });

  test("has what its tabs share once, and what they do not under two names", async () => {
    const { text, effect } = await imported(
      exportOf({
        Image: [inMain("o = twice(look(p)) * gain();", "float gain() { return 3.; }"), buffer("A")],
        Common: [
          `// About all of it.

          vec4 twice(vec4 c) { return c * 2.; }
          vec4 look(vec2 p) { return texelFetch(iChannel0, ivec2(p), 0); }`,
        ],
        A: [inMain("o = twice(look(p)) * gain();", "float gain() { return 2.; }"), buffer("A")],
      }),
    );
    expect(text.match(/fn (?:twice|look|gain)\w*|About all/g).sort()).toEqual([
      "About all",
      "fn gain",
      "fn gainImage",
      "fn look",
      "fn twice",
    ]);
    expect(effect.buffers).toMatchObject([{ name: "bufferA", hasMemory: true }]);
  });

  test("has one parameter for an image that two channels read", async () => {
    const code = inMain("o = texture(iChannel0, p) + texture(iChannel1, p);");
    const { effect } = await imported(
      exportOf({ Image: [code, london(), london({ vflip: "false" })] }),
    );
    expect(effect.parameters).toMatchObject([{ name: "london" }]);
  });

  describe("a function that is passed a flipped channel", () => {
    const HELPERS = `// About inner.
vec4 inner(sampler2D s, vec2 p) { return texture(s, p); }
vec4 outer(sampler2D s, vec2 p) { return inner(s, p * 2.); }
vec4 own(sampler2D s, vec2 p) { return texture(iChannel0, p); }
`;
    const channels = [london({ vflip: "false", filter: "mipmap" }), london({ filter: "mipmap" })];
    const functionsIn = (text: string) => text.match(/(?<=fn )(?:inner|outer|own)\w*/g).sort();
    const drawing = (body: string) =>
      imported(exportOf({ Image: [HELPERS + inMain(body), ...channels] }));

    test("is written once, under its own name and comment", async () => {
      const { text } = await drawing("o = outer(iChannel0, p) + own(iChannel0, p);");
      expect(functionsIn(text)).toEqual(["inner", "outer", "own"]);
      expect(text).toMatch(/About inner\.\nfn inner\(.*\n +sampleFlipped\(s, p\)/);
    });

    test("has a copy if it is passed a plain one too", async () => {
      const { text } = await drawing("o = outer(iChannel0, p) + inner(iChannel1, p);");
      expect(functionsIn(text)).toEqual(["inner", "innerFlipped", "outer", "own"]);
      expect(text).toMatch(/fn outer\(.*\n +innerFlipped\(/);
    });

    test("stays apart from its plain self in another pass", async () => {
      const { text } = await imported(
        exportOf({
          Common: [HELPERS.replace(/vec4 own.*/, "")],
          A: [inMain("o = outer(iChannel0, p);"), channels[0]],
          Image: [
            inMain("o = outer(iChannel0, p) + texelFetch(iChannel1, ivec2(p), 0);"),
            channels[1],
            buffer("A"),
          ],
        }),
      );
      expect(functionsIn(text)).toEqual(["inner", "innerImage", "outer", "outerImage"]);
      expect(text).toMatch(/fn inner\(.*\n +sampleFlipped\(s, p\)/);
      expect(text).toMatch(/fn innerImage\(.*\n +sample\(s, p\)/);
      expect(text).toMatch(/layer image[^]*outerImage\(/);
    });
  });

  test("says which image each input needs", async () => {
    const body = `o = texture(iChannel0, p) + texture(iChannel1, p.xyy) + texture(iChannel2, p) + texture(iChannel3, p);`;
    const { diagnostics, effect } = await imported(
      exportOf({ Image: [inMain(body), london(), forest(), keyboard(), rgbaNoise()], Sound: [""] }),
    );
    expect(effect.parameters.map(({ name }) => name)).toEqual([
      "london",
      "forest",
      "keyboard",
      "rgbaNoiseMedium",
    ]);
    expect(diagnostics.map(({ message, hint }) => `${message}; ${hint}`)).toEqual(
      [/"London".*--set london=/, /"Forest".*panorama/, /blank/, /stands in/, /no sound/].map(
        (words) => expect.stringMatching(words),
      ),
    );
  });

  test.each([
    ["false", "vec2(37, 17)"],
    ["true", "vec2(37, 239)"],
  ])("has noise whose green repeats its red, with vflip %s", (vflip, offset) => {
    const body = `vec4 a = textureLod(iChannel0, p / 256., 0.), b = textureLod(iChannel0, (p + ${offset}) / 256., 0.);
      o = vec4(a.r, a.r - b.g, a.b - b.a, 1);`;
    const text = exportOf({ Image: [inMain(body), rgbaNoise({ vflip, wrap: "repeat" })] });
    const numbers = colorOf(text, asJson, { width: 4, height: 4 });
    expect(new Set(numbers.filter((_, i) => i % 4 === 0)).size).toBeGreaterThan(12);
    expect(numbers.filter((x, i) => i % 4 > 0 && i % 4 < 3 && Math.abs(x) > 1e-4)).toEqual([]);
  });

  test("keeps a buffer's last value where it discards", () => {
    const text = exportOf({
      A: [
        inMain("if (iFrame > 5) discard; o = texelFetch(iChannel0, ivec2(p), 0) + iTimeDelta;"),
        buffer("A"),
      ],
      Image: [inMain("o = texelFetch(iChannel0, ivec2(p), 0) * 60.;"), buffer("A")],
    });
    expect(colorOf(text, asJson, { time: 0.5 })[0]).toBeCloseTo(6, 4);
  });

  test.each([
    ["texture(iChannel0, p)", true],
    ["vec4(fwidth(p), p)", false],
    ["texture(iChannel1, p)", false],
  ])("after a buffer's `discard`, %s is skipped: %s", async (value, isSkipped) => {
    const { text } = await imported(
      exportOf({
        A: [
          inMain(`if (p.x > 5.) discard; o = ${value};`),
          buffer("A"),
          london({ filter: "mipmap" }),
        ],
        Image: [inMain("o = texelFetch(iChannel0, ivec2(p), 0);"), buffer("A")],
      }),
    );
    expect(/discarded\w* = true;\s*return;/.test(text)).toBe(isSkipped);
  });

  test("has Cube A's faces where OpenGL has them", () => {
    const text = exportOf({
      Cube: ["void mainCubemap(out vec4 o, vec2 p, vec3 from, vec3 to) { o = vec4(to, 1); }"],
      Image: [
        inMain(
          "vec3 d = normalize(sin(p.x * vec3(1, 2.3, 3.7))); o = vec4(texture(iChannel0, d).xyz - d, 1);",
        ),
        cubeA(),
      ],
    });
    const errors = colorOf(text, asJson, { width: 24 }).filter((_, i) => i % 4 < 3);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.002);
  });
});

describe("an ISF shader", () => {
  const isf = (header, body = "gl_FragColor = vec4(1.);") =>
    `/*${JSON.stringify(header)}*/ void main() { ${body} }`;

  test("has a buffer for each pass, which reads only what that pass does", async () => {
    const PASSES = [
      { TARGET: "a", WIDTH: "max(floor($WIDTH / 3.0), 1.0)", HEIGHT: "$HEIGHT * min(0.5, 1)" },
      { TARGET: "b", WIDTH: 2, FLOAT: true },
      {},
    ];
    const body = `if (PASSINDEX == 0) gl_FragColor = vec4(2., .501, -1., 1.);
      else gl_FragColor = PASSINDEX == 1 ? IMG_THIS_PIXEL(a) * 3. : IMG_THIS_PIXEL(b);`;
    const { effect } = await imported(isf({ PASSES }, body), "a.fs");
    expect(effect.buffers).toMatchObject([
      { name: "a", scale: [expect.closeTo(1 / 3), 0.5], size: [0, 0], reads: [], hasMemory: false },
      { name: "b", scale: [0, 1], size: [2, 0], reads: ["a"], hasMemory: false },
    ]);
    expect(colorOf(isf({ PASSES }, body))).toEqual([3, expect.closeTo((3 * 128) / 255, 5), 0, 1]);
  });

  test("has an enum for a list, which a number still sets", async () => {
    const list = {
      NAME: "mode",
      TYPE: "long",
      VALUES: [0, 1, 2],
      LABELS: ["Soft Edge", "2x", "in"],
      DEFAULT: 1,
    };
    const shader = isf({ INPUTS: [list] }, "gl_FragColor = vec4(float(mode), 0., 0., 1.);");
    expect((await imported(shader, "a.fs")).text).toMatch(
      /enum Mode \{\s*softEdge,\s*option2x,\s*in_/,
    );
    const redFor = (set) => colorOf(shader, { set })[0];
    expect([{}, { mode: "2" }, { mode: "softEdge" }].map(redFor)).toEqual([1, 2, 0]);
  });

  test("has the rectangle of each image", () => {
    const INPUTS = [{ NAME: "photo", TYPE: "image" }];
    expect(colorOf(isf({ INPUTS }, "gl_FragColor = _photo_imgRect;"))).toEqual([0, 0, 1, 1]);
  });

  test("reads sound as a blank texture", () => {
    expect(report(isf({ INPUTS: [{ NAME: "beat", TYPE: "audioFFT" }] }))).toMatchObject([
      { severity: "warning", message: expect.stringContaining("blank") },
    ]);
  });
});

test("glslCanvas's buffers and GLSL Sandbox's backbuffer are buffers", async () => {
  const { effect } = await imported(
    `uniform sampler2D u_buffer0, backbuffer;
    void main() {
      #ifdef BUFFER_0
      gl_FragColor = vec4(.25);
      #else
      gl_FragColor = texture2D(u_buffer0, vec2(.5)) + texture2D(backbuffer, vec2(.5));
      #endif
    }`,
    "a.frag",
  );
  expect(effect.buffers).toMatchObject([
    { name: "u_buffer0", reads: [] },
    { name: "backbuffer", reads: ["u_buffer0", "backbuffer"] },
  ]);
});

test("a derivative where pixels part ways is right wherever they do not", async () => {
  const shader = inMain("if (p.x > 2.) o = vec4(dFdx(p.x * 3.), fwidth(p * p), 1);");
  const { text, diagnostics } = await imported(shader, "a.frag");
  expect(diagnostics).toMatchObject([{ code: "varying-derivative", severity: "warning", line: 3 }]);
  expect(colorOf(shader, {}, { width: 4, height: 2 }).slice(4, 12)).toEqual([
    0, 0, 0, 1, 3, 6, 2, 1,
  ]);
  expect(compile(text, { target: "wgsl" }).files[0].text).toContain(
    "diagnostic(off, derivative_uniformity);",
  );
  const byHand = compile(text.replaceAll("@divergent", ""), { target: [] });
  expect(byHand.diagnostics[0]).toMatchObject({ code: "varying-derivative", severity: "error" });
});
