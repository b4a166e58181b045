/** Finds and reads the files that a command is given. */
import { readFileSync, readdirSync, statSync, type Dirent } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { LIMITS } from "../../grammar/limits.ts";
import { isGlsl } from "../check/paths.ts";
import type { Translate } from "../check/translation.ts";
import { compile, type CompileOptions, type CompileResult } from "../compile.ts";
import { toDiagnostics, type Diagnostic } from "../diagnostics.ts";
import { Failure, reasonOf } from "./errors.ts";
import { resolvePackage } from "./packages.ts";
import { decodeText } from "./text.ts";
import type * as Importer from "../import/translate.ts";

const MISSING = "there is no such file";

/** The values that `--set` gives, by parameter. */
export type Settings = Readonly<Record<string, string>>;

export interface Input {
  readonly path: string;
  /** Named on the command line, and not just found in a folder. */
  readonly named: boolean;
}

/** The files named, and the `.fx` files under the folders named, each once and in a fixed order. */
export function findInputs(paths: readonly string[]): Input[] {
  const inputs = paths.flatMap((path): Input[] => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [{ path, named: true }];
    const found = filesUnder(path);
    if (found.length === 0) throw new Failure(`there are no .fx files in ${path}`);
    return found.map((file) => ({ path: file, named: false }));
  });
  return distinctFiles(inputs, ({ path }) => path);
}

/** One item for each file, however its path is spelt. */
export function distinctFiles<Item>(
  items: readonly Item[],
  fileOf: (item: Item) => string,
): Item[] {
  return [...new Map(items.map((item) => [resolve(fileOf(item)), item])).values()];
}

export function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

export function isEffectFile(name: string): boolean {
  return /\.fx$/i.test(name);
}

/** Everything below a folder, in a fixed order. A `lenient` search passes over what it cannot read. */
function entriesUnder(folder: string, lenient: boolean): Dirent[] {
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (!lenient) throw error;
  }
  return entries
    .filter(({ name }) => !isSkipped(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) =>
      entry.isDirectory() ? [entry, ...entriesUnder(pathOf(entry), lenient)] : [entry],
    );
}

function pathOf({ parentPath, name }: Dirent): string {
  return join(parentPath, name);
}

export function filesUnder(folder: string, lenient = false, isWanted = isEffectFile): string[] {
  const entries = entriesUnder(folder, lenient);
  return entries.filter((entry) => !entry.isDirectory() && isWanted(entry.name)).map(pathOf);
}

/** The folders that `filesUnder` looks in. */
export function foldersUnder(folder: string): string[] {
  const folders = entriesUnder(folder, true).filter((entry) => entry.isDirectory());
  return [folder, ...folders.map(pathOf)];
}

/** A source's bytes, or nothing if there is no such file. */
function readSourceBytes(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error("it is not a file");
  if (stats && stats.size > LIMITS.sourceLength * 4) {
    throw new Error(`it is longer than ${LIMITS.sourceLength} characters`);
  }
  return stats && readFileSync(path);
}

/** A source's text, or nothing if there is no such file. */
export function readSource(path: string): string | undefined {
  const bytes = readSourceBytes(path);
  return bytes && decodeText(bytes);
}

/** A source that has to be there. Throws a `Failure` if it cannot be read. */
export function readInput(path: string): { bytes: Buffer; text: string } {
  try {
    const bytes = readSourceBytes(path);
    if (!bytes) throw new Error(MISSING);
    return { bytes, text: decodeText(bytes) };
  } catch (error) {
    throw new Failure(`cannot read ${path}: ${reasonOf(error)}`);
  }
}

/** A diagnostic about a whole file. */
export function aboutFile(
  path: string,
  code: Diagnostic["code"],
  message: string,
  hint?: string,
): Diagnostic {
  const span = { source: { name: path, text: "" }, start: 0, end: 0 };
  return toDiagnostics([{ code, span, message, hint }])[0]!;
}

/** Loads the importer only when a GLSL file is met, which may be in the middle of a check. */
export function translateOnDemand(options: Importer.GlslOptions = {}): Translate {
  return (source, request) => {
    if (!isGlsl(source.name)) return undefined;
    const { glsl } = require("../import/translate.ts") as typeof Importer;
    return glsl(options)(source, request);
  };
}

interface FileOptions extends CompileOptions, Importer.GlslOptions {
  readonly resolvePackage?: typeof resolvePackage | undefined;
}

/**
 * A path in `options.set` is from the working folder. In the result, every path is from the effect,
 * and `imports` also has each `package.json` that decides where an import leads.
 */
export function compileFile(path: string, options: FileOptions): CompileResult {
  const translate = translateOnDemand(options);
  const { readFile = readSource, resolvePackage: find = resolvePackage } = options;
  const manifests = new Set<string>();
  let reason = MISSING;
  try {
    const text = readFile(path);
    if (text !== undefined) {
      const all = {
        ...options,
        fileName: path,
        readFile,
        translate,
        resolvePackage: (wanted: string, importer: string) => find(wanted, importer, manifests),
      };
      const result = compile(text, { ...all, set: { ...all.set, ...imageSettings(text, all) } });
      return { ...result, imports: [...result.imports, ...manifests] };
    }
  } catch (error) {
    reason = reasonOf(error);
  }
  const diagnostics = [aboutFile(path, "file", `cannot read ${path}: ${reason}`)];
  return { files: [], diagnostics, effect: undefined, imports: [] };
}

/** The settings that name images, as the effect would name them. Only a check can say which those are. */
function imageSettings(text: string, options: CompileOptions & { fileName: string }): Settings {
  const { set, fileName } = options;
  if (!set) return {};
  const { effect } = compile(text, { ...options, target: [] });
  return Object.fromEntries(
    (effect?.parameters ?? []).flatMap(({ name, path }) =>
      path && Object.hasOwn(set, name) ? [[name, portablePath(dirname(fileName), path)]] : [],
    ),
  );
}

/** A path as it is from a folder, with forward slashes. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

export function texturePath(path: string, effectFile: string): string {
  return resolve(dirname(effectFile), path);
}

/** Every file that an effect's output is made from: its own, its imports and its images. */
export function filesBehind(path: string, { imports, effect }: CompileResult): string[] {
  const images = (effect?.parameters ?? []).flatMap((parameter) =>
    parameter.path ? [texturePath(parameter.path, path)] : [],
  );
  return [resolve(path), ...imports.map((each) => resolve(each)), ...images];
}
