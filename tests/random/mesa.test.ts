// Mesa reorders arithmetic on floats, as GPUs' drivers do and SwiftShader does not, which pairs of floats must survive.
import { existsSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Folder } from "../bench/folder.ts";
import { findProgram, isHere } from "../hosts/host.ts";
import { differences } from "../hosts/pictures.ts";
import { reference } from "../hosts/reference.ts";
import { webglJob } from "../hosts/webgl.ts";
import { sourcesIn } from "../parity/shots.ts";
import { build } from "../support.ts";
import { programs, suits } from "./programs.ts";
import { sums } from "./sums.ts";

const MESA = {
  name: "Mesa",
  optional: true,
  missing:
    findProgram("cc") &&
    ["EGL/egl.h", "GLES3/gl3.h"].every((name) => existsSync(`/usr/include/${name}`))
      ? undefined
      : "apt-get install gcc libegl-dev libgles-dev libgl1-mesa-dri",
};

const scene = { width: 8, height: 8, time: 0, on: "plane" } as const;
const numRuns = Number(process.env.SPANGLE_PROGRAMS ?? 25);
const seed = Number(process.env.SPANGLE_SEED ?? 1);

test.runIf(isHere(MESA))(
  "Mesa draws ES 1.00 as the reference does",
  { timeout: 86_400_000 },
  async () => {
    using temporary = mkdtempDisposableSync(join(tmpdir(), "spangle-"));
    const folder = new Folder(temporary.path);
    const found = sourcesIn("tests/random/found").map(({ source }) => source);
    const suitable = (all) => all.filter((source) => suits("glsl100", source));
    const general = suitable(await fc.sample(programs, { seed, numRuns }));
    const large = await fc.sample(sums, { seed, numRuns: 8 * numRuns });
    const sources = [...suitable(found), ...general, ...large];
    const drawn = folder.pictures(
      sources.map((source) => webglJob(build(source, { target: "glsl100", scene }), { scene })),
    );
    folder.finish();
    folder.run();
    const wrong = sources.filter(
      (source, i) => Math.max(...differences(drawn[i](), reference(source, { scene }))) > 2,
    );
    expect(general.length).toBeGreaterThan(numRuns / 2);
    expect(sources.length).toBeGreaterThan(8.5 * numRuns);
    expect(wrong).toEqual([]);
  },
);
