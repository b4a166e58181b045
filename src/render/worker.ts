/** A thread of `pool.ts`. It answers each task once, with the site at fault if a pixel overran. */
import { parentPort, workerData } from "node:worker_threads";
import { Overrun } from "./machine.ts";
import { Painter, type Job } from "./painter.ts";
import { paintNext, type Task } from "./task.ts";

const painter = new Painter(workerData as Job);

parentPort!.on("message", (task: Task) => {
  let site: number | undefined;
  try {
    while (paintNext(painter, task));
  } catch (error) {
    if (!(error instanceof Overrun)) throw error;
    site = error.site;
  }
  parentPort!.postMessage(site);
});
