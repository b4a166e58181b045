import { InvalidArgumentError, type Command } from "commander";
import { Failure } from "../files/errors.ts";
import { compileFile } from "../files/sources.ts";
import { modelOf, shapeOf, shapeOrModelOption } from "./options.ts";
import { printError, say } from "./report.ts";
import { UNTIL_STOPPED } from "./serving.ts";

interface PreviewOptions {
  readonly port?: number;
  readonly on?: string;
  readonly open: boolean;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("Write a number from 0 to 65535.");
}

/** Errors in the source are for the page to show, but a file that cannot be read is a mistake. */
function checkReadable(file: string): void {
  const { diagnostics } = compileFile(file, { target: [] });
  const unreadable = diagnostics.find(({ code }) => code === "file");
  if (unreadable) throw new Failure(unreadable.message);
}

export function addPreview(program: Command): void {
  program
    .command("preview")
    .description("show an effect in the browser, and redraw it on every save")
    .argument("[file]", "a .fx file; without one, the playground opens")
    .option(
      "-p, --port <number>",
      "where to listen (default: 7726, or the next free port)",
      parsePort,
    )
    .addOption(shapeOrModelOption())
    .option("--no-open", "only print the address")
    .action(async (file: string | undefined, options: PreviewOptions) => {
      if (file !== undefined) checkReadable(file);
      const [shape, model] = [shapeOf(options.on), modelOf(options)];
      // A model that cannot be read is a mistake too.
      if (model) await (await import("../files/model.ts")).readModel(model);
      const { serve } = await import("../preview/server.ts");
      const address = await serve({ file, port: options.port, shape, model }, printError);
      say(`${file ?? "the playground"} is at ${address} (Ctrl+C stops it)`);
      if (options.open && process.stderr.isTTY) await openBrowser(address);
      return UNTIL_STOPPED;
    });
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import("open");
  const failed = (): void => say("no browser would open, so go there yourself");
  await open(address).then((opener) => opener.on("error", failed), failed);
}
