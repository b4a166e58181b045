import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIBRARY } from "../../src/check/library.ts";
import { sourcesIn } from "../parity/shots.ts";
import { DOCUMENTED, GALLERY, pages } from "./pages.ts";

const NAMES = [...new Set(DOCUMENTED.map(({ name }) => name))];

test("the pages are current; if not, `npm run docs` makes them so", async () => {
  for (const [path, text] of await pages()) expect(readFileSync(path, "utf8"), path).toBe(text);
  expect(GALLERY.filter(({ stem }) => !existsSync(`docs/images/${stem}.jpg`))).toEqual([]);
});

test("the manual has every name that programs can see, and every blend mode", () => {
  const library = readFileSync("docs/library.md", "utf8");
  const visible = (["functions", "values", "types"] as const).flatMap((space) =>
    LIBRARY.visible.names(space),
  );
  expect(visible.filter((name) => !library.includes(`### ${name}\n`))).toEqual([]);
  const modes = readFileSync("docs/blend-modes.md", "utf8");
  expect(LIBRARY.blendModes.filter((mode) => !modes.includes(`| \`${mode}\``))).toEqual([]);
});

test("the parity suite draws every name and every blend mode", () => {
  const drawn = sourcesIn("tests/programs/library")
    .map(({ source }) => source.replace(/\/\/.*/g, ""))
    .join("\n");
  const wanted = [...NAMES, ...LIBRARY.blendModes.map((mode) => `blend ${mode}`)];
  expect(wanted.filter((words) => !new RegExp(`\\b${words}\\b`).test(drawn))).toEqual([]);
});
