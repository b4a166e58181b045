/**
 * Lays code out so that an engine can run two quads as one 256-bit instruction.
 *
 * V8's revectoriser starts from two stores to adjacent addresses, and pairs their operands back to
 * loads. One instruction that it cannot pair loses the whole tree. So values are of three widths, and
 * go through memory wherever one width is used by another:
 *
 * | Width   | In memory               | So that                                              |
 * | ------- | ----------------------- | ---------------------------------------------------- |
 * | uniform | once                    | a pair loads it with one broadcast                   |
 * | paired  | its quads side by side  | the stores start a tree                              |
 * | single  | its quads with gaps     | the stores start none, and the loads end one         |
 *
 * `pool.ts` turns the revectoriser on. It is plain 128-bit code all the same, and gives
 * the same bits on an engine that pairs nothing.
 */
import { wordOf, type Graph, type Op, type Value } from "./graph.ts";

export type Width = "uniform" | "paired" | "single";

/** From one quad of a value to the next, in memory. */
export const STEP_BYTES: Readonly<Record<Width, number>> = { uniform: 8, paired: 16, single: 32 };

const UNPAIRED: ReadonlySet<Op> = new Set(["gather", "broadcast", "i8x16.shuffle"]);

export function isShift(op: Op): boolean {
  return op.startsWith("i32x4.sh");
}

export function widthOf({ varying, op, args }: Value): Width {
  if (!varying) return "uniform";
  if (op === "load") return args[0]!.varying ? "single" : "paired";
  if (isShift(op)) return wordOf(args[1]!) === undefined ? "single" : "paired";
  // Some steps on doubles could pair, but the trips through memory between them cost more.
  return UNPAIRED.has(op) || op.includes("f64x2") ? "single" : "paired";
}

/** The live values that something of another width uses. */
export function crossing({ values, stores }: Graph): Set<Value> {
  const found = new Set<Value>();
  const use = (value: Value, width: Width): void => {
    if (widthOf(value) !== width) found.add(value);
  };
  for (const value of values) {
    if (!value.live) continue;
    const width = widthOf(value);
    for (const arg of value.args) use(arg, width);
  }
  for (const [{ kind, address, value }] of stores) {
    use(address, "uniform");
    use(value, kind === "store" && !address.varying ? "paired" : "single");
  }
  return found;
}
