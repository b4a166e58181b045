/** The few OSL functions that generated code calls. */
import type { Helper } from "../code.ts";
import { braces } from "../text.ts";

export const COMPONENT: Helper = {
  name: "spanglePart",
  text: braces("float spanglePart(vector triple, int at)", "return triple[at];"),
};

export const ATAN2: Helper = {
  name: "spangleAngle",
  text: [
    "// In OSL 1.12, the derivatives of atan2 have the wrong sign.",
    braces(
      "float spangleAngle(float y, float x)",
      "float half = y < 0 ? -M_PI : M_PI;",
      "return abs(y) > abs(x) ? half / 2 - atan(x / y) : atan(y / x) + (x < 0 ? half : 0.0);",
    ),
  ],
};

export const DY_UPWARDS: Helper = {
  name: "spangleDy",
  text: [
    "// Renderers count rows up or down, but in the camera's space y is up for all of them.",
    braces(
      "float spangleDy(float x)",
      'vector ray = transform("camera", dot(I, Ng) < 0 ? I : -I);',
      'point place = transform("camera", P);',
      "float rise = Dy(ray[1] / abs(ray[2]));",
      "return (rise != 0 ? rise : Dy(place[1])) < 0 ? -Dy(x) : Dy(x);",
    ),
  ],
};

export const SCREEN: Helper = {
  name: "spangleScreen",
  text: [
    "// NDC runs up the picture in some renderers, and down it in others.",
    braces(
      "point spangleScreen()",
      'point place = transform("NDC", P);',
      'point above = transform("NDC", P + transform(1 / matrix("common", "camera"), vector(0, 1, 0)));',
      "return point(place[0], above[1] < place[1] ? 1 - place[1] : place[1], 0);",
    ),
  ],
};

/** `global` is what stands in for it, and the others are Cycles' and RenderMan's names for it. */
function atRest(
  name: string,
  type: string,
  [global, cycles, renderMan]: readonly string[],
): Helper {
  const text = [
    `// ${global} as it was before displacement, where the renderer keeps that.`,
    braces(
      `${type} ${name}()`,
      `${type} kept = 0;`,
      `if (getattribute("${cycles}", kept)) return transform("object", "common", kept);`,
      `return getattribute("builtin", "${renderMan}", kept) ? kept : ${global};`,
    ),
  ];
  return { name, text };
}

export const REST_POINT = atRest("spangleRestP", "point", ["P", "geom:undisplaced", "Po"]);
export const REST_NORMAL = atRest("spangleRestN", "normal", ["N", "geom:undisplaced_N", "Non"]);

const IS_PLAIN = 'image == "" || image == "white" || image == "black" || image == "flat"';

export const EXTENT: Helper = {
  name: "spangleExtent",
  text: braces(
    "int spangleExtent(string image, int axis)",
    "int size[2] = { 1, 1 };",
    `if (!(${IS_PLAIN})) gettextureinfo(image, "resolution", size);`,
    "return size[axis];",
  ),
};

/** A renderer writes out every call, so there is only one of `texture` here. */
export const TEXEL: Helper = {
  name: "spangleTexel",
  needs: [EXTENT],
  text: [
    "// One texel of a mipmap level, counted from the bottom left. Spangle does its own filtering.",
    braces(
      "float spangleTexel(string image, int x, int y, int level, int channel)",
      'if (image == "flat" && channel < 2) return 0.5;',
      `if (${IS_PLAIN}) return image != "black" || channel == 3;`,
      "int width = spangleExtent(image, 0), height = spangleExtent(image, 1);",
      "// The renderer picks a level by the shorter side. Once that is one texel, this averages along the other.",
      "int shorter = min(width, height), count = clamp((1 << level) / shorter, 1, 64);",
      "float span = level > 0 ? 0.9999 / max(shorter >> level, 1) : 0.0;",
      "float frame, alpha, sum = 0;",
      braces(
        "for (int i = 0; i < count; i++)",
        "float s = (x + (i + 0.5) / count) / max(width >> level, 1);",
        "float t = (y + (i + 0.5) / count) / max(height >> level, 1);",
        "// t runs down an image, but up it in Cycles from Blender 5.2, which also added this attribute.",
        'if (!getattribute("scene:frame", frame)) t = 1 - t;',
        'color c = texture(image, s, t, span, 0, 0, span, "interp", "closest", "fill", 1.0,',
        "// Spangle decodes sRGB itself, so the renderer must not. Older versions of OSL refuse the option.",
        "#if OSL_VERSION >= 11405 || defined(SPANGLE_ARNOLD)",
        '    "colorspace", "Raw",',
        "#endif",
        '    "alpha", alpha);',
        "// Renderers hand colour over multiplied by its alpha.",
        "sum += channel == 3 ? alpha : alpha > 0 ? c[channel] / alpha : c[channel];",
      ),
      "return sum / count;",
    ),
  ],
};

