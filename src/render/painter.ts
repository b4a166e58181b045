/** Runs a module on one thread. A pixel never depends on which other rows the thread has drawn. */
import { splitTime } from "../../targets/scene.ts";
import { bytesOf } from "../images/picture.ts";
import { INPUTS, type Compiled } from "./compile.ts";
import { MeshPainter } from "./mesh/painter.ts";
import type { Drawing } from "./schedule.ts";
import { STEPS } from "./simd/emit.ts";
import { PAGE_BYTES } from "./simd/wasm.ts";

type Exports = Readonly<
  Record<"frame" | "shade" | "resolve" | "displace" | "fragments", () => void>
>;

/** A picture is drawn in bands, counted from the bottom, as a GPU's quads are. */
export function bandsOf({ height, strip }: Compiled): number {
  return Math.ceil(height / strip.height);
}

export class Painter {
  private readonly compiled: Compiled;
  private readonly exports: Exports;
  private readonly bytes: Uint8Array;
  private readonly ints: Int32Array;
  private readonly floats: Float32Array;
  private readonly mesh: MeshPainter | undefined;
  private serial: number | undefined;
  private frames = 0;

  constructor(compiled: Compiled) {
    const pages = Math.ceil(compiled.memorySize / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.compiled = compiled;
    this.bytes = new Uint8Array(memory.buffer);
    this.ints = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
    for (const [address, data] of compiled.segments) this.bytes.set(bytesOf(data), address);
    this.exports = new WebAssembly.Instance(compiled.module, { host: { memory } })
      .exports as Exports;
    this.mesh =
      compiled.mesh &&
      new MeshPainter(compiled, memory.buffer, (entry, tiles) => {
        this.fill(this.ints, "columns", [tiles]);
        this.exports[entry]();
      });
  }

  /** Draws one band into a whole picture. If a pixel runs out of steps, gives the site at fault. */
  paint(band: number, drawing: Drawing): number | undefined {
    const { width, strip, fuel } = this.compiled;
    const picture = drawing.pixels;
    try {
      if (drawing.serial !== this.serial) this.begin(drawing);
      for (let left = 0; left < width; left += strip.width)
        this.paintStrip(left, band * strip.height, bytesOf(picture));
      return undefined;
    } catch (error) {
      if (this.ints[fuel / 4]! >= 0) throw error;
      return this.culprit();
    }
  }

  private begin({ serial, time, buffers }: Drawing): void {
    this.serial = serial;
    for (const [name, address] of this.compiled.buffers)
      this.bytes.set(bytesOf(buffers.get(name)!), address);
    this.fill(this.floats, "time", [time, ...splitTime(time)]);
    this.fill(this.ints, "serial", [++this.frames]);
    this.exports.frame();
    this.mesh?.begin();
  }

  private paintStrip(left: number, bottom: number, picture: Uint8Array): void {
    const { width, height, samples, depth, strip } = this.compiled;
    const columns = Math.min(width - left, strip.width);
    this.mesh?.paint(bottom / strip.height, left, columns);
    for (let row = 0; row < samples * strip.height; row += strip.height) {
      this.fill(this.ints, "left", [left * samples, bottom * samples, row, columns * samples]);
      this.exports.shade();
    }
    if (samples > 1) {
      this.fill(this.ints, "left", [0, 0, 0, columns]);
      this.exports.resolve();
    }
    const pixelBytes = depth / 2;
    for (let row = 0; row < Math.min(strip.height, height - bottom); row++) {
      const from = strip.address + (strip.height - 1 - row) * strip.width * pixelBytes;
      const to = ((height - 1 - bottom - row) * width + left) * pixelBytes;
      picture.set(this.bytes.subarray(from, from + columns * pixelBytes), to);
    }
  }

  /** Sets the inputs from `first` on. */
  private fill(
    view: Int32Array | Float32Array,
    first: (typeof INPUTS)[number],
    numbers: number[],
  ): void {
    const start = INPUTS.indexOf(first) * 4;
    numbers.forEach((number, i) => view.fill(number, start + i * 4, start + i * 4 + 4));
  }

  /** The innermost running site that took most of the steps by itself, or else the outermost. */
  private culprit(): number {
    const { fuel, siteCount } = this.compiled;
    const onEntry = this.ints.subarray(fuel / 4 + 1, fuel / 4 + 1 + siteCount);
    const descending = onEntry.toSorted().reverse();
    return onEntry.indexOf(descending.findLast((left) => left > STEPS / 2) ?? descending[0]!);
  }
}
