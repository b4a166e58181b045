/**
 * Turns control flow into masks (if-conversion), and variables into SSA values.
 *
 *   if c { x = a; }    =>    region (any of c) { x1 = select(c, a, x0) }  x2 = phi(x1, x0)
 *
 * Assignments ignore the mask, so a lane that is not running computes garbage. Where paths meet, each
 * lane takes its value from the path that it was on. A lane that leaves by `break`, `continue` or
 * `return` has its variables saved as it leaves.
 */
import type { Graph, Move, Value } from "./graph.ts";
import { and, ifUniform, not, or, select } from "./lanes.ts";

/** A variable while it is in scope. */
export interface Cell {
  value: Value | undefined;
  readonly id: number;
  /** Its assignments keep the lanes that are not running, so it needs no select where paths meet. */
  readonly isMasked: boolean;
}

/** A place that lanes jump to, with the variables that matter there and their saved values. */
interface Exit {
  readonly cells: readonly Cell[];
  readonly saved: readonly Cell[];
  readonly lanes: Cell;
}

export type Jump = "break" | "continue" | "return";

export interface LoopParts {
  readonly site: number | undefined;
  /** The variables from outside that it changes. */
  readonly cells: readonly Cell[];
  readonly breaks: boolean;
  readonly returns: boolean;
  /** It may never end, so it stays even if nothing uses its results. */
  readonly isEndless: boolean;
  readonly condition: () => Value;
  readonly body: () => void;
}

/** Fewer instructions than this cost less to run than to branch round. */
const WORTH_A_BRANCH = 16;

export class Flow {
  /** The running lanes, among those that entered the current function or loop. */
  private mask: Value;
  private entered: Value;
  /** Running lanes of which at least one is known to be set. */
  private tested: Value;
  private exits: Partial<Record<Jump, Exit>> = {};
  /** What the innermost branch has changed of the cells older than it, with their earlier values. */
  private changes = { firstOwn: 0, earlier: new Map<Cell, Value | undefined>() };
  private cells = 0;
  private readonly graph: Graph;

  /** Some lane of `entered` must be set. */
  constructor(graph: Graph, entered: Value) {
    this.graph = graph;
    this.mask = graph.ones;
    this.entered = this.tested = entered;
  }

  get running(): Value {
    return and(this.graph, this.entered, this.mask);
  }

  /** Whether every lane has jumped away. */
  get isOver(): boolean {
    return this.mask === this.graph.zero;
  }

  /** Whether the code that follows might have no lane to run for. */
  get mayBeIdle(): boolean {
    return this.running !== this.tested;
  }

  cell(value?: Value, isMasked = false): Cell {
    return { value, id: this.cells++, isMasked };
  }

  get(cell: Cell): Value {
    return cell.value ?? this.graph.zero;
  }

  set(cell: Cell, value: Value | undefined): void {
    const { firstOwn, earlier } = this.changes;
    if (cell.id < firstOwn && !earlier.has(cell)) earlier.set(cell, cell.value);
    cell.value = value;
  }

  branch(condition: Value, whenTrue: () => void, whenFalse: () => void): void {
    const { graph, mask } = this;
    if (condition === graph.ones) return whenTrue();
    if (condition === graph.zero) return whenFalse();
    const merged = new Map<Cell, Value>();
    const opposite = not(graph, condition);
    const first = this.arm(condition, whenTrue, merged, false);
    const second = this.arm(opposite, whenFalse, merged, first === graph.zero);
    for (const [cell, value] of merged) this.set(cell, value);
    if (first || second)
      this.mask = or(
        graph,
        first ?? and(graph, mask, condition),
        second ?? and(graph, mask, opposite),
      );
  }

  /** Skips `body` when no lane is running. */
  guard(body: () => void): void {
    if (!this.mayBeIdle) return body();
    const merged = new Map<Cell, Value>();
    this.mask = this.arm(this.graph.ones, body, merged, true) ?? this.mask;
    for (const [cell, value] of merged) this.set(cell, value);
  }

  jump(kind: Jump): void {
    const { cells, saved, lanes } = this.exits[kind]!;
    const { graph, mask } = this;
    for (const [i, { value }] of cells.entries()) {
      const earlier = saved[i]!.value;
      this.set(
        saved[i]!,
        value && earlier ? select(graph, mask, value, earlier) : (value ?? earlier),
      );
    }
    this.set(lanes, or(graph, this.get(lanes), mask));
    this.mask = graph.zero;
  }

  /** A function's body. `cells` are the variables that outlast it. */
  call(cells: readonly Cell[], body: () => void): void {
    const { mask, entered } = this;
    // With a mask of its own, a function of uniform arguments has uniform results.
    this.entered = this.running;
    this.mask = this.graph.ones;
    this.join("return", cells, body);
    this.mask = mask;
    this.entered = entered;
  }

  /** One iteration of a loop, at whose end the lanes that took a `continue` run again. */
  iteration(cells: readonly Cell[], body: () => void): void {
    this.mask = this.join("continue", cells, body);
  }

