/**
 * Inlines the library's one-line helpers, for targets where a call costs a variable and nothing later
 * inlines it. A documented function stays, since its name says more than its body, unless it has `@inline`.
 *
 *   fract(x)    =>    x - floor(x)
 */
import { callCountsOf } from "../ir/functions.ts";
import type { Expression, Fn, Module, Variable } from "../ir/ir.ts";
import { isTrivial, withArgs } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";
import { eachNode, isMutable, isReadOf, someNode } from "../ir/walk.ts";

/** The most operations that read better in place than behind a name. */
const SHORT = 6;

function valueOf({ body, parameters, span }: Fn): Expression | undefined {
  const [only] = body;
  const qualifies = span.source.standard && body.length === 1 && !parameters.some(isMutable);
  return qualifies && only?.kind === "return" ? only.value : undefined;
}

function count(value: Expression, test: (node: Expression) => boolean): number {
  let found = 0;
  eachNode(value, (node) => (found += test(node) ? 1 : 0));
  return found;
}

function isConversion(node: Expression): boolean {
  return node.kind === "primitive" && node.name === "convert";
}

function isFree(node: Expression): boolean {
  return isTrivial(node) || (isConversion(node) && isFree(node.args[0]!));
}

function isShort(value: Expression): boolean {
  const operations = count(value, (node) => !isFree(node) && !isConversion(node));
  return operations <= SHORT && !someNode(value, ({ kind }) => kind === "select");
}

export function inlineHelpers(program: Module): Module {
  const calls = callCountsOf(program);
  return rewrite(program, {
    keyOf: ({ uses }) => [inlineHelpers, ...uses.callSites.map(({ fn }) => calls.get(fn) === 1)],
    enter: (fn) => fn.uses.calls.size > 0,
    expression(node, out, original) {
      if (node.kind !== "call" || original.kind !== "call") return node;
      const { fn, args } = node;
      const value = valueOf(fn);
      if (!value) return node;
      const uses = fn.parameters.map((parameter) =>
        count(value, (inner) => isReadOf(inner, parameter)),
      );
      const isOnlyCall = calls.get(original.fn) === 1;
      const needsNoVariable = args.every((arg, i) => uses[i]! < (isFree(arg) ? 3 : 2));
      const isHelper = fn.doc === "" && (isOnlyCall || (isShort(value) && needsNoVariable));
      if (!fn.attributes?.inline && !isHelper) return node;

      const given = new Map<Variable, Expression>();
      for (const [i, parameter] of fn.parameters.entries()) {
        const arg = args[i]!;
        given.set(parameter, uses[i]! > 1 && !isFree(arg) ? out.bind(arg, parameter.name) : arg);
      }
      const fill = (inner: Expression): Expression =>
        inner.kind === "read"
          ? (given.get(inner.variable) ?? inner)
          : withArgs(inner, inner.args.map(fill));
      return fill(value);
    },
  });
}
