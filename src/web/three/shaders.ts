/** Wraps an effect's functions in three.js's own shader chunks. */
import type { InputName } from "../../../grammar/inputs.ts";
import { braces, lines, type Lines } from "../../../targets/text.ts";
import type { Displace, Manifest } from "../../../targets/web/manifest.ts";
import { FRAME } from "../../../targets/web/three.ts";
import {
  OPAQUE_SCENE,
  PIECES,
  SAMPLE,
  include,
  perFrameParts,
  perPixelParts,
  support,
} from "./glsl.ts";
import { ENVIRONMENT, GATHER_LIGHT, LIGHTS, RELEASED_LIGHT_MACRO } from "./lights.ts";
import { DATA_ATTRIBUTES } from "./options.ts";
import { FACE_CAMERA, SHAPES_BEFORE_VERTEX, SIZE_POINT, SPREAD_POINT } from "./sprites.ts";

function varyingsOf({ kind, inputs }: Manifest): Lines {
  return [
    ["varying vec2 v_uv;", "varying vec3 v_localPosition;", "varying vec3 vViewPosition;"],
    kind === "surface" && ["varying vec3 v_normal;", "varying vec3 v_tangent;"],
    inputs.includes("screenUv") && "varying vec3 v_screenPlace;",
    inputs.includes("vertexData") && "varying vec4 v_data;",
  ];
}

/** The uniform with a 1 for each component that is taken from this attribute. */
export function maskOf(attribute: string): string {
  return `spangleMask_${attribute}`;
}

/** three.js does not renew `viewMatrix` between the six faces of a point light's shadow. */
export const SHADOW_VIEW = "spangleViewMatrix";

export type Pass = "color" | "shadow";

const FACETS = `
#ifdef FLAT_SHADED
#define v_normal cross(dFdx(vViewPosition), dFdy(vViewPosition))
#endif`;

/** To draw back faces alone, three.js turns the winding and the normals round. */
const IS_FLIPPED = [
  "#ifdef FLIP_SIDED",
  "const bool spangleIsFlipped = true;",
  "#else",
  "const bool spangleIsFlipped = false;",
  "#endif",
];

type Arguments = Partial<Record<InputName, string>>;

/** An input that is not here is a variable of the same name. */
const VERTEX_ARGUMENTS: Arguments = {
  uv: "v_uv",
  localPosition: "v_localPosition",
  pixel: "spanglePixel()",
  vertexColor: "spangleRead(diffuseColor, true)",
  vertexData: "v_data",
};

/** An input that is not here is a direction of the frame. */
const PIXEL_ARGUMENTS: Arguments = {
  ...VERTEX_ARGUMENTS,
  position: "spanglePoint(position)",
  screenUv: "spangleScreenUv()",
  depth: "spangleDepth()",
  frontFacing: "gl_FrontFacing != spangleIsFlipped",
};

function opening(effect: Manifest, pass: Pass): Lines {
  return [
    pass === "shadow" && [`uniform mat4 ${SHADOW_VIEW};`, `#define viewMatrix ${SHADOW_VIEW}`],
    IS_FLIPPED,
    varyingsOf(effect),
  ];
}

function displacing({ code, name, args }: Displace): Lines {
  return [
    code,
    braces("vec3 spangleMoved(vec3 given, vec3 shift)", PIECES.moved),
    braces(
      "vec3 spangleOffset(vec3 posed, vec3 posedNormal, vec4 posedTangent, vec3 worldNormal, mat4 model)",
      "vec4 diffuseColor = vec4(1.0);",
      "#if defined(USE_COLOR) || defined(USE_COLOR_ALPHA) || defined(USE_INSTANCING_COLOR) || defined(USE_BATCHING_COLOR)",
      "diffuseColor = vColor;",
      "#endif",
      `vec3 ${FRAME.join(", ")};`,
      braces("", PIECES.vertexFrame),
      `return ${name}(${args.map((input) => VERTEX_ARGUMENTS[input] ?? input).join(", ")});`,
    ),
  ];
}

/** It follows `project_vertex`, when the mesh has been morphed and skinned. */
const DISPLACE = `
mat4 model = modelMatrix;
#ifdef USE_INSTANCING
model *= instanceMatrix;
#endif
#ifdef USE_BATCHING
model *= batchingMatrix;
#endif
vec3 worldNormal = spangleDirection(spangleIsFlipped ? -transformedNormal : transformedNormal);
vec3 shift = spangleOffset(transformed, objectNormal, vec4(objectTangent, tangent.w), worldNormal, model);
mvPosition.xyz = spangleMoved(mvPosition.xyz, shift);
gl_Position = projectionMatrix * mvPosition;
vec4 worldPosition = vec4(spanglePoint(mvPosition.xyz), 1.0);`;

