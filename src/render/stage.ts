/** Binds a program's inputs to the host's values and to the stage of `effects/std/internal/stage.fx`. */
import type { ParameterInfo } from "../../grammar/effect.ts";
import { INPUTS, type InputName } from "../../grammar/inputs.ts";
import {
  BOOL,
  FLOAT,
  NARROW,
  TEXTURE,
  VEC2,
  VEC3,
  VEC4,
  offsetOf,
  scalarOf,
} from "../../grammar/types.ts";
import type { StructType, Type } from "../../grammar/types.ts";
import { CAMERA_DISTANCE, LIGHTS, SPHERE_RADIUS, type Triple } from "../../targets/scene.ts";
import { elevationOf, eyeOf } from "../../targets/shapes.ts";
import { LIBRARY } from "../check/library.ts";
import type { Fn, Variable } from "../ir/ir.ts";
import { moduleOf, shadeOf } from "../ir/module.ts";
import type { Kernel } from "./generate.ts";
import { formulasOf, scalarize } from "./lower.ts";
import { mipmapsOf } from "./mipmaps.ts";
import type { Graph, Value } from "./simd/graph.ts";
import { and, select } from "./simd/lanes.ts";
import type { Buffer, Memory } from "./simd/memory.ts";
import { constantOf, integerOperations, primitive } from "./simd/primitives.ts";
import type { Host, Site, Target } from "./simd/target.ts";
import { Translator } from "./simd/translate.ts";

/** An argument of a library function, with a number for each part that is constant. */
export type Argument = readonly [Type, ...(Value | Buffer | number)[]];

const scalarized = new Map<Fn, Fn>();

function given<Item>(
  all: Readonly<Record<string, Item>> | undefined,
  name: string,
): Item | undefined {
  return all && Object.hasOwn(all, name) ? all[name] : undefined;
}

type Numbers = readonly (Value | number)[];

/** What a mesh has at a vertex, or between three. */
export interface Varyings extends Record<
  "position" | "localPosition" | "normal" | "tangent" | "uv",
  Value[]
> {
  readonly vertexColor?: Value[];
  readonly vertexData?: Value[];
}

export class Stage implements Host {
  readonly samples: number;
  readonly sites: Site[] = [];
  /** Radians by which the camera and the lights rise over the origin. */
  readonly elevation: number;
  /** Those that the program reads, by name. */
  readonly buffers = new Map<string, Buffer>();
  translator: Translator;
  private readonly kernel: Kernel;
  private readonly target: Target;
  private readonly graph: Graph;
  private readonly memory: Memory;
  private readonly inputs: Partial<Record<InputName, Numbers>>;
  private readonly textures = new Map<ParameterInfo, Buffer>();

  /** `clock` is `time` and then `timeParts`. */
  constructor(
    kernel: Kernel,
    samples: number,
    clock: readonly Value[],
    target: Omit<Target, "host" | "sites">,
  ) {
    const { scene, mouse = [0, 0] } = kernel.bindings;
    this.kernel = kernel;
    this.samples = samples;
    this.elevation = (elevationOf(scene) * Math.PI) / 180;
    this.graph = target.graph;
    this.memory = target.memory;
    this.target = { ...target, host: this, sites: this.sites };
    this.translator = new Translator(this.target);
    this.inputs = {
      time: clock.slice(0, 1),
      timeParts: clock.slice(1),
      resolution: [scene.width, scene.height],
      mouse,
      vertexColor: [1, 1, 1, 1],
      vertexData: [0, 0, 0, 0],
      frontFacing: [1],
      ambient: LIGHTS.ambient,
      hostIsLinear: [0],
      pressed: [Number(kernel.bindings.pressed ?? false)],
    };
  }

  /** Call it after each entry point. The functions that one does not inline read its own inputs. */
  finish(): void {
    this.translator.finish();
    this.translator = new Translator(this.target);
  }

