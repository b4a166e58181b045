#!/usr/bin/env node
/**
 * Starts the command from V8's own compiled form of it, which saves most of a short build's time.
 * Node 20 has no such cache of its own. V8 turns down one made by another version, and then the
 * next build makes a new one.
 */
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import type * as Command from "./main.ts";

const filename = join(__dirname, "command.cjs");
const cache = join(__dirname, "command.cache");
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
const load = script.runInThisContext() as (...args: unknown[]) => typeof Command;
const { main } = load(require, filename, __dirname);

const name = process.argv[2] ?? "";
if (script.cachedDataRejected !== false && name === "build") process.once("exit", saveCache);
else if (["build", "check", "import", "fmt"].includes(name)) optimizeLater();
main();

function saveCache(): void {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // An installation that cannot be written to only starts more slowly.
  }
}

/**
 * Node 20's V8 optimises a function so soon, and inlines so much, that a batch of files spends more
 * on that than on compiling them. Later versions have other flags. A cache made after this would be
 * turned down.
 */
function optimizeLater(): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString(
    "--interrupt-budget=500000 --max-inlined-bytecode-size-cumulative=100 --semi-space-growth-factor=4",
  );
}
