import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check } from "../src/check/check.ts";
import { PER_FRAME } from "../src/ir/module.ts";
import { validate } from "../src/ir/validate.ts";
import { prepare } from "../src/lower/lower.ts";
import { splitPerFrame } from "../src/per-frame/index.ts";
import { QUICK_TO_COMPILE } from "../src/render/compile.ts";
import { renderFloats } from "./hosts/render.ts";
import { IMAGE, programs } from "./random/programs.ts";
import { build, filesIn } from "./support.ts";

const scene = { width: 8, height: 8, time: 1.25, on: "plane" } as const;

/** Fails unless the two stages together give the bits of the whole. Says whether anything was moved. */
function splitsRightly(text, price, rows = 1000) {
  const { program, problems } = check({ name: "effect.fx", text }, { readFile: filesIn(text) });
  expect(problems.filter(({ warning }) => !warning)).toEqual([]);
  const whole = prepare(program);
  const split = splitPerFrame(whole, { rows, keepsWhole: true }, price);
  if (split === whole) return false;
  expect(validate(split)).toEqual([]);
  expect(
    split.entryPoints.find(({ name }) => name === PER_FRAME).results.length,
  ).toBeLessThanOrEqual(rows);
  const [after, before] = [split, whole].map((module) =>
    renderFloats(
      { ...module, entryPoints: module.entryPoints.slice(0, 1) },
      { scene, textures: IMAGE, optimize: false, tuning: QUICK_TO_COMPILE },
    ),
  );
  expect(after).toEqual(before);
  return true;
}

function withParameters(body, declarations = "") {
  return `${declarations}
    effect Test { param k: float = 0.7; param n: int = 3; param on: bool = true; layer only { ${body} } }`;
}

test("random programs keep every bit, with all moved that can be", async () => {
  const numRuns = Number(process.env.SPANGLE_PROGRAMS ?? 40);
  let moved = 0;
  const property = fc.property(programs, (source) => {
    moved += Number(splitsRightly(source, 0.01));
  });
  await fc.assert(property, { seed: Number(process.env.SPANGLE_SEED ?? 1), numRuns });
  expect(moved).toBeGreaterThan(numRuns / 2);
}, 86_400_000);

const COSTLY = "fn costly(x: float) -> float { fbm(vec2(x, 0.3)) }";

test.each(
  Object.entries({
    "a sum over a loop": "var s = 0; for i in 0..n { s += costly(k + i); } s * uv.x",
    "a table": "var s = 0; for i in 2..7 { s += costly(time + i) * sin(uv.x * i); } s",
    "a table with a pixel's way out":
      "var s = 0; for i in 0..9 { if uv.x * 9 < i { break; } s += costly(time + i); } s / 9",
    "a count that a pixel's way out ends":
      "var s = costly(k); for i in 0..9 { if uv.x * 9 < i { continue; } s += k; } s / 9",
    "a value carried round a loop":
      "var s = 0; var w = k; for i in 0..5 { s += costly(w) * uv.y; w = w * 1.5 + time; } s / 5",
    "two loops": `var s = 0; for i in 0..3 { for j in 0..3 {
      s += (costly(k + i) * uv.x + costly(k - j) * uv.y) * costly(time + i * j); } } s / 9`,
    "a store under a pixel's condition": "var s = costly(k); if uv.x > 0.5 { s = costly(time); } s",
    "a frame's way out":
      "var s = 0; for i in 0..8 { if i > n { break; } s += costly(k * i) * uv.x; } s",
    "an array that is read by the pixel":
      "var a = [0.0, 0, 0, 0]; for i in 0..4 { a[i] = costly(k * i + time); } a[int(uv.x * 4)]",
    "values of every type": `let m = mat2(costly(k), 0, time, 1); let b = costly(time) > 0.5;
      let u = uint(costly(k * 2) * 1000) * 40000000; let c = dots(vec2(k, time), 0.3);
      vec3(m * uv + c.offset * uv, b && uv.x > 0.5 ? float(u >> uint(24 + uv.y * 7)) / 255 : c.random)`,
    "one call made twice":
      "scroll(uv, vec2(k, costly(k))).x + scroll(uv * 2, vec2(k, costly(k))).y",
  }),
)("%s keeps every bit", (_, body) => {
  for (const price of [0.01, 4])
    expect(splitsRightly(withParameters(body, COSTLY), price)).toBe(true);
});

test("an effect that is called with another clock keeps every bit", () => {
  const source = `import { Part } from "./part.fx";
    effect Test { layer a { Part(time: time * 2) * Part(time: uv.x) + Part(uv: vec2(time)) } }
    /* part.fx:
    effect Part { let glow = fbm(vec2(time, 0.3)); layer only { glow * noise(uv * 3) } }
*/`;
  expect(splitsRightly(source, 4)).toBe(true);
});

test("what does not fit stays in the pixel, and the costliest goes", () => {
  const terms = Array.from(
    { length: 12 },
    (_, i) => `pow(k, ${i + 0.5}) * sin(time * ${i}) * uv.x`,
  );
  const source = withParameters(`${terms.join(" + ")} + costly(time) * uv.y`, COSTLY);
  expect(splitsRightly(source, 4, 1)).toBe(true);
});

test("values of one worth fill the room, though they do not all fit", () => {
  const terms = Array.from({ length: 5 }, (_, i) => `costly(time + ${i}) * sin(uv.x * ${i + 1})`);
  expect(splitsRightly(withParameters(terms.join(" + "), COSTLY), 4, 1)).toBe(true);
});

describe("a manifest", () => {
  const glslOf = (body, declarations) =>
    JSON.parse(build(withParameters(body, declarations), { target: "web" }).files[2].text).glsl;
  const functionOf = (code, name) => new RegExp(`^\\w+ ${name}\\([^]*?^}`, "m").exec(code)[0];

  test("has no noise of the time's left in the pixel", () => {
    const { code, perFrame } = glslOf("costly(time) * uv.x", COSTLY);
    expect(functionOf(code, perFrame.entry.name)).not.toContain("costly(");
    expect(perFrame.vertex.code).toContain("costly(u_time)");
    expect(perFrame.varyings).toBe("flat in float v_perFrame0;");
  });

  test("gives both stages the same precisions, or a driver would not link them", () => {
    const source = `${COSTLY} effect A { param image: texture = white; layer a { sample(image, uv) * costly(time) } }`;
    const { head, perFrame } = JSON.parse(build(source, { target: "web" }).files[2].text).glsl;
    const precisions = (text) => text.match(/^precision .*/gm);
    expect(precisions(head)).toContain("precision highp sampler2D;");
    expect(precisions(perFrame.vertex.head)).toEqual(precisions(head));
  });

  test("has one stage where little would be saved", () => {
    expect(glslOf("sin(time) * uv.x")).not.toHaveProperty("perFrame");
  });

  test("runs no loop that the author's own test keeps from running", () => {
    const guarded = `fn sum(n: int, x: float) -> float {
      if n > 99 { return 0; }
      var s = 0; for i in 0..n { s += costly(time + i); } s * x }`;
    const { vertex } = glslOf("sum(n, uv.x)", COSTLY + guarded).perFrame;
    expect(functionOf(vertex.code, "fx_sumPerFrame")).toMatch(/if \(n > 99\) {\s+return;[^]*for /);
  });
});
