/** Compiles an effect as the page shows it: on a mesh, in front of the backdrop, or as one of its outputs. */
import type { Shape, EffectInfo, ParameterInfo } from "../../../grammar/effect.ts";
import { VEC2, VEC4 } from "../../../grammar/types.ts";
import { webglHost } from "../../../targets/glsl/host.ts";
import { outputValue, type Host } from "../../../targets/host.ts";
import { showsInside } from "../../../targets/scene.ts";
import type { Target } from "../../../targets/target.ts";
import { STAGED } from "../../../targets/web/host.ts";
import type { Adapters } from "../../compile.ts";
import type { Module } from "../../ir/ir.ts";
import { FALSE, TRUE, read } from "../../ir/nodes.ts";
import { hostVariable } from "../../ir/variables.ts";
import { drawOutput } from "../../link/outputs.ts";
import { withBackdrop } from "../../render/backdrop.ts";
import { VIEWPOINT } from "./viewpoint.ts";

export interface Staging {
  readonly on: Shape | "model";
  readonly backdrop: boolean;
  readonly output?: string | undefined;
  /** An effect fills the picture, whatever shape the backdrop is for. */
  readonly isFlat?: boolean;
}

function stagedProgram(checked: Module, { on, backdrop, output }: Staging): Module {
  const drawn = (program: Module): Module =>
    output === undefined ? program : drawOutput(program, output);
  if (!backdrop) return drawn(checked);
  const [size, eye] = ([VEC2, VEC4] as const).map((type, i) => {
    const kind = type.name as ParameterInfo["kind"];
    const parameter = {
      name: VIEWPOINT[i]!,
      doc: "",
      kind,
      value: Array<number>(type.size).fill(1),
    };
    return hostVariable(parameter.name, type, { from: "parameter", parameter });
  });
  const program = withBackdrop(checked, [read(size!), read(eye!), on === "ground" ? TRUE : FALSE]);
  return drawn({ ...program, resources: [...program.resources, size!, eye!] });
}

/** The wrapper gives only a surface a mesh, so it is told that an effect on one is a surface. */
function stagedTarget(target: Target, { on, output, isFlat }: Staging): Target {
  const isOnMesh = on !== "plane" && !isFlat;
  const told = (info: EffectInfo): EffectInfo => ({
    ...info,
    ...(isOnMesh && { kind: "surface" }),
    ...(on === "sphere" && !info.displaces && !showsInside(info) && { sides: "front" }),
    // An output can have any alpha, but on a mesh it hides the faces behind it.
    ...(output !== undefined && { blend: "normal", opaque: isOnMesh || info.kind === "surface" }),
  });
  function withResults(host: Host): Host {
    if (output === undefined) return host;
    const entries = Object.entries(host.entryPoints).map(([name, entry]) => {
      const color = entry.results["color"];
      return [
        name,
        color ? { ...entry, results: { [outputValue(output)]: color } } : entry,
      ] as const;
    });
    return { ...host, entryPoints: Object.fromEntries(entries) };
  }
  return {
    ...target,
    host: (info) => withResults(webglHost(told(info), STAGED)),
    wrap: (printed, job) => target.wrap({ ...printed, info: told(printed.info) }, job),
  };
}

export function adaptersFor(staging: Staging): Adapters {
  return {
    program: (checked) => stagedProgram(checked, staging),
    target: (target) => stagedTarget(target, staging),
  };
}
