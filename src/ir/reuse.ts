/**
 * Early cutoff, for the passes that look at a whole program and so cannot keep their work by function.
 * Where one has made a function just like one from an earlier program, that one takes its place. The
 * passes after it then find their own work on it kept.
 */
import type { Span } from "../../grammar/source.ts";
import { cached } from "./cache.ts";
import { areEquivalent } from "./equivalence.ts";
import { functionsOf } from "./functions.ts";
import type { Fn, Module } from "./ir.ts";
import { outlivesProgram } from "./memo.ts";
import { isEntry, withEntries } from "./module.ts";
import { relinked } from "./rewrite.ts";

/** Of one declaration, over all passes and targets. The oldest goes first. */
const MOST_VERSIONS = 32;

const versions = new WeakMap<Span, Fn[]>();

export function reuseFunctions(program: Module): Module {
  const functions = functionsOf(program);
  let taken: Set<Fn> | undefined;
  const done = new Map<Fn, Fn>();
  const replacing = (fn: Fn): Fn => done.get(fn) ?? fn;
  for (const fn of functions) {
    const isStale = done.size > 0 && fn.uses.callSites.some((node) => done.has(node.fn));
    if (fn.memo && !isStale) continue;
    const isKept = outlivesProgram(fn) && !isEntry(program, fn);
    const known = isKept ? cached(versions, fn.span, () => []) : undefined;
    // Two functions of one program stay two, as they would with nothing kept.
    const isFree = (other: Fn): boolean => !(taken ??= new Set(functions)).has(other);
    const earlier = known?.findLast(
      (other) => areEquivalent(fn, other, replacing) && isFree(other),
    );
    const result = earlier ?? (isStale ? relinked(fn, replacing) : fn);
    if (result !== fn) done.set(fn, result);
    if (earlier) taken!.add(earlier);
    else if (known) {
      result.memo = new Map();
      if (known.push(result) > MOST_VERSIONS) known.shift();
    }
  }
  return withEntries(program, replacing);
}
