/** Follows the file that `spangle preview` was given. */
import { batch } from "@preact/signals";
import type { Snapshot } from "../project.ts";
import { connected, fileProblems, images, sources } from "./state.ts";

export function startLive(): void {
  const events = new EventSource("events");
  let served: Snapshot["images"] = {};
  events.onerror = () => (connected.value = false);
  events.onmessage = ({ data }: MessageEvent<string>) => {
    const { name, files, problems, images: sent } = JSON.parse(data) as Snapshot;
    batch(() => {
      connected.value = true;
      sources.value = { name, files };
      fileProblems.value = problems;
      if (!sent) return;
      const dropped = Object.entries(images.value).filter(([path]) => !served?.[path]);
      images.value = { ...Object.fromEntries(dropped), ...(served = sent) };
    });
  };
}
