import { describe, expect, test } from "vitest";
import { isHere } from "../hosts/host.ts";
import { HOSTS } from "../hosts/index.ts";
import { differences } from "../hosts/pictures.ts";
import { reference } from "../hosts/reference.ts";
import { build, effect } from "../support.ts";
import { correlation, deviation, field, largestGap, mean, pairScore } from "./values.ts";

/** Chance passes this about once in 20,000 tries. */
const UNLIKELY = 5;

describe("the hash", () => {
  const corners = ["vec2(0)", "vec2(-64)", "vec2(1000000, -3000000)"];

  test("is spread evenly over 0..1, and its three numbers are unrelated", () => {
    for (const call of ["hash3(cell)", "hash3(vec3(cell, 5))", "hash3(vec3(7, cell))"]) {
      const [a, b, c] = field(call);
      for (const values of [a, b, c]) {
        expect(values.every((value) => value > 0 && value < 1)).toBe(true);
        expect(mean(values)).toBeCloseTo(0.5, 1.7);
        expect(deviation(values)).toBeCloseTo(Math.sqrt(1 / 12), 2);
      }
      expect(Math.max(pairScore(a, b), pairScore(b, c), pairScore(a, c))).toBeLessThan(UNLIKELY);
    }
  });

  // Noise takes its gradients from the second number's low bits, so those are tried as well.
  const bitsAt = (place: string, seed = "0") =>
    field(`hash2(${place}, ${seed}), fract(hash2(${place}, ${seed}).y * 512)`, 64);
  const worstPair = (a: number[][], b: number[][]) =>
    Math.max(...a.map((values, i) => pairScore(values, b[i])));

  test.each(corners)("of neighbours is unrelated, from %s", (corner) => {
    const here = bitsAt(`cell + ${corner}`);
    for (const step of ["1, 0", "0, 1", "1, 1", "1, -1", "2, 0", "0, 2", "16, 0", "0, 16"]) {
      expect(worstPair(here, bitsAt(`cell + ${corner} + vec2(${step})`)), step).toBeLessThan(
        UNLIKELY,
      );
    }
    const slice = (z: number) => bitsAt(`vec3(cell + ${corner}, ${z})`);
    expect(worstPair(slice(-1), slice(0))).toBeLessThan(UNLIKELY);
  });

  test("is as good along the axes as elsewhere", () => {
    const along = "cell.x + 64 * cell.y";
    for (const [line, next] of [
      [`0, ${along}`, `1, ${along}`],
      [`${along}, 0`, `${along}, 1`],
      [`${along}, 0`, `${along} + 1, 0`],
    ]) {
      expect(worstPair(bitsAt(`vec2(${line})`), bitsAt(`vec2(${next})`)), next).toBeLessThan(
        UNLIKELY,
      );
    }
  });

  test.each(["1", "2", "211", "-1"])("with seed %s is no copy, shifted or not", (seed) => {
    const first = bitsAt("cell");
    for (const step of ["0", "1, 0", "0, 1", "1", "-1", seed]) {
      expect(worstPair(first, bitsAt(`cell + vec2(${step})`, seed)), step).toBeLessThan(UNLIKELY);
    }
  });

  test("the score does catch numbers that are related", () => {
    const [a, b] = field("hash(cell), fract(hash(cell) + 0.9 * hash(cell, 1)), 0", 64);
    expect(pairScore(a, b)).toBeGreaterThan(UNLIKELY);
  });

  test("is one number all over a cell, and repeats after 4096", () => {
    const [whole, within, later] = field("hash(cell - 9), hash(cell - 8.01), hash(cell + 4087)");
    expect([within, later]).toEqual([whole, whole]);
  });

  // Each channel carries four bits, so that no host's rounding can hide or make a difference.
  const words = effect(`
    let cell = (floor(pixel) - 24) * vec2(pixel.y > 32 ? 333331 : 1, 1);
    let seed = int(cell.y) * 37;
    let three = hash3(vec3(cell, cell.y - 3), seed);
    let all = [hash(cell, seed), three.y, three.z, valueNoise(cell, seed)];
    floor(fract(all[int(pixel.x) % 4] * vec3(1, 16, 256)) * 16) / 15`);

  test.each(HOSTS.filter(isHere))("has the same bits on $name", async (host) => {
    const shot = { scene: { width: 48, height: 48, time: 0, on: "plane" } } as const;
    const drawn = await host.draw(build(words, { target: host.target, ...shot }), shot);
    expect(Math.max(...differences(drawn, reference(words, shot)))).toBeLessThanOrEqual(1);
  });
});

