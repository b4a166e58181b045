// What the RSL target does to save an interpreter's time: that it shows in the output, and changes no picture.
import { describe, expect, test } from "vitest";
import { sceneFor } from "../targets/scene.ts";
import { aqsis } from "./hosts/aqsis.ts";
import { isHere } from "./hosts/host.ts";
import { agreement, isFlat } from "./hosts/pictures.ts";
import { reference } from "./hosts/reference.ts";
import { build, effect } from "./support.ts";

interface Case {
  readonly source: string;
  readonly has?: readonly RegExp[];
  readonly lacks?: readonly RegExp[];
}

function surface(body: string): string {
  return `surface S { layer a { ${body} } }`;
}

function twice(pattern: RegExp): RegExp {
  return new RegExp(`${pattern.source}[^]*${pattern.source}`);
}

const LOOP_FIRST = /illuminance[^]*ambient\(\)/;

const CASES: Readonly<Record<string, Case>> = {
  "derivatives share the raster's steps, and those of one value share its slopes": {
    source: effect("let x = uv.x * 3 + uv.y; vec3(dFdx(x), dFdy(x), dFdx(uv.x * 5) + uv.y / 2)"),
    has: [/"raster"/],
    lacks: [twice(/"raster"/), twice(/= spangleDu\(x\)/)],
  },
  "a repeated built-in runs once": {
    source: effect("vec3(sin(uv.x * 3), sin(uv.x * 3) * uv.y, 0)"),
    has: [/sin\(/],
    lacks: [twice(/sin\(/)],
  },
  "a repeat whose operand has changed runs again": {
    source: effect("var x = uv.x; let a = sin(x); x += uv.y; vec3(a, sin(x), 0)"),
    has: [twice(/sin\(/)],
  },
  "the compiler's temporaries go, and the author's names stay": {
    source: effect("let half = uv.y / 2; vec3(uv * (1 - uv.x), half)"),
    has: [/float half = /, twice(/\(1 - uv_x\)/)],
    lacks: [/common/],
  },
  "a temporary stays where its operand changes before its last use": {
    source: effect("var p = uv; p *= 1 - p.x; vec3(p, 0)"),
    has: [/float common = 1 - p_x;/],
  },
  "a library helper with one caller is written out in it": {
    source: effect("vec3(hash2(uv * 5), 0)"),
    has: [/void fx_hash2\(/],
    lacks: [/fx_hashBits/],
  },
  "calls that compute their results share a statement": {
    source: effect("f(uv.x) - f(uv.y) / 2", "fn f(x: float) -> float { x * x }"),
    has: [/fx_f\(uv_x\) - fx_f\(uv_y\)/],
  },
  "calls that return a variable do not": {
    source: effect(
      "g(uv.x) - f(uv.y) / 2",
      `fn f(x: float) -> float { var y = x; if y > 0.5 { y *= y; } y }
       fn g(x: float) -> float { f(x * 2) + 0.25 }`,
    ),
    has: [/float fValue = fx_f\(uv_y\);/],
  },
  "a choice of signs is a step": {
    source: effect(
      `vec3(uv.x < 0.3 ? -1 : 1, uv.y > 0.3 ? 1 : 0, uv.x < uv.y ? 0 : -1) * 0.4 + 0.5`,
    ),
    has: [/2 \* step\(0.3, uv_x\) - 1/, /1 - step\(uv_y, 0.3\)/],
    lacks: [/uv_[xy] [<>]/],
  },
  "a loop over a constant list needs no array": {
    source: effect("var sum = 0; for k in [0.5, 0.125] { sum += k * sin(uv.x / k); } sum"),
    has: [/fx_eachK\(uv_x, 0.125, sum\);/],
    lacks: [/\[/],
  },
  "the ambient light comes after a call that loops over the lights": {
    source: surface("(ambient + diffuse(normal)) * uv.x"),
    has: [/fx_diffuse\(.*\n.*ambient\(\)/],
    lacks: [twice(/ambient\(\)/)],
  },
  "what needs the ambient light moves below the loop, with what would disturb it": {
    source: surface(`var k = uv.x; let glow = ambient * k; k *= 3; var sum = vec3(0);
      for light in lights { sum += light.color * uv.y; } glow * 4 + sum * k * 0.1`),
    has: [/illuminance[^]*ambient\(\)[^]*color glow[^]*k \*= 3/],
  },
  "a loop that needs the ambient light stays after it": {
    source: surface(
      `var sum = ambient; for light in lights { sum += sum * light.color * uv.x; } sum`,
    ),
    has: [/fx_shade\(ambient\(\)/],
  },
  "`pbr` asks for the ambient light after its loop": {
    source: surface("pbr(vec3(uv, 0.5))"),
    has: [LOOP_FIRST],
    lacks: [/fx_shade\(.*ambient\(\)/],
  },
};

describe.each(Object.entries(CASES))("%s", (_, { source, has = [], lacks = [] }) => {
  const scene = sceneFor("effect", { width: 12, height: 8 });

  test("in the text", () => {
    const { text } = build(source, { target: "rsl", scene }).files[0];
    for (const pattern of has) expect(text).toMatch(pattern);
    for (const pattern of lacks) expect(text).not.toMatch(pattern);
  });

  test.runIf(isHere(aqsis))("on Aqsis", async () => {
    const picture = await aqsis.draw(build(source, { target: "rsl", scene }), { scene });
    expect(isFlat(picture)).toBe(false);
    expect(agreement(picture, reference(source, { scene }))).toBe(1);
  });
});
