/**
 * Scalarisation: takes apart the values that a target cannot hold whole. A vector, matrix or struct
 * becomes a variable a part, and an array of them an array a part. Arrays are then only declared, indexed
 * and passed, and a function gives a split result through `out` parameters. Where the target has
 * triples, a vec3 stays whole, and a vec4 is a triple and a float.
 *
 *   let p = uv * 2;    =>    let p_x = uv_x * 2; let p_y = uv_y * 2;
 */
import { VOID } from "../../../grammar/types.ts";
import type { Features } from "../../../targets/features.ts";
import { defineFunction, functionsOf } from "../../ir/functions.ts";
import type { Block, Expression, Fn, Module, Statement, Swizzle, Variable } from "../../ir/ir.ts";
import { memoizedPass } from "../../ir/memo.ts";
import { withEntries } from "../../ir/module.ts";
import { local } from "../../ir/variables.ts";
import { read } from "../../ir/nodes.ts";
import { isSame } from "../../ir/ranges.ts";
import { eachNode, rootOf, someExpression } from "../../ir/walk.ts";
import { numbersOf } from "./triples.ts";
import { Splitter } from "./values.ts";

export function scalarize(program: Module, features: Features): Module {
  const splitter = new Splitter(features);
  const { functions, isWhole } = splitter;
  const changes = (value: Expression | Variable): boolean =>
    !isWhole(value.type) || splitter.hasTriple(value);
  const isAffected = (fn: Fn): boolean =>
    !isWhole(fn.result) ||
    fn.parameters.some(changes) ||
    someExpression(
      fn.body,
      (node) => changes(node) || (node.kind === "call" && functions.get(node.fn) !== node.fn),
    );
  for (const fn of functionsOf(program)) {
    const split = memoizedPass(
      fn,
      () => [scalarize, features, ...fn.uses.callSites.map((node) => functions.get(node.fn))],
      () => (isAffected(fn) ? splitFunction(fn, splitter) : fn),
    );
    functions.set(fn, split);
  }
  return withEntries(program, (fn) => functions.get(fn)!);
}

function splitFunction(fn: Fn, splitter: Splitter): Fn {
  const { out } = splitter;
  const result: Variable | undefined = splitter.isWhole(fn.result)
    ? undefined
    : local("result", fn.result, "out", fn.span);
  const results = result ? splitter.variablesOf(result) : [];
  const block = (statements: Block): Block => out.block(() => statements.forEach(statement));

  function assign(target: Expression, value: Expression): void {
    if (target.kind === "swizzle" && splitter.hasTriple(target.args[0]!)) {
      return assignComponents(target, value);
    }
    return store(splitter.pieces(target), splitter.pieces(value));
  }

  /** A triple is only ever written whole, so the numbers that stay are copied back into it. */
  function assignComponents({ args: [vector], components }: Swizzle, value: Expression): void {
    const places = splitter.pieces(vector!);
    const pieces = splitter.pieces(value);
    if (components.join() === "0,1,2") return store([places[0]!], pieces);
    const [old, given] = [numbersOf(places, out), numbersOf(pieces, out)];
    const numbers = old.map((number, i) => given[components.indexOf(i)] ?? number);
    const values = splitter.regroup(vector!.type, numbers);
    const isWritten = (_: Expression, i: number): boolean =>
      components.some((c) => (c < 3 ? 0 : 1) === i);
    return store(places.filter(isWritten), values.filter(isWritten));
  }

  function store(places: readonly Expression[], given: readonly Expression[]): void {
    let values = given;
    if (overlaps(places, values)) values = values.map((piece) => out.bind(piece, "next"));
    for (const [i, place] of places.entries()) {
      if (!isSame(place, values[i]!)) out.assign(place, values[i]!);
    }
  }

  function statement(node: Statement): void {
    switch (node.kind) {
      case "declare":
        return splitter.declare(node.variable, node.value);
      case "assign":
        return assign(node.target, node.value);
      case "evaluate": {
        const [value] = splitter.pieces(node.value);
        return splitter.isWhole(node.value.type) ? out.emit({ ...node, value: value! }) : undefined;
      }
      case "return":
        if (!result || !node.value)
          return out.emit({ ...node, value: node.value && splitter.one(node.value) });
        if (node.value.kind !== "call") assign(read(result), node.value);
        else {
          const outputs = results.map((variable) => read(variable));
          splitter.callInto(node.value, splitter.argumentsOf(node.value), outputs);
        }
        return node === fn.body.at(-1) ? undefined : out.emit({ ...node, value: undefined });
      case "if":
        return out.if(splitter.one(node.condition), block(node.whenTrue), block(node.whenFalse));
      case "for": {
        const [start, end] = [splitter.one(node.start), splitter.one(node.end)];
        return out.emit({ ...node, start, end, body: block(node.body) });
      }
      case "while":
        return out.while(splitter.apart(node.condition), block(node.body), node.span);
      case "lights": {
        const variables = node.variables.flatMap((variable) => splitter.variablesOf(variable));
        const position = node.position.flatMap((value) => splitter.pieces(value));
        return out.emit({ ...node, variables, position, body: block(node.body) });
      }
      case "break":
      case "continue":
      case "comment":
        return out.emit(node);
    }
  }

  const parameters = [...fn.parameters.flatMap((p) => splitter.variablesOf(p)), ...results];
  return defineFunction({
    ...fn,
    parameters,
    result: result ? VOID : fn.result,
    body: block(fn.body),
  });
}

/** Whether storing piece by piece would change a value before it is read, as in `v = v.yx`. */
function overlaps(places: readonly Expression[], values: readonly Expression[]): boolean {
  const written = new Set<Variable>();
  let found = false;
  const visit = (node: Expression): void => {
    if (node.kind === "read") found ||= written.has(node.variable);
    else if (node.kind === "call") found ||= [...node.fn.uses.reads].some((v) => written.has(v));
  };
  for (const [i, value] of values.entries()) {
    eachNode(value, visit);
    written.add(rootOf(places[i]!)!);
  }
  return found;
}
