import { join } from "node:path";
import { Option, type Command } from "commander";
import type { TargetName } from "../../targets/index.ts";
import { CompileCache } from "../check/cache.ts";
import { suggest } from "../check/suggest.ts";
import { isGlsl } from "../check/paths.ts";
import type { CompileResult } from "../compile.ts";
import { errorsIn, type Diagnostic } from "../diagnostics.ts";
import { Failure } from "../files/errors.ts";
import { embedImage } from "../files/images.ts";
import { aboutFile, compileFile, findInputs, portablePath, texturePath } from "../files/sources.ts";
import type { Input, Settings } from "../files/sources.ts";
import { writeAll, type Written } from "../files/write.ts";
import { findConflicts, type ConflictOptions, type Planned } from "./build-conflicts.ts";
import { imagesFor, type Converted } from "./build-images.ts";
import {
  parsePositive,
  portableHashOption,
  sceneOf,
  sceneOptions,
  setOption,
  targetOption,
  wholeUpTo,
  type SceneOptions,
} from "./options.ts";
import { count, distinct, printDiagnostics, printError, reportStale, say } from "./report.ts";
import { UNTIL_STOPPED } from "./serving.ts";

interface BuildOptions extends SceneOptions, ConflictOptions {
  readonly target?: readonly TargetName[];
  readonly set?: Settings;
  readonly watch?: boolean;
  readonly minify?: boolean;
  readonly frames?: number;
  readonly fps?: number;
  readonly portableHash?: boolean;
  readonly cache?: CompileCache;
}

/** The most that a scene file numbers with four digits. */
const MOST_FRAMES = 10_000;

type Built = Input & Planned;

export function addBuild(program: Command): void {
  const command = program
    .command("build")
    .description("compile effects into shaders")
    .argument("<paths...>", ".fx or GLSL files, or folders of .fx files")
    .addOption(targetOption("what to write, with commas (default: glsl,unity,rsl)"))
    .option("-o, --out <folder>", "where to write; - is standard output", "out")
    .addOption(setOption())
    .addOption(portableHashOption())
    .addOption(
      new Option(
        "--unity-assets",
        "also write materials, images and .meta files for Unity",
      ).implies({ target: ["unity"] }),
    )
    .option("--minify", "make the web's targets small in place of readable")
    .option("-f, --force", "also replace files that Spangle did not write")
    .addOption(
      new Option("--check", "write nothing, and fail if any output is missing or stale").conflicts([
        "watch",
        "force",
      ]),
    )
    .option("-w, --watch", "build again whenever a file changes");
  for (const option of sceneOptions()) command.addOption(option);
  command
    .option(
      "--frames <n>",
      "make the scene a turntable of this many frames",
      wholeUpTo(MOST_FRAMES),
    )
    .option("--fps <rate>", "its frames a second (default: 25)", parsePositive);

  command.action(async (paths: string[], options: BuildOptions) => {
    const isForUnity = options.target?.some((name) => /^(?:unity|hlsl)/.test(name));
    if (options.unityAssets && (!isForUnity || options.out === "-"))
      throw new Failure("--unity-assets needs a Unity target and a folder to write to", 2);
    if (options.check && options.out === "-")
      throw new Failure("--check needs a folder to look in", 2);
    if (options.target?.includes("html") && (options.on === "cloth" || options.on === "ground"))
      throw new Failure(`a page cannot show the ${options.on}; use --on plane or sphere`, 2);
    const results = new Map<string, CompileResult>();
    if (!options.watch) return build(paths, options, results);
    const watching = { ...options, cache: new CompileCache() };
    const { rebuildOnChange } = await import("../files/rebuild.ts");
    rebuildOnChange(paths, results, {
      build: () => build(paths, watching, results),
      onError: printError,
      onIdle: () => say("watching for changes"),
    });
    return UNTIL_STOPPED;
  });
}

