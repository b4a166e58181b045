import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mostRoundsIn } from "../../src/preview/page/loop-bounds.ts";
import { build } from "../support.ts";

function roundsIn(source: string, fileName = "a.fx") {
  const { files } = build(source, { target: "web", fileName });
  return mostRoundsIn(JSON.parse(files.find(({ name }) => name.endsWith(".json")).text).glsl.code);
}

test.for([
  ["for i in -20..30", 50],
  ["for i in 0..900 { for j in 0..900 { x = cos(x); } } for k in 0..900", 900 + 900 ** 2 + 900],
  ["for i in 0..40 { x = twice(x); } for k in 0..30", 40 * (1 + 2 * 70) + 30],
  ["for i in 0..clamp(steps, 0, 9000000)", 9_000_000],
  ["let n = steps * steps; for i in 0..n", Infinity],
  ["for i in -steps..3", Infinity],
  ["while x < 2", Infinity],
] as const)("`%s` runs at most %d rounds", ([loop, rounds]) => {
  const body = `var x = uv.x; ${loop} { x = sin(x); } x`;
  const source = `fn turn(start: float) -> float { var x = start; for i in 0..70 { x = cos(x); } x }
    fn twice(x: float) -> float { turn(turn(x) + 1) }
    effect A { param steps: int = 1; layer all { ${body} } }`;
  expect(roundsIn(source)).toBe(rounds);
});

test("a loop over the lights runs once for each that a canvas can have", () => {
  const body = "var sum = vec3(0); for light in lights { sum += light.color; } sum";
  expect(roundsIn(`surface A { layer all { ${body} } }`)).toBe(8);
});

test("the library's loops are known to be too short to need a trial", () => {
  const files = ["aurora", "caustics", "lava", "lightning"].map((name) => `effects/${name}.fx`);
  for (const file of files)
    expect([file, roundsIn(readFileSync(file, "utf8"), file) < 100_000]).toEqual([file, true]);
});
