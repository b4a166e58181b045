/** One WGSL module for WebGPU, with its vertex and fragment entry points. */
import { buffersOf, sizeInWords } from "../buffers.ts";
import { settingText } from "../code.ts";
import { describe } from "../notes.ts";
import type { Printed, Target } from "../target.ts";
import { banner, braces, comment, paragraphs, type Lines } from "../text.ts";
import { FEATURES, MODULE_SPELLINGS, TRANSFORMS, wgslDialect } from "./dialect.ts";
import { wgslLayoutOf, type Member, type SceneBindings, type WgslLayout } from "./layout.ts";
import { SCENE_RESOURCES, sceneFunctions } from "./scene.ts";
import { PRESSED, bufferStages, effectStages, host, surfaceStages } from "./stages.ts";

const WGSL = wgslDialect(MODULE_SPELLINGS);

function member(identifier: string, { type, offset }: Member, note = ""): string {
  return `${identifier}: ${type}, // byte ${offset}${note}`;
}

function bindings(printed: Printed, layout: WgslLayout): Lines[] {
  const parameters = printed.parameters.filter(({ isBuffer }) => !isBuffer);
  const buffers = buffersOf(printed);
  const pressed = layout.inputs.find(({ name }) => name === "pressed");
  const values = parameters.filter(({ kind }) => kind !== "texture");
  const textures = parameters.filter(({ kind }) => kind === "texture");
  const scene = Object.entries(layout.scene ?? {}).map(([role, binding]) => {
    const [name, type, note] = SCENE_RESOURCES[role as keyof SceneBindings];
    return { name, text: [`// ${note}`, `@group(0) @binding(${binding}) var ${name}: ${type};`] };
  });
  return [
    [
      `// The buffer takes ${layout.size} bytes.`,
      braces(
        "struct SpangleUniforms",
        layout.inputs.map((input) => input !== pressed && member(input.name, input)),
        layout.parameters.map((place, i) => {
          const parameter = values[i]!;
          const note = `, default ${parameter.value.map(settingText).join(", ")}`;
          return [describe(parameter, values[i - 1]), member(parameter.identifier, place, note)];
        }),
        pressed && member(PRESSED, pressed, ", 1 while the pointer's button is down"),
      ),
    ],
    [
      "@group(0) @binding(0) var<uniform> uniforms: SpangleUniforms;",
      layout.samplers.map(({ name, binding, descriptor }) => [
        `// createSampler(${JSON.stringify(descriptor)
          .replaceAll(/"(\w+)":/g, " $1: ")
          .replace("}", " }")})`,
        `@group(0) @binding(${binding}) var ${name}: sampler;`,
      ]),
      textures.map((texture, i) => [
        describe(texture, textures[i - 1]),
        `// ${texture.sampling?.filter === "nearest" ? "" : "With mipmaps. "}Top row first, in a format without -srgb.`,
        `@group(0) @binding(${layout.textures[i]!.binding}) var ${texture.identifier}: ${WGSL.textureType};`,
      ]),
      scene.map(({ text }) => text),
      buffers.map((buffer, i) => [
        comment(buffer.doc),
        `// A buffer's current texture: rgba32float, at ${sizeInWords(buffer)}.`,
        `@group(0) @binding(${layout.buffers![i]!.binding}) var ${buffer.texture.identifier}: ${WGSL.textureType};`,
      ]),
    ],
    [
      '// With `layout: "auto"`, a pipeline would turn down a binding that no code mentions.',
      braces(
        "fn spangleKeepBindings()",
        "_ = &uniforms;",
        [...layout.samplers, ...scene].map(({ name }) => `_ = ${name};`),
        textures.map(({ identifier }) => `_ = ${identifier};`),
      ),
    ],
  ];
}

export const wgsl: Target = {
  title: "WGSL",
  features: FEATURES,
  transforms: TRANSFORMS,
  dialect: WGSL,
  host,
  hasBuffers: true,
  wrap(printed, job) {
    const layout = wgslLayoutOf(printed.info, printed.inputs.has("pressed"));
    const text = paragraphs(
      banner(printed.info, job.sourceName),
      printed.info.diverges && "diagnostic(off, derivative_uniformity);",
      ...bindings(printed, layout),
      ...sceneFunctions(printed),
      printed.code,
      ...(printed.info.kind === "surface" ? surfaceStages(printed) : effectStages(printed)),
      ...bufferStages(printed, layout),
    );
    return [{ name: `${job.stem}.wgsl`, text }];
  },
};
