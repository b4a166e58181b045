/** An effect's file as a JavaScript module, for any bundler. */
import { dirname, resolve } from "node:path";
import type { CompileCache } from "../check/cache.ts";
import { compile } from "../compile.ts";
import { errorsIn, formatDiagnostic, type Diagnostic } from "../diagnostics.ts";
import { declarationsOf, isInstalled } from "../files/declarations.ts";
import { reasonOf } from "../files/errors.ts";
import { embedImage } from "../files/images.ts";
import { resolvePackage } from "../files/packages.ts";
import { readSource, translateOnDemand } from "../files/sources.ts";
import { writeAll } from "../files/write.ts";
import type { PluginOptions } from "./options.ts";

export const EFFECT = /\.fx$/i;

export interface Bundler {
  /** Whether it copies this image, given its URL. Any other goes inside the module. */
  copies(path: string): boolean;
  /** It shows an error's place and frame apart. Others may print only the message. */
  readonly hasOverlay?: boolean;
  /** For one that will compile the file again after each edit. */
  readonly cache?: CompileCache | undefined;
  watch(paths: readonly string[]): void;
  warn(message: string): void;
}

/** A bundler would read every file as UTF-8, and say nothing of bytes that are not. */
export function readEffect(id: string): string | undefined {
  try {
    return readSource(id);
  } catch (cause) {
    throw new Error(`cannot read ${id}: ${reasonOf(cause)}`, { cause });
  }
}

function errorOf(errors: readonly Diagnostic[], { hasOverlay }: Bundler): Error {
  const { message, file, line, column } = errors[0]!;
  const frame = errors.map((error) => formatDiagnostic(error)).join("\n\n");
  const place = { id: file, loc: { file, line, column }, frame };
  return Object.assign(new Error(hasOverlay ? message : frame), { stack: "" }, hasOverlay && place);
}

export function moduleOf(
  source: string,
  id: string,
  options: PluginOptions,
  bundler: Bundler,
): string {
  const result = compile(source, {
    target: options.webgpu ? "three-webgpu" : "web",
    fileName: id,
    cache: bundler.cache,
    readFile: readSource,
    resolvePackage,
    translate: translateOnDemand(),
    locate: (path) => (bundler.copies(path) ? path : embedImage(resolve(dirname(id), path))),
  });
  const { files, diagnostics, imports } = result;
  bundler.watch(imports);
  const errors = errorsIn(diagnostics);
  if (errors.length > 0) throw errorOf(errors, bundler);
  for (const warning of diagnostics) bundler.warn(formatDiagnostic(warning));
  if (!files[0]) throw new Error(`${id} is a library: it has no \`effect\` or \`surface\``);
  if (options.declarations && !isInstalled(id)) writeAll([declarationsOf(id, result)]);
  return files[0].text;
}

/**
 * Importers keep the object that they have, so every earlier one is given the new contents. `hot` is the
 * bundler's interface, and `data` declares what it keeps from one version to the next.
 */
export function hotReload(hot: string, data: string): string {
  return `
if (${hot}) {
  ${data}
  effect.updates = data.updates ??= new EventTarget();
  for (const earlier of (data.versions ??= [])) Object.assign(earlier, effect);
  data.versions.push(effect);
  effect.updates.dispatchEvent(new Event("change"));
  ${hot}.accept();
}
`;
}
