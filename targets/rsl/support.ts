/** The few RSL functions that generated code calls: derivatives and texture lookups. */
import type { Printed } from "../target.ts";
import { braces, type Lines } from "../text.ts";

/** Aqsis gives garbage for the derivative of a uniform, hence the copy. */
function derivative(name: string, step: string, value: string): Lines {
  return braces(
    `float ${name}(float x)`,
    `extern float ${step};`,
    "varying float copy = x;",
    `return ${value};`,
  );
}

const HAS_IMAGE = 'image != "" && image != "white" && image != "black"';

const EXTENT = braces(
  "float spangleExtent(uniform string image; float axis)",
  "uniform float size[2] = { 1, 1 };",
  braces(`if (${HAS_IMAGE})`, 'textureinfo(image, "resolution", size);'),
  "float extent = size[axis];",
  "return extent + 0;",
);

const TEXEL: Lines = [
  "// One texel, unfiltered, counted from the bottom left. Spangle does its own filtering.",
  "#ifdef AQSIS",
  '#define SPANGLE_EXACT , "trunc", 0.5',
  "#else",
  "#define SPANGLE_EXACT",
  "#endif",
  braces(
    "float spangleTexel(uniform string image; float x; float y; uniform float channel)",
    "float value = 1;",
    braces('if (image == "black" && channel < 3)', "value = 0;"),
    braces(
      `if (${HAS_IMAGE})`,
      "float width = spangleExtent(image, 0);",
      "float height = spangleExtent(image, 1);",
      "float a = (x + 0.5) / width;",
      "float b = 1 - (y + 0.5) / height;",
      'value = float texture(image[channel], a, b, a, b, a, b, a, b, "fill", 1 SPANGLE_EXACT);',
    ),
    "return value + 0;",
  ),
];

export function supportFunctions({ primitives }: Printed): Lines[] {
  return [
    primitives.has("dFdx") && derivative("spangleDx", "du", "Du(copy) * du"),
    primitives.has("dFdy") && derivative("spangleDy", "dv", "-Dv(copy) * dv"),
    (primitives.has("textureExtent") || primitives.has("texelChannel")) && EXTENT,
    primitives.has("texelChannel") && TEXEL,
  ];
}
