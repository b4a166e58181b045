// The compiler beside its peers: warm through the API, and cold through the command.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import glslx from "glslx";
import * as naga from "web-naga/web_naga.js";
import manifest from "../../package.json" with { type: "json" };
import { machine, median, report, sideBySide } from "./measure.ts";
import { bubbles, composed } from "./programs.ts";

const { compile } = await import(pathToFileURL("dist/index.js").href);
const folder = mkdtempSync(join(tmpdir(), "spangle-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

// Where it is set, Node reads its certificates at every start, which is no part of a build.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { env, stdio: "pipe" });
const spangle = (...args: string[]) =>
  run(process.execPath, resolve(manifest.bin.spangle), ...args);
const linesOf = (text: string) => text.split("\n").length;

naga.initSync({ module: readFileSync("node_modules/web-naga/web_naga_bg.wasm") });

/** Reads and checks WGSL, and prints it again. */
function throughNaga(wgsl: string) {
  const reader = naga.WgslFrontend.new();
  const module = reader.parse(wgsl);
  module.to_wgsl();
  module.free();
  reader.free();
}

function warm(what: string, source: string, rounds: number) {
  // GLSLX reads ES 1.00 and has no preprocessor, so it gets Spangle's own output at its defaults.
  const [{ text }] = compile(source, { target: "glsl100" }).files;
  const glsl = text.replace(/#ifdef[^]*?#else/, "").replace("#endif", "");
  const options = {
    renaming: "none",
    disableRewriting: true,
    prettyPrint: true,
    keepSymbols: true,
  } as const;
  if (!glslx.compile(glsl, options).output) throw new Error(`GLSLX refuses ${what}`);
  const [{ text: wgsl }] = compile(source, { target: "wgsl" }).files;
  const jobs = {
    own: () => compile(source, { target: "glsl" }),
    peer: () => glslx.compile(glsl, options),
    naga: () => throughNaga(wgsl),
  };
  const times = sideBySide(rounds, jobs, rounds, 10);
  const title = `compile(), ${what}, ${linesOf(source)} lines`;
  report(title, times.own, `GLSLX, ${linesOf(glsl)} lines`, times.peer);
  report(title, times.own, "naga 26", times.naga);
}

/** What Spangle's targets would take with the usual tools: GLSL to HLSL, for one target only. */
function pipeline(fragment: string) {
  const spirv = join(folder, "peer.spv");
  run("glslangValidator", "-G", "--amb", "--aml", "--glsl-version", "310es", fragment, "-o", spirv);
  run(
    "spirv-cross",
    spirv,
    "--hlsl",
    "--shader-model",
    "50",
    "--output",
    join(folder, "peer.hlsl"),
  );
}

/** What each target costs, beside the one that needs least lowering. */
function byTarget(name: string) {
  const source = readFileSync(`effects/${name}.fx`, "utf8");
  const jobs = ["glsl", "wgsl", "unity", "rsl", "osl"].map((target) => [
    target,
    () => compile(source, { target }),
  ]);
  const { glsl, ...others } = sideBySide(200, Object.fromEntries(jobs), 200);
  for (const [target, time] of Object.entries(others)) {
    report(`compile(), ${name}, ${target}`, time, "glsl", glsl);
  }
}

/** Composed effects, small and large, and buffers. */
function features() {
  const sources = {
    "4 called effects": composed(4),
    "40 called effects": composed(40),
    "fluid.fx, with its buffers": readFileSync("effects/fluid.fx", "utf8"),
  };
  for (const [what, source] of Object.entries(sources)) {
    const job = (target: string) => () => {
      if (compile(source, { target }).files.length === 0) throw new Error(`${what} is refused`);
    };
    const times = sideBySide(15, { web: job("web"), unity: job("unity") }, 15);
    report(`compile(), ${what}, web`, times.web, "unity", times.unity);
  }
}

/** Under `--watch`, gives a function that saves a text and times the wait for the new output. */
async function watcherOf(source: string) {
  const input = mkdtempSync(join(folder, "watch-"));
  const file = join(input, "watched.fx");
  writeFileSync(file, source);
  const args = [resolve(manifest.bin.spangle), "build", file, "-o", `${input}.out`, "-w"];
  const child = spawn(process.execPath, args, { env });
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const built = async () => {
    for (let line = ""; !line.startsWith("watching"); line = (await lines.next()).value)
      if (line.startsWith("error")) throw new Error(line);
  };
  await built();
  process.on("exit", () => child.kill());
  return async (text: string) => {
    await setTimeout(200);
    const start = performance.now();
    writeFileSync(file, text);
    await built();
    return performance.now() - start;
  };
}

/** The same edits of a large and of a small file, in turns. */
async function watching() {
  const sources = [bubbles(50), bubbles(1)];
  const savers = [await watcherOf(sources[0]), await watcherOf(sources[1])];
  const edits = {
    "a number in one function": (source: string, i: number) =>
      source.replace("0.25, towards", `0.2${i}1, towards`),
    "a function's name": (source: string, i: number) => source.replaceAll("sheet0", `pane${i}`),
  };
  for (const [what, edit] of Object.entries(edits)) {
    const times: number[][] = [[], []];
    for (let i = 0; i < 21; i++)
      for (const [at, save] of savers.entries()) times[at].push(await save(edit(sources[at], i)));
    report(`--watch, ${what}, 3,000 lines`, median(times[0]), "77 lines", median(times[1]));
  }
}

function cold() {
  const out = join(folder, "out");
  const fresh = (...args: string[]) => {
    rmSync(join(folder, "fresh"), { recursive: true, force: true });
    spangle("build", ...args, "-o", join(folder, "fresh"));
  };
  spangle("build", "effects", "-t", "glsl", "-o", out);
  const fragments = readdirSync(out)
    .filter((name) => name.endsWith(".frag"))
    .map((name) => join(out, name));
  const peer = "glslang + spirv-cross";
  const one = sideBySide(21, {
    own: () => fresh("effects/snow.fx"),
    peer: () => pipeline(join(out, "snow.frag")),
    check: () => spangle("check", "effects/snow.fx"),
    node: () => run(process.execPath, "-e", ""),
  });
  report("spangle build, snow, three targets", one.own, peer, one.peer);
  report("spangle check, snow", one.check, "Node doing nothing", one.node);
  const all = sideBySide(7, {
    own: () => fresh("effects"),
    peer: () => fragments.forEach(pipeline),
  });
  report(
    `spangle build, the gallery's ${fragments.length} passes, three targets`,
    all.own,
    peer,
    all.peer,
  );
}

/** The time and peak memory of a build, and of one a tenth the size. */
function scaling(what: string, write: (into: string, scale: number) => void) {
  const peak = join(folder, "peak.cjs");
  writeFileSync(peak, `process.on("exit", () => console.log(process.resourceUsage().maxRSS));`);
  let kilobytes = 0;
  const job = (scale: number) => {
    const input = join(folder, `${what.replaceAll(/\W/g, "")}${scale}`);
    mkdirSync(input);
    write(input, scale);
    return () => {
      rmSync(`${input}.out`, { recursive: true, force: true });
      const args = [
        "-r",
        peak,
        resolve(manifest.bin.spangle),
        "build",
        input,
        "-o",
        `${input}.out`,
      ];
      kilobytes = Number(run(process.execPath, ...args));
    };
  };
  const { small, large } = sideBySide(3, { small: job(1), large: job(10) }, 0);
  report(`spangle build, ${what}`, large);
  console.log(
    `  ${(large / small).toFixed(1)} times a tenth of it; ${Math.round(kilobytes / 1024)} MB at most`,
  );
}

function thousandFiles(into: string, scale: number) {
  const gallery = readdirSync("effects").filter((name) => name.endsWith(".fx"));
  for (let i = 0; i < 100 * scale; i++) {
    const source = readFileSync(join("effects", gallery[i % gallery.length]), "utf8");
    writeFileSync(
      join(into, `effect${i}.fx`),
      source.replace(/^(?:effect|surface) \w+/m, `$&${i}`),
    );
  }
}

const ROWS: Record<string, () => unknown> = {
  warm() {
    warm("bubbles", bubbles(1), 150);
    warm("bubbles", bubbles(50), 15);
    warm("snow", readFileSync("effects/snow.fx", "utf8"), 60);
    byTarget("sequins");
  },
  features,
  cold,
  watch: watching,
  large() {
    scaling("30,000 lines", (into, scale) =>
      writeFileSync(join(into, "big.fx"), bubbles(50 * scale)),
    );
    scaling("1,000 files", thousandFiles);
  },
};

console.log(machine());
const asked = process.argv.slice(2);
for (const row of asked.length > 0 ? asked : Object.keys(ROWS)) await ROWS[row]();
process.exit();
