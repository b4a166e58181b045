/** The one loop that keeps the compiled effect in step with the source and the hidden layers. */
import { batch, computed, effect as autorun, signal } from "@preact/signals";
import { wrap } from "comlink";
import type { Diagnostic } from "../../diagnostics.ts";
import type { Manifest } from "../../web/index.ts";
import type { Sources } from "../project.ts";
import { IS_LIVE, content, current, openings, reconcile, view } from "./document/current.ts";
import type { Content, Document } from "./document/schema.ts";
import { model } from "./meshes.ts";
import { snapshot, sources } from "./sources.ts";
import type { Staging } from "./staged.ts";
import { isPlain, stagingOf } from "./staging.ts";
import type { Built, Compiler, LayerInfo } from "./worker.ts";
import workerScript from "./worker.ts?bundled";

/** A worker made from text also starts on a page that was opened as a file. */
export const compiler = wrap<Compiler>(new Worker(URL.createObjectURL(new Blob([workerScript]))));

/** The last source of this document that compiled, with every layer. The controls come from it. */
export const good = signal<(Built & { readonly sources: Sources }) | undefined>();
/** The same without the hidden layers, and as the view stages it. */
export const shown = signal<{ readonly effect: Manifest; readonly staging: Staging } | undefined>();
export const parameters = computed(() => good.value?.parameters ?? []);

/** The last source that was compiled, and what was wrong with it. */
const checked = signal<{ sources: Sources; diagnostics: readonly Diagnostic[] } | undefined>();

export const diagnostics = computed(() => {
  const unread = snapshot.value?.problems ?? [];
  return unread.length > 0 ? unread : (checked.value?.diagnostics ?? []);
});

export function hiddenLayers({ hidden, solo }: Content, layers: readonly LayerInfo[]): string[] {
  const names = layers.map(({ name }) => name);
  const isSolo = names.some((name) => name === solo);
  return names.filter((name) => (isSolo ? name !== solo : hidden.includes(name)));
}

/** As one text, so that the same choices again are no change. */
const choices = computed(() => {
  const [{ hidden, solo }, { on, shape, scenery, output }] = [content.value, view.value];
  return JSON.stringify([hidden, solo, on, shape, scenery, output]);
});

/** `whole` is the build with every layer. */
export async function buildShown(
  from: Sources,
  whole: Built,
  document: Omit<Document, "name">,
): Promise<typeof shown.value> {
  const hide = hiddenLayers(document.content, whole.layers);
  const staging = stagingOf(whole.manifest, document.view, model.peek() !== undefined);
  const isSame = hide.length === 0 && isPlain(whole.manifest, staging);
  const part = isSame ? whole : (await compiler.build(from, hide, staging)).built;
  // The clock runs, and the frame has its shape, as for the whole effect.
  return part && { effect: { ...part.manifest, inputs: whole.manifest.inputs }, staging };
}

async function rebuild(): Promise<void> {
  const [from, opening] = [sources.peek()!, openings.peek()];
  const result = from === checked.peek()?.sources ? undefined : await compiler.build(from, []);
  const whole = result?.built ? { ...result.built, sources: from } : good.peek();
  const part = whole && (await buildShown(whole.sources, whole, current.peek()));
  if (from !== sources.peek() || opening !== openings.peek()) return;
  batch(() => {
    if (result) checked.value = { sources: from, diagnostics: result.diagnostics };
    if (result?.built) reconcile(result.built.parameters);
    good.value = whole;
    shown.value = part;
  });
}

let running: Promise<void> = Promise.resolve();
let isQueued = false;

/** Ends when the effect is in step. Changes that come during a build are taken together by the next. */
function requestBuild(): Promise<void> {
  if (isQueued) return running;
  isQueued = true;
  const next = (): Promise<void> => {
    isQueued = false;
    return rebuild();
  };
  return (running = running.then(next, next));
}

/** The build of the source as it is now, or nothing if that has an error. */
export async function currentBuild(): Promise<typeof good.value> {
  while (sources.peek() && checked.peek()?.sources !== sources.peek()) await requestBuild();
  return good.peek()?.sources === sources.peek() ? good.peek() : undefined;
}

/** A driver can take longer over a shader than a typist over a key. */
const TYPING_MS = 120;

openings.subscribe(() => (good.value = shown.value = checked.value = undefined));

autorun(() => {
  const [from] = [sources.value, choices.value, openings.value, model.value];
  if (!from) return undefined;
  const isTyping = !IS_LIVE && checked.peek() && checked.peek()!.sources !== from;
  const timer = setTimeout(() => void requestBuild(), isTyping ? TYPING_MS : 0);
  return () => clearTimeout(timer);
});