  /** The middle of the sample with this number along an axis, in pixels. */
  centerOf(sample: Value): Value {
    const { graph } = this;
    const int = integerOperations(graph, "int");
    const odd = int("add", int("multiply", sample, 2), 1);
    const twice = primitive(graph, "convert", "int", [odd], "float");
    return primitive(graph, "divide", "float", [
      twice,
      constantOf(graph, "float", 2 * this.samples),
    ]);
  }

  /** The program's colour at a point, in pixels. It is clear off the shape, and where `wanted` is not set. */
  shade(x: Value, y: Value, wanted: Value): Value[] {
    return this.colorAt([x, y], and(this.graph, wanted, this.locate(x, y)));
  }

  /** The same for a point of a mesh. */
  shadeFragment(varyings: Varyings, at: Value[], isFront: Value, isCovered: Value): Value[] {
    const camera = {
      camera: this.raised([0, 0, CAMERA_DISTANCE]),
      cameraBack: this.raised([0, 0, 1]),
    };
    this.bind(varyings, camera, { normal: "normal", view: "view", depth: "depth" });
    this.inputs.frontFacing = [isFront];
    return this.colorAt(at, isCovered);
  }

  /** A vertex's offset. */
  displace(vertex: Varyings): Value[] {
    this.bind(vertex, {}, { outward: "normal" });
    const { fn } = this.kernel.program.entryPoints.find(({ stage }) => stage === "vertex")!;
    return this.translator.run(fn, []);
  }

  /** What the backdrop shows at a point, in pixels. */
  backdrop(at: Value[]): Value[] {
    const { scene } = this.kernel.bindings;
    const size: Argument = [VEC2, scene.width, scene.height];
    const place: Argument = [VEC2, ...this.screenUvAt(at)];
    return this.call(
      "backdropColor",
      place,
      size,
      [VEC4, ...eyeOf(scene)],
      [BOOL, Number(scene.on === "ground")],
    );
  }

  /** Calls a function of the library, and gives each number of its result. */
  call(name: string, ...args: Argument[]): Value[] {
    return this.run(LIBRARY.support(name, ...args.map(([type]) => type)), args);
  }

  read({ host, type, component = 0 }: Variable): Value | Buffer {
    if (host!.from === "input") return this.valueOf(type, this.inputs[host!.name]![component]!);
    if (host!.from !== "parameter")
      throw new Error("the renderer binds only inputs and parameters");
    const { parameter } = host!;
    if (type === TEXTURE) return this.texture(parameter);
    const { name, element, value } = parameter;
    const whole = given(this.kernel.bindings.values, element?.of ?? name);
    const number = whole?.[(element?.index ?? 0) * value.length + component] ?? value[component]!;
    return this.valueOf<Value>(type, number);
  }

  lights(): Value[][] {
    const { distant, point } = LIGHTS;
    const sources = [
      [...this.raised(distant.towards), 0, ...distant.color],
      [...this.raised(point.position), 1, ...point.color],
    ];
    return sources.map((numbers) => numbers.map((number) => this.valueOf<Value>(FLOAT, number)));
  }

  /** The colour over an opaque one, by the program's blend. */
  over(color: readonly Value[], behind: Numbers): Value[] {
    const scene = [...behind.slice(0, 3), 1];
    return this.derive({ color, scene }, ["overScene"]).with(3, this.valueOf<Value>(FLOAT, 1));
  }

  private colorAt(at: Value[], covered: Value): Value[] {
    const { graph, translator, inputs } = this;
    const { flow } = translator;
    const entry = shadeOf(this.kernel.program);
    inputs.screenUv = this.screenUvAt(at);
    const needsHelpers = entry.uses.neighbors && covered !== graph.ones;
    const shaded = needsHelpers ? this.call("anyInQuad", [BOOL, covered])[0]! : covered;
    const color = entry.parameters.map(() => flow.cell());
    flow.branch(
      shaded,
      () => translator.run(entry, []).forEach((channel, i) => flow.set(color[i]!, channel)),
      () => {},
    );
    return color.map((cell) => select(graph, covered, flow.get(cell), graph.zero));
  }

  private screenUvAt(at: Value[]): Value[] {
    return this.call("stageScreenUv", [VEC2, ...at], [VEC2, ...this.inputs.resolution!]);
  }

