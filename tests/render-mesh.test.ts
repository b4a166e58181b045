// The rasteriser, against values worked out here.
import { describe, expect, test } from "vitest";
import { QUICK_TO_COMPILE } from "../src/render/compile.ts";
import { gridOf, plainMeshOf, type Mesh } from "../targets/meshes.ts";
import { agreement } from "./hosts/pictures.ts";
import { pixels, reference, referenceFloats } from "./hosts/reference.ts";
import { near } from "./near.ts";
import { localProbe, meshProbe, wrongIn } from "./parity/probes.ts";
import { effect } from "./support.ts";

const scene = { width: 32, height: 32, time: 0, on: "plane" } as const;
const FACING = [
  [0, 0, 1],
  [1, 0, 0],
] as const;

/** Squares that fill the picture, in this order. Each has its `vertexData`, and shows its back if `turned`. */
function sheets(...all: { z: number; data: number[]; turned?: boolean }[]): Mesh {
  const parts = all.map(({ z, turned }) =>
    gridOf(1, 1, (u, v) => [[(turned ? -4 : 4) * (u - 0.5), 4 * (v - 0.5), z], ...FACING]),
  );
  const joined = (name) => Float32Array.from(parts.flatMap((part) => [...part[name]]));
  return {
    indices: Uint32Array.from(
      parts.flatMap(({ indices }, i) => [...indices].map((at) => at + 4 * i)),
    ),
    position: joined("position"),
    normal: joined("normal"),
    tangent: joined("tangent"),
    uv: joined("uv"),
    vertexData: Float32Array.from(all.flatMap(({ data }) => [data, data, data, data].flat())),
  };
}

const seenThrough = (clauses: string, mesh: Mesh, body = "vertexData") =>
  pixels(`effect Test ${clauses} { layer only { ${body} } }`, { scene }, { mesh })(9, 20);

test.each([
  { back: false, mirrored: true, flipped: true },
  { back: true, mirrored: false, flipped: false },
])("a mesh has its inputs in perspective: %j", (placing) => {
  for (const probe of [meshProbe(placing), localProbe(placing)])
    expect(wrongIn(reference(probe.source, probe.shot), probe)).toEqual([]);
});

describe("coverage", () => {
  const COUNTING = "effect Count blend add { layer only { vec4(1, 1, 1, 0.125) } }";
  const counts = (mesh: Mesh, size = scene, samples = 1) =>
    new Set(
      referenceFloats(COUNTING, { scene: size }, { mesh, samples })
        .filter((_, i) => i % 4 === 3)
        .map((alpha) => alpha * 8),
    );

  test("each sample is covered once, with vertices and edges on the samples themselves", () => {
    const at = (share: number) => (share * 34 - 16.5) / 16;
    expect(counts(gridOf(17, 34, (u, v) => [[at(u), at(v), 0], ...FACING]))).toEqual(new Set([1]));
  });

  test("and by slivers smaller than a sample, in a picture of odd sides and two strips", () => {
    const mesh = gridOf(900, 31, (u, v) => [
      [(u - 0.5) * 120 + 0.2 * Math.sin(v * 40), (v - 0.5) * 3, 0.001 * Math.sin(u * 70)],
      ...FACING,
    ]);
    expect(counts(mesh, { ...scene, width: 523, height: 11 } as never, 8)).toEqual(new Set([1]));
  });

  test("a floor that runs behind the camera is cut at the near plane", () => {
    const mesh = gridOf(1, 1, (u, v) => [
      [(u - 0.5) * 1e5, -0.1, (0.5 - v) * 1e3],
      [0, 1, 0],
      [1, 0, 0],
    ]);
    const at = pixels(effect("vec3(depth, localPosition.z, screenUv.y)"), { scene }, { mesh });
    for (let y = 0; y < 32; y++) {
      const depth = (0.1 * 4 * 16) / (15.5 - y);
      expect(at(5, y)).toEqual(
        near(depth < 0.5 ? [0, 0, 0, 0] : [depth, 4 - depth, (y + 0.5) / 32, 1], 2),
      );
    }
  });

  test("a vertex that is no number takes only its own triangles away", () => {
    const mesh = gridOf(4, 4, (u, v) => [[u + v === 0 ? NaN : 2 * u - 1, 2 * v - 1, 0], ...FACING]);
    const at = pixels(effect("vec3(1)"), { scene }, { mesh });
    expect([at(7, 7)[3], at(8, 8)[3]]).toEqual([0, 1]);
  });
});

test.each([1, 3])("derivatives hold to the edge of each triangle, with %i samples", (samples) => {
  const mesh = gridOf(23, 19, (u, v) => [[1.3 * u - 0.63, 1.1 * v - 0.52, 0], ...FACING]);
  const source = effect("vec3(dFdx(uv.x), dFdy(uv.y), dFdx(uv.y)) * 16");
  const floats = referenceFloats(source, { scene }, { mesh, samples });
  const drawn = Array.from({ length: 32 * 32 }, (_, i) => [
    ...floats.subarray(i * 4, i * 4 + 4),
  ]).filter(([, , , alpha]) => alpha > 0);
  expect(drawn.reduce((sum, [, , , alpha]) => sum + alpha, 0) / (1.3 * 1.1 * 256)).toBeCloseTo(
    1,
    1,
  );
  for (const pixel of drawn) expect(pixel.slice(0, 3)).toEqual(near([1 / 1.3, 1 / 1.1, 0], 2));
});

