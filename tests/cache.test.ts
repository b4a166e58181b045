// Whatever is kept from earlier compilations, the result is that of a compiler that has just started.
import { readFileSync, readdirSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as bundle from "../dist/index.js";
import { CompileCache, compile } from "../src/index.ts";
import { functionsOf } from "../src/ir/functions.ts";
import { declaredBy, eachExpression, eachStatement } from "../src/ir/walk.ts";
import { programs } from "./random/programs.ts";
import { effect, filesIn, withFiles } from "./support.ts";

const TARGETS = ["glsl", "unity", "rsl", "osl", "wgsl"];
const ROUNDS = Number(process.env.SPANGLE_EDITS ?? 1);

/** Compiles each version in turn with one cache, and gives the results. */
function edited(versions, target = TARGETS) {
  const cache = new CompileCache();
  return versions.map((source) => {
    const options = { target, readFile: filesIn(source) };
    const result = compile(source, { ...options, cache });
    expect(JSON.stringify(result, null, 1), source).toBe(
      JSON.stringify(compile(source, options), null, 1),
    );
    return result;
  });
}

const BASE = effect(
  "outer(uv) + apart(uv.y)",
  `// A heading.

const K = 2;
struct Pair { a: float, b: vec2 }

// Makes a pair.
fn inner(x: float) -> Pair { Pair(sqrt(x), vec2(x, K)) }

fn outer(p: vec2) -> float {
  // The sum.
  let pair = inner(abs(p.x));
  pair.a + noise(pair.b, seed: 3)
}

fn apart(y: float) -> float { floor(y * 3) / 3 }
`,
);

describe("after an edit, the result is as it would be with nothing kept", () => {
  test.each([
    ["a constant", "K = 2", "K = 3"],
    ["a struct", "a: float, b: vec2 }", "a: float, /// Two.\n b: vec2 }"],
    ["a callee", "sqrt(x)", "sqrt(x + 1)"],
    ["the range that a caller passes", "abs(p.x)", "p.x"],
    ["what a caller reads of a result", "pair.a + ", ""],
    ["a library function's other caller", "floor(y * 3)", "noise(vec2(y), seed: 4)"],
    [
      "a function that hides the library's",
      "const K",
      "fn floor(x: float) -> float { x }\nconst K",
    ],
    ["an overload", "const K", "fn inner(y: float) -> float { 1 }\nconst K"],
    ["a name that a local has to give way to", /\bapart\b/g, "pair"],
    ["a comment above", "Makes a pair", "Makes two"],
    ["a comment beside", "vec2(x, K)) }", "vec2(x, K)) } // Both."],
    ["the heading", "// A heading.\n\n", "\n\n// Another,\n// longer.\n\n"],
    ["a function's being uniform", "apart(uv.y)", "apart(time)"],
    ["a `var`", "const K = 2", "var K = 2.0"],
    ["the colour space", "effect Test", "surface Test"],
    ["a syntax error", "fn outer(p", "fn outer(p p"],
    ["an open comment", "const K", "/* const K"],
    ["a removed callee", /fn inner.*/, ""],
    ["a function that is there twice", /fn apart.*/, "$&\n\n$&\n\n$&"],
  ])("%s", (_, from, to) => {
    const [before, after] = edited([BASE, BASE.replace(from, to), BASE]);
    expect(before.diagnostics).toEqual([]);
    expect(after).not.toEqual(before);
  });

  test("a declaration that a kept one cuts in two is still an error", () => {
    const middle = "} fn f() -> float { 1 } f";
    const whole = effect("f()", `struct A { a: float ${middle}n g() {}`);
    const cut = withFiles(effect("f()", `import { a ${middle}rom "a.fx";`), {
      "a.fx": "const a = 1;",
    });
    const [first, second] = edited([whole, cut]);
    expect([first.diagnostics.length, second.files]).toEqual([0, []]);
  });

  test("a `var` that is removed is missed by a function that stays", () => {
    const source = effect("f()", "var v = 1.0;\nconst A = 1;\nconst B = 1;\nfn f() -> float { v }");
    const [, second] = edited([source, source.replace("var v = 1.0;", "")]);
    expect(second.diagnostics[0].code).toBe("unknown-name");
  });

  test("warnings and refusals in kept functions follow their lines", () => {
    const source = effect(
      "f(uv.x) + g()",
      "const A = 1;\nfn f(x: float) -> float { var y = x; while y < 9 { y += 1; } y }\nfn g() -> float { time; 1 }",
    );
    const results = edited([source, `\n\n${source}`], ["glsl100"]);
    const lines = results.map(({ diagnostics }) => diagnostics.map(({ line }) => line));
    expect(lines).toEqual([
      [2, 3],
      [4, 5],
    ]);
  });

  test("an imported file", () => {
    const main = effect(
      "f(uv.x)",
      'import { g } from "a.fx";\nfn f(x: float) -> float { g(x) * 2 }',
    );
    const versions = ["sin", "cos"].map((name) =>
      withFiles(main, { "a.fx": `fn g(x: float) -> float { ${name}(x) }` }),
    );
    expect(edited(versions)[1].files[0].text).toContain("cos(x)");
  });

  const edits = fc.array(fc.tuple(fc.nat(3), fc.noBias(fc.nat(9999))), {
    minLength: 4,
    maxLength: 4,
  });

  /** Each version is one edit from the first. */
  function versionsOf(source, list) {
    const changes = [
      [/(?<![\w.#])\d+(?:\.\d+)?\b/g, (number) => `${Number(number) + 1}`],
      [/\n/g, () => "\n// A note.\n"],
      [/\b(?:uv\.[xy]|time)\b/g, (input) => (input === "time" ? "uv.x" : "time")],
      [/^ +\w[^\n{}]*;\n/gm, () => ""],
    ];
    const versions = list.map(([kind, at]) => {
      const [pattern, change] = changes[kind];
      const places = [...source.matchAll(pattern)];
      const { index = 0, 0: old = "" } = places[at % places.length] ?? {};
      return old ? source.slice(0, index) + change(old) + source.slice(index + old.length) : source;
    });
    return [source, ...versions];
  }

  test(
    "random edits of random programs",
    async () => {
      const target = fc.constantFrom(...TARGETS);
      const holds = (source, list, name) => void edited(versionsOf(source, list), [name]);
      await fc.assert(fc.property(programs, edits, target, holds), {
        numRuns: 6 * ROUNDS,
        endOnFailure: true,
      });
    },
    60_000 * ROUNDS,
  );
});

test("an edit to one function leaves the others' work as it was", () => {
  const cache = new CompileCache();
  const lowered = (source) => {
    let last;
    compile(source, { target: "rsl", cache, inspect: (_, program) => (last = program) });
    return functionsOf(last);
  };
  const before = lowered(BASE);
  const after = lowered(BASE.replace("y * 3", "y * 30"));
  const kept = after.filter((fn) => before.includes(fn)).map(({ name }) => name);
  expect(kept).toEqual(expect.arrayContaining(["inner", "outer", "noiseFixedSeed"]));
  expect(kept).not.toContain("apart");
});

test("no kept function points into an earlier text", () => {
  const loops = `fn f() -> vec3 {
    var sum = vec3(0);
    for each in [1.5, time] { sum += each; }
    for light in lights { sum += light.color; }
    while sum.x > 1 { sum /= 2; }
    sum
  }
  surface Test { layer only { f() } }`;
  const read = (name) => readFileSync(`tests/programs/${name}.fx`, "utf8");
  for (const text of [loops, ...["aggregates", "exits", "functions"].map(read)]) {
    const sources = new Set();
    const note = ({ span }) => span && !span.source.standard && sources.add(span.source);
    const inspect = (_, program) => {
      for (const fn of functionsOf(program)) {
        [fn, ...fn.parameters].forEach(note);
        eachStatement(fn.body, (node) => [node, ...declaredBy(node)].forEach(note));
        eachExpression(fn.body, note);
      }
    };
    const options = { target: "rsl", cache: new CompileCache() };
    compile(text, options);
    compile(`${text}\n`, { ...options, inspect });
    expect([...sources].map((source) => source.text)).toEqual([`${text}\n`]);
  }
});

describe("a function's per-frame split", () => {
  const source = effect(
    "waves(uv.x, time, 3) + apart(uv.y)",
    `fn ripple(x: float, t: float) -> float { x * fbm(vec2(t, 1)) }
    fn waves(x: float, t: float, count: int) -> float {
      var sum = ripple(x, t);
      for i in 0..count { sum += sin(x * 9) * fbm(vec2(t, i), octaves: 3); }
      sum
    }
    const UNUSED = 1;
    fn apart(y: float) -> float { floor(y * 3) / 3 }`,
  );

  test("is kept through an edit elsewhere", () => {
    const cache = new CompileCache();
    const [before, after] = [source, source.replace("y * 3", "y * 30")].map((text) => {
      const passes = new Map();
      compile(text, {
        target: "web",
        cache,
        inspect: (pass, program) => passes.set(pass, program),
      });
      return functionsOf(passes.get("splitPerFrame")).find(({ name }) => name === "wavesPerFrame");
    });
    expect(before).toBeDefined();
    expect(after).toBe(before);
  });

  test.each([
    ["the length of a table", "time, 3)", "time, 2)"],
    ["a loop that outgrows a table", "time, 3)", "time, 40)"],
    ["an argument's rate", "uv.x, time", "time, uv.x"],
    ["a callee", "x * fbm(vec2(t, 1))", "fbm(vec2(t, x))"],
    [
      "the room that others leave",
      "floor(y * 3)",
      "waves(y, time * 2, 16) + waves(y, time * 3, 16)",
    ],
  ])("follows %s", (_, from, to) => {
    const [before, after] = edited([source, source.replace(from, to), source], ["web", "unity"]);
    expect(after.files).not.toEqual(before.files);
    expect(after.diagnostics).toEqual([]);
  });
});

test("a file's output does not depend on the files that were compiled before it", () => {
  const names = readdirSync("effects").filter((name) => name.endsWith(".fx"));
  const sources = names.slice(0, 8 * ROUNDS).map((name) => readFileSync(`effects/${name}`, "utf8"));
  const options = { target: ["unity", "rsl"] };
  // The bundle is a second copy of the compiler, with memos of its own.
  const forwards = sources.map((source) => compile(source, options).files);
  expect(forwards.flat().length).toBeGreaterThan(sources.length);
  const backwards = sources.toReversed().map((source) => bundle.compile(source, options).files);
  expect(backwards.toReversed()).toEqual(forwards);
});
