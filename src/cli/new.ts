/** Starts an effect from one of the gallery's. */
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { GALLERY } from "../../effects/index.ts";
import { effectName } from "../../grammar/names.ts";
import { suggest } from "../check/suggest.ts";
import { Failure, reasonOf } from "../files/errors.ts";
import { say } from "./report.ts";

const STARTER = `/// Drifting colours round a ring.
effect Starter {
  /// How fast the colours drift.
  param speed: float = 0.2 in 0..2;
  param ink: color = #ffffff;

  layer backdrop {
    let drift = noise(scroll(centered() * 1.5, vec2(speed, 0)));
    ramp(drift, #101840, #7030c0, #ff9060).rgb
  }

  layer ring opacity stroke(circle(centered(), 0.3), 0.02) { ink }
}
`;

export function addNew(program: Command): void {
  program
    .command("new")
    .description("start an effect, from scratch or from the gallery")
    .argument("<name>", "the file to write, with or without .fx", parsePath)
    .option("--from <effect>", "the gallery's effect to copy, such as snow", readGallery)
    .action((path: string, { from = STARTER }: { readonly from?: string }) => {
      const name = effectName(basename(path).slice(0, -".fx".length), "Effect");
      const text = from.replace(/^(effect|surface) \w+/m, `$1 ${name}`);
      try {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text, { flag: "wx" });
      } catch (error) {
        throw new Failure(`cannot write ${path}: ${reasonOf(error)}`);
      }
      say(`wrote ${path}`);
    });
}

function parsePath(name: string): string {
  if (/(?:^|[\\/])\.*(?:\.fx)?\s*$/i.test(name)) {
    throw new InvalidArgumentError("Give the file a name, like `embers`.");
  }
  return /\.fx$/i.test(name) ? name : `${name}.fx`;
}

function readGallery(wanted: string): string {
  const names = Object.keys(GALLERY).map((file) => basename(file, ".fx"));
  const name = basename(wanted.toLowerCase(), ".fx");
  if (names.includes(name)) return GALLERY[`${name}.fx`]!;
  const advice = suggest(name, names).hint ?? `there are ${names.join(", ")}`;
  throw new InvalidArgumentError(`The gallery has no \`${wanted}\`; ${advice}`);
}
