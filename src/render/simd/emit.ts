/**
 * Writes the graph as a WebAssembly module. A varying value is one vector for each quad of a tile.
 * The quads do not depend on one another, so the processor works on one while another waits.
 */
import { markLive, markVarying } from "./analyze.ts";
import { Cache } from "./cache.ts";
import { isLive, scopesOf } from "./graph.ts";
import type { Graph, Item, Loop, Memo, Move, Routine, Scope, Value } from "./graph.ts";
import { Instructions } from "./instructions.ts";
import { memoize } from "./memoize.ts";
import type { Memory } from "./memory.ts";
import { crossing } from "./pairs.ts";
import { Code, Registers } from "./registers.ts";
import { CORE, EMPTY, encodeModule } from "./wasm.ts";

/** The operations that one tile may take. */
export const STEPS = 2 ** 30;
/** What an iteration of a loop, or a call, costs besides its values. */
const OVERHEAD = 8;
/** Longer code is cut into functions, since an engine's compiler takes more than linear time. */
const LONGEST = 12000;

export interface Layout {
  readonly quads: number;
  /** The address of the operations left, as an int. Each site's int follows: those left as it was entered, or 0. */
  readonly fuel: number;
  /** With this, work is memoised. It is the address of an int that is never 0, and changes with the frame. */
  readonly serial?: number | undefined;
}

/** The operations in one run through a scope, apart from the loops in it, which count their own. */
function stepsOf({ items }: Scope): number {
  let steps = 0;
  for (const item of items)
    if (isLive(item))
      steps += item.kind === "region" || item.kind === "memo" ? stepsOf(item.body) : 1;
  return steps;
}

export function emit(
  graph: Graph,
  entries: Readonly<Record<string, Scope>>,
  memory: Memory,
  layout: Layout,
): Uint8Array<ArrayBuffer> {
  markVarying(graph);
  markLive(graph);
  const { quads, serial } = layout;
  const inMemory = quads > 1 ? crossing(graph) : new Set<Value>();
  const caches = new Map<Memo, Cache>();
  if (serial !== undefined)
    for (const memo of memoize(graph, Object.values(entries))) {
      caches.set(memo, new Cache(memo, memory, quads, serial));
      if (memo.entries === 1) for (const result of memo.results) inMemory.add(result);
    }
  const emitter = new Emitter(new Registers(memory, quads, inMemory), caches, layout);
  const exported = Object.entries(entries).map(
    ([name, scope]) => [name, emitter.function(() => emitter.scope(scope))] as const,
  );
  const functions = emitter.finish().map((code) => code.assemble());
  return encodeModule(functions, new Map(exported));
}

class Emitter {
  private readonly functions: (() => void)[] = [];
  private readonly routines = new Map<Routine, number>();
  private readonly sizes = new Map<Scope, number>();
  private readonly registers: Registers;
  private readonly caches: ReadonlyMap<Memo, Cache>;
  private readonly layout: Layout;
  private readonly quads: readonly number[];
  private out!: Instructions;

  constructor(registers: Registers, caches: ReadonlyMap<Memo, Cache>, layout: Layout) {
    this.caches = caches;
    this.registers = registers;
    this.layout = layout;
    this.quads = Array.from({ length: layout.quads }, (_, quad) => quad);
  }

  /** Adds a function to be written later, and gives its index. */
  function(write: () => void): number {
    return this.functions.push(write) - 1;
  }

  finish(): Code[] {
    const written: Code[] = [];
    // Writing a function adds those that it calls.
    for (const write of this.functions) {
      this.out = new Instructions(new Code(), this.registers, this.quads);
      write();
      written.push(this.out.code);
    }
    return written;
  }

  scope(scope: Scope): void {
    const items = scope.items.filter(isLive);
    if (this.sizeOfScope(scope) <= LONGEST) return this.items(items);
    let part: Item[] = [];
    let size = 0;
    const flush = (): void => {
      const whole = part;
      if (whole.length > 0) this.call(this.function(() => this.items(whole)));
      [part, size] = [[], 0];
    };
    for (const item of items) {
      const own = this.sizeOf(item);
      if (size + own > LONGEST) flush();
      if (own > LONGEST) this.items([item]);
      else {
        part.push(item);
        size += own;
      }
    }
    return flush();
  }

  private sizeOf(item: Item): number {
    const own = item.kind === "value" && !item.varying ? 1 : this.layout.quads;
    return scopesOf(item).reduce((sum, scope) => sum + this.sizeOfScope(scope), own);
  }

  private sizeOfScope(scope: Scope): number {
    return this.sizes.getOrInsertComputed(scope, () =>
      scope.items.reduce((sum, item) => sum + (isLive(item) ? this.sizeOf(item) : 0), 0),
    );
  }

  private items(items: readonly Item[]): void {
    const { out } = this;
    for (const item of items) {
      if ("before" in item) this.move(item.before);
      if (item.kind === "value") out.define(item);
      else if (item.kind === "loop") this.loop(item);
      else if (item.kind === "memo") this.caches.get(item)!.write(out, () => this.scope(item.body));
      else if (item.kind === "call") this.call(this.routine(item.routine));
      else if (item.kind === "region") {
        out.any(item.body.test!).push(CORE.if, EMPTY);
        this.scope(item.body);
        this.move(item.after);
        out.code.push(CORE.end);
      } else out.store(item);
    }
  }

  private loop({ head, body, after, site }: Loop): void {
    const { code } = this.out;
    this.counted(site, () =>
      code.repeated(() => {
        code.push(CORE.block, EMPTY, CORE.loop, EMPTY);
        if (site === undefined) {
          code.setInt(this.layout.fuel, () => code.int(STEPS));
          for (const cache of this.caches.values()) cache.rewind(code);
        } else this.spend(stepsOf(head) + stepsOf(body));
        this.scope(head);
        this.out.any(head.test!).push(CORE.eqz, CORE.brIf, 1);
        this.scope(body);
        this.move(after);
        code.push(CORE.br, 0, CORE.end, CORE.end);
      }),
    );
  }

  private routine(routine: Routine): number {
    const { body, after, site } = routine;
    const write = (): void =>
      this.counted(site, () => {
        this.spend(stepsOf(body));
        this.scope(body);
        this.move(after);
      });
    return this.routines.getOrInsertComputed(routine, () => this.function(write));
  }

  private call(index: number): void {
    this.out.code.push(CORE.call).number(index);
  }

  /** All are read before any is written. */
  private move(moves: readonly Move[]): void {
    const needed = moves.filter(([to, from]) => to.live && to !== from);
    const each = needed.flatMap(([to, from]) =>
      this.out.quadsOf(to).map((quad) => ({ to, from, quad })),
    );
    for (const { from, quad } of each) this.out.get(from, quad);
    for (const { to, quad } of each.toReversed()) this.out.set(to, quad);
  }

  private counted(site: number | undefined, write: () => void): void {
    if (site === undefined) return write();
    const address = this.layout.fuel + 4 + site * 4;
    this.out.code.setInt(address, () => this.fuel());
    write();
    return this.out.code.setInt(address, () => this.out.code.int(0));
  }

  /** Traps once the fuel is gone. */
  private spend(steps: number): void {
    this.out.code.setInt(this.layout.fuel, () =>
      this.fuel()
        .int(steps + OVERHEAD)
        .push(CORE.sub),
    );
    this.fuel().int(0).push(CORE.lessThan, CORE.if, EMPTY, CORE.unreachable, CORE.end);
  }

  private fuel(): Code {
    return this.out.code.getInt(this.layout.fuel);
  }
}
