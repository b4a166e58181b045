import { describe, expect, test } from "vitest";
import { PRIMITIVES } from "../../grammar/primitives.ts";
import { TARGETS } from "../../targets/index.ts";
import { isHere } from "../hosts/host.ts";
import { HOSTS } from "../hosts/index.ts";
import { differences } from "../hosts/pictures.ts";
import { referenceFloats } from "../hosts/reference.ts";
import { build, effect } from "../support.ts";
import { EDGES, INTEGER_CASES, PORTABLE_CASES, PRELUDE, WHOLE, sheets } from "./primitives.ts";
import { SQUARE, expected, sourcesIn } from "./shots.ts";

const CASES = { ...PORTABLE_CASES, ...INTEGER_CASES };
const GRID = { scene: { ...SQUARE, width: 16, height: 16 } };

function expectClose(value, wanted, where) {
  const slack = 1e-5 * Math.max(1, Math.abs(wanted));
  if (!(Math.abs(value - wanted) <= slack)) expect.fail(`${value}, not ${wanted}, at ${where}`);
}

test("every primitive that a program can name is drawn somewhere", () => {
  const drawn = [
    ...Object.keys(CASES),
    ...sourcesIn("tests/programs").map(({ source }) => source),
  ].join();
  const named = Object.entries(PRIMITIVES)
    .filter(([, { doc }]) => doc)
    .map(([name]) => name);
  expect(named.filter((name) => !new RegExp(`\\b${name}\\(`).test(drawn))).toEqual([]);
});

describe.each(Object.entries(CASES))("%s", (expression, oracle) => {
  test("is what the reference draws", () => {
    const floats = referenceFloats(effect(`vec3(float(${expression}))`, PRELUDE), GRID);
    for (let at = 0; at < 256; at++) {
      const [column, row] = [at % 16, 15 - (at >> 4)];
      const args = [EDGES[column], EDGES[row], WHOLE[column], WHOLE[row]] as const;
      expectClose(floats[at * 4], Number(oracle(...args)), args.join(", "));
    }
  });

  test("is what a constant works out to", () => {
    const pairs = EDGES.map((_, column) => [column, (column * 7 + 12) % 16]);
    const declarations = `${PRELUDE}
      fn at(x: float, y: float, i: int, j: int) -> float { float(${expression}) }`;
    const parameters = pairs.map(
      ([c, r]) => `param p${c}: float = at(EDGES[${c}], EDGES[${r}], WHOLE[${c}], WHOLE[${r}]);`,
    );
    const built = build(`${declarations} effect A { ${parameters.join(" ")} layer a { 1 } }`, {
      target: [],
    });
    for (const [c, r] of pairs) {
      const args = [EDGES[c], EDGES[r], WHOLE[c], WHOLE[r]] as const;
      expectClose(built.effect.parameters[c].value[0], Number(oracle(...args)), args.join(", "));
    }
  });
});

describe.each(HOSTS.filter(isHere))("$name", (host) => {
  const cases = TARGETS[host.target].features.integers ? CASES : PORTABLE_CASES;
  // Each pixel is a case of its own, so none may be off.
  test.each(sheets(Object.keys(cases)))("draws sheet %#", async ({ source, expressions }) => {
    const shot = { scene: SQUARE };
    const output = build(source, { target: host.target, scene: SQUARE });
    const off = differences(
      await host.draw(output, shot),
      expected(host, source, shot, output.effect),
    );
    const wrong = off.flatMap((difference, at) => {
      const [x, y] = [at % 64, 63 - (at >> 6)];
      const expression = expressions[(x >> 4) + 4 * (y >> 4)];
      return difference > 2 ? [`${expression} at column ${x % 16}, row ${y % 16}`] : [];
    });
    expect(wrong.slice(0, 12)).toEqual([]);
  });
});
