import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeImage, encodePng } from "./images.ts";
import { sceneFor, type Scene } from "../targets/scene.ts";
import { project } from "./command.ts";
import { aqsis, compileWithAqsl, runAqsisTool } from "./hosts/aqsis.ts";
import { isHere, type Picture, type Shot } from "./hosts/host.ts";
import { agreement, differences, isFlat } from "./hosts/pictures.ts";
import { reference } from "./hosts/reference.ts";
import { build, effect } from "./support.ts";

const [WIDTH, HEIGHT] = [12, 8];

function draw(source: string, live: Omit<Shot, "scene"> = {}, chosen: Partial<Scene> = {}) {
  const scene = sceneFor("effect", { width: WIDTH, height: HEIGHT, ...chosen });
  return aqsis.draw(build(source, { target: "rsl", scene }), { scene, ...live });
}

/** The picture that a formula of `uv` gives. */
function painted(at: (u: number, v: number) => number[], width = WIDTH, height = HEIGHT): Picture {
  const values = Array.from({ length: width * height }, (_, i) =>
    at(((i % width) + 0.5) / width, 1 - (Math.floor(i / width) + 0.5) / height),
  );
  return { width, height, data: Uint8Array.from(values.flat(), (x) => Math.round(x * 255)) };
}

test.each(["rsl", "rsl-include"] as const)(
  "%s lists an enum's values under their heading",
  (target) => {
    const source = `enum Shape { round, square }
    effect E {
      group "Pieces" { param shape: Shape = Shape.square; }
      /// The palette.
      param dyes: [float; 2] = [0.25, 0.5];
      param bumps: texture(normal) = flat;
      layer a { sample(bumps, uv) * dyes[int(shape == Shape.round)] }
    }`;
    const { text } = build(source, { target }).files[0];
    expect(text).toMatch(
      /--- Pieces ---\n *\/\/ One of: 0 round, 1 square\.\n *float shape\b.*\n\n/,
    );
    expect(text).toMatch(/The palette\.\n *float dyes_0\b.*\n *float dyes_1\b/);
    expect(text).toMatch(/(?:bumps =|0\.5,) "flat"/);
  },
);

// Aqsis gives one hash to dP and e1, to aP and b1, to DT and Cs, to PJ and Oi, and to DM and Cl.
const ALIKE = `effect E {
  param DT: float = 0.5; param PJ: float = 0.25; param aP: float = 0.125; param b1: float = 0.75;
  layer a {
    let dP = uv.x * uv.x; let e1 = uv.y * uv.y; let DM = dP * e1;
    vec3(dP * DT + aP, e1 * b1 + PJ, DM + DM * DM)
  }
}`;

describe("the output", () => {
  const shaderOf = (source: string) => build(source, { target: "rsl" }).files[0].text;

  test("renames what Aqsis would take for another variable", () => {
    const declared = [...shaderOf(ALIKE).matchAll(/float (\w+) =/g)].map(([, name]) => name);
    expect(declared).toEqual(expect.arrayContaining("dP e1_2 dM dT pJ aP b1_2".split(" ")));
  });

  test("keeps colours whole, and marks what is the same everywhere", () => {
    const text = shaderOf(`effect E {
      /// How warm it is.
      param heat: float = 0.5 in 0..1;
      param tint: color = #f80;
      layer a { let glow = tint.rgb * heat; let spot = glow * uv.x; spot * spot + glow }
    }`);
    expect(text).toContain("uniform color glow = heat * tint_rgb;");
    expect(text).toContain("\n    color spot = uv_x * glow;");
    expect(text).toContain("// How warm it is. From 0 to 1.\n    float heat = 0.5;");
  });

  test("has no output that nobody reads, no bare copy and no long line of code", () => {
    const text = shaderOf(effect("vec3(scatter(uv * 9, reach: 0.4).distance)"));
    expect(text).toMatch(/output float \w*distance/);
    expect(text).not.toMatch(/output float \w*(?:random|cell|offset)/);
    const code = text.slice(0, text.indexOf("\nsurface "));
    expect(code).not.toMatch(/(?:float|color) \w+ = [a-z]\w*;/i);
    expect(text.split("\n").filter((line) => line.length > 100 && !line.includes("//"))).toEqual(
      [],
    );
  });

  test("a texture that cannot be read stops only its own effect", () => {
    const { run, list } = project({
      "a.fx": 'effect A { param image: texture = "gone.png"; layer a { sample(image, uv) } }',
      "b.fx": effect("uv.x"),
    });
    const { status, stderr } = run("build", ".", "-t", "rsl");
    expect([status, list("out")]).toEqual([1, ["b.rib", "b.sl"]]);
    expect(stderr).toContain("cannot read gone.png, the texture `image`");
  });

  test("the scene's picture never lands on one of its textures", () => {
    const source = 'effect A { param image: texture = "a.tif"; layer a { sample(image, uv) } }';
    expect(build(source, { target: "rsl" }).files[1].text).toContain('Display "a-render.tif"');
  });
});

