// The renderer beside llvmpipe, which draws Spangle's GLSL of the same program. Each has one thread.
import { basename } from "node:path";
import { renderStateOf } from "../../grammar/effect.ts";
import { sceneFor } from "../../targets/scene.ts";
import { check } from "../../src/check/check.ts";
import type { CompileOptions, CompileResult } from "../../src/index.ts";
import { compile } from "../../src/render/compile.ts";
import { generate } from "../../src/render/generate.ts";
import { Painter, bandsOf } from "../../src/render/painter.ts";
import { revectorize } from "../../src/render/pool.ts";
import { testImages } from "../corpus/original.ts";
import type { Shot } from "../hosts/host.ts";
import { agreement } from "../hosts/pictures.ts";
import { webglJob } from "../hosts/webgl.ts";
import { gallery as inGallery } from "../parity/shots.ts";
import { build } from "../support.ts";
import { AS_GLSL, importable } from "./corpus.ts";
import { Folder } from "./folder.ts";
import { median, report } from "./measure.ts";

/** Each side draws whole frames for at least this long, after a frame that is not counted. */
const RACE_MS = 500;

export interface Subject extends Pick<Shot, "textures"> {
  name: string;
  text: string;
  options: CompileOptions;
  output: CompileResult;
}

export function gallery(): Subject[] {
  return inGallery("stateless").map(({ name, source }) => ({
    name: basename(name),
    text: source,
    options: {},
    output: build(source, { target: "glsl" }),
  }));
}

export function imported(corpus: string, count: number): Subject[] {
  return [...importable(corpus).take(count)].map(({ name, text, output }) => {
    const isTextured = output.effect!.parameters.some(({ kind }) => kind === "texture");
    return {
      name,
      text,
      options: AS_GLSL,
      output,
      textures: isTextured ? testImages(text) : undefined,
    };
  });
}

function threadTime() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

function timeRenderer({ text, options }: Subject, shot: Shot) {
  const { scene } = shot;
  const { program } = check({ name: options.fileName ?? "effect.fx", text }, options);
  const { kernel } = generate(program!, shot, {});
  const { compiled } = compile({ kernel, scene, samples: 1 }, 8, Infinity);
  const painter = new Painter(compiled);
  const data = new Uint8Array(scene.width * scene.height * 4);
  const drawing = { pass: 0, serial: 0, time: scene.time, pixels: data, buffers: new Map() };
  const draw = () => {
    for (let band = 0; band < bandsOf(compiled); band++)
      if (painter.paint(band, drawing) !== undefined) throw new Error("it never ends");
  };
  draw();
  // A thread's timer moves in steps of several milliseconds, too coarse to time one frame.
  const start = threadTime();
  let frames = 0;
  for (; threadTime() - start < RACE_MS; frames++) draw();
  return { frame: (threadTime() - start) / frames, picture: { ...scene, data } };
}

export function timeLlvmpipe({ output }: Subject, shot: Shot, scratch: string) {
  // llvmpipe shades the faces that the renderer has to, though it is spared blending them.
  const { sides, writesDepth } = renderStateOf(output.effect!);
  const folder = new Folder(
    scratch,
    sides === "front" ? [] : [writesDepth ? "solid 0" : "through"],
  );
  const result = folder.race([webglJob(output, shot)], RACE_MS, true, 1);
  folder.finish();
  folder.run();
  const [timing] = result() ?? [];
  if (timing && !folder.renderer.includes("llvmpipe"))
    throw new Error(`the first EGL device is ${folder.renderer}, not llvmpipe`);
  return timing;
}

export function againstLlvmpipe(what: string, subjects: Subject[], size: object, scratch: string) {
  revectorize();
  const ratios = subjects.flatMap((subject) => {
    const scene = sceneFor(subject.output.effect!.kind, { ...size, time: 1.5 });
    const shot = { scene, textures: subject.textures };
    const theirs = timeLlvmpipe(subject, shot, scratch);
    if (!theirs) {
      console.log(`${subject.name} is left out, as llvmpipe did not finish`);
      return [];
    }
    const own = timeRenderer(subject, shot);
    // A hash made from a sine draws other noise on each renderer, with the same work.
    const alike = Math.floor(100 * agreement(own.picture, theirs.picture!));
    report(`${subject.name} (${alike}% of pixels alike)`, own.frame, "llvmpipe", theirs.frame);
    return [theirs.frame / own.frame];
  });
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  const [worst, best] = [Math.min(...ratios), Math.max(...ratios)];
  console.log(
    `${ratios.length} of ${subjects.length} ${what}: geometric mean ${mean.toFixed(2)}x,`,
    `worst ${worst.toFixed(2)}x, median ${median(ratios).toFixed(2)}x, best ${best.toFixed(2)}x`,
  );
}