const OWN_SPACE = 'normal own = normalize(transform("world", "common", normal(n)));';

export const DIFFUSE: Helper = {
  name: "spangleDiffuse",
  text: braces(
    "closure color spangleDiffuse(vector n)",
    OWN_SPACE,
    "return diffuse(own) * length(n);",
  ),
};

export const TRANSLUCENT: Helper = {
  name: "spangleTranslucent",
  text: braces(
    "closure color spangleTranslucent(vector n)",
    OWN_SPACE,
    "return translucent(own) * length(n);",
  ),
};

export const SPECULAR: Helper = {
  name: "spangleSpecular",
  text: [
    "// Beckmann facets of roughness 1 / sqrt(k), scaled to peak at the light's own colour.",
    braces(
      "closure color spangleLobe(normal n, float k, float facing)",
      "// The renderer dims facets that hide one another from the viewer, and Blinn-Phong does not.",
      "float a = min(facing * sqrt(k / max(1 - facing * facing, 1e-6)), 1.6);",
      "float hidden = (1 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a);",
      "float width = inversesqrt(k);",
      'closure color lobe = microfacet("beckmann", n, vector(0), width, width, 0, 0);',
      "return lobe * (4 * facing * (1 + hidden) / k);",
    ),
    "",
    "// Blinn-Phong is a gamma distribution of Beckmann lobes. Three give its Gauss-Laguerre sum.",
    braces(
      "closure color spangleSpecular(vector n, float roughness, vector view)",
      OWN_SPACE,
      "float m = 4 / clamp(roughness, 0.00001, 1000) + 4;",
      "float facing = max(dot(normalize(n), view), 0.001);",
      "closure color sum = 0;",
      braces(
        "for (int i = 0; i < 3; i++)",
        "float y = 2 * sqrt(m) * cos((acos(inversesqrt(m)) + M_2PI * i) / 3);",
        "sum += spangleLobe(own, m + y, facing) * ((y * y - 2 * (y + m - 1)) / (3 * (y * y - m)));",
      ),
      "return sum;",
    ),
  ],
};

/** Only `diffuse` and `microfacet` are in every renderer, and not all of those give the second a Fresnel term. */
export const PBR: Helper = {
  name: "spanglePbr",
  text: [
    "// glTF's material. Its Fresnel term is a weight here: Schlick's, averaged over the lobe.",
    braces(
      "closure color spanglePbr(vector base, float metallic, float roughness, vector n, vector view)",
      OWN_SPACE,
      "float width = roughness * roughness;",
      "float facing = clamp(abs(dot(normalize(n), view)), 0.0001, 1);",
      "float rim = pow(1 - facing, 5) * pow(facing / (width + facing), 2);",
      "color shine = mix(mix(color(0.04), color(base), metallic), color(1), rim);",
      'closure color facets = microfacet("ggx", own, vector(0), width, width, 0, 0);',
      "return diffuse(own) * color(base * (1 - metallic) * 0.96) + facets * shine;",
    ),
  ],
};
