/** Draws a mesh into a strip of samples, as a GPU does: depth test, shading in batches of quads, and blending. */
import { NEAR_DISTANCE } from "../../../targets/scene.ts";
import type { Compiled } from "../compile.ts";
import { BATCH_QUADS, FIELD, FIELDS, type MeshLayout } from "./compile.ts";
import { stack } from "./layers.ts";
import { BACK, FRONT, Rasterizer, type Visitor } from "./rasterize.ts";

/** Runs one of the module's entry points for that many tiles. */
export type Run = (entry: "displace" | "fragments", tiles: number) => void;

export class MeshPainter implements Visitor {
  private readonly compiled: Compiled;
  private readonly layout: MeshLayout;
  private readonly run: Run;
  private readonly rasterizer: Rasterizer;
  private readonly positions: Float32Array;
  private readonly ints: Int32Array;
  private readonly floats: Float32Array;
  /** The strip's samples, the top row first: their colours, one over their depths, and the triangles at those depths. */
  private readonly colors: Float32Array;
  private readonly nearness: Float64Array;
  private readonly owners: Int32Array;
  /** For each quad of the batch, where its first field is, and its triangle. */
  private readonly slots: Int32Array;
  private readonly triangles = new Int32Array(BATCH_QUADS);
  /** For each sample of the batch, its place in the strip or -1, and one over its depth. */
  private readonly places = new Int32Array(BATCH_QUADS * 4);
  private readonly pending = new Float64Array(BATCH_QUADS * 4);
  private count = 0;
  /** Added to a sample's x less its y times the strip's width, it gives its place in the strip. */
  private origin = 0;
  private isProjected = false;
  /** The triangle that is being covered. */
  private readonly current = { triangle: 0, edges: new Float64Array(), area: 0.5, isFront: true };

  constructor(compiled: Compiled, buffer: ArrayBuffer, run: Run) {
    const { width, height, samples, strip } = compiled;
    const { layout, layers, elevation } = compiled.mesh!;
    const size = strip.width * strip.height * samples ** 2;
    this.compiled = compiled;
    this.layout = layout;
    this.run = run;
    this.rasterizer = new Rasterizer(layout.indices, layout.vertices, {
      width: width * samples,
      height: height * samples,
      bandHeight: strip.height * samples,
      elevation,
    });
    this.positions = new Float32Array(buffer, layout.positions, layout.vertices * 3);
    this.ints = new Int32Array(buffer, layout.batch, BATCH_QUADS * 4 * FIELDS);
    this.floats = new Float32Array(buffer, layout.batch, this.ints.length);
    this.colors = new Float32Array(buffer, layers, size * 4);
    this.nearness = new Float64Array(size);
    this.owners = new Int32Array(size);
    this.slots = Int32Array.from({ length: BATCH_QUADS }, (_, quad) => {
      const inTile = quad % layout.quadsInTile;
      return ((quad - inTile) * FIELDS + inTile) * 4;
    });
  }

  /** Call it before a frame's first strip. */
  begin(): void {
    const { displaces, vertices, quadsInTile } = this.layout;
    if (displaces) this.run("displace", Math.ceil(vertices / (quadsInTile * 4)));
    if (displaces || !this.isProjected) this.rasterizer.project(this.positions);
    this.isProjected = true;
  }

  /** `left` and `columns` are in pixels. */
  paint(band: number, left: number, columns: number): void {
    const { samples, strip } = this.compiled;
    const { sides, writesDepth } = this.layout.state;
    const window = { left: left * samples, right: (left + columns) * samples, band };
    this.origin = ((band + 1) * strip.height * samples - 1) * strip.width * samples - window.left;
    this.colors.fill(0);
    this.nearness.fill(0);
    // A solid surface is the same in any order, and its front hides most of its back before that is shaded.
    const passes = sides === "front" ? [FRONT] : writesDepth ? [FRONT, BACK] : [BACK, FRONT];
    for (const faces of passes) {
      this.rasterizer.rasterize(window, faces, this);
      this.flush();
    }
  }

