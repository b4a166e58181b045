/**
 * Builds the WebAssembly module for a job: the stage, the program and the conversion to the frame's
 * depth, inside a loop along one row of tiles.
 */
import { Refusal } from "../../grammar/problems.ts";
import { BOOL, FLOAT, INT, IVEC2, TEXTURE, VEC4 } from "../../grammar/types.ts";
import type { Scene, Triple } from "../../targets/scene.ts";
import { shadeOf } from "../ir/module.ts";
import type { Kernel } from "./generate.ts";
import type { Depth } from "./image.ts";
import { compileMesh, type MeshLayout } from "./mesh/compile.ts";
import { emit } from "./simd/emit.ts";
import { Graph, wordOf, type Scope, type Value } from "./simd/graph.ts";
import { and } from "./simd/lanes.ts";
import { Memory, TEXTURE_HEADER, type Buffer, type Segment } from "./simd/memory.ts";
import { integerOperations, primitive } from "./simd/primitives.ts";
import { Sizes } from "./simd/sizes.ts";
import type { Site } from "./simd/target.ts";
import { Stage, type Argument } from "./stage.ts";

export interface Job {
  readonly kernel: Kernel;
  readonly scene: Scene;
  /** How many samples a pixel has along each side. */
  readonly samples: number;
  /** The sRGB colour that the result meets, by the effect's blend. Without one it keeps its alpha. */
  readonly background?: Triple | undefined;
}

/** How code is traded against the time to compile it. Every tuning draws the same bits. */
export interface Tuning {
  /** The size of a tile, whose pixels run together. Both are even. */
  readonly tile: readonly [width: number, height: number];
  /** The most instructions that a loop may be unrolled to. */
  readonly unrolling: number;
  /** Whether a tile reuses what earlier tiles have worked out. */
  readonly memoizes: boolean;
}

export const QUICK_TO_COMPILE: Tuning = { tile: [2, 2], unrolling: 0, memoizes: false };
export const QUICK_TO_DRAW: Tuning = { tile: [4, 4], unrolling: 2000, memoizes: true };

/** The vectors that the host fills before a call, in the order in which memory starts with them. */
export const INPUTS = [
  "time",
  "wholeTime",
  "restOfTime",
  "serial",
  "left",
  "bottom",
  "row",
  "columns",
] as const;

/** A module and its layout, as plain data that can be sent to another thread. */
export interface Compiled {
  /** It exports `frame`, `shade` and, with more than one sample, `resolve`. For a mesh, see `mesh/compile.ts`. */
  readonly module: WebAssembly.Module;
  readonly memorySize: number;
  readonly segments: readonly Segment[];
  readonly width: number;
  readonly height: number;
  readonly samples: number;
  readonly depth: Depth;
  /** The pixels that are drawn at a time, the top row first. It is one tile high. */
  readonly strip: { readonly address: number; readonly width: number; readonly height: number };
  /** Whether a tile has quads that an engine can run as one. See `pairs.ts`. */
  readonly hasPairs: boolean;
  /** See `Layout`. */
  readonly fuel: number;
  readonly siteCount: number;
  /** Where the pixels of each buffer that it reads go. */
  readonly buffers: readonly (readonly [name: string, address: number])[];
  /** Where triangles are drawn. `shade` then takes each sample's colour from the address `layers`. */
  readonly mesh:
    | { readonly layout: MeshLayout; readonly layers: number; readonly elevation: number }
    | undefined;
}

/** The most samples across a strip. */
const STRIP_SAMPLES = 4096;
/** With fewer samples than this in all frames, or more instructions, larger code costs more than it saves. */
const [FEW_SAMPLES, MANY_INSTRUCTIONS] = [2 ** 18, 50_000];
const MOST_MEMORY = 2 ** 32;

function pixelsOf(texture: Buffer): number {
  return (wordOf(texture.address)! >>> 0) + TEXTURE_HEADER;
}

