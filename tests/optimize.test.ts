// What the optimiser does to the output. That it changes no picture is for `random/` and `parity/`.
import { describe, expect, test } from "vitest";
import { referenceFloats } from "./hosts/reference.ts";
import { build, effect } from "./support.ts";

const SLOW = `fn slow(p: vec2) -> float {
  var sum = 0;
  for i in 1..9 { sum += sin(p.x * i) * cos(p.y * i) + sqrt(abs(p.x - i)) / 40; }
  sum
}`;

/** The entry function's GLSL on one line, once the picture is known to be unchanged. */
function shade(source) {
  const scene = { width: 12, height: 12, time: 1, on: "plane" };
  const [fast, plain] = [true, false].map((optimize) =>
    referenceFloats(source, { scene }, { optimize }).map((x) => x + 0),
  );
  expect(fast).toEqual(plain);
  const [{ text }] = build(source, { target: "glsl" }).files;
  return /vec4 shade\([^]*?\n}/
    .exec(text)[0]
    .replaceAll(/\/\/.*/g, "")
    .replaceAll(/\s+/g, " ");
}

const layers = (text) => shade(`${SLOW} effect A { param amount: float = 0.5; ${text} }`);
const calls = (text) => text.split("slow(").length - 1;

test("output holds only what it uses, with constants worked out", () => {
  const source = effect(
    "let unused = noise(uv); vec3(uv.x * (1 / 4 + twice(2)))",
    `${SLOW} fn twice(x: float) -> float { 2 * x }`,
  );
  expect(shade(source)).toContain("uv.x * 4.25");
  expect(build(source, { target: "glsl" }).files[0].text).not.toMatch(/noise|slow|twice|unused/);
});

describe("a guard is there only where it may be needed", () => {
  test.each([
    ["sqrt(uv.x)", "sqrt(max(uv.x, 0.0))"],
    ["smoothstep(2 / resolution.y, 0, uv.x)", "1.0 - smoothstep(0.0, 2.0 / u_resolution.y, uv.x)"],
    ["sqrt(dot(uv, uv) + fract(time))", "sqrt(dot(uv, uv) + fract(u_time))"],
    ["pow(uv.x, 1.5)", "pow(abs(uv.x), 1.5)"],
    ["pow(length(uv), 1.5)", "pow(length(uv), 1.5)"],
    ["pow(uv.x, 3)", "uv.x * uv.x * uv.x"],
    ["smoothstep(0.2, 0.8, uv.x)", " smoothstep(0.2, 0.8, uv.x)"],
    ["smoothstep(0.8, 0.2, uv.x)", "1.0 - smoothstep(0.2, 0.8, uv.x)"],
    ["smoothstep(uv.y, 0.2, uv.x)", "portableSmoothstep("],
    [
      "let r = fract(uv.y); smoothstep(r - 0.1, r + 0.1, uv.x)",
      " smoothstep(r - 0.1, r + 0.1, uv.x)",
    ],
    // Far enough out, adding 0.1 changes nothing, and the edges meet.
    ["smoothstep(uv.y - 0.1, uv.y + 0.1, uv.x)", "portableSmoothstep("],
    ["var s = 1; for i in 0..4 { s += fract(uv.x * i); s *= 1.5; } log(s)", "log(s)"],
    ["var s = 1; for i in 0..4 { s *= fract(uv.x * i); } log(s) + sqrt(s)", "log(max(s, "],
    ["var s = 1; for i in 0..4 { s += uv.x; } sqrt(s)", "sqrt(max(s, "],
    ["var s = -1; for i in 0..4 { s *= 2; } sqrt(s + 1)", "sqrt(max(s + "],
    // A GPU's 3 / 3 can be a hair over 1.
    ["sqrt(1 - clamp(uv.x, 0, 3) / 3)", "sqrt(max("],
    ["let a = [uv.x, 1]; var s = 0; for i in 0..2 { s += a[i]; } s", "a[i]"],
    ["let a = [uv.x, 1]; var s = 0; for i in 0..3 { s += a[i]; } s", "a[min(i, 1)]"],
  ])("%s", (body, printed) => expect(shade(effect(body))).toContain(printed));
});

