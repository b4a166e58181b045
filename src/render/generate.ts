/** Puts a checked program on the stage, as one lowered kernel for its picture and one for each buffer. */
import { bufferSizeOf, renderStateOf } from "../../grammar/effect.ts";
import { Refusal } from "../../grammar/problems.ts";
import { VEC2, VEC4 } from "../../grammar/types.ts";
import type { Mesh } from "../../targets/meshes.ts";
import { showsInside, type Scene } from "../../targets/scene.ts";
import { eyeOf, meshOf } from "../../targets/shapes.ts";
import { bufferEntry } from "../../targets/host.ts";
import { blame, functionsOf } from "../ir/functions.ts";
import type { Module } from "../ir/ir.ts";
import { FALSE, TRUE, constant } from "../ir/nodes.ts";
import { drawOutput } from "../link/outputs.ts";
import { prepare, type LowerOptions } from "../lower/lower.ts";
import { withBackdrop, type Viewpoint } from "./backdrop.ts";
import type { Texture } from "./image.ts";
import { scalarize } from "./lower.ts";
import { STEPS } from "./simd/emit.ts";
import type { Site } from "./simd/target.ts";
import { bindSurroundings, type Surroundings } from "./surroundings.ts";

type ByName<Value> = Readonly<Record<string, Value>> | undefined;

/** What stays the same for every pixel of every frame. */
export interface Bindings extends Surroundings {
  readonly scene: Scene;
  /** What carries the effect, in place of the scene's shape. */
  readonly mesh?: Mesh | undefined;
  /** The `output` whose raw numbers to draw, in place of the colour. */
  readonly output?: string | undefined;
  /** Parameters, as a host would set them. Colours are sRGB, and an array is one flat list. */
  readonly values?: ByName<readonly number[]>;
  readonly textures?: ByName<Texture>;
  readonly mouse?: readonly number[] | undefined;
  readonly pressed?: boolean | undefined;
  /** Each buffer's width and height, which `generate` works out. */
  readonly buffers?: ByName<readonly [number, number]>;
}

/** A lowered program and its bindings, which `compile.ts` makes into a module. */
export interface Kernel {
  readonly program: Module;
  /** They have a mesh wherever triangles are to be drawn. */
  readonly bindings: Bindings;
  /** Whether the picture shows the stage's backdrop, and so is opaque. */
  readonly hasBackdrop: boolean;
  /** What draws each of the program's buffers. */
  readonly steps: readonly Kernel[];
}

export interface Generated {
  readonly kernel: Kernel;
  /** Says where in the source a pixel ran out of steps. */
  readonly explain: (overrun: Overrun) => Refusal;
}

/** Thrown when a pixel has taken all its steps. */
export class Overrun extends Error {
  readonly site: Site;

  constructor(site: Site) {
    super("a pixel ran out of steps");
    this.site = site;
  }
}

/** The plane and the sphere are met exactly by each pixel's ray, unless they move or their far side can show. */
function triangles({ info }: Module, { scene, mesh }: Bindings): Mesh | undefined {
  const isExact =
    !info.displaces && (scene.on === "plane" || (scene.on === "sphere" && !showsInside(info)));
  return mesh ?? (isExact ? undefined : meshOf(scene, info.displaces));
}

function viewpointOf(scene: Scene): Viewpoint {
  const size = constant(VEC2, [scene.width, scene.height]);
  return [size, constant(VEC4, eyeOf(scene)), scene.on === "ground" ? TRUE : FALSE];
}

/** Raw numbers do not blend: the nearest surface gives them. */
function withOutput(checked: Module, name: string): Module {
  const state = { ...checked.state, blend: "replace", writesDepth: true } as const;
  return { ...drawOutput(checked, name), state };
}

/** Takes a checked program. */
export function generate(checked: Module, given: Bindings, options: LowerOptions = {}): Generated {
  const { buffers = [], kind, name, doc, parameters } = checked.info;
  const { width, height, time } = given.scene;
  const sizes = buffers.map((buffer) => bufferSizeOf(buffer, [width, height]));
  const sized = {
    ...given,
    buffers: Object.fromEntries(buffers.map((buffer, i) => [buffer.name, sizes[i]!])),
  };
  const stepEntries = buffers.map((buffer) =>
    checked.entryPoints.find((entry) => entry.name === bufferEntry(buffer.name))!,
  );
  const steps = stepEntries.map((entry, i) => {
    const [across, up] = sizes[i]!;
    const info = { name, doc, kind, parameters, buffers, blend: "normal", opaque: true } as const;
    const step = { ...checked, info, state: renderStateOf(info), entryPoints: [entry] };
    const scene = { width: across, height: up, time, on: "plane" } as const;
    const mouse = given.mouse && [
      (given.mouse[0]! * across) / width,
      (given.mouse[1]! * up) / height,
    ];
    return kernelOf(step, { ...sized, scene, mouse, mesh: undefined, output: undefined }, options);
  });
  const entryPoints = checked.entryPoints.filter((entry) => !stepEntries.includes(entry));
  const kernel = { ...kernelOf({ ...checked, entryPoints }, sized, options), steps };
  return {
    kernel,
    explain({ site: { kind: site, fn, span } }) {
      const limit = `after ${STEPS.toLocaleString("en")} operations on one pixel`;
      const [what, hint] =
        site === "function"
          ? ["this function had not finished", "call a function once and keep its result"]
          : ["this loop had not ended", "see that it ends for every pixel"];
      const { program } = steps.find((step) => functionsOf(step.program).includes(fn)) ?? kernel;
      return new Refusal("endless", blame(program, fn, span), `${what} ${limit}`, { hint });
    },
  };
}

function kernelOf(checked: Module, given: Bindings, options: LowerOptions): Kernel {
  const { scene, output } = given;
  const staged = scene.backdrop ? withBackdrop(checked, viewpointOf(scene)) : checked;
  const drawn = output === undefined ? staged : withOutput(staged, output);
  const { program: bound, textures } = bindSurroundings(drawn, scene, given);
  const program = scalarize(prepare(bound, options), options.inspect);
  const bindings = {
    ...given,
    mesh: triangles(checked, given),
    textures: { ...given.textures, ...textures },
  };
  const hasBackdrop = Boolean(scene.backdrop && checked.info.readsScene) && output === undefined;
  return { program, bindings, hasBackdrop, steps: [] };
}
