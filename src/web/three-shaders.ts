/** Wraps an effect's functions in three.js's own shader chunks. */
import { UniformsLib } from "three";
import type { InputName } from "../../grammar/inputs.ts";
import { braces, lines, type Lines } from "../../targets/text.ts";
import type { Manifest, ManifestParameter } from "../../targets/web/manifest.ts";

function include(chunks: string): Lines {
  return chunks.split(/\s+/).map((chunk) => `#include <${chunk}>`);
}

const VARYINGS = ["varying vec2 v_uv;", "varying vec3 vViewPosition;"];
const LIT_VARYINGS = ["varying vec3 v_normal;", "varying vec3 v_tangent;"];

export function vertexShader({ kind }: Manifest): string {
  const lit = kind === "surface";
  return lines(
    include(`common batching_pars_vertex color_pars_vertex fog_pars_vertex morphtarget_pars_vertex
      skinning_pars_vertex logdepthbuf_pars_vertex clipping_planes_pars_vertex`),
    VARYINGS,
    lit && [include("shadowmap_pars_vertex"), LIT_VARYINGS],
    braces(
      "void main()",
      include(`color_vertex morphinstance_vertex morphcolor_vertex batching_vertex
        beginnormal_vertex morphnormal_vertex skinbase_vertex skinnormal_vertex defaultnormal_vertex
        begin_vertex morphtarget_vertex skinning_vertex project_vertex logdepthbuf_vertex
        clipping_planes_vertex fog_vertex`),
      "v_uv = uv;",
      "vViewPosition = -mvPosition.xyz;",
      lit && [
        include("worldpos_vertex shadowmap_vertex"),
        "v_normal = transformedNormal;",
        "v_tangent = transformedTangent;",
      ],
    ),
  );
}

/** A texture's name stands for two arguments: its sampler, and whether that gives linear light. */
function declare({ kind, uniform }: ManifestParameter): Lines {
  if (kind !== "texture") return `uniform ${kind === "color" ? "vec4" : kind} ${uniform};`;
  const [image, isLinear] = textureUniforms(uniform);
  return [
    `uniform sampler2D ${image};`,
    `uniform bool ${isLinear};`,
    `#define ${uniform} ${image}, ${isLinear}`,
  ];
}

export function textureUniforms(uniform: string): readonly [image: string, isLinear: string] {
  return [`spangleImage_${uniform}`, `spangleIsLinear_${uniform}`];
}

const LOOKUPS = `
vec4 spangleRead(vec4 color, bool isLinear) { return isLinear ? sRGBTransferOETF(color) : color; }
vec4 spangleSample(sampler2D image, bool isLinear, vec2 p) { return spangleRead(texture(image, p), isLinear); }
vec4 spangleSampleLevel(sampler2D image, bool isLinear, vec2 p, float level) { return spangleRead(textureLod(image, p, level), isLinear); }
vec4 spangleTexel(sampler2D image, bool isLinear, ivec2 at) { return spangleRead(texelFetch(image, at, 0), isLinear); }
ivec2 spangleTextureSize(sampler2D image, bool isLinear) { return textureSize(image, 0); }`;

const SUNS = "sunLights" in UniformsLib.lights ? " + NUM_SUN_LIGHTS" : "";

/**
 * three.js calls `RE_Direct` for each light, with its falloff and shadow worked out, and this keeps
 * them for the effect's own loops. Dividing by pi makes `diffuse` agree with `MeshLambertMaterial`.
 */
const LIGHTS = `
#define SPANGLE_MAX_LIGHTS (1 + NUM_DIR_LIGHTS + NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS${SUNS})
vec3 u_ambient;
int u_lightCount = 0;
vec4 u_lightPosition[SPANGLE_MAX_LIGHTS];
vec3 u_lightColor[SPANGLE_MAX_LIGHTS];
vec3 spangleToWorld(vec3 direction) { return normalize((vec4(direction, 0.0) * viewMatrix).xyz); }
void spangleKeep(IncidentLight light) {
    u_lightPosition[u_lightCount] = vec4(spangleToWorld(light.direction), 0.0);
    u_lightColor[u_lightCount++] = light.color * RECIPROCAL_PI;
}
void spangleLight(vec4 place, vec3 power, vec3 at, out vec3 direction, out vec3 color) {
    direction = place.xyz;
    color = power;
}
#define RE_Direct(light, position, normal, view, clearcoat, material, reflected) spangleKeep(light)
#define RE_IndirectDiffuse`;

/** In view space. A geometry without tangents gets them from how `uv` runs across the screen. */
const FRAME = `
vec3 outward = normalize(v_normal);
vec3 view = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
vec3 normal = dot(outward, view) < 0.0 ? -outward : outward;
vec2 uvX = dFdx(v_uv), uvY = dFdy(v_uv);
vec3 pointX = -dFdx(vViewPosition), pointY = -dFdy(vViewPosition);
float turn = uvX.x * uvY.y - uvY.x * uvX.y;
vec3 alongU = (pointX * uvY.y - pointY * uvX.y) * sign(turn);
vec3 alongV = (pointY * uvX.x - pointX * uvY.x) * sign(turn);
vec3 tangent = v_tangent != vec3(0.0) ? v_tangent : turn != 0.0 ? alongU : pointX;
tangent = normalize(tangent - outward * dot(outward, tangent));
vec3 bitangent = cross(outward, tangent);
if (dot(bitangent, alongV) < 0.0) bitangent = -bitangent;`;

const ARGUMENTS: Partial<Record<InputName, string>> = {
  uv: "v_uv",
  pixel: "v_uv * u_resolution",
  vertexColor: "sRGBTransferOETF(vertexColor)",
  position: "(vec4(-vViewPosition - viewMatrix[3].xyz, 0.0) * viewMatrix).xyz",
};

/** Fog hides what is added or multiplied, rather than tinting it. */
const FADE = `
#if defined(USE_FOG) && defined(FOG_EXP2)
gl_FragColor.a *= exp(-pow2(fogDensity * vFogDepth));
#elif defined(USE_FOG)
gl_FragColor.a *= 1.0 - smoothstep(fogNear, fogFar, vFogDepth);
#endif`;

export function fragmentShader({ kind, blend, parameters, glsl }: Manifest): string {
  const lit = kind === "surface";
  const args = glsl.entry.args.map((input) => ARGUMENTS[input] ?? `spangleToWorld(${input})`);
  return lines(
    include(`common color_pars_fragment fog_pars_fragment logdepthbuf_pars_fragment
      clipping_planes_pars_fragment`),
    VARYINGS,
    lit && [include("packing lights_pars_begin shadowmap_pars_fragment"), LIT_VARYINGS, LIGHTS],
    ["uniform vec2 u_resolution;", "uniform float u_time;", "uniform vec2 u_mouse;"],
    parameters.map(declare),
    LOOKUPS,
    glsl.code,
    braces(
      "void main()",
      "vec4 diffuseColor = vec4(1.0);",
      include("clipping_planes_fragment logdepthbuf_fragment color_fragment"),
      "vec4 vertexColor = diffuseColor;",
      lit && [FRAME, include("lights_fragment_begin"), "u_ambient = irradiance * RECIPROCAL_PI;"],
      `vec4 result = ${glsl.entry.name}(${args.join(", ")});`,
      "gl_FragColor = sRGBTransferEOTF(vec4(max(result.rgb, 0.0), saturate(result.a)));",
      include("tonemapping_fragment colorspace_fragment"),
      blend === "normal" ? include("fog_fragment") : FADE,
      include("premultiplied_alpha_fragment"),
    ),
  );
}
