// Worked out by hand from the formulas of the W3C's Compositing and Blending and of Shader Graph.
import { expect, test } from "vitest";
import { LIBRARY } from "../../src/check/library.ts";
import { floatsOf } from "./values.ts";

const BELOW = [0.2, 0.5, 0.8];
const ABOVE = [0.9, 0.25, 0.6];

// The luma of BELOW is 0.443 and that of ABOVE 0.4835; their chromas are 0.6 and 0.65.
const EXPECTED = {
  normal: ABOVE,
  add: [1.1, 0.75, 1.4],
  subtract: [0, 0.25, 0.2],
  multiply: [0.18, 0.125, 0.48],
  screen: [0.92, 0.625, 0.92],
  overlay: [0.36, 0.25, 0.84],
  darken: [0.2, 0.25, 0.6],
  lighten: [0.9, 0.5, 0.8],
  colorDodge: [1, 2 / 3, 1],
  colorBurn: [1 / 9, 0, 2 / 3],
  hardLight: [0.84, 0.25, 0.84],
  softLight: [0.3984, 0.375, 0.81889],
  difference: [0.7, 0.25, 0.2],
  exclusion: [0.74, 0.5, 0.44],
  hue: [0.82746, 0.22746, 0.55054],
  saturation: [0.17975, 0.50475, 0.82975],
  color: [0.8595, 0.2095, 0.5595],
  luminosity: [0.2405, 0.5405, 0.8405],
  divide: [2 / 9, 2, 4 / 3],
  linearBurn: [0.1, 0, 0.4],
  linearDodge: [1, 0.75, 1],
  linearLight: [1, 0, 1],
  linearLightAddSub: [0.3, 0.25, 1.2],
  vividLight: [1, 0, 1],
  pinLight: [0.8, 0.5, 0.8],
  hardMix: [1, 0, 1],
  negation: [0.9, 0.75, 0.6],
};

function blend(mode: string, below: number[], above: number[]) {
  const layer = (color: number[]) => `{ vec${color.length}(${color.join(", ")}) }`;
  const source = `effect E { layer a ${layer(below)} layer b blend ${mode} ${layer(above)} }`;
  return [...floatsOf(source, 1, 1)];
}

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

test("every mode has its values here", () => {
  expect(LIBRARY.blendModes).toEqual(Object.keys(EXPECTED));
});

test.each(Object.entries(EXPECTED))("%s, opaque and at partial alphas", (mode, blended) => {
  expect(blend(mode, BELOW, ABOVE)).toEqual(near([...blended, 1]));
  // At alphas 0.5 and 0.4: 0.2 of the pixel has both, 0.3 only the lower and 0.2 only the upper.
  const mixed = blended.map((both, i) => (0.2 * both + 0.3 * BELOW[i] + 0.2 * ABOVE[i]) / 0.7);
  expect(blend(mode, [...BELOW, 0.5], [...ABOVE, 0.4])).toEqual(near([...mixed, 0.7]));
});

test.each([
  ["linearLight", [0.5, 0.5, 0.2], [0.4, 0.7, 0.5], [0.3, 0.9, 0.2]],
  ["vividLight", [0.6, 0.3, 0.2], [0.4, 0.7, 0.5], [0.5, 0.5, 0.2]],
  ["pinLight", [0.9, 0.1, 0.5], [0.2, 0.2, 0.9], [0.4, 0.1, 0.8]],
  ["colorDodge", [0, 0.5, 1], [1, 1, 0], [0, 1, 1]],
  ["colorBurn", [1, 0.5, 0], [0, 0, 1], [1, 0, 0]],
  ["luminosity", [0, 0, 1], [0.555, 0.555, 0.555], [0.5, 0.5, 1]],
  ["luminosity", [1, 0, 0], [0.15, 0.15, 0.15], [0.5, 0, 0]],
  ["hue", [1, 0, 0], [0.6, 0.6, 0.6], [0.3, 0.3, 0.3]],
])("%s of %j and %j", (mode, below, above, expected) => {
  expect(blend(mode, below, above)).toEqual(near([...expected, 1]));
});

test.each(Object.keys(EXPECTED))("%s is a number at every extreme", (mode) => {
  const results = [0, 1, 2].flatMap((level) => blend(mode, [0, 1, 2], [level, level, level]));
  expect(results.every(Number.isFinite)).toBe(true);
});
