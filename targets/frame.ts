/** What wrappers share in working out the inputs that a program reads. */
import type { InputName } from "../grammar/inputs.ts";
import type { Printed } from "./target.ts";
import type { Lines } from "./text.ts";

export function needs({ inputs }: Printed, ...names: readonly InputName[]): boolean {
  return names.some((name) => inputs.has(name));
}

export interface FrameSpellings {
  /** What declares a vector. */
  readonly declare: string;
  readonly camera: string;
  /** What goes before the `position`, `normal` and `tangent` that come from the vertices. */
  readonly vertex: string;
  /** `outward`, turned to the side of `view`. */
  readonly facing: string;
}

/** Declares `view`, `normal`, `tangent` and `bitangent`, as far as the code needs them. */
export function surfaceFrame(printed: Printed, spellings: FrameSpellings): Lines {
  const { declare, camera, vertex, facing } = spellings;
  const along = `${vertex}tangent.xyz`;
  return [
    needs(printed, "view", "normal") &&
      `${declare} view = normalize(${camera} - ${vertex}position);`,
    needs(printed, "normal", "tangent", "bitangent") &&
      `${declare} outward = normalize(${vertex}normal);`,
    needs(printed, "normal") && `${declare} normal = ${facing};`,
    needs(printed, "tangent", "bitangent") &&
      `${declare} tangent = normalize(${along} - outward * dot(outward, ${along}));`,
    needs(printed, "bitangent") &&
      `${declare} bitangent = cross(outward, tangent) * ${vertex}tangent.w;`,
  ];
}
