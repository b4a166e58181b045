// What every benchmark shares: taking turns, medians and the table.
import { cpus, loadavg } from "node:os";

export function median(values: readonly number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Each job's median milliseconds. The jobs take turns, so that a drifting machine slows all alike.
 * A turn is `batch` runs: in a batch, a job pays for collecting its own garbage.
 */
export function sideBySide<Name extends string>(
  rounds: number,
  jobs: Record<Name, () => unknown>,
  warmUp = 1,
  batch = 1,
) {
  const names = Object.keys(jobs) as Name[];
  const times = names.map((): number[] => []);
  for (let round = -warmUp; round < rounds; round++) {
    for (const [i, name] of names.entries()) {
      const start = performance.now();
      for (let run = 0; run < batch; run++) jobs[name]();
      if (round >= 0) times[i].push((performance.now() - start) / batch);
    }
  }
  return Object.fromEntries(names.map((name, i) => [name, median(times[i])])) as Record<
    Name,
    number
  >;
}

export function milliseconds(value: number) {
  return `${Number(value.toPrecision(3))} ms`;
}

/** One line: what was timed, Spangle's time, its peer's, and how many times as fast Spangle is. */
export function report(what: string, own: number, peer?: string, theirs?: number) {
  const against = peer
    ? `${peer}: ${milliseconds(theirs!)}`.padEnd(40) + `${(theirs! / own).toFixed(2)}x`
    : "";
  console.log(`${what.padEnd(52)}${milliseconds(own).padEnd(12)}${against}`.trimEnd());
}

export function machine() {
  const load = loadavg()[0].toFixed(1);
  return `${cpus().length} x ${cpus()[0].model.trim()}, Node ${process.versions.node}, load ${load}`;
}