  triangle(
    triangle: number,
    edges: Float64Array<ArrayBuffer>,
    area: number,
    isFront: boolean,
  ): void {
    const { current } = this;
    current.triangle = triangle;
    current.edges = edges;
    current.area = area;
    current.isFront = isFront;
  }

  quad(x: number, y: number, covered: number): void {
    const { ints, floats, places, pending, count } = this;
    const { triangle, edges, area, isFront } = this.current;
    const { indices, quadsInTile, drops, state } = this.layout;
    const { samples, strip } = this.compiled;
    const stride = strip.width * samples;
    const step = quadsInTile * 4;
    const at = this.slots[count]!;
    let isSeen = false;
    for (let lane = 0; lane < 4; lane++) {
      const across = x + (lane & 1) + 0.5;
      const up = y + (lane >> 1) + 0.5;
      const first = (edges[0]! * across + edges[1]! * up + edges[2]!) * edges[3]!;
      const second = (edges[4]! * across + edges[5]! * up + edges[6]!) * edges[7]!;
      const third = (edges[8]! * across + edges[9]! * up + edges[10]!) * edges[11]!;
      const sum = first + second + third;
      floats[at + FIELD.second * step + lane] = second / sum;
      floats[at + FIELD.third * step + lane] = third / sum;
      const own = (pending[count * 4 + lane] = sum / area);
      const place = this.origin + x + (lane & 1) - (y + (lane >> 1)) * stride;
      const passes =
        (covered & (1 << lane)) !== 0 &&
        own <= 1 / NEAR_DISTANCE &&
        this.isNearest(place, own, triangle);
      places[count * 4 + lane] = passes ? place : -1;
      ints[at + FIELD.isCovered * step + lane] = passes ? -1 : 0;
      // Where nothing is dropped, depth need not wait for the colour.
      if (passes && state.writesDepth && !drops) this.claim(place, own, triangle);
      isSeen ||= passes;
    }
    if (!isSeen) return;
    this.triangles[count] = triangle;
    ints[at + FIELD.a * step] = indices[triangle * 3]!;
    ints[at + FIELD.b * step] = indices[triangle * 3 + 1]!;
    ints[at + FIELD.c * step] = indices[triangle * 3 + 2]!;
    ints[at + FIELD.x * step] = x;
    ints[at + FIELD.y * step] = y;
    ints[at + FIELD.isFront * step] = isFront ? -1 : 0;
    if (++this.count === BATCH_QUADS) this.flush();
  }

  /** Of two triangles at one depth, the later in the mesh shows. */
  private isNearest(place: number, own: number, triangle: number): boolean {
    const known = this.nearness[place]!;
    return own > known || (own === known && triangle >= this.owners[place]!);
  }

  private claim(place: number, own: number, triangle: number): void {
    this.nearness[place] = own;
    this.owners[place] = triangle;
  }

  private flush(): void {
    const { ints, floats, colors, slots, triangles, places, pending, count } = this;
    const { quadsInTile, drops, state } = this.layout;
    if (count === 0) return;
    const step = quadsInTile * 4;
    // The rest of the last tile holds colours where it should have vertices.
    for (let quad = count; quad % quadsInTile > 0; quad++)
      for (let field = 0, at = slots[quad]!; field < FIELDS; field++, at += step)
        ints.fill(0, at, at + 4);
    this.count = 0;
    this.run("fragments", Math.ceil(count / quadsInTile));

    const most = this.compiled.depth < 32 ? 1 : Infinity;
    const { blend, writesDepth } = state;
    for (let i = 0; i < count * 4; i++) {
      const place = places[i]!;
      if (place < 0) continue;
      const at = slots[i >> 2]! + (i & 3);
      if (drops && !(floats[at + 3 * step]! >= 0.5)) continue;
      if (writesDepth) {
        if (!this.isNearest(place, pending[i]!, triangles[i >> 2]!)) continue;
        this.claim(place, pending[i]!, triangles[i >> 2]!);
      }
      stack(colors, place * 4, floats, at, step, blend, most);
    }
  }
}
