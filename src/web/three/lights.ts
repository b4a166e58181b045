/** The GLSL that gives a surface `WebGLRenderer`'s lights and environment. */
import { SCENE_HEADERS } from "../../../targets/glsl/scene.ts";
import { braces, type Lines } from "../../../targets/text.ts";
import { PIECES, include } from "./glsl.ts";

/**
 * three.js calls `RE_Direct` for each light, with its falloff and shadow worked out, and this keeps
 * them for the effect's own loops, which normalise each direction. Dividing by pi makes `diffuse`
 * agree with `MeshLambertMaterial`.
 */
export const LIGHTS = `
#define SPANGLE_MAX_LIGHTS (1 + NUM_DIR_LIGHTS + NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + NUM_SUN_LIGHTS)
vec3 u_ambient = vec3(0.0);
int u_lightCount = 0;
vec4 u_lightPosition[SPANGLE_MAX_LIGHTS];
vec3 u_lightColor[SPANGLE_MAX_LIGHTS];
void spangleKeep(IncidentLight light) {
    u_lightPosition[u_lightCount] = vec4(light.direction * mat3(viewMatrix), 0.0);
    u_lightColor[u_lightCount++] = light.color * RECIPROCAL_PI;
}
#define RE_Direct(light, position, normal, view, clearcoat, material, reflected) spangleKeep(light)
#define RE_IndirectDiffuse`;

/** The code in a manifest of format version 1 leaves falloff to its host. three.js has applied it. */
export const RELEASED_LIGHT_MACRO =
  "#define spangleLight(place, power, at, direction, color) direction = normalize(place.xyz), color = power";

/** `spangleFill` is what ambient and hemisphere lights add to the environment map. */
export const ENVIRONMENT: Lines = [
  include("envmap_common_pars_fragment envmap_physical_pars_fragment"),
  "vec3 spangleFill = vec3(0.0);",
  braces("vec3 spangleProbe(vec3 given)", PIECES.probe),
  braces(
    SCENE_HEADERS.environment,
    "#ifdef USE_ENVMAP",
    "vec3 along = spangleProbe(direction);",
    "return spangleFill + getIBLRadiance(along, along, roughness);",
    "#else",
    "return fallback;",
    "#endif",
  ),
];

export const GATHER_LIGHT: Lines = [
  include("lights_fragment_begin"),
  "u_ambient = spangleFill = irradiance * RECIPROCAL_PI;",
  "#ifdef USE_ENVMAP",
  "u_ambient += getIBLIrradiance(normal) * RECIPROCAL_PI;",
  "#endif",
];
