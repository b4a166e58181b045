// The random programs of tests/random, and those kept from earlier runs, on the device that shaders.ts draws on.
import * as fc from "fast-check";
import type { CompileOptions } from "../../src/index.ts";
import { differences } from "../hosts/pictures.ts";
import { reference } from "../hosts/reference.ts";
import { manifestJob, webglJob } from "../hosts/webgl.ts";
import { sourcesIn } from "../parity/shots.ts";
import { programs, suits } from "../random/programs.ts";
import { build } from "../support.ts";
import type { Folder } from "./folder.ts";

const scene = { width: 8, height: 8, time: 0, on: "plane" } as const;

/** Of four, one goes to ES 1.00 if it can, and one is a manifest with live parameters. Of five, one is not optimised and one is minified. */
export async function random(folder: Folder, numRuns: number, seed: number) {
  const shot = (source: string, options: CompileOptions) => {
    const output = build(source, { scene, ...options });
    const job =
      options.target === "web"
        ? manifestJob(output, { scene, values: Object.create(null) })
        : webglJob(output, { scene });
    return { source, target: options.target, job };
  };
  // The smallest programs come up again and again.
  const sources = new Set<string>();
  for (let next = seed; sources.size < numRuns; next += 1000)
    for (const source of await fc.sample(programs, { seed: next, numRuns: numRuns - sources.size }))
      sources.add(source);
  const made = [...sources].map((source, i) => {
    const target =
      i % 4 === 3 && suits("glsl100", source) ? "glsl100" : i % 4 === 1 ? "web" : "glsl";
    return shot(source, { target, optimize: i % 5 > 0, minify: i % 5 === 4 });
  });
  const found = sourcesIn("tests/random/found").flatMap(({ source }) =>
    (["glsl", "glsl100"] as const)
      .filter((target) => suits(target, source))
      .map((target) => shot(source, { target })),
  );
  const shots = [...found, ...made];
  const drawn = folder.pictures(shots.map(({ job }) => job));
  return [
    () => {
      const wrong = shots.filter(({ source }, i) => {
        const [picture, wanted] = [drawn[i](), reference(source, { scene }, { optimize: false })];
        return !picture || Math.max(...differences(picture, wanted)) > 2;
      });
      for (const { source, target } of wrong) console.log(`// ${String(target)}\n${source}`);
      console.log(`${wrong.length} of ${shots.length} random programs differ from \`render\``);
    },
  ];
}
