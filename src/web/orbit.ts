/** The shared stage, seen from elsewhere. The lights go round with the camera. */
import { CAMERA_DISTANCE, LIGHTS, planeExtent, sceneFor } from "../../targets/scene.ts";
import { clamp, type Pair } from "./numbers.ts";
import type { Uniforms } from "./painter.ts";

export interface Orbit {
  /** Degrees round and up. */
  readonly turn: Pair;
  readonly zoom: number;
  /** Where the distant light is, on the unit disc that faces the camera. */
  readonly light: Pair;
}

const [TOWARDS_X, TOWARDS_Y] = LIGHTS.distant.towards;
const LENGTH = Math.hypot(...LIGHTS.distant.towards);

export const HOME: Orbit = {
  turn: [0, 0],
  zoom: 1,
  light: [TOWARDS_X / LENGTH, TOWARDS_Y / LENGTH],
};

const [NEAR, FAR] = [0.5, 20];

export function turned(orbit: Orbit, [right, up]: Pair): Orbit {
  const [round, above] = orbit.turn;
  return { ...orbit, turn: [round - right * 90, clamp(above - up * 90, -89, 89)] };
}

export function zoomed(orbit: Orbit, factor: number): Orbit {
  return { ...orbit, zoom: clamp(orbit.zoom * factor, 0.3, 12) };
}

export function lit(orbit: Orbit, [right, up]: Pair): Orbit {
  const [x, y] = [orbit.light[0] + right, orbit.light[1] + up];
  const reach = Math.max(Math.hypot(x, y), 1);
  return { ...orbit, light: [x / reach, y / reach] };
}

export function uniformsOf({ turn, zoom, light }: Orbit, [width, height]: Pair): Uniforms {
  const toWorld = new DOMMatrix().rotate(0, turn[0], 0).rotate(-turn[1], 0, 0);
  const place = (point: readonly number[]): number[] => {
    const { x, y, z } = toWorld.transformPoint(new DOMPoint(...point));
    return [x, y, z];
  };
  const [x, y] = planeExtent(sceneFor("surface", { width, height }));
  const projection = Object.assign(new DOMMatrix(), {
    m11: (CAMERA_DISTANCE * zoom) / x,
    m22: (CAMERA_DISTANCE * zoom) / y,
    m33: (NEAR + FAR) / (NEAR - FAR),
    m34: -1,
    m43: (2 * NEAR * FAR) / (NEAR - FAR),
    m44: 0,
  });
  const view = projection.translate(0, 0, -CAMERA_DISTANCE).multiply(toWorld.inverse());
  const towards = [...light, Math.sqrt(Math.max(1 - Math.hypot(...light) ** 2, 0))];
  return {
    u_viewProjection: [...view.toFloat32Array()],
    u_cameraPosition: place([0, 0, CAMERA_DISTANCE]),
    u_lightPosition: [...place(towards), 0, ...place(LIGHTS.point.position), 1],
  };
}
