/** What the page knows, and the one loop that keeps the picture in step with the source. */
import { batch, computed, effect as react, signal } from "@preact/signals";
import { wrap } from "comlink";
import type { Diagnostic } from "../../diagnostics.ts";
import type { Manifest, ManifestParameter } from "../../web/index.ts";
import type { Images, Sources } from "../project.ts";
import type { Tuned } from "./tuning.ts";
import type { Compiler, LayerInfo } from "./worker.ts";
import workerScript from "./worker.ts?bundled";

/** A worker made from text also starts on a page that was opened as a file. */
export const compiler = wrap<Compiler>(new Worker(URL.createObjectURL(new Blob([workerScript]))));

/** Following a file through `spangle preview`, and not the playground. */
export const IS_LIVE = "live" in document.body.dataset;

export const sources = signal<Sources | undefined>();
export const text = computed(() => sources.value?.files[sources.value.name] ?? "");
export const fileName = computed(() => sources.value?.name.replace(/^.*[\\/]/, "") ?? "");
/** Those that the server read, and those that were dropped on the page. */
export const images = signal<Images>({});
export const fileProblems = signal<readonly Diagnostic[]>([]);
export const connected = signal(true);

export const tuned = signal<Tuned>({});
export const hidden = signal<readonly string[]>([]);
export const solo = signal<string | undefined>();

/** The last effect that compiled, and its layers. */
export const good = signal<Manifest | undefined>();
export const layers = signal<readonly LayerInfo[]>([]);
const compileProblems = signal<readonly Diagnostic[]>([]);
/** What the browser itself would not do. */
export const drawingError = signal("");

export const problems = computed(() => {
  const unread = sources.value && !Object.hasOwn(sources.value.files, sources.value.name);
  return [...fileProblems.value, ...(unread ? [] : compileProblems.value)];
});

/** Says for a moment that something was done. */
export const notice = signal("");
let noticeTimer = 0;

export function notify(message: string): void {
  notice.value = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.value = ""), 3500);
}

export function tunedValue(name: string): Tuned[string] | undefined {
  return Object.hasOwn(tuned.value, name) ? tuned.value[name] : undefined;
}

export function tune(name: string, value: Tuned[string] | undefined): void {
  const others = Object.entries(tuned.value).filter(([other]) => other !== name);
  tuned.value = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
}

/** The path of the image that a texture shows. */
export function imagePath({ name, path }: ManifestParameter): string | undefined {
  const given = tunedValue(name);
  return typeof given === "string" ? given : path && decodeURIComponent(path);
}

/** Only ever an image that the page already holds: a source cannot make it fetch one. */
export function imageOf(parameter: ManifestParameter): string | undefined {
  const path = imagePath(parameter);
  return path && Object.hasOwn(images.value, path) ? images.value[path] : undefined;
}

/** The effect that the tuned values were set against. */
let tunedFor: Manifest | undefined;

export function resetView(values: Tuned = {}): void {
  tunedFor = undefined;
  [tuned.value, hidden.value, solo.value] = [values, [], undefined];
}

/** A default that is edited in the source wins over the control. */
function stillTuned(next: Manifest): Tuned {
  const defaultIn = ({ parameters }: Manifest, name: string): string | undefined => {
    const parameter = parameters.find((each) => each.name === name);
    return parameter && JSON.stringify([parameter.kind, parameter.value, parameter.path]);
  };
  const kept = Object.entries(tuned.value).filter(([name]) => {
    const now = defaultIn(next, name);
    return now !== undefined && now === defaultIn(tunedFor ?? next, name);
  });
  return Object.fromEntries(kept);
}

/** Joined, so that the same names again are no change. */
const leftOut = computed(() => {
  const names = layers.value.map(({ name }) => name);
  const isSolo = names.some((name) => name === solo.value);
  return names
    .filter((name) => (isSolo ? name !== solo.value : hidden.value.includes(name)))
    .join();
});

let building = false;

/** Changes that come during a build are taken together by the next. */
async function rebuild(from: Sources, hide: string): Promise<void> {
  if (building) return;
  building = true;
  const built = await compiler.build(from, hide.split(",")).finally(() => (building = false));
  if (from !== sources.value || hide !== leftOut.value)
    return rebuild(sources.value!, leftOut.value);
  batch(() => {
    compileProblems.value = built.diagnostics;
    if (!built.effect) return;
    tuned.value = stillTuned(built.effect);
    good.value = tunedFor = built.effect;
    layers.value = built.layers;
  });
}

/** A driver can take longer over a shader than a typist over a key. */
const TYPING_MS = 120;

react(() => {
  const [from, hide] = [sources.value, leftOut.value];
  if (!from) return undefined;
  const timer = setTimeout(() => void rebuild(from, hide), IS_LIVE ? 0 : TYPING_MS);
  return () => clearTimeout(timer);
});