/** `work` is the number of frames that it will draw, or else the tuning to use. */
export function compile(
  job: Job,
  depth: Depth,
  work: number | Tuning,
): { compiled: Compiled; sites: readonly Site[] } {
  const { kernel, scene, samples, background } = job;
  const entry = shadeOf(kernel.program);
  const { width, height } = scene;
  const { mesh } = kernel.bindings;
  const sizes = new Sizes(kernel.program);
  const isSmallJob = (frames: number): boolean =>
    frames * width * height * samples ** 2 < FEW_SAMPLES || sizes.total > MANY_INSTRUCTIONS;
  const { tile, unrolling, memoizes } =
    typeof work !== "number" ? work : isSmallJob(work) ? QUICK_TO_COMPILE : QUICK_TO_DRAW;
  const quads = (tile[0] * tile[1]) / 4;

  const graph = new Graph();
  const memory = new Memory(graph, quads);
  memory.allocate(INPUTS.length * 16);
  const input = (name: (typeof INPUTS)[number]): Value =>
    graph.input(INPUTS.indexOf(name) * 16, graph.scope);
  const clock = [input("time"), input("wholeTime"), input("restOfTime")];
  const stage = new Stage(kernel, samples, clock, { graph, memory, sizes, unrolling });
  const int = integerOperations(graph, "int");

  /** An entry point that counts up to the input `columns`. `begin` gives what to do at each count. */
  function countingLoop(step: number, begin: () => (count: Value) => void): Scope {
    const { flow } = stage.translator;
    const scope = graph.open("function");
    const body = begin();
    const [columns, count] = [input("columns"), flow.cell(graph.zero)];
    flow.loop({
      site: undefined,
      cells: [count],
      breaks: false,
      returns: false,
      isEndless: false,
      condition: () => primitive(graph, "lessThan", "int", [flow.get(count), columns], "bool"),
      body() {
        body(flow.get(count));
        flow.set(count, int("add", flow.get(count), step));
      },
    });
    graph.close();
    stage.finish();
    return scope;
  }

  /** An entry point, which stores the words for each point of one row of tiles. `inStrip` is from the strip's corner. */
  function alongRow(
    target: Compiled["strip"],
    wordsAt: (x: Value, y: Value, inStrip: Value[]) => Value[],
  ): Scope {
    const corners = Array.from({ length: quads * 4 }, (_, lane) => {
      const across = (lane >> 2) * 2;
      return [
        (across % tile[0]) + (lane & 1),
        Math.floor(across / tile[0]) * 2 + ((lane >> 1) & 1),
      ] as const;
    });
    return countingLoop(tile[0], () => {
      const firstRow = input("row");
      const y = int("add", graph.perPixel(corners.map(([, up]) => up)), firstRow);
      const place = { left: input("left"), bottom: input("bottom") };
      return (left) => {
        const x = int("add", graph.perPixel(corners.map(([across]) => across)), left);
        const words = wordsAt(int("add", x, place.left), int("add", y, place.bottom), [x, y]);
        const row = int("subtract", graph.constant(target.height - tile[1]), firstRow);
        const pixel = int("add", int("multiply", row, target.width), left);
        const address = int("multiply", pixel, words.length * 4);
        for (const [i, value] of words.entries()) {
          const offsets = corners.map(
            ([across, up]) =>
              target.address +
              (((tile[1] - 1 - up) * target.width + across) * words.length + i) * 4,
          );
          graph.store({ kind: "scatter", address, offsets, value, target: { isRead: true } });
        }
      };
    });
  }

  function shade(x: Value, y: Value, inStrip: Value[]): Value[] {
    const isWithin = (at: Value, size: number, step: number): Value =>
      size % step === 0
        ? graph.ones
        : primitive(graph, "lessThan", "int", [at, graph.constant(size)], "bool");
    const wanted = and(
      graph,
      isWithin(x, width * samples, tile[0]),
      isWithin(y, height * samples, tile[1] * samples),
    );
    const at = [stage.centerOf(x), stage.centerOf(y)];
    const color = layers
      ? [0, 1, 2, 3].map((channel) =>
          memory.texelChannel(
            layers,
            inStrip[0]!,
            inStrip[1]!,
            graph.zero,
            graph.constant(channel),
          ),
        )
      : stage.shade(at[0]!, at[1]!, wanted);
    return kernel.hasBackdrop ? over(color, stage.backdrop(at)) : color;
  }

  const clamps = [BOOL, Number(depth < 32)] as const;
  function over(result: readonly Value[], behind: readonly (Value | number)[]): Value[] {
    return stage.over(stage.call("covering", [VEC4, ...result], clamps), behind);
  }

  function pack(result: readonly Value[]): Value[] {
    const color = background && !kernel.hasBackdrop ? over(result, background) : result;
    if (depth === 32)
      return color.map((x) => primitive(graph, "floatBitsToInt", "float", [x], "int"));
    const words: Value[] = [];
    for (const [i, level] of stage
      .call("quantize", [VEC4, ...color], [FLOAT, 2 ** depth - 1])
      .entries()) {
      const at = (i * depth) >> 5;
      words[at] = int("bitOr", words[at] ?? graph.zero, int("shiftLeft", level, (i * depth) & 31));
    }
    return words;
  }

  const across = Math.ceil(Math.min(width, STRIP_SAMPLES / samples) / tile[0]) * tile[0];
  const strip = {
    address: memory.allocate((across * tile[1] * depth) / 2),
    width: across,
    height: tile[1],
  };
  const size = { width: strip.width * samples, height: strip.height * samples };
  const layers = mesh && memory.texture([size]);
  const eachTile = (body: (tile: Value) => void): Scope => countingLoop(1, () => body);
  const meshed = mesh && compileMesh(kernel, mesh, { graph, memory, stage, quads, eachTile });
  const entries: Record<string, Scope> = { frame: graph.frame, ...meshed?.entries };
  if (samples === 1) entries.shade = alongRow(strip, (...place) => pack(shade(...place)));
  else {
    const texture = memory.texture([size]);
    entries.shade = alongRow({ ...size, address: pixelsOf(texture) }, shade);
    const output = kernel.program.info.outputs?.find(({ name }) => name === kernel.bindings.output);
    entries.resolve = alongRow(strip, (x, y) => {
      const args: Argument[] = [
        [TEXTURE, texture],
        [IVEC2, x, y],
        [INT, samples],
      ];
      return pack(
        output?.kind === "vec4"
          ? stage.call("resolveNumbers", ...args)
          : stage.call("resolveSamples", ...args, clamps),
      );
    });
  }

  const { sites } = stage;
  const fuel = memory.allocate(4 + sites.length * 4);
  const serial = memoizes ? INPUTS.indexOf("serial") * 16 : undefined;
  const bytes = emit(graph, entries, memory, { quads, fuel, serial });
  if (memory.size > MOST_MEMORY)
    throw new Refusal("limit", entry.span, "the textures and arrays take more than 4 GiB together");
  const { size: memorySize, segments } = memory;
  const module = new WebAssembly.Module(bytes);
  const compiled = {
    module,
    memorySize,
    segments,
    width,
    height,
    samples,
    depth,
    strip,
    hasPairs: quads > 1,
    fuel,
    siteCount: sites.length,
    buffers: Array.from(stage.buffers, ([name, texture]) => [name, pixelsOf(texture)] as const),
    mesh: meshed && {
      layout: meshed.layout,
      layers: pixelsOf(layers!),
      elevation: stage.elevation,
    },
  };
  return { compiled, sites };
}
