/** What an effect takes as the picture's size on a mesh, which has no one size on the screen. */
import { OrthographicCamera, PlaneGeometry, Sprite, Vector2, Vector3 } from "three";
import type { Camera, Mesh, Object3D } from "three";
import type { Pair } from "../numbers.ts";

/** How many pixels a mesh is taken to be across. */
const SIDE = 512;

export function pixelsPerUnit(camera: Camera, [width, height]: Pair): Vector2 | undefined {
  if (!(camera instanceof OrthographicCamera)) return undefined;
  const { elements } = camera.projectionMatrix;
  return new Vector2(Math.abs(elements[0]) * width, Math.abs(elements[5]) * height).divideScalar(2);
}

/** A plane or a sprite keeps its proportions, and with a `scale` has its real size in pixels. */
export function resolutionOf(object: Object3D, scale: Vector2 | undefined): Pair {
  const { geometry } = object as Mesh;
  const plane = geometry instanceof PlaneGeometry && geometry.parameters;
  const own = object instanceof Sprite ? { width: 1, height: 1 } : plane;
  if (!own) return [SIDE, SIDE];
  const { x, y } = new Vector3().setFromMatrixScale(object.matrixWorld);
  const size = new Vector2(own.width * Math.abs(x), own.height * y);
  if (size.x * size.y === 0) return [SIDE, SIDE];
  return (scale ? size.multiply(scale) : size.multiplyScalar(SIDE / Math.min(...size))).toArray();
}

/** Every device has textures of twice this length. */
const LONGEST = 4096;

interface Asked {
  readonly id: number;
  readonly size: Pair;
}

function area([width, height]: Pair): number {
  return width * height;
}

/** Meshes that share buffers share their size too: that of the largest, in whole pixels. */
export class SharedResolution {
  #largest: Asked | undefined;
  #size: Pair = [1, 1];

  /** The size changes only with a frame's first draw. */
  of({ id }: Object3D, size: Pair, isFirst: boolean): Pair {
    const last = this.#largest;
    if (isFirst) {
      const chosen = !last || last.id === id ? size : last.size;
      const fit = Math.min(LONGEST / Math.max(...chosen), 1);
      const whole = (side: number): number => Math.max(Math.round(side * fit), 1);
      this.#size = [whole(chosen[0]), whole(chosen[1])];
    }
    if (isFirst || !last || (area(size) - area(last.size) || size[0] - last.size[0]) > 0)
      this.#largest = { id, size };
    return this.#size;
  }
}
