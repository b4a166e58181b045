/** What functions are translated into, and what is round them. */
import type { Span } from "../../../grammar/source.ts";
import type { Fn, Variable } from "../../ir/ir.ts";
import type { Cell } from "./flow.ts";
import type { Graph, Value } from "./graph.ts";
import type { Buffer, Memory } from "./memory.ts";
import type { Sizes } from "./sizes.ts";

/** What the code around a function supplies to it. */
export interface Host {
  /** The value of an input or a parameter, or its texture. */
  read(variable: Variable): Value | Buffer;
  /** The numbers that the loop over the lights declares, for each light. */
  lights(): (readonly Value[])[];
  /** How many lanes apart the pixels are, which scales derivatives. */
  readonly samples: number;
}

/** A loop, or a function that is not inlined: where operations are counted. */
export interface Site {
  readonly kind: "loop" | "function";
  readonly fn: Fn;
  readonly span: Span;
}

/** What all the functions of a module are translated into. */
export interface Target {
  readonly graph: Graph;
  readonly memory: Memory;
  readonly host: Host;
  readonly sizes: Sizes;
  readonly sites: Site[];
  /** The most instructions that a loop may be unrolled to. */
  readonly unrolling: number;
}

/** What a variable stands for: a scalar's cell, or an array or a texture in memory. */
export type Binding = Cell | Buffer;

export function isCell(binding: Binding): binding is Cell {
  return "isMasked" in binding;
}
