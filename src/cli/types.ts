/** Keeps the declarations beside each effect true, with no bundler running. */
import { rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { errorsIn } from "../diagnostics.ts";
import { DECLARATIONS, declarationsOf, isInstalled } from "../files/declarations.ts";
import { Failure } from "../files/errors.ts";
import { isGenerated } from "../files/generated.ts";
import { compileFile, distinctFiles, filesUnder, isEffectFile } from "../files/sources.ts";
import { isUnchanged, writeAll } from "../files/write.ts";
import { count, distinct, printDiagnostics, reportStale, say } from "./report.ts";

export function addTypes(program: Command): void {
  program
    .command("types")
    .description("write TypeScript's declarations beside each effect")
    .argument("[paths...]", ".fx files, or folders to search", ["."])
    .option("--check", "write nothing, and fail if any is missing, stale or left over")
    .action((paths: string[], { check }: { readonly check?: boolean }) => types(paths, check));
}

function isDeclarations(name: string): boolean {
  return name.endsWith(DECLARATIONS) && isEffectFile(name.slice(0, -DECLARATIONS.length));
}

/** The effects that a path names, and the declarations that are there already. */
function search(path: string): string[] {
  if (isInstalled(path))
    throw new Failure(`${path} is in node_modules, where nothing is written`, 2);
  const isWanted = (name: string): boolean => isEffectFile(name) || isDeclarations(name);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return filesUnder(path, false, isWanted);
  if (isEffectFile(path)) return [path];
  throw new Failure(`${path} is neither a .fx file nor a folder`, 2);
}

function types(paths: readonly string[], check = false): void {
  const found = distinctFiles(paths.flatMap(search), (path) => path);
  const results = found
    .filter(isEffectFile)
    .map((path) => ({ path, result: compileFile(path, { target: "web" }) }));
  const errors = distinct(results.flatMap(({ result }) => errorsIn(result.diagnostics)));
  printDiagnostics(errors);
  if (errors.length > 0) throw new Failure(`${count(errors.length, "error")}; nothing was written`);

  const outputs = results
    .filter(({ result }) => result.effect)
    .map(({ path, result }) => declarationsOf(path, result));
  // Those of an effect that is gone would let an import of it pass.
  const wanted = new Set(outputs.map(({ path }) => resolve(path)));
  const leftOver = found.filter(
    (path) => isDeclarations(path) && !wanted.has(resolve(path)) && isGenerated(path),
  );
  if (check) return reportStale(outputs, leftOver);

  const stale = outputs.filter((output) => !isUnchanged(output));
  writeAll(stale);
  for (const path of leftOver) rmSync(path);
  say(`${count(outputs.length, "effect")}: ${stale.length} written, ${leftOver.length} removed`);
}
