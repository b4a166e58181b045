/** Prints expressions and types in any C-like dialect. */
import { isNumeric, type StructType, type Type } from "../../grammar/types.ts";
import { atom, call, conditional, postfix, type Code } from "../../targets/code.ts";
import type { Dialect } from "../../targets/target.ts";
import type { Expression, Fn, Variable } from "../ir/ir.ts";
import { parts, uniformValue } from "../ir/nodes.ts";

export interface StructNames {
  readonly name: string;
  readonly fields: readonly string[];
}

/** What things are called in the output. */
export interface Names {
  variable(variable: Variable): string;
  fn(fn: Fn): string;
  struct(type: StructType): StructNames;
}

export class ExpressionPrinter {
  private readonly dialect: Dialect;
  private readonly names: Names;

  constructor(dialect: Dialect, names: Names) {
    this.dialect = dialect;
    this.names = names;
  }

  type(type: Type): string {
    if (isNumeric(type)) return this.dialect.typeName(type);
    if (type.kind === "array") return `${this.type(type.element)}[${type.length}]`;
    if (type.kind === "struct") return this.names.struct(type).name;
    return type.kind === "texture" ? this.dialect.textureType : "void";
  }

  declarator(type: Type, name: string): string {
    if (type.kind !== "array") return `${this.type(type)} ${name}`;
    return `${this.type(type.element)} ${name}[${type.length}]`;
  }

  text(node: Expression): string {
    return this.code(node).text;
  }

  code(node: Expression): Code {
    const { dialect, names } = this;
    const { type } = node;
    const args = node.args.map((arg) => this.code(arg));
    switch (node.kind) {
      case "constant":
        return this.constant(node, node.values);
      case "read":
        return atom(names.variable(node.variable));
      case "primitive": {
        const spelling = dialect.primitives[node.name];
        if (typeof spelling === "string") return call(spelling, args);
        if (typeof spelling === "object") throw new Error(`${node.name} was not lowered`);
        return spelling(args, { args: node.args.map((arg) => arg.type), result: type });
      }
      case "call":
        return call(names.fn(node.fn), args);
      case "construct":
        return isNumeric(type) ? dialect.construct(type, args) : call(this.type(type), args);
      case "select":
        return conditional(args[0]!, args[1]!, args[2]!);
      case "swizzle": {
        if (dialect.component) return dialect.component(args[0]!, node.components[0]!);
        const letters = isColor(node.args[0]!) ? "rgba" : "xyzw";
        return postfix(args[0]!, `.${node.components.map((c) => letters[c]).join("")}`);
      }
      case "field": {
        const owner = node.args[0]!.type;
        return postfix(
          args[0]!,
          `.${owner.kind === "struct" && names.struct(owner).fields[node.field]}`,
        );
      }
      case "index": {
        const at = node.args[1]!;
        const text =
          at.kind === "constant" ? at.values[0] : (dialect.index?.(args[1]!) ?? args[1]!).text;
        return postfix(args[0]!, `[${text}]`);
      }
    }
  }

  private constant(node: Expression, values: readonly number[]): Code {
    const { dialect } = this;
    const { type } = node;
    if (!isNumeric(type))
      return call(
        this.type(type),
        parts(node).map((part) => this.code(part)),
      );
    const shown =
      type.kind === "vector" && uniformValue(node) !== undefined ? values.slice(0, 1) : values;
    const numbers = shown.map((value) => atom(dialect.number(value, type.scalar)));
    return type.kind === "scalar" ? numbers[0]! : dialect.construct(type, numbers);
  }
}

/** Whether a value's components read better as `rgba`. */
function isColor(node: Expression): boolean {
  if (node.kind !== "read") return node.type.size === 4;
  const { host, name, type } = node.variable;
  if (host?.from === "parameter") return host.parameter.kind === "color";
  return /colou?r|rgb|tint/i.test(name) || type.size === 4;
}