const PLANE = { type: "vec2", at: "cell * 0.731", step: "vec2(0.0007)", period: "vec2(3, 4)" };
const SPACE = {
  type: "vec3",
  at: "vec3(cell * 0.731, dot(cell, vec2(0.137, 0.291)))",
  step: "vec3(0.0007)",
  period: "vec3(3, 4, 5)",
};

/** Each with its mean, its standard deviation and how steep it may be. */
const NOISES = (
  [
    ["noise(@)", [PLANE, SPACE], 0.5, 0.15, 3],
    ["noise2(@).y", [PLANE], 0.5, 0.15, 3],
    ["noise3(@).y", [SPACE], 0.5, 0.15, 3],
    ["noise3(@).z", [SPACE], 0.5, 0.15, 3],
    ["simplex(@)", [PLANE, SPACE], 0.5, 0.15, 6],
    ["valueNoise(@)", [PLANE], 0.5, 0.226, 4],
    ["valueNoise(@)", [SPACE], 0.5, 0.2, 5],
    ["fbm(@)", [PLANE, SPACE], 0.5, 0.15, 9],
    ["fbm2(@).y", [PLANE], 0.5, 0.15, 9],
    ["turbulence(@)", [PLANE, SPACE], 0.36, 0.16, 16],
    ["ridged(@)", [PLANE, SPACE], 0.44, 0.19, 24],
    ["voronoi(@).distance / 1.5", [PLANE], 0.285, 0.12, 1],
    ["voronoi(@).distance / 1.5", [SPACE], 0.345, 0.116, 1.3],
    ["voronoiEdge(@)", [PLANE], 0.165, 0.115, 1.6],
  ] as const
).flatMap(([call, spaces, middle, spread, slope]) =>
  spaces.map((space) => ({ call, ...space, middle, spread, slope })),
);

describe.each(NOISES)("$call of a $type", ({ call, at, step, period, middle, spread, slope }) => {
  const of = (...lists: string[]) => lists.map((list) => call.replace("@", list)).join(", ");

  test("keeps its range, mean and contrast, at negative and large coordinates too", () => {
    for (const values of field(of(at, `${at} - 200`, `${at} + 100000`))) {
      expect(values.every((value) => value >= 0 && value <= 1)).toBe(true);
      expect(Math.abs(mean(values) - middle)).toBeLessThan(0.01);
      expect(Math.abs(deviation(values) - spread)).toBeLessThan(0.01);
    }
  });

  test("has no jumps, and another seed is unrelated", () => {
    // A third of these lie on a cell's border, which the two samples straddle.
    const place = `(${at}) / 0.731 / 3 - 20`;
    const [before, after] = field(of(`${place} - ${step}`, `${place} + ${step}`, place));
    expect(largestGap(before, after)).toBeLessThan(slope * 0.0014);
    // Any two parts of a pattern share their lattice. Two seeds must share no more than that.
    const [first, seeded, elsewhere] = field(of(at, `${at}, seed: 1`, `${at} + 517`));
    expect(Math.abs(correlation(first, seeded) - correlation(first, elsewhere))).toBeLessThan(0.05);
  });

  test("tiles with a period, and by itself after 4096", () => {
    const place = `floor((${at}) * 16) / 256`;
    const shifts = ["0", period, `-2 * ${period}`];
    const [first, ...others] = field(
      of(...shifts.map((s) => `${place} + ${s}, period: ${period}`)),
      64,
    );
    for (const other of others) expect(largestGap(first, other)).toBeLessThan(0.0001);
    const [near, far, halfway] = field(of(place, `${place} + 4096`, `${place} + ${period}`), 64);
    expect(largestGap(near, far)).toBeLessThan(0.01);
    expect(largestGap(near, halfway)).toBeGreaterThan(0.1);
  });
});

test("the channels of vector noise are unrelated, and the first is the plain noise", () => {
  for (const [x, y, z] of [
    field(`noise3(${SPACE.at})`),
    field(`noise2(${PLANE.at}), fbm2(${PLANE.at}).y`),
  ]) {
    expect(Math.max(...[y, z].map((other) => Math.abs(correlation(x, other))))).toBeLessThan(0.05);
  }
  const [p, q] = [PLANE.at, SPACE.at];
  const gaps = field(
    `noise2(${p}).x - noise(${p}), noise3(${q}).x - noise(${q}), fbm2(${p}).x - fbm(${p})`,
  );
  expect(gaps.flat().every((gap) => gap === 0)).toBe(true);
});

