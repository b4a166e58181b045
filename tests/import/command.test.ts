import { expect, test } from "vitest";
import { project } from "../command.ts";

const NOISE = `float grain(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }\n`;
const FIRE = `#include "lib/noise.glsl"
uniform float heat; // = 0.5
void mainImage(out vec4 color, vec2 at) { color = vec4(grain(at) * heat, 0, 0, 0); }`;
const FILES = { "fire.glsl": FIRE, "lib/noise.glsl": NOISE };

test("import writes a file that builds, and overwrites neither edits nor its input", () => {
  const { run, read, write } = project(FILES);
  const printed = run("import", "fire.glsl");
  expect(printed.stdout).toContain("param heat: float = 0.5;");
  expect(printed.stderr).toMatch(/warning\[sine-hash\][^]*lib\/noise.glsl:1:30/);
  expect(run("import", "fire.glsl", "-o", "fire.fx").status).toBe(0);
  expect(read("fire.fx")).toBe(printed.stdout);
  expect(run("build", "fire.fx").status).toBe(0);

  write("fire.fx", "// my edits");
  expect(run("import", "fire.glsl", "-o", "fire.fx")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(read("fire.fx")).toBe("// my edits");
  expect(run("import", "fire.glsl", "-o", "lib/noise.glsl", "--force").status).toBe(1);
  expect(read("lib/noise.glsl")).toBe(NOISE);
  expect(run("import", "fire.glsl", "-o", "fire.fx", "--force", "--portable-hash").stderr).toBe(
    "fire.glsl -> fire.fx\n",
  );
});

test.each([
  ["new/", "it names a folder"],
  ["lib", "something other than a file is there"],
])("import does not take the folder %s for its output file", (out, reason) => {
  const { run, list } = project(FILES);
  const { status, stderr } = run("import", "fire.glsl", "-o", out);
  expect([status, list()]).toEqual([1, ["fire.glsl", "lib"]]);
  expect(stderr).toContain(`cannot write ${out}: ${reason}`);
});

test("build, check and render take GLSL as it is", () => {
  const { run, list, read, write } = project(FILES);
  expect(run("build", "fire.glsl", "-t", "unity", "--set", "heat=0.75").status).toBe(0);
  expect(read("out/fire.shader")).toContain("0.75");
  expect(run("render", "fire.glsl", "--size", "8", "--portable-hash").stderr).not.toContain(
    "warning",
  );
  expect(list("out")).toEqual(["fire.png", "fire.shader"]);

  write("lib/noise.glsl", "float grain(vec2 p) {\n  return p;\n}");
  const checked = run("check", "fire.glsl", "--json");
  expect(checked.status).toBe(1);
  expect(JSON.parse(checked.stdout)).toMatchObject([
    { file: "lib/noise.glsl", line: 2, column: 10 },
  ]);
});

test("a .fx file imports from a GLSL library", () => {
  const { run } = project({
    "shapes.glsl": `#define EDGE .01
      const float SIZE = .25;
      float disc(vec2 p) { return smoothstep(SIZE + EDGE, SIZE, length(p - .5)); }
      void main() { gl_FragColor = vec4(disc(gl_FragCoord.xy)); }`,
    "dot.fx": `import { disc, SIZE } from "./shapes.glsl"; effect Dot { layer a { disc(uv) * SIZE } }`,
  });
  expect(run("build", "dot.fx", "-t", "glsl", "-o", "-")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("float disc("),
  });
});

const COMMENTED = "// \u00e9t\u00e9\nvoid mainImage(out vec4 o, vec2 p) { o = vec4(.25); }";

test("a shader and its includes read alike in UTF-16", () => {
  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
  const { run } = project({
    "plain/a.glsl": COMMENTED,
    "wide/a.glsl": utf16('#include "b.glsl"'),
    "wide/b.glsl": utf16(COMMENTED).swap16(),
  });
  const { stdout } = run("import", "plain/a.glsl");
  expect(stdout).toContain("// \u00e9t\u00e9");
  expect(run("import", "wide/a.glsl")).toMatchObject({ status: 0, stdout, stderr: "" });
});

test.each([
  ["Shift JIS, whose last byte is a backslash", [0x95, 0x5c]],
  ["Windows-1251", [0xf6, 0xe2, 0xe5, 0xf2]],
])("a comment in %s gets one message that names the encoding", (_, bytes) => {
  const shader = Buffer.concat([
    Buffer.from("// "),
    Buffer.from(bytes),
    Buffer.from(`\n${COMMENTED}`),
  ]);
  expect(project({ "a.glsl": shader }).run("import", "a.glsl")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: "error: cannot read a.glsl: it is not UTF-8 text; save it as UTF-8\n",
  });
});

test("a shader that cannot be imported writes nothing", () => {
  const { run, list } = project({ "bad.frag": "void main() { gl_FragColor = missing; }" });
  expect(run("import", "bad.frag", "-o", "bad.fx")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("bad.frag:1:30"),
  });
  expect(run("import", "gone.frag").stderr).toBe(
    "error: cannot read gone.frag: there is no such file\n",
  );
  expect(run("import").status).toBe(2);
  expect(list()).toEqual(["bad.frag"]);
});

test("an array length that is worked out in a signature imports without a word", () => {
  const source = `const int N = 2;
float second(float all[N * N]) { return all[1]; }
void main() { gl_FragColor = vec4(second(float[](0.1, gl_FragCoord.x, 0.3, 0.4)), 0, 0, 1); }`;
  const { stdout, stderr } = project({ "a.glsl": source }).run("import", "a.glsl");
  expect(stdout).toContain("all: [float; N * N]");
  expect(stderr).toBe("");
});
