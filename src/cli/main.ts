import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { Failure } from "../files/errors.ts";
import { addBuild } from "./build.ts";
import { addCheck } from "./check.ts";
import { addFmt } from "./fmt.ts";
import { addImport } from "./import.ts";
import { addLsp } from "./lsp.ts";
import { addNew } from "./new.ts";
import { addPreview } from "./preview.ts";
import { addRender } from "./render.ts";
import { printError } from "./report.ts";
import { addTypes } from "./types.ts";

export function main(): void {
  const program = new Command("spangle")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("(add --help to see what it takes)")
    .exitOverride();

  addBuild(program);
  addCheck(program);
  addRender(program);
  addPreview(program);
  addFmt(program);
  addTypes(program);
  addLsp(program);
  addImport(program);
  addNew(program);

  // A reader that has had enough, such as `head`, is no error.
  process.stdout.on("error", () => process.exit());

  void program.parseAsync().catch(reportFailure).then(exit);
}

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    printError(error);
    process.exitCode = error instanceof Failure ? error.exitCode : 1;
  }
}

/** Left alone, Node would first finish collecting garbage and optimising code that will not run again. */
function exit(): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}
