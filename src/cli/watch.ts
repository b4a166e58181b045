import { basename, dirname, resolve } from "node:path";
import { watch as watchFiles } from "chokidar";
import type { CompileResult } from "../compile.ts";
import { printError, say } from "./report.ts";
import { isSkipped } from "./sources.ts";

/** Editors save in several steps; this long a quiet means that they are done. */
const SETTLE_MS = 25;

/** Runs `build` now and after each change, first dropping the results that the change outdates. */
export function watch(
  paths: readonly string[],
  results: Map<string, CompileResult>,
  build: () => Promise<void>,
): void {
  const roots = new Set(paths.map((path) => resolve(path)));
  const watcher = watchFiles([...roots], {
    ignoreInitial: true,
    ignored: (path) => isSkipped(basename(path)) && !roots.has(path),
  });
  // An import's folder is watched, so that a missing one is noticed when it appears.
  const importWatcher = watchFiles([], { ignoreInitial: true, depth: 0 });
  let timer: NodeJS.Timeout | undefined;

  async function run(): Promise<void> {
    try {
      await build();
    } catch (error) {
      printError(error);
    }
    const imports = [...results.values()].flatMap((result) => result.imports);
    importWatcher.add([...new Set(imports.map((path) => dirname(resolve(path))))]);
    say("watching for changes");
  }

  function changed(_event: string, file: string): void {
    const outdated = [...results].filter(([path, { imports }]) =>
      [path, ...imports].some((source) => resolve(source) === file),
    );
    if (outdated.length === 0 && !/\.fx$/i.test(file)) return;
    for (const [path] of outdated) results.delete(path);
    clearTimeout(timer);
    timer = setTimeout(() => void run(), SETTLE_MS);
  }

  for (const each of [watcher, importWatcher]) each.on("all", changed).on("error", printError);
  watcher.once("ready", () => void run());
}
