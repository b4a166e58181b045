/**
 * The per-frame stage. What depends only on parameters and time leaves `shade` for an entry point of its
 * own, which a host's vertex stage runs and hands on in flat varyings.
 */
import { isUniformHost } from "../../grammar/effect.ts";
import { NOWHERE, type Span } from "../../grammar/source.ts";
import { TEXTURE } from "../../grammar/types.ts";
import type { Room } from "../../targets/host.ts";
import { Builder } from "../ir/builder.ts";
import { defineFunction } from "../ir/functions.ts";
import type { EntryPoint, Expression, Fn, Module, Variable } from "../ir/ir.ts";
import { PER_FRAME, PER_PIXEL, SHADE, shadeOf } from "../ir/module.ts";
import { call, isTrivial, read } from "../ir/nodes.ts";
import { uniformityOf } from "../ir/uniformity.ts";
import { variantOf } from "../ir/variables.ts";
import { changedBy, countReads, isReadOf } from "../ir/walk.ts";
import { substituted } from "../optimize/substitute.ts";
import { FRAME, PIXEL, type Rate } from "./rates.ts";
import { pack, type Packing } from "./rows.ts";
import type { Slot } from "./slots.ts";
import type { Split } from "./split.ts";
import { splitterFor } from "./calls.ts";

/** Reading one number from a varying costs a GPU about as much as this many additions. */
const LEAST_PRICE = 4;
/** The price rises by this until the values fit. */
const RISE = 1.4;
/** How often the last choice that was too large is trimmed, before the first that fitted is taken. */
const MOST_TRIMS = 3;
/** A gain of less than the price of this many numbers is not worth the longer code. */
const LEAST_GAIN = 6;

export function splitPerFrame(program: Module, room: Room, leastPrice = LEAST_PRICE): Module {
  const shade = shadeOf(program);
  const given = new Map<Variable, Rate>(
    Array.from(shade.uses.reads, (variable) => [variable, rateOf(variable)]),
  );
  const splitAt = splitterFor(shade, given);
  const planAt = (price: number, barred: ReadonlySet<Expression> = new Set()): Plan =>
    planOf(splitAt(price, barred), room);

  let [price, best] = [leastPrice, planAt(leastPrice)];
  let tooLarge: Plan | undefined;
  for (; !best.packing; best = planAt((price *= RISE))) tooLarge = best;
  // Values of one worth, such as all the colours, drop out at one price, though some of them would fit.
  const barred = new Set<Expression>();
  for (let round = 0; tooLarge && !tooLarge.packing && round < MOST_TRIMS; round++) {
    for (const { origin } of excessOf(tooLarge.slots, room)) barred.add(origin);
    tooLarge = planAt(price / RISE, barred);
    if (tooLarge.packing && tooLarge.saved > best.saved) best = tooLarge;
  }
  if (!best.split || best.saved < LEAST_GAIN * leastPrice) return program;
  return withStages(program, best.split, best.packing!, room.keepsWhole === true);
}

interface Plan {
  readonly split: Split | undefined;
  readonly slots: readonly Slot[];
  readonly saved: number;
  /** Only if the slots fit. */
  readonly packing: Packing | undefined;
}

function planOf(split: Split | undefined, { rows }: Room): Plan {
  const slots = split?.slots ?? [];
  const packing =
    sizeOf(slots) <= 4 * rows ? pack(slots.map(({ given }) => read(given))) : undefined;
  const saved = slots.reduce((sum, slot) => sum + slot.saved, 0);
  return {
    split,
    slots,
    saved,
    packing: packing && packing.rows.length <= rows ? packing : undefined,
  };
}

function sizeOf(slots: readonly Slot[]): number {
  return slots.reduce((sum, { given }) => sum + given.type.size, 0);
}

