/** Joins all the triangles that a model shows into one mesh, in the model's world. */
import { Matrix3 } from "three/src/math/Matrix3.js";
import { Matrix4 } from "three/src/math/Matrix4.js";
import { LinearToSRGB } from "three/src/math/ColorManagement.js";
import { Vector3 } from "three/src/math/Vector3.js";
import type { Mesh } from "../../targets/meshes.ts";
import { cached } from "../ir/cache.ts";
import type { Gltf } from "./gltf.ts";
import { copiesOf, copyMatrix, jointMatrices, treeOf, type NumbersOf } from "./nodes.ts";
import { FLOAT, MOST_ITEMS, SIZES, type Geometry, type Primitive } from "./schema.ts";

const MOST_TRIANGLES = 2_000_000;

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

/** A normal or a tangent that the file lacks is zero, and a `uv` is NaN. A model may be far from its origin. */
export interface RawMesh extends Omit<Mesh, "position"> {
  readonly position: Float64Array;
}

/** One primitive, in one place. */
interface Part {
  readonly name: string;
  readonly primitive: Primitive;
  readonly matrix: Matrix4;
  readonly joints: readonly Matrix4[] | undefined;
  /** Of its morph targets. */
  readonly weights: readonly number[];
}

function trianglesIn(
  { accessors }: Geometry,
  { attributes: { POSITION }, indices, mode }: Primitive,
): number {
  if (POSITION === undefined) return 0;
  const { count } = accessors[indices ?? POSITION]!;
  if (mode === TRIANGLES) return Math.floor(count / 3);
  return mode === STRIP || mode === FAN ? Math.max(count - 2, 0) : 0;
}