export function vertexShader(effect: Manifest, pass: Pass): string {
  const { kind, inputs, glsl } = effect;
  const isShadowed = kind === "surface" && pass === "color";
  const [perFrame, runPerFrame] = isShaded(effect, pass) ? perFrameParts(effect) : [];
  const data = inputs.includes("vertexData") && DATA_ATTRIBUTES;
  return lines(
    include(`common batching_pars_vertex color_pars_vertex fog_pars_vertex morphtarget_pars_vertex
      skinning_pars_vertex logdepthbuf_pars_vertex clipping_planes_pars_vertex`),
    isShadowed && include("shadowmap_pars_vertex"),
    opening(effect, pass),
    SHAPES_BEFORE_VERTEX,
    data && data.map((name) => [`attribute vec4 ${name};`, `uniform vec4 ${maskOf(name)};`]),
    (glsl.displace ?? perFrame) && support(effect),
    glsl.displace && displacing(glsl.displace),
    perFrame,
    braces(
      "void main()",
      runPerFrame,
      "v_uv = uv;",
      "v_localPosition = position;",
      data && `v_data = ${data.map((name) => `${name} * ${maskOf(name)}`).join(" + ")};`,
      include(`color_vertex morphinstance_vertex morphcolor_vertex batching_vertex
        beginnormal_vertex morphnormal_vertex skinbase_vertex skinnormal_vertex defaultnormal_vertex
        begin_vertex morphtarget_vertex skinning_vertex project_vertex`),
      FACE_CAMERA,
      glsl.displace ? DISPLACE : isShadowed && include("worldpos_vertex"),
      include("logdepthbuf_vertex clipping_planes_vertex fog_vertex"),
      isShadowed && include("shadowmap_vertex"),
      "vViewPosition = -mvPosition.xyz;",
      SIZE_POINT,
      inputs.includes("screenUv") && "v_screenPlace = gl_Position.xyw;",
      kind === "surface" && ["v_normal = transformedNormal;", "v_tangent = transformedTangent;"],
    ),
  );
}

/** Fog hides what is added or multiplied, rather than tinting it. */
const FADE: Lines = [
  "result = gl_FragColor;",
  include("fog_fragment"),
  "#ifdef USE_FOG",
  "gl_FragColor = vec4(result.rgb, result.a * (1.0 - fogFactor));",
  "#endif",
];

const KEEP_LINEAR = "gl_FragColor = vec4(max(result.rgb, 0.0), clamp(result.a, 0.0, 1.0));";

/** The pixels that a hash keeps are solid. */
const SOLID_HASH = [
  "#if defined(USE_ALPHAHASH) && defined(OPAQUE)",
  "gl_FragColor.a = 1.0;",
  "#endif",
];

function isShaded({ cutout }: Manifest, pass: Pass): boolean {
  return pass === "color" || cutout === true;
}

function shading(effect: Manifest, pass: Pass, call: string): Lines {
  return [
    effect.kind === "surface" && [
      `vec3 ${FRAME.join(", ")};`,
      braces("", PIECES.frame),
      pass === "color" && GATHER_LIGHT,
    ],
    `vec4 result = ${call};`,
    effect.cutout && PIECES.drop,
  ];
}

export function fragmentShader(effect: Manifest, pass: Pass): string {
  const { kind, blend, inputs, glsl } = effect;
  const [code, call] = perPixelParts(
    glsl,
    (input) => PIXEL_ARGUMENTS[input] ?? `spangleDirection(${input})`,
  );
  return lines(
    include(`common color_pars_fragment fog_pars_fragment logdepthbuf_pars_fragment
      clipping_planes_pars_fragment alphatest_pars_fragment alphahash_pars_fragment
      dithering_pars_fragment`),
    "uniform float opacity;",
    opening(effect, pass),
    SPREAD_POINT,
    FACETS,
    isShaded(effect, pass) && [
      support(effect),
      SAMPLE,
      inputs.includes("screenUv") && braces("vec2 spangleScreenUv()", PIECES.screenUv),
      inputs.includes("depth") && braces("float spangleDepth()", PIECES.depth),
      effect.readsScene && OPAQUE_SCENE,
      kind === "surface" && [
        pass === "color" && include("packing lights_pars_begin shadowmap_pars_fragment"),
        LIGHTS,
        ENVIRONMENT,
        RELEASED_LIGHT_MACRO,
      ],
      code,
    ],
    braces(
      "void main()",
      "vec4 diffuseColor = vec4(1.0);",
      include("clipping_planes_fragment logdepthbuf_fragment color_fragment"),
      isShaded(effect, pass) && shading(effect, pass, call),
      pass === "shadow"
        ? "gl_FragColor = diffuseColor;"
        : [
            glsl.linear ? KEEP_LINEAR : PIECES.decode,
            "diffuseColor.a = gl_FragColor.a * opacity;",
            include("alphatest_fragment alphahash_fragment"),
            "gl_FragColor.a = diffuseColor.a;",
            SOLID_HASH,
            include("tonemapping_fragment colorspace_fragment"),
            blend === "normal" ? include("fog_fragment") : FADE,
            include("premultiplied_alpha_fragment dithering_fragment"),
          ],
    ),
  );
}
