import { describe, expect, test } from "vitest";
import { shadeOf } from "../src/ir/module.ts";
import { check } from "../src/check/check.ts";
import { generate } from "../src/render/generate.ts";
import { LIGHTS, sceneFor, type Scene } from "../targets/scene.ts";
import { pixels as pixelsOfShot, reference } from "./hosts/reference.ts";
import { render, renderAt } from "./hosts/render.ts";
import { build, effect } from "./support.ts";

const { fround } = Math;
const sceneOf = (width: number, height = width, more: Partial<Scene> = {}) =>
  sceneFor("effect", { width, height, ...more });
const checked = (text: string) => check({ name: "test.fx", text }).program!;

const pixels = (source: string, scene: Scene, shot = {}, options = {}) =>
  pixelsOfShot(source, { scene, ...shot }, options);

function expectNear(actual: readonly number[], expected: readonly number[]) {
  expected.forEach((value, i) => expect(actual[i]).toBeCloseTo(value, 4));
}

describe("arithmetic", () => {
  test("every step is rounded to 32 bits, and nothing is clamped", () => {
    const source = effect("vec3(uv.x * 0.1 + time, (uv.y + 16777216) - 16777216, -1 / uv.y)");
    const at = pixels(source, sceneOf(301, 3, { time: 1.7 }));
    for (const x of [0, 127, 128, 300]) {
      const u = fround((x + 0.5) / 301);
      const sum = fround(fround(u * fround(0.1)) + fround(1.7));
      expect(at(x, 2)).toEqual([sum, 0, fround(-1 / fround(2.5 / 3)), 1]);
    }
  });

  test("ints wrap, and uints keep their top bit", () => {
    const source = effect(`let i = int(pixel.x) + 2147483647;
      let u = uint(i) + uint(5);
      vec3(float(i + 1), float(u / uint(3) >> 8), u > uint(7) ? float(u) : 0)`);
    expect(pixels(source, sceneOf(1))(0, 0)).toEqual([-(2 ** 31), 2796202, 2 ** 31, 1]);
  });

  test("a float too large for an int saturates", () => {
    const source = effect("let x = uv.x * 1e10; vec3(int(x), int(-x), uint(-x))");
    expect(pixels(source, sceneOf(1))(0, 0)).toEqual([2 ** 31, -(2 ** 31), 0, 1]);
  });
});

describe("calls", () => {
  test.each([true, false])("arguments are copies, with the optimiser %s", (optimize) => {
    const source = effect(
      "var kept = uv.x; twice(kept); vec3(spoil(list, level), list[0] + level, kept)",
      `var list = [uv.x, 2];
      var level = uv.x;
      fn spoil(given: [float; 2], also: float) -> float { list[0] = 8; level = 16; given[0] + also }
      fn twice(inout x: float) { if x < 0 { return; } x *= 2; }`,
    );
    expect(pixels(source, sceneOf(2), {}, { optimize })(0, 0)).toEqual([0.5, 24, 0.5, 1]);
  });

  test("a very long function is cut into parts", () => {
    const lets = Array.from({ length: 4000 }, (_, i) => `let v${i + 1} = v${i}.yzwx + 1;`);
    const source = effect(`let v0 = vec4(uv, uv);\n${lets.join("\n")}\nv4000.xyz`);
    expect(pixels(source, sceneOf(2))(1, 0)).toEqual([4000.75, 4000.25, 4000.75, 1]);
  });
});