describe("depth, sides and blending", () => {
  const red = { z: 1, data: [1, 0, 0, 0.5] };
  const green = { z: 0, data: [0, 1, 0, 0.75] };
  const blue = { z: -1, data: [0, 0, 1, 0.25] };

  test("the nearest opaque surface shows, in any order", () => {
    for (const mesh of [sheets(red, green, blue), sheets(blue, red, green)])
      expect(seenThrough("", mesh, "vertexData.rgb")).toEqual([1, 0, 0, 1]);
  });

  test.each(["sides both", "sides both cutout 0.2"])(
    "at one depth the later face shows, whichever way it looks: %s",
    (clauses) => {
      const body = clauses.includes("cutout") ? "vertexData" : "vertexData.rgb";
      for (const turned of [true, false]) {
        const mesh = sheets({ ...red, z: 0, turned }, { ...green, turned: !turned });
        expect(seenThrough(clauses, mesh, body)).toEqual([0, 1, 0, 1]);
      }
    },
  );

  test("a back face is drawn only with `sides both`", () => {
    const mesh = sheets({ ...red, turned: true }, green);
    const body = "vec3(vertexData.rg, float(frontFacing))";
    expect(seenThrough("sides front", mesh, body)).toEqual([0, 1, 1, 1]);
    expect(seenThrough("sides both", mesh, body)).toEqual([1, 0, 0, 1]);
  });

  test("what a cutout drops hides nothing, and what it keeps hides all", () => {
    expect(seenThrough("cutout 0.6", sheets(red, green, blue))).toEqual([0, 1, 0, 1]);
    expect(seenThrough("cutout 0.2", sheets(green, red, blue))).toEqual([1, 0, 0, 1]);
  });

  test.each([
    ["normal", (behind, own, alpha) => behind * (1 - alpha) + own * alpha],
    ["add", (behind, own, alpha) => behind + own * alpha],
    ["multiply", (behind, own, alpha) => behind * (1 - alpha + own * alpha)],
  ])("see-through faces blend by %s, the back ones first", (blend, mixed) => {
    const stacked = seenThrough(`blend ${blend}`, sheets(red, { ...green, turned: true }, blue));
    const over = (behind: number[], color: number[]) =>
      behind.map((x, i) => mixed(x, color[i], color[3]));
    const behind = [0.2, 0.1, 0.4];
    expect(over(behind, stacked)).toEqual(
      near([green.data, red.data, blue.data].reduce(over, behind)),
    );
  });

  test("the inside of a see-through sphere shows", () => {
    const source = "surface Test sides both { layer only { vec4(1, 1, 1, 0.5) } }";
    expect(pixels(source, { scene: { ...scene, on: "sphere" } })(9, 20)[3]).toBe(0.75);
  });
});

describe("displace", () => {
  test("moves `position`, and not `localPosition`", () => {
    const source = `surface Test {
      output seen = vec4(position.xz, localPosition.xz);
      displace { normal * time + tangent * 0.25 }
      layer only { vec3(1) }
    }`;
    const at = pixels(source, { scene: { ...scene, time: 2 } }, { output: "seen" });
    expect(at(23, 4)).toEqual(near([7.5 / 32, 2, 7.5 / 32 - 0.25, 0], 3));
  });

  test("has inputs of its own in a function that the layers call too", () => {
    const long = Array.from({ length: 20 }, (_, i) => `sin(uv.x * ${i + 1}) / 40`).join(" + ");
    const source = `fn wave() -> float { ${long} }
      surface Test {
        output off = vec2(position.z - wave(), position.z - 2 * wave());
        displace { vec3(0, 0, wave() + wave() * 0.001) }
        layer only { vec3(1) }
      }`;
    const [off, twice] = pixels(source, { scene }, { output: "off" })(4, 16);
    expect([Math.abs(off) < 0.002, Math.abs(twice) > 0.1]).toEqual([true, true]);
  });

  test("that never ends is reported at its loop", () => {
    const source =
      "surface Test { displace { var x = uv.x; while x >= 0 { x = abs(x); } vec3(x) } layer only { vec3(1) } }";
    expect(() => reference(source, { scene })).toThrow("this loop had not ended");
  });
});

test("the sphere's triangles give the exact sphere's picture, at every tuning", () => {
  const source =
    "surface Test { layer only { pbr(vec3(uv, 0.5), roughness: 0.7) + tangent * 0.1 + 0.1 } }";
  const shot = { scene: { ...scene, width: 70, height: 61, on: "sphere" } } as const;
  const mesh = plainMeshOf(shot.scene);
  const drawn = reference(source, shot, { mesh });
  expect(agreement(drawn, reference(source, shot))).toBeGreaterThan(0.99);
  expect(reference(source, shot, { mesh, tuning: QUICK_TO_COMPILE })).toEqual(drawn);
});
