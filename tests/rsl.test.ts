import { describe, expect, test } from "vitest";
import { sceneFor, type Scene } from "../targets/scene.ts";
import { aqsis, compileWithAqsl } from "./hosts/aqsis.ts";
import { isHere, type Picture, type Shot } from "./hosts/host.ts";
import { agreement } from "./hosts/pictures.ts";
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

  test("a mere warning is a failure", async () => {
    const files = [{ name: "odd.sl", text: "surface odd() { Ci = nothing(1); }" }];
    await expect(compileWithAqsl({ files })).rejects.toThrow(/nothing/);
  });
});
