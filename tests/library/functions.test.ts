// Each expected value comes from geometry, from a published table or from a formula in another form.
import { expect, test } from "vitest";
import { referenceFloats } from "../hosts/reference.ts";
import { field, largestGap, mean, valueOf } from "./values.ts";

const { PI, SQRT2, SQRT1_2, sqrt, cos, sin } = Math;
const [RED, GREEN, BLUE] = ["vec4(1, 0, 0, 1)", "vec4(0, 1, 0, 1)", "vec4(0, 0, 1, 1)"];

function expectNear(actual: number[], expected: number | number[]) {
  const wanted = [expected].flat();
  expect(actual.slice(0, wanted.length)).toEqual(wanted.map((value) => expect.closeTo(value, 3.7)));
}

test.each<[string, number | number[]]>([
  ["PI, TAU, 0", [PI, 2 * PI]],
  ["linearstep(2, 6, 3), linearstep(6, 2, 3), linearstep(2, 6, 9)", [0.25, 0.75, 1]],
  ["linearstep(2, 2, 1), linearstep(2, 2, 2), 0", [0, 1]],
  ["remap(15, 10, 20, 100, 0), remap(30, 10, 20, 1, 2), 0", [50, 2]],
  ["pulse(3, 2, 3), pulse(3, 2, 2), pulse(3, 2, 5.5)", [1, 0.5, 0]],

  ["easeIn(0.5), easeIn(0.5, 3), easeIn(-1)", [0.25, 0.125, 0]],
  ["easeOut(0.5), easeOut(0.5, 3), easeOut(2)", [0.75, 0.875, 1]],
  ["easeInOut(0.25), easeInOut(0.75, 3), easeInOut(2)", [0.125, 0.9375, 1]],
  ["easeSine(1 / 3), easeSine(0), easeSine(1)", [0.25, 0, 1]],
  ["easeBack(0), easeBack(0.58), easeBack(1)", [0, 1.1, 1]],
  ["easeElastic(0), easeElastic(0.5), easeElastic(1)", [0, 1.0625, 1]],
  ["easeBounce(0.2), easeBounce(0.5), easeBounce(1)", [0.3025, 0.765625, 1]],
  ["easeBounce(1 / 2.75), easeBounce(2 / 2.75), easeBounce(0.9)", [1, 1, 0.988125]],

  ["rotate(vec2(2, 1), PI / 2), 0", [-1, 2]],
  ["rotate(vec3(1, 0, 7), vec3(0, 0, 2), PI / 2)", [0, 1, 7]],
  ["rotate(vec3(1, 2, 3), vec3(1), TAU / 3)", [3, 1, 2]],
  ["mirror(1.25), mirror(vec2(-0.25, 2.5))", [0.75, 0.25, 0.5]],
  ["toPolar(vec2(-1, -1)), 0", [-0.375, SQRT2]],
  ["fromPolar(vec2(1 / 12, 2)), 0", [sqrt(3), 1]],
  ["kaleidoscope(vec2(-3, -1), 4), 0", [1, 3]],
  ["grid(vec2(-0.2, 3.9)).offset, grid(vec2(-0.2, 3.9)).distance", [0.3, 0.4, 0.5]],
  [
    "hexGrid(vec2(0.6, 0.8)).offset, hexGrid(vec2(2.3, 0.4)).distance",
    [0.1, 0.8 - sqrt(0.75), 0.5],
  ],

  ["circle(vec2(3, 4), 2), circle(vec2(0), 2), 0", [3, -2]],
  [
    "box(vec2(5, 5), vec2(2, 1)), box(vec2(0), vec2(2, 1)), box(vec2(2, 1), vec2(2, 1), 1)",
    [5, -1, SQRT2 - 1],
  ],
  [
    "segment(vec2(1, 2), vec2(0), vec2(3, 0)), segment(vec2(6, 4), vec2(0), vec2(3, 0)), segment(vec2(3, 4), vec2(0), vec2(0))",
    [2, 5, 5],
  ],
  ["arc(vec2(0, 3), 1, PI), arc(vec2(0, -1), 1, PI), arc(vec2(0, -1), 1, TAU)", [2, SQRT2, 0]],
  [
    "polygon(vec2(0), 4, 1), polygon(vec2(0, 3), 5, 1), polygon(vec2(0, -2), 3, 1)",
    [-SQRT1_2, 2, 1.5],
  ],
  [
    "star(vec2(0), 5, 1, 0.4), star(vec2(0, 2), 5, 1, 0.4), star(vec2(0, -0.4), 5, 1, 0.4)",
    [-0.4, 1, 0],
  ],
  ["smoothUnion(1, 3, 1), smoothUnion(1, 1, 1), smoothUnion(1, 1, 0)", [1, 0.75, 1]],
  [
    "smoothIntersection(1, 3, 1), smoothIntersection(1, 1, 1), smoothDifference(-1, -3, 1)",
    [3, 1.25, 3],
  ],
  ["fill(-1, 0.5), fill(0.125, 0.5), fill(1, 0)", [1, 0.25, 0]],
  ["stroke(0, 1, 0.1), stroke(0.5, 1, 0.1), stroke(0, 0.025, 0.1)", [1, 0.5, 0.25]],
  ["halo(-1, 2), halo(2, 2), halo(6, 2)", [1, 0.5, 0.1]],

  ["toLinear(vec3(0.5, 0.02, 1))", [0.21404, 0.00155, 1]],
  ["toSrgb(vec4(0.5, 0.001, 0, 0.3)).rga", [0.73536, 0.01292, 0.3]],
  ["luminance(vec3(1)), luminance(vec3(0, 1, 0)), 0", [1, 0.7152]],
  ["fromHsv(vec3(30 / 360, 1, 1))", [1, 0.5, 0]],
  ["fromHsv(vec3(210 / 360, 0.5, 0.8))", [0.4, 0.6, 0.8]],
  ["toHsv(vec3(0.4, 0.6, 0.8))", [210 / 360, 0.5, 0.8]],
  ["toHsv(vec3(1, 0, 0.5))", [330 / 360, 1, 1]],
  ["toHsv(vec3(0))", [0, 0, 0]],
  ["toOklab(vec3(1))", [1, 0, 0]],
  ["toOklab(vec3(1, 0, 0))", [0.62796, 0.22486, 0.12585]],
  ["toOklab(vec3(0, 0, 1))", [0.45201, -0.03246, -0.31153]],
  ["fromOklab(vec3(0.86644, -0.23389, 0.1795))", [0, 1, 0]],
  ["mixOklab(vec3(0), vec3(1), 0.5)", [0.125, 0.125, 0.125]],
  [`ramp(0.75, ${RED}, ${GREEN}, ${BLUE}).rgb`, [0, 0.5, 0.5]],
  [`ramp(0.5, ${RED}, ${GREEN}, ${BLUE}, ${RED}).rgb`, [0, 0.5, 0.5]],
  [`ramp(0.9, ${RED}, ${GREEN}, ${BLUE}, ${RED}).rgb`, [0.7, 0, 0.3]],
  ["palette(1 / 3)", [0.25, 1, 0.25]],
  ["expose(vec3(-1, log(2), 50))", [0, 0.5, 1]],
])("%s", (expression, expected) => {
  expectNear(valueOf(expression), expected);
});

