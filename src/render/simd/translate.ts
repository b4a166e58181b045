/**
 * Translates a function of the all-scalar IR into the graph. It inlines calls, unrolls short loops and
 * folds constants as it goes, none of which changes a bit of any result.
 */
import { isDerivative } from "../../../grammar/primitives.ts";
import type { Span } from "../../../grammar/source.ts";
import { VOID, scalarOf, type Scalar, type Type } from "../../../grammar/types.ts";
import type { Block, Call, Constant, Declare, Expression, Fn, For } from "../../ir/ir.ts";
import type { Operation, Statement, Variable } from "../../ir/ir.ts";
import { FALSE, TRUE } from "../../ir/nodes.ts";
import { changedBy, isMutable, jumps, someStatement } from "../../ir/walk.ts";
import { Flow, type Cell, type LoopParts } from "./flow.ts";
import { wordOf, type Graph, type Value } from "./graph.ts";
import type { Buffer } from "./memory.ts";
import { Outliner, sharedReadsOf } from "./outline.ts";
import { constantOf, derivative, primitive } from "./primitives.ts";
import { isCell, type Binding, type Target } from "./target.ts";

/** Past this depth, calls are not inlined nor the rest of a block skipped, which bounds the stack. */
const MOST_DEPTH = 150;
/** Past this many values, loops are no longer unrolled. */
const MOST_VALUES_TO_UNROLL = 20_000;
/** Past this many values, a formula such as that of `sin` is called and not written out again. */
const MOST_VALUES_TO_EXPAND = 100_000;

function isScalar({ type }: Variable | Expression): boolean {
  return type.kind === "scalar";
}

function scalarIn(type: Type): Scalar {
  return scalarOf(type.kind === "array" ? type.element : type)!;
}

export class Translator {
  flow: Flow;
  private readonly target: Target;
  private readonly graph: Graph;
  /** Nothing recurses, so a variable has one binding at a time. */
  private readonly bindings = new Map<Variable, Binding>();
  private readonly tables = new Map<Constant, Buffer>();
  private readonly outliner: Outliner;
  private current: { readonly fn: Fn; readonly result: Cell } | undefined;
  /** The instructions that a loop here may still be unrolled to. */
  private unrollBudget: number;
  private depth = 0;

  constructor(target: Target) {
    this.target = target;
    this.graph = target.graph;
    this.flow = new Flow(target.graph, target.graph.ones);
    this.unrollBudget = target.unrolling;
    this.outliner = new Outliner(target, (fn, args, flow) => {
      this.flow = flow;
      for (const [i, variable] of sharedReadsOf(fn).entries())
        this.bindings.set(variable, args[fn.parameters.length + i]!);
      return this.inline(fn, args);
    });
  }

  /** Gives the values of the parameters that follow `args`, which are `out`, and then the result. */
  run(fn: Fn, args: readonly (Value | Buffer)[]): Value[] {
    const { flow } = this;
    const given = fn.parameters.map((_, i) => {
      const arg = args[i];
      return arg && "isTable" in arg ? arg : flow.cell(arg);
    });
    const result = this.inline(fn, given);
    const outputs = given.slice(args.length).map((cell) => flow.get(cell as Cell));
    return fn.result === VOID ? outputs : [...outputs, result];
  }

  /** Translates the functions that were not inlined. No scope may be open. */
  finish(): void {
    this.outliner.finish();
  }

  private inline(fn: Fn, args: readonly Binding[]): Value {
    const { flow, current } = this;
    fn.parameters.forEach((parameter, i) => this.bindings.set(parameter, args[i]!));
    const result = flow.cell();
    const changed = this.cellsOf([...fn.parameters.filter(isMutable), ...fn.uses.writes]);
    this.current = { fn, result };
    flow.call([result, ...changed], () => this.block(fn.body));
    this.current = current;
    return flow.get(result);
  }

  private call({ fn, args }: Call): Value {
    const given = args.map((arg, i): Binding => {
      if (!isScalar(arg)) return this.buffer(arg);
      const isPlace = isMutable(fn.parameters[i]!) && arg.kind === "read";
      return isPlace ? this.bindings.get(arg.variable)! : this.flow.cell(this.value(arg));
    });
    const isInlined = this.depth < MOST_DEPTH && this.target.sizes.isInlined(fn);
    return isInlined ? this.inline(fn, given) : this.callOutlined(fn, given);
  }

