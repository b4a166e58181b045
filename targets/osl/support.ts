/** The few OSL functions that generated code calls. */
import type { Printed } from "../target.ts";
import { braces, type Lines } from "../text.ts";

const PART = braces("float spanglePart(vector triple, int at)", "return triple[at];");

const ANGLE: Lines = [
  "// In OSL 1.12, the derivatives of atan2 have the wrong sign.",
  braces(
    "float spangleAngle(float y, float x)",
    "float half = y < 0 ? -M_PI : M_PI;",
    "return abs(y) > abs(x) ? half / 2 - atan(x / y) : atan(y / x) + (x < 0 ? half : 0.0);",
  ),
];

const SLOPE: Lines = [
  "// Renderers count rows up or down. On a surface's front, v lies to the left of u.",
  braces(
    "float spangleDy(float x)",
    "int isUp = (Dx(u) * Dy(v) >= Dy(u) * Dx(v)) != backfacing();",
    "return isUp ? Dy(x) : -Dy(x);",
  ),
];

const IS_PLAIN = 'image == "" || image == "white" || image == "black"';

const EXTENT = braces(
  "int spangleExtent(string image, int axis)",
  "int size[2] = { 1, 1 };",
  `if (!(${IS_PLAIN})) gettextureinfo(image, "resolution", size);`,
  "return size[axis];",
);

const TEXEL: Lines = [
  "// One texel, unfiltered, counted from the bottom left. Spangle does its own filtering.",
  braces(
    "float spangleTexel(string image, int x, int y, int channel)",
    `if (${IS_PLAIN}) return image != "black" || channel == 3;`,
    "float s = (x + 0.5) / spangleExtent(image, 0), t = 1 - (y + 0.5) / spangleExtent(image, 1);",
    "float alpha;",
    'color c = texture(image, s, t, 0, 0, 0, 0, "interp", "closest", "fill", 1.0, "alpha", alpha);',
    "// Renderers hand colour over multiplied by its alpha.",
    "return channel == 3 ? alpha : alpha > 0 ? c[channel] / alpha : c[channel];",
  ),
];

const OWN_SPACE = 'normal own = normalize(transform("world", "common", normal(n)));';

const DIFFUSE = braces(
  "closure color spangleDiffuse(vector n)",
  OWN_SPACE,
  "return diffuse(own) * length(n);",
);

const SPECULAR: Lines = [
  "// Beckmann facets with slopes of variance 1 / k, scaled to peak at the light's own colour.",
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
  "// Blinn-Phong is a gamma distribution of Beckmann lobes. These two are its Gaussian quadrature.",
  braces(
    "closure color spangleSpecular(vector n, float roughness, vector view)",
    OWN_SPACE,
    "float sharpness = 8 / clamp(roughness, 0.00001, 1000);",
    "float k = sharpness / 2 + 3, spread = sqrt(k);",
    "float facing = max(dot(normalize(n), view), 0.001);",
    "closure color wide = spangleLobe(own, k - spread, facing) * (0.5 + 0.5 / spread);",
    "closure color narrow = spangleLobe(own, k + spread, facing) * (0.5 - 0.5 / spread);",
    "return wide + narrow;",
  ),
];

export function supportFunctions({ primitives, code }: Printed): Lines[] {
  const readsTexels = primitives.has("texelChannel");
  return [
    code.includes("spanglePart(") && PART,
    primitives.has("atan2") && ANGLE,
    primitives.has("dFdy") && SLOPE,
    (readsTexels || primitives.has("textureExtent")) && EXTENT,
    readsTexels && TEXEL,
    primitives.has("diffuseClosure") && DIFFUSE,
    primitives.has("specularClosure") && SPECULAR,
  ];
}