describe("the host's values", () => {
  const SOURCE = `effect E {
    param constructor: float = 2;
    param shift: vec2 = vec2(1, 2);
    param on: bool = false;
    param count: int = 1;
    layer a { vec3(constructor * count, shift.y + mouse.y, on ? resolution.x : -1) }
  }`;

  test("parameters take their defaults, or what the shot gives", () => {
    expect(pixels(SOURCE, sceneOf(3), { values: {} })(0, 0)).toEqual([2, 2, -1, 1]);
    const values = { shift: [0, -0.5], on: [1], count: [-4] };
    expect(pixels(SOURCE, sceneOf(3), { values, mouse: [0, 3] })(0, 0)).toEqual([-8, 2.5, 3, 1]);
  });

  test("a texture is filtered, repeats, and has its origin at the bottom left", () => {
    const rows = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 51];
    const textures = { image: { width: 2, height: 2, data: Uint8Array.from(rows) } };
    const read = (lookup: string, shot: object = { textures }) =>
      pixels(
        `effect E { param image: texture = black; layer a { ${lookup} } }`,
        sceneOf(1),
        shot,
      )(0, 0);
    expect(read("sample(image, vec2(0.25))")).toEqual([0, 0, 1, 1]);
    expect(read("sample(image, vec2(-3, 7.75))")).toEqual([0.5, 0.5, 0, 1]);
    expectNear(read("texel(image, ivec2(9, -9))"), [0, 0, 0, 0.2]);
    expect(read("sample(image, uv)", {})).toEqual([0, 0, 0, 1]);
  });

  test("a texture of floats keeps its range and its precision", () => {
    const data = Float32Array.of(9, -2, 1e-5, 1, 1, 0, 1e-5, 0);
    const source = "effect E { param image: texture = black; layer a { sample(image, uv) } }";
    const at = pixels(source, sceneOf(1), { textures: { image: { width: 2, height: 1, data } } });
    expect(at(0, 0)).toEqual([5, -1, fround(1e-5), 0.5]);
  });

  test.each([
    ["an odd side", 5, 1, [10, 20, 40, 80, 160], [[20, 104], [62]]],
    ["a side of one", 1, 4, [160, 80, 20, 10], [[15, 120], [67.5]]],
    ["two odd sides", 3, 3, [9, 0, 0, 0, 90, 0, 0, 0, 18], [[13]]],
  ])(
    "a mipmap of %s is the mean of what it covers, whatever the alpha",
    (_, width, height, reds, levels) => {
      const data = Float32Array.from(reds.flatMap((red, i) => [red, 0, 0, i % 2]));
      for (const [i, level] of levels.entries()) {
        const source = `effect E { param image: texture = black;
        layer a { sampleLevel(image, vec2(uv.x), ${i + 1}).rgb } }`;
        const at = pixels(source, sceneOf(level.length, 1), {
          textures: { image: { width, height, data } },
        });
        expectNear(
          level.map((_red, x) => at(x, 0)[0]),
          level,
        );
      }
    },
  );

  test("a texture that is called by another name keeps its options", () => {
    const image = { width: 2, height: 1, data: Float32Array.of(1, 0, 0, 1, 3, 0, 0, 1) };
    const source = `effect E { param a: texture = black; param b: texture(clamp) = black;
      fn edge(image: texture) -> float { let same = image; sample(same, vec2(0)).r }
      layer only { vec3(edge(a), edge(b), 0) } }`;
    expect(pixels(source, sceneOf(1), { textures: { a: image, b: image } })(0, 0)).toEqual([
      2, 1, 0, 1,
    ]);
  });

  test("bytes are clamped and rounded, with NaN as 0, and the alpha is straight", () => {
    const source = effect("vec4(7, 0.5, time / time, 0.25)");
    expect([...reference(source, { scene: sceneOf(1) }).data]).toEqual([255, 128, 0, 64]);
  });
});

describe("the stage", () => {
  /** A surface's result is made sRGB on its way out, so this undoes that first. */
  const shows = (value: string, scene: Scene, before = "") =>
    pixels(`surface S { layer a { ${before} toLinear((${value}) * 0.25 + 0.5) } }`, scene);
  const expectShown = (actual: number[], expected: number[]) =>
    expectNear(
      actual,
      expected.map((x) => x * 0.25 + 0.5),
    );

  test("the plane's shorter side spans -1..1", () => {
    expectShown(shows("position", sceneOf(8, 4))(7, 0), [1.75, -0.75, 0]);
  });

  test("the sphere faces the camera, with nothing round it", () => {
    const scene = sceneOf(33, 33, { on: "sphere" });
    expectShown(shows("position", scene)(16, 16), [0, 0, 0.9]);
    expectShown(shows("vec3(uv, 0)", scene)(16, 16), [0.5, 0.5, 0]);
    expectShown(shows("cross(tangent, bitangent) - normal", scene)(25, 8), [0, 0, 0]);
    const signs = "sign(vec3(uv - 0.5, tangent.z))";
    expectShown(shows(signs, scene)(25, 8), [1, -1, -1]);
    expect(shows("normal", scene)(2, 2)).toEqual([0, 0, 0, 0]);
  });

  test("there are two lights, and the point light fades with distance", () => {
    const sum =
      "var sum = vec3(0); for light in lights { sum += light.color * light.direction.z; }";
    const { distant, point } = LIGHTS;
    const expected = [0, 1, 2].map(
      (i) =>
        (distant.color[i] * distant.towards[2]) / Math.hypot(...distant.towards) +
        (point.color[i] * point.position[2]) / Math.hypot(...point.position) ** 3,
    );
    expectShown(shows("sum", sceneOf(1), sum)(0, 0), expected);
  });
});