/** Compiles each input that `results` does not have yet, and writes what came out whole. */
async function build(
  paths: readonly string[],
  options: BuildOptions,
  results: Map<string, CompileResult>,
): Promise<void> {
  const converted: Converted = new Map();
  const built: Built[] = [];
  for (const input of findInputs(paths)) {
    const result = results.getOrInsertComputed(input.path, (path) => compileInput(path, options));
    built.push({ ...input, ...(await plan(input.path, result, options.out, converted)) });
  }

  const conflicts = options.out === "-" ? [] : findConflicts(built, options);
  const diagnostics = distinct([
    ...built.flatMap((file) => file.diagnostics),
    ...nothingToDraw(built),
    ...conflicts,
  ]);
  const errors = errorsIn(diagnostics);
  printDiagnostics(diagnostics);
  if (errors.some(({ code }) => code === "bad-setting"))
    throw new Failure("nothing was written", 2);
  if (errors.length === 0) checkSettingNames(built, options.set ?? {});

  const blocked = new Set(errorsIn(conflicts).map(({ file }) => file));
  const whole = built.filter(({ path, files }) => files.length > 0 && !blocked.has(path));
  const outputs = [
    ...whole.flatMap((file) => file.outputs),
    ...(options.unityAssets ? (await import("./unity-assets.ts")).unityAssets(whole, options) : []),
  ];
  if (options.out === "-") print(whole, options.target?.length === 1);
  else if (options.check) reportStale(outputs);
  else write(whole, outputs, options.out);
  if (errors.length > 0) throw new Failure(`the build had ${count(errors.length, "error")}`);
}

function compileInput(file: string, options: BuildOptions): CompileResult {
  const folder = options.out === "-" ? "." : options.out;
  return compileFile(file, {
    target: options.target,
    set: options.set,
    minify: options.minify,
    portableHash: options.portableHash,
    cache: options.cache,
    ignoreUnknownSettings: true,
    scene: { ...sceneOf(options), frames: options.frames, fps: options.fps },
    locate: (path) => portablePath(folder, texturePath(path, file)),
    embed: (path) => embedImage(texturePath(path, file)),
  });
}

/** Adds all that an effect would write: its shaders, and the images that they expect beside them. */
async function plan(
  path: string,
  result: CompileResult,
  out: string,
  converted: Converted,
): Promise<Planned> {
  const texts = result.files.map(({ name, text }) => ({ path: join(out, name), content: text }));
  try {
    if (result.files.some(({ name }) => name.endsWith(".html"))) {
      for (const { name, path: image } of result.effect!.parameters) {
        if (image === undefined) continue;
        const { checkEmbedded } = await import("../files/embedded.ts");
        await checkEmbedded(name, texturePath(image, path));
      }
    }
    const images = out === "-" ? [] : await imagesFor(path, result.files, out, converted);
    return { ...result, path, outputs: [...texts, ...images] };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const diagnostics = [...result.diagnostics, aboutFile(path, "file", error.message)];
    return { ...result, path, diagnostics, files: [], outputs: [] };
  }
}

/** A library among effects is passed over, but a build with nothing else in it is a mistake. */
function nothingToDraw(all: readonly Built[]): Diagnostic[] {
  if (all.some(({ effect, diagnostics }) => effect || errorsIn(diagnostics).length > 0)) return [];
  return all
    .filter(({ named }, i) => named || i === 0)
    .map(({ path }) => {
      const wanted = isGlsl(path) ? "`main`, `mainImage` or `transition`" : "`effect` or `surface`";
      const message = `${path} has no ${wanted} to build`;
      return aboutFile(path, "no-effect", message, "build a file that imports it");
    });
}

function checkSettingNames(built: readonly Built[], settings: Settings): void {
  const names = built.flatMap(({ effect }) => effect?.parameters.map(({ name }) => name) ?? []);
  const unknown = Object.keys(settings).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const advice =
    suggest(unknown, names).hint ?? `there are: ${[...new Set(names)].join(", ") || "none"}`;
  throw new Failure(`there is no parameter \`${unknown}\` to set; ${advice}`, 2);
}

function write(built: readonly Built[], outputs: readonly Written[], folder: string): void {
  writeAll(outputs);
  for (const { path, files } of built)
    say(`${path} -> ${files.map((f) => join(folder, f.name)).join(", ")}`);
}

/** One effect for one target gives just its shader, ready to pipe; more get a heading each. */
function print(built: readonly Built[], isOneTarget: boolean): void {
  const files = built.flatMap((file) => file.files);
  const [first, ...rest] = files;
  if (first && isOneTarget && built.length === 1) {
    process.stdout.write(first.text);
    if (rest.length > 0)
      say(`${rest.map(({ name }) => name).join(", ")}: written only to a folder`);
  } else process.stdout.write(files.map(({ name, text }) => `==> ${name} <==\n${text}`).join("\n"));
}
