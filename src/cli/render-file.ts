/** The work of `spangle render`, which is loaded only when it is asked for. */
import { join, parse } from "node:path";
import type { EffectInfo } from "../../grammar/effect.ts";
import { Refusal } from "../../grammar/problems.ts";
import { sceneFor, sceneOfEffect, type Triple } from "../../targets/scene.ts";
import { listOf, suggest } from "../check/suggest.ts";
import { problemOf } from "../compile.ts";
import { errorsIn, toDiagnostics } from "../diagnostics.ts";
import { Failure } from "../files/errors.ts";
import { compileFile, texturePath } from "../files/sources.ts";
import { asTexture, readImage } from "../files/textures.ts";
import { checkWritable, identityOf } from "../files/write.ts";
import { looped, momentsOfLoop } from "../images/loop.ts";
import type { Module } from "../ir/ir.ts";
import { shadeOf } from "../ir/module.ts";
import { Overrun, generate } from "../render/generate.ts";
import type { Texture } from "../render/image.ts";
import { drawFrames } from "../render/pool.ts";
import { modelOf, sceneOf } from "./options.ts";
import { progressBar } from "./progress.ts";
import { restartToBoundMemory } from "./render-memory.ts";
import { outputOf, type Output } from "./render-outputs.ts";
import { writeFrames } from "./render-write.ts";
import type { RenderOptions } from "./render.ts";
import { count, printDiagnostics, say } from "./report.ts";

const NOTHING_WRITTEN = "nothing was written";

function load(
  file: string,
  { set, portableHash }: RenderOptions,
): { program: Module; sources: string[] } {
  let program: Module | undefined;
  const { diagnostics, imports } = compileFile(file, {
    target: [],
    set,
    portableHash,
    inspect: (_, checked) => (program = checked),
  });
  printDiagnostics(diagnostics);
  const errors = errorsIn(diagnostics);
  if (errors.length > 0)
    throw new Failure(NOTHING_WRITTEN, errors.some(({ code }) => code === "bad-setting") ? 2 : 1);
  if (!program) throw new Failure(`${file} has no \`effect\` or \`surface\` to render`);
  return { program, sources: [file, ...imports] };
}

function checkOutput({ name, outputs = [] }: EffectInfo, { output }: RenderOptions): void {
  const names = outputs.map((each) => each.name);
  if (output === undefined || names.includes(output)) return;
  const advice =
    suggest(output, names).hint ??
    (names.length > 0
      ? `it has ${listOf(names, "and")}`
      : "declare one like `output mask = uv.x;`");
  throw new Failure(`\`${name}\` has no output \`${output}\`; ${advice}`, 2);
}

function protect(inputs: readonly string[], outputs: readonly string[]): void {
  const read = new Set(inputs.flatMap((path) => identityOf(path) ?? []));
  const clash = outputs.find((path) => read.has(identityOf(path) ?? ""));
  if (clash) throw new Failure(`${clash} is an input, so it is not overwritten`);
  outputs.forEach(checkWritable);
}

async function checkVideo({ format: { video }, width, height }: Output): Promise<void> {
  if (!video) return;
  const { checkFfmpeg, sideInVideo } = await import("../files/video.ts");
  checkFfmpeg(video);
  const size = `${sideInVideo(width, video)}x${sideInVideo(height, video)}`;
  if (size !== `${width}x${height}`)
    say(`players need even sides in a .${video}, so the edge is repeated to ${size}`);
}

function reported(error: unknown, program: Module): Failure {
  printDiagnostics(toDiagnostics([problemOf(error, shadeOf(program).span.source)]));
  return new Failure(NOTHING_WRITTEN);
}

export async function renderFile(file: string, options: RenderOptions): Promise<void> {
  const out = options.out ?? join("out", `${parse(file).name}.png`);
  const output = outputOf(out, sceneFor("effect", sceneOf(options)), options);
  restartToBoundMemory(output);
  const { program, sources } = load(file, options);
  checkOutput(program.info, options);
  const { blend, opaque, parameters } = program.info;
  const asked = sceneOfEffect(program.info, sceneOf(options));
  const { format, bits, fps } = output;
  // A flipbook is for a scene of the user's own, and so is a picture over a chosen colour.
  const { backdrop = !options.sheet && !options.background } = options;
  const scene = { ...asked, ...output.drawn, backdrop };
  const images = parameters.flatMap((parameter) =>
    parameter.path ? [[parameter, texturePath(parameter.path, file)] as const] : [],
  );
  const modelPath = modelOf(options);
  const model =
    modelPath === undefined
      ? undefined
      : await (await import("../files/model.ts")).readModel(modelPath);
  protect([...sources, ...(model?.files ?? []), ...images.map(([, path]) => path)], output.paths);
  await checkVideo(output);
  const textures: Record<string, Texture> = Object.create(null);
  for (const [parameter, path] of images)
    textures[parameter.name] = await readImage(parameter, path, asTexture);

  let generated;
  try {
    const { mouse, pressed, output: drawn } = options;
    const mesh = model?.mesh;
    generated = generate(program, { scene, textures, mouse, pressed, output: drawn, mesh });
  } catch (error) {
    throw reported(error, program);
  }
  // What multiplies shows only on white.
  const plain: Triple = blend === "multiply" && !options.output ? [1, 1, 1] : [0, 0, 0];
  const background = options.background ?? (format.holdsAlpha ? undefined : plain);
  const bar = progressBar();
  const moments = options.loop
    ? momentsOfLoop(output)
    : Array.from({ length: output.frames }, (_, frame) => frame / fps);
  const pictures = drawFrames(
    { kernel: generated.kernel, scene, samples: options.samples, background },
    {
      depth: format.holdsFloats ? 32 : bits === 16 ? 16 : 8,
      frames: moments.length,
      timeOf: (frame) => scene.time + moments[frame]!,
      threads: options.threads,
      progress: bar.show,
    },
  );
  const frames = options.loop ? looped(pictures, output.frames, bits) : pictures;
  const { hasBackdrop, bindings } = generated.kernel;
  const isOpaque =
    background !== undefined ||
    hasBackdrop ||
    (opaque && scene.on === "plane" && !bindings.mesh && !options.output);
  try {
    await writeFrames(output, frames, isOpaque).finally(bar.clear);
  } catch (error) {
    const cause = error instanceof Overrun ? generated.explain(error) : error;
    throw cause instanceof Refusal ? reported(cause, program) : error;
  }

  const [first, ...rest] = output.paths;
  const several = output.frames > 1 ? ` (${count(output.frames, "frame")})` : "";
  say(`${file} -> ${first}${rest.length > 0 ? ` to ${rest.at(-1)}` : ""}${several}`);
}
