/** Prints statements and declarations, with their comments. */
import { PRECEDENCE } from "../../../grammar/operators.ts";
import type { Span } from "../../../grammar/source.ts";
import { INT } from "../../../grammar/types.ts";
import { commentOf } from "../nodes.ts";
import type { Block, Comment, Declare, Expression, Statement, Typed } from "../tree.ts";
import { lastIn, usageOf } from "../walk.ts";
import { isLoose, printValue, type Printer } from "./expressions.ts";
import { unmarked } from "./source-map.ts";

/** Gathers lines, with comments in their places and no more blank lines than are of use. */
export class Lines {
  private readonly lines: string[] = [];
  private last: "code" | "comment" | "blank" = "blank";

  code(lines: readonly string[]): void {
    for (const line of lines) this.lines.push(line);
    this.last = "code";
  }

  comment({ text, trailing }: Comment): void {
    const shown = unmarked(text).trimEnd();
    if (trailing && this.last === "code") this.lines.push(`${this.lines.pop()} ${shown}`);
    else if (text || this.last !== "blank") this.lines.push(shown);
    this.last = text ? "comment" : "blank";
  }

  gap(): void {
    this.comment(commentOf(""));
  }

  finish(): string[] {
    return this.last === "blank" ? this.lines.slice(0, -1) : this.lines;
  }
}

/** With `givesValue`, a last `return x;` is just `x`. */
export function printLines(block: Block, printer: Printer, givesValue = false): string[] {
  const lines = new Lines();
  const last = givesValue ? lastIn(block) : -1;
  for (const [i, node] of block.entries()) {
    if (node.kind === "comment") lines.comment(node);
    else if (i === last && node.kind === "return" && node.value)
      lines.code([printValue(node.value, printer)]);
    else lines.code(printStatement(node, printer));
  }
  return lines.finish();
}

/** Nothing is indented here, since the formatter does that. */
export function braced(head: string, body: readonly string[]): string[] {
  return [`${head} {`.trimStart(), ...body, "}"];
}

function printStatement(node: Exclude<Statement, Comment>, printer: Printer): string[] {
  const print = (value: Expression): string => printValue(value, printer, PRECEDENCE.conditional);
  const loop = (head: string, { span, body }: { span: Span; body: Block }): string[] =>
    braced(printer.sourceMap.mark(head, span), printLines(body, printer));
  switch (node.kind) {
    case "declare":
      return [printDeclaration(node, printer, true)];
    case "evaluate": {
      const { value } = node;
      if (value.kind !== "assign") return [`${print(value)};`];
      const [target, given] = value.args.map((arg) => printValue(arg, printer));
      return [
        `${printer.sourceMap.mark(given ? `${target} ${value.name} ${given}` : target + value.name, value.span)};`,
      ];
    }
    case "return":
      return [node.value ? `return ${print(node.value)};` : "return;"];
    case "break":
    case "continue":
      return [`${node.kind};`];
    case "block":
      return braced("", printLines(node.body, printer));
    case "if": {
      const lines = braced(`if ${print(node.value)}`, printLines(node.body, printer));
      const [only, ...more] = node.otherwise.filter(
        (inner) => inner.kind !== "comment" || inner.text,
      );
      if (!only) return lines;
      const isChain = only.kind === "if" && more.length === 0;
      const [head, ...rest] = isChain
        ? printStatement(only, printer)
        : braced("", printLines(node.otherwise, printer));
      return [...lines.slice(0, -1), `} else ${head}`, ...rest];
    }
    case "while":
      return loop(`while ${print(node.value)}`, node);
    case "range":
      return loop(`for ${node.counter.name} in ${node.ends.map(print).join("..")}`, node);
    case "loop":
    case "switch":
      throw new Error(`a ${node.kind} was not lowered`);
  }
}

export function printType({ type, length }: Typed, printer: Printer): string {
  const isGlobal =
    length?.type === INT && [...usageOf(length).reads].every(({ role }) => role === "global");
  return type.kind === "array" && isGlobal
    ? `[${type.element.name}; ${printValue(length, printer)}]`
    : type.name;
}

/** A file has no `let`s. */
export function printDeclaration(
  { variable, value, isFixed }: Declare,
  printer: Printer,
  allowsLet: boolean,
): string {
  const isConst = variable.values && value;
  const keyword = isConst
    ? "const"
    : value && allowsLet && (isFixed || !variable.written)
      ? "let"
      : "var";
  const isPlain = value?.type === variable.type && !isLoose(value);
  const name = printer.sourceMap.mark(variable.name, variable.span);
  const type = isPlain ? "" : `: ${printType(variable, printer)}`;
  return `${keyword} ${name}${type}${value ? ` = ${printValue(value, printer)}` : ""};`;
}
