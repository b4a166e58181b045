// Finds and reads the shaders of a collection.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { isGlsl } from "../../src/check/paths.ts";

export function shadersIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(isGlsl);
}

/** A file as it is, with the ISF vertex shader beside it. */
export function readWhole(path: string) {
  const beside = path.replace(/\.\w+$/, ".vs");
  const vertex = existsSync(beside) ? readFileSync(beside, "utf8") : undefined;
  return { text: readFileSync(path, "utf8"), vertex };
}

export function hasBufferTab(path: string) {
  const { renderpass = [] } = path.endsWith(".json") ? JSON.parse(readWhole(path).text) : {};
  return renderpass.some(({ type }) => type === "buffer");
}

/** As one fragment shader. Nothing for an export that has several passes. */
export function readShader(path: string) {
  const { text, vertex } = readWhole(path);
  if (!path.endsWith(".json")) return { text, vertex, samplers: {} };
  const passes = JSON.parse(text).renderpass ?? [];
  const [common, image] = ["common", "image"].map((type) =>
    passes.find((pass) => pass.type === type),
  );
  if (!image || passes.length > (common ? 2 : 1)) return undefined;
  const kinds = { cubemap: "samplerCube", volume: "sampler3D" };
  const samplers = image.inputs.map((input) => [
    `iChannel${input.channel}`,
    kinds[input.type ?? input.ctype],
  ]);
  return { text: `${common?.code ?? ""}\n${image.code}`, samplers: Object.fromEntries(samplers) };
}
