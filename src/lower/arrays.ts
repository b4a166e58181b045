/** For targets that lose track of an array which is declared, and filled, inside a loop. */
import type { Builder } from "../ir/builder.ts";
import { withBody } from "../ir/functions.ts";
import type { Block, Declare, Expression, Program, Statement, Variable } from "../ir/ir.ts";
import { filled, parts, read } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { local } from "../ir/variables.ts";
import { eachExpression, eachStatement } from "../ir/walk.ts";

/** A longer array stays one, however it is used. */
const MOST_DISSOLVED = 16;

/**
 * Such an array becomes a variable an element if only literals index it. Otherwise it is declared
 * as the function starts, and filled where it stood.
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
      for (const { variable, value } of uses.aggregates.size > 0 ? arraysInLoops(body) : []) {
        const { name, type, role, span } = variable;
        const values = parts(value!);
        if (values.length <= MOST_DISSOLVED && isOnlyPicked(variable, body)) {
          const elements = values.map((own, i) => local(`${name}_${i}`, own.type, role, span));
          dissolved.set(variable, elements);
        } else if (value!.kind === "construct")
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

/** The arrays that are declared in a loop with their elements written out. */
function arraysInLoops(body: Block): Set<Declare> {
  const found = new Set<Declare>();
  const notice = (node: Statement): void => {
    if (node.kind !== "declare" || node.variable.type.kind !== "array") return;
    if (node.value?.kind === "construct" || node.value?.kind === "constant") found.add(node);
  };
  eachStatement(body, (node) => "body" in node && eachStatement(node.body, notice));
  return found;
}

/** Whether every use of an array is of one element, by a literal index. */
function isOnlyPicked(array: Variable, body: Block): boolean {
  const isArray = (node: Expression): boolean => node.kind === "read" && node.variable === array;
  let others = 0;
  eachExpression(body, (node) => {
    if (isArray(node)) others++;
    else if (node.kind === "index" && isArray(node.args[0]!) && node.args[1]!.kind === "constant")
      others--;
  });
  return others === 0;
}