  private callOutlined(fn: Fn, args: readonly Binding[]): Value {
    const shared = sharedReadsOf(fn).map((variable) => this.bindings.get(variable)!);
    return this.outliner.call(fn, [...args, ...shared], this.flow);
  }

  private cellsOf(variables: Iterable<Variable>): Cell[] {
    return [...variables].flatMap((variable) => {
      const binding = this.bindings.get(variable);
      return binding && isCell(binding) ? [binding] : [];
    });
  }

  private block(block: Block, from = 0): void {
    const { flow } = this;
    this.depth++;
    for (let at = from; at < block.length && !flow.isOver; at++) {
      const node = block[at]!;
      this.statement(node);
      const mayJump = node.kind === "if" || "body" in node;
      if (mayJump && !flow.isOver && flow.mayBeIdle && this.depth < MOST_DEPTH / 2) {
        flow.guard(() => this.block(block, at + 1));
        break;
      }
    }
    for (let at = from; at < block.length; at++) {
      const node = block[at]!;
      if (node.kind === "declare") this.bindings.delete(node.variable);
    }
    this.depth--;
  }

  private statement(node: Statement): void {
    const { flow } = this;
    switch (node.kind) {
      case "declare":
        return void this.bindings.set(node.variable, this.bindingOf(node));
      case "assign":
        return this.assign(node.target, this.value(node.value));
      case "evaluate":
        return void this.value(node.value);
      case "if":
        return flow.branch(
          this.value(node.condition),
          () => this.block(node.whenTrue),
          () => this.block(node.whenFalse),
        );
      case "for":
        return this.forLoop(node);
      case "while": {
        const iteration = this.iterationOf(node.body);
        return flow.loop({
          ...iteration,
          site: this.siteOf(node.span),
          isEndless: true,
          condition: () => this.value(node.condition),
        });
      }
      case "lights": {
        const { body } = this.iterationOf(node.body);
        for (const light of this.target.host.lights()) {
          node.variables.forEach((variable, i) => this.bindings.set(variable, flow.cell(light[i])));
          body();
        }
        return node.variables.forEach((variable) => this.bindings.delete(variable));
      }
      case "return":
        if (node.value) flow.set(this.current!.result, this.value(node.value));
        return flow.jump("return");
      case "break":
      case "continue":
        return flow.jump(node.kind);
      case "comment":
        return undefined;
    }
  }

  private bindingOf({ variable, value }: Declare): Binding {
    const { memory } = this.target;
    const { type } = variable;
    if (type.kind === "scalar") return this.flow.cell(value && this.value(value));
    if (type.kind !== "array") return this.buffer(value!);
    if (!value) return memory.array(type.length);
    const isFixed = !isMutable(variable);
    if (isFixed && value.kind === "constant") return this.buffer(value);
    return memory.arrayOf(this.elementsOf(value), isFixed);
  }

  private elementsOf(array: Expression): Value[] {
    const { graph, memory } = this.target;
    const { type } = array;
    if (array.kind === "construct") return array.args.map((element) => this.value(element));
    if (array.kind === "constant")
      return array.values.map((x) => constantOf(graph, scalarIn(type), x));
    const from = this.buffer(array);
    return Array.from({ length: type.size }, (_, i) =>
      memory.load(from, type.size, graph.constant(i)),
    );
  }

  private assign(place: Expression, value: Value): void {
    const { flow } = this;
    if (place.kind === "read") return flow.set(this.bindings.get(place.variable) as Cell, value);
    const [array, index] = place.args as [Expression, Expression];
    return this.target.memory.store(
      this.buffer(array),
      array.type.size,
      this.value(index),
      value,
      flow.running,
    );
  }

  private siteOf(span: Span): number {
    return this.target.sites.push({ kind: "loop", fn: this.current!.fn, span }) - 1;
  }

  private iterationOf(block: Block): Pick<LoopParts, "cells" | "breaks" | "returns" | "body"> {
    const cells = this.cellsOf(changedBy(block));
    const run = (): void => this.block(block);
    return {
      cells,
      breaks: jumps(block, "break"),
      returns: someStatement(block, ({ kind }) => kind === "return"),
      body: jumps(block, "continue") ? () => this.flow.iteration(cells, run) : run,
    };
  }

