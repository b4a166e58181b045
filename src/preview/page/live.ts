/** Follows the file that `spangle preview` was given, and keeps its tuning under the file's path. */
import { batch, effect as autorun, signal } from "@preact/signals";
import type { Default, ImageFile, SaveAnswer, SaveRequest, Snapshot } from "../project.ts";
import { change, current, name, open, view } from "./document/current.ts";
import { isReadable, removeUnusedImages } from "./document/images.ts";
import { documentOf, type Document } from "./document/schema.ts";
import { KEYS, browserStore } from "./document/storage.ts";
import { refused } from "./saving.ts";
import { servedImages, snapshot } from "./sources.ts";

const RETRY_MS = 500;

export const connected = signal(true);

/** The document as this tab last read it, which needs no writing back. */
let lastRead: Document | undefined;

/** The file's version as the page last read or wrote it. */
let version = "";

function read(path: string): Document {
  return documentOf(path, browserStore.getJson(KEYS.file + path));
}

async function checkImage(image: ImageFile): Promise<ImageFile> {
  if (image.url === undefined || (await isReadable(image.url))) return image;
  return { path: image.path, error: "it is not an image that this browser can read" };
}

async function receive(data: string): Promise<void> {
  const { images, ...next } = JSON.parse(data) as Snapshot;
  const checked = images && (await Promise.all(images.map(checkImage)));
  version = next.version;
  batch(() => {
    connected.value = true;
    snapshot.value = next;
    if (checked) servedImages.value = checked;
    if (next.path === name.peek()) return;
    open(read(next.path));
    lastRead = current.peek();
    void removeUnusedImages();
  });
}

function connect(): void {
  const socket = new WebSocket(`ws://${location.host}/events`);
  let received = Promise.resolve();
  socket.onmessage = ({ data }: MessageEvent<string>) =>
    (received = received.then(() => receive(data)));
  socket.onclose = () => {
    connected.value = false;
    setTimeout(connect, RETRY_MS);
  };
}

export function startLive(): void {
  connect();
  autorun(() => {
    const { name: path, ...stored } = current.value;
    if (path === "") return;
    refused.value =
      current.value !== lastRead && !browserStore.set(KEYS.file + path, JSON.stringify(stored));
  });
  // The tabs of one file share its source, so they share its tuning too.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== KEYS.file + name.peek() || newValue === null) return;
    const theirs = read(name.peek());
    batch(() => {
      change({ solo: undefined, ...theirs.content }, "another tab");
      view.value = theirs.view;
      lastRead = current.peek();
    });
  });
}

/** Gives the names that could not be written, or throws with the reason. */
export async function requestSave(defaults: readonly Default[]): Promise<readonly string[]> {
  // Another site could frame the page, and lead a click to the button.
  if (window.top !== window) throw new Error("open the preview in a tab of its own to save");
  const request: SaveRequest = { version, defaults };
  const body = JSON.stringify(request);
  const response = await fetch("save", { method: "POST", body }).catch(() => {
    throw new Error("`spangle preview` is not running");
  });
  if (!response.ok) throw new Error(await response.text());
  const answer = (await response.json()) as SaveAnswer;
  // A second click can come before the snapshot of what the first one wrote.
  if (version === request.version) version = answer.version;
  return answer.unwritten;
}
