/**
 * Finds the samples that triangles cover, a 2x2 quad at a time.
 *
 * Edge functions are in homogeneous coordinates (Olano and Greer), so a triangle that passes the
 * camera needs no cutting: its samples are tested against the near plane. A vertex on the screen is
 * snapped to a fine grid, which makes its edge functions exact. A sample on an edge goes to the
 * triangle on that edge's right or below it, so a mesh has no gaps and covers nothing twice.
 */
import { CAMERA_DISTANCE, NEAR_DISTANCE } from "../../../targets/scene.ts";

/** The steps of the grid from the picture's corner to the guard band's edge. Its products fit a double. */
const STEPS = 2 ** 25;
/** A band skips this many triangles at once, where none of them reaches it. */
const CHUNK = 64;
/** A narrower triangle is quicker to test all over than to find the span of in each row. */
const NARROW = 8;

export const [FRONT, BACK] = [1, 2];

/** In samples. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly bandHeight: number;
  /** The camera's, in radians. */
  readonly elevation: number;
}

/** A part of one band, whose bottom left corner is at even coordinates. */
export interface Window {
  readonly left: number;
  readonly right: number;
  readonly band: number;
}

/** What is told of each triangle that reaches a window, and then of each quad that it covers. */
export interface Visitor {
  /**
   * `edges` has, for each edge, the factors of x, y and 1, and then the scale of the vertex across from it.
   * A point's three values, each times its scale, are the vertices' weights. Their sum over `area` is one
   * over its depth.
   */
  triangle(triangle: number, edges: Float64Array, area: number, isFront: boolean): void;
  /** `covered` has a bit for each sample: from the bottom left, along a row first. */
  quad(x: number, y: number, covered: number): void;
}

export class Rasterizer {
  private readonly indices: Uint32Array;
  private readonly viewport: Viewport;
  /** For each vertex, x, y and w, and what these are to the true clip coordinates. */
  private readonly points: Float64Array;
  /** For each triangle and each chunk, the first band that it reaches and the one past the last. */
  private readonly bands: Uint16Array;
  private readonly chunks: Uint16Array;
  private readonly faces: Uint8Array;
  private readonly edges = new Float64Array(12);
  /** The first and the last sample that a triangle can cover, across and then up. */
  private readonly box = new Float64Array(4);

  constructor(indices: Uint32Array, vertices: number, viewport: Viewport) {
    const triangles = indices.length / 3;
    this.indices = indices;
    this.viewport = viewport;
    this.points = new Float64Array(vertices * 4);
    this.bands = new Uint16Array(triangles * 2);
    this.chunks = new Uint16Array(Math.ceil(triangles / CHUNK) * 2);
    this.faces = new Uint8Array(triangles);
  }

  /** Takes the vertices' places in the world. */
  project(positions: Float32Array): void {
    const { points } = this;
    const { width, height, elevation } = this.viewport;
    const [sin, cos] = [Math.sin(elevation), Math.cos(elevation)];
    const focal = (CAMERA_DISTANCE * Math.min(width, height)) / 2;
    const guardBand = 2 ** Math.ceil(Math.log2(2 * Math.max(width, height)));
    const step = guardBand / STEPS;
    for (let from = 0, to = 0; to < points.length; from += 3, to += 4) {
      const up = positions[from + 1]!;
      const back = positions[from + 2]!;
      const w = CAMERA_DISTANCE - (up * sin + back * cos);
      const x = positions[from]! * focal + (w * width) / 2;
      const y = (up * cos - back * sin) * focal + (w * height) / 2;
      const snaps = w > NEAR_DISTANCE && Math.max(Math.abs(x), Math.abs(y)) <= guardBand * w;
      points[to] = snaps ? Math.round(x / w / step) * step : x;
      points[to + 1] = snaps ? Math.round(y / w / step) * step : y;
      points[to + 2] = snaps ? 1 : w;
      points[to + 3] = snaps ? 1 / w : 1;
    }
    this.bin();
  }

  /** Visits the quads of the triangles that show one of `faces`, in the mesh's order. */
  rasterize(window: Window, faces: number, visitor: Visitor): void {
    const { bands, chunks } = this;
    const { band } = window;
    for (let chunk = 0; chunk * 2 < chunks.length; chunk++) {
      if (band < chunks[chunk * 2]! || band >= chunks[chunk * 2 + 1]!) continue;
      const end = Math.min((chunk + 1) * CHUNK, this.faces.length);
      for (let i = chunk * CHUNK; i < end; i++)
        if (band >= bands[i * 2]! && band < bands[i * 2 + 1]! && this.faces[i]! & faces)
          this.cover(i, window, visitor);
    }
  }

  private bin(): void {
    const { bands, chunks, faces, box } = this;
    const { width, height, bandHeight } = this.viewport;
    for (let i = 0; i < faces.length; i++) {
      const chunk = Math.floor(i / CHUNK) * 2;
      if (i % CHUNK === 0) chunks.fill(0xffff, chunk, chunk + 1).fill(0, chunk + 1, chunk + 2);
      this.bound(i);
      const bottom = Math.max(box[2]!, 0);
      const top = Math.min(box[3]!, height - 1);
      const isSeen =
        bottom <= top && Math.max(box[0]!, 0) <= Math.min(box[1]!, width - 1) && !this.isBehind(i);
      const area = isSeen ? this.setUp(i) : 0;
      faces[i] = area > 0 ? FRONT : area < 0 ? BACK : 0;
      if (faces[i] === 0) continue;
      bands[i * 2] = bottom / bandHeight;
      bands[i * 2 + 1] = top / bandHeight + 1;
      chunks[chunk] = Math.min(chunks[chunk]!, bands[i * 2]!);
      chunks[chunk + 1] = Math.max(chunks[chunk + 1]!, bands[i * 2 + 1]!);
    }
  }

