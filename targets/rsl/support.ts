/** The few RSL functions that generated code calls: derivatives and texture lookups. */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Printed } from "../target.ts";
import { braces, type Lines } from "../text.ts";

/** Aqsis gives garbage for the derivative of a uniform. */
const COPY = ["extern float du, dv;", "varying float copy = x;"];

const WIDTH: Lines = [
  "// How much x changes across a micropolygon: the filter width, at any shading rate.",
  braces("float spangleWidth(float x)", COPY, "return abs(Du(copy) * du) + abs(Dv(copy) * dv);"),
];

const SLOPE: Lines = [
  "// How much x grows over a step in pixels, right and up, however the patch lies on the screen.",
  braces(
    "float spangleSlope(float x; uniform float right, up)",
    "extern point P;",
    "extern vector dPdu, dPdv;",
    COPY,
    'point here = transform("raster", P);',
    'vector a = transform("raster", P + dPdu * du) - here;',
    'vector b = transform("raster", P + dPdv * dv) - here;',
    "float size = xcomp(a) * ycomp(b) - ycomp(a) * xcomp(b);",
    "float alongU = Du(copy) * du * (right * ycomp(b) + up * xcomp(b));",
    "float alongV = Dv(copy) * dv * (right * ycomp(a) + up * xcomp(a));",
    "return (alongU - alongV) * sign(size) / max(abs(size), 1e-12);",
  ),
];

const HAS_IMAGE = 'image != "" && image != "white" && image != "black"';

const EXTENT = braces(
  "float spangleExtent(uniform string image; uniform float axis)",
  "uniform float size[2] = { 1, 1 };",
  braces(`if (${HAS_IMAGE})`, 'textureinfo(image, "resolution", size);'),
  "return size[axis] + 0;",
);

const LOOKUP = 'value = float texture(image[channel], a, b, a, b, a, b, a, b, "fill", 1';

const TEXEL: Lines = [
  "// One texel, unfiltered, counted from the bottom left. Spangle does its own filtering.",
  braces(
    "float spangleTexel(uniform string image; float x, y; uniform float channel)",
    'float value = (image == "black" && channel < 3) ? 0 : 1;',
    braces(
      `if (${HAS_IMAGE})`,
      "uniform float size[2] = { 1, 1 };",
      'textureinfo(image, "resolution", size);',
      "float a = (x + 0.5) / size[0];",
      "float b = 1 - (y + 0.5) / size[1];",
      ["#ifdef AQSIS", `${LOOKUP}, "trunc", 0.5);`, "#else", `${LOOKUP}, "width", 0);`, "#endif"],
    ),
    "return value + 0;",
  ),
];

const SUPPORT: readonly (readonly [macro: string, users: readonly PrimitiveName[], code: Lines])[] =
  [
    ["SPANGLE_WIDTH", ["fwidth"], WIDTH],
    ["SPANGLE_SLOPE", ["dFdx", "dFdy"], SLOPE],
    ["SPANGLE_EXTENT", ["textureExtent"], EXTENT],
    ["SPANGLE_TEXEL", ["texelChannel"], TEXEL],
  ];

/** `isShared` is for a file that may be included beside others that have the same functions. */
export function supportFunctions({ primitives }: Printed, isShared = false): Lines[] {
  return SUPPORT.filter(([, users]) => users.some((name) => primitives.has(name))).map(
    ([macro, , code]) =>
      isShared ? [`#ifndef ${macro}`, `#define ${macro}`, code, "#endif"] : code,
  );
}
