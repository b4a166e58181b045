/** The part of a module that draws a mesh: an entry point that moves vertices, and one that shades quads. */
import type { RenderState } from "../../../grammar/effect.ts";
import type { PrimitiveName } from "../../../grammar/primitives.ts";
import type { Mesh } from "../../../targets/meshes.ts";
import type { Kernel } from "../generate.ts";
import { wordOf, type Graph, type Scope, type Value } from "../simd/graph.ts";
import { shuffle } from "../simd/lanes.ts";
import type { Memory } from "../simd/memory.ts";
import { integerOperations, primitive } from "../simd/primitives.ts";
import type { Stage, Varyings } from "../stage.ts";

/**
 * What the host writes for each quad of a batch. The weights and `isCovered` have a word for each sample, and
 * the rest only the first. The module writes the samples' colours over the first four.
 */
export const FIELD = {
  a: 0,
  b: 1,
  c: 2,
  second: 3,
  third: 4,
  x: 5,
  y: 6,
  isFront: 7,
  isCovered: 8,
};
export const FIELDS = Object.keys(FIELD).length;
/** How many quads are shaded in one call. */
export const BATCH_QUADS = 256;

const SIZES = {
  position: 3,
  localPosition: 3,
  normal: 3,
  tangent: 4,
  uv: 2,
  vertexColor: 4,
  vertexData: 4,
};
type Attribute = keyof typeof SIZES;

/** Plain data, which can be sent to another thread. */
export interface MeshLayout {
  readonly indices: Uint32Array;
  readonly vertices: number;
  /** The address of the vertices' places in the world. If it `displaces`, `displace` writes them. */
  readonly positions: number;
  readonly displaces: boolean;
  /** The address of the batch: for each tile, for each field, a word for each sample. */
  readonly batch: number;
  readonly quadsInTile: number;
  readonly state: RenderState;
  /** Whether a sample of alpha 0 is no part of the surface. */
  readonly drops: boolean;
}

export interface Builder {
  readonly graph: Graph;
  readonly memory: Memory;
  readonly stage: Stage;
  readonly quads: number;
  /** An entry point that runs `body` for each of as many tiles as the host says. */
  readonly eachTile: (body: (tile: Value) => void) => Scope;
}

export function compileMesh(
  { program, bindings }: Kernel,
  mesh: Mesh,
  { graph, memory, stage, quads, eachTile }: Builder,
): { layout: MeshLayout; entries: Record<string, Scope> } {
  const int = integerOperations(graph, "int");
  const float = (name: PrimitiveName, a: Value, b: Value): Value =>
    primitive(graph, name, "float", [a, b]);
  const vertices = mesh.position.length / 3;
  const lanes = Array.from({ length: quads * 4 }, (_, lane) => lane);

  const addresses: Partial<Record<Attribute, number>> = {};
  for (const name of Object.keys(SIZES) as Attribute[])
    if (mesh[name]) addresses[name] = memory.place(mesh[name]);
  addresses.localPosition ??= addresses.position!;

  /** Each attribute that the mesh has. `combine` makes a number of it from those of any vertices. */
  function fetch(
    op: "gather" | "broadcast",
    combine: (of: (vertex: Value) => Value) => Value,
  ): Varyings {
    const all = Object.entries(addresses).map(([name, address]) => {
      const size = SIZES[name as Attribute];
      const numbers = Array.from({ length: size }, (_, i) =>
        combine((vertex) => graph.op(op, [int("multiply", vertex, size * 4)], [address + i * 4])),
      );
      return [name, numbers];
    });
    return Object.fromEntries(all) as Varyings;
  }

  const entries: Record<string, Scope> = {};
  const displaces = program.info.displaces === true;
  if (displaces) {
    const moved = memory.allocate((vertices + lanes.length) * 12);
    entries.displace = eachTile((tile) => {
      const first = int("multiply", tile, lanes.length);
      const vertex = int("min", int("add", graph.perPixel(lanes), first), vertices - 1);
      const rest = fetch("gather", (of) => of(vertex));
      for (const [i, offset] of stage.displace(rest).entries())
        graph.store({
          kind: "scatter",
          address: int("multiply", first, 12),
          offsets: lanes.map((lane) => moved + lane * 12 + i * 4),
          value: float("add", rest.position[i]!, offset),
          target: { isRead: true },
        });
    });
    addresses.position = moved;
  }

  const ofQuad = (field: Value): Value => shuffle(graph, [0, 0, 0, 0], field);
  const length = (BATCH_QUADS / quads) * FIELDS;
  const batch = memory.array(length);
  entries.fragments = eachTile((tile) => {
    const slot = (i: number): Value => int("add", int("multiply", tile, FIELDS), i);
    const { a, b, c, second, third, x, y, isFront, isCovered } = Object.fromEntries(
      Object.entries(FIELD).map(([name, i]) => [name, memory.load(batch, length, slot(i))]),
    ) as Record<keyof typeof FIELD, Value>;
    // In this form, what all three vertices agree on stays exact.
    const varyings = fetch("broadcast", (of) => {
      const share = (vertex: Value, weight: Value): Value =>
        float("multiply", float("subtract", of(vertex), of(a)), weight);
      return float("add", of(a), float("add", share(b, second), share(c, third)));
    });
    const at = [x, y].map((corner, axis) => {
      const inQuad = graph.perPixel(lanes.map((lane) => (lane >> axis) & 1));
      return stage.centerOf(int("add", ofQuad(corner), inQuad));
    });
    for (const [i, value] of stage
      .shadeFragment(varyings, at, ofQuad(isFront), isCovered)
      .entries())
      memory.store(batch, length, slot(i), value, graph.ones);
  });

  const layout = {
    indices: mesh.indices,
    vertices,
    positions: addresses.position!,
    displaces,
    batch: wordOf(batch.address)! >>> 0,
    quadsInTile: quads,
    state: program.state,
    drops: program.info.cutout === true && bindings.output === undefined,
  };
  return { layout, entries };
}