describe("derivatives", () => {
  test("are taken within quads from the bottom left, up to an odd edge", () => {
    const source = effect("let v = pixel.x * pixel.x * pixel.y; vec3(dFdx(v), dFdy(v), fwidth(v))");
    const at = pixels(source, sceneOf(131, 3));
    for (const [x, y] of [
      [0, 0],
      [3, 1],
      [130, 2],
    ]) {
      const [across, up] = [2 * ((x & ~1) + 1) * (y + 0.5), (x + 0.5) ** 2];
      expect(at(x, y)).toEqual([across, up, across + up, 1]);
    }
  });

  test("can be taken of one another, and in a loop", () => {
    const source = effect(`var v = pixel.x;
      for i in 0..5 { v += dFdx(v) * pixel.x; }
      vec3(v, dFdy(dFdx(pixel.x * pixel.y * 3)), 0)`);
    expect(pixels(source, sceneOf(4))(2, 1)).toEqual([80, 3, 0, 1]);
  });

  test("can steer a loop that would never end on a wrong value", () => {
    const source = effect(`let stride = dFdx(pixel.x) / 65536;
      var turns = 0;
      var x = 0;
      while x < 1 { x += stride; turns += 1; }
      vec3(turns)`);
    expect(pixels(source, sceneOf(2))(1, 1)).toEqual([65536, 65536, 65536, 1]);
  });
});

describe("supersampling and backgrounds", () => {
  const draw = (source: string, options: object, scene = sceneOf(1)) => [
    ...render(checked(source), { scene, ...options }).data,
  ];

  test("samples are averaged as far as their alpha shows them", () => {
    const source = effect("uv.x < 0.25 ? vec4(9, 0.2, 0, 1) : vec4(0, 1, 1, 0)");
    expect(draw(source, { samples: 4 })).toEqual([255, 51, 0, 64]);
  });

  test.each([1, 2, 3])("a clear pixel keeps its colour, with %d samples a side", (samples) => {
    const source = effect("vec4(1, 1, 1, step(0.5, uv.x))");
    expect(draw(source, { samples }, sceneOf(2, 1))).toEqual([
      255, 255, 255, 0, 255, 255, 255, 255,
    ]);
  });

  // The left pixel divides by zero.
  test.each([
    ["clear", "layer a { vec3(0.5) } layer b opacity 0 * uv.x { vec3(1 / n) }"],
    ["clear and adds", "layer a { vec3(0.5) } layer b blend add opacity 0 * uv.x { vec3(0 / n) }"],
    [
      "clear at the bottom",
      "layer a { vec4(vec3(1 / n), 0 * uv.x) } layer b { vec4(vec3(0.5), 1 - 0 * uv.x) }",
    ],
    ["covered", "layer a { vec3(log(n)) } layer b opacity step(0, uv.x) { vec3(0.5) }"],
  ])("infinity does not show from a layer that is %s", (_, layers) => {
    const source = `effect A { let n = floor(uv.x * 2); ${layers} }`;
    expect(draw(source, {}, sceneOf(2, 1))).toEqual([128, 128, 128, 255, 128, 128, 128, 255]);
  });

  test("whole numbers are clamped before they are averaged, and floats are not", () => {
    const program = checked(effect("uv.x < 0.5 ? vec3(3, 0.3, -1) : vec3(0, 0.3, 0)"));
    const at = (depth) => [...renderAt(depth, program, { scene: sceneOf(1), samples: 2 }).data];
    expect(at(16)).toEqual([32768, 19661, 0, 65535]);
    expect(at(32)).toEqual([1.5, fround(0.3), -0.5, 1]);
  });

  test.each([1, 3])("a picture wider than a strip has no seam, with %d a side", (samples) => {
    const program = checked(effect("vec3(floor(pixel), 0)"));
    const { data } = renderAt(32, program, { scene: sceneOf(4101, 5), samples });
    const isWrong = (_, i: number) =>
      data[i * 4] !== i % 4101 || data[i * 4 + 1] !== 4 - Math.floor(i / 4101);
    expect(Array.from({ length: 4101 * 5 }).findIndex(isWrong)).toBe(-1);
  });

  test("a pixel keeps its place and its size", () => {
    const source = effect("vec3(uv.y, dFdx(pixel.x) / 5, resolution.y / 15)");
    const rows = [5, 3, 1].flatMap((sixths) => [(sixths * 255) / 6, 51, 51, 255]);
    draw(source, { samples: 3 }, sceneOf(1, 3)).forEach((byte, i) =>
      expect(Math.abs(byte - rows[i])).toBeLessThanOrEqual(0.5),
    );
  });

  test.each([
    ["normal", [133, 82, 204, 255]],
    ["add", [153, 102, 255, 255]],
    ["multiply", [102, 82, 204, 255]],
  ])("the %s blend meets a background", (blend, expected) => {
    const source = `effect E blend ${blend} { layer a { vec4(1, 0, 0, 0.2) } }`;
    expect(draw(source, { background: [0.4, 0.4, 1] })).toEqual(expected);
  });
});