  loop(parts: LoopParts): void {
    this.guard(() => {
      const { graph, mask, entered, tested, exits } = this;
      const { cells, returns } = parts;
      const broken = this.exit(cells);
      const returned = returns ? [...exits.return!.saved, exits.return!.lanes] : [];
      this.exits = { ...exits, break: broken };
      this.repeat(parts, broken.saved, returned);
      this.exits = exits;
      this.entered = entered;
      this.tested = tested;
      this.mask = returns ? and(graph, mask, not(graph, this.get(exits.return!.lanes))) : mask;
    });
  }

  private repeat(parts: LoopParts, saved: readonly Cell[], returned: readonly Cell[]): void {
    const { graph } = this;
    const { cells, breaks, returns, site } = parts;
    const lanes = this.cell(this.running);
    const carried = [...cells, ...saved, ...returned, lanes];
    const head = graph.open("loop");
    const before = carried.map((cell): Move => {
      const initial = this.get(cell);
      this.set(cell, graph.phi([initial]));
      return [cell.value!, initial];
    });
    const live = this.get(lanes);
    this.entered = graph.ones;
    this.mask = this.tested = live;
    const condition = parts.condition();
    const staying = and(graph, live, condition);
    head.test = breaks || returns ? staying : ifUniform(graph, condition, condition, staying);
    // Under a uniform condition all lanes finish together, and nothing needs saving on the way.
    const finishing = and(graph, live, not(graph, condition));
    for (const [i, cell] of saved.entries()) {
      const earlier = this.get(cell);
      const general = select(graph, finishing, this.get(cells[i]!), earlier);
      this.set(cell, ifUniform(graph, condition, earlier, general));
    }
    const last = new Map(carried.map((cell) => [cell, this.get(cell)]));
    const mask = ifUniform(graph, condition, live, staying);

    const body = graph.open("region");
    this.mask = this.tested = mask;
    parts.body();
    this.set(lanes, this.mask);
    const after = before.map(([phi], i): Move => [phi, this.get(carried[i]!)]);
    for (const [phi, next] of after) phi.args.push(next);
    graph.close();
    graph.close();
    graph.append({ kind: "loop", before, head, body, after, site });
    if (parts.isEndless) graph.roots.push(head);

    const atEnd = (cell: Cell): Value => graph.pinned("copy", [last.get(cell)!]);
    for (const cell of returned) this.set(cell, atEnd(cell));
    for (const [i, cell] of cells.entries()) {
      const [value, kept] = [atEnd(cell), atEnd(saved[i]!)];
      const together = breaks ? select(graph, atEnd(lanes), value, kept) : value;
      this.set(cell, ifUniform(graph, condition, together, kept));
    }
  }

  private exit(cells: readonly Cell[]): Exit {
    const saved = cells.map(() => this.cell(undefined, true));
    return { cells, saved, lanes: this.cell(this.graph.zero, true) };
  }

  /** Runs `body`, whose end is where a jump of this kind leads. Gives the lanes that get there. */
  private join(kind: Jump, cells: readonly Cell[], body: () => void): Value {
    const { exits } = this;
    const exit = this.exit(cells);
    this.exits = { ...exits, [kind]: exit };
    body();
    if (!this.isOver) this.jump(kind);
    this.exits = exits;
    for (const [i, cell] of cells.entries()) this.set(cell, exit.saved[i]!.value ?? cell.value);
    return this.get(exit.lanes);
  }

  /**
   * Runs one side of a branch, and leaves the variables as they were, with their values after the
   * branch in `merged`. `isOnly` says that no lane gets past the branch by another way. If lanes jump
   * away, gives those that do not.
   */
  private arm(
    condition: Value,
    body: () => void,
    merged: Map<Cell, Value>,
    isOnly: boolean,
  ): Value | undefined {
    const { graph, mask, tested, changes } = this;
    const start = (this.mask = and(graph, mask, condition));
    const test = (this.tested = this.running);
    const { earlier } = (this.changes = { firstOwn: this.cells, earlier: new Map() });
    const scope = graph.open("region");
    body();
    const end = this.mask;
    [this.mask, this.tested, this.changes] = [mask, tested, changes];

    const isKept = scope.cost >= WORTH_A_BRANCH;
    const outgoing: (readonly [
      taken: Value,
      skipped: Value | undefined,
      use: (value: Value) => void,
    ])[] = [];
    for (const [cell, old] of earlier) {
      const { value } = cell;
      cell.value = old;
      if (!value) continue;
      if (cell.isMasked) outgoing.push([value, old, (next) => this.set(cell, next)]);
      else if (end !== graph.zero) {
        const other = isOnly ? undefined : (merged.get(cell) ?? old);
        let taken = other ? select(graph, condition, value, other) : value;
        if (isKept && taken.scope === scope) taken = ifUniform(graph, condition, value, taken);
        outgoing.push([taken, other, (next) => merged.set(cell, next)]);
      }
    }
    let remaining: Value | undefined;
    if (end !== start) outgoing.push([end, graph.zero, (next) => (remaining = next)]);

    const [before, after]: [Move[], Move[]] = [[], []];
    if (isKept) {
      scope.test = test;
      graph.close();
      graph.append({ kind: "region", before, body: scope, after });
    } else graph.dissolve();
    for (const [taken, skipped = graph.zero, use] of outgoing) {
      const phi = taken.scope === scope ? graph.phi([taken, skipped]) : undefined;
      if (phi) {
        before.push([phi, skipped]);
        after.push([phi, taken]);
      }
      use(phi ?? taken);
    }
    return remaining;
  }
}
