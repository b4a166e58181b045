import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { format, formatWithCursor } from "prettier";
import { expect, test } from "vitest";
import { project } from "./command.ts";

const ROUGH = "const  A=1 ;";
const NEAT = "const A = 1;\n";

test("--check names the files that would change, and writes none", () => {
  const { run, read } = project({ "fx/a.fx": ROUGH, "fx/b.fx": NEAT });
  const { status, stderr } = run("fmt", "--check", "fx");
  expect([status, stderr.match(/\w\.fx/g), read("fx/a.fx")]).toEqual([1, ["a.fx"], ROUGH]);
  expect([run("fmt", "fx").status, read("fx/a.fx")]).toEqual([0, NEAT]);
  expect(run("fmt", "--check", "fx").status).toBe(0);
});

test("a file with a syntax error or in another encoding is left, and the rest are done", () => {
  const latin = Buffer.from(`// caf\u00e9\n${ROUGH}`, "latin1");
  const { run, read, folder } = project({ "a.fx": "const  A=;", "b.fx": latin, "c.fx": ROUGH });
  const { status, stderr } = run("fmt", ".", "missing.fx");
  expect(status).toBe(1);
  for (const part of ["a.fx:1:10", "not UTF-8", "no such file"]) expect(stderr).toContain(part);
  expect([read("a.fx"), read("c.fx")]).toEqual(["const  A=;", NEAT]);
  expect(readFileSync(join(folder, "b.fx"))).toEqual(latin);
});

test("GLSL is left as it is, even where it would parse", () => {
  const { run, read } = project({ "a.glsl": ROUGH });
  const { status, stderr } = run("fmt", "a.glsl");
  expect([status, read("a.glsl")]).toEqual([1, ROUGH]);
  expect(stderr).toContain("a.glsl is not a .fx file");
});

test("a link stays a link, and a file keeps its permissions", () => {
  const { run, read, folder } = project({ "real.fx": ROUGH });
  chmodSync(join(folder, "real.fx"), 0o600);
  symlinkSync("real.fx", join(folder, "link.fx"));
  expect([run("fmt", ".").status, read("real.fx")]).toEqual([0, NEAT]);
  expect(lstatSync(join(folder, "link.fx")).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, "real.fx")).mode & 0o777).toBe(0o600);
});

test("Prettier itself can use the built plug-in, with its own options", async () => {
  const options = { filepath: "a.fx", plugins: ["./dist/prettier.js"], tabWidth: 4 };
  expect(await format("fn f(){a=1;}", options)).toBe("fn f() {\n    a = 1;\n}\n");
  const moved = await formatWithCursor(ROUGH, { ...options, cursorOffset: ROUGH.indexOf("A") });
  expect(moved.formatted).toBe(NEAT);
  await expect(format("const A = ;", options)).rejects.toThrow("expected a value");
});