describe("a pixel that never finishes", () => {
  const draw = (source: string) => () => reference(source, { scene: sceneOf(2) });

  test.each([
    ["an empty loop", "\nwhile true {}\n1"],
    [
      "a loop among others",
      "var x = uv.x; for i in 0..9999 {\nwhile x >= 0 {\nx = fbm(vec2(x)); } } x",
    ],
    ["a loop of derivatives", "var x = uv.x;\nwhile time < 1 { x += dFdx(x * x); }\nx"],
    ["a loop after a derivative", "var x = uv.x; let d = dFdy(x);\nwhile x < 1 { x += d; }\nx"],
    ["a count without end", "var x = uv.x;\nfor i in 0..2000000000 { x = fract(x * x + 0.3); }\nx"],
  ])("stops at the line of %s", (_, body) => {
    expect(draw(effect(body))).toThrow(/error\[endless\]: this loop.*\n *--> effect\.fx:5:1\n/);
  });

  test("stops in 2^40 nested calls", () => {
    const levels = Array.from(
      { length: 40 },
      (_, i) => `fn f${i + 1}(x: float) -> float { f${i}(f${i}(x)) }`,
    );
    const source = effect("f40(uv.x)", `fn f0(x: float) -> float { x * x }\n${levels.join("\n")}`);
    expect(draw(source)).toThrow(/error\[endless\]: this function[^]*\| fn f\d+/);
  });

  test("is not one beside the picture", () => {
    const source = effect("var x = 0; while x < 1 { x += step(uv.x, 1) * step(uv.y, 1); } vec3(x)");
    expect(pixels(source, sceneOf(3))(2, 2)).toEqual([1, 1, 1, 1]);
  });

  test("is not one that is merely slow, however many there are", () => {
    const source = effect("var n = int(pixel.x); while n < 40000000 { n += 1; } vec3(float(n))");
    expect(pixels(source, sceneOf(3))(2, 2)).toEqual([4e7, 4e7, 4e7, 1]);
  });

  test("still has its result split, on any target", () => {
    let parameters = 0;
    const inspect = (_, program) => (parameters = shadeOf(program).parameters.length);
    generate(checked(effect("while true {} 1")), { scene: sceneOf(1) }, { inspect });
    expect(parameters).toBe(4);
    expect(build(effect("while true {} 1"), { target: "rsl" }).files[0].text).not.toContain("vec4");
  });
});
