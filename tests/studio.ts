// A project in which to run `spangle render`, and effects whose pictures are easy to predict.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, project } from "./command.ts";
import { findProgram } from "./hosts/host.ts";
import { decodeImage } from "./images.ts";

export const CLOCK = `effect Clock {
  param level: float = 0.2;
  layer only { vec4(time, level, uv.y > 0.5 ? 1 : 0, uv.x > 0.5 ? 1 : 0.6) }
}`;
export const SHOW =
  'effect Show { param image: texture = "art/a.png"; layer a { sample(image, uv) } }';
export const BALL = `surface Ball {
  let bumps = fbm(uv * 9 + time);
  layer a { (diffuse(normal) + ambient) * bumps + fwidth(bumps) }
}`;

export function studio(files: Record<string, string | Uint8Array>) {
  const made = project(files);
  const bytes = (name: string) => readFileSync(join(made.folder, name));
  /** Another program, in the same folder. Gives what it prints. */
  const tool = (line: string) => {
    const [name, ...args] = line.split(" ");
    const { status, stdout, stderr } = spawnSync(name, args, {
      cwd: made.folder,
      maxBuffer: 2 ** 28,
    });
    if (status !== 0) throw new Error(`${line}: ${String(stderr)}`);
    return stdout;
  };
  return {
    ...made,
    bytes,
    tool,
    render: (line: string) => made.run("render", ...line.split(" ")),
    image: (name: string) => decodeImage(bytes(name)),
    /** The most memory that a render takes, in MiB. Throws unless what it says matches `outcome`. */
    peakOf(line: string, outcome = /^\S+ -> /) {
      made.write(
        "peak.cjs",
        "process.on('exit', () => console.log(process.resourceUsage().maxRSS))",
      );
      const args = ["-r", "./peak.cjs", CLI, "render", ...line.split(" ")];
      const options = { cwd: made.folder, encoding: "utf8" } as const;
      const { stdout, stderr } = spawnSync(process.execPath, args, options);
      if (!outcome.test(stderr)) throw new Error(`${line}: ${stderr}`);
      return Math.max(...stdout.trim().split("\n").map(Number)) / 1024;
    },
  };
}

const program = (name: string, debian: string) => ({
  name,
  missing: findProgram(name) ? undefined : `apt install ${debian}`,
});

export const FFMPEG = program("ffmpeg", "ffmpeg");
export const OIIO = program("oiiotool", "openimageio-tools");
