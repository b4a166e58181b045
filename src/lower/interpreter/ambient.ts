/**
 * Asks for the ambient light after the first loop over the lights, and moves what needs it down there.
 * A renderer runs the light shaders for each such loop, and for `ambient` only if no loop has yet.
 *
 *   ambient + diffuse(n)    =>    let diffuseValue = diffuse(n); let ambient = probeLight(); ambient + diffuseValue
 */
import { VEC3 } from "../../../grammar/types.ts";
import type { Builder } from "../../ir/builder.ts";
import { functionsOf, isImpure, withBody } from "../../ir/functions.ts";
import type { Block, Call, Expression, Module, Statement, Variable } from "../../ir/ir.ts";
import { filled, operate } from "../../ir/nodes.ts";
import { rewrite } from "../../ir/rewrite.ts";
import { inputVariable, nameOfResult } from "../../ir/variables.ts";
import { changedBy, eachRead, eachStatement, expressionsOf, mentions } from "../../ir/walk.ts";
import { someExpression, someStatement } from "../../ir/walk.ts";

const AMBIENT = inputVariable("ambient");

export function deferAmbient(program: Module): Module {
  if (functionsOf(program).some(({ uses }) => uses.binds.has(AMBIENT))) return program;
  return rewrite(program, {
    keyOf: () => [deferAmbient],
    enter: ({ uses }) => uses.lights && uses.reads.has(AMBIENT),
    expression: withOwnStatement,
    statement: (node, out) =>
      out.emit(
        node.kind === "declare" && node.value ? { ...node, value: out.unbind(node.value) } : node,
      ),
    leave: (fn) => withBody(fn, deferred(fn.body) ?? fn.body),
  });
}

function isLit(node: Expression): node is Call {
  return node.kind === "call" && node.fn.uses.lights;
}

/** Takes a call that loops over the lights out of its expression, so that it can go first. */
function withOwnStatement(node: Expression, out: Builder): Expression {
  const canLead = isLit(node) && node.type === VEC3 && !isImpure(node.fn);
  return canLead && !mentions(node, AMBIENT) ? out.bind(node, nameOfResult(node.fn.name)) : node;
}

function mentionsOf(statement: Statement): Set<Variable> {
  const found = new Set<Variable>();
  eachStatement([statement], (node) => {
    for (const value of expressionsOf(node)) eachRead(value, (variable) => found.add(variable));
  });
  return found;
}

/** Nothing, where the first loop itself depends on `ambient`, or the function may return before it. */
function deferred(body: Block): Block | undefined {
  const [early, late]: [Statement[], Statement[]] = [[], []];
  const [lateReads, lateWrites] = [new Set<Variable>(), new Set([AMBIENT])];
  for (const [at, node] of body.entries()) {
    if (someStatement([node], ({ kind }) => kind === "return")) return undefined;
    const [reads, writes] = [mentionsOf(node), changedBy([node])];
    const waits =
      !reads.union(writes).isDisjointFrom(lateWrites) || !writes.isDisjointFrom(lateReads);
    if (someStatement([node], ({ kind }) => kind === "lights") || someExpression([node], isLit)) {
      const value = operate("probeLight", [filled(VEC3, 0)]);
      const asked = { kind: "declare", variable: AMBIENT, value } as const;
      return waits ? undefined : [...early, node, asked, ...late, ...body.slice(at + 1)];
    }
    (waits ? late : early).push(node);
    if (!waits) continue;
    for (const variable of reads) lateReads.add(variable);
    for (const variable of writes) lateWrites.add(variable);
  }
  return undefined;
}
