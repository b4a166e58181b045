// Enums, arrays, groups and the options of a parameter's type.
import { describe, expect, test } from "vitest";
import { compile } from "../src/index.ts";
import { referenceFloats } from "./hosts/reference.ts";
import { build } from "./support.ts";

const withMembers = (members: string, value = "1") =>
  `enum Shape { round, square }\neffect E {\n${members}\nlayer a { ${value} } }`;

const ALL = withMembers(`
  group "Pieces" {
    param shape: Shape = Shape.square;
    param dyes: [color(hdr); 2] = [#f00, #00f];
  }
  param order: [Shape; 2] = [Shape.round, Shape.round];
  param points: [vec2; 2] = [vec2(0), vec2(1)];
  param map: texture(normal, mirror, nearest) = flat;`);

const parametersOf = (source: string, set = {}) =>
  build(source, { target: [], set }).effect.parameters;

test("a host is told each parameter's form", () => {
  expect(parametersOf(ALL)).toMatchObject([
    { kind: "int", options: ["round", "square"], value: [1], group: "Pieces" },
    { kind: "color", length: 2, hdr: true, value: [1, 0, 0, 1, 0, 0, 1, 1], group: "Pieces" },
    { kind: "int", length: 2, options: ["round", "square"] },
    { kind: "vec2", length: 2, value: [0, 0, 1, 1] },
    {
      value: [0.5, 0.5, 1, 1],
      sampling: { wrap: "mirror", filter: "nearest", colorSpace: "normal" },
    },
  ]);
});

describe("`set`", () => {
  test.each([
    ["shape", "round", [0]],
    ["shape", "Shape.round", [0]],
    ["shape", 0, [0]],
    ["order", "square, round", [1, 0]],
    ["dyes", "#0f0,#0000", [0, 1, 0, 1, 0, 0, 0, 0]],
    ["dyes", "[#0f0, vec4(2, 0, 0, 1),]", [0, 1, 0, 1, 2, 0, 0, 1]],
    ["points", [1, 2, 3, 4], [1, 2, 3, 4]],
  ])("takes %s=%s", (name, setting, value) => {
    const parameter = parametersOf(ALL, { [name]: setting }).find((each) => each.name === name);
    expect(parameter.value).toEqual(value);
  });

  test.each([
    ["shape", "sqare", /did you mean `square`/],
    ["shape", "2", /one of `round` or `square`/],
    ["dyes", "#0f0", /an array of 2.*give 2/],
    ["dyes", "#0f0,#000,#fff", /an array of 2/],
  ])("refuses %s=%s", (name, setting, wording) => {
    const [{ code, message, hint }] = compile(ALL, { set: { [name]: setting } }).diagnostics;
    expect(`${code} ${message} ${hint}`).toMatch(new RegExp(`^bad-setting.*${wording.source}`));
  });
});

test("an enum can be kept, passed, chosen and compared, and a value of its name wins", () => {
  const source = `enum Shape { round, square, star }
    struct Piece { shapes: [Shape; 2] }
    const LAST = Shape.star;
    fn other(shape: Shape) -> Shape { shape == Shape.round ? LAST : Shape.round }
    effect E { layer a {
      var piece: Piece;
      piece.shapes[1] = other(piece.shapes[int(uv.x)]);
      let isSame = piece == Piece([Shape.round, Shape.star]);
      let Shape = vec2(7);
      vec3(float(piece.shapes[1]), float(isSame), Shape.x)
    } }`;
  const scene = { width: 1, height: 1, time: 0, on: "plane" } as const;
  expect([...referenceFloats(source, { scene })]).toEqual([2, 1, 7, 1]);
  build(source, { target: ["glsl", "glsl100", "unity", "rsl", "osl", "wgsl"] });
});

test("a word that is a keyword only in its own place can be a name", () => {
  const names = "enum group output displace cutout sides flat hdr depth screenUv".split(" ");
  const members = names.map((name) => `param ${name}: float = 1;`).join("");
  const { effect: built } = build(withMembers(members, names.join(" + ")));
  expect(built.parameters.map(({ name }) => name)).toEqual(names);
});

test.each([
  ["param d: [color; 3] = [#000, #fff];", "1", "[#000, #fff]", /expected a `\[vec4; 3\]`/],
  ["param d: [float; 257] = [1];", "1", "257", /can have 256 elements/],
  ["param d: [texture; 2] = white;", "1", "[texture; 2]", /cannot be stored/],
  ["param s: Shape = 1;", "1", "1", /expected a `Shape`/],
  ["param s: Shape = round;", "1", "round", /write `Shape.round`/],
  ["param s: Shape = Shape.rond;", "1", "rond", /did you mean `round`/],
  ["param s: Shape = Shape.round in 0..1;", "1", "0..1", /an enum has no range/],
  ["", "Shape.round + 1", "Shape.round + 1", /int\(...\)/],
  ["", "Shape(1)", "Shape", /one of its members/],
  ["param t: texture(clmp) = white;", "1", "clmp", /did you mean `clamp`/],
  ["param t: texture(clamp, mirror) = white;", "1", "mirror", /already `clamp`/],
  ["param t: texture(normal) = white;", "1", "white", /`flat` or a path/],
  ["param x: float(hdr) = 1;", "1", "hdr", /takes none/],
  ["let c: color(hdr) = #fff;", "1", "color(hdr)", /only a parameter's type/],
  ['group "" { param x: float = 1; }', "1", '""', /needs a heading/],
  ['group "A" { let x = 1; }', "1", "let", /`param`/],
])("%s %s is one error", (members, value, marked, wording) => {
  const [first, ...others] = compile(withMembers(members, value), { target: [] }).diagnostics;
  expect(first.lineText.slice(first.column - 1, first.endColumn - 1)).toBe(marked);
  expect(`${first.message} ${first.hint}`).toMatch(wording);
  expect(others).toEqual([]);
});
