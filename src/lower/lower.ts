/** Makes a program fit a target's description, and checks that it does. */
import type { Problem } from "../../grammar/problems.ts";
import type { Host } from "../../targets/host.ts";
import { LIBRARY } from "../check/library.ts";
import type { Module } from "../ir/ir.ts";
import { Ranges } from "../ir/ranges.ts";
import { reuseFunctions } from "../ir/reuse.ts";
import { addEarlyOuts } from "../optimize/early-outs/index.ts";
import { optimize } from "../optimize/optimize.ts";
import { goalsOf, runsFor, type Description, type LoweringPass } from "./contracts.ts";
import { addGuards } from "./guards/index.ts";
import { resolveNearest } from "./nearest.ts";
import { PASSES } from "./passes.ts";
import { refuseUnsupported } from "./primitives.ts";
import { illegalities } from "./properties.ts";
import { refusals } from "./refuse.ts";

export interface LowerOptions {
  readonly optimize?: boolean | undefined;
  /** Sees the program after each pass. */
  readonly inspect?: ((pass: string, program: Module) => void) | undefined;
}

export interface Lowered {
  /** Not to be used where there are problems. */
  readonly program: Module;
  readonly host: Host;
  readonly problems: readonly Problem[];
}

/** The passes that every target shares, so that they run once however many there are. */
export function prepare(checked: Module, options: LowerOptions = {}): Module {
  const { definition } = LIBRARY;
  const resolved = reuseFunctions(resolveNearest(checked));
  const optimized = options.optimize === false ? resolved : optimize(resolved, definition);
  options.inspect?.("optimize", optimized);
  const ranges = new Ranges(optimized);
  const skipping =
    options.optimize === false ? optimized : addEarlyOuts(optimized, ranges, definition);
  options.inspect?.("addEarlyOuts", skipping);
  const guarded = addGuards(
    skipping,
    skipping === optimized ? ranges : new Ranges(skipping),
    LIBRARY,
  );
  options.inspect?.("addGuards", guarded);
  return reuseFunctions(guarded);
}

export function passesFor(target: Description, options: LowerOptions = {}): LoweringPass[] {
  const optimizes = options.optimize !== false;
  return PASSES.filter((pass) => runsFor(pass, target) && (optimizes || !pass.optimizes));
}

/** Takes what `prepare` gave. */
export function lower(
  prepared: Module,
  target: Description,
  options: LowerOptions = {},
  passes: readonly LoweringPass[] = passesFor(target, options),
): Lowered {
  const { refuse, problems } = refusals(target.title);
  const host = target.host(prepared.info, prepared.state);
  const lowering = { target, host, prepared, refuse };
  refuseUnsupported(prepared, target.dialect.primitives, refuse);
  const moves = prepared.entryPoints.find(({ stage }) => stage === "vertex")?.fn;
  const entries = Object.values(host.entryPoints);
  if (moves && entries.length > 0 && entries.every(({ stage }) => stage !== "vertex"))
    refuse(
      prepared,
      moves,
      moves.span,
      "`displace`",
      "it has no vertices; use a target with a mesh",
    );
  let program = prepared;
  for (const pass of passes) {
    const next = pass.run(program, lowering);
    if (next !== program) program = reuseFunctions(next);
    options.inspect?.(pass.name, program);
  }
  const [fault] = problems.length > 0 ? [] : illegalities(program, goalsOf(passes), lowering);
  if (fault) throw new Error(`the code is not legal in ${target.title}: ${fault}`);
  return { program, host, problems };
}
