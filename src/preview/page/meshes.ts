/** The stage's meshes and the user's model, as the runtime takes them. */
import { signal } from "@preact/signals";
import { wrap } from "comlink";
import type { Mesh } from "../../../targets/meshes.ts";
import { sceneFor } from "../../../targets/scene.ts";
import { meshOf } from "../../../targets/shapes.ts";
import type { Effect, Mesh as Triangles, Playback } from "../../web/index.ts";
import { trianglesOf } from "../../web/stage.ts";
import { changeView } from "./document/current.ts";
import { warn } from "./messages.ts";
import type { ModelReader } from "./model-worker.ts";
import workerScript from "./model-worker.ts?bundled";
import type { Staging } from "./staged.ts";

/** It lasts as long as the page, whatever document is open. */
export const model = signal<Triangles | undefined>();

const shapes = new Map<string, Triangles>();

export function meshFor({ on }: Staging): Playback["on"] {
  if (on === "plane" || on === "sphere") return on;
  if (on === "model") return model.peek()!;
  if (!shapes.has(on)) shapes.set(on, trianglesOf(meshOf(sceneFor("surface", { on }))));
  return shapes.get(on)!;
}

/** The effect with the attributes turned on that only some meshes have. */
export function withMeshAttributes(mesh: Playback["on"], effect: Effect): Effect {
  if (typeof mesh === "string") return effect;
  const macros = Object.entries({ a_color: "SPANGLE_VERTEX_COLOR", a_data: "SPANGLE_VERTEX_DATA" });
  const lines = macros.map(([name, macro]) => (name in mesh ? `#define ${macro}\n` : "")).join("");
  const [head, vertex] = [effect.glsl.head, effect.glsl.vertex!].map((text) =>
    text.replace("\n", `\n${lines}`),
  );
  return { ...effect, glsl: { ...effect.glsl, head: head!, vertex: vertex! } };
}

export function isModel({ name }: File): boolean {
  return /\.(glb|gltf)$/i.test(name);
}

/** `files` are a model and any buffers that it names. */
export async function takeModel(files: readonly File[]): Promise<void> {
  const own = files.find(isModel)!;
  const url = URL.createObjectURL(new Blob([workerScript]));
  const worker = new Worker(url);
  try {
    model.value = trianglesOf(await wrap<ModelReader>(worker).read(own, files));
    changeView({ on: "model" });
  } catch (error) {
    warn(`Cannot read the model ${own.name}: ${(error as Error).message}`);
  } finally {
    worker.terminate();
    URL.revokeObjectURL(url);
  }
}

/** The model of `spangle preview --on`, whose arrays come as the parts of a form. */
export async function fetchModel(): Promise<void> {
  const response = await fetch("model");
  if (!response.ok) return warn(await response.text());
  const arrays = Array.from(await response.formData(), async ([name, part]) => {
    const bytes = await (part as File).arrayBuffer();
    return [name, new (name === "indices" ? Uint32Array : Float32Array)(bytes)];
  });
  model.value = trianglesOf(Object.fromEntries(await Promise.all(arrays)) as Mesh);
}