/** Where in a primitive's list a corner of a triangle is. */
function cornerOf(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return triangle * 3 + corner;
  if (mode === FAN) return corner && triangle + corner;
  return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

export async function flatten({ geometry, decode }: Gltf): Promise<RawMesh> {
  const { nodes, meshes, skins, accessors } = geometry;
  const tree = treeOf(geometry);
  const size = { triangles: 0, vertices: 0, parts: 0, hasColor: false, hasData: false };
  for (const node of tree.shown.map((index) => nodes[index]!))
    for (const primitive of meshes[node.mesh!]!.primitives) {
      const { POSITION, NORMAL, COLOR_0, TEXCOORD_1 } = primitive.attributes;
      const [triangles, copies] = [trianglesIn(geometry, primitive), copiesOf(geometry, node)];
      const shared =
        NORMAL === undefined || triangles === 0 ? Infinity : accessors[POSITION!]!.count;
      size.triangles += triangles * copies;
      size.vertices += Math.min(triangles * 3, shared) * copies;
      size.hasColor ||= COLOR_0 !== undefined;
      size.hasData ||= TEXCOORD_1 !== undefined;
      if ((size.parts += copies) > MOST_ITEMS)
        throw new Error(`it has more than ${MOST_ITEMS.toLocaleString("en")} parts`);
    }
  if (size.triangles === 0) throw new Error("its scene has no triangles");
  if (size.triangles > MOST_TRIANGLES) {
    const [own, most] = [size.triangles, MOST_TRIANGLES].map((count) => count.toLocaleString("en"));
    throw new Error(`it has ${own} triangles, and the most is ${most}`);
  }

  const numbersOf = await decode();
  const joiner = new Joiner(geometry, numbersOf, size);
  const poses = skins.map((skin) => jointMatrices(skin, tree, numbersOf));
  for (const index of tree.shown) {
    const node = nodes[index]!;
    const mesh = meshes[node.mesh!]!;
    const joints = node.skin === undefined ? undefined : poses[node.skin];
    for (const [i, primitive] of mesh.primitives.entries())
      for (let copy = 0; copy < copiesOf(geometry, node); copy++) {
        const matrix = copyMatrix(node, copy, numbersOf).premultiply(tree.matrices[index]!);
        const name = `meshes[${node.mesh}].primitives[${i}]`;
        joiner.add({ name, primitive, matrix, joints, weights: node.weights ?? mesh.weights });
      }
  }
  return joiner.finish();
}

/** What the joined mesh must have room for. */
interface Capacity {
  readonly triangles: number;
  readonly vertices: number;
  readonly hasColor: boolean;
  readonly hasData: boolean;
}

class Joiner {
  private readonly geometry: Geometry;
  private readonly numbersOf: NumbersOf;
  private readonly mesh: RawMesh;
  /** For each vertex of the file, one more than where it last went. Those below the part's first are stale. */
  private readonly moved = new Map<number, Uint32Array>();
  private corners = 0;
  private vertices = 0;

  constructor(
    geometry: Geometry,
    numbersOf: NumbersOf,
    { triangles, vertices, hasColor, hasData }: Capacity,
  ) {
    this.geometry = geometry;
    this.numbersOf = numbersOf;
    this.mesh = {
      indices: new Uint32Array(triangles * 3),
      position: new Float64Array(vertices * 3),
      normal: new Float32Array(vertices * 3),
      tangent: new Float32Array(vertices * 4),
      uv: new Float32Array(vertices * 2).fill(NaN),
      vertexColor: hasColor ? new Float32Array(vertices * 4).fill(1) : undefined,
      vertexData: hasData ? new Float32Array(vertices * 4) : undefined,
    };
  }

  /** Only the vertices that a triangle uses are kept. Without normals each face is flat, so none is shared. */
  add(part: Part): void {
    const { name, primitive, matrix } = part;
    const { attributes, targets, mode } = primitive;
    const triangles = trianglesIn(this.geometry, primitive);
    if (triangles === 0 || (!part.joints && matrix.determinant() === 0)) return;
    const { count } = this.geometry.accessors[attributes.POSITION!]!;
    for (const [what, index] of [attributes, ...targets].flatMap((each) => Object.entries(each)))
      if (this.geometry.accessors[index!]!.count < count)
        throw new Error(`${name} has a ${what} for only some of its vertices`);

    const list = primitive.indices === undefined ? undefined : this.numbersOf(primitive.indices);
    const moved = cached(this.moved, attributes.POSITION!, () => new Uint32Array(count));
    const [first, isMirrored] = [this.vertices, matrix.determinant() < 0];
    const sources: number[] = [];
    for (let triangle = 0; triangle < triangles; triangle++)
      for (let corner = 0; corner < 3; corner++) {
        const at = cornerOf(mode, triangle, isMirrored ? 2 - corner : corner);
        const source = list ? list[at]! : at;
        if (moved[source] === undefined)
          throw new Error(`${name} uses vertex ${source} of ${count}`);
        if (moved[source] <= first || attributes.NORMAL === undefined)
          moved[source] = first + sources.push(source);
        this.mesh.indices[this.corners++] = moved[source]! - 1;
      }
    this.addGeometry(part, sources);
    this.addUvsAndColors(primitive, sources);
    this.vertices += sources.length;
  }

  finish(): RawMesh {
    const { mesh, vertices } = this;
    if (vertices === 0) throw new Error("its scene has no triangles");
    return {
      indices: mesh.indices.subarray(0, this.corners),
      position: mesh.position.subarray(0, vertices * 3),
      normal: mesh.normal.subarray(0, vertices * 3),
      tangent: mesh.tangent.subarray(0, vertices * 4),
      uv: mesh.uv.subarray(0, vertices * 2),
      vertexColor: mesh.vertexColor?.subarray(0, vertices * 4),
      vertexData: mesh.vertexData?.subarray(0, vertices * 4),
    };
  }

  private read(index: number | undefined): ArrayLike<number> | undefined {
    return index === undefined ? undefined : this.numbersOf(index);
  }

  /** Writes each vertex's position, normal and tangent, in the file's own pose. */
  private addGeometry(
    { name, primitive: { attributes, targets }, matrix, joints, weights }: Part,
    sources: number[],
  ): void {
    const { mesh } = this;
    const [tangents, bones, shares] = [
      attributes.TANGENT,
      attributes.JOINTS_0,
      attributes.WEIGHTS_0,
    ].map((index) => this.read(index));
    const [vector, step, own] = [new Vector3(), new Vector3(), matrix.clone()];
    const forNormals = new Matrix3().getNormalMatrix(own);
    const [handedness, active] = [
      Math.sign(own.determinant()) || 1,
      [...targets.keys()].filter((i) => weights[i]),
    ];
    const morphed = (what: "POSITION" | "NORMAL", source: number): Vector3 => {
      vector.fromArray(this.read(attributes[what])!, source * 3);
      for (const i of active) {
        const steps = this.read(targets[i]![what]);
        if (steps) vector.addScaledVector(step.fromArray(steps, source * 3), weights[i]!);
      }
      return vector;
    };

    for (const [i, source] of sources.entries()) {
      const to = this.vertices + i;
      if (joints && bones && shares) {
        own.elements.fill(0);
        for (let at = source * 4; at < source * 4 + 4; at++)
          if (shares[at] !== 0) {
            const joint = joints[bones[at]!];
            if (!joint) throw new Error(`${name} uses joint ${bones[at]} of ${joints.length}`);
            for (let j = 0; j < 16; j++) own.elements[j]! += joint.elements[j]! * shares[at]!;
          }
        if (own.elements[15] === 0) own.copy(matrix);
        forNormals.getNormalMatrix(own);
      }
      morphed("POSITION", source)
        .applyMatrix4(own)
        .toArray(mesh.position, to * 3);
      if (!Number.isFinite(vector.lengthSq()))
        throw new Error(`${name} has a position that is no number`);
      if (attributes.NORMAL === undefined) continue;
      morphed("NORMAL", source)
        .applyNormalMatrix(forNormals)
        .toArray(mesh.normal, to * 3);
      if (!tangents) continue;
      vector
        .fromArray(tangents, source * 4)
        .transformDirection(own)
        .toArray(mesh.tangent, to * 4);
      mesh.tangent[to * 4 + 3] = tangents[source * 4 + 3]! < 0 ? -handedness : handedness;
    }
  }

  /** glTF's v counts from the top, and its colours are linear. */
  private addUvsAndColors({ attributes, material = -1 }: Primitive, sources: number[]): void {
    const { accessors, materials } = this.geometry;
    const { uv, vertexData, vertexColor } = this.mesh;
    const [first, second, colors] = [
      attributes.TEXCOORD_0,
      attributes.TEXCOORD_1,
      attributes.COLOR_0,
    ].map((index) => this.read(index));
    // Quantised coordinates get their range back from the material.
    const isQuantized = first && accessors[attributes.TEXCOORD_0!]!.componentType !== FLOAT;
    const texture = isQuantized
      ? materials[material]?.pbrMetallicRoughness.baseColorTexture
      : undefined;
    const { offset = [0, 0], scale = [1, 1] } = texture?.extensions.KHR_texture_transform ?? {};
    const channels = colors ? SIZES[accessors[attributes.COLOR_0!]!.type] : 0;
    for (const [i, source] of sources.entries()) {
      const to = this.vertices + i;
      if (first) {
        uv[to * 2] = first[source * 2]! * scale[0]! + offset[0]!;
        uv[to * 2 + 1] = 1 - (first[source * 2 + 1]! * scale[1]! + offset[1]!);
      }
      if (second) vertexData!.set([second[source * 2]!, 1 - second[source * 2 + 1]!], to * 4);
      for (let channel = 0; channel < channels; channel++) {
        const own = colors![source * channels + channel]!;
        vertexColor![to * 4 + channel] = channel < 3 ? LinearToSRGB(own) : own;
      }
    }
  }
}
