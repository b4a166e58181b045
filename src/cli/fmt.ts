import type { Command } from "commander";
import { isGlsl } from "../check/paths.ts";
import { problemOf } from "../compile.ts";
import { toDiagnostics, type Diagnostic } from "../diagnostics.ts";
import { Failure, reasonOf } from "../files/errors.ts";
import { aboutFile, findInputs, readInput } from "../files/sources.ts";
import { encodeLike } from "../files/text.ts";
import { writeAll } from "../files/write.ts";
import { count, printDiagnostics, say } from "./report.ts";

export function addFmt(program: Command): void {
  program
    .command("fmt")
    .description("rewrite files in the standard layout")
    .argument("<paths...>", ".fx files, or folders of them")
    .option("--check", "write nothing, and fail if a file would change")
    .action(async (paths: string[], { check }: { readonly check?: boolean }) => {
      const inputs = findInputs(paths);
      let [changed, failed] = [0, 0];
      for (const { path } of inputs) {
        const { content, diagnostics } = await formatFile(path);
        const problems = content && !check ? save(path, content) : diagnostics;
        printDiagnostics(problems);
        if (problems.length > 0) failed++;
        else if (content) {
          changed++;
          say(check ? `${path} is not formatted` : `formatted ${path}`);
        }
      }
      const outcome = `${changed} ${check ? "would change" : "changed"}`;
      say(`${count(inputs.length, "file")}: ${outcome}${failed ? `, ${failed} with errors` : ""}`);
      process.exitCode = failed > 0 || (check && changed > 0) ? 1 : 0;
    });
}

/** The new content in the file's own encoding, if it differs from the old. */
async function formatFile(
  path: string,
): Promise<{ content?: Buffer | undefined; diagnostics: readonly Diagnostic[] }> {
  if (isGlsl(path)) {
    const message = `${path} is not a .fx file, so it is not formatted`;
    return { diagnostics: [aboutFile(path, "foreign-file", message)] };
  }
  const { format, FormatError } = await import("../format/format.ts");
  let text = "";
  try {
    const input = readInput(path);
    text = input.text;
    const formatted = await format(text, path);
    const content = formatted === text ? undefined : encodeLike(input.bytes, formatted);
    return { content, diagnostics: [] };
  } catch (error) {
    if (error instanceof Failure) return { diagnostics: [aboutFile(path, "file", error.message)] };
    if (error instanceof FormatError) return { diagnostics: error.diagnostics };
    return { diagnostics: toDiagnostics([problemOf(error, { name: path, text })]) };
  }
}

function save(path: string, content: Buffer): Diagnostic[] {
  try {
    writeAll([{ path, content }]);
    return [];
  } catch (error) {
    return [aboutFile(path, "file", reasonOf(error))];
  }
}