describe.runIf(isHere(aqsis))("on Aqsis", () => {
  test.each(["normal", "add", "multiply"])("the %s blend keeps colour and alpha", async (blend) => {
    const picture = await draw(`effect E blend ${blend} { layer a { vec4(uv, 0.25, uv.x) } }`);
    const expected = painted((u, v) => [u, v, 0.25, u]);
    expect(agreement(picture, expected)).toBe(1);
  });

  test("parameters are live, whatever they are called", async () => {
    const source = `effect E {
      param s: float = 0; param point: vec3 = vec3(0); param PI: color = #000; param seconds: bool = false;
      layer a { vec4(s * uv.x, point.y + PI.b, seconds ? uv.y : 0, PI.a) }
    }`;
    const values = { s: [0.5], point: [0, 0.25, 0], PI: [0, 0, 0.5, 0.6], seconds: [1] };
    const expected = painted((u, v) => [u / 2, 0.75, v, 0.6]);
    expect(agreement(await draw(source, { values }), expected)).toBe(1);
  });

  test("a texture keeps the colour under its transparent pixels", async () => {
    const image = painted((u, v) => [u, v, 1 - u, u < 0.5 ? 0 : v]);
    const source = `effect E {
      param image: texture = white;
      layer a { let c = sample(image, uv); vec3(c.rg, c.a) }
    }`;
    const expected = painted((u, v) => [u, v, u < 0.5 ? 0 : v, 1]);
    expect(agreement(await draw(source, { textures: { image } }), expected)).toBe(1);
  });

  test("derivatives are per pixel, with y up", async () => {
    const picture = await draw(effect("vec3(dFdx(uv.x * 6), dFdy(uv.y * 2), fwidth(time) + uv.x)"));
    const expected = painted((u) => [0.5, 0.25, u, 1]);
    expect(agreement(picture, expected)).toBe(1);
  });

  test("on the sphere, coordinates, frame, lights and derivatives are the reference's", async () => {
    const source = `surface S { layer a {
      let slope = dFdx(position.y + position.x) * 3 + dot(dFdy(position), vec3(0, 1, 2));
      let lit = (ambient + diffuse(normal)).xy;
      vec4(0.2 + 0.8 * uv * lit, 0.5 + 0.15 * (tangent.z + bitangent.z) + slope * normal.z, 0.7)
    } }`;
    const scene = sceneFor("surface", { width: 96, height: 64 });
    const [drawn, expected] = [await draw(source, {}, scene), reference(source, { scene })];
    // Aqsis shades the corners of micropolygons, and smooths the outline.
    const inner = differences(drawn, expected).filter(
      (_, i) => Math.hypot((i % 96) - 47.5, Math.floor(i / 96) - 31.5) < 24,
    );
    expect(Math.max(...inner)).toBeLessThanOrEqual(4);
  });

  const AWKWARD = {
    "names that RSL has": `effect E {
      param s: float = 0.5; param t: vec2 = vec2(0.5); param t_x: float = 0.25; param Cs: color = #804020;
      param Cs_alpha: float = 0.5; param resolution_x: float = 0.1; param fx_shade: float = 0.1;
      param spangleU: float = 0.1; param e: float = 0.1; param _x: float = 0.1; param __LINE__: float = 0;
      fn point(P: float, PI: float) -> float { let normal = P * PI; let color = normal; color + s }
      layer surface2 { let L = uv.x; let __FILE__ = t.x + t_x + e + _x + __LINE__;
        vec3(point(L, resolution_x + fx_shade + spangleU), __FILE__ * uv.y, Cs.r * Cs_alpha) }
    }`,
    "a name that the geometry has": "effect E { param st: float = 0.5; layer a { uv.x * st } }",
    "names that Aqsis cannot tell apart": ALIKE,
    "comments that could become code": `/// Ends */ a comment, "quotes" and /* opens \\
      effect E {
      /// A trigraph ??/
      param a: float = 0.5;
      /// Блёстки \\
      param b: float = 0.25;
      /// #error no \\
      fn f(x: float) -> float { x * b }
      layer only { vec3(a * uv, f(uv.x)) }
    }`,
    "empty bodies": `fn nothing() {} fn same(inout x: float) {}
      effect E { layer a {
        var x = uv.x; nothing(); same(x);
        if x > 0.5 {} else { x = 1 - x; } if x > 0.2 {} for i in 0..3 {} if x > 0.3 { x *= 2; } else {}
        vec3(x, uv.y, 0)
      } }`,
    "uniform values under varying conditions": `fn bump(inout n: float, by: float) { n += by; }
      fn twice(x: float) -> vec2 { vec2(x * 2, x) }
      effect E { param k: float = 0.1; layer a {
        var a = k; var b = k; var c = 0; var d = twice(k);
        if uv.x > 0.5 { a = 0.7; bump(b, k); d = twice(k * 2); }
        for i in 0..6 { if float(i) > uv.y * 6 { break; } c += k; }
        vec3(a + d.x, b + twice(uv.y).y * 0.3, c)
      } }`,
  };

  describe.each([true, false])("with the optimiser on: %s", (optimize) => {
    test.each(Object.entries(AWKWARD))("%s", async (_, source) => {
      const scene = sceneFor("effect", { width: WIDTH, height: HEIGHT });
      const output = build(source, { target: "rsl", scene, optimize });
      const picture = await aqsis.draw(output, { scene });
      expect(isFlat(picture)).toBe(false);
      expect(agreement(picture, reference(source, { scene }))).toBe(1);
    });
  });

  test.each(["my effect", "-a-b", "2d", "noise", "pointlight", "снег", "size", "q\"uo'te#"])(
    "a file called %s.fx",
    async (stem) => {
      const source =
        "surface S { param size: float = 1; layer a { vec3(uv, size) * diffuse(normal) } }";
      const scene = sceneFor("effect", { width: WIDTH, height: HEIGHT });
      const output = build(source, { target: "rsl", scene, fileName: `${stem}.fx` });
      expect(agreement(await aqsis.draw(output, { scene }), reference(source, { scene }))).toBe(1);
    },
  );

  test.each([
    ["tint and fade an effect", "vec4(uv, 1, 0.8)", (u, v) => [u / 2, v, 0.25, 0.4]],
    ["are left to one that reads them", "vertexColor.brga", () => [0.25, 0.5, 1, 0.5]],
  ])("Cs and Os %s", async (_, body, expected) => {
    const scene = sceneFor("effect", { width: WIDTH, height: HEIGHT });
    const output = build(effect(body), { target: "rsl", scene });
    const files = output.files.map((file) => ({
      ...file,
      text: file.text.replace("WorldBegin", "$&\nColor [0.5 1 0.25]\nOpacity [0.5 0.5 0.5]"),
    }));
    expect(agreement(await aqsis.draw({ ...output, files }, { scene }), painted(expected))).toBe(1);
  });

  test.each([
    ["__nondiffuse", "vec3(0, specular(normal, 2).x, all.x)"],
    ["__nonspecular", "vec3(diffuse(normal).x, 0, all.x)"],
  ])("lights that set %s are left out of that term alone", async (flag, wanted) => {
    const lit = (color: string) =>
      `surface S { layer a { var all = vec3(0); for light in lights { all += light.color; } ${color} * 0.5 } }`;
    const scene = sceneFor("effect", { width: WIDTH, height: HEIGHT });
    const both = lit("vec3(diffuse(normal).x, specular(normal, 2).x, all.x)");
    const output = build(both, { target: "rsl", scene });
    const lamps = {
      distantlight: "solar(to - from, 0) { Cl = lightcolor; }",
      pointlight: "illuminate(from) { Cl = lightcolor / (L . L); }",
    };
    const files = [
      ...output.files,
      ...Object.entries(lamps).map(([name, body]) => ({
        name: `${name}.sl`,
        text: `light ${name}(color lightcolor = 1; point from = 0, to = 0; output float ${flag} = 1) { ${body} }\n`,
      })),
    ];
    const picture = await aqsis.draw({ ...output, files }, { scene });
    expect(agreement(picture, reference(lit(wanted), { scene }))).toBe(1);
  });

  test("several effects can be included in one shader, with painted parameters", async () => {
    const sources = {
      glints: `surface Glints { param power: float = 2; param tint: color = #fff;
        fn shape(x: float) -> float { x * power }
        layer a { tint.rgb * specular(normalize(normal + 0.2 * tangent * hash(pixel)), 2) * shape(0.1 + fwidth(uv.x)) } }`,
      specks: `surface Specks { param image: texture = white; param shift: vec2 = vec2(0.25, 0);
        fn shape(x: float) -> float { x * 0.2 }
        layer a { vec4(vec3(shape(hash(uv * 4 + shift) + fwidth(uv.y))) * sample(image, uv).rgb, 0.5) } }`,
    };
    const mine = `#include "glints.h"
      #include "specks.h"
      #include "glints.h"
      surface mine(float seconds = 0, resolution_x = 1, resolution_y = 1, snapToPixels = 0, linearOutput = 0) {
        float alpha1, alpha2;
        color a = fx_Glints(s, t, N, seconds, resolution_x, resolution_y, 2 * s, color(1), 1, alpha1);
        color b = fx_Specks(s, t, N, seconds, SPANGLE_DEFAULTS_Specks, alpha2);
        Ci = a + b * alpha2;
        Oi = alpha1;
      }\n`;
    const same = `surface Mine { layer a {
      let glints = specular(normalize(normal + 0.2 * tangent * hash(pixel)), 2) * (0.1 + fwidth(uv.x));
      toLinear(glints * 2 * uv.x + 0.1 * (hash(uv * 4 + vec2(0.25, 0)) + fwidth(uv.y)))
    } }`;
    const scene = sceneFor("effect", { width: 16, height: HEIGHT });
    const output = build(same, { target: "rsl", scene });
    const headers = Object.entries(sources).flatMap(
      ([name, source]) => build(source, { target: "rsl-include", fileName: `${name}.fx` }).files,
    );
    const files = [...headers, { name: "mine.sl", text: mine }, output.files[1]];
    const picture = await aqsis.draw({ ...output, files }, { scene });
    expect(isFlat(picture)).toBe(false);
    expect(agreement(picture, reference(same, { scene }))).toBe(1);
  });

  test("from the command to a turntable, with a PNG that has alpha", async () => {
    const image = painted((u, v) => [u, v, 0.5, u < 0.5 ? 0 : 1]);
    const source = `effect E { param image: texture = "my art.png";
      layer a { vec3(sample(image, uv).rg, time / 2) } }`;
    const { run, folder } = project({
      "art/e.fx": source,
      "art/my art.png": await encodePng(image),
    });
    const out = join(folder, "out");
    const frames = async (...options: string[]) => {
      const call = ["build", "art", "-t", "rsl", "--frames", "2", "--fps", "1", ...options];
      expect(run(...call).status).toBe(0);
      await runAqsisTool(out, "aqsl", "e.sl");
      await runAqsisTool(out, "aqsis", "e.rib");
      return Promise.all(
        [0, 1].map((frame) => decodeImage(readFileSync(join(out, `e-000${frame}.tif`)))),
      );
    };
    for (const [frame, picture] of (await frames("--size", `${WIDTH}x${HEIGHT}`)).entries()) {
      expect(
        agreement(
          picture,
          painted((u, v) => [u, v, frame / 2, 1]),
        ),
      ).toBe(1);
    }
    // Half a turn brings the seam, where the image's right edge meets its left, to the front.
    const [front, back] = await frames("--size", "32x32", "--on", "sphere");
    const red = ({ data }: Picture, x: number) => data[(16 * 32 + x) * 4] / 255;
    expect([red(front, 8), red(front, 23)]).toEqual([
      expect.closeTo(0.43, 1),
      expect.closeTo(0.57, 1),
    ]);
    expect([red(back, 8), red(back, 23)]).toEqual([
      expect.closeTo(0.93, 1),
      expect.closeTo(0.07, 1),
    ]);
  });

  test("a mere warning is a failure", async () => {
    const files = [{ name: "odd.sl", text: "surface odd() { Ci = nothing(1); }" }];
    await expect(compileWithAqsl({ files })).rejects.toThrow(/nothing/);
  });
});
