// What the engine would upload for the shared stage, and for a material.
import { Matrix4 } from "three";
import type { EffectInfo } from "../../../src/index.ts";
import { CAMERA_DISTANCE, LIGHTS, planeExtent } from "../../../targets/scene.ts";
import { metaText } from "../../../targets/unity/assets.ts";
import { splitValues, type Shot } from "../host.ts";
import type { ShaderFile } from "./shaderlab.ts";
import type { UnityTexture } from "./textures.ts";
import { toLinear, toSrgb } from "../pictures.ts";
import { attributesOf, uniformsOf } from "../stage.ts";

type Numbers = readonly number[];

/** Unity's world is left-handed, so the stage stands in it with z the other way. */
function mirrored(numbers: Numbers, stride = 3) {
  return numbers.map((x, i) => (i % stride === 2 ? -x : x));
}

export function unityMesh(shot: Shot, displaces = false) {
  const { a_position, a_normal, a_tangent, a_uv, a_color, a_data } = attributesOf(shot, displaces);
  return {
    v_vertex: mirrored(a_position),
    v_normal: mirrored(a_normal),
    // A mirror turns a cross product round, as on Unity's own quad.
    v_tangent: mirrored(a_tangent, 4).map((x, i) => (i % 4 === 3 ? -x : x)),
    v_uv: a_uv,
    v_uv1: a_data ?? Array(a_uv.length * 2).fill(0),
    v_color: a_color ?? Array(a_uv.length * 2).fill(1),
  };
}

/** spirv-cross multiplies by a matrix from the other side, so each goes in row by row. */
export function byRows(columns: Numbers) {
  return columns.map((_, i) => columns[(i % 4) * 4 + (i >> 2)]);
}

/** Built-in's falloff, 1 / (1 + k d^2), is the stage's inverse square once k is large. */
const STEEP = 1e5;

export interface Camera {
  orthographic?: boolean;
  /** In place of Direct3D, where Z is reversed and a picture is drawn upside down. Only the stand-ins have it. */
  openGl?: boolean;
}

const [NEAR, FAR] = [0.5, 1000];

/** The stage's camera, as the GPU gets it. */
function cameraUniforms({ scene }: Shot, { orthographic, openGl }: Camera) {
  const [x, y] = planeExtent(scene).map(
    (half) => half * (orthographic ? 1 : NEAR / CAMERA_DISTANCE),
  );
  const projection = new Matrix4()[orthographic ? "makeOrthographic" : "makePerspective"](
    -x,
    x,
    y,
    -y,
    NEAR,
    FAR,
  );
  if (!openGl)
    projection.premultiply(new Matrix4(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -0.5, 0.5, 0, 0, 0, 1));
  const view = new Matrix4().makeScale(1, 1, -1).setPosition(0, 0, -CAMERA_DISTANCE);
  const viewProjection = byRows(projection.multiply(view).elements);
  const depth = openGl ? [1 - FAR / NEAR, FAR / NEAR] : [FAR / NEAR - 1, 1];
  return {
    _WorldSpaceCameraPos: [0, 0, -CAMERA_DISTANCE],
    _ProjectionParams: [openGl ? 1 : -1, NEAR, FAR, 1 / FAR],
    _ZBufferParams: [...depth, ...depth.map((each) => each / FAR)],
    _ScaleBiasRt: [-1, 1, -1, 1],
    _RTHandleScale: [1, 1, 1, 1],
    unity_OrthoParams: [x, y, 0, Number(orthographic === true)],
    unity_MatrixV: byRows(view.elements),
    unity_MatrixVP: viewProjection,
    // It has not moved since the last frame.
    _NonJitteredViewProjMatrix: viewProjection,
    _PrevViewProjMatrix: viewProjection,
    _NonJitteredVP: viewProjection,
    _PreviousVP: viewProjection,
  };
}

/** The shot's opaque scene, as Direct3D and a perspective camera would leave it. */
export function cameraTextures({ sceneColor, sceneDepth }: Shot): Record<string, UnityTexture> {
  const color = sceneColor && { ...sceneColor, isRendered: true };
  const bytes = Array.from(sceneDepth?.data ?? [], (depth) => {
    const stored = Math.round(Math.max((FAR / depth - 1) / (FAR / NEAR - 1), 0) * 0xff_ff_ff);
    return [stored >> 16, stored >> 8, stored, 255];
  });
  const depth = sceneDepth && { ...sceneDepth, data: Uint8Array.from(bytes.flat()) };
  return {
    ...(color && { _CameraOpaqueTexture: color, _SpangleScene: color }),
    ...(depth && { _CameraDepthTexture: { ...depth, isRendered: true, isDepth: true } }),
  };
}