/** The slots that save least for their size: enough to make room for the rest, and at least one. */
function excessOf(slots: readonly Slot[], { rows }: Room): Slot[] {
  const worthOf = ({ saved, given }: Slot): number => saved / given.type.size;
  const kept = slots.toSorted((a, b) => worthOf(b) - worthOf(a));
  const excess = [kept.pop()!];
  while (sizeOf(kept) > 4 * rows) excess.push(kept.pop()!);
  return excess;
}

function rateOf({ host, type }: Variable): Rate {
  return host && isUniformHost(host) && type !== TEXTURE ? FRAME : PIXEL;
}

/** No compiler takes a varying to be uniform, so one must not decide whether neighbours are compared. */
function divergesMore(whole: Fn, perPixel: Fn): boolean {
  const placesIn = (fn: Fn): Set<Span> =>
    new Set(Array.from(uniformityOf(fn).divergent.keys(), ({ span }) => span));
  return whole.uses.neighbors && !placesIn(perPixel).isSubsetOf(placesIn(whole));
}

/** With `keepsWhole`, `shade` runs both stages, for an engine that has only a fragment shader to give. */
function withStages(program: Module, split: Split, packing: Packing, keepsWhole: boolean): Module {
  const [own, ...others] = program.entryPoints as [EntryPoint, ...EntryPoint[]];
  const perFrame = frameStage(split, packing);
  const perPixel = pixelStage(split, packing, keepsWhole ? `${own.fn.name}PerPixel` : own.fn.name);
  if (divergesMore(own.fn, perPixel)) return program;
  const results = perFrame.parameters;
  const stages: EntryPoint[] = [{ name: PER_FRAME, stage: "vertex", fn: perFrame, results }];
  if (keepsWhole) stages.push({ ...own, name: PER_PIXEL, fn: perPixel });
  const fn = keepsWhole ? bothStages(own.fn, perFrame, perPixel) : perPixel;
  return { ...program, entryPoints: [{ ...own, name: SHADE, fn }, ...others, ...stages] };
}

function frameStage({ loader: { fn }, slots }: Split, { rows }: Packing): Fn {
  const outs = slots.map(({ given }) => given);
  const out = new Builder();
  const undeclared = new Set(outs);
  const locals = fn.parameters.map((parameter, i) => [parameter, read(outs[i]!)] as const);
  for (const node of substituted(fn.body, locals)) {
    const fresh = [...changedBy([node]).intersection(undeclared)];
    for (const variable of fresh) undeclared.delete(variable);
    if (node.kind === "assign" && isReadOf(node.target, fresh[0]!))
      out.declare(fresh[0]!, node.value);
    else
      out.emitAll([
        ...fresh.map((variable) => ({ kind: "declare", variable, value: undefined }) as const),
        node,
      ]);
  }
  const parameters = rows.map(({ variable, value }) => {
    const result = variantOf(variable, { role: "out", host: undefined });
    out.assign(read(result), value);
    return result;
  });
  return defineFunction({ ...fn, parameters, body: out.statements });
}

function pixelStage({ reader, slots }: Split, { rows, unpacked }: Packing, name: string): Fn {
  const out = new Builder();
  const reads = countReads(reader.body);
  const given = slots.map(({ taken }, i): [Variable, Expression] => {
    const isNamed = reads.get(taken)! > 1 || !isTrivial(unpacked[i]!);
    return [taken, isNamed ? out.bind(unpacked[i]!, taken.name) : unpacked[i]!];
  });
  out.emitAll(substituted(reader.body, given));
  const parameters = [...reader.parameters.slice(0, -slots.length), ...rows.map((r) => r.variable)];
  return defineFunction({ ...reader, name, parameters, body: out.statements });
}

function bothStages(shade: Fn, perFrame: Fn, perPixel: Fn): Fn {
  const out = new Builder();
  const rows = perFrame.parameters.map((row) =>
    out.declare(variantOf(row, { role: "var" }), undefined),
  );
  out.emit({ kind: "evaluate", value: call(perFrame, rows, NOWHERE) });
  out.emit({ kind: "return", value: call(perPixel, rows, NOWHERE) });
  return defineFunction({ ...shade, body: out.statements });
}
