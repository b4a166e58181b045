/** Removes statements whose results nothing reads, working from the end of a function back. */
import type { Block, Call, Expression, FnParts, Statement, Variable } from "../ir/ir.ts";
import { not } from "../ir/nodes.ts";
import { alwaysLeaves, eachNode, expressionsOf, isMutable, rootOf } from "../ir/walk.ts";

export function prune(fn: FnParts, isEntry: boolean): { body: Block; needed: Set<Variable> } {
  const needed = new Set(fn.parameters.filter(isMutable));
  const isNeeded = (variable: Variable): boolean =>
    needed.has(variable) || (variable.shared === true && !isEntry);
  const visit = (node: Expression): void => {
    if (node.kind === "read") needed.add(node.variable);
    else if (node.kind === "call") for (const variable of node.fn.uses.reads) needed.add(variable);
  };
  const keep = (statement: Statement): Statement => {
    for (const expression of expressionsOf(statement)) eachNode(expression, visit);
    return statement;
  };
  const matters = ({ fn: callee, args }: Call): boolean =>
    callee.uses.writes.size > 0 ||
    callee.parameters.some((parameter, i) => isMutable(parameter) && isNeeded(rootOf(args[i]!)!));

  function block(statements: Block): Block {
    const last = statements.findIndex((statement) => alwaysLeaves([statement]));
    const kept: Statement[] = [];
    for (let i = last < 0 ? statements.length - 1 : last; i >= 0; i--) {
      const node = statement(statements[i]!);
      const headsNothing = node?.kind === "comment" && kept.at(-1)?.kind === "comment";
      if (node && !headsNothing) kept.push(node);
    }
    return kept.reverse();
  }

  /** What one time round reads, an earlier time round may have written. */
  function loopBody(statements: Block): Block {
    const before = needed.size;
    const body = block(statements);
    return needed.size === before ? body : loopBody(statements);
  }

  function statement(node: Statement): Statement | undefined {
    switch (node.kind) {
      case "declare":
        if (needed.has(node.variable)) return keep(node);
        return node.value && statement({ kind: "evaluate", value: node.value });
      case "evaluate":
        return node.value.kind === "call" && matters(node.value) ? keep(node) : undefined;
      case "assign":
        return isNeeded(rootOf(node.target)!) ? keep(node) : undefined;
      case "if": {
        const [whenTrue, whenFalse] = [block(node.whenTrue), block(node.whenFalse)];
        if (whenTrue.length > 0) return keep({ ...node, whenTrue, whenFalse });
        if (whenFalse.length === 0) return undefined;
        return keep({
          kind: "if",
          condition: not(node.condition),
          whenTrue: whenFalse,
          whenFalse: [],
        });
      }
      case "for":
      case "lights": {
        const body = loopBody(node.body);
        return body.length > 0 ? keep({ ...node, body }) : undefined;
      }
      case "while":
        keep(node);
        return { ...node, body: loopBody(node.body) };
      case "return":
      case "break":
      case "continue":
      case "comment":
        return keep(node);
    }
  }

  return { body: block(fn.body), needed };
}
