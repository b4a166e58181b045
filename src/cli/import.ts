import { existsSync } from "node:fs";
import type { Command } from "commander";
import { Failure } from "../files/errors.ts";
import { resolvePackage } from "../files/packages.ts";
import { readInput, readSource } from "../files/sources.ts";
import { checkWritable, identityOf, isUnchanged, writeAll } from "../files/write.ts";
import { portableHashOption } from "./options.ts";
import { printDiagnostics, say } from "./report.ts";

interface ImportOptions {
  readonly out: string;
  readonly force?: boolean;
  readonly portableHash?: boolean;
}

export function addImport(program: Command): void {
  program
    .command("import")
    .description("turn a GLSL, Shadertoy, gl-transitions or ISF shader into a .fx file")
    .argument("<file>", "the fragment shader, or a Shadertoy export")
    .option("-o, --out <file>", "where to write; - is standard output", "-")
    .option("-f, --force", "replace the output file if it is there")
    .addOption(portableHashOption())
    .action(importFile);
}

async function importFile(
  file: string,
  { out, force, portableHash }: ImportOptions,
): Promise<void> {
  const shader = readInput(file).text;
  const { importGlsl } = await import("../import/index.ts");
  const inputs = [file];
  const readFile = (path: string): string | undefined => (inputs.push(path), readSource(path));
  const { text, diagnostics } = await importGlsl(shader, {
    fileName: file,
    readFile,
    resolvePackage,
    portableHash,
  });
  printDiagnostics(diagnostics);
  if (text === undefined) throw new Failure("nothing was written");

  const written = { path: out, content: text };
  if (out === "-") {
    process.stdout.write(written.content);
    return;
  }
  if (existsSync(out) && inputs.some((path) => identityOf(path) === identityOf(out))) {
    throw new Failure(`${out} is an input, so it is not overwritten`);
  }
  if (existsSync(out) && !isUnchanged(written)) {
    checkWritable(out);
    // An imported file is there to be edited, so it may hold work that exists nowhere else.
    if (!force) throw new Failure(`${out} is there already; add --force to replace it`);
  }
  writeAll([written]);
  say(`${file} -> ${out}`);
}
