// Names that a language's manual leaves free, and that one of its compilers was seen to refuse.
import { describe, expect, test } from "vitest";
import { build, effect } from "./support.ts";

const GLSL = `char register row_major pervertexNV sad unpackSnorm4x8
  shadow2D shadow1DProjLod texture1DLod atomicAdd imageAtomicMin`;

describe.each([
  ["glsl", GLSL],
  ["glsl100", GLSL],
  ["hlsl", "layout typeid wchar_t"],
])("%s", (target, names) => {
  test.each(names.split(/\s+/))("has no name `%s`", (name) => {
    const source = effect(
      `var ${name} = Pair(uv.x, uv.y); ${name}.other += 1; ${name}(${name}.${name}) * ${name}.other`,
      `struct Pair { ${name}: float, other: float } fn ${name}(x: float) -> float { x * x }`,
    );
    const [{ text }] = build(source, { target }).files;
    expect(text).toMatch(new RegExp(`float my${name};`, "i"));
    expect(text).not.toMatch(new RegExp(`\\b${name}\\b`));
  });
});

test("RSL has no parameter `st`", () => {
  const source = "effect E { param st: float = 0.5; layer a { uv.x * st } }";
  expect(build(source, { target: "rsl" }).files[0].text).toContain("float mySt = 0.5;");
});
