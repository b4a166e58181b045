/** An effect for JavaScript: its manifest as JSON and as a module, and the module's types. */
import type { ParameterInfo } from "../../grammar/effect.ts";
import { glslOf } from "../glsl/dialect.ts";
import type { Job, OutputFile, Printed, Target } from "../target.ts";
import { banner, comment, paragraphs } from "../text.ts";
import { webHost } from "./host.ts";
import { manifestOf, urlOf, type Manifest } from "./manifest.ts";

/** Bundlers find an asset by the form `new URL("...", import.meta.url)`. */
function moduleOf(manifest: Manifest, job: Job): string {
  const images = manifest.parameters.flatMap(({ path }, i) => {
    const url = `new URL(${JSON.stringify(path)}, import.meta.url).href`;
    return path ? [`effect.parameters[${i}].path = ${url};`] : [];
  });
  return paragraphs(
    banner(manifest, job.sourceName),
    [`const effect = ${JSON.stringify(manifest, undefined, 2)};`, images],
    "export default effect;",
  );
}

/** As `Kind` in `spangle/web` has it. */
function kindOf({ kind, options, length }: ParameterInfo): string {
  const members = options?.map((option) => `"${option}"`).join(" | ");
  const one = members ? `{ enum: ${members} }` : `"${kind}"`;
  return length ? `[${Array<string>(length).fill(one).join(", ")}]` : one;
}

function declarationsOf({ info, parameters }: Printed, job: Job): string {
  const settable = parameters.filter(({ isBuffer }) => !isBuffer);
  const members = settable.map((parameter) => [
    parameter.doc !== "" && ["  /**", comment(parameter.doc, "   *"), "   */"],
    `  ${parameter.name}: ${kindOf(parameter)};`,
  ]);
  return paragraphs(
    banner(info, job.sourceName),
    'import type { Effect } from "spangle/web";',
    [`export type ${info.name}Parameters = {`, members, "};"],
    [`declare const effect: Effect<${info.name}Parameters>;`, "export default effect;"],
  );
}

/** A manifest as a module, and the module's types. */
export function modulesOf(manifest: Manifest, printed: Printed, job: Job): OutputFile[] {
  return [
    { name: `${job.stem}.js`, text: moduleOf(manifest, job) },
    { name: `${job.stem}.d.ts`, text: declarationsOf(printed, job) },
  ];
}

export const web: Target = {
  ...glslOf(300, "fx_"),
  host: webHost,
  hasBuffers: true,
  splitsTime: true,
  wrap(printed, job) {
    const manifest = manifestOf(printed, job, (path) => urlOf(path, job));
    return [
      ...modulesOf(manifest, printed, job),
      { name: `${job.stem}.json`, text: `${JSON.stringify(manifest, undefined, 2)}\n` },
    ];
  },
};