test.each([PLANE, SPACE])(
  "noiseSlope of a $type is the slope of noise, and curl keeps volume",
  ({ type, at }) => {
    const p = `(${at}) / 8`;
    const axes = type === "vec2" ? ["1, 0", "0, 1"] : ["1, 0, 0", "0, 1, 0", "0, 0, 1"];
    const rise = (fn: string, axis: string) =>
      `(${fn}(${p} + ${type}(${axis}) / 256) - ${fn}(${p} - ${type}(${axis}) / 256)) * 128`;
    for (const axis of axes) {
      const [exact, measured, value] = field(
        `dot(noiseSlope(${p}), ${type}(${axis})), ${rise("noise", axis)}, noise(${p})`,
        48,
      );
      const unclamped = (values: number[]) =>
        values.filter((_, i) => Math.abs(value[i] - 0.5) < 0.49);
      expect(largestGap(unclamped(exact), unclamped(measured))).toBeLessThan(0.002);
    }
    const terms = axes.map((axis) => `dot(${rise("curl", axis)}, ${type}(${axis}))`);
    const [spreading, one] = field(`${terms.join(" + ")}, ${terms[0]}, 0`, 48);
    expect(deviation(spreading)).toBeLessThan(deviation(one) / 100);
  },
);

describe("scatter", () => {
  // With no reach it gives the cell's own point, from which a search of every cell is made.
  const search = (type: string, jitter: number) => `
    fn nearest(p: ${type}, reach: float) -> float {
      var least = reach;
      for z in ${type === "vec3" ? "-2..3" : "0..1"} { for y in -2..3 { for x in -2..3 {
        let corner = floor(p) + vec3(x, y, z).${type === "vec3" ? "xyz" : "xy"};
        least = min(least, distance(p, corner - scatter(corner, 0, ${jitter}).offset));
      } } }
      least
    }`;

  test.each([
    [0.1, 0.8],
    [0.12, 1],
    [0.45, 0.3],
    [0.8, 1],
    [9, 1],
  ])("with reach %d and jitter %d finds what a full search finds", (reach, jitter) => {
    for (const { type, at } of [PLANE, SPACE]) {
      const p = `(${at}) - 20`;
      const calls = `scatter(${p}, ${reach}, ${jitter}).distance, nearest(${p}, ${reach}), 0`;
      const [found, searched] = field(calls, 64, 0, search(type, jitter));
      expect(largestGap(found, searched)).toBeLessThan(0.0001);
      expect(Math.min(...found)).toBeLessThan(reach);
    }
  });

  test.each(["jitter: 0", "seed: 3", "period: vec2(3, 0)"])(
    "voronoi with %s finds the point that scatter finds, even in a tie",
    (options) => {
      const [own, wanted] = ["voronoi(@", "scatter(@, 1.4143"].map((call) => {
        const near = `${call.replace("@", "cell * 0.75 - 20")}, ${options})`;
        return field(
          `${near}.distance, ${near}.random, dot(${near}.cell + ${near}.offset, vec2(1, 99))`,
        );
      });
      expect(own).toEqual(wanted);
    },
  );

  test.each([
    [1, 0],
    [0.6, 0],
    [1, 7],
  ])(
    "voronoiEdge with jitter %d and period %d finds what a full search finds",
    (jitter, period) => {
      const options = `${jitter}, period: vec2(${period})`;
      const searched = `fn border(p: vec2) -> float {
      let own = voronoi(p, ${options}).offset;
      var least = 1;
      for y in -3..4 { for x in -3..4 {
        let corner = floor(p) + vec2(x, y);
        let other = p - corner + scatter(corner, 0, ${options}).offset;
        if distance(own, other) > 0.001 {
          least = min(least, dot((own + other) / 2, normalize(other - own)));
        }
      } }
      least
    }`;
      const calls = `voronoiEdge(cell * 0.37 - 20, ${options}), border(cell * 0.37 - 20), 0`;
      const [found, wanted] = field(calls, 256, 0, searched);
      expect(largestGap(found, wanted)).toBeLessThan(0.0005);
    },
  );

  test("dots are the same points, with the jitter that their reach leaves room for", () => {
    const fields = (call: string) =>
      field(`${call}.distance, ${call}.offset.y, ${call}.random`, 64);
    expect(fields("dots(cell / 9 - 3, 0.25, 7)")).toEqual(
      fields("scatter(cell / 9 - 3, 0.25, 0.5, 7)"),
    );
  });

  test("gives a point one `random` and one `cell` from every side", () => {
    const near = "voronoi(cell / 8)";
    const [random, own] = field(`${near}.random, scatter(${near}.cell, 0).random, 0`);
    expect(random).toEqual(own);
  });

  test("a point's place, its `random` and the hash of its cell are unrelated", () => {
    for (const axis of ["x", "y"]) {
      const own = "scatter(cell, 0)";
      const [place, random, hash] = field(
        `-${own}.offset.${axis} * 0.9999, ${own}.random, hash(cell)`,
      );
      expect(
        Math.max(pairScore(place, random), pairScore(place, hash), pairScore(random, hash)),
      ).toBeLessThan(UNLIKELY);
    }
  });
});
