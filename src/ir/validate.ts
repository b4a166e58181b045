/** Checks the promises of `ir.ts`. Tests run it after every pass; a failure is a compiler fault. */
import { PRIMITIVES, type Primitive } from "../../grammar/primitives.ts";
import {
  BOOL,
  FLOAT,
  INT,
  VOID,
  elementsOf,
  isNumeric,
  partsOf,
  scalarOf,
  vectorOf,
} from "../../grammar/types.ts";
import { functionsOf, isImpure } from "./functions.ts";
import type { Block, Call, Expression, Fn, Operation, Module, Statement, Variable } from "./ir.ts";
import { isSameList } from "./lists.ts";
import { isEntry } from "./module.ts";
import { resultOf } from "./nodes.ts";
import {
  alwaysLeaves,
  blocksOf,
  declaredBy,
  expressionsOf,
  isMutable,
  mentions,
  rootOf,
} from "./walk.ts";

/** Everything that is wrong with a program, in words. */
export function validate(program: Module): string[] {
  return functionsOf(program).flatMap((fn) =>
    faultsOf(fn, isEntry(program, fn)).map((fault) => `${fn.name}: ${fault}`),
  );
}

function faultsOf(fn: Fn, isRoot: boolean): string[] {
  const faults: string[] = [];
  const declared = new Set(fn.parameters);
  const expect = (holds: boolean, fault: string): void => {
    if (!holds) faults.push(fault);
  };

  function expression(node: Expression, visible: ReadonlySet<Variable>, isWhole: boolean): void {
    for (const arg of node.args) expression(arg, visible, false);
    expect(isWellTyped(node), `an ill-typed ${node.kind === "primitive" ? node.name : node.kind}`);
    const isVisible = (variable: Variable): boolean =>
      visible.has(variable) ||
      variable.role === "const" ||
      (!fn.uses.binds.has(variable) && (variable.role === "host" || (variable.shared && !isRoot)));
    if (node.kind === "read") {
      expect(isVisible(node.variable), `${node.variable.name} is read out of scope`);
    } else if (node.kind === "call") {
      const { name, uses } = node.fn;
      expect([...uses.reads].every(isVisible), `${name} reads a variable before it is declared`);
      expect(isWhole || !isImpure(node.fn), `${name} has effects inside an expression`);
      expect(!aliases(node), `${name} is passed a variable that it may see twice`);
    }
  }

  function block(statements: Block, outer: ReadonlySet<Variable>, loop?: Statement): void {
    const visible = new Set(outer);
    for (const node of statements) {
      const takesEffects = node.kind === "declare" || node.kind === "evaluate";
      for (const value of expressionsOf(node)) expression(value, visible, takesEffects);
      expect(isWellFormed(node, fn, loop), `a malformed ${node.kind}`);
      const fresh = declaredBy(node);
      for (const variable of fresh) {
        expect(!declared.has(variable), `${variable.name} is declared twice`);
        declared.add(variable);
        if (node.kind === "declare") visible.add(variable);
      }
      for (const inner of blocksOf(node)) {
        block(inner, new Set([...visible, ...fresh]), node.kind === "if" ? loop : node);
      }
    }
  }

  block(fn.body, new Set(fn.parameters));
  expect(fn.result === VOID || alwaysLeaves(fn.body), "it can end without a value");
  return faults;
}

function aliases({ fn, args }: Call): boolean {
  return fn.parameters.some((parameter, i) => {
    const arg = args[i];
    if (!isMutable(parameter)) return false;
    if (arg?.kind !== "read" || !isMutable(arg.variable) || arg.variable.shared) return true;
    return args.some((other, j) => j !== i && mentions(other, arg.variable));
  });
}

function isWellFormed(node: Statement, fn: Fn, loop: Statement | undefined): boolean {
  switch (node.kind) {
    case "declare":
      return node.value ? node.value.type === node.variable.type : isMutable(node.variable);
    case "assign": {
      const root = rootOf(node.target);
      return root !== undefined && isMutable(root) && node.target.type === node.value.type;
    }
    case "evaluate":
      return node.value.kind === "call";
    case "if":
    case "while":
      return node.condition.type === BOOL;
    case "for":
      return [INT, FLOAT].some((own) =>
        [node.counter, node.start, node.end].every(({ type }) => type === own),
      );
    case "lights":
      return node.variables.length > 0;
    case "return":
      return (node.value?.type ?? VOID) === fn.result;
    case "break":
      return loop !== undefined && loop.kind !== "lights";
    case "continue":
      return loop !== undefined;
    case "comment":
      return true;
  }
}

function isWellTyped(node: Expression): boolean {
  const { type, args } = node;
  const types = args.map((arg) => arg.type);
  const [first, second, third] = types;
  switch (node.kind) {
    case "constant":
      return node.values.length === type.size && node.values.every(Number.isFinite);
    case "read":
      return type === node.variable.type;
    case "primitive":
      return isWellApplied(node);
    case "call": {
      const { parameters, result } = node.fn;
      const fit =
        parameters.length === args.length && parameters.every((p, i) => p.type === types[i]);
      return fit && type === result;
    }
    case "select":
      return first === BOOL && second === type && third === type && isNumeric(type);
    case "construct": {
      if (!isNumeric(type)) return isSameList(partsOf(type), types);
      const size = types.reduce((sum, part) => sum + part.size, 0);
      const fits = size === type.size || (size === 1 && type.kind === "vector");
      return fits && types.every((t) => t.kind !== "matrix" && scalarOf(t) === type.scalar);
    }
    case "swizzle":
      return (
        first?.kind === "vector" &&
        node.components.every((component) => component < first.size) &&
        type === vectorOf(first.scalar, node.components.length)
      );
    case "field":
      return first?.kind === "struct" && first.fields[node.field]?.type === type;
    case "index":
      return second === INT && elementsOf(first!)?.element === type;
  }
}

function isWellApplied({ name, type, args }: Operation): boolean {
  const primitive: Primitive = PRIMITIVES[name];
  if (args.length !== primitive.parameters.length) return false;
  if (name === "convert") return args[0]!.type.size === type.size && scalarOf(type) !== "bool";
  if (resultOf(name, args) !== type) return false;
  if (primitive.shape === "whole") return true;
  const scalar = scalarOf(args[0]!.type);
  const { broadcast = [] } = primitive;
  return args.every((arg, i) => {
    const mayBeScalar = broadcast === "any" || broadcast.includes(i);
    const fits = arg.type.size === type.size || (arg.type.size === 1 && mayBeScalar);
    return fits && scalarOf(arg.type) === scalar && primitive.scalars.includes(scalar!);
  });
}
