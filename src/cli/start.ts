#!/usr/bin/env node
/**
 * Starts the command from V8's own compiled form of it, which saves most of a short build's time.
 * Node 20 has no such cache of its own. V8 turns down one made by another version, and then the
 * next build makes a new one.
 */
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "command.cjs");
const cache = join(__dirname, "command.cache");
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const code = `(function (require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
const script = new Script(code, { filename, cachedData });

if (script.cachedDataRejected !== false && process.argv[2] === "build") {
  process.once("exit", () => {
    try {
      writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
      renameSync(`${cache}.${process.pid}`, cache);
    } catch {
      // An installation that cannot be written to only starts more slowly.
    }
  });
}

(script.runInThisContext() as (...args: unknown[]) => void)(require, filename, __dirname);
