// A folder of drawing jobs for frames.c. It needs only a shell and EGL, so it runs on any machine.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WHOLE_PICTURE, vertexShaderOf, type GlslJob } from "../hosts/draw-glsl.ts";
import type { Picture } from "../hosts/host.ts";
import { flipped } from "../hosts/pictures.ts";
import { median } from "./measure.ts";

// A process a job, so that a shader which never ends loses only its own. Caches would hide compiling.
const RUN = `cd "$(dirname "$0")" && mkdir -p results || exit
export LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true __GL_SHADER_DISK_CACHE=0
xargs -P "\${SPANGLE_JOBS:-1}" -I JOB <jobs \\
  sh -c 'timeout 60 ./frames <JOB.job >results/JOB.txt || echo "JOB did not finish" >&2'
`;

const BATCH = 25;

const IDLE = "void main() { gl_FragColor = gl_FragCoord; }";

const WRAPS = { repeat: 0x2901, clamp: 0x812f, mirror: 0x8370 };
const FILTERS = { nearest: 0x2600, plain: 0x2601, linear: 0x2703 };
/** Only an original asks for `mipmap`. */
const BUFFER_FILTERS = { nearest: FILTERS.nearest, linear: FILTERS.plain, mipmap: FILTERS.linear };

export interface Timing {
  frame: number;
  compiling: number;
  picture: Picture | undefined;
}

export class Folder {
  private readonly jobs: string[] = [];
  private readonly path: string;
  private readonly state: readonly string[];

  /** `state` is commands that each job starts with. */
  constructor(path: string, state: readonly string[] = []) {
    this.path = path;
    this.state = state;
    mkdirSync(join(path, "files"), { recursive: true });
  }

  /** The device that drew the results. */
  get renderer() {
    const names = this.jobs.values().map((job) => linesOf(join(this.path, "results", job))[0]);
    return names.find(Boolean) ?? "no device";
  }

  /** Adds a race between programs of one size. Gives a way to read its result, if it finished. */
  race(programs: readonly GlslJob[], milliseconds: number, withPictures = false, rounds = 7) {
    // The first program to be compiled pays for starting the driver's compiler.
    const idle = {
      ...programs[0],
      vertex: undefined,
      mesh: undefined,
      vertices: 3,
      fragment: IDLE,
      passes: undefined,
      buffers: undefined,
    };
    const result = this.add(programs[0], (job) => [
      "alone",
      ...this.describe(idle),
      ...programs.flatMap((program, i) => [
        ...this.withPasses(program, programs.slice(0, i)),
        ...(withPictures ? [`save results/${job}-${i}`] : []),
      ]),
      `race ${milliseconds} ${rounds}`,
    ]);
    return (): Timing[] | undefined => {
      const rows = linesOf(result).slice(2);
      if (rows.length < programs.length) return undefined;
      return rows
        .map((row) => row.split(" ").map(Number))
        .map(([compiling, ...frames], i) => ({
          compiling,
          frame: median(frames),
          picture: readPicture(`${result}-${i}`, programs[i]),
        }));
    };
  }

  /** Adds a picture. Gives a way to read it, if it was drawn. */
  picture(program: GlslJob) {
    const result = this.add(program, (job) => [
      ...this.withPasses(program, []),
      `solid ${program.cullsBack ? 1 : 0}`,
      `save results/${job}`,
    ]);
    return () => readPicture(result, program);
  }

  /** Adds flat pictures of one size, many to a job, since a driver is slow to start. */
  pictures(programs: readonly GlslJob[]) {
    const batches = Map.groupBy(programs, (_, i) => Math.floor(i / BATCH));
    return [...batches.values()].flatMap((batch) => {
      const result = this.add(batch[0], (job) =>
        batch.flatMap((program, i) => [...this.describe(program), `save results/${job}-${i}`]),
      );
      return batch.map((program, i) => () => readPicture(`${result}-${i}`, program));
    });
  }

