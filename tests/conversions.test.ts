import { expect, test } from "vitest";
import { build, effect } from "./support.ts";

test("a division in a choice's condition leaves its whole numbers ints", () => {
  const body = "let i = int(pixel.x); let j: int = i + (uv.x / 2 > 0.25 ? 1 : 0); float(j & 1)";
  expect(build(effect(body), { target: "glsl" }).files[0].text).toContain("? 1 : 0");
});
