// The output as its maintainer reads it: names, comments and overloads.
import { describe, expect, test } from "vitest";
import { build, effect } from "./support.ts";

const textOf = (source: string, target = "glsl") => build(source, { target }).files[0].text;

test("a function that is fitted to a constant says so, and keeps its name only for a default", () => {
  const text = textOf(effect("easeIn(rotate(uv, 0.5).x)"));
  expect(text).toMatch(/Here `angle` is 0.5.\nvec2 rotateFixedAngle\(vec2 p\)/);
  expect(text).toMatch(/Here `power` is 2.\nfloat easeIn\(float t\)/);
});

test("overloads stay overloads where the target can tell them apart", () => {
  const source = effect(
    "f(uv) + f(uv.x) + f(int(pixel.x))",
    "fn f(p: vec2) -> float { p.y } fn f(x: float) -> float { x } fn f(n: int) -> float { float(n & 1) }",
  );
  const namesIn = (target) =>
    textOf(source, target).match(/(?<=^ *(?:float|fn) (?:FxTest_)?)f(?:_\w+)?(?=\()/gm);
  expect(namesIn("glsl")).toEqual(["f", "f", "f"]);
  expect(namesIn("glsl100")).toEqual(["f", "f", "f_2"]);
  expect(namesIn("hlsl")).toEqual(["f", "f", "f_2"]);
  expect(namesIn("wgsl")).toEqual(["f_vec2", "f_float", "f_int"]);
});

test.each(["glsl", "hlsl", "wgsl"])("%s renames a field only if it is a keyword", (target) => {
  const declarations =
    "struct S { distance: float, static: float } fn f(s: S) -> float { s.distance + s.static }";
  expect(textOf(effect("f(S(uv.x, uv.y))", declarations), target)).toContain(
    "s.distance + s.myStatic",
  );
});

test("a function that the author and the linker both call is written once", () => {
  const text = textOf(
    "surface S { param c: color = #123; layer a { c * toLinear(vec4(uv, uv)) } }",
  );
  expect(text.match(/^\w+ (?:toLinear|linearChannel)\w*/gm)).toHaveLength(3);
});

describe.each(["glsl", "glsl100", "unity", "rsl", "osl", "wgsl"])("in %s, comments", (target) => {
  const source = `// The heading.

    // On a function.
    fn f(x: float) -> float {
      // On a result.
      sin(x * 3) + x
    }
    effect E {
      // On a parameter.
      param k: float = 1;
      // On a layer.
      layer a {
        // On nothing that is used.
        let unused = cos(uv.x);
        var sum = uv.x; // After a line.
        /* On a
         * loop. */
        for i in 0..30 {
          // In a loop, with ENDHLSL and a \\
          sum += f(sum) * noise(uv * k);
        }
        sum
      }
    }`;

  test("stay above their code, and go when it does", () => {
    const text = textOf(source, target);
    expect(text).toContain("// The heading.");
    expect(text).toMatch(/\/\/ On a function.\n.*\bf(?:x_f|xE_f)?\(/i);
    expect(text).toMatch(/\/\/ On a result.\n.*sin\(/);
    expect(text).toContain("// On a parameter.");
    expect(text).toContain("// Layer a: On a layer.");
    expect(text).toMatch(/\/\/ After a line.\n.*sum/);
    expect(text).toMatch(
      /\/\/ On a\n *\/\/ loop.\n(?:.*\n){0,8}?.*for \((?:.*\n)+? *\/\/ In a loop, with END HLSL and a \\ \./,
    );
    expect(text).not.toContain("nothing that is used");
  });
});

test.each(["\r\n", "\r"])("comments go to the same places where lines end in %j", (ending) => {
  const source = effect(
    "// The shade.\nlet x = f(); // Halved.\nx / 2",
    "// A heading.\n\n// About `unused`.\n// More.\nconst unused = 1;\nfn f() -> float { uv.x }",
  );
  const [wanted, found] = [source, source.replaceAll("\n", ending)].map(
    (text) => build(text, { target: "glsl" }).files[0].text,
  );
  expect(wanted).toContain("A heading.");
  expect(found).toBe(wanted);
});
