/** The shared stage of `targets/scene.ts`, as WebGL wants it: meshes, a camera and light uniforms. */
import type { Mesh as IndexedMesh } from "../../targets/meshes.ts";
import { AMBIENT, LAMP_COLOR, LAMP_POSITION, SUN_COLOR, TOWARDS_SUN } from "../../targets/scene.ts";
import { CAMERA_DISTANCE, planeExtent, type Scene } from "../../targets/scene.ts";

/** Each attribute of a surface's vertex shader, for a list of triangles. */
export type Mesh = Readonly<
  Record<"a_position" | "a_normal" | "a_tangent" | "a_uv", readonly number[] | Float32Array>
>;

const ATTRIBUTES = {
  a_position: "position",
  a_normal: "normal",
  a_tangent: "tangent",
  a_uv: "uv",
  a_color: "vertexColor",
  a_data: "vertexData",
} as const;

/** The runtime draws without indices. */
export function trianglesOf(mesh: IndexedMesh): Mesh {
  const { indices, position } = mesh;
  const entries = Object.entries(ATTRIBUTES).flatMap(([attribute, name]) => {
    const own = mesh[name];
    if (!own) return [];
    const size = (own.length * 3) / position.length;
    const numbers = new Float32Array(indices.length * size);
    for (let corner = 0, to = 0; corner < indices.length; corner++)
      for (let i = 0; i < size; i++) numbers[to++] = own[indices[corner]! * size + i]!;
    return [[attribute, numbers]];
  });
  return Object.fromEntries(entries) as Mesh;
}

/** The uniforms of a surface's two shaders, apart from its parameters. */
export function stageUniforms(scene: Scene): Record<string, readonly number[]> {
  const [x, y] = planeExtent(scene);
  const d = CAMERA_DISTANCE;
  return {
    u_model: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
    u_normalMatrix: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    // Depth runs from 2 in front of the origin to 2 behind it.
    u_viewProjection: [d / x, 0, 0, 0, 0, d / y, 0, 0, 0, 0, -d / 2, -1, 0, 0, 2, d],
    u_cameraPosition: [0, 0, d],
    u_ambient: AMBIENT,
    u_lightCount: [2],
    u_lightPosition: [...TOWARDS_SUN, 0, ...LAMP_POSITION, 1],
    u_lightColor: [...SUN_COLOR, ...LAMP_COLOR],
  };
}
