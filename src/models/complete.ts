/** Fits a model to the stage, and works out the attributes that its file left out. */
import { Vector3 } from "three/src/math/Vector3.js";
import type { Mesh } from "../../targets/meshes.ts";
import { SPHERE_RADIUS } from "../../targets/scene.ts";
import type { RawMesh } from "./flatten.ts";

export function complete(raw: RawMesh): Mesh {
  const mesh = { ...raw, position: fitToSphere(raw.position) };
  fillUvs(mesh);
  fillTangentFrames(mesh);
  return mesh;
}

/** Centred, and as large as fits in the stage's sphere, so that it stays in view from every side. */
function fitToSphere(position: Float64Array): Float32Array {
  const point = new Vector3();
  const [low, high] = [new Vector3().fromArray(position), new Vector3().fromArray(position)];
  for (let at = 0; at < position.length; at += 3) {
    low.min(point.fromArray(position, at));
    high.max(point);
  }
  const centre = low.lerp(high, 0.5);
  let radius = 0;
  for (let at = 0; at < position.length; at += 3)
    radius = Math.max(radius, point.fromArray(position, at).distanceTo(centre));
  if (radius === 0) throw new Error("all its vertices are at one point");
  const fitted = new Float32Array(position.length);
  for (let at = 0; at < position.length; at += 3)
    point
      .fromArray(position, at)
      .sub(centre)
      .multiplyScalar(SPHERE_RADIUS / radius)
      .toArray(fitted, at);
  return fitted;
}

/** They are projected from the front. */
function fillUvs({ uv, position }: Mesh): void {
  for (let at = 0; at < uv.length; at++)
    if (!Number.isFinite(uv[at]))
      uv[at] = 0.5 + position[(at >> 1) * 3 + (at & 1)]! / (2 * SPHERE_RADIUS);
}

/** For each vertex, the sums of its triangles' normals and of the directions in which their `uv` grows. */
function sumsOf({
  indices,
  position,
  uv,
}: Mesh): Record<"faces" | "alongU" | "alongV", Float32Array> {
  const zeros = (): Float32Array => new Float32Array(position.length);
  const [faces, alongU, alongV] = [zeros(), zeros(), zeros()];
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at]!;
    const b = indices[at + 1]!;
    const c = indices[at + 2]!;
    const edge = (to: number, axis: number): number =>
      position[to * 3 + (axis % 3)]! - position[a * 3 + (axis % 3)]!;
    const step = (to: number, axis: number): number => uv[to * 2 + axis]! - uv[a * 2 + axis]!;
    const sign = Math.sign(step(b, 0) * step(c, 1) - step(c, 0) * step(b, 1));
    for (let axis = 0; axis < 3; axis++) {
      const face = edge(b, axis + 1) * edge(c, axis + 2) - edge(b, axis + 2) * edge(c, axis + 1);
      const u = (edge(b, axis) * step(c, 1) - edge(c, axis) * step(b, 1)) * sign;
      const v = (edge(c, axis) * step(b, 0) - edge(b, axis) * step(c, 0)) * sign;
      for (let corner = at; corner < at + 3; corner++) {
        const to = indices[corner]! * 3 + axis;
        faces[to]! += face;
        alongU[to]! += u;
        alongV[to]! += v;
      }
    }
  }
  return { faces, alongU, alongV };
}

/** A vertex takes the normal and the directions of `uv` from the triangles round it. */
function fillTangentFrames(mesh: Mesh): void {
  const { position, normal, tangent } = mesh;
  const { faces, alongU, alongV } = sumsOf(mesh);
  const [a, b, n, along] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const isUnit = (own: Vector3): boolean => own.normalize().lengthSq() > 0.5;
  for (let i = 0; i * 3 < position.length; i++) {
    if (!isUnit(n.fromArray(normal, i * 3)) && !isUnit(n.fromArray(faces, i * 3))) n.set(0, 0, 1);
    n.toArray(normal, i * 3);
    if (
      a
        .fromArray(tangent, i * 4)
        .cross(n)
        .lengthSq() > 1e-6
    )
      continue;
    along.fromArray(alongU, i * 3).normalize();
    // Where `uv` has no direction, any across the normal will do.
    if (!(a.crossVectors(n, along).lengthSq() > 1e-6))
      along.set(Math.abs(n.x) < 0.9 ? 1 : 0, 0, Math.abs(n.x) < 0.9 ? 0 : -n.x);
    along
      .addScaledVector(n, -along.dot(n))
      .normalize()
      .toArray(tangent, i * 4);
    tangent[i * 4 + 3] = a.crossVectors(n, along).dot(b.fromArray(alongV, i * 3)) < 0 ? -1 : 1;
  }
}
