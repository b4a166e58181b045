/** The `.h` file: the effect as one function, for use inside another shader. */
import { needs } from "../frame.ts";
import type { Job, Printed } from "../target.ts";
import { banner, braces, indent, lines, paragraphs } from "../text.ts";
import { callEffect } from "./entry.ts";
import { noteOn, slotsOf } from "./parameters.ts";
import { supportFunctions } from "./support.ts";
import { wrapLines } from "./wrap-lines.ts";

const GLOBALS = {
  P: "point",
  I: "vector",
  dPdu: "vector",
  dPdv: "vector",
  Cs: "color",
  Os: "color",
};

export function include(printed: Printed, job: Job): string {
  const { info, parameters } = printed;
  const name = `fx_${info.name}`;
  const slots = parameters.map((parameter) => slotsOf(parameter, parameters, job));
  const defaults = slots.flat().map(({ value }) => value);
  const place = { s: "spangleS", t: "spangleT", normal: "spangleN", snaps: false };
  const body = lines(callEffect(printed, job, place));
  const externs = Object.entries(GLOBALS)
    .filter(([global]) => new RegExp(`\\b${global}\\b`).test(body))
    .map(([global, type]) => `extern ${type} ${global};`);

  const text = paragraphs(
    banner(info, job.sourceName),
    [`#ifndef SPANGLE_HAS_${info.name}`, `#define SPANGLE_HAS_${info.name}`],
    ...supportFunctions(printed, true),
    printed.code,
    defaults.length > 0 && [
      "// The effect's own parameters at their defaults, to put in a call.",
      `#define SPANGLE_DEFAULTS_${info.name} ${defaults.join(", ")}`,
    ],
    [
      "// The effect's colour in linear light, not multiplied by its alpha.",
      `color ${name}(`,
      indent(
        "// Texture coordinates, such as s and t.",
        "float spangleS, spangleT;",
        info.kind === "surface" && ["// The shading normal, such as N.", "normal spangleN;"],
        "// The effect's time.",
        "float seconds;",
        needs(printed, "resolution", "pixel") && [
          "// The size in pixels of the picture that the texture coordinates cover.",
          "float resolution_x, resolution_y;",
        ],
        needs(printed, "mouse") && ["// The pointer, in pixels.", "float mouse_x, mouse_y;"],
        parameters.map((parameter, i) => [
          noteOn(parameter),
          slots[i]!.map(
            (slot) => `${slot.type === "string" ? "uniform " : ""}${slot.type} ${slot.name};`,
          ),
        ]),
        "output float effectAlpha",
      ),
      braces(
        ")",
        externs,
        body,
        "effectAlpha = spangleAlpha;",
        "// A bare variable would be returned by reference, and overwritten by the next call.",
        "return spangleColor * 1;",
      ),
    ],
    "#endif",
  );
  return wrapLines(text);
}
