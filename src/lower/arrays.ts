/** For targets that lose track of an array which is declared inside a loop, or in what a loop calls. */
import { partsOf } from "../../grammar/types.ts";
import type { Builder } from "../ir/builder.ts";
import { withBody } from "../ir/functions.ts";
import type { Block, Declare, Expression, Program, Statement, Variable } from "../ir/ir.ts";
import { filled, parts, read } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { local } from "../ir/variables.ts";
import { blocksOf, eachStatement, expressionsOf } from "../ir/walk.ts";

/** A longer array stays one, however it is used. */
const MOST_DISSOLVED = 16;

/**
 * An array that only literals index becomes a variable an element. Any other that is filled in an
 * inner block is declared as the function starts, and filled where it stood.
 */
export function tameArrays(program: Program): Program {
  const lifted = new Map<Variable, Variable>();
  const dissolved = new Map<Variable, Variable[]>();

  function replace(node: Expression): Expression {
    const [array, at] = node.args;
    const element =
      array?.kind === "read" &&
      at?.kind === "constant" &&
      dissolved.get(array.variable)?.[at.values[0]!];
    const variable = element || (node.kind === "read" && lifted.get(node.variable));
    return variable ? read(variable, node.span) : node;
  }

  function declare(node: Declare, out: Builder): void {
    const [elements, variable] = [dissolved.get(node.variable), lifted.get(node.variable)];
    if (elements) parts(node.value!).forEach((value, i) => out.declare(elements[i]!, value));
    else if (variable) out.assign(read(variable), node.value!);
    else out.emit(node);
  }

  return rewrite(program, {
    enter({ body, uses }) {
      lifted.clear();
      dissolved.clear();
      if (uses.aggregates.size === 0) return false;
      const whole = usedWhole(body);
      for (const [{ variable, value }, isNested] of arraysIn(body)) {
        const { name, type, role, span } = variable;
        const types = partsOf(type);
        if (types.length <= MOST_DISSOLVED && !whole.has(variable)) {
          const elements = types.map((own, i) => local(`${name}_${i}`, own, role, span));
          dissolved.set(variable, elements);
        } else if (isNested && value!.kind === "construct")
          lifted.set(variable, local(name, type, "var", span));
      }
      return lifted.size + dissolved.size > 0;
    },
    expression: replace,
    place: replace,
    statement: (node, out) => (node.kind === "declare" ? declare(node, out) : out.emit(node)),
    leave(fn) {
      const declarations = [...lifted.values()].map((variable): Statement => {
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
