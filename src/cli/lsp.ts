import { Option, type Command } from "commander";
import { UNTIL_STOPPED } from "./serving.ts";

export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for an editor")
    .option("--stdio", "talk over standard input and output (the only way)")
    // Editors add this, and the protocol's library reads it for itself.
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(async () => {
      const { serve } = await import("../lsp/server.ts");
      serve();
      return UNTIL_STOPPED;
    });
}