  private isBehind(triangle: number): boolean {
    for (let corner = 0; corner < 3; corner++) {
      const at = this.indices[triangle * 3 + corner]! * 4;
      if (this.points[at + 2]! > NEAR_DISTANCE * this.points[at + 3]!) return false;
    }
    return true;
  }

  /** Fills `box`. It has no end if a vertex is behind the camera. */
  private bound(triangle: number): void {
    const { indices, points, box } = this;
    const a = indices[triangle * 3]! * 4;
    const b = indices[triangle * 3 + 1]! * 4;
    const c = indices[triangle * 3 + 2]! * 4;
    const isAhead = points[a + 2]! > 0 && points[b + 2]! > 0 && points[c + 2]! > 0;
    for (let axis = 0; axis < 2; axis++) {
      const first = points[a + axis]! / points[a + 2]!;
      const second = points[b + axis]! / points[b + 2]!;
      const third = points[c + axis]! / points[c + 2]!;
      box[axis * 2] = isAhead ? Math.ceil(Math.min(first, second, third) - 0.5) : -Infinity;
      box[axis * 2 + 1] = isAhead ? Math.floor(Math.max(first, second, third) - 0.5) : Infinity;
    }
  }

  /** Makes the edge functions, positive inside. Gives their determinant, which is positive for a front face. */
  private setUp(triangle: number): number {
    const { indices, points, edges } = this;
    for (let corner = 0; corner < 3; corner++) {
      const from = indices[triangle * 3 + ((corner + 1) % 3)]! * 4;
      const to = indices[triangle * 3 + ((corner + 2) % 3)]! * 4;
      const at = corner * 4;
      edges[at] = points[from + 1]! * points[to + 2]! - points[from + 2]! * points[to + 1]!;
      edges[at + 1] = points[from + 2]! * points[to]! - points[from]! * points[to + 2]!;
      edges[at + 2] = points[from]! * points[to + 1]! - points[from + 1]! * points[to]!;
      edges[at + 3] = points[indices[triangle * 3 + corner]! * 4 + 3]!;
    }
    const first = indices[triangle * 3]! * 4;
    const area =
      edges[0]! * points[first]! + edges[1]! * points[first + 1]! + edges[2]! * points[first + 2]!;
    if (area < 0) for (let i = 0; i < 12; i++) if (i % 4 < 3) edges[i]! *= -1;
    return area;
  }

  private cover(triangle: number, window: Window, visitor: Visitor): void {
    const { edges, box } = this;
    const { height, bandHeight } = this.viewport;
    this.bound(triangle);
    // `bin` has kept only boxes that meet the picture, so each of these fits an int.
    const left = Math.max(box[0]!, window.left) | 0;
    const right = Math.min(box[1]!, window.right - 1) | 0;
    if (left > right) return;
    const bottom = Math.max(box[2]!, window.band * bandHeight) | 0;
    const top = Math.min(box[3]!, (window.band + 1) * bandHeight - 1, height - 1) | 0;
    const area = this.setUp(triangle);
    visitor.triangle(triangle, edges, Math.abs(area), area > 0);
    for (let y = bottom & ~1; y <= top; y += 2) {
      let start = left;
      let end = right;
      for (let at = 0; at < 12 && right - left > NARROW; at += 4) {
        const slope = edges[at + 1]!;
        const crossing = -(slope * (y + (slope > 0 ? 2 : 0)) + edges[at + 2]!) / edges[at]!;
        if (edges[at]! > 0) start = Math.max(start, Math.floor(crossing) - 1);
        else if (edges[at]! < 0) end = Math.min(end, Math.ceil(crossing));
      }
      if (!(start <= end)) continue;
      for (let x = start & ~1, last = end | 0; x <= last; x += 2) {
        const covered =
          (x < right ? 0b1111 : 0b0101) &
          (y < top ? 0b1111 : 0b0011) &
          inside(edges, 0, x, y) &
          inside(edges, 4, x, y) &
          inside(edges, 8, x, y);
        if (covered !== 0) visitor.quad(x, y, covered);
      }
    }
  }
}

/** A bit for each sample of a quad that is on the inner side of an edge, by the top-left rule. */
function inside(edges: Float64Array, at: number, x: number, y: number): number {
  const across = edges[at]!;
  const up = edges[at + 1]!;
  const rest = edges[at + 2]!;
  const least = across > 0 || (across === 0 && up < 0) ? 0 : Number.MIN_VALUE;
  const left = across * (x + 0.5);
  const right = across * (x + 1.5);
  const low = up * (y + 0.5);
  const high = up * (y + 1.5);
  return (
    +(left + low + rest >= least) |
    (+(right + low + rest >= least) << 1) |
    (+(left + high + rest >= least) << 2) |
    (+(right + high + rest >= least) << 3)
  );
}
