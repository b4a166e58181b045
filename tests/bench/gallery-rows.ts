// The whole gallery, as `spangle/web` draws it and as plain GLSL.
import { basename, resolve } from "node:path";
import { compile, type CompileResult, type Scene } from "../../src/index.ts";
import type { GlslJob } from "../hosts/draw-glsl.ts";
import { agreement } from "../hosts/pictures.ts";
import { manifestJob, webglJob } from "../hosts/webgl.ts";
import { sourcesIn } from "../parity/shots.ts";
import { build } from "../support.ts";
import type { Folder } from "./folder.ts";
import { RACE_MS, withoutStudio } from "./shader-rows.ts";

function plainJob(output: CompileResult, scene: Scene) {
  return webglJob(output, { scene, values: {} });
}

function geometricMean(ratios: number[]) {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

/** Each race is between programs that must draw alike, which is seen at a smaller size. */
function racing(folder: Folder, scene: Scene, races: [string, (scene: Scene) => GlslJob[]][]) {
  const started = races.map(([path, jobsAt]) => ({
    name: basename(path, ".fx"),
    result: folder.race(jobsAt(scene), RACE_MS),
    drawn: jobsAt({ ...scene, width: 192, height: 108 }).map((job) =>
      folder.picture(withoutStudio(job)),
    ),
  }));
  return () =>
    started.flatMap(({ name, result, drawn }) => {
      const [runs, pictures] = [result(), drawn.map((picture) => picture())];
      const shares = pictures.map((picture) =>
        picture && pictures[0] ? agreement(picture, pictures[0]) : 0,
      );
      if (runs && Math.min(...shares) >= 0.99)
        return { name, frames: runs.map(({ frame }) => frame) };
      console.log(
        `${name} ${runs ? `is left out: its sides agree in ${shares.join(", ")} of the pixels` : "has no result"}`,
      );
      process.exitCode = 1;
      return [];
    });
}

/** Effects with buffers are left out. */
export function gallery(folder: Folder, scene: Scene) {
  const races = sourcesIn("effects").flatMap(({ name, source }) => {
    const [web, plain] = (["web", "glsl"] as const).map((target) => build(source, { target }));
    const jobsAt = (scene: Scene) => [
      manifestJob(web, { scene, values: {} }),
      manifestJob(web, { scene }),
      plainJob(plain, scene),
    ];
    return web.effect.buffers ? [] : [[name, jobsAt]];
  });
  const results = racing(folder, scene, races);
  return [
    () =>
      console.table(
        results().map(({ name, frames: [live, defaults, plain] }) => ({
          name,
          "live, ms": Number(live.toFixed(2)),
          "live against defaults": Number((defaults / live).toFixed(2)),
          "plain GLSL, ms": Number(plain.toFixed(2)),
        })),
      ),
  ];
}

/** An earlier version's own gallery, live, through its compiler and through this one. */
export async function released(folder: Folder, scene: Scene, checkout: string | undefined) {
  if (!checkout) return [() => console.log("give a built checkout of a release with --release")];
  const earlier = await import(resolve(checkout, "dist/index.js"));
  const races = sourcesIn(resolve(checkout, "effects")).map(({ name, source }) => {
    // The test host takes a parameter's description as it is today.
    const { effect } = compile(source, { target: [] });
    const outputs = [earlier.compile, compile].map((compiler) =>
      (["web", "glsl"] as const).map((target) => ({ ...compiler(source, { target }), effect })),
    );
    const jobsAt = (scene: Scene) =>
      outputs.flatMap(([web, plain]) => [
        manifestJob(web, { scene, values: {} }),
        plainJob(plain, scene),
      ]);
    return [name, jobsAt];
  });
  const results = racing(folder, scene, races);
  return [
    () => {
      const rows = results().map(({ name, frames: [oldWeb, oldPlain, web, plain] }) => ({
        name,
        web: oldWeb / web,
        plain: oldPlain / plain,
      }));
      const means = ["web", "plain"].map((key) => geometricMean(rows.map((row) => row[key])));
      console.log("The release's gallery, times as fast as with its own compiler:");
      for (const { name, web, plain } of [
        ...rows,
        { name: "geometric mean", web: means[0], plain: means[1] },
      ])
        console.log(
          `  ${name}: ${web.toFixed(2)} in \`spangle/web\`, ${plain.toFixed(2)} as plain GLSL`,
        );
    },
  ];
}
