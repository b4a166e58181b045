// Options, sprites, points and passes, on each of three.js's renderers.
import { describe, expect, test } from "vitest";
import * as webgl from "../../src/web/three/index.ts";
import * as webgpu from "../../src/web/three/webgpu/index.ts";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere, type Picture } from "../hosts/host.ts";
import { agreement, differences } from "../hosts/pictures.ts";
import { colorAt } from "./site.ts";
import { drawn, manifestFor, on, play } from "./three-play.ts";

const SHOWN = `effect Shown {
  param image: texture(clamp, nearest) = white;
  layer all { sample(image, uv) }
}`;
const MATT =
  "surface Matt { param color: color = #fff; layer all { color.rgb * diffuse(normal) } }";
const GLOW = "effect Glow blend add { param color: color = #fff; layer all { color } }";
const PLAIN = "effect Plain { param color: color = #000; layer all { color.rgb } }";

const near = (...color: number[]) => color.map((value) => expect.closeTo(value, -0.7));

/** Without alpha, which a canvas that is opaque ignores. */
function opaque({ data, ...size }: Picture): Picture {
  return { ...size, data: data.map((value, i) => (i % 4 === 3 ? 255 : value)) };
}

function expectAlike([ours, theirs]: Picture[], share = 1) {
  expect(new Set(theirs.data).size).toBeGreaterThan(8);
  expect(agreement(opaque(ours), opaque(theirs))).toBeGreaterThanOrEqual(share);
}

describe.each([
  ["WebGLRenderer", webgl],
  ["WebGPU", webgpu],
] as const)("%s", (renderer, { SpangleMaterial }) => {
  const make = (values, options?) => () =>
    new SpangleMaterial(manifestFor(renderer, PLAIN), values, options);

  test("refuses what it would otherwise ignore, and says what to do", () => {
    expect(make({}, { color: "red" })).toThrow("give it in the second argument");
    expect(make({}, { roughness: 1 })).toThrow('Plain\'s material has no option "roughness"');
    expect(make({}, { lights: true })).toThrow("the effect is its shader");
    expect(make({}, { map: undefined, side: 2 })).not.toThrow();
    for (const color of [0x1000000, -1, 0.5]) expect(make({ color })).toThrow("is a color");
  });
});

test("a material or a pass that cannot work says why", () => {
  const [plain, nodes] = (["WebGLRenderer", "WebGPU"] as const).map((on) => manifestFor(on, PLAIN));
  expect(() => new webgpu.SpangleMaterial(plain)).toThrow("spangle({ webgpu: true })");
  expect(() => new webgpu.SpangleMaterial(nodes, {}, { toneMapped: false })).toThrow(
    "whole picture",
  );
  expect(() => new webgpu.SpangleMaterial(nodes, {}, { size: 2 } as {})).toThrow("Use a Sprite");
  expect(() => new webgl.SpanglePass(plain, plain)).toThrow("takes the EffectComposer first");
  expect(() => webgpu.spanglePass(nodes, nodes)).toThrow("takes the picture's node first");
  const surface = manifestFor("WebGLRenderer", MATT);
  expect(() => new webgl.SpanglePass({ passes: [] }, surface)).toThrow("needs a mesh");
  expect(JSON.stringify(plain)).not.toContain("vec4f(");
});

