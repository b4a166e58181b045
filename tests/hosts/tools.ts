// Running a host's own programs on some files.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import UTIF from "utif2";

export type Files = readonly { name: string; text: string | Uint8Array }[];

/** Does some work in a new folder that holds these files. */
export async function inFolder<Result>(files: Files, work: (folder: string) => Promise<Result>) {
  const folder = await mkdtemp(join(tmpdir(), "spangle-"));
  try {
    for (const { name, text } of files) await writeFile(join(folder, name), text);
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** All that the tool prints. Throws if it fails or hangs. */
export async function runTool(folder: string, tool: string, args: readonly string[]) {
  const options = { cwd: folder, timeout: 120_000, killSignal: "SIGKILL" } as const;
  const { stdout, stderr } = await promisify(execFile)(tool, args, options);
  return stdout + stderr;
}

const FLOAT_PREDICTOR = 3;

/** The numbers of a TIFF of floats, the top row first. */
export async function readFloats(path: string) {
  const bytes = await readFile(path);
  const [image] = UTIF.decode(bytes);
  UTIF.decodeImage(bytes, image);
  const data = image.data.slice();
  if (image.t317?.[0] !== FLOAT_PREDICTOR) return new Float32Array(data.buffer);
  // UTIF leaves this undone. A row holds its floats' top bytes first, each as a step from the last pixel's.
  const [channels] = image.t277;
  const count = image.width * channels;
  for (let start = 0; start < data.length; start += count * 4) {
    const row = image.data.subarray(start, start + count * 4);
    for (let i = channels; i < row.length; i++) row[i] += row[i - channels];
    row.forEach((byte, i) => (data[start + (i % count) * 4 + 3 - Math.floor(i / count)] = byte));
  }
  return new Float32Array(data.buffer);
}
