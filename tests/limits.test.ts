// Input that is too large, too deep or plain garbage is refused, and never crashes or hangs.
import { readFileSync, readdirSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../src/index.ts";
import { TARGETS } from "../targets/index.ts";
import { compileValidated, effect } from "./support.ts";

const target = Object.keys(TARGETS);
const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

test.each([
  ["parentheses", effect(`${"(".repeat(100_000)}1${")".repeat(100_000)}`)],
  ["blocks", effect(`${"{".repeat(100_000)}1${"}".repeat(100_000)}`)],
  ["minus signs", effect(`${"- ".repeat(100_000)}1`)],
  ["a sum", effect(`uv.x${" + uv.x".repeat(100_000)}`)],
  ["swizzles", effect(`uv${".yx".repeat(100_000)}.x`)],
  ["else if", effect(`${"if uv.x > 0 { 1 } else ".repeat(20_000)}{ 0 }`)],
  ["a file", `// ${"x".repeat(5_000_000)}`],
  ["statements", effect(`var x = uv.x; ${"x += 1;".repeat(100_000)} x`)],
  ["layers", `effect A { ${repeat(5000, (i) => `layer a${i} { uv.x }`)} }`],
  ["`param`s", `effect A { ${repeat(5000, (i) => `param a${i}: float = 1;`)} layer a { 1 } }`],
  ["an array", effect("var a: [float; 2000000000]; a[0]")],
  [
    "structs that double",
    repeat(40, (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`) + "struct S0 { a: float }",
  ],
  ["fields", `struct S { ${repeat(10_000, (i) => `a${i}: float,`)} }`],
  ["parameters", `fn f(${repeat(10_000, (i) => `a${i}: float,`)}) {}`],
  [
    "variables that a chain of functions uses",
    `fn f0() {}\n${repeat(1000, (i) => `var a${i} = 0.0; fn f${i + 1}() { a${i} += 1; f${i}(); }`)}`,
  ],
  ["a constant that never ends", "fn f() -> float { while true { } } const A = f();"],
  ["errors", effect(repeat(5000, (i) => `let a${i} = nope${i};`))],
  ["stray characters", "§ ".repeat(200_000)],
])("too much of %s is refused", (_, source) => {
  const { diagnostics, files } = compile(source, { target });
  expect(files).toEqual([]);
  expect(diagnostics.map(({ code }) => code)).toContain("limit");
  expect(diagnostics.length).toBeLessThanOrEqual(101);
});

test("copying large arrays over and over is refused where it has to be spelled out", () => {
  const source = effect(
    `var a: [float; 16000]; var b = a;\n${repeat(200, () => "a[int(time)] += uv.x; b = a; a = b;")} b[1]`,
  );
  expect(compile(source, { target: "glsl" }).diagnostics).toEqual([]);
  expect(compile(source, { target: "rsl" }).diagnostics).toMatchObject([{ code: "limit" }]);
});

test.each([
  ["uv.x", target],
  // The per-frame stage and the early-outs follow these.
  ["time", "web"],
  ["fbm(uv) * step(uv.x, 0.5)", "glsl"],
])("long chains of calls and of variables from %s are no nesting", (first, target) => {
  const functions = repeat(3000, (i) => `fn f${i + 1}(x: float) -> float { f${i}(x) + 1 }`);
  const lets = repeat(3000, (i) => `let a${i + 1} = sqrt(a${i});`);
  const source = effect(
    `let a0 = ${first};\n${lets}\nf3000(a3000) * f3000(uv.y * time)`,
    `fn f0(x: float) -> float { x }\n${functions}`,
  );
  expect(compile(source, { target }).diagnostics).toEqual([]);
});

const samples = ["effects", "tests/programs"].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".fx"))
    .map((name) =>
      readFileSync(`${folder}/${name}`, "utf8")
        .replaceAll(/\/\/.*/g, "")
        .match(/\w+|\S/g),
    ),
);

const allTokens = samples.flat();

/** A sample with a few tokens dropped, doubled, or swapped for others from anywhere. */
const mutants = fc
  .tuple(
    fc.constantFrom(...samples),
    fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), fc.noBias(fc.nat())), {
      minLength: 1,
      maxLength: 3,
    }),
  )
  .map(([tokens, edits]) => {
    const mutant = [...tokens];
    for (const [at, removed, from] of edits) {
      const pool = from % 4 === 0 ? allTokens : tokens;
      mutant.splice(
        at % mutant.length,
        removed,
        ...(from % 7 === 0 ? [] : [pool[from % pool.length]]),
      );
    }
    return mutant
      .map((token, i) => (/\w/.test(token) && /\w/.test(mutant[i + 1] ?? "") ? `${token} ` : token))
      .join("");
  });

test("a mutated source gives output or an error, and never a fault of the compiler's", async () => {
  const numRuns = Number(process.env.SPANGLE_MUTANTS ?? 1000);
  const property = fc.property(mutants, (source) => {
    const { result, faults } = compileValidated(source, { target: ["glsl", "rsl"] });
    const { files, diagnostics, effect: checked } = result;
    expect(faults).toEqual([]);
    expect(diagnostics.filter(({ code }) => code === "internal")).toEqual([]);
    const failed = diagnostics.some(({ severity }) => severity === "error");
    expect(files.length > 0).toBe(!failed && checked !== undefined);
  });
  await fc.assert(property, { numRuns, seed: Number(process.env.SPANGLE_SEED ?? 1) });
}, 3_600_000);
