// Times the compiled sequins on Aqsis beside a hand-written shader, in the same generated scene:
// `npm run bench -- aqsis [size] [runs]`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { aqsis, withShaders } from "../hosts/aqsis.ts";
import { build } from "../support.ts";
import { unlikeness } from "./alike.ts";

const [size = 512, runs = 5] = process.argv.slice(2).map(Number);
const source = readFileSync("effects/sequins.fx", "utf8");
// The hand-written shader has no environment, so neither draws the studio.
const scene = { width: size, height: size, environment: "none" } as const;
const output = build(source, { target: "rsl", fileName: "sequins.fx", scene });
const [compiled, whole] = output.files;
// Nor has it the effect's outputs, so neither writes those to files.
const rib = { ...whole, text: whole.text.replaceAll(/^Display "\+.*\n/gm, "") };

const BLANK = `surface sequins(float seconds = 0, resolution_x = 0, resolution_y = 0,
    snapToPixels = 0, linearOutput = 0) { Oi = Os; Ci = Cs; }\n`;
const SHADERS = {
  spangle: compiled.text,
  "by hand": readFileSync("tests/bench/by-hand/sequins.sl", "utf8"),
  "no shading": BLANK,
};

/** The processor time of one render, which other work on the machine disturbs less than the clock. */
function seconds(text: string) {
  return withShaders([{ name: compiled.name, text }, rib], async (cwd) => {
    const script = `TIMEFORMAT='%U %S'; { time aqsis ${rib.name}; } 2>&1`;
    const said = execFileSync("bash", ["-c", script], { cwd, encoding: "utf8", timeout: 300_000 });
    if (!/^[\d.]+ [\d.]+\n$/.test(said)) throw new Error(said);
    return said.split(" ").reduce((sum, part) => sum + Number(part), 0);
  });
}

const [ours, theirs] = await Array.fromAsync([SHADERS.spangle, SHADERS["by hand"]], (text) =>
  aqsis.draw({ ...output, files: [{ ...compiled, text }, rib] }, { scene }),
);
const unlike = unlikeness([ours], [theirs]);
if (unlike) throw new Error(`the sequins do not draw as the hand-written ones do: ${unlike}`);

const best: Record<string, number> = {};
for (let run = 0; run < runs; run++) {
  for (const [name, text] of Object.entries(SHADERS)) {
    best[name] = Math.min(best[name] ?? Infinity, await seconds(text));
  }
}
for (const [name, time] of Object.entries(best)) {
  console.log(`${name.padEnd(12)}${time.toFixed(2)} s  ${(time / best["by hand"]).toFixed(2)}x`);
}