/** What an effect's component sets. */
export function playerUniforms(shot: Shot) {
  const { width, height, time } = shot.scene;
  return {
    _Mouse: uniformsOf(shot).u_mouse,
    _SpanglePressed: [Number(shot.pressed === true)],
    _SpangleSize: [width, height],
    _SpangleTime: [time],
  };
}

export function engineUniforms(
  shot: Shot,
  linear: boolean,
  camera: Camera,
): Record<string, Numbers> {
  const { scene } = shot;
  const { u_model } = uniformsOf(shot);
  const mirror = new Matrix4().makeScale(1, 1, -1);
  const model = new Matrix4().fromArray(u_model).premultiply(mirror).multiply(mirror);
  const { ambient, distant, point } = LIGHTS;
  const light = (color: Numbers, scale = 1) => [
    ...color.map((x) => (linear ? x * scale : toSrgb(x * scale))),
    1,
  ];
  const towards = [...mirrored(distant.towards).map((x) => x / Math.hypot(...distant.towards)), 0];
  const [x, y, z] = mirrored(point.position);
  const screen = [scene.width, scene.height, 1 + 1 / scene.width, 1 + 1 / scene.height];
  return {
    ...playerUniforms(shot),
    _Time: [1 / 20, 1, 2, 3].map((rate) => scene.time * rate),
    ...cameraUniforms(shot, camera),
    _ScreenParams: screen,
    _ScaledScreenParams: screen,
    unity_ObjectToWorld: byRows(model.elements),
    unity_WorldToObject: byRows(model.clone().invert().elements),
    unity_WorldTransformParams: [0, 0, 0, Math.sign(model.determinant())],
    unity_SHAr: [0, 0, 0, ambient[0]],
    unity_SHAg: [0, 0, 0, ambient[1]],
    unity_SHAb: [0, 0, 0, ambient[2]],

    unity_SpecCube0_HDR: shot.environment ? [1, 1, 0, 0] : [],
    unity_ProbesOcclusion: [1, 1, 1, 1],
    _MainLightPosition: towards,
    _MainLightColor: light(distant.color),
    unity_LightData: [0, 1, 1, 0],
    _AdditionalLightsCount: [1, 0, 0, 0],
    _AdditionalLightsPosition: [x, y, z, 1],
    _AdditionalLightsColor: light(point.color),
    _AdditionalLightsAttenuation: [0, 0, 0, 1],

    _WorldSpaceLightPos0: towards,
    _LightColor0: light(distant.color),
    unity_4LightPosX0: [x, 0, 0, 0],
    unity_4LightPosY0: [y, 0, 0, 0],
    unity_4LightPosZ0: [z, 0, 0, 0],
    unity_4LightAtten0: [STEEP, 1, 1, 1],
    unity_LightColor: light(point.color, STEEP),
  };
}

/** Unity's black is clear, and its flat normal map is packed as DXT5nm. */
const PLAIN = { white: [255, 255, 255, 255], black: [0, 0, 0, 0], bump: [255, 128, 128, 128] };

/** A material's values. The first properties are the effect's parameters, in their order. */
export function materialOf(shader: ShaderFile, effect: EffectInfo, shot: Shot, linear: boolean) {
  const uniforms: Record<string, Numbers> = {};
  const textures: Record<string, UnityTexture> = {};
  const settings = splitValues(effect.parameters, shot);
  for (const [i, { name, type, value }] of shader.properties.entries()) {
    const setting = settings.at(i);
    if (typeof value === "string") {
      const plain = { width: 1, height: 1, data: Uint8Array.from(PLAIN[value]) };
      const image = shot.textures?.[setting?.name] ?? plain;
      const meta = metaText("texture", "", setting?.sampling);
      textures[name] = { ...image, isRaw: meta.includes("sRGBTexture: 0") };
      uniforms[`${name}_ST`] = [1, 1, 0, 0];
      uniforms[`${name}_TexelSize`] = [
        1 / image.width,
        1 / image.height,
        image.width,
        image.height,
      ];
    } else {
      const size = Number(new RegExp(`float(\\d) ${name};`).exec(shader.shared)?.[1] ?? 1);
      const given = (setting?.live ?? value).slice(0, size);
      uniforms[name] = given.map((x, c) => (type === "Color" && linear && c < 3 ? toLinear(x) : x));
    }
  }
  return { uniforms, textures };
}
