/** Writes the instructions of one value or store, for all the quads of a tile. */
import { wordOf, type Store, type Value } from "./graph.ts";
import { isShift, widthOf } from "./pairs.ts";
import { ADDRESS, OPERANDS, type Code, type Register, type Registers } from "./registers.ts";
import { CORE, SIMD, VECTOR_OPS } from "./wasm.ts";

const LANES = [0, 1, 2, 3];
const ZERO_VECTOR = Array<number>(16).fill(0);
const SCALAR_SHIFTS = { "i32x4.shl": CORE.shl, "i32x4.shr_s": CORE.shrS, "i32x4.shr_u": CORE.shrU };

export class Instructions {
  readonly code: Code;
  private readonly registers: Registers;
  private readonly quads: readonly number[];
  /** The locals that hold the uniform operands of the value being defined. */
  private readonly operands = new Map<Value, number>();

  constructor(code: Code, registers: Registers, quads: readonly number[]) {
    this.code = code;
    this.registers = registers;
    this.quads = quads;
  }

  quadsOf({ varying }: Value): readonly number[] {
    return varying ? this.quads : [0];
  }

  get(value: Value, quad: number): Code {
    const operand = this.operands.get(value);
    if (operand) return this.code.push(CORE.localGet, operand);
    if (wordOf(value) === 0) return this.code.simd(SIMD.const).push(...ZERO_VECTOR);
    return this.code.get(this.registers.of(value, quad));
  }

  set(value: Value, quad: number): void {
    this.code.set(this.registers.of(value, quad));
  }

  define(value: Value): void {
    const [address] = value.args;
    if (value.op === "load" && !address!.varying) this.point(address!);
    // A broadcast between the loads of a pair would keep them apart.
    const early = widthOf(value) === "paired" && this.quads.length > 1 && value.op !== "load";
    for (const [i, arg] of value.args.entries()) {
      if (!early || arg.varying || (i > 0 && isShift(value.op))) continue;
      this.get(arg, 0).push(CORE.localSet, OPERANDS + i);
      this.operands.set(arg, OPERANDS + i);
    }
    this.assign(value, (quad) => this.compute(value, quad));
    this.operands.clear();
  }

  /** All are worked out before any is written, since a store between them would keep them apart. */
  assign(value: Value, compute: (quad: number) => void): void {
    const quads = this.quadsOf(value);
    for (const quad of quads) compute(quad);
    for (const quad of quads.toReversed()) this.set(value, quad);
  }

  store({ kind, address, offsets, value }: Store): void {
    const { code } = this;
    if (!address.varying) this.point(address);
    const base = (quad: number, lane: number): Code =>
      address.varying ? this.lane(address, quad, lane) : code.push(CORE.localGet, ADDRESS);
    if (kind === "store" && !address.varying)
      return this.storeVectors(value, () => base(0, 0), 0, true);
    for (const quad of this.quads)
      for (const lane of LANES) {
        const pixel = quad * 4 + lane;
        base(quad, lane);
        this.lane(value, quad, lane)
          .push(CORE.store)
          .offset(offsets?.[pixel] ?? pixel * 4);
      }
  }

  /** Stores a vector for each quad, or else the half of a uniform value that memory holds. */
  storeVectors(value: Value, base: () => void, offset: number, forEach = value.varying): void {
    const { code } = this;
    for (const quad of forEach ? this.quads : [0]) {
      base();
      this.get(value, quad);
    }
    if (!forEach) code.simd(SIMD.store64Lane).offset(offset).push(0);
    else
      for (const quad of this.quads.toReversed()) code.simd(SIMD.store).offset(offset + quad * 16);
  }

  /** Leaves whether any lane of a mask is set. */
  any(mask: Value): Code {
    if (!mask.varying) return this.lane(mask, 0, 0);
    return this.anyOf([mask], (_, quad) => this.get(mask, quad));
  }

  /** Leaves whether any bit is set, in the vectors that `write` leaves for each value and quad. */
  anyOf(values: readonly Value[], write: (value: Value, quad: number) => void): Code {
    const { code, quads } = this;
    const or = VECTOR_OPS["v128.or"];
    for (const first of quads.slice(0, 2)) {
      let count = 0;
      for (const value of values)
        for (let quad = first; quad < quads.length; quad += 2) {
          write(value, quad);
          if (count++ > 0) code.simd(or);
        }
    }
    if (quads.length > 1) {
      // Storing the two halves lets the engine pair all that leads to them.
      const [even, odd] = this.registers.pair() as [Register, Register];
      code.set(odd).set(even).get(even).get(odd).simd(or);
    }
    return code.simd(SIMD.anyTrue);
  }

  /** Quads pair up only if they count from the same int. */
  private point(address: Value): void {
    this.lane(address, 0, 0).push(CORE.localSet, ADDRESS);
  }

  private compute({ op, args, immediates }: Value, quad: number): void {
    const { code } = this;
    const [a, b] = args as [Value, Value];
    switch (op) {
      case "gather":
        return this.gather(a, quad, immediates[0]!, 0);
      case "broadcast":
        return void this.lane(a, quad, 0).simd(SIMD.load32Splat).offset(immediates[0]!);
      case "load":
        if (a.varying) return this.gather(a, quad, quad * 16, 4);
        return void code
          .push(CORE.localGet, ADDRESS)
          .simd(SIMD.load)
          .offset(quad * 16);
      case "i32x4.shl":
      case "i32x4.shr_s":
      case "i32x4.shr_u":
        this.get(a, quad);
        if (!b.varying) return void this.lane(b, quad, 0).simd(VECTOR_OPS[op]);
        // The vector instructions take one count for all lanes.
        for (const lane of LANES) {
          this.lane(a, quad, lane);
          this.lane(b, quad, lane).push(SCALAR_SHIFTS[op]).simd(SIMD.replaceLane).push(lane);
        }
        return undefined;
      case "copy":
        return void this.get(a, quad);
      case "constant":
      case "input":
      case "phi":
      case "ifUniform":
        throw new Error(`a ${op} has no instruction`);
      default:
        for (const arg of args) this.get(arg, quad);
        code.simd(VECTOR_OPS[op]);
        for (const lane of immediates) code.push(...LANES.map((byte) => lane * 4 + byte));
        return undefined;
    }
  }

  /** Each lane's word is `step` bytes further past its address than the one before. */
  private gather(address: Value, quad: number, offset: number, step: number): void {
    const others = address.varying ? LANES.slice(1) : [];
    for (const lane of others.toReversed()) this.lane(address, quad, lane);
    this.lane(address, quad, 0).simd(SIMD.load32Splat).offset(offset);
    for (const lane of others)
      this.code
        .simd(SIMD.load32Lane)
        .offset(offset + lane * step)
        .push(lane);
  }

  /** Leaves one lane as an int. */
  lane(value: Value, quad: number, lane: number): Code {
    const word = wordOf(value) ?? -1;
    return word >= 0 ? this.code.int(word) : this.code.lane(this.registers.of(value, quad), lane);
  }
}
