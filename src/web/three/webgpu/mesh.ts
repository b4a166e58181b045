/** What an effect reads of a mesh, from three.js's own nodes. Directions and points are in world space. */
import { NodeMaterial, type NodeBuilder } from "three/webgpu";
import * as tsl from "three/tsl";
import { DATA_ATTRIBUTES } from "../options.ts";
import type { Supplies } from "./program.ts";
import { toSrgb, type Tsl } from "./tsl.ts";

const { float, vec2, vec3, vec4 } = tsl as Tsl;

const EYE_TO_WORLD: Tsl = tsl.cameraWorldMatrix;

function has({ geometry }: NodeBuilder, attribute: string): boolean {
  return geometry!.hasAttribute(attribute);
}

export function worldDirection(inEye: Tsl): Tsl {
  return EYE_TO_WORLD.mul(vec4(inEye, 0)).xyz;
}

/**
 * Runs three.js's own `setupDiffuseColor` with other settings, and gives its result. `object` has the
 * colours of instances. The alpha is kept even where it is not blended.
 */
export function diffuseColorWith(settings: object, { geometry }: NodeBuilder, object: object): Tsl {
  const builder = { object, geometry, isOpaque: () => false };
  (NodeMaterial.prototype as Tsl).setupDiffuseColor.call(settings, builder);
  return tsl.diffuseColor;
}

function vertexColorOf(builder: NodeBuilder, vertexColors: boolean): Tsl {
  const plain = { colorNode: vec4(1), opacityNode: float(1), maskNode: null, alphaTestNode: null };
  return diffuseColorWith({ ...plain, vertexColors }, builder, builder.object).toVar();
}

/** three.js would fill a fourth component with 1, and spread a float over all four. */
function vertexDataOf(builder: NodeBuilder, given: Tsl): Tsl {
  const name = DATA_ATTRIBUTES.find((each) => has(builder, each));
  const data = given ?? (name ? tsl.attribute(name) : float(0));
  const size = (builder as Tsl).getTypeLength(data.getNodeType(builder));
  return vec4(data, ...Array<number>(4 - size).fill(0));
}

export interface MeshSettings {
  readonly resolution: Tsl;
  readonly vertexColors: boolean;
  readonly vertexDataNode: Tsl;
  /** Whether the effect works in linear light. */
  readonly isLinear: boolean;
}

function inEitherStage(builder: NodeBuilder, settings: MeshSettings): Supplies {
  const uv = (): Tsl => (has(builder, "uv") ? tsl.uv() : vec2(0));
  const color = (): Tsl => vertexColorOf(builder, settings.vertexColors);
  return {
    uv: ["vec2", uv],
    pixel: ["vec2", () => uv().mul(settings.resolution)],
    localPosition: ["vec3", () => tsl.positionGeometry],
    vertexColor: ["vec4", () => (settings.isLinear ? color() : toSrgb(color()))],
    vertexData: ["vec4", () => vertexDataOf(builder, settings.vertexDataNode)],
  };
}

export function atVertex(builder: NodeBuilder, settings: MeshSettings): Supplies {
  const { object } = builder;
  const [hasNormals, hasTangents] = ["normal", "tangent"].map((name) => has(builder, name));
  const model: Tsl = tsl.modelWorldMatrix;
  // A tangent that is made here has to be moved as its instance is.
  const isOwn = !hasTangents && "isInstancedMesh" in object;
  const normal = (own: Tsl): Tsl => (hasNormals ? own : vec3(0, 0, 1));
  const tangent = (): Tsl =>
    hasTangents ? vec4(tsl.tangentLocal, tsl.tangentGeometry.w) : vec4(0, 0, 0, 1);
  return {
    ...inEitherStage(builder, settings),
    restPosition: ["vec3", () => model.mul(vec4(tsl.positionLocal, 1)).xyz],
    meshNormal: ["vec3", () => (tsl.modelNormalMatrix as Tsl).mul(normal(tsl.normalLocal))],
    model: [
      "mat4",
      () => (isOwn ? model.mul(tsl.referenceAttribute("instanceMatrix", "mat4")) : model),
    ],
    localNormal: ["vec3", () => normal(isOwn ? tsl.normalGeometry : tsl.normalLocal)],
    givenTangent: ["vec4", tangent],
  };
}

export function atPixel(builder: NodeBuilder, settings: MeshSettings): Supplies {
  const inEye: Tsl = tsl.positionView;
  const tangent = (): Tsl =>
    has(builder, "tangent")
      ? (tsl.modelWorldMatrix as Tsl).mul(vec4(tsl.tangentLocal, 0)).xyz.toVarying()
      : vec3(0);
  return {
    ...inEitherStage(builder, settings),
    screenUv: ["vec2", () => (tsl.viewportUV as Tsl).flipY()],
    depth: ["float", () => inEye.z.negate()],
    frontFacing: ["bool", () => tsl.frontFacing],
    position: ["vec3", () => EYE_TO_WORLD.mul(vec4(inEye, 1)).xyz],
    // Far from the origin, the camera's space has the more exact derivatives.
    stepA: ["vec3", () => worldDirection(inEye.dFdx())],
    stepB: ["vec3", () => worldDirection(inEye.dFdy())],
    toCamera: ["vec3", () => worldDirection(tsl.positionViewDirection)],
    meshNormal: ["vec3", () => worldDirection(tsl.normalViewGeometry)],
    optionalTangent: ["vec3", tangent],
  };
}