describe.runIf(isHere(CHROMIUM))("beside three.js's own", () => {
  test.for(on("WebGLRenderer"))(
    "%s has opacity, alpha tests, flat shading and fog",
    async (renderer) => {
      expectAlike(await drawn(renderer, "options", SHOWN, MATT, GLOW), 0.999);
    },
  );

  test.for(on("WebGLRenderer", "WebGPU"))(
    "%s fades an opaque effect at any time",
    async (renderer) => {
      const pictures = await drawn(renderer, "fade", PLAIN);
      expect(pictures.map(({ data }) => data[0])).toEqual([255, 0, 255]);
    },
  );

  test.for(on("WebGLRenderer", "WebGPU"))("%s turns a sprite to the camera", async (renderer) => {
    expectAlike(await drawn(renderer, "sprites", SHOWN), 0.999);
  });

  test("a point has a size and a `uv`, or on WebGPURenderer an error", async () => {
    expectAlike(await drawn("WebGLRenderer", "points", SHOWN), 0.999);
    await expect(play("WebGPU", "points", SHOWN)).rejects.toThrow("Use a Sprite with a `count`");
  });

  test.for(on("WebGLRenderer", "WebGPU"))("%s draws a particle system", async (renderer) => {
    const source =
      "effect Puff { layer all { vec3(vertexData.xy + vertexData.zw, step(0.5, uv.y)) } }";
    const [picture] = await drawn(renderer, "particles", source);
    // Just inside each particle's top right corner, its bottom left one, and just outside the first.
    const seen = (x: number, y: number, size: number) =>
      [0.42, -0.42, 0.58].map((k) =>
        colorAt(picture, (1 + x + k * size) / 2, (1 - y - k * size) / 2),
      );
    const wanted = (red: number, green: number) => [
      near(red, green, 255),
      near(red, green, 0),
      near(0x22, 0x44, 0x66),
    ];
    expect(seen(-0.5, 0.5, 0.5)).toEqual(wanted(51, 102));
    expect(seen(0.5, 0.25, 0.25)).toEqual(wanted(153, 204));
    expect(seen(0, -0.5, 0.75)).toEqual(wanted(255, 0));
  });

  test.for(on("WebGLRenderer"))(
    "%s gives a sprite and a point a square's inputs",
    async (renderer) => {
      const source = `surface Facing {
      layer all {
        let frame = tangent.x * bitangent.y * normal.z;
        vec3(diffuse(normal).x * frame, (position.y + uv.x) / 2 + 0.3, screenUv.x * screenUv.y)
      }
    }`;
      const [square, ...others] = await drawn(renderer, "facing", source);
      for (const other of others) expectAlike([other, square]);
    },
  );

  test.for(on("WebGPU"))("%s takes another kind of texture, and a hot reload", async (renderer) => {
    const solid = SHOWN.replace("sample(image, uv)", "sample(image, uv).rgb");
    const [first, ...others] = await drawn(
      renderer,
      "changes",
      solid,
      PLAIN.replace("#000", "#804020"),
    );
    expect([colorAt(first, 0, 0), colorAt(first, 0.5, 0.5)]).toEqual([
      near(20, 40, 220),
      near(0, 128, 60),
    ]);
    expect(colorAt(others.pop())).toEqual(near(128, 64, 32));
    for (const copy of others) expectAlike([copy, first]);
  });
});

describe.runIf(isHere(CHROMIUM))("a pass", () => {
  const INVERT = "effect Invert { layer all { 1 - sceneColor(screenUv).rgb } }";
  const mapped = (picture: Picture, change: (value: number, i: number) => number): Picture => ({
    ...picture,
    data: picture.data.map((value, i) => (i % 4 === 3 ? 255 : change(value, i))),
  });

  test.for(on("WebGLRenderer", "WebGPU"))(
    "%s: before or after the output, with tone mapping",
    async (renderer) => {
      const copy =
        "effect Copy { param mainTex: texture = black; layer all { sample(mainTex, uv).rgb } }";
      const chains = [["output"], [0, "output"], [0], ["output", 0, 1]];
      const [plain, before, alone, after] = await drawn(
        renderer,
        "passes",
        chains,
        true,
        copy,
        INVERT,
      );
      expectAlike([before, plain]);
      expectAlike([alone, plain]);
      expectAlike([after, mapped(plain, (value) => 255 - value)]);
    },
  );

  test.for(on("WebGLRenderer", "WebGPU"))(
    "%s: has the size, the depth, buffers and a blend",
    async (renderer) => {
      const facts = `effect Facts blend add {
      param mainTex: texture = black;
      buffer red { sample(mainTex, uv).r }
      layer all {
        let gap = sceneDepth(screenUv) > 1e8 ? 0 : sceneDepth(screenUv) / 35;
        pixel.x < 2 ? vec3(resolution, pixel.y - 0.5) / 255 : vec3(0, gap, sample(red, uv).x / 4)
      }
    }`;
      const [plain, ours] = await drawn(
        renderer,
        "passes",
        [["output"], ["output", 0]],
        false,
        facts,
      );
      const wanted = mapped(plain, (value, i) => {
        const [x, y, at] = [(i >> 2) % 60, 39 - Math.floor(i / 240), i - (i % 4)];
        const isCard = plain.data[at + 2] !== 0x66;
        const added = x < 2 ? [60, 40, y] : [0, isCard ? 25.5 : 0, plain.data[at] / 4];
        return Math.min(value + added[i % 4], 255);
      });
      // The card's red is past 1, which the picture of it does not show.
      const gaps = differences(opaque(ours), wanted).filter((_, i) => plain.data[i * 4] < 255);
      expect(Math.max(...gaps)).toBeLessThanOrEqual(2);
    },
  );

  test("goes in a WebGLRenderer's own list", async () => {
    const [picture] = await drawn("WebGLRenderer", "setEffects", INVERT);
    expect(colorAt(picture)).toEqual(near(0xdd, 0xbb, 0x99));
  });
});
