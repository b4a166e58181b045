/** Finds what differs from pixel to pixel, and so where neighbours may run different code. */
import { isUniformHost, type HostValue } from "../../grammar/effect.ts";
import { isDerivative } from "../../grammar/primitives.ts";
import { comparesNeighbors, functionsOf } from "./functions.ts";
import type { Block, Expression, Fn, Operation, Statement, Variable } from "./ir.ts";
import { isLazy, isMutable, rootOf } from "./walk.ts";

export interface Uniformity {
  /** Comparisons of neighbours that one pixel may reach while its neighbour does not, with their functions. */
  readonly divergent: ReadonlyMap<Operation, Fn>;
  /** The variables, and the functions' results, that can differ. */
  readonly varying: ReadonlySet<Variable | Fn>;
}

/** Whether the result depends on more than the numbers given: a derivative, or a look at a texture. */
export function asksHost({ name, args }: Operation): boolean {
  return isDerivative(name) || args[0]?.type.kind === "texture";
}

/** The ways in which only some pixels may have left a block. */
interface Exits {
  loop: boolean;
  function: boolean;
}

/**
 * `declared` is for writing the answer into the code, and says which of the host's values are
 * uniform. A function is then one thing to all its callers, and the entry's results vary.
 */
export function uniformityOf(entry: Fn, declared?: (host: HostValue) => boolean): Uniformity {
  const functions = functionsOf(entry).toReversed();
  const divergent = new Map<Operation, Fn>();
  /** Variables and results that vary; and functions and loops that only some pixels run. */
  const varying = new Set<Variable | Fn>();
  const partial = new Set<Fn | Statement>();
  let fn = entry;
  for (const parameter of declared ? entry.parameters : []) {
    if (!parameter.host || !declared!(parameter.host)) varying.add(parameter);
  }

  function varies(node: Expression, diverged: boolean): boolean {
    if (node.kind === "constant") return false;
    if (node.kind === "read") {
      const { host } = node.variable;
      return host && !declared ? !isUniformHost(host) : varying.has(node.variable);
    }
    let guarded = diverged;
    let result = false;
    for (let i = 0; i < node.args.length; i++) {
      const arg = node.args[i]!;
      const argVaries = varies(arg, guarded);
      result ||= argVaries;
      if (i === 0 && isLazy(node)) guarded ||= argVaries;
      if (node.kind !== "call") continue;
      const parameter = node.fn.parameters[i]!;
      if (argVaries) varying.add(parameter);
      if (isMutable(parameter) && (diverged || varying.has(parameter))) varying.add(rootOf(arg)!);
    }
    if (node.kind === "primitive" && diverged && comparesNeighbors(node)) divergent.set(node, fn);
    if (declared && node.kind === "primitive" && asksHost(node)) return true;
    if (node.kind === "call" && diverged) partial.add(node.fn);
    // WGSL and HLSL take what comes from comparing neighbours to vary, whatever went in.
    if (comparesNeighbors(node) && (node.kind !== "call" || varying.has(node.fn))) return true;
    if (node.kind !== "call") return result;
    if (declared) return result || varying.has(node.fn);
    // A function that reads nothing else gives uniform results for uniform arguments.
    const { reads, lights } = node.fn.uses;
    return result || ((reads.size > 0 || lights) && varying.has(node.fn));
  }

  function walk(block: Block, entered: boolean): Exits {
    const exits = { loop: false, function: false };
    for (const node of block) {
      const diverged = entered || exits.loop || exits.function;
      const inner = statement(node, diverged);
      exits.loop ||= inner?.loop ?? false;
      exits.function ||= inner?.function ?? false;
    }
    return exits;
  }

  function loop(node: Statement, body: Block, diverged: boolean): Exits {
    const exits = walk(body, diverged || partial.has(node));
    if (exits.loop || exits.function) partial.add(node);
    return { loop: false, function: exits.function };
  }

  function statement(node: Statement, diverged: boolean): Exits | undefined {
    const test = (value: Expression | undefined): boolean => !!value && varies(value, diverged);
    switch (node.kind) {
      case "declare":
        if (test(node.value)) varying.add(node.variable);
        return undefined;
      case "assign":
        if ([test(node.target), test(node.value), diverged].includes(true)) {
          varying.add(rootOf(node.target)!);
        }
        return undefined;
      case "evaluate":
        test(node.value);
        return undefined;
      case "if": {
        const split = test(node.condition) || diverged;
        const [a, b] = [walk(node.whenTrue, split), walk(node.whenFalse, split)];
        return { loop: a.loop || b.loop, function: a.function || b.function };
      }
      case "for":
        if (test(node.start)) varying.add(node.counter);
        return loop(node, node.body, test(node.end) || varying.has(node.counter) || diverged);
      case "while":
        if (varies(node.condition, diverged || partial.has(node))) partial.add(node);
        return loop(node, node.body, diverged);
      case "lights":
        for (const variable of node.variables) varying.add(variable);
        return loop(node, node.body, true);
      case "return":
        if (test(node.value) || diverged) varying.add(fn);
        return { loop: false, function: diverged };
      case "break":
      case "continue":
        return { loop: diverged, function: false };
      case "comment":
        return undefined;
    }
  }

  for (let before = -1; before !== varying.size + partial.size;) {
    before = varying.size + partial.size;
    for (fn of functions) walk(fn.body, partial.has(fn));
  }
  return { divergent, varying };
}
