// The pages of the manual that are made from the comments in `effects/`.
import { format, resolveConfig } from "prettier";
import type { ParameterInfo } from "../../grammar/effect.ts";
import { sourcesIn } from "../parity/shots.ts";
import { build, isSimulation } from "../support.ts";
import { referencePages } from "./reference.ts";

/** The options of `render`, where another shape or moment than the usual one shows an effect better. */
const STAGING = {
  campfire: "--time 5.5",
  coral: "--time 5",
  fire: "--time 7",
  fluid: "--time 5",
  globe: "--time 5.5",
  ink: "--time 4.5",
  outline: "--backdrop",
  pane: "--time 20",
  ripples: "--time 4",
  sequins: "--on cloth --set aspect=1",
  shield: "--backdrop",
  smoke: "--backdrop",
  water: "--backdrop",
};

export const GALLERY = sourcesIn("effects").map(({ name, source }) => {
  const stem = name.slice("effects/".length, -".fx".length);
  const staging: string[] = STAGING[stem]?.split(" ") ?? [];
  return { stem, source, staging, effect: build(source, { target: [] }).effect };
});

/** An enum's members, a colour's or a palette's defaults, or a slider's ends. */
function valuesOf({ kind, options, value, range = [] }: ParameterInfo): string {
  if (kind !== "color" && !options)
    return range.map((end) => Number(end.toPrecision(6))).join("..");
  const digits = Buffer.from(value.map((x) => Math.round(x * 255))).toString("hex");
  const items = options ?? digits.match(/.{8}/g).map((color) => `#${color.replace(/ff$/, "")}`);
  return items.map((item) => `\`${item}\``).join(", ");
}

function rowOf(parameter: ParameterInfo): string {
  const { name, kind, length, options, hdr, doc } = parameter;
  const element = options ? "enum" : hdr ? "color(hdr)" : kind;
  const type = length ? `[${element}; ${length}]` : element;
  return `\`${name}\` | \`${type}\` | ${valuesOf(parameter)} | ${doc.replaceAll("\n", " ")}`;
}

/** A group's name stands in its first row. */
function tableOf(parameters: readonly ParameterInfo[]): string {
  const rows = parameters.map((parameter, i) => {
    const heading = parameter.group === parameters[i - 1]?.group ? "" : `**${parameter.group}**`;
    return `| ${heading} | ${rowOf(parameter)} |`;
  });
  return ["| Group | Parameter | Type | Values | |", "| - | - | - | - | - |", ...rows].join("\n");
}

function galleryPage(): string {
  const picture = (stem: string, width: number) =>
    `<img src="images/${stem}.jpg" width="${width}" alt="${stem}">`;
  const entries = GALLERY.map(({ stem, source, staging, effect }) => {
    const called = Array.from(
      source.matchAll(/from "spangle\/(\w+)\.fx"/g),
      ([, name]) => `[${name}](#${name})`,
    );
    const calls =
      called.length > 0 ? ` It calls ${new Intl.ListFormat("en-GB").format(called)}.` : "";
    const kind = effect.kind === "surface" ? " It is a lit surface." : "";
    const shown = staging.includes("--on") ? ` It is shown with \`${staging.join(" ")}\`.` : "";
    return `## ${stem}

${picture(stem, 384)}

${effect.doc}${kind}${calls}${shown} [Source](../effects/${stem}.fx).

${tableOf(effect.parameters)}`;
  });
  const simulations = GALLERY.filter(({ effect }) => isSimulation(effect)).map(
    ({ stem, effect }) => `[${effect.name}](#${stem})`,
  );
  return `# The gallery

Each of these builds for every target that takes its kind: an unlit effect or, where its entry says so, a lit surface.
To start from one:

\`\`\`sh
spangle new blizzard --from snow
spangle render blizzard.fx --set density=3 --size 320x180 -o blizzard.png
\`\`\`

\`spangle new\` never overwrites a file. Without \`--from\` it writes a small effect of two layers.

To use one without copying it, \`import { Snow } from "spangle/snow.fx";\` and call it, as
[the tutorial](tutorial.md#that-snow-over-your-picture) does. \`--set\` takes an enum's member by name,
and an array as a list: \`--set shape=crystal\`, \`--set "sky=#402030,#000"\`.

${new Intl.ListFormat("en-GB").format(simulations)} are simulations in [buffers](language.md#buffers), which follow the
pointer. They need a target that keeps a buffer from step to step, and cannot be called.

Smoke, fire, haze, shield, outline and water read the scene. A call that passes \`softness: 0\`,
\`seeThrough: false\`, \`contact: 0\` or \`clarity: 0\` does not, and \`render --no-backdrop\` shows each alone.

${GALLERY.map(({ stem }) => `[${picture(stem, 150)}](#${stem})`).join("\n")}

${entries.join("\n\n")}`;
}

/** Each page's text, by its path. */
export async function pages(): Promise<[path: string, text: string][]> {
  const note = "<!-- Made from the comments in effects/ by `npm run docs`. -->";
  const made = { ...referencePages(), "docs/gallery.md": galleryPage() };
  return Promise.all(
    Object.entries(made).map(async ([filepath, text]) => [
      filepath,
      await format(`${note}\n\n${text}`, { ...(await resolveConfig(filepath)), filepath }),
    ]),
  );
}
