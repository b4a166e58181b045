/** `for`, in a block or on a layer. */
import type * as S from "../../grammar/syntax.ts";
import { INT, VEC3, type StructType, type Type } from "../../grammar/types.ts";
import { NOWHERE } from "../../grammar/source.ts";
import type { Block, Expression, Statement, Variable } from "../ir/ir.ts";
import { construct, index, int, operate, read } from "../ir/nodes.ts";
import { inputVariable, local } from "../ir/variables.ts";
import { someNode } from "../ir/walk.ts";
import { INVALID, fail, isInvalid, nested, type Context } from "./context.ts";
import { article, coerce } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";
import { declareLocal, findValue, needSurface } from "./names.ts";
import { checkOperands, freeze } from "./order.ts";

export interface Loop {
  /** For checking the body: it has the loop's names. */
  readonly inside: Context;
  readonly around: (body: Block) => Statement;
}

const LIGHT: StructType = {
  kind: "struct",
  name: "Light",
  size: 6,
  doc: "One light, as it reaches the point being shaded.",
  span: NOWHERE,
  fields: [
    { name: "direction", type: VEC3, span: NOWHERE, doc: "The unit direction towards the light." },
    { name: "color", type: VEC3, span: NOWHERE, doc: "Its colour, after falloff and shadows." },
  ],
};

/** Emits whatever runs once before the loop. */
export function checkLoopHeader(header: S.LoopHeader, context: Context): Loop {
  const { over, until } = header;
  if (until) return overRange(header, [over, until], context);
  const isLights = over.kind === "name" && over.text === "lights" && !findValue(over, context);
  return isLights ? overLights(header, context) : overArray(header, context);
}

function named(name: S.Name, type: Type): Variable {
  return local(name.text, type, "let", name);
}

function counting(
  header: S.LoopHeader,
  counter: Variable,
  [start, end]: readonly Expression[],
  context: Context,
  declare: (inside: Context) => void,
): Loop {
  const inside: Context = { ...nested(context), loop: "plain" };
  const first = context.out.block(() => declare(inside));
  return {
    inside,
    around: (rest) => {
      const body = [...first, ...rest];
      return { kind: "for", span: header, counter, start: start!, end: end!, body };
    },
  };
}

function overRange(header: S.LoopHeader, ends: readonly S.Expression[], context: Context): Loop {
  const { out } = context;
  const bounds = checkOperands(ends, context).values.map((value, i) => {
    const bound = freeze(coerce(value, INT, context, ends[i]), out);
    return someNode(bound, (node) => node.kind === "call") ? out.bind(bound, "bound") : bound;
  });
  const counter = named(header.item, INT);
  return counting(header, counter, bounds, context, (inside) => {
    declareLocal(header.item, read(counter), inside);
    if (!header.index) return;
    const position = operate("subtract", [read(counter), bounds[0]!]);
    declareLocal(header.index, out.declare(named(header.index, INT), position), inside);
  });
}

function overArray(header: S.LoopHeader, context: Context): Loop {
  const { out } = context;
  const { item, over } = header;
  const value = checkExpression(over, context);
  const type = value.type.kind === "array" ? value.type : undefined;
  if (!type && !isInvalid(value)) {
    const message = `\`for\` goes over a range or an array, but this is ${article(value.type)}`;
    fail(context, "type-mismatch", over, message, { hint: "to count, write `0..n`" });
  }
  const isNamed =
    value.kind === "read" && value.variable.role !== "var" && value.variable.role !== "inout";
  const array = isNamed ? value : out.bind(value, `${item.text}List`);
  const counter = header.index ? named(header.index, INT) : local("i", INT, "let", item);
  return counting(header, counter, [int(0), int(type?.length ?? 0)], context, (inside) => {
    const element = type && out.declare(named(item, type.element), index(array, read(counter)));
    declareLocal(item, element ?? INVALID, inside);
    if (header.index) declareLocal(header.index, read(counter), inside);
  });
}

function overLights(header: S.LoopHeader, context: Context): Loop {
  const { item, over } = header;
  needSurface("`lights`", over, context);
  if (context.withinLights) {
    fail(context, "misplaced", over, "this is already inside a loop over the lights");
  }
  const inside: Context = { ...nested(context), loop: "lights", withinLights: true };
  if (header.index) {
    const message = "lights have no index: each host has its own order";
    declareLocal(header.index, fail(context, "misplaced", header.index, message), inside);
  }
  const variables = ["Direction", "Color"].map((field) =>
    local(item.text + field, VEC3, "let", item),
  );
  const fields = variables.map((variable) => read(variable));
  declareLocal(item, construct(LIGHT, fields, item), inside);
  const position = [read(inputVariable("position"), over)];
  return {
    inside,
    around: (body) => ({ kind: "lights", span: header, variables, position, body }),
  };
}