test.each([
  ["layer a { vec3(uv, 0) } layer b { uv.x }", true],
  ["layer a { vec4(uv, 0, 1) }", true],
  ["layer a opacity 1 + length(uv) for x in [1, 2] { vec3(x) }", true],
  ["param c: color = #fff; layer a { c }", false],
  ["layer a opacity 0.5 { vec3(1) }", false],
  ["param n: int = 2; layer a for i in 0..n { vec3(1) }", false],
])("%s is opaque: %s", (body, opaque) => {
  expect(build(`effect A { ${body} }`, { target: [] }).effect.opaque).toBe(opaque);
});

test("layers under an opaque one go, unless it looks at them", () => {
  expect(calls(layers("layer a { slow(uv) } layer b { vec3(uv, 0) }"))).toBe(0);
  expect(calls(layers("layer a { slow(uv) } layer b { vec3(below.a) }"))).toBe(1);
});

test.each([
  "layer b opacity step(0.5, uv.x) { var sum = 0; for i in 0..2 { sum += slow(uv + i); } vec3(sum) }",
  "layer b blend add opacity amount { vec3(slow(uv)) }",
  "layer b { let detail = slow(uv); smoothstep(0.5, 0.2, uv.y) * detail }",
  "layer b { vec3(mix(0.2, slow(uv), max(uv.x - 0.5, 0))) }",
])("costly work is skipped where its mask is zero: %s", (layer) => {
  expect(
    layers(`layer a opacity 0.5 { vec3(uv, 0) } layer c { vec4(uv, 1, 1) * (1 + below) } ${layer}`),
  ).toMatch(/if \(\w+ != 0\.0\) \{[^}]*slow\(/);
});

test("a layer with an alpha of its own is skipped too, over what may be infinite", () => {
  const layer = "layer b opacity step(0.5, uv.x) { vec4(uv, 1, slow(uv)) }";
  for (const under of ["vec3(1 / uv.x)", "vec4(1 / uv, 1, uv.y)"])
    expect(layers(`layer a { ${under} } ${layer}`)).toMatch(/if \(\w+ != 0\.0\) \{[^}]*slow\(/);
});

test.each([
  ["a derivative", "layer b opacity step(0.5, uv.x) { fwidth(slow(uv)) }"],
  ["cheap work", "layer b opacity step(0.5, uv.x) { vec3(sin(uv.y)) }"],
  [
    "work that is needed elsewhere",
    "let s = slow(uv); layer b opacity step(0.5, uv.x) { vec3(s) } layer c { s }",
  ],
])("%s gets no branch", (_, layer) => {
  expect(layers(`layer a { vec3(uv, 0) } ${layer}`)).not.toContain("if (");
});

describe("a costly call is skipped where its range cannot change the result", () => {
  const RAMPS = {
    "a ridge": "fill(uv.y - 0.2 - 0.3 * fbm(uv * 4), 0.02)",
    "a falling ramp": "smoothstep(0.1, 0, uv.y - 0.3 * fbm(uv * 4))",
    "a factor of either sign": "smoothstep(0.4, 0.5, uv.x + (fbm(uv * 4) - 0.5) * (amount - 0.8))",
    "two uses under two masks": `let n = fbm2(uv * 4); let near = step(uv.x, 0.6);
      vec3(n.x * near, pow(n.y * near, 2), smoothstep(0.8, 0.9, uv.x + n.y * 0.1))`,
    "a choice": "let n = fbm(uv * 4); uv.x < 0.5 ? uv.y : n * n",
  };
  test.each(Object.entries(RAMPS))("%s", (_, body) => {
    expect(layers(`layer a { ${body} }`)).toMatch(/isUnseen \? \S+ : fbm/);
  });

  test.each(
    Object.entries({
      "a use that always shows": "let n = fbm(uv * 4); smoothstep(0, 0.1, uv.y - n) + n",
      "a neighbour that reads it":
        "let n = fbm(uv * 4); fwidth(n) * step(0.5, uv.x) + step(0.5, uv.x) * n",
      "a ramp that it always crosses": "smoothstep(0.4, 0.6, fbm(uv * 4))",
      "a mask that is not known yet":
        "let n = fbm(uv * 4); var m = 0; for i in 0..3 { m += step(uv.x, i * 0.2); } n * m + n * m * m",
    }),
  )("but not with %s", (_, body) => {
    expect(layers(`layer a { ${body} }`)).not.toContain("isUnseen");
  });
});

test("a mask is found behind a layer's `let`s, its blend and a function that keeps zero", () => {
  const glow =
    "let near = step(uv.x, 0.4); let light = vec3(uv, 1) * slow(uv) * near; expose(light)";
  const text = layers(`layer a { vec3(uv, 0) } layer b blend screen { ${glow} }`);
  expect(text).toMatch(/if \(near != 0.0\) {.*slow\(.*blendScreen\([^}]*}/);
});

describe("a sparse layer is skipped between its shapes", () => {
  const STAR = "let shape = (1 + hash(uv * 9)) * step(uv.x, 0.4); let tint = hash3(uv * 7);";

  test.each(["screen", "exclusion"])(
    "when blended with %s, though no one factor is costly",
    (mode) => {
      const star = `${STAR} expose(tint * shape)`;
      expect(layers(`layer a { vec3(uv, 0) } layer b blend ${mode} { ${star} }`)).toMatch(
        /mask = step\(uv.x, 0.4\); if \(mask != 0.0\) {.*hash\(.*\* mask;.*hash3\(.*blend[^}]*}/,
      );
    },
  );

  test("when its alpha is a part of its colour's vector", () => {
    const cloud = "vec4(vec3(slow(uv)), smoothstep(0.5, 0.6, uv.x) * uv.y)";
    expect(layers(`layer a { vec3(uv, 0) } layer b { ${cloud} }`)).toMatch(
      /if \(mask != 0.0\) {[^}]*slow\(/,
    );
  });

  test("within the switch that a parameter is", () => {
    const glow = `${STAR} tint * shape * amount`;
    expect(layers(`layer a { vec3(uv, 0) } layer b blend add { ${glow} }`)).toMatch(
      /if \(u_amount != 0.0\) {[^}]*if \(mask != 0.0\) {[^}]*hash3\(/,
    );
  });

  test("by the mask as it was, not as it would be later", () => {
    const body = `var x = uv.x; let early = uv.y * step(x, 0.5); x = 1 - x;
      var sum = x; sum += slow(uv) * (early * 2); sum`;
    expect(layers(`layer a { ${body} }`)).toMatch(/step\(x, 0.5\); x = 1.0 - x;/);
  });
});

test("a costly call is shared between layers, and made before a loop that does not change it", () => {
  expect(calls(layers("layer a { let p = uv * 3; slow(p) } layer b { slow(uv * 3) / 2 }"))).toBe(1);
  expect(calls(layers("var p = uv; layer a { slow(p) } layer b { p.x += 1; slow(p) }"))).toBe(2);
  expect(layers("layer a for k in [0.1, 0.2] { slow(uv) * k }")).toMatch(/slow\(.*for \(/);
  expect(layers("layer a for k in [0.1, 0.2] { slow(uv + k) }")).toMatch(/for \(.*slow\(/);
});

test("a library function is fitted to the constants that every call passes", () => {
  const [{ text }] = build(effect("hash(uv * 9, seed: 3)"), { target: "glsl" }).files;
  expect(text).toMatch(/float hashFixedSeed\(vec2 \w+\)/);
});

describe("a heavy loop over a constant list becomes a call for each item", () => {
  const heavy = "slow(uv * k) + slow(uv + k) + slow(uv.yx * k) + slow(uv - i)";
  const loop = (list, rest = "") =>
    `layer a { var sum = 0; for k, i in ${list} { sum = sum / 2 + ${heavy}; ${rest} } sum }`;

  test("that takes what the body uses", () => {
    expect(layers(loop("[0.5, 2, 3, 4]"))).toContain(
      "eachK(uv, 0.5, 0, sum); eachK(uv, 2.0, 1, sum); eachK(uv, 3.0, 2, sum);",
    );
  });

  test.each([
    ["is not constant", loop("[0.5, 2, 3, time]")],
    ["is long", loop(`[${"1, ".repeat(20)}]`)],
    ["is left early", loop("[0.5, 2, 3, 4]", "if sum > 1 { break; }")],
    ["is light", "layer a for k in [0.1, 0.2, 0.3] { uv.x * k }"],
  ])("unless it %s", (_, text) => expect(layers(text)).toContain("for ("));
});

test.each([
  [1, "layer a { diffuse(normal) } layer b blend add { specular(normal, 0.2) }"],
  [
    1,
    "layer a { let d = diffuse(normal); let n = tilted(uv); d + specular(n, uv.x) + diffuse(n) }",
  ],
  [2, "layer a { let d = diffuse(normal); specular(normal, d.r) + diffuse(view) }"],
  [2, "layer a { var n = normal; let d = diffuse(n); n = tilted(uv); d + specular(n, 0.2) }"],
  [2, "layer a { diffuse(normal) + (uv.x < 0.5 ? specular(normal, 0.2) : vec3(0)) }"],
])("the lights are gone over %i times in %s", (times, body) => {
  const source = `surface A { ${body} }`;
  shade(source);
  expect(build(source, { target: "glsl" }).files[0].text.match(/>= u_lightCount/g)).toHaveLength(
    times,
  );
});

test.each([
  ["vec2(0)", false, false],
  ["vec2(1 + length(uv))", true, false],
  ["uv", true, true],
])("noise with a period of %s wraps: %s, and asks whether to: %s", (period, wraps, asks) => {
  const source = effect(`fbm(uv * 4, period: ${period})`);
  shade(source);
  const [{ text }] = build(source, { target: "glsl" }).files;
  expect([text.includes("mod("), text.includes("period > 0.0")]).toEqual([wraps, asks]);
});

test("a small program's octaves become calls, but not a large one's, nor any for FXC", () => {
  const octaves = (copies, target) => {
    const sum = Array.from({ length: copies }, (_, i) => `fbm2(uv + ${i}, period: uv).x`).join(
      " + ",
    );
    return build(effect(sum), { target }).files[0].text.includes("eachOctave");
  };
  expect([octaves(1, "glsl"), octaves(9, "glsl"), octaves(1, "unity")]).toEqual([
    true,
    false,
    false,
  ]);
});

describe("a loop counts in floats", () => {
  const loop = (range, use) =>
    shade(effect(`var sum = 0; for i in ${range} { sum += ${use}; } vec3(sum)`));

  test("where it is long and its counter is only used as one", () => {
    expect(loop("0..800", "sin(uv.x * i)")).toContain("(float i = 0.0; i < 800.0; i++)");
    expect(loop("0..800", "{ let x = float(i); x * x }")).toContain("(float x = 0.0;");
  });

  test("where its length is not known, and the counter is given a float's name", () => {
    const open = loop("0..int(fract(time) * 9)", "{ let x = float(i); x * x }");
    expect(open).toContain("(float x = 0.0;");
    const short =
      "let count: int = 15; var sum = 0; for i in 0..count { let x = float(i); sum += sin(x * uv.x); } sum";
    expect(shade(effect(short))).not.toContain("(float x = 0.0;");
  });

  test.each([
    ["0..8", "sin(uv.x * i)"],
    ["0..800", "uv.x * i + float(i & 3)"],
    ["16777200..16777300", "uv.x * i"],
    ["0..int(time)", "uv.x * i"],
  ])("but not for %s with %s", (range, use) => expect(loop(range, use)).toContain("(int i ="));
});

describe("an array's zeros", () => {
  const fill = (range, body) =>
    shade(effect(`var a: [float; 4]; for i in ${range} { ${body} } vec3(a[int(pixel.x)])`));

  test("are left out when a loop stores every element", () => {
    expect(fill("0..4", "a[i] = uv.x * i;")).toContain("float a[4];");
  });

  test.each([
    ["0..3", "a[i] = uv.x;"],
    ["1..4", "a[i] = uv.x;"],
    ["0..4", "a[i] += uv.x;"],
    ["0..4", "a[3 - i] = uv.x; a[i] = 1;"],
    ["0..4", "if uv.x > 0.5 { a[i] = uv.y; }"],
    ["0..4", "if uv.x > 0.5 { continue; } a[i] = uv.y;"],
  ])("stay for %s { %s }", (range, body) => expect(fill(range, body)).toContain("a[4] = float"));
});
