/** The VS Code extension. It only starts the language server, which it carries with it. */
import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

export async function activate(context: ExtensionContext): Promise<void> {
  const client = new LanguageClient(
    "Spangle",
    { module: context.asAbsolutePath("server.mjs"), transport: TransportKind.stdio },
    { documentSelector: [{ language: "spangle" }] },
  );
  context.subscriptions.push(client);
  await client.start();
}
