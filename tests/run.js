// Runs a TypeScript script on Node 20: `node tests/run.js tests/bench/main.ts [arguments]`.
import { build } from "esbuild";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { forNode } from "../build.js";

const [script] = process.argv.splice(2, 1);
// Beside its source, so that `import.meta.dirname` is the script's own folder.
const outfile = resolve(script).replace(/\.ts$/, `.${process.pid}.bundle.js`);
await build({ ...forNode, entryPoints: [resolve(script)], outfile, packages: "external" });
process.on("exit", () => rmSync(outfile, { force: true }));
await import(pathToFileURL(outfile).href);
