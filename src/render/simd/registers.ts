/**
 * Code in terms of virtual registers, and their allocation. A register that one function keeps to
 * itself becomes a local, shared by linear scan. Any other gets a place in memory.
 */
import type { Value } from "./graph.ts";
import type { Memory } from "./memory.ts";
import { STEP_BYTES, widthOf } from "./pairs.ts";
import { CORE, SIMD, leb128, type WasmFunction } from "./wasm.ts";

interface Span {
  readonly start: number;
  end: number;
}

/** One vector of a value. */
export class Register {
  /** Gives its place in memory, which is set aside at the first call. */
  readonly address: () => number;
  /** Its halves are alike, even where it holds doubles, so memory holds only one. */
  readonly isUniform: boolean;
  isInMemory: boolean;
  code: Code | undefined;
  first = 0;
  last = 0;
  /** The outermost loop that uses it and began after it was set. It must last to that loop's end. */
  loop: Span | undefined;
  local = -1;

  constructor(address: () => number, isUniform: boolean, isInMemory: boolean) {
    this.isUniform = isUniform;
    this.address = address;
    this.isInMemory = isInMemory;
  }
}

/** The registers of all values: one for a uniform value, and one a quad for a varying one. */
export class Registers {
  private readonly all = new Map<Value, Register[]>();
  private readonly memory: Memory;
  private readonly quads: number;
  private readonly crossing: ReadonlySet<Value>;

  constructor(memory: Memory, quads: number, crossing: ReadonlySet<Value>) {
    this.memory = memory;
    this.quads = quads;
    this.crossing = crossing;
  }

  of(value: Value, quad: number): Register {
    const registers = this.all.getOrInsertComputed(value, () => this.create(value));
    return registers[value.varying ? quad : 0]!;
  }

  /** Two registers side by side in memory, that belong to no value. */
  pair(): Register[] {
    const address = this.memory.allocate(32);
    return [0, 16].map((offset) => new Register(() => address + offset, false, true));
  }

  /** Engines build a vector constant in several instructions, so loading it is quicker. */
  private create(value: Value): Register[] {
    const { op, immediates } = value;
    const length = value.varying ? this.quads : 1;
    const step = STEP_BYTES[widthOf(value)];
    const words = (): Int32Array =>
      Int32Array.from(
        { length: (length * step) / 4 },
        (_, lane) => immediates[lane % immediates.length]!,
      );
    let start = op === "input" ? immediates[0] : undefined;
    const address = (): number =>
      (start ??=
        op === "constant" ? this.memory.place(words()) : this.memory.allocate(length * step));
    const isInMemory = op === "input" || op === "constant" || this.crossing.has(value);
    return Array.from(
      { length },
      (_, i) => new Register(() => address() + i * step, !value.varying, isInMemory),
    );
  }
}

/** Marks in the byte stream, where the next register of `accesses` is used. `LANE - n` reads lane n. */
const [GET, SET, LANE] = [-1, -2, -3];
/** The locals that are ints: the address of a memo's entry, and that of a load or a store. */
export const [POINTER, ADDRESS] = [0, 1];
/** The first vector. It holds a value while its address goes on the stack beneath it. */
const SCRATCH = 2;
/** The next three vectors, for the operands of one instruction. */
export const OPERANDS = 3;

function useLocal(out: number[], mark: number, { local }: Register): void {
  out.push(mark === SET ? CORE.localSet : CORE.localGet);
  leb128(out, local);
  if (mark <= LANE) out.push(CORE.simd, SIMD.extractLane, LANE - mark);
}

function useMemory(out: number[], mark: number, { address, isUniform }: Register): void {
  if (mark === GET && isUniform) {
    // As an offset, V8 would add this address up ahead, and keep it in a register.
    out.push(CORE.const);
    leb128(out, address(), true).push(CORE.simd, SIMD.load64Splat, 0, 0);
    return;
  }
  if (mark === SET) out.push(CORE.localSet, SCRATCH);
  out.push(CORE.const, 0);
  if (mark === SET)
    out.push(CORE.localGet, SCRATCH, CORE.simd, isUniform ? SIMD.store64Lane : SIMD.store, 0);
  else if (mark === GET) out.push(CORE.simd, SIMD.load, 0);
  else out.push(CORE.load, 0);
  leb128(out, address() + (mark < LANE && !isUniform ? 4 * (LANE - mark) : 0));
  if (mark === SET && isUniform) out.push(0);
}

/** One function's instructions. */
export class Code {
  private readonly bytes: number[] = [];
  private readonly accesses: Register[] = [];
  private readonly loops: Span[] = [];

  push(...bytes: number[]): this {
    for (const byte of bytes) this.bytes.push(byte);
    return this;
  }

  number(value: number): this {
    leb128(this.bytes, value);
    return this;
  }

  int(value: number): this {
    leb128(this.push(CORE.const).bytes, value, true);
    return this;
  }

  simd(opcode: number): this {
    return this.push(CORE.simd).number(opcode);
  }

  /** The alignment, which is only a hint, and the offset of a load or a store. */
  offset(bytes: number): this {
    return this.push(0).number(bytes);
  }

  getInt(address: number): this {
    return this.int(0).push(CORE.load).offset(address);
  }

  setInt(address: number, value: () => void): void {
    this.int(0);
    value();
    this.push(CORE.store).offset(address);
  }

  get(register: Register): this {
    return this.access(register, GET);
  }

  /** Leaves one lane as an int. */
  lane(register: Register, lane: number): this {
    return this.access(register, LANE - lane);
  }

  set(register: Register): this {
    return this.access(register, SET);
  }

  /** Brackets the instructions that can run again. */
  repeated(write: () => void): void {
    const span = { start: this.accesses.length, end: 0 };
    this.loops.push(span);
    write();
    this.loops.pop();
    span.end = this.accesses.length;
  }

  /** Call it once every function is written. */
  assemble(): WasmFunction {
    const locals = this.allocate();
    const out: number[] = [];
    let next = 0;
    for (const byte of this.bytes) {
      if (byte >= 0) out.push(byte);
      else {
        const register = this.accesses[next++]!;
        if (register.isInMemory) useMemory(out, byte, register);
        else useLocal(out, byte, register);
      }
    }
    return { ints: SCRATCH, vectors: locals - SCRATCH, code: Uint8Array.from(out) };
  }

  private access(register: Register, mark: number): this {
    const at = this.accesses.push(register) - 1;
    this.bytes.push(mark);
    if (!register.code) [register.code, register.first] = [this, at];
    register.isInMemory ||= register.code !== this;
    register.last = at;
    register.loop = this.loops.find(({ start }) => start > register.first) ?? register.loop;
    return this;
  }

  private allocate(): number {
    const free: number[] = [];
    const expiring = new Map<number, number[]>();
    let locals = OPERANDS + 3;
    this.accesses.forEach((register, at) => {
      if (!register.isInMemory && register.first === at) {
        register.local = free.pop() ?? locals++;
        const end = Math.max(register.last, (register.loop?.end ?? 0) - 1);
        expiring.getOrInsert(end, []).push(register.local);
      }
      for (const local of expiring.get(at) ?? []) free.push(local);
      expiring.delete(at);
    });
    return locals;
  }
}
