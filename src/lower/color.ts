/** Converts colours where they cross between the host and the program. */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { NOWHERE } from "../../grammar/source.ts";
import { VEC4 } from "../../grammar/types.ts";
import type { ColorBoundary, ColorSpace } from "../../targets/target.ts";
import type { Library } from "../check/context.ts";
import { evaluate } from "../ir/evaluate.ts";
import { usesPrimitive } from "../ir/functions.ts";
import type { Expression, Program, Statement, Variable } from "../ir/ir.ts";
import { local } from "../ir/variables.ts";
import { call, constant, read } from "../ir/nodes.ts";
import { rewrite } from "../ir/rewrite.ts";

/** The library function that goes from one space to another. */
const CONVERSIONS: Readonly<Record<ColorSpace, Partial<Record<ColorSpace, string>>>> = {
  srgb: { linear: "toLinear", host: "srgbToHost" },
  linear: { srgb: "toSrgb", host: "linearToHost" },
  host: { srgb: "hostToSrgb", linear: "hostToLinear" },
};

function isLookup(name: PrimitiveName): boolean {
  return name === "sample" || name === "sampleLevel" || name === "texel";
}

export function linearOf(color: readonly number[], library: Library): readonly number[] {
  const converted = call(library.support("toLinear", VEC4), [constant(VEC4, color)], NOWHERE);
  const values = evaluate(converted, library.definition, Infinity);
  if (typeof values === "string") throw new Error("a colour has no value");
  return values;
}

export function convertColors(
  program: Program,
  boundary: ColorBoundary,
  library: Library,
): Program {
  const working: ColorSpace = program.info.kind === "surface" ? "linear" : "srgb";
  if (Object.values(boundary).every((space) => space === working)) return program;
  const converted = (value: Expression, from: ColorSpace, to: ColorSpace): Expression => {
    const name = CONVERSIONS[from][to];
    return name ? call(library.support(name, VEC4), [value], value.span) : value;
  };

  // Parameters and the vertex colour are converted once, as the pixel starts.
  const copies = new Map<Variable, Variable>();
  const prologue: Statement[] = [];
  for (const variable of program.entry.uses.reads) {
    const { host, name, type, span } = variable;
    let space: ColorSpace = working;
    if (host?.from === "parameter" && host.parameter.kind === "color") space = boundary.parameters;
    if (host?.from === "input" && host.input === "vertexColor") space = boundary.vertexColor;
    if (space === working) continue;
    const suffix = working === "linear" ? "Linear" : "Srgb";
    const copy = local(name + suffix, type, "let", span, "", true);
    copies.set(variable, copy);
    prologue.push({
      kind: "declare",
      variable: copy,
      value: converted(read(variable), space, working),
    });
  }

  let inEntry = false;
  return rewrite(program, {
    enter(fn) {
      inEntry = fn === program.entry;
      return (
        inEntry || usesPrimitive(fn, isLookup) || [...fn.uses.reads].some((v) => copies.has(v))
      );
    },
    expression(node) {
      if (node.kind === "read")
        return copies.has(node.variable) ? read(copies.get(node.variable)!) : node;
      const samples = node.kind === "primitive" && isLookup(node.name);
      return samples ? converted(node, boundary.textures, working) : node;
    },
    statement(node, out) {
      const isResult = inEntry && node.kind === "return";
      out.emit(
        isResult ? { ...node, value: converted(node.value!, working, boundary.result) } : node,
      );
    },
    leave: (parts) => (inEntry ? { ...parts, body: [...prologue, ...parts.body] } : parts),
  });
}
