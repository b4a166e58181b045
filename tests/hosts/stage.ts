// A shot's mesh and uniforms, as the `glsl` target names them. The other GPU hosts translate these.
import { Float32BufferAttribute, Matrix3, type Matrix4, type Vector3 } from "three";
import type { CompileResult } from "../../src/index.ts";
import { stageUniforms, trianglesOf as listed } from "../../src/web/stage.ts";
import { plainMeshOf, type Mesh } from "../../targets/meshes.ts";
import type { Shot } from "./host.ts";

/** A flat mesh with four corners, placed in the world by `model`. The rest is in its own space. */
export interface Card {
  model: Matrix4;
  /** Where `uv` is 0, and the edges along which `uv.x` and `uv.y` grow to 1. */
  corner: Vector3;
  alongU: Vector3;
  alongV: Vector3;
  /** A unit vector, on either side. */
  normal: Vector3;
  /** sRGB and alpha: at the corner, and how they grow along each edge. */
  colors: readonly [corner: number[], alongU: number[], alongV: number[]];
}

export function pointOn({ corner, alongU, alongV }: Card, u: number, v: number) {
  return corner.clone().addScaledVector(alongU, u).addScaledVector(alongV, v);
}

export function colorOn({ colors: [corner, alongU, alongV] }: Card, u: number, v: number) {
  return corner.map((value, i) => value + alongU[i] * u + alongV[i] * v);
}

function trianglesOf(card: Card) {
  const handedness = Math.sign(card.normal.clone().cross(card.alongU).dot(card.alongV));
  // Anticlockwise, seen from the normal's side.
  const order = handedness > 0 ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3];
  const each = (numbers: (u: number, v: number) => Iterable<number>) =>
    order.flatMap((corner) => [...numbers(corner & 1, corner >> 1)]);
  return {
    a_position: each((u, v) => pointOn(card, u, v)),
    a_normal: each(() => card.normal),
    a_tangent: each(() => [...card.alongU.clone().normalize(), handedness]),
    a_uv: each((u, v) => [u, v]),
    a_color: each((u, v) => colorOn(card, u, v)),
  };
}

/** As JSON can carry them. */
function asArrays(mesh: ReturnType<typeof listed>) {
  return Object.fromEntries(Object.entries(mesh).map(([name, numbers]) => [name, [...numbers]]));
}

/** What the web's hosts can put round a shot. */
export interface SceneShot extends Shot {
  /** A surface for the same target. It is drawn first, and is the opaque scene. */
  behind?: CompileResult;
  vertexData?: (u: number, v: number) => number[];
}

export function attributesOf(
  { scene, card, vertexData }: SceneShot,
  displaces = false,
): Record<string, number[]> {
  const mesh = card ? trianglesOf(card) : asArrays(listed(plainMeshOf(scene, displaces)));
  const a_data =
    vertexData && mesh.a_uv.flatMap((u, i, all) => (i % 2 ? [] : vertexData(u, all[i + 1])));
  return { ...mesh, ...(a_data && { a_data }) };
}

/** A card for the renderer, which takes a mesh that is already in the world. */
export function placedMeshOf(shot: SceneShot): Mesh {
  const { model } = shot.card;
  const { a_position, a_normal, a_tangent, a_uv, a_color, a_data } = attributesOf(shot);
  const attribute = (numbers: number[], size: number) => new Float32BufferAttribute(numbers, size);
  const tangent = attribute(a_tangent, 4).transformDirection(model).array as Float32Array;
  const indices = Uint32Array.of(0, 1, 2, 3, 4, 5);
  return {
    indices: isMirrored(shot) ? indices.reverse() : indices,
    localPosition: Float32Array.from(a_position),
    position: attribute(a_position, 3).applyMatrix4(model).array as Float32Array,
    normal: attribute(a_normal, 3).applyNormalMatrix(new Matrix3().getNormalMatrix(model))
      .array as Float32Array,
    tangent: tangent.map((x, i) => (i % 4 === 3 && isMirrored(shot) ? -x : x)),
    uv: Float32Array.from(a_uv),
    vertexColor: Float32Array.from(a_color),
    vertexData: a_data && Float32Array.from(a_data),
  };
}

/** A transform that mirrors turns the winding of front faces round. */
export function isMirrored({ card }: Shot) {
  return card !== undefined && card.model.determinant() < 0;
}

export function uniformsOf({
  scene,
  card,
  mouse = [0, 0],
}: Shot): Record<string, readonly number[]> {
  return {
    ...stageUniforms(scene),
    ...(card && {
      u_model: card.model.elements,
      u_normalMatrix: new Matrix3().getNormalMatrix(card.model).elements,
    }),
    u_resolution: [scene.width, scene.height],
    u_time: [scene.time],
    u_mouse: mouse,
  };
}
