/**
 * A vec3 is held as a `color`, the one triple that no renderer transforms, and is cast to a `vector`
 * for geometry.
 */
import { PRECEDENCE } from "../../grammar/operators.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { atLeast, call, callHelper, code, infix, literal } from "../code.ts";
import type { Code, Helper } from "../code.ts";
import { widened } from "../spellings.ts";
import type { Spelling, Spellings } from "../dialect.ts";
import { DIFFUSE_LIGHT, DU, DV, ENVIRONMENT, SPECULAR_LIGHT } from "./support.ts";

/** A colour that has a plainer spelling as a vector than a cast round it. */
interface Recast extends Code {
  readonly asVector?: Code;
}

export function color(parts: readonly Code[]): Recast {
  return { ...call("color", parts), asVector: call("vector", parts) };
}

function fromVector(value: Code): Recast {
  return { ...call("color", [value]), asVector: value };
}

function vector(value: Recast): Code {
  return value.asVector ?? call("vector", [value]);
}

/** Few people know where `.` and `^` rank, so they go in parentheses beside anything tighter than `+`. */
function product(symbol: string, args: readonly Code[]): Code {
  const operands = args.map((arg) => atLeast(vector(arg), PRECEDENCE.postfix));
  return code(operands.join(` ${symbol} `), PRECEDENCE.shift);
}

/** A built-in whose arguments are all floats or all triples. */
function matched(name: string): Spelling {
  return (args, use) =>
    call(
      name,
      widened(args, use, (scalar) => color([scalar])),
    );
}

function slope([ofFloat, ofTriple]: readonly [Helper, Helper]): Spelling {
  return (args, { result }) => callHelper(result.size === 3 ? ofTriple : ofFloat, args);
}

/** Aqsis has an instruction for a float times a triple. The other way round, it makes the float a triple first. */
const multiply: Spelling = ([a, b], { args }) =>
  args[0]!.size > args[1]!.size ? infix("*", b!, a!) : infix("*", a!, b!);

export const ON_TRIPLES = {
  multiply,
  min: matched("min"),
  max: matched("max"),
  clamp: matched("clamp"),
  mix: "mix",
  dFdx: slope(DU),
  dFdy: slope(DV),
  diffuseLight: DIFFUSE_LIGHT,
  specularLight: SPECULAR_LIGHT,
  mappedLight: ENVIRONMENT,
  dot: (args) => product(".", args),
  cross: (args) => fromVector(product("^", args)),
  length: (args) => call("length", args.map(vector)),
  normalize: (args) => fromVector(call("normalize", args.map(vector))),
} as const satisfies Partial<Spellings>;

export const TRIPLES: ReadonlySet<PrimitiveName> = new Set([
  ...(["add", "subtract", "divide", "negate"] as const),
  ...(Object.keys(ON_TRIPLES) as (keyof typeof ON_TRIPLES)[]),
]);

export function component(triple: Code, at: number): Code {
  return call("comp", [triple, literal(at)]);
}
