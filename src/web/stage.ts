/** The shared stage of `targets/scene.ts`, as WebGL wants it: meshes, a camera and light uniforms. */
import { CAMERA_DISTANCE, LIGHTS, SPHERE_RADIUS, planeExtent } from "../../targets/scene.ts";
import type { Scene } from "../../targets/scene.ts";

/** Each attribute of a surface's vertex shader, for a list of triangles. */
export type Mesh = Readonly<Record<"a_position" | "a_normal" | "a_tangent" | "a_uv", number[]>>;

type Point = (
  u: number,
  v: number,
) => readonly [position: number[], normal: number[], tangent: number[]];

const CORNERS = [0, 1, 3, 0, 3, 2];

function grid(columns: number, rows: number, at: Point): Mesh {
  const mesh: Mesh = { a_position: [], a_normal: [], a_tangent: [], a_uv: [] };
  for (let cell = 0; cell < columns * rows; cell++) {
    for (const corner of CORNERS) {
      const u = ((cell % columns) + (corner & 1)) / columns;
      const v = (Math.floor(cell / columns) + (corner >> 1)) / rows;
      const [position, normal, tangent] = at(u, v);
      mesh.a_position.push(...position);
      mesh.a_normal.push(...normal);
      mesh.a_tangent.push(...tangent, 1);
      mesh.a_uv.push(u, v);
    }
  }
  return mesh;
}

export function meshOf(scene: Scene): Mesh {
  if (scene.on === "plane") {
    const [x, y] = planeExtent(scene);
    return grid(1, 1, (u, v) => [
      [x * (2 * u - 1), y * (2 * v - 1), 0],
      [0, 0, 1],
      [1, 0, 0],
    ]);
  }
  return grid(128, 64, (u, v) => {
    const [round, up] = [(u - 0.5) * 2 * Math.PI, (v - 0.5) * Math.PI];
    const normal = [Math.sin(round) * Math.cos(up), Math.sin(up), Math.cos(round) * Math.cos(up)];
    return [normal.map((n) => n * SPHERE_RADIUS), normal, [Math.cos(round), 0, -Math.sin(round)]];
  });
}

/** The uniforms of a surface's two shaders, apart from its parameters. */
export function stageUniforms(scene: Scene): Record<string, readonly number[]> {
  const [x, y] = planeExtent(scene);
  const d = CAMERA_DISTANCE;
  const { ambient, distant, point } = LIGHTS;
  return {
    u_model: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
    u_normalMatrix: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    // Depth runs from 2 in front of the origin to 2 behind it.
    u_viewProjection: [d / x, 0, 0, 0, 0, d / y, 0, 0, 0, 0, -d / 2, -1, 0, 0, 2, d],
    u_cameraPosition: [0, 0, d],
    u_ambient: ambient,
    u_lightCount: [2],
    u_lightPosition: [...distant.towards, 0, ...point.position, 1],
    u_lightColor: [...distant.color, ...point.color],
  };
}
