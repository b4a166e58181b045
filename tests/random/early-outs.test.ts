// Random masks and ramps round noise, which the general programs seldom have.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { QUICK_TO_COMPILE } from "../../src/render/compile.ts";
import { referenceFloats } from "../hosts/reference.ts";
import { build } from "../support.ts";

const number = fc.constantFrom("0.2", "0.35", "0.5", "0.8", "(-0.3)");
const plain = fc.oneof(number, fc.constantFrom("uv.x", "uv.y", "(uv.x - 0.5)", "amount", "edge"));
const mask = fc.constantFrom(
  "step(uv.x, 0.4)",
  "smoothstep(0.3, 0.7, uv.y)",
  "max(uv.x - 0.5, 0)",
  "near",
);

/** `$` stands for an operand. */
function applied(forms: string[], ...operands: fc.Arbitrary<string>[]) {
  return fc
    .tuple(fc.constantFrom(...forms), ...operands)
    .map(([form, ...values]) => form.replaceAll("$", () => values.shift()));
}

const { hidden } = fc.letrec<Record<string, string>>((tie) => ({
  moved: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("n", "pair.x", "pair.y"),
    applied(
      ["($ + $)", "($ - $)", "($ * $)", "min($, $)", "max($, $)", "-($ - $)"],
      tie("moved"),
      plain,
    ),
    applied(["($ - $)", "($ * $)", "($ / (0.5 + abs($)))"], plain, tie("moved")),
    applied(["($ / (-0.5 - abs($)))", "($ / (0.5 + abs($)))"], tie("moved"), plain),
    applied(["($ + $)", "($ - $)", "($ * $)"], tie("moved"), tie("moved")),
  ),
  hidden: fc.oneof(
    { maxDepth: 2 },
    applied(
      [
        "smoothstep(0.1, 0.2, $ * 0.3 - $)",
        "smoothstep(0.6, 0.5, $ * 0.2 + $)",
        "fill($ * 0.4 - $, 0.05)",
        "clamp($ * 0.3 + 2 * $, 0, 1)",
        "max($ * 0.2 - $, 0)",
        "min($ * 0.2 + $, 0.5)",
      ],
      tie("moved"),
      plain,
    ),
    applied(["($ * $)", "pow($ * $, 2)", "mix(uv.y, $, $)", "sqrt($ * $)"], tie("moved"), mask),
    applied(
      ["(uv.y < 0.5 ? $ : $)", "($ * $)", "($ + $)"],
      tie("hidden"),
      fc.oneof(plain, tie("hidden")),
    ),
  ),
}));

const layers = applied(
  [
    "layer a { vec3($, $, 0.5) }",
    "layer a { vec3(uv, 0) } layer b { vec4(vec3($), $) }",
    "layer a { vec4(uv, 0, 0.5) } layer b blend screen { vec4(n, pair, $ * $) }",
    "layer a { vec3(uv, 0) } layer b blend screen { let k = $; expose(vec3(n, pair) * k * edge * $) }",
    "layer a { var sum = $; if uv.x > 0.3 { sum += $; } sum }",
  ],
  hidden,
  hidden,
);

test("an early-out or a mask changes no bit", { timeout: 86_400_000 }, async () => {
  const numRuns = Number(process.env.SPANGLE_PROGRAMS ?? 40);
  const shot = { scene: { width: 12, height: 12, time: 0, on: "plane" } } as const;
  let skipping = 0;
  const property = fc.property(layers, (text) => {
    const source = `effect Ramps { param amount: float = -0.6; param edge: float = 0.4;
      let n = fbm(uv * 5, 2); let pair = fbm2(uv * 3, 2); let near = step(uv.y, 0.6); ${text} }`;
    skipping += Number(build(source, { target: "glsl" }).files[0].text.includes("isUnseen"));
    const [fast, whole] = [true, false].map((optimize) =>
      referenceFloats(source, shot, { optimize, tuning: QUICK_TO_COMPILE }).map((x) => x + 0),
    );
    expect(fast).toEqual(whole);
  });
  await fc.assert(property, { seed: Number(process.env.SPANGLE_SEED ?? 1), numRuns });
  expect(skipping).toBeGreaterThan(numRuns / 4);
});
