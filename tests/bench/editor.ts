// Times the language server over the protocol, on Linux: npm run bench -- editor
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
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
const { child, open, edit, ask, stop } = await startEditor(folder, [
  resolve("dist/cli.cjs"),
  "lsp",
  "--stdio",
]);
const times = new Map<string, number[][]>();
/** Milliseconds that the server's main thread has run, which a busy machine does not stretch. */
const busy = () => parseInt(readFileSync(`/proc/${child.pid}/schedstat`, "utf8")) / 1e6;
async function time(label: string, work: () => Promise<unknown>) {
  const [start, before] = [performance.now(), busy()];
  const answer = await work();
  if (!answer || answer.length === 0) throw new Error(`${label} gave nothing`);
  times.set(label, [...(times.get(label) ?? []), [performance.now() - start, busy() - before]]);
}

await time("open, to diagnostics", () => open(NAME, text).then(() => true));
for (let round = 0; round < ROUNDS; round++) {
  await time("edit, to diagnostics", () => edit(NAME, "* shade", "* shad"));
  await time("edit, to completion", () => {
    void edit(NAME, "* shad", "* shade");
    return ask("completion", NAME, "* shade");
  });
  await time("half typed, to members", () => {
    void edit(NAME, "away / bubble.radius", "away / bubble.");
    return ask("completion", NAME, "away / bubble.");
  });
  await time("edit, to colours", () => {
    void edit(NAME, "away / bubble.", "away / bubble.radius");
    return ask("semanticTokens/full", NAME).then(({ data }) => data);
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
  const [wall, cpu] = [0, 1].map((column) => {
    const sorted = all.map((row) => row[column]).sort((a, b) => a - b);
    return [0.5, 0.9].map((share) => sorted[Math.floor(share * all.length)].toFixed(1).padStart(6));
  });
  console.log(`${label.padEnd(22)} median, 90%:  wall ${wall.join(" ")}  CPU ${cpu.join(" ")} ms`);
}
