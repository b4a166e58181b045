// SPANGLE_PROGRAMS and SPANGLE_SEED make a longer or another run, SPANGLE_SHRINK shrinks a host's
// first failing program, and `-t NAME` picks a host. Failing programs are written to out/random.
import { mkdirSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { QUICK_TO_COMPILE } from "../../src/render/compile.ts";
import { isHere, type Host, type Picture } from "../hosts/host.ts";
import { HOSTS } from "../hosts/index.ts";
import { differences, isFlat } from "../hosts/pictures.ts";
import { reference, referenceFloats } from "../hosts/reference.ts";
import { sourcesIn } from "../parity/shots.ts";
import { shareOf } from "../parity/suite.ts";
import { build, effect, withFiles } from "../support.ts";
import { IMAGE, parts, programs, suits } from "./programs.ts";

const USUAL_COUNT = 25;
const BATCH = 25;
const count = Number(process.env.SPANGLE_PROGRAMS ?? USUAL_COUNT);
const seed = Number(process.env.SPANGLE_SEED ?? 1);
const scene = { width: 8, height: 8, time: 0, on: "plane" } as const;
const shot = { scene, textures: IMAGE };
const DAY = 86_400_000;

test("the optimiser changes no bit", { timeout: DAY }, async () => {
  const property = fc.property(programs, (source) => {
    const [fast, plain] = [true, false].map((optimize) =>
      // Adding zero makes the two zeros one.
      referenceFloats(source, shot, { optimize }).map((value) => value + 0),
    );
    expect(fast).toEqual(plain);
  });
  await fc.assert(property, { seed, numRuns: Math.max(count, USUAL_COUNT * 4) });
});

test(
  "a call gives the effect's own picture, with constants or without",
  { timeout: DAY },
  async () => {
    const property = fc.property(parts, ({ source, names: { float, int, mood, list } }) => {
      const set = { [float]: 0.25, [int]: 7, [mood]: "half", [list]: [1, 3, -2] };
      const alone = referenceFloats(source, { scene }, { set }).map((value) => value + 0);
      const constants = `${float}: 0.25, ${int}: 7, ${mood}: Mood.half, ${list}: [1, 3, -2]`;
      const live = `${float}: a, ${int}: b, ${mood}: c, ${list}: d, uv: uv`;
      for (const args of [constants, live]) {
        const caller = `import { Part, Mood } from "./part.fx";
        effect Caller {
          param a: float = 0.25; param b: int = 7; param c: Mood = Mood.half; param d: [float; 3] = [1, 3, -2];
          layer first { Part(${int}: 1) }
          layer second { Part(${args}).rgb }
        }`;
        const called = referenceFloats(withFiles(caller, { "part.fx": source }), { scene });
        expect(called.map((value) => value + 0)).toEqual(alone);
      }
    });
    await fc.assert(property, { seed, numRuns: Math.max(count / 4, 10) });
  },
);

const hosts = HOSTS.filter(isHere);
const references = new Map<string, Picture>();

/** Hosts share their programs, so that each reference is drawn once. */
function wanted(source: string) {
  return references.getOrInsertComputed(source, () =>
    reference(source, shot, { optimize: false, tuning: QUICK_TO_COMPILE }),
  );
}

/** `index` is its place among the programs of this seed. */
interface Program {
  source: string;
  index: number;
}

const samples = new Map<number, Promise<string[]>>();

/** The hosts of one target compile the same code, so they split a long run between them. */
async function programsFor(host: Host): Promise<Program[]> {
  const siblings = hosts.filter(({ target }) => target === host.target);
  const share = Math.max(Math.ceil(count / siblings.length), Math.min(count, USUAL_COUNT));
  const end = share * (siblings.indexOf(host) + 1);
  // WebGL 1 cannot take about one in five.
  const numRuns = end * 2 + 10;
  const sources = await samples.getOrInsertComputed(numRuns, () =>
    fc.sample(programs, { seed, numRuns }),
  );
  const suitable = sources
    .map((source, index) => ({ source, index }))
    .filter(({ source }) => suits(host.target, source));
  expect(suitable.length).toBeGreaterThanOrEqual(end);
  return suitable.slice(end - share, end);
}

/** Of four programs, one is not optimised and one is minified. */
function optionsFor({ target }: Host, { source, index }: Program) {
  // glslang folds this wrongly for constants, which the optimiser never leaves to it.
  const isMisfolded = target === "unity" && /(?:any|all)\(lessThan\(/.test(source);
  return { target, scene, optimize: index % 4 > 0 || isMisfolded, minify: index % 4 === 3 };
}

/** Those that the host refuses or draws wrongly. */
async function failuresAmong(host: Host, batch: Program[]): Promise<(Program & { why: string })[]> {
  try {
    const outputs = batch.map((program) => build(program.source, optionsFor(host, program)));
    const pictures = await (host.drawAll?.(outputs, shot) ??
      Array.fromAsync(outputs, (output) => host.draw(output, shot)));
    return batch.flatMap((program, i) => {
      const worst = Math.max(...differences(pictures[i], wanted(program.source)));
      return worst > 2 ? { ...program, why: `a pixel is off by ${worst}/255` } : [];
    });
  } catch (error) {
    if (batch.length === 1) return [{ ...batch[0], why: String(error) }];
    return (await Array.fromAsync(batch, (program) => failuresAmong(host, [program]))).flat();
  }
}

/** Throws with the smallest program that still fails. It is slow on a real host. */
function shrink(host: Host, { index }: Program) {
  const property = fc.property(programs, async (source) => {
    expect(await failuresAmong(host, [{ source, index }])).toEqual([]);
  });
  return fc.assert(property, { seed, path: String(index), numRuns: 1 });
}

test.concurrent.each(hosts)(
  "$name draws what the reference does",
  { timeout: DAY },
  async (host) => {
    const all = await programsFor(host);
    const size = host.drawAll ? BATCH : 1;
    const report: string[] = [];
    for (let start = 0; start < all.length; start += size) {
      for (const failure of await failuresAmong(host, all.slice(start, start + size))) {
        const file = `out/random/${host.name.replaceAll(/\W+/g, "-")}-${seed}-${failure.index}.fx`;
        mkdirSync("out/random", { recursive: true });
        writeFileSync(file, failure.source);
        report.push(`${file}, with ${JSON.stringify(optionsFor(host, failure))}: ${failure.why}`);
        if (process.env.SPANGLE_SHRINK) await shrink(host, failure);
      }
    }
    expect(report, report.join("\n")).toHaveLength(0);
    expect(all.filter(({ source }) => isFlat(wanted(source))).length).toBeLessThan(all.length / 4);
  },
);

test.each(hosts.filter((host) => "drawAll" in host))(
  "a batch on $name names its faulty programs",
  async (host) => {
    const batch = (await programsFor(host)).slice(0, 3);
    const [, wrong, refused] = batch.map((program) =>
      build(program.source, optionsFor(host, program)),
    );
    const blank = build(effect("vec4(0)"), optionsFor(host, batch[0]));
    const garbled = { ...refused, files: refused.files.map((file) => ({ ...file, text: "?" })) };
    const swaps = new Map([
      [wrong.files[0].text, blank],
      [refused.files[0].text, garbled],
    ]);
    const faulty: Host = {
      ...host,
      drawAll: (outputs, shot) =>
        host.drawAll(
          outputs.map((output) => swaps.get(output.files[0].text) ?? output),
          shot,
        ),
    };
    expect(await failuresAmong(faulty, batch)).toMatchObject(batch.slice(1));
  },
);

const found = hosts.flatMap((host) =>
  shareOf(host, sourcesIn("tests/random/found"), 2)
    .filter(({ source }) => suits(host.target, source))
    .map((file) => ({ ...file, host })),
);

test.concurrent.for(found)("$host.name still draws $name", async ({ host, source }) => {
  const drawn = await host.draw(build(source, { target: host.target, scene }), { scene });
  expect(Math.max(...differences(drawn, wanted(source)))).toBeLessThanOrEqual(2);
});
