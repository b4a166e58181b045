// Runs the real command in a folder of its own, which goes when the test ends.
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve(import.meta.dirname, "../dist/cli.cjs");

/** An option for Node that makes standard error pass for a terminal. */
export function asTerminal(hasColors: boolean) {
  return `--import=data:text/javascript,Object.assign(process.stderr,{isTTY:true,hasColors:()=>${hasColors}})`;
}

export function project(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "spangle-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const runWith = (env: NodeJS.ProcessEnv, ...args: string[]) =>
    spawnSync(process.execPath, [CLI, ...args], {
      cwd: folder,
      env,
      encoding: "utf8",
      timeout: 100_000,
    });

  return {
    folder,
    write,
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    list: (name = ".") => readdirSync(join(folder, name)).sort(),
    run: (...args: string[]) => runWith(process.env, ...args),
    runWith,
    /** For a command that keeps running. `output` is all that it has printed so far. */
    start: (...args: string[]) => {
      const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
      onTestFinished(() => void child.kill());
      const running = { child, output: "" };
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => (running.output += text));
      return running;
    },
  };
}
