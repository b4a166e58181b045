// Follows each page from top to bottom. A `console` block is one command and all that it prints.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolvePackage } from "../../src/files/packages.ts";
import { readSource } from "../../src/files/sources.ts";
import { glsl } from "../../src/import/index.ts";
import { compile } from "../../src/index.ts";
import { isSimulation } from "../support.ts";
import { PAGES, blocksOf, commandsOf } from "./blocks.ts";
import { reader } from "./reader.ts";

const COMPILED = ["fx", "glsl"];
const FOLLOWED = [...COMPILED, "sh", "console"];

/** What runs the blocks of other languages, but for the files that a page's own commands use. */
const ELSEWHERE = {
  "README.md": { jsx: "web.test.ts" },
  "docs/bundlers.md": { js: "web.test.ts" },
  "docs/editors.md": { lua: "editors.test.ts" },
  "docs/formatting.md": { json: "editors.test.ts" },
  "docs/osl.md": { rib: "rib.test.ts" },
  "docs/react.md": { tsx: "../web/react.test.ts" },
  "docs/renderman.md": { rib: "rib.test.ts" },
  "docs/three.md": { js: "three.test.ts" },
  "docs/web.md": { js: "web.test.ts" },
  "docs/wgsl.md": { js: "../wgsl.test.ts" },
};

test("every example is run by some test", () => {
  const untested = PAGES.flatMap((page) => {
    const blocks = blocksOf(page);
    const commands = blocks.filter(({ language }) => ["sh", "console"].includes(language));
    const isUsed = (name: string) => commands.some(({ text }) => text.includes(name.split("/")[0]));
    return blocks
      .filter(({ language, name, text }) => {
        // A `text` block is a signature or a summary of syntax.
        if (language === "text") return /^(?:spangle|np[mx]|effect|surface|import) /m.test(text);
        return !(
          FOLLOWED.includes(language) ||
          ELSEWHERE[page]?.[language] ||
          (name && isUsed(name))
        );
      })
      .map(({ line }) => `${page}:${line}`);
  });
  expect(untested).toEqual([]);
});

const followed = PAGES.filter((page) =>
  blocksOf(page).some(({ language }) => FOLLOWED.includes(language)),
);

test.each(followed)("%s: its programs compile and its commands work, in order", async (page) => {
  const { folder, write, attempt, run } = reader(readFileSync(page, "utf8"));
  const blocks = blocksOf(page);
  for (const [i, block] of blocks.entries()) {
    const { language, name, text, line } = block;
    const where = `${page}:${line}`;
    if (name) write(name, text);
    // What a `console` block prints about the program above it may well be an error.
    if (COMPILED.includes(language) && blocks[i + 1]?.language !== "console") {
      const fileName = join(folder, name ?? `line-${line}.${language}`);
      const options = { fileName, readFile: readSource, resolvePackage, translate: glsl() };
      const { effect } = compile(text, { ...options, target: [] });
      const target = effect && isSimulation(effect) ? (["glsl", "unity"] as const) : undefined;
      expect(compile(text, { ...options, target }).diagnostics, where).toEqual([]);
    }
    if (language === "sh") for (const command of commandsOf(block)) await run(command);
    if (language === "console") {
      const [, command, printed] = /^\$ (.*)\n([^]*)/.exec(text);
      expect((await attempt(command)).said, where).toBe(printed);
    }
  }
});

test.each([
  "spangle check effects/missing.fx | cat",
  "spangle preview missing.fx",
  "npm run missing",
  "npm run bench -- missing",
])("a page that said `%s` would fail", async (command) => {
  await expect(reader().run(command)).rejects.toThrow("expected");
});
