import { once } from "node:events";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { asTerminal, project } from "./command.ts";

const GLOW = `effect Glow {
  param speed: float = 0.25 in 0..1;
  param tint: color = #ff8000;
  layer only { tint.rgb * fract(uv.x + speed * time) }
}
`;
const BROKEN = GLOW.replace("speed * time", "sped * time");
const IMPORTER =
  'import { LEVEL } from "../lib/level.fx";\neffect A { layer only { uv.x * LEVEL } }';

describe("build", () => {
  test("writes GLSL, Unity and RenderMan into out/, the same on every run", () => {
    const { run, list, read } = project({ "glow.fx": GLOW });
    expect(run("build", "glow.fx").status).toBe(0);
    expect(list("out")).toEqual(["glow.frag", "glow.rib", "glow.shader", "glow.sl"]);
    run("build", "glow.fx", "-o", "again");
    for (const name of list("out")) expect(read(`again/${name}`)).toBe(read(`out/${name}`));
  });

  test("takes a folder, and passes over its libraries", () => {
    const { run, list } = project({
      "fx/glow.fx": GLOW,
      "fx/deep/a.fx": IMPORTER,
      "fx/lib/level.fx": "const LEVEL = 0.5;",
      "fx/node_modules/other.fx": "broken",
    });
    expect(run("build", "fx", "-t", "glsl100,shadertoy").status).toBe(0);
    expect(list("out")).toEqual([
      "a.100.frag",
      "a.shadertoy.glsl",
      "glow.100.frag",
      "glow.shadertoy.glsl",
    ]);
  });

  test("-o - prints the shader and nothing else, and --set changes defaults", () => {
    const { run, list } = project({ "glow.fx": GLOW });
    const { stdout } = run(
      "build",
      "glow.fx",
      "-t",
      "glsl",
      "-o",
      "-",
      "--set",
      "speed=3",
      "--set",
      "tint=0,1,0.5",
    );
    expect(stdout).toMatch(/^#version 300 es\n/);
    expect(stdout).toContain("u_speed = 3.0;");
    expect(stdout).toContain("u_tint = vec4(0.0, 1.0, 0.5, 1.0);");
    expect(list()).toEqual(["glow.fx"]);
  });

  test("--size, --time and --on shape the scene", () => {
    const { run, read } = project({ "glow.fx": GLOW });
    run("build", "glow.fx", "-t", "rsl", "--size", "300x200", "--time", "1.5", "--on", "sphere");
    expect(read("out/glow.rib")).toMatch(/Format 300 200[^]*\[1\.5\][^]*Sphere/);
  });

  test("an error gives its place and exit 1, and leaves earlier output whole", () => {
    const { run, write, read, list } = project({ "glow.fx": GLOW });
    run("build", "glow.fx");
    const before = list("out").map((name) => read(`out/${name}`));
    write("glow.fx", BROKEN);
    const { status, stderr } = run("build", "glow.fx");
    expect(status).toBe(1);
    expect(stderr).toContain("glow.fx:4:40");
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(stderr).not.toContain("\u001b");
    expect(list("out").map((name) => read(`out/${name}`))).toEqual(before);
  });

  test.each([
    ["a pipe", {}, false],
    ["a pipe on a build server", { CI: "true" }, false],
    ["a pipe, whatever the environment asks", { FORCE_COLOR: "1" }, false],
    ["a terminal without colours", { NODE_OPTIONS: asTerminal(false) }, false],
    ["a terminal", { NODE_OPTIONS: asTerminal(true) }, true],
  ])("messages have colour only on a terminal that shows it: %s", (_, env, coloured) => {
    const { stderr } = project({ "glow.fx": BROKEN }).runWith(env, "build", "glow.fx");
    expect(stderr).toContain("glow.fx:4:40");
    expect(stderr.includes("\u001b")).toBe(coloured);
  });

  test("when one file cannot be written, none of them is", () => {
    const { run, list, folder } = project({ "glow.fx": GLOW });
    mkdirSync(join(folder, "out/glow.sl"), { recursive: true });
    expect(run("build", "glow.fx")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("glow.sl"),
    });
    expect(list("out")).toEqual(["glow.sl"]);
  });

  test("two effects of one name do not overwrite each other", () => {
    const { run, list } = project({ "a/glow.fx": GLOW, "b/Glow.fx": GLOW, "b/other.fx": GLOW });
    const { status, stderr } = run("build", "a", "b", "-t", "glsl");
    expect(status).toBe(1);
    expect(stderr).toContain("would both write");
    expect(list("out")).toEqual(["other.frag"]);
  });

  test("output never lands on an input, even through a link", () => {
    const { run, read, folder } = project({ "glow.sl": GLOW });
    symlinkSync(folder, join(folder, "link"));
    expect(run("build", "glow.sl", "-o", "link")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("is an input"),
    });
    expect(read("glow.sl")).toBe(GLOW);
  });

  test.each([
    [["build", "missing.fx"], 1, "no such file"],
    [["build", "lib.fx"], 1, "no `effect`"],
    [["build", "empty"], 1, "no .fx files"],
    [["build", "glow.fx", "-o", "lib.fx"], 1, "cannot write"],
    [["build"], 2, "missing required argument"],
    [["biuld", "glow.fx"], 2, "Did you mean build"],
    [["build", "glow.fx", "-t", "glls"], 2, "`glsl`"],
    [["build", "glow.fx", "--size", "big"], 2, "1920x1080"],
    [["build", "glow.fx", "--set", "speed"], 2, "speed=0.5"],
    [["build", "glow.fx", "--set", "sped=1"], 2, "`speed`"],
    [["build", "glow.fx", "--set", "speed=fast"], 2, "`fast`"],
    [["build", "glow.fx", "--set", "tint=1,2"], 2, "#ff8000"],
  ])("%j exits with %i and writes nothing", (args, status, words) => {
    const { run, list } = project({
      "glow.fx": GLOW,
      "lib.fx": "const A = 1;",
      "empty/notes.txt": "",
    });
    expect(run(...args)).toMatchObject({
      status,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
    expect(list()).not.toContain("out");
  });

  test("how a file was saved changes nothing", () => {
    const source = `// Snø, снег, 雪\n${GLOW}`;
    const saved = `\ufeff${source.replaceAll("\n", "\r\n").replaceAll("  ", "\t").replaceAll(" = ", "\u00a0= ")}`;
    const { run } = project({ "plain/glow.fx": source, "saved/glow.fx": saved });
    const [plain, other] = ["plain", "saved"].map((folder) => run("build", folder, "-o", "-"));
    expect(plain.stdout).toContain("u_speed");
    expect(other.stdout).toBe(plain.stdout);
  });

  test("--watch follows saves, imports, errors and new files", async () => {
    const { start, write, read, list, folder } = project({
      "fx/a.fx": IMPORTER,
      "lib/level.fx": "const LEVEL = 0.5;",
    });
    const running = start("build", "fx", "-t", "glsl", "--watch");
    const until = (look) => expect.poll(look, { timeout: 20_000 });
    await until(() => running.output).toContain("watching");

    write("lib/draft", "const LEVEL = 0.625;");
    renameSync(join(folder, "lib/draft"), join(folder, "lib/level.fx"));
    await until(() => read("out/a.frag")).toContain("0.625");
    rmSync(join(folder, "lib/level.fx"));
    await until(() => running.output).toContain("import-failed");
    write("lib/level.fx", "const LEVEL = 0.875;");
    await until(() => read("out/a.frag")).toContain("0.875");
    write("fx/glow.fx", GLOW);
    await until(() => list("out")).toContain("glow.frag");
  });

  test("--watch follows an image, a save right after another, and one that removes the file first", async () => {
    const source = (level) =>
      `effect A { param image: texture = "../art/a.svg"; layer a { sample(image, uv) * ${level} } }`;
    const svg = (side) =>
      `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`;
    const { start, write, read, folder } = project({
      "fx/a.fx": source(0.5),
      "art/a.svg": svg(1),
    });
    const running = start("build", "fx", "-t", "html", "--watch");
    const until = (look) => expect.poll(look, { timeout: 20_000 });
    await until(() => running.output).toContain("watching");

    write("art/a.svg", svg(2));
    await until(() => read("out/a.html")).toContain(btoa(svg(2)));
    write("fx/a.fx", source(0.625));
    await setTimeout(40);
    write("fx/a.fx", source(0.875));
    await until(() => read("out/a.html")).toContain("0.875");
    rmSync(join(folder, "fx/a.fx"));
    await setTimeout(60);
    write("fx/a.fx", source(0.375));
    await until(() => read("out/a.html")).toContain("0.375");
  });
});

describe("check", () => {
  test("--json gives the diagnostics of every file", () => {
    const { run, list } = project({ "a.fx": BROKEN, "b.fx": GLOW, "lib.fx": "fn f() { nope; }" });
    const { status, stdout } = run("check", ".", "--json");
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { file: "a.fx", line: 4, column: 40, code: "unknown-name", severity: "error" },
      { file: "lib.fx", line: 1 },
    ]);
    expect(list()).not.toContain("out");
  });

  test("-t adds what a target cannot do", () => {
    const { run } = project({
      "a.fx": "effect A { layer a { var x = uv.x; while x < 1 { x += 0.1; } x } }",
    });
    expect(run("check", "a.fx").status).toBe(0);
    expect(run("check", "a.fx", "-t", "glsl100").status).toBe(1);
  });
});

test("a reader that is slow to start still gets all of a long output", async () => {
  const { start, run } = project();
  const args = ["build", resolve("effects"), "-t", "glsl", "-o", "-"];
  const { stdout } = run(...args);
  const running = start(...args);
  running.child.stdout.pause();
  await setTimeout(3000);
  running.child.stdout.resume();
  await once(running.child, "close");
  expect(stdout.length).toBeGreaterThan(300_000);
  expect(running.output.length).toBe(stdout.length);
});
