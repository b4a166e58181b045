// Times the language server over the protocol: node tests/run.js tests/bench/editor.ts
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startEditor } from "../hosts/editor.ts";
import { bubbles } from "./programs.ts";

const ROUNDS = 30;
const NAME = "bubbles.fx";
let copies = 1;
while (bubbles(copies).split("\n").length < 3000) copies++;
const text = bubbles(copies);

const folder = mkdtempSync(join(tmpdir(), "spangle-"));
const { open, edit, ask, stop } = await startEditor(folder, [
  resolve("dist/cli.js"),
  "lsp",
  "--stdio",
]);
const times = new Map<string, number[]>();
async function time(label: string, work: () => Promise<unknown>) {
  const start = performance.now();
  const answer = await work();
  if (!answer || answer.length === 0) throw new Error(`${label} gave nothing`);
  times.set(label, [...(times.get(label) ?? []), performance.now() - start]);
}

await time("open, to diagnostics", () => open(NAME, text).then(() => true));
for (let round = 0; round < ROUNDS; round++) {
  await time("edit, to diagnostics", () => edit(NAME, "* shade", "* shad"));
  await time("edit, to completion", () => {
    void edit(NAME, "* shad", "* shade");
    return ask("completion", NAME, "* shade");
  });
  await time("hover", () => ask("hover", NAME, "sum += wat"));
  await time("signature help", () => ask("signatureHelp", NAME, "smoothstep(0.3, 0.8, e"));
  await time("definition", () => ask("definition", NAME, "sum += wat"));
  await time("references", () => ask("references", NAME, "sum += wat", { context: {} }));
  await time("rename", () => ask("rename", NAME, "sum += wat", { newName: "sea" }));
  await time("format", () => ask("formatting", NAME).then(() => true));
}
await stop();
rmSync(folder, { recursive: true });

console.log(
  `${text.split("\n").length} lines; ${cpus()[0].model}; load ${loadavg()[0].toFixed(1)}`,
);
for (const [label, all] of times) {
  const sorted = all.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * all.length)].toFixed(1).padStart(6);
  console.log(`${label.padEnd(22)} least ${at(0)}  median ${at(0.5)}  90% ${at(0.9)} ms`);
}
