// The settings that the manual gives for Prettier and for Neovim.
import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../command.ts";
import { isHere } from "../hosts/host.ts";
import { installed } from "../web/site.ts";
import { blocksOf } from "./blocks.ts";

const TEST_VERSION = ["--clean", "--headless", "-c", "exe has('nvim-0.11') ? 'q' : 'cq'"];

const NEOVIM = {
  name: "Neovim",
  missing:
    spawnSync("nvim", TEST_VERSION).status === 0 ? undefined : "put Neovim 0.11 or later on PATH",
  optional: true,
};

function projectWith(page: string) {
  const named = blocksOf(page).filter(({ name }) => name);
  const files = Object.fromEntries(named.map(({ name, text }) => [name, text]));
  return installed({ ...files, "a.fx": "effect A{layer a{missing}}" }).folder;
}

test("Prettier formats an effect", () => {
  const options = { cwd: projectWith("docs/formatting.md"), encoding: "utf8" } as const;
  expect(execFileSync(resolve("node_modules/.bin/prettier"), ["a.fx"], options)).toBe(
    "effect A {\n  layer a { missing }\n}\n",
  );
});

test.runIf(isHere(NEOVIM))("Neovim shows an effect's error", () => {
  const cwd = projectWith("docs/editors.md");
  symlinkSync(CLI, join(cwd, "spangle"));
  const script = `lua vim.wait(60000, function() return #vim.diagnostic.get() > 0 end)
    io.write(vim.bo.commentstring, ": ", vim.diagnostic.get()[1].message)`;
  const args = [
    "--headless",
    "-n",
    "-i",
    "NONE",
    "-u",
    "init.lua",
    "a.fx",
    "-c",
    script,
    "-c",
    "q",
  ];
  const env = { ...process.env, XDG_STATE_HOME: cwd, PATH: cwd + delimiter + process.env.PATH };
  expect(spawnSync("nvim", args, { cwd, env, encoding: "utf8" }).stdout).toContain(
    "// %s: there is no `missing` here",
  );
});
