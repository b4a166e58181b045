// Names that the GLSL specifications leave free, and that a native driver was seen to refuse.
import { expect, test } from "vitest";
import { build, effect } from "./support.ts";

const REFUSED = [
  ...["char", "register", "row_major", "pervertexNV", "sad", "unpackSnorm4x8"],
  ...["shadow2D", "shadow1DProjLod", "texture1DLod", "atomicAdd", "imageAtomicMin"],
];

test.each(REFUSED)("no GLSL has a name `%s`", (name) => {
  const source = effect(
    `var ${name} = Pair(uv.x, uv.y); ${name}.other += 1; ${name}(${name}.${name}) * ${name}.other`,
    `struct Pair { ${name}: float, other: float } fn ${name}(x: float) -> float { x * x }`,
  );
  const { files } = build(source, { target: ["glsl", "glsl100", "shadertoy"] });
  expect(files).toHaveLength(3);
  for (const { text } of files) {
    expect(text).toMatch(new RegExp(`float my${name}\\(`, "i"));
    expect(text).not.toMatch(new RegExp(`\\b${name}\\b`));
  }
});