  finish() {
    writeFileSync(join(this.path, "jobs"), this.jobs.join("\n"));
    writeFileSync(join(this.path, "run.sh"), RUN);
    const [source, program] = [join(import.meta.dirname, "frames.c"), join(this.path, "frames")];
    execFileSync("cc", ["-O1", source, "-o", program, "-lEGL", "-lGLESv2"], { stdio: "inherit" });
  }

  run() {
    execFileSync("sh", [join(this.path, "run.sh")], { stdio: "inherit" });
  }

  /** A job is named by its contents, so a result is never taken for that of another shader. */
  private add({ width, height }: GlslJob, lines: (job: string) => string[]) {
    const script = (job: string) =>
      [`size ${width} ${height}`, ...this.state, ...lines(job), ""].join("\n");
    const job = digest(script(""));
    writeFileSync(join(this.path, `${job}.job`), script(job));
    this.jobs.push(job);
    return join(this.path, "results", job);
  }

  private file(content: string | Uint8Array | Float32Array) {
    const name = `files/${digest(content)}`;
    writeFileSync(join(this.path, name), content);
    return name;
  }

  /** Its buffers, their passes and itself, and then all its steps but the last, which each later frame repeats. */
  private withPasses(job: GlslJob, earlier: readonly GlslJob[]) {
    const passes = Object.entries(job.passes ?? {});
    const first = earlier.flatMap((other) => Object.keys(other.passes ?? {})).length;
    const numberOf = (buffer: string) => first + passes.findIndex(([name]) => name === buffer);
    const setUp = (step: GlslJob["uniforms"], i: number) => [
      ...passes.flatMap((_, at) => [`again ${passes.length - at}`, ...uniformLines(step)]),
      "again 0",
      ...(i < job.steps.length - 1 ? ["step"] : []),
    ];
    return [
      ...passes.map(([, { width, height }]) => `buffer ${width} ${height}`),
      ...passes.flatMap(([name, pass]) => [
        ...this.describe(pass, numberOf),
        `into ${numberOf(name)} ${pass.isStill ? 1 : 0}`,
      ]),
      ...this.describe(job, numberOf),
      ...(passes.length > 0 ? job.steps.flatMap(setUp) : []),
    ];
  }

  private describe(job: GlslJob, numberOf?: (buffer: string) => number) {
    const { fragment, vertices = 3, mesh = WHOLE_PICTURE, uniforms, textures = {} } = job;
    return [
      `program ${this.file(vertexShaderOf(job))} ${this.file(fragment)} ${vertices}`,
      ...Object.entries(mesh).map(
        ([name, numbers]) =>
          `attribute ${name} ${numbers.length / vertices} ${this.file(Float32Array.from(numbers))}`,
      ),
      ...Object.entries(textures).map(([name, image]) => {
        const { wrap = "repeat", filter } = job.samplers?.[name] ?? {};
        const shape = `${image.width} ${image.height} ${WRAPS[wrap]} ${FILTERS[filter ?? "plain"]}`;
        return `texture ${name} ${shape} ${this.file(flipped(image).data)}`;
      }),
      ...Object.entries(job.buffers ?? {}).map(([name, buffer]) => {
        const { wrap = "clamp", filter = "nearest" } = job.samplers?.[name] ?? {};
        return `reads ${name} ${numberOf(buffer)} ${WRAPS[wrap]} ${BUFFER_FILTERS[filter]}`;
      }),
      ...uniformLines(uniforms),
    ];
  }
}

function uniformLines(uniforms: GlslJob["uniforms"]) {
  return Object.entries(uniforms).map(
    ([name, numbers]) => `uniform ${name} ${numbers.length} ${numbers.join(" ")}`,
  );
}

function linesOf(result: string) {
  const path = `${result}.txt`;
  return existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
}

function readPicture(path: string, { width, height }: GlslJob) {
  return existsSync(path) ? flipped({ width, height, data: readFileSync(path) }) : undefined;
}

function digest(content: string | Uint8Array | Float32Array) {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}