test("scroll, cycle and wave follow the time", () => {
  expectNear(valueOf("scroll(vec3(1, 2, 3), vec3(2, -1, 0))", 1.5), [-2, 3.5, 3]);
  expectNear(
    valueOf("scroll(0.0, 3, period: 4), cycle(0.5, 0.5), wave(0.5)", 1.5),
    [-0.5, 0.25, -1],
  );
});

test("after a day, scroll still tells neighbouring pixels apart", () => {
  const [scrolled, added] = field(
    "scroll(cell.x / 1000, 5), cell.x / 1000 - time * 5, 0",
    32,
    86_400,
  );
  expect(new Set(scrolled).size).toBe(32);
  expect(new Set(added).size).toBeLessThan(4);
});

test("colours come back from HSV and Oklab", () => {
  const color = "hash3(cell)";
  for (const back of [`fromHsv(toHsv(${color}))`, `fromOklab(toOklab(${color}))`]) {
    expect(largestGap(field(back, 32).flat(), field(color, 32).flat())).toBeLessThan(0.00001);
  }
});

test("fill and stroke cover their true areas, with one pixel of edge at any scale", () => {
  for (const scale of [1, 300]) {
    const shape = `circle(centered() * ${scale}, ${0.3 * scale})`;
    const [disc, ring, size] = field(
      `fill(${shape}), stroke(${shape}, ${0.1 * scale}), pixelSize(uv * ${scale})`,
      64,
    );
    expect([mean(disc), mean(ring)]).toEqual(
      [PI * 0.09, 2 * PI * 0.03].map((area) => expect.closeTo(area, 2.7)),
    );
    const partial = disc.filter((cover) => cover > 0 && cover < 1).length;
    expect(partial / (2 * PI * 0.3 * 64)).toBeCloseTo(1, 0.7);
    expect(size[0]).toBeCloseTo(scale / 64, 3);
  }
});

test("warp moves a position by at most its amount", () => {
  const p = "cell / 7";
  const moves = [
    ...field(`warp(${p}, 2) - ${p}, 0`),
    ...field(`warp(vec3(${p}, 0.5), 2) - vec3(${p}, 0.5)`),
  ];
  const furthest = moves.flat().reduce((most, move) => Math.max(most, Math.abs(move)));
  expect(furthest).toSatisfy((most) => most > 1.5 && most < 2.0001);
});

/** The middle of the plane, which faces the camera, in linear light. */
function lit(expression: string) {
  const source = `surface S { layer a { toLinear(vec3(${expression})) } }`;
  const floats = referenceFloats(source, {
    scene: { width: 33, height: 33, time: 0, on: "plane" },
  });
  return [...floats.subarray(4 * (16 * 33 + 16))].slice(0, 3);
}

test.each<[string, number | number[]]>([
  ["tilted(vec2(-0.75, 0))", [0.6, 0, 0.8]],
  ["tilted(vec3(0, -0.75, 9))", [0, 0.6, 0.8]],
  ["bumped(-2 * position.x - 2 * position.y)", [2 / 3, 2 / 3, 1 / 3]],
  [
    `fresnel(normal), fresnel(tangent), fresnel(vec3(${sin(PI / 3)}, 0, ${cos(PI / 3)}), 0, 2)`,
    [0.04, 1, 0.25],
  ],
  // The stage's two lights: a distant one, and one 2.655 away.
  ["diffuse(normal).r", 0.95 * (0.7 / sqrt(1.1)) + (1.5 / 7.05) * (2 / sqrt(7.05))],
  [
    "specular(normal, 4).r",
    0.95 * ((1 + 0.7 / sqrt(1.1)) / 2) + (1.5 / 7.05) * ((1 + 2 / sqrt(7.05)) / 2),
  ],
])("on a surface, %s", (expression, expected) => {
  expectNear(lit(expression), expected);
});
