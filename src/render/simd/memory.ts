/** What lives in the module's memory: arrays, tables and textures. Nothing recurses, so each has one address. */
import { wordOf, type Graph, type Value } from "./graph.ts";
import { and, select } from "./lanes.ts";
import { constantOf, integerOperations, primitive } from "./primitives.ts";
import type { Texture } from "../image.ts";

/** An array or a texture. */
export interface Buffer {
  readonly address: Value;
  /** All lanes share one word for each element. Otherwise an element has a word for each pixel of a tile. */
  readonly isTable: boolean;
  /** The elements, where they never change and their values are at hand. */
  readonly elements?: readonly Value[] | undefined;
  /** Whether the code reads it from memory. */
  isRead: boolean;
}

export type Segment = readonly [address: number, data: ArrayBufferView];

/** A texture starts with these words for each level. The levels follow, each with its top row first. */
const [WIDTH, HEIGHT, IS_FLOAT, START] = [0, 1, 2, 3];
const [LEVEL_WORDS, MOST_LEVELS] = [4, 32];
export const TEXTURE_HEADER = MOST_LEVELS * LEVEL_WORDS * 4;

/** Without data, it is of floats that the module draws itself. */
type Level = Omit<Texture, "data"> & Partial<Texture>;

export class Memory {
  /** What it holds at the start. */
  readonly segments: Segment[] = [];
  size = 0;
  /** The bytes in an array's element. */
  private readonly stride: number;
  private readonly graph: Graph;

  constructor(graph: Graph, quads: number) {
    this.graph = graph;
    this.stride = 16 * quads;
  }

  allocate(bytes: number): number {
    // A pair of quads must not straddle two cache lines.
    const alignment = bytes < 32 ? 8 : 32;
    const address = Math.ceil(this.size / alignment) * alignment;
    this.size = address + bytes;
    return address;
  }

  place(data: ArrayBufferView): number {
    const address = this.allocate(data.byteLength);
    this.segments.push([address, data]);
    return address;
  }

  array(length: number, elements?: readonly Value[]): Buffer {
    const address = this.graph.constant(this.allocate(length * this.stride) | 0);
    return { address, isTable: false, elements, isRead: false };
  }

  /** An array that starts with these elements. `isFixed` says that nothing stores to it later. */
  arrayOf(elements: readonly Value[], isFixed: boolean): Buffer {
    const { graph } = this;
    if (isFixed && elements.every((element) => wordOf(element) !== undefined))
      return this.table(elements);
    const array = this.array(elements.length, isFixed ? elements : undefined);
    for (const [i, element] of elements.entries())
      this.store(array, elements.length, graph.constant(i), element, graph.ones);
    return array;
  }

  /** Takes constants. */
  table(elements: readonly Value[]): Buffer {
    const address = this.place(Int32Array.from(elements, (element) => wordOf(element)!));
    return { address: this.graph.constant(address | 0), isTable: true, elements, isRead: true };
  }

  texture(levels: readonly Level[]): Buffer {
    const address = this.allocate(TEXTURE_HEADER);
    const records = levels.map(({ width, height, data }) => {
      const start = this.size;
      this.size += data?.byteLength ?? width * height * 16;
      if (data) this.segments.push([start, data]);
      return [width, height, data instanceof Uint8Array ? 0 : -1, start | 0];
    });
    // A lane that is not running may ask for any level.
    const header = Array.from({ length: MOST_LEVELS }, (_, i) => records[i] ?? records[0]!).flat();
    this.segments.push([address, Int32Array.from(header)]);
    const elements = header.map((word) => this.graph.constant(word));
    return { address: this.graph.constant(address | 0), isTable: true, elements, isRead: true };
  }

  load(buffer: Buffer, length: number, index: Value): Value {
    const at = this.within(index, this.graph.constant(length));
    const known = buffer.elements?.[wordOf(at) ?? -1];
    if (known) return known;
    buffer.isRead = true;
    const address = this.addressOf(buffer, at);
    return buffer.isTable
      ? this.graph.op("gather", [address], [0])
      : this.graph.pinned("load", [address]);
  }

  /** Changes only the lanes of `mask`. */
  store(target: Buffer, length: number, index: Value, given: Value, mask: Value): void {
    const { graph } = this;
    const address = this.addressOf(target, this.within(index, graph.constant(length)));
    const value =
      mask === graph.ones ? given : select(graph, mask, given, graph.pinned("load", [address]));
    graph.store({ kind: "store", address, value, target });
  }

  extent(texture: Buffer, axis: Value): Value {
    return this.load(texture, 2, axis);
  }

  /** Counted from the bottom left. */
  texelChannel(texture: Buffer, x: Value, y: Value, level: Value, channel: Value): Value {
    const { graph } = this;
    const int = integerOperations(graph, "uint");
    const record = int("multiply", this.within(level, graph.constant(MOST_LEVELS)), LEVEL_WORDS);
    const field = (at: number, of = record): Value =>
      this.load(texture, MOST_LEVELS * LEVEL_WORDS, int("add", of, at));
    const [width, height, isFloat] = [field(WIDTH), field(HEIGHT), field(IS_FLOAT, graph.zero)];
    const row = int("subtract", int("subtract", height, 1), this.within(y, height));
    const pixel = int("add", int("multiply", row, width), this.within(x, width));
    const bytes = int(
      "shiftLeft",
      pixel,
      select(graph, isFloat, graph.constant(4), graph.constant(2)),
    );
    const address = int(
      "add",
      int("add", bytes, field(START)),
      and(graph, isFloat, int("multiply", channel, 4)),
    );
    const word = graph.op("gather", [address], [0]);
    const byte = int("bitAnd", int("shiftRight", word, int("multiply", channel, 8)), 255);
    const whole = primitive(graph, "convert", "int", [byte], "float");
    const share = primitive(graph, "divide", "float", [whole, constantOf(graph, "float", 255)]);
    return select(graph, isFloat, word, share);
  }

  /** The guards hold an index within its array only in the lanes that are running. */
  private within(index: Value, length: Value): Value {
    const last = primitive(this.graph, "subtract", "uint", [length, this.graph.constant(1)]);
    return primitive(this.graph, "min", "uint", [index, last]);
  }

  private addressOf({ address, isTable }: Buffer, index: Value): Value {
    const { graph } = this;
    const offset = primitive(graph, "multiply", "uint", [
      index,
      graph.constant(isTable ? 4 : this.stride),
    ]);
    return primitive(graph, "add", "uint", [offset, address]);
  }
}
