// An imported shader draws what Chromium draws of the original.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { glsl, importGlsl } from "../../src/import/index.ts";
import { compile } from "../../src/index.ts";
import { sceneFor } from "../../targets/scene.ts";
import { PROGRESS, drawOriginal, testImages } from "../corpus/original.ts";
import { aqsis } from "../hosts/aqsis.ts";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { agreement, isFlat } from "../hosts/pictures.ts";
import { reference } from "../hosts/reference.ts";
import { unityHosts } from "../hosts/unity.ts";
import { webgl1, webgl2 } from "../hosts/webgl.ts";
import { build } from "../support.ts";
import { CONSTRUCTS, shaderOf } from "./constructs.ts";

const MOMENT = { width: 64, height: 64, time: 1.5 };
const scene = sceneFor("effect", MOMENT);
const asGlsl = { fileName: "shader.frag", translate: glsl(), scene };

/** Goes through the formatted `.fx` text, as `spangle import` does. */
async function expectSamePicture(shader: string) {
  const { text, diagnostics } = await importGlsl(shader);
  expect(diagnostics).toEqual([]);
  const original = await drawOriginal(shader, MOMENT);
  const shot = { scene, textures: testImages(shader), values: { progress: [PROGRESS] } };
  expect(isFlat(original)).toBe(false);
  expect(agreement(original, await webgl2.draw(build(text, { target: "glsl" }), shot)), text).toBe(
    1,
  );
}

describe.runIf(isHere(CHROMIUM))("imported shaders", () => {
  test.each(Object.keys(CONSTRUCTS))("%s", (name) => expectSamePicture(shaderOf(CONSTRUCTS[name])));

  test("mainImage as a macro", () =>
    expectSamePicture("#define mainImage(o, u) o = vec4(u / iResolution.xy, 0, 0)"));

  test("names that only ES 1.00 allows", () =>
    expectSamePicture(`uniform vec2 u_resolution;
      float round(float x) { return floor(x * 4.) / 4.; }
      void paint(float smooth) { float smooth2 = smooth; gl_FragData[0].b = smooth2; }
      void main() {
        vec2 layout = gl_FragCoord.xy / u_resolution; float uint = layout.x, buffer = round(uint), centroid = layout.y;
        for (int i = 0; i < 2; i++) centroid *= .9;
        gl_FragData[0] = vec4(buffer, centroid, 0, 1); paint(uint);
      }`));

  test("a transition, whose images stop at their edges", () =>
    expectSamePicture(`uniform ivec2 cells; // = ivec2(3, 2)
      uniform bool flip /* = true */;
      vec4 transition(vec2 uv) {
        vec2 to = uv * vec2(cells) * ratio - .5;
        return mix(getFromColor(flip ? to.yx : to), getToColor(uv), progress);
      }`));

  const folder = join(import.meta.dirname, "cases");
  const hosts = [webgl2, webgl1, unityHosts[1], aqsis].filter(isHere);
  /** The cases that a target has no way to express. */
  const refused = { glsl100: ["uint-hash.frag"], rsl: ["uint-hash.frag"] };

  test.each(readdirSync(folder))("%s on every target", async (name) => {
    const shader = readFileSync(join(folder, name), "utf8");
    const original = await drawOriginal(shader, MOMENT);
    expect(agreement(original, reference(shader, { scene }, asGlsl)), "render").toBe(1);
    for (const host of hosts) {
      const options = { ...asGlsl, target: host.target };
      if (refused[host.target]?.includes(name)) {
        expect(compile(shader, options).diagnostics[0]).toMatchObject({
          code: "unsupported",
          file: "shader.frag",
        });
      } else
        expect(
          agreement(original, await host.draw(build(shader, options), { scene })),
          host.name,
        ).toBe(1);
    }
  });
});
