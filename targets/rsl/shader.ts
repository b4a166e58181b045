/** The `.sl` file: the printed functions, and a surface shader that calls them. */
import { needs } from "../frame.ts";
import type { Job, Printed } from "../target.ts";
import { banner, braces, indent, paragraphs, type Lines } from "../text.ts";
import { callEffect } from "./entry.ts";
import { shaderName } from "./names.ts";
import { noteOn, slotsOf } from "./parameters.ts";
import { supportFunctions } from "./support.ts";
import { wrapLines } from "./wrap-lines.ts";

/** `Cs` tints and `Os` fades, as in any surface shader, unless the effect reads them for itself. */
function result({ info, entry }: Printed): Lines {
  const reads = (piece: number): boolean =>
    entry.args.some(
      (arg) => arg.from === "input" && arg.input === "vertexColor" && arg.component === piece,
    );
  const color = reads(0) ? "spangleColor" : "Cs * spangleColor";
  const opacity = reads(1) ? "color(spangleAlpha)" : "Os * spangleAlpha";
  switch (info.blend) {
    case "normal":
      return [`Oi = ${opacity};`, `Ci = Oi * ${color};`];
    case "add":
      return [
        "// An opacity of exactly 0 would be culled.",
        "Oi = color(1e-6);",
        `Ci = ${opacity} * ${color};`,
      ];
    case "multiply":
      return [`Oi = ${opacity} * (1 - ${color});`, "Ci = color(0);"];
  }
}

export function shader(printed: Printed, job: Job): string {
  const { info, parameters } = printed;
  const text = paragraphs(
    banner(info, job.sourceName),
    ...supportFunctions(printed),
    printed.code,
    [
      `surface ${shaderName(job)}(`,
      indent(
        parameters.map((parameter) => [
          noteOn(parameter),
          slotsOf(parameter, parameters, job).map(
            ({ type, name, value }) => `${type} ${name} = ${value};`,
          ),
        ]),
        "// The effect's time.",
        "float seconds = 0;",
        "// The size in pixels of the picture that st covers.",
        `float resolution_x = ${job.scene.width}, resolution_y = ${job.scene.height};`,
        needs(printed, "mouse") && [
          "// The pointer, in those pixels.",
          "float mouse_x = 0, mouse_y = 0;",
        ],
        "// 1 moves each shading point to the centre of its pixel of that picture, as on a GPU.",
        "float snapToPixels = 0;",
        "// 1 if Cs and Ci are linear light, 0 if sRGB. Colour parameters and textures are always sRGB.",
        "float linearOutput = 1;",
        info.blend !== "normal" && [
          "// For compositing: the effect's own alpha, which Oi does not show in this blend.",
          "output varying float effectAlpha = 0;",
        ],
      ),
      braces(
        ")",
        callEffect(printed, job, { s: "s", t: "t", normal: "N", snaps: true }),
        result(printed),
        info.blend !== "normal" && "effectAlpha = spangleAlpha;",
      ),
    ],
  );
  return wrapLines(text);
}
