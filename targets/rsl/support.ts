/** The few RSL functions that generated code calls: derivatives, lights and texture lookups. */
import type { Helper } from "../code.ts";
import { braces, type Lines } from "../text.ts";

/** Aqsis gives garbage for the derivative of a uniform. */
function copy(type: string): string {
  return `varying ${type} copy = x;`;
}

export const WIDTH: Helper = {
  name: "spangleWidth",
  text: [
    "// How much x changes across a micropolygon: the filter width, at any shading rate.",
    braces(
      "float spangleWidth(float x)",
      "extern float du, dv;",
      copy("float"),
      "return abs(Du(copy) * du) + abs(Dv(copy) * dv);",
    ),
  ],
};

function slope(name: string, builtIn: "Du" | "Dv", type: string): Helper {
  return {
    name,
    text: braces(`${type} ${name}(${type} x)`, copy(type), `return ${builtIn}(copy);`),
  };
}

/** For a float, and for a triple. */
export const DU = [slope("spangleDu", "Du", "float"), slope("spangleDu3", "Du", "color")] as const;
export const DV = [slope("spangleDv", "Dv", "float"), slope("spangleDv3", "Dv", "color")] as const;

/** RSL's own `diffuse` and `specular` pass over a light whose shader sets such a flag. */
function flaggedLight(name: string, flag: string): Helper {
  const text = braces(
    `color ${name}(color shade)`,
    "float excluded = 0;",
    `lightsource("${flag}", excluded);`,
    "return (1 - excluded) * shade;",
  );
  return { name, text };
}

export const DIFFUSE_LIGHT = flaggedLight("spangleDiffuseLight", "__nondiffuse");
export const SPECULAR_LIGHT = flaggedLight("spangleSpecularLight", "__nonspecular");

const HAS_IMAGE = 'image != "" && image != "white" && image != "black" && image != "flat"';

export const EXTENT: Helper = {
  name: "spangleExtent",
  text: braces(
    "float spangleExtent(uniform string image; uniform float axis)",
    "uniform float size[2] = { 1, 1 };",
    braces(`if (${HAS_IMAGE})`, 'textureinfo(image, "resolution", size);'),
    "return size[axis] + 0;",
  ),
};

const LOOKUP = 'value = float texture(image[channel], a, b, c, b, a, d, c, d, "fill", 1';

/**
 * Aqsis's filter is a Gaussian, on the level where it is 1 to 2 times `minwidth` texels wide. Cut
 * off at a quarter of its height, it is 1.5 times as wide as the area given. So for one texel of a
 * level it takes that level, and always reaches the nearest centre but never the next one's.
 */
export const TEXEL: Helper = {
  name: "spangleTexel",
  text: [
    "// One texel of a mipmap level, counted from the bottom left. Spangle does its own filtering.",
    braces(
      "float spangleTexel(uniform string image; float x, y, level; uniform float channel)",
      'uniform float plain = (image == "flat" && channel < 2) ? 0.5 : 1;',
      'float value = (image == "black" && channel < 3) ? 0 : plain;',
      braces(
        `if (${HAS_IMAGE})`,
        "uniform float size[2] = { 1, 1 };",
        'textureinfo(image, "resolution", size);',
        "float a = (x + 0.5) / size[0], b = 1 - (y + 0.5) / size[1];",
        "float c = a, d = b;",
        braces(
          "if (level > 0)",
          "float side = pow(2, level);",
          "a = (x + 0.5) / max(floor(size[0] / side), 1) - side / size[0] / 2;",
          "b = 1 - (y + 0.5) / max(floor(size[1] / side), 1) - side / size[1] / 2;",
          "c = a + side / size[0];",
          "d = b + side / size[1];",
        ),
        ["#ifdef AQSIS", `${LOOKUP}, "trunc", 0.25, "minwidth", 1);`],
        ["#else", `${LOOKUP}, "filter", "box");`, "#endif"],
      ),
      "return value + 0;",
    ),
  ],
};

/**
 * The blur is a Gaussian as wide as a GGX lobe, and 1 is a full turn. Four equal directions keep
 * derivatives out of it, which would be wrong in a branch.
 */
export const ENVIRONMENT: Helper = {
  name: "spangleEnvironment",
  text: [
    "// The map's top row is up along y, and its middle is along x.",
    braces(
      "color spangleEnvironment(color towards; float roughness; color fallback; uniform string map)",
      "color value = fallback;",
      braces(
        'if (map != "")',
        "vector d = vector(comp(towards, 0), comp(towards, 2), comp(towards, 1));",
        "float spread = pow(roughness, 4);",
        'value = color environment(map, d, d, d, d, "blur", sqrt(spread / (1 + 2 * spread)) / PI);',
      ),
      "return 1 * value;",
    ),
  ],
};

/** For a file that may be included beside others that have the same functions. */
export function declaredOnce({ name, text }: Helper): Lines {
  const macro = `SPANGLE_${name.replace("spangle", "").toUpperCase()}`;
  return [`#ifndef ${macro}`, `#define ${macro}`, text, "#endif"];
}
