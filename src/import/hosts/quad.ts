/**
 * ISF draws a quad of two triangles, which meet from its bottom right to its top left. A pixel runs the
 * vertex shader at the corners of its triangle, and interpolates the varyings as a GPU would. Running it
 * at the pixel itself would differ wherever it is not linear, as in the usual `clamp(coord, 0., 1.)`.
 *
 * `runVertex(corner)` runs the shader, and gives `gl_Position` if the shader names that.
 * `addVertex(corner, share)` runs it, and moves each varying that share of the way to its result.
 */
import { generated } from "../passes.ts";

export const COORDINATE_NAMES = ["isf_FragNormCoord", "vv_FragNormCoord"] as const;

/** `runVertex` sets all that these would. */
export const VERTEX_MACROS = generated(
  "#define isf_vertShaderInit()\n#define vv_vertShaderInit()\n",
);

export const QUAD: Readonly<Record<string, string>> = {
  // The weights are those of the two corners that the triangles share.
  interpolateTriangle: `void interpolateTriangle(bool isUpper, vec2 weights) {
    addVertex(vec2(isUpper ? 1. : 0.), 1.);
    addVertex(vec2(1., 0.), weights.x / max(1. - weights.y, 1e-9));
    addVertex(vec2(0., 1.), weights.y);
  }`,
  interpolateQuad: `void interpolateQuad() {
    bool isUpper = uv.x + uv.y > 1.;
    interpolateTriangle(isUpper, isUpper ? 1. - uv.yx : uv);
  }`,

  // The weights of b and c, in perspective, and then 1 if the triangle covers the pixel.
  triangleWeights: `vec3 triangleWeights(vec4 a, vec4 b, vec4 c) {
    vec3 point = vec3(uv * 2. - 1., 1.);
    vec3 edges = point * mat3(cross(b.xyw, c.xyw), cross(c.xyw, a.xyw), cross(a.xyw, b.xyw));
    float area = dot(a.xyw, cross(b.xyw, c.xyw));
    bool isInside = area != 0. && all(greaterThanEqual(edges * sign(area), vec3(0.)));
    vec3 z = vec3(a.z, b.z, c.z), w = vec3(a.w, b.w, c.w);
    bool isClipped = min(dot(edges, w - z) * area, dot(edges, w + z) * area) < 0.;
    float sum = edges.x + edges.y + edges.z;
    return vec3(sum == 0. ? vec2(0.) : edges.yz / sum, isInside && !isClipped ? 1. : 0.);
  }`,
  rasterizeQuad: `void rasterizeQuad() {
    vec4 right = runVertex(vec2(1., 0.));
    vec4 top = runVertex(vec2(0., 1.));
    vec3 lower = triangleWeights(runVertex(vec2(0.)), right, top);
    vec3 upper = triangleWeights(runVertex(vec2(1.)), right, top);
    if (lower.z + upper.z == 0.) discard;
    interpolateTriangle(upper.z > 0., upper.z > 0. ? upper.xy : lower.xy);
  }`,
};
