/** Prints functions and their statements in any C-like dialect. */
import { BINARY_OPERATORS, PRECEDENCE } from "../../grammar/operators.ts";
import type { Remark } from "../../grammar/source.ts";
import { VOID, isNumeric, scalarOf, type Type } from "../../grammar/types.ts";
import { atLeast, code } from "../../targets/code.ts";
import { comment, lines, type Lines } from "../../targets/text.ts";
import { costOfBlock } from "../ir/cost.ts";
import type { Assign, Block, Declare, Expression, Fn, For, If } from "../ir/ir.ts";
import type { Statement, Variable } from "../ir/ir.ts";
import { part, parts, read } from "../ir/nodes.ts";
import { isSame } from "../ir/ranges.ts";
import { variantOf } from "../ir/variables.ts";
import { countReads, someExpression } from "../ir/walk.ts";
import { headingOf, placeRemarks } from "./comments.ts";
import type { Language } from "./emit.ts";
import type { ExpressionPrinter } from "./expressions.ts";
import type { Symbols } from "./symbols.ts";

const COMPOUND: ReadonlyMap<string, string> = new Map(
  ["+", "-", "*", "/"].map((symbol) => [BINARY_OPERATORS.get(symbol)!.primitive, symbol]),
);

/** The cost from which a loop of calls is slow to compile once it is unrolled. */
const HEAVY = 40;

export class StatementPrinter {
  private readonly target: Language;
  private readonly symbols: Symbols;
  private readonly print: ExpressionPrinter;
  private lines: string[] = [];
  private margin = "";
  private remarks = new Map<Statement, Remark>();
  /** In an entry point: the results that the host takes by a statement of its own. */
  private stores: ReadonlyMap<Variable, (value: string) => Lines> | undefined;

  constructor(target: Language, symbols: Symbols, print: ExpressionPrinter) {
    this.target = target;
    this.symbols = symbols;
    this.print = print;
  }

  function(fn: Fn): string {
    const { qualifiers, parameterSeparator, filler, syntax } = this.target.dialect;
    const name = this.symbols.fn(fn);
    this.lines = comment(headingOf(fn));
    this.remarks = placeRemarks(fn);
    this.symbols.namer.scope(true, () => {
      const parameters = fn.parameters.map((variable) => {
        const { role } = variable;
        const qualifier = role === "inout" || role === "out" ? qualifiers[role] : "";
        return qualifier + this.declarator(variable);
      });
      const result = this.symbols.qualifier(fn) + this.print.type(fn.result);
      const list = parameters.join(parameterSeparator);
      const header = syntax?.header(name, list, fn.result === VOID ? undefined : result);
      this.line(`${header ?? `${result} ${name}(${list})`} {`);
      const body = this.target.dialect.assignsParameters ? this.withoutCopies(fn) : fn.body;
      this.block(body, filler && body.length === 0 ? [filler] : []);
      this.line("}");
    });
    return this.lines.join("\n");
  }

  /** The statements of an entry point, at the margin. */
  body(block: Block, stores: ReadonlyMap<Variable, (value: string) => Lines>): string[] {
    this.lines = [];
    this.stores = stores;
    for (const statement of block) this.statement(statement);
    this.stores = undefined;
    return this.lines;
  }

  /** Declares an entry point's input as a variable, with the host's code for its value. */
  copy(variable: Variable, text: string): string {
    const copy = variantOf(variable, { role: "let" });
    const declarator = this.declarator(copy, true, variable);
    this.symbols.spellAs(variable, this.symbols.variable(copy));
    return `${declarator} = ${text};`;
  }

  /** `var p = p;` is left out where the parameter itself can serve. */
  private withoutCopies({ body }: Fn): Block {
    let reads: Map<Variable, number> | undefined;
    return body.filter((node) => {
      if (node.kind !== "declare" || node.value?.kind !== "read" || node.variable.shared)
        return true;
      const { value, variable } = node;
      if (value.variable.role !== "argument" || value.variable.name !== variable.name) return true;
      if ((reads ??= countReads(body)).get(value.variable)! > 1) return true;
      this.symbols.spellAs(variable, this.symbols.variable(value.variable));
      return false;
    });
  }

  /** What follows `=` in a declaration. */
  initializer(value: Expression): string {
    if (!this.isBareLiteral(value)) return this.print.text(value);
    return `{ ${parts(value)
      .map((piece) => this.initializer(piece))
      .join(", ")} }`;
  }

  /** An array or a struct written out, on a target where that is no expression. */
  private isBareLiteral({ kind, type }: Expression): boolean {
    return (kind === "constant" || kind === "construct") && !this.isValue(type);
  }

  private isValue(type: Type): boolean {
    const { arrayValues, structValues } = this.target.features;
    return type.kind === "array" ? arrayValues : type.kind !== "struct" || structValues;
  }

  private line(text: string): void {
    this.lines.push(this.margin + text);
  }

  private block(block: Block, first: readonly string[] = []): void {
    const { margin } = this;
    this.margin += "    ";
    for (const text of first) this.line(text);
    this.symbols.namer.scope(false, () => {
      for (const statement of block) {
        if (statement.kind === "comment" && statement !== block[0]) this.lines.push("");
        this.remark(statement);
        this.statement(statement);
      }
    });
    this.margin = margin;
  }

