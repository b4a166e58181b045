/** Draws frames on this thread and, once that is seen to take long, on the other cores as well. */
import { availableParallelism, freemem } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Picture } from "../images/picture.ts";
import { Overrun } from "./machine.ts";
import { Painter, pairsOf, type Job } from "./painter.ts";
import { paintNext, pairsDone, taskOf, type Task } from "./task.ts";

export interface Run {
  readonly frames: number;
  readonly timeOf: (frame: number) => number;
  /** How many threads draw, from the start. Left out, it is as many as are worth starting. */
  readonly threads?: number | undefined;
  /** Hears what share of the work is done. */
  readonly progress?: ((share: number) => void) | undefined;
}

/** A thread takes about half this long to start, so one is added for each such stretch of work. */
const WORTH_A_THREAD_MS = 100;
/** The pace before this is mostly the engine warming up. */
const WARM_MS = 40;
/** How long this thread draws before it looks up. */
const SLICE_MS = 15;
const THREAD_BYTES = 2 ** 25;

/** Unlike the clock, this measures the work however many threads or other programs are running. */
function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A frame's pixels are drawn over as soon as the next frame is asked for. Throws `Overrun`. */
export async function* drawFrames(job: Job, run: Run): AsyncGenerator<Picture> {
  const { width, height } = job.scene;
  const pairs = pairsOf(job.scene);
  const painter = new Painter(job);
  const affordable = 1 + Math.floor(freemem() / (2 * job.kernel.heapSize + THREAD_BYTES));
  const most = Math.min(run.threads ?? Math.min(availableParallelism(), affordable), pairs);
  const workers: Worker[] = [];
  const buffers: Uint8Array[] = [];
  let failure: Error | undefined;
  let wake = (): void => {};
  let task: Task;

  function begin(frame: number): void {
    const pixels = (buffers[frame % 2] ??= new Uint8Array(
      new SharedArrayBuffer(width * height * 4),
    ));
    task = taskOf(run.timeOf(frame), pairs, pixels);
    for (const worker of workers) worker.postMessage(task);
  }

  function growTo(threads: number): void {
    while (workers.length + 1 < Math.min(threads, most)) {
      const worker = new Worker(new URL("render-worker.js", import.meta.url), { workerData: job });
      const heard = (error: Error | undefined): void => {
        failure ??= error;
        wake();
      };
      worker.on("message", (site?: number) => heard(site === undefined ? site : new Overrun(site)));
      worker.on("error", heard).postMessage(task);
      workers.push(worker);
    }
  }

  /** The first pair also compiles the code, so the pace is measured from its end. */
  let started: number | undefined;
  async function finish(frame: number): Promise<void> {
    while (pairsDone(task) < pairs) {
      const until = performance.now() + SLICE_MS;
      let isOpen = true;
      while (isOpen && performance.now() < until) {
        isOpen = paintNext(painter, task);
        started ??= processorTime();
      }
      const done = frame * pairs + pairsDone(task);
      const total = run.frames * pairs;
      const spent = processorTime() - started!;
      if (spent > WARM_MS) growTo(1 + Math.floor((spent * (total / done - 1)) / WORTH_A_THREAD_MS));
      run.progress?.(done / total);
      if (!failure && !isOpen && pairsDone(task) < pairs)
        await new Promise<void>((r) => (wake = r));
      else await setImmediate();
      if (failure) throw failure;
    }
  }

  try {
    begin(0);
    growTo(run.threads ?? 1);
    for (let frame = 0; frame < run.frames; frame++) {
      await finish(frame);
      const data = buffers[frame % 2]!;
      // The workers go on to the next frame while this one is being encoded.
      if (frame + 1 < run.frames) begin(frame + 1);
      yield { width, height, data };
    }
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
