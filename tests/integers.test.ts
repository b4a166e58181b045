// Integers are exact in 32 bits on the targets that have only floats, and cost nothing where they are small.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LOW_BITS } from "../grammar/effect.ts";
import { constant, call } from "../src/ir/nodes.ts";
import { check } from "../src/check/check.ts";
import { LIBRARY } from "../src/check/library.ts";
import { evaluate } from "../src/ir/evaluate.ts";
import { FLOAT, VEC2 } from "../grammar/types.ts";
import { NOWHERE } from "../grammar/source.ts";
import { shadeOf } from "../src/ir/module.ts";
import { Ranges } from "../src/ir/ranges.ts";
import { gallery } from "./parity/shots.ts";
import { build, effect } from "./support.ts";

const edges = [0, 1, 2, 255, 65535, 65536, 2 ** 22, 2 ** 24 + 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];
const bits = fc.oneof(
  fc.constantFrom(...edges),
  fc.noBias(fc.nat(2 ** 32 - 1)),
  fc.nat(31).chain((width) => fc.noBias(fc.nat(2 ** width))),
);

/** Runs a function of the library in 32-bit floats. A whole number in brackets stands for a pair. */
function run(name, ...args) {
  const given = args.map((arg) =>
    Array.isArray(arg) ? constant(VEC2, [arg[0] & 0xffff, arg[0] >>> 16]) : constant(FLOAT, [arg]),
  );
  const fn = LIBRARY.support(name, ...given.map(({ type }) => type));
  const [low, high] = evaluate(call(fn, given, NOWHERE), LIBRARY.definition, Infinity);
  for (const half of [low, high]) expect(half & 0xffff).toBe(half + 0);
  return high * 65536 + low + 0;
}

describe("pairs of floats", () => {
  test.each([
    ["wideSum", (a, b) => a + b],
    ["wideDifference", (a, b) => a - b],
    ["wideProduct", Math.imul],
    ["wideAnd", (a, b) => a & b],
    ["wideOr", (a, b) => a | b],
    ["wideXor", (a, b) => a ^ b],
    ["wideQuotient", (a, b) => a / b],
    ["wideRemainder", (a, b) => a % b],
    ["wideSignedQuotient", (a, b) => (a | 0) / (b | 0)],
    ["wideSignedRemainder", (a, b) => (a | 0) % (b | 0)],
  ])("%s", async (name, wanted) => {
    const property = fc.property(bits, bits.filter(Boolean), (a, b) => {
      expect(run(name, [a], [b])).toBe(wanted(a, b) >>> 0);
    });
    await fc.assert(property, { numRuns: 500, seed: 1 });
  });

  test("shifts, and a parameter from its nearest float and its low bits", async () => {
    const property = fc.property(bits, fc.nat(31), (a, count) => {
      expect(run("wideShiftLeft", [a], 2 ** count)).toBe((a << count) >>> 0);
      expect(run("wideShiftRight", [a], 2 ** count)).toBe(a >>> count);
      expect(run("widen", Math.fround(a | 0), (a | 0) % 2 ** LOW_BITS)).toBe(a);
    });
    await fc.assert(property, { numRuns: 500, seed: 1 });
  });
});

describe("ranges", () => {
  const rangeOf = (body) => {
    const { program } = check({ name: "a.fx", text: effect(`${body} float(n)`) });
    const { variable } = shadeOf(program).body.find((node) => node.variable?.name === "n");
    return new Ranges(program).of({ kind: "read", type: variable.type, variable, args: [] });
  };
  const any = { min: -(2 ** 31), max: 2 ** 31 - 1 };

  test.each([
    ["let n = abs(int(uv.x)) + abs(int(uv.y));", any],
    ["let n = abs(int(uv.x) * 3);", any],
    ["let n = (int(uv.x) & 255) * 3 - 1;", { min: -1, max: 764 }],
    ["var n: int = 1; for i in 0..10 { for j in 0..3 { n += j; } n--; }", { min: -9, max: 61 }],
    ["var n: int = 0; while uv.x > float(n) { n++; }", any],
  ])("%s", (body, wanted) => expect(rangeOf(body)).toEqual(wanted));
});

describe("pairs are used only where they are needed", () => {
  const usesPairs = (source) =>
    build(source, { target: ["glsl100", "rsl"] })
      .files.filter(({ name }) => /\.(?:frag|sl)$/.test(name))
      .map(({ text }) => /carried/.test(text));

  test.each(gallery("stateless"))("not in $name", ({ source }) => {
    expect(new Set(usesPairs(source))).toEqual(new Set([false]));
  });

  test.each([
    ["var h = int(pixel.x); for i in 0..3 { h = h * 1103 + 12345; } float(h & 255)", false],
    ["float((int(pixel.x) ^ int(pixel.y)) & 255)", false],
    ["var n: int = 0; for i in 0..90 { if uv.x * i > 9 { n++; } } float(n % 7)", false],
    ["float(int(pixel.x) + 1) + float(abs(int(pixel.y)) > 3)", false],
    ["var h = int(pixel.x); for i in 0..3 { h = h * 1103 + 12345; } float(h >> 24)", true],
    // Each step of these fits a float, but the second does not if a driver subtracts last.
    ["let n = int(pixel.x) & 7; float((n * 1000001 - 7000000 + n * 1000003) / 2 >> 9)", false],
    ["let n = int(pixel.x) & 7; float((n * 2000001 - 14000000 + n * 2000003) / 2 >> 9)", true],
  ])("%s: %s", (body, wanted) => expect(usesPairs(effect(body))).toEqual([wanted, wanted]));
});

test("a WebGL 1 loop keeps a limit that only wrapping could pass", () => {
  const source = `effect Blur { param r: int = 2;
    layer a { var sum = 0; for i in -min(r, 4)..min(r, 4) + 1 { sum += uv.x * i; } sum } }`;
  expect(build(source, { target: "glsl100" }).files[0].text).toMatch(/= -4\.0; \w+ < 5\.0/);
});
