// An editor's side of the protocol, talking to a real server process.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

export async function startEditor(folder: string, args: string[]) {
  const child = spawn(process.execPath, args, { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const uri = (name: string) => pathToFileURL(join(folder, name)).href;
  const documents = new Map<string, TextDocument>();
  const waiting = new Map();
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) =>
    waiting.get(uri)?.(diagnostics),
  );
  connection.listen();
  const rootUri = pathToFileURL(folder).href;
  await connection.sendRequest("initialize", { processId: process.pid, rootUri, capabilities: {} });
  await connection.sendNotification("initialized", {});

  const notify = (method: string, params: object) =>
    void connection.sendNotification(method, params);
  /** The next that are published for a file. */
  const diagnostics = (name: string) => new Promise((resolve) => waiting.set(uri(name), resolve));
  return {
    child,
    uri,
    notify,
    diagnostics,
    text: (name: string) => documents.get(name).getText(),
    open: (name: string, text: string) => {
      documents.set(name, TextDocument.create(uri(name), "spangle", 1, text));
      notify("textDocument/didOpen", {
        textDocument: { uri: uri(name), languageId: "spangle", version: 1, text },
      });
      return diagnostics(name);
    },
    /** Replaces the first `old`, as an incremental change. */
    edit: (name: string, old: string, text: string) => {
      const document = documents.get(name);
      const start = document.getText().indexOf(old);
      const range = {
        start: document.positionAt(start),
        end: document.positionAt(start + old.length),
      };
      const contentChanges = [{ range, text }];
      const { version } = TextDocument.update(document, contentChanges, document.version + 1);
      notify("textDocument/didChange", {
        textDocument: { uri: uri(name), version },
        contentChanges,
      });
      return diagnostics(name);
    },
    /** Asks with the cursor just past the first `after`. */
    ask: (method: string, name: string, after = "", more = {}) => {
      const document = documents.get(name);
      const position = document.positionAt(document.getText().indexOf(after) + after.length);
      const params = { textDocument: { uri: uri(name) }, position, ...more };
      return connection.sendRequest(`textDocument/${method}`, params);
    },
    /** Gives the exit code. */
    stop: async () => {
      await connection.sendRequest("shutdown");
      notify("exit", {});
      return new Promise((resolve) => child.on("exit", resolve));
    },
  };
}

export function applied(text: string, edits) {
  return TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);
}
