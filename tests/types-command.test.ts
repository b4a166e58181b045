import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./command.ts";

const glow = (name: string) => `effect Glow { param ${name}: float = 1; layer a { ${name} } }`;

test("--check fails until the declarations are written, and whenever they stop being true", () => {
  const { folder, run, write, read, list } = project({
    "src/glow.fx": glow("level"),
    "src/gone.fx": glow("level"),
    "src/library.fx": "const ONE = 1;",
    "src/mine.fx.d.ts": "// Someone's own.",
    "node_modules/rays/rays.fx": glow("level"),
  });
  const check = () => run("types", "--check");
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringMatching(/glow.* is missing/) });
  expect(list("src")).toHaveLength(4);
  expect(run("types").stderr).toBe("2 effects: 2 written, 0 removed\n");
  expect(check().status).toBe(0);

  write("src/glow.fx", glow("power"));
  rmSync(join(folder, "src/gone.fx"));
  expect(check()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/glow.fx.d.ts is stale\n.*gone.fx.d.ts is left over/),
  });
  expect(run("types", "src").status).toBe(0);
  expect(read("src/glow.fx.d.ts")).toContain('power: "float"');
  expect(list("src")).toEqual(["glow.fx", "glow.fx.d.ts", "library.fx", "mine.fx.d.ts"]);
  expect(list("node_modules/rays")).toEqual(["rays.fx"]);
});

test("a file that is named twice, by different paths, counts once", () => {
  const { folder, run, list } = project({ "src/glow.fx": glow("level") });
  expect(run("types", "src", "./src/glow.fx").stderr).toBe("1 effect: 1 written, 0 removed\n");
  const again = run("types", "src", join(folder, "src/glow.fx"));
  expect(again.stderr).toBe("1 effect: 0 written, 0 removed\n");
  expect(list("src")).toEqual(["glow.fx", "glow.fx.d.ts"]);
});

test.each([
  [{ "b.fx": "effect B { layer a { nope } }" }, ".", 1, "b.fx:1:22"],
  [{ "b.fx": glow("x"), "b.fx.d.ts": "//" }, ".", 1, "not written by Spangle"],
  [{ "node_modules/b/b.fx": glow("x") }, "node_modules/b", 2, "in node_modules"],
  [{}, "scr", 2, "neither a .fx file nor a folder"],
])("nothing is written with %j", (files, path, status, words) => {
  const { run, list } = project({ "a.fx": glow("x"), ...files });
  expect(run("types", path)).toMatchObject({ status, stderr: expect.stringContaining(words) });
  expect(list()).not.toContain("a.fx.d.ts");
});
