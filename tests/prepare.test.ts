// `prepare.js`, in a small package that is installed as Spangle is, so that nothing is downloaded or bundled.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { project } from "./command.ts";
import { offlineNpm } from "./npm.ts";

const library = (name: string) => ({
  [`${name}/package.json`]: JSON.stringify({ name, version: "1.0.0" }),
  [`${name}/index.js`]: `module.exports = "${name}";`,
});

test("a global install from a Git URL has its build and its dependency, and no build tool", () => {
  const { folder, write, list } = project({
    ...library("sharp"),
    ...library("esbuild"),
    "clone/prepare.js": readFileSync("prepare.js"),
    "clone/build.cjs": `require("fs").writeFileSync("cli.cjs",
      '#!/usr/bin/env node\\nconsole.log(require("sharp"), "' + require("esbuild") + '")');`,
  });
  const env = offlineNpm(folder);
  const run = (command: string) => execSync(command, { cwd: folder, env, stdio: "pipe" });
  const packed = (name: string) => ({ [name]: `file:${join(folder, name)}-1.0.0.tgz` });
  const manifest = {
    name: "spangle",
    version: "1.0.0",
    type: "module",
    bin: "cli.cjs",
    scripts: { prepare: "node prepare.js && node build.cjs" },
    dependencies: packed("sharp"),
    devDependencies: packed("esbuild"),
  };
  write("clone/package.json", JSON.stringify(manifest));
  run(`npm pack ./sharp ./esbuild && cd clone && npm install --package-lock-only --ignore-scripts &&
    git init && git add . && git -c user.name=A -c user.email=a@example.com commit -m A`);

  run(`npm install --global --prefix global git+${pathToFileURL(join(folder, "clone")).href}`);
  expect(String(run("global/bin/spangle"))).toBe("sharp esbuild\n");
  expect(list("global/lib/node_modules/spangle/node_modules")).not.toContain("esbuild");
});
