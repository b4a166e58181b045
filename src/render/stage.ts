/** The shared stage of `targets/scene.ts`, worked out for one point of the picture at a time. */
import type { InputName } from "../../grammar/inputs.ts";
import { CAMERA_DISTANCE, LIGHTS, SPHERE_RADIUS, planeExtent } from "../../targets/scene.ts";
import type { Scene } from "../../targets/scene.ts";
import { COVERED, LIGHT, VARYING } from "./kernel.ts";

export const LIGHT_COUNT = 2;

/** Fills the record at `at` for a point in pixels from the bottom left. */
export type Placer = (at: number, x: number, y: number) => void;

/** `COVERED` is 1 on the shape. Beside it, it is 0 if derivatives need the point shaded, or else -1. */
export function placerOf(
  floats: Float32Array,
  scene: Scene,
  inputs: readonly InputName[],
  derivatives: boolean,
): Placer {
  const { width, height } = scene;
  const [right, top] = planeExtent(scene);
  const needsFrame = inputs.some((name) => name in VARYING && name !== "uv" && name !== "pixel");

  function put(at: number, x: number, y: number, z: number): void {
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = z;
  }

  function locate(at: number, x: number, y: number, z: number): void {
    const depth = CAMERA_DISTANCE - z;
    const far = Math.sqrt(x * x + y * y + depth * depth);
    put(at + VARYING.position, x, y, z);
    put(at + VARYING.view, -x / far, -y / far, depth / far);
  }

  function map(at: number, x: number, y: number): void {
    floats[at + VARYING.uv] = x / width;
    floats[at + VARYING.uv + 1] = y / height;
    floats[at + VARYING.pixel] = x;
    floats[at + VARYING.pixel + 1] = y;
  }

  function onPlane(at: number, x: number, y: number): void {
    floats[at + COVERED] = 1;
    map(at, x, y);
    if (!needsFrame) return;
    locate(at, right * ((2 * x) / width - 1), top * ((2 * y) / height - 1), 0);
    put(at + VARYING.normal, 0, 0, 1);
    put(at + VARYING.tangent, 1, 0, 0);
    put(at + VARYING.bitangent, 0, 1, 0);
  }

  function onSphere(at: number, column: number, row: number): void {
    // The ray from the camera reaches the plane's (across, up) at 1.
    const across = right * ((2 * column) / width - 1);
    const up = top * ((2 * row) / height - 1);
    const squared = CAMERA_DISTANCE ** 2;
    const length = across * across + up * up + squared;
    const room = squared * squared - length * (squared - SPHERE_RADIUS ** 2);
    floats[at + COVERED] = room >= 0 ? 1 : derivatives ? 0 : -1;
    if (room < 0 && !derivatives) return;

    // A ray that misses takes the point of the sphere that it comes nearest to.
    const along = (squared - Math.sqrt(Math.max(room, 0))) / length;
    const depth = CAMERA_DISTANCE * (1 - along);
    const radius = Math.sqrt(along * along * (length - squared) + depth * depth);
    const x = (across * along) / radius;
    const y = (up * along) / radius;
    const z = depth / radius;
    const ring = Math.sqrt(x * x + z * z);
    const u = Math.atan2(x, z) / (2 * Math.PI) + 0.5;
    map(at, u * width, (Math.atan2(y, ring) / Math.PI + 0.5) * height);
    locate(at, x * SPHERE_RADIUS, y * SPHERE_RADIUS, z * SPHERE_RADIUS);
    put(at + VARYING.normal, x, y, z);
    put(at + VARYING.tangent, z / ring, 0, -x / ring);
    put(at + VARYING.bitangent, (-x * y) / ring, ring, (-y * z) / ring);
  }

  return scene.on === "plane" ? onPlane : onSphere;
}

/** Writes the direction and colour of one light, as they are at a point. */
export function shine(floats: Float32Array, light: number, x: number, y: number, z: number): void {
  const { distant, point } = LIGHTS;
  const isPoint = light === 1;
  const place = isPoint ? point.position : distant.towards;
  const color = isPoint ? point.color : distant.color;
  const dx = place[0] - (isPoint ? x : 0);
  const dy = place[1] - (isPoint ? y : 0);
  const dz = place[2] - (isPoint ? z : 0);
  const squared = dx * dx + dy * dy + dz * dz;
  const far = Math.sqrt(squared);
  floats[LIGHT] = dx / far;
  floats[LIGHT + 1] = dy / far;
  floats[LIGHT + 2] = dz / far;
  for (let i = 0; i < 3; i++) floats[LIGHT + 3 + i] = color[i]! / (isPoint ? squared : 1);
}