  private forLoop(node: For): void {
    const { graph, flow, unrollBudget } = this;
    const [start, end] = [this.value(node.start), this.value(node.end)];
    const iteration = this.iterationOf(node.body);
    const counter = flow.cell(start);
    this.bindings.set(node.counter, counter);
    const body = (): void => {
      const next = primitive(graph, "add", "int", [flow.get(counter), graph.constant(1)]);
      iteration.body();
      flow.set(counter, next);
    };

    const tripCount = (wordOf(end) ?? Infinity) - (wordOf(start) ?? -Infinity);
    const size = tripCount * (1 + this.target.sizes.ofBlock(node.body));
    if (
      size <= unrollBudget &&
      !iteration.breaks &&
      !iteration.returns &&
      graph.values.length < MOST_VALUES_TO_UNROLL
    ) {
      this.unrollBudget = unrollBudget / tripCount;
      for (let i = 0; i < tripCount; i++) body();
      this.unrollBudget = unrollBudget;
    } else {
      flow.loop({
        ...iteration,
        cells: [...iteration.cells, counter],
        site: this.siteOf(node.span),
        isEndless: false,
        condition: () => primitive(graph, "lessThan", "int", [flow.get(counter), end], "bool"),
        body,
      });
    }
    this.bindings.delete(node.counter);
  }

  /** An array or a texture. */
  private buffer(node: Expression): Buffer {
    const { memory, host } = this.target;
    if (node.kind === "constant")
      return this.tables.getOrInsertComputed(node, () => memory.table(this.elementsOf(node)));
    if (node.kind !== "read") throw new Error(`a ${node.kind} of ${node.type.name} was not split`);
    const { variable } = node;
    if (variable.value) return this.buffer(variable.value);
    return (this.bindings.get(variable) ?? host.read(variable)) as Buffer;
  }

  private value(node: Expression): Value {
    this.depth++;
    const value = this.compute(node);
    this.depth--;
    return value;
  }

  private compute(node: Expression): Value {
    const { graph, memory, host } = this.target;
    const [first, second, third] = node.args as [Expression, Expression, Expression];
    switch (node.kind) {
      case "constant":
        return constantOf(graph, scalarIn(node.type), node.values[0]!);
      case "read": {
        const { variable } = node;
        if (variable.value) return this.compute(variable.value);
        const cell = this.bindings.get(variable) as Cell | undefined;
        return cell ? this.flow.get(cell) : (host.read(variable) as Value);
      }
      case "index":
        return memory.load(this.buffer(first), first.type.size, this.value(second));
      case "select":
        return this.choose(this.value(first), second, third);
      case "call":
        return this.call(node);
      case "primitive":
        return this.operate(node);
      default:
        throw new Error(`a ${node.kind} of ${node.type.name} was not split`);
    }
  }

  /** Each side is a branch, since it may be costly or hold a loop that ends only where it is needed. */
  private choose(condition: Value, whenTrue: Expression, whenFalse: Expression): Value {
    const { flow } = this;
    const result = flow.cell();
    const side = (node: Expression) => () => flow.set(result, this.value(node));
    flow.branch(condition, side(whenTrue), side(whenFalse));
    return flow.get(result);
  }

  private operate(node: Operation): Value {
    const { graph, memory, host } = this.target;
    const { name } = node;
    const [first, ...rest] = node.args as [Expression, ...Expression[]];
    if (name === "and") return this.choose(this.value(first), rest[0]!, FALSE);
    if (name === "or") return this.choose(this.value(first), TRUE, rest[0]!);
    if (!isScalar(first)) {
      const numbers = rest.map((arg) => this.value(arg)) as [Value, Value, Value, Value];
      const texture = this.buffer(first);
      return name === "texelChannel"
        ? memory.texelChannel(texture, ...numbers)
        : memory.extent(texture, numbers[0]);
    }
    const args = node.args.map((arg) => this.value(arg));
    const formula =
      graph.values.length > MOST_VALUES_TO_EXPAND ? this.outliner.formulaFor(node) : undefined;
    if (formula && formula !== this.current?.fn && args.some((arg) => arg.scope !== graph.frame)) {
      const cells = args.map((arg) => this.flow.cell(arg));
      return this.callOutlined(formula, cells);
    }
    if (!isDerivative(name))
      return primitive(graph, name, scalarIn(first.type), args, scalarIn(node.type));
    return derivative(graph, name === "dFdx" ? "x" : "y", args[0]!, host.samples);
  }
}
