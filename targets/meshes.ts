/** The stage's shapes as triangles, for every host that draws them so. */
import { SPHERE_RADIUS, planeExtent, type Scene, type Triple } from "./scene.ts";

/** Each array has a few numbers for each vertex. Front faces are anticlockwise. */
export interface Mesh {
  readonly indices: Uint32Array;
  readonly position: Float32Array;
  readonly normal: Float32Array;
  /** As in glTF, the fourth number is the sign of the bitangent. */
  readonly tangent: Float32Array;
  readonly uv: Float32Array;
  /** sRGB and alpha. */
  readonly vertexColor?: Float32Array | undefined;
  readonly vertexData?: Float32Array | undefined;
  /** Left out, the object's own space is the world. */
  readonly localPosition?: Float32Array | undefined;
}

export type Vertex = readonly [position: Triple, normal: Triple, tangent: Triple];

/** A sheet over which `uv` spans 0..1. Its top row is drawn first. */
export function gridOf(columns: number, rows: number, at: (u: number, v: number) => Vertex): Mesh {
  const count = (columns + 1) * (rows + 1);
  const mesh = {
    indices: new Uint32Array(columns * rows * 6),
    position: new Float32Array(count * 3),
    normal: new Float32Array(count * 3),
    tangent: new Float32Array(count * 4).fill(1),
    uv: new Float32Array(count * 2),
  };
  for (let i = 0, cell = 0; i < count; i++) {
    const [u, v] = [(i % (columns + 1)) / columns, 1 - Math.floor(i / (columns + 1)) / rows];
    const [position, normal, tangent] = at(u, v);
    mesh.position.set(position, i * 3);
    mesh.normal.set(normal, i * 3);
    mesh.tangent.set(tangent, i * 4);
    mesh.uv.set([u, v], i * 2);
    const above = i - columns - 1;
    if (u < 1 && v < 1) mesh.indices.set([i, i + 1, above + 1, i, above + 1, above], cell++ * 6);
  }
  return mesh;
}

/** The plane or the sphere. It has more vertices if something `displaces` them. */
export function plainMeshOf(scene: Scene, displaces?: boolean): Mesh {
  const [x, y] = planeExtent(scene);
  if (scene.on === "plane") {
    const cells = displaces ? 128 : 1;
    return gridOf(cells, cells, (u, v) => [
      [(2 * u - 1) * x, (2 * v - 1) * y, 0],
      [0, 0, 1],
      [1, 0, 0],
    ]);
  }
  const rows = displaces ? 128 : 64;
  return gridOf(2 * rows, rows, (u, v) => {
    const [round, up] = [(2 * u - 1) * Math.PI, (v - 0.5) * Math.PI];
    const [east, south, ring] = [Math.sin(round), Math.cos(round), Math.cos(up)];
    const at = (radius: number): Triple => [
      east * ring * radius,
      Math.sin(up) * radius,
      south * ring * radius,
    ];
    return [at(SPHERE_RADIUS), at(1), [south, 0, -east]];
  });
}
