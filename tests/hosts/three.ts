// A `SpangleMaterial`, drawn in Chromium by each of three.js's renderers.
import { build } from "../../build.js";
import type { CompileResult } from "../../src/index.ts";
import { CHROMIUM, sharedPage } from "./browser.ts";
import type { Host } from "./host.ts";
import { flipped, packed, packedMesh } from "./pictures.ts";
import { DEPTH_RANGE, depthMapOf } from "./scene-maps.ts";
import { attributesOf, uniformsOf, type SceneShot } from "./stage.ts";
import { makeSecure } from "./webgpu.ts";

export interface ThreeOptions {
  /** Left out, it is the effect's own. */
  side?: "DoubleSide" | "FrontSide" | "BackSide";
  /** Most of three.js's geometries have none. */
  withoutTangents?: boolean;
}

/** A page that has run this script, and that has WebGPU. */
export function pageWith(script: string) {
  return sharedPage(script, async (page) => {
    await makeSecure(page);
    const { outputFiles } = await build({ entryPoints: [script], bundle: true, write: false });
    await page.addScriptTag({ content: outputFiles[0].text });
  });
}

/** The manifest in the module of the target `web` or `three-webgpu`, without its images' addresses. */
export function manifestIn({ files }: Pick<CompileResult, "files">) {
  const json = files.find(({ name }) => name.endsWith(".json"))?.text;
  return JSON.parse(json ?? /^const effect = (\{[^]*^\});$/m.exec(files[0].text)[1]);
}

function jobOf({ files, effect }: CompileResult, shot: SceneShot) {
  const isOwn = ([name]: [string, unknown]) => effect.parameters.some((own) => own.name === name);
  const textures = Object.entries(shot.textures ?? {})
    .filter(isOwn)
    .map(([name, image]) => [
      name,
      [image, ...(image.mipmaps ?? [])].map((level) => packed(flipped(level))),
    ]);
  return {
    manifest: manifestIn({ files }),
    attributes: packedMesh(attributesOf(shot, effect.displaces)),
    uniforms: uniformsOf(shot),
    values: shot.values ?? {},
    pressed: shot.pressed ?? false,
    textures: Object.fromEntries(textures),
    sceneColor: shot.sceneColor && packed(flipped(shot.sceneColor)),
    sceneDepth: shot.sceneDepth && { ...depthMapOf(shot.sceneDepth, true), range: DEPTH_RANGE },
    behind: shot.behind && jobOf(shot.behind, { ...shot, behind: undefined }),
  };
}

export async function drawInThree(
  output: CompileResult,
  shot: SceneShot,
  options: ThreeOptions = {},
) {
  const page = await pageWith("tests/hosts/three/page.js");
  const job = { ...options, ...jobOf(output, shot) };
  const pixels = await page.evaluate<string>(`threeHost(${JSON.stringify(job)})`);
  const { width, height } = shot.scene;
  return flipped({ width, height, data: Uint8Array.fromBase64(pixels) });
}

export const three: Host = {
  name: "three.js",
  target: "web",
  missing: CHROMIUM.missing,
  hasBuffers: true,
  draw: (output, shot) => drawInThree(output, shot),
};

/** `WebGPURenderer`, on each of its back ends. It has a scene only where one is really drawn. */
export const nodeMaterials: Host[] = (["WebGPU", "WebGL"] as const).map((backend) => ({
  name: `Node material on ${backend}`,
  target: "three-webgpu",
  missing: CHROMIUM.missing,
  hasBuffers: true,
  async draw(output, shot) {
    const page = await pageWith("tests/hosts/three/node-page.js");
    const job = { backend, ...jobOf(output, shot) };
    const pixels = await page.evaluate<string>(`nodeHost(${JSON.stringify(job)})`);
    return {
      width: shot.scene.width,
      height: shot.scene.height,
      data: Uint8Array.fromBase64(pixels),
    };
  },
}));
