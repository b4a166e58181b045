/** Two ways to keep an array from being declared inside a loop. */
import { partsOf } from "../../grammar/types.ts";
import { withBody } from "../ir/functions.ts";
import type { Block, Declare, Expression, Module, Statement, Variable } from "../ir/ir.ts";
import { filled, parts, read } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { local } from "../ir/variables.ts";
import { blocksOf, eachStatement, expressionsOf } from "../ir/walk.ts";

/** A longer array stays one, however it is used. */
const MOST_ELEMENTS = 16;

/**
 * Scalar replacement: a short array that only literals index becomes a variable an element.
 *
 *   let a = [x, y]; a[1]    =>    let a_0 = x; let a_1 = y; a_1
 */
export function replaceArraysWithScalars(program: Module): Module {
  const replaced = new Map<Variable, Variable[]>();
  const replace = (node: Expression): Expression => {
    const [array, at] = node.args;
    const elements = array?.kind === "read" && replaced.get(array.variable);
    return elements && at?.kind === "constant" ? read(elements[at.values[0]!]!, node.span) : node;
  };
  return rewrite(program, {
    keyOf: () => [replaceArraysWithScalars],
    enter({ body, uses }) {
      replaced.clear();
      if (uses.aggregates.size === 0) return false;
      const whole = usedWhole(body);
      for (const [{ variable }] of arraysIn(body)) {
        const { name, type, role, span } = variable;
        const types = partsOf(type);
        if (types.length > MOST_ELEMENTS || whole.has(variable)) continue;
        replaced.set(
          variable,
          types.map((own, i) => local(`${name}_${i}`, own, role, span)),
        );
      }
      return replaced.size > 0;
    },
    expression: replace,
    place: replace,
    statement(node, out) {
      const elements = node.kind === "declare" && replaced.get(node.variable);
      if (elements) parts(node.value!).forEach((value, i) => out.declare(elements[i]!, value));
      else out.emit(node);
    },
  });
}

/**
 * Declares an array of an inner block as its function starts, and fills it where it stood.
 *
 *   for ... { let a = [x, y]; }    =>    var a = [0, 0]; for ... { a = [x, y]; }
 */
export function hoistArrayDeclarations(program: Module): Module {
  const hoisted = new Map<Variable, Variable>();
  const replace = (node: Expression): Expression => {
    const variable = node.kind === "read" && hoisted.get(node.variable);
    return variable ? read(variable, node.span) : node;
  };
  return rewrite(program, {
    enter({ body, uses }) {
      hoisted.clear();
      for (const [{ variable, value }, isNested] of uses.aggregates.size > 0
        ? arraysIn(body)
        : []) {
        const { name, type, span } = variable;
        if (isNested && value!.kind === "construct")
          hoisted.set(variable, local(name, type, "var", span));
      }
      return hoisted.size > 0;
    },
    expression: replace,
    place: replace,
    statement(node, out) {
      const variable = node.kind === "declare" && hoisted.get(node.variable);
      if (variable) out.assign(read(variable), node.value!);
      else out.emit(node);
    },
    leave(fn) {
      const declarations = [...hoisted.values()].map((variable): Statement => {
        return { kind: "declare", variable, value: filled(variable.type, 0) };
      });
      return withBody(fn, [...declarations, ...fn.body]);
    },
  });
}

/** The local arrays that are declared with their elements written out, and whether in an inner block. */
function arraysIn(block: Block, isNested = false): (readonly [Declare, boolean])[] {
  return block.flatMap((node) => {
    if (node.kind !== "declare") return blocksOf(node).flatMap((inner) => arraysIn(inner, true));
    const { variable, value } = node;
    const isWrittenOut = value?.kind === "construct" || value?.kind === "constant";
    const isLocalArray = variable.type.kind === "array" && !variable.shared;
    return isLocalArray && isWrittenOut ? [[node, isNested] as const] : [];
  });
}

/** The variables with any use but that of one element by a literal index. */
function usedWhole(body: Block): Set<Variable> {
  const whole = new Set<Variable>();
  const visit = (node: Expression): void => {
    const [object, at] = node.args;
    if (node.kind === "read") whole.add(node.variable);
    else if (node.kind !== "index" || object!.kind !== "read" || at!.kind !== "constant")
      node.args.forEach(visit);
  };
  eachStatement(body, (node) => expressionsOf(node).forEach(visit));
  return whole;
}