  /** Binds a mesh's inputs. `wanted` has the values to work out besides, each with the input that it is. */
  private bind(
    { normal, tangent, ...own }: Varyings,
    more: Record<string, Numbers>,
    wanted: Record<string, InputName>,
  ): void {
    const { position, uv } = own;
    const known = {
      position,
      uv,
      meshNormal: normal,
      meshTangent: tangent,
      resolution: this.inputs.resolution!,
      ...more,
    };
    const results = {
      ...wanted,
      tangent: "tangent",
      bitangent: "bitangent",
      pixel: "pixel",
    } as const;
    const numbers = this.derive(known, Object.keys(results));
    Object.assign(this.inputs, own);
    for (const name of Object.values<InputName>(results))
      this.inputs[name] = numbers.splice(0, INPUTS[name].type.size);
  }

  /** The numbers of `results`, one after another, by the formulas that every host shares. */
  private derive(known: Record<string, Numbers>, results: readonly string[]): Value[] {
    const fn = formulasOf(this.kernel.program, Object.keys(known), results);
    const args = fn.parameters.flatMap(({ host, component }) =>
      host?.from === "binding" ? [this.valueOf(FLOAT, known[host.name]![component!]!)] : [],
    );
    return this.translator.run(fn, args);
  }

  private raised([x, y, z]: Triple): Triple {
    const [sin, cos] = [Math.sin(this.elevation), Math.cos(this.elevation)];
    return [x, y * cos + z * sin, z * cos - y * sin];
  }

  /** Binds the inputs that depend on the point, and gives whether it is on the shape. */
  private locate(x: Value, y: Value): Value {
    const { width, height, on } = this.kernel.bindings.scene;
    const args: Argument[] = [
      [VEC2, x, y],
      [VEC2, width, height],
      [FLOAT, CAMERA_DISTANCE],
    ];
    if (on === "sphere") args.push([FLOAT, SPHERE_RADIUS]);
    const fn = LIBRARY.support(
      on === "sphere" ? "stageSphere" : "stagePlane",
      ...args.map(([type]) => type),
    );
    const numbers = this.run(fn, args);
    const point = fn.result as StructType;
    for (const [i, { name, type }] of point.fields.entries()) {
      const start = offsetOf(point, i);
      if (i > 0) this.inputs[name as InputName] = numbers.slice(start, start + type.size);
    }
    this.inputs.localPosition = this.inputs.position!;
    this.inputs.depth = this.call("stageDepth", [VEC3, ...this.inputs.position!], args[2]!);
    return numbers[0]!;
  }

  private run(fn: Fn, args: readonly Argument[]): Value[] {
    const lowered = scalarized.getOrInsertComputed(fn, () => {
      // As an `effect`, its result is not taken for a colour to convert.
      const info = { ...this.kernel.program.info, kind: "effect" } as const;
      return shadeOf(scalarize(moduleOf(info, fn)));
    });
    const values = args.flatMap(([type, ...parts]) =>
      parts.map((part) => this.valueOf(type, part)),
    );
    return this.translator.run(lowered, values);
  }

  private valueOf<Other extends object>(type: Type, part: Other | number): Other | Value {
    const scalar = scalarOf(type)!;
    return typeof part === "number" ? constantOf(this.graph, scalar, NARROW[scalar](part)) : part;
  }

  /** A parameter without an image is one pixel of its plain colour. */
  private texture(parameter: ParameterInfo): Buffer {
    if (parameter.isBuffer) {
      const [width, height] = given(this.kernel.bindings.buffers, parameter.name)!;
      return this.buffers.getOrInsertComputed(parameter.name, () =>
        this.memory.texture([{ width, height }]),
      );
    }
    return this.textures.getOrInsertComputed(parameter, () => {
      const plain = { width: 1, height: 1, data: Float32Array.from(parameter.value) };
      const image = given(this.kernel.bindings.textures, parameter.name) ?? plain;
      const levels = parameter.sampling?.filter === "nearest" ? [image] : mipmapsOf(image);
      return this.memory.texture(levels);
    });
  }
}
