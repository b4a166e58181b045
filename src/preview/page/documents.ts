/**
 * The playground's documents. What is opened from the gallery or a link becomes a draft of its own
 * at the first edit, so that opening something never costs earlier work.
 */
import { batch, effect as react, signal } from "@preact/signals";
import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import { compiler, notify, resetView, sources, text, tuned } from "./state.ts";
import type { Tuned } from "./tuning.ts";

/** The text of each file in `effects/`, by its name. The build fills it in. */
declare const BUILT_IN_GALLERY: Readonly<Record<string, string>>;
export const GALLERY = BUILT_IN_GALLERY;

export interface Document {
  readonly name: string;
  readonly text: string;
}

interface Session extends Document {
  readonly isDraft?: boolean;
  readonly tuned?: Tuned;
}

const DRAFT = "spangle.draft.";
const SESSION = "spangle.session";

export const isDraft = signal(false);
/** Counts the documents opened, each of which gets an undo history of its own. */
export const openings = signal(0);

/** A browser may refuse storage, or have run out of it. */
function stored<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    notify("This browser is not saving your work. Download it, or copy a link.");
    return undefined;
  }
}

export function drafts(): Document[] {
  return (stored((storage) => Object.entries<string>(storage)) ?? [])
    .filter(([key]) => key.startsWith(DRAFT))
    .map(([key, saved]) => ({ name: key.slice(DRAFT.length), text: saved }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function discard(name: string): void {
  stored((storage) => storage.removeItem(DRAFT + name));
  if (sources.value?.name === name) isDraft.value = false;
}

function show({ name, text: source }: Document): void {
  sources.value = { name, files: { ...GALLERY, [name]: source } };
}

export function open(session: Session): void {
  batch(() => {
    resetView(session.tuned);
    show(session);
    isDraft.value = session.isDraft ?? false;
    openings.value++;
  });
}

function freeName(wish: string): string {
  const taken = new Set(drafts().map(({ name }) => name));
  let name = wish;
  for (let number = 2; taken.has(name); number++) name = wish.replace(/\.fx$/, `-${number}.fx`);
  return name;
}

export function edit(source: string): void {
  const { name: own } = sources.value!;
  // Another tab may have changed or removed the draft since this one last saved it.
  const isOurs = isDraft.value && stored((storage) => storage.getItem(DRAFT + own)) === text.value;
  const name = isOurs ? own : freeName(own);
  stored((storage) => storage.setItem(DRAFT + name, source));
  batch(() => {
    isDraft.value = true;
    show({ name, text: source });
  });
}

export async function link(): Promise<string> {
  const { text: source } = await compiler.retune(text.value, tuned.value);
  const fields = { name: sources.value!.name, source: compressToEncodedURIComponent(source) };
  return new URL(`#${new URLSearchParams(fields)}`, location.href).href;
}

function openLink(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("source")) return;
  const source = decompressFromEncodedURIComponent(fields.get("source")!);
  const name = /^[\w-]{1,60}\.fx$/.exec(fields.get("name") ?? "")?.[0] ?? "shared.fx";
  // From here on a reload should bring back the reader's edits, and not the link.
  history.replaceState(null, "", location.pathname);
  if (source) open({ name, text: source });
  else notify("That link is damaged: it may have been cut short.");
}

export function startPlayground(): void {
  const last = stored(
    (storage) => JSON.parse(storage.getItem(SESSION) ?? "null") as Session | null,
  );
  open(last ?? { name: "snow.fx", text: GALLERY["snow.fx"]! });
  openLink();
  addEventListener("hashchange", openLink);
  react(() => {
    // A dropped image is too large to keep.
    const numbers = Object.entries(tuned.value).filter(([, value]) => typeof value !== "string");
    const session: Session = {
      name: sources.value!.name,
      text: text.value,
      isDraft: isDraft.value,
      tuned: Object.fromEntries(numbers),
    };
    stored((storage) => storage.setItem(SESSION, JSON.stringify(session)));
  });
}
