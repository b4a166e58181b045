import { basename, dirname, resolve } from "node:path";
import { watch as watchFiles } from "chokidar";
import type { CompileResult } from "../compile.ts";
import type { Settings } from "./options.ts";
import { printError, say } from "./report.ts";
import { filesBehind, isSkipped } from "./sources.ts";

/**
 * Editors save in several steps; this long a quiet means that they are done. It must outlast the
 * 50 ms after a change in which chokidar reports no other.
 */
const SETTLE_MS = 60;

/** Runs `build` now and after each change, first dropping the results that the change outdates. */
export function watch(
  paths: readonly string[],
  results: Map<string, CompileResult>,
  settings: Settings | undefined,
  build: () => Promise<void>,
): void {
  const roots = new Set(paths.map((path) => resolve(path)));
  const watcher = watchFiles([...roots], {
    ignoreInitial: true,
    ignored: (path) => isSkipped(basename(path)) && !roots.has(path),
  });
  // The folder of an import or an image is watched, so that a missing one is noticed when it appears.
  const folderWatcher = watchFiles([], { ignoreInitial: true, depth: 0 });
  let timer: NodeJS.Timeout | undefined;

  async function run(): Promise<void> {
    try {
      await build();
    } catch (error) {
      printError(error);
    }
    const used = [...results].flatMap(([path, result]) => filesBehind(path, result, settings));
    folderWatcher.add([...new Set(used.map((path) => dirname(path)))]);
    say("watching for changes");
  }

  function changed(_event: string, file: string): void {
    const outdated = [...results].filter(([path, result]) =>
      filesBehind(path, result, settings).includes(file),
    );
    if (outdated.length === 0 && !/\.fx$/i.test(file)) return;
    for (const [path] of outdated) results.delete(path);
    clearTimeout(timer);
    timer = setTimeout(() => void run(), SETTLE_MS);
  }

  for (const each of [watcher, folderWatcher]) each.on("all", changed).on("error", printError);
  watcher.once("ready", () => void run());
}