  private remark(statement: Statement): void {
    const remark = this.remarks.get(statement);
    if (remark) for (const text of comment(remark.lines.join("\n"))) this.line(text);
  }

  private loop(open: readonly string[], body: Block, first?: readonly string[]): void {
    for (const [i, text] of open.entries()) this.line(i < open.length - 1 ? text : `${text} {`);
    this.block(body, first);
    this.line("}");
  }

  private statement(node: Statement): void {
    const { print, symbols } = this;
    const { dialect } = this.target;
    switch (node.kind) {
      case "declare":
        return this.declaration(node);
      case "assign":
        return this.assign(node);
      case "evaluate":
        return this.line(`${print.text(node.value)};`);
      case "if":
        return this.if(node, "if");
      case "for":
        return symbols.namer.scope(false, () => this.for(node));
      case "while": {
        const prefix = (hasCalls(node.body) && dialect.callingLoopPrefix) || "";
        return this.loop([`${prefix}while (${print.text(node.condition)})`], node.body);
      }
      case "lights":
        return symbols.namer.scope(false, () => {
          const variables = node.variables.map((variable) => symbols.declare(variable));
          const position = node.position.map((value) => print.code(value));
          const fresh = (preferred: string): string => symbols.namer.fresh(preferred);
          const { open, first } = dialect.lightLoop!(variables, position, fresh);
          this.loop(open, node.body, first);
        });
      case "return":
        return this.line(node.value ? `return ${print.text(node.value)};` : "return;");
      case "break":
      case "continue":
        return this.line(`${node.kind};`);
      case "comment":
        return comment(node.text).forEach((text) => this.line(text));
    }
  }

  private for({ counter, start, end, body }: For): void {
    const { print, symbols } = this;
    const last = print.code(end);
    const open = this.target.dialect.countingLoop({
      start: print.code(start),
      end: code(atLeast(last, PRECEDENCE.sum), PRECEDENCE.sum, last.kind, last.value),
      scalar: scalarOf(counter.type)!,
      counter: symbols.declare(counter),
      type: symbols.qualifier(counter) + print.type(counter.type),
      isHeavy: () => hasCalls(body) && costOfBlock(body) >= HEAVY,
    });
    this.loop(open, body);
  }

  private declaration({ variable, value }: Declare): void {
    if (variable.doc) for (const text of comment(variable.doc)) this.line(text);
    if (this.symbols.isGlobal(variable)) return value && this.store(read(variable), value);
    const { arrayInitializers: lists } = this.target.dialect;
    const isListed = lists === "constants" ? value?.kind === "constant" : lists;
    const inPieces = variable.type.kind === "array" && !isListed;
    const initial = value && !inPieces ? ` = ${this.initializer(value)}` : "";
    this.line(`${this.declarator(variable, initial !== "")}${initial};`);
    return value && inPieces ? this.store(read(variable), value) : undefined;
  }

  private declarator(variable: Variable, hasValue = false, like = variable): string {
    const { print, symbols } = this;
    const { role, type } = variable;
    const { syntax } = this.target.dialect;
    const name = symbols.declare(variable);
    if (!syntax) return symbols.qualifier(like) + print.declarator(type, name);
    if (role === "host") throw new Error(`${name} was not lowered`);
    return syntax.declare(role === "out" ? "inout" : role, name, print.type(type), hasValue);
  }

  private store(target: Expression, value: Expression): void {
    if (this.isBareLiteral(value))
      parts(value).forEach((piece, i) => this.store(part(target, i), piece));
    else this.line(`${this.print.text(target)} = ${this.print.text(value)};`);
  }

  private assign({ target, value }: Assign): void {
    const store = target.kind === "read" && this.stores?.get(target.variable);
    if (store) {
      const text = lines(store(this.print.text(value)));
      return text === "" ? undefined : this.line(text);
    }
    const symbol = value.kind === "primitive" && isNumeric(value.type) && COMPOUND.get(value.name);
    if (!symbol || !isSame(target, value.args[0]!)) this.store(target, value);
    else this.line(`${this.print.text(target)} ${symbol}= ${this.print.text(value.args[1]!)};`);
    return undefined;
  }

  private if({ condition, whenTrue, whenFalse }: If, opening: string): void {
    const test = `${opening} (${this.print.text(condition)})`;
    const [only] = whenTrue;
    const jumps = whenTrue.length === 1 && (only!.kind === "break" || only!.kind === "continue");
    if (jumps && whenFalse.length === 0 && opening === "if" && !this.target.dialect.syntax)
      return this.line(`${test} ${only!.kind};`);
    this.line(`${test} {`);
    this.block(whenTrue);
    const [next] = whenFalse;
    if (whenFalse.length === 1 && next!.kind === "if") {
      if (!this.remarks.has(next!)) return this.if(next!, "} else if");
      this.line("}");
      this.remark(next!);
      return this.if(next!, "else if");
    }
    if (next) {
      this.line("} else {");
      this.block(whenFalse);
    }
    return this.line("}");
  }
}

function hasCalls(body: Block): boolean {
  return someExpression(body, ({ kind }) => kind === "call");
}
