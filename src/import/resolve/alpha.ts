/**
 * A page chooses whether a shader's colour is multiplied by its alpha, and the shader need not say.
 * A canvas takes it as premultiplied by default, while three.js and GLSL Sandbox take it as straight.
 */
import { Refusal } from "../../../grammar/problems.ts";
import { VEC4 } from "../../../grammar/types.ts";
import { cached } from "../../ir/cache.ts";
import { componentsOf, valueOf, valuesOf } from "../constants.ts";
import { through, type Token } from "../read/tokens.ts";
import type { Expression, Fn, Variable } from "../tree.ts";
import { eachExpression, eachStatement, isSame, rootOf, targetsOf } from "../walk.ts";
import { warn, type Context } from "./context.ts";

/** One operation that writes to a variable, or to a part of it. */
interface Store {
  readonly node: Expression;
  readonly place: Expression;
}

/** Whether the output is premultiplied. It warns where that matters and the shader does not say. */
export function isPremultiplied(pragmas: readonly (readonly Token[])[], file: Context): boolean {
  const stated = pragmas.map(alphaIn).at(-1);
  const { host, output } = file.shader;
  if (stated || host.name !== "page" || !output) return stated === "premultiplied";

  const stores = storesIn(file);
  const { sources, variables } = traceAlpha(output, stores);
  if (sources.length === 0) return false;
  const steps = variables.flatMap((variable) => stores.get(variable) ?? []).map(({ node }) => node);
  const isMultiplied = [...sources, ...steps].some(multipliesByAlpha);
  const [taken, other] = isMultiplied
    ? ["premultiplied", "straight"]
    : ["straight", "premultiplied"];
  const message = `this colour may be see-through, and its alpha is taken as ${taken}`;
  const hint = `if its page takes it as ${other}, add the line \`#pragma spangle alpha ${other}\`; \`${taken}\` there ends this warning`;
  warn(file, "stand-in", sources[0]!.span, message, hint);
  return isMultiplied;
}

function alphaIn(line: readonly Token[]): string {
  const words = line.map(({ text }) => text).join(" ");
  const kind = /^pragma spangle alpha (straight|premultiplied)$/.exec(words)?.[1];
  if (kind) return kind;
  const message = "`#pragma spangle` takes `alpha straight` or `alpha premultiplied`";
  throw new Refusal("syntax", through(line[0]!, line.at(-1)!), message);
}

function storesIn({ shader }: Context): Map<Variable, Store[]> {
  const stores = new Map<Variable, Store[]>();
  for (const item of shader.items) {
    eachExpression((item.kind === "function" && item.fn.body) || [], (node) => {
      for (const place of targetsOf(node)) {
        const root = rootOf(place);
        if (root) cached(stores, root, () => []).push({ node, place });
      }
    });
  }
  return stores;
}

/**
 * Follows the output's alpha back, through variables, to the operations that may make it less than 1.
 * A texture's or a parameter's that is only passed on does not count, since those are straight.
 */
function traceAlpha(
  output: Variable,
  stores: ReadonlyMap<Variable, Store[]>,
): { sources: Expression[]; variables: Variable[] } {
  const sources: Expression[] = [];
  const pending = new Set<Variable | Fn>([output]);
  const followValue = (node: Expression): void => {
    const { kind, args } = node;
    if (kind === "read" && node.variable.role !== "in") pending.add(node.variable);
    else if (kind === "call") pending.add(node.fn);
    else if (kind === "choice") args.slice(1).forEach(followValue);
    else if (kind === "builtin" && node.name === "mix") args.slice(0, 2).forEach(followValue);
    else if (kind === "builtin" && args[0]!.type.kind === "texture") return;
    else if (kind !== "construct" || !isOpaque(args.at(-1))) sources.push(node);
  };
  const followStore = ({ node, place }: Store): void => {
    if (!setsAlpha(place)) return;
    if (node.kind === "call") pending.add(node.fn.parameters[node.args.indexOf(place)]!);
    else if (node.kind !== "assign" || node.name !== "=") sources.push(node);
    else if (place.type === VEC4) followValue(node.args[1]!);
    else if (!isOpaque(node.args[1])) sources.push(node);
  };

  for (const from of pending) {
    if ("role" in from) {
      if (from.value) followValue(from.value);
      const own = stores.get(from) ?? [];
      own.forEach(followStore);
      // An alpha that nothing sets stays 0.
      const isUnset =
        !from.value && from.role !== "inout" && !own.some(({ place }) => setsAlpha(place));
      if (isUnset && own[0]) sources.push(own[0].node);
    } else {
      eachStatement(from.body ?? [], (node) => {
        if (node.kind === "return" && node.value) followValue(node.value);
      });
    }
  }
  return { sources, variables: [...pending].filter((from) => "role" in from) };
}

function setsAlpha(place: Expression): boolean {
  const [object, at] = place.args;
  if (object?.type !== VEC4) return true;
  return place.kind === "member" ? componentsOf(place.name).includes(3) : (valueOf(at!) ?? 3) === 3;
}

function isOpaque(alpha: Expression | undefined): boolean {
  return (alpha && valuesOf(alpha)?.every((value) => value >= 1)) ?? false;
}

/** `vec4(c * a, a)`, `vec4(c, 1.) * a` and `o.rgb *= o.a`. */
function multipliesByAlpha(node: Expression): boolean {
  const [first, last] = [node.args[0], node.args.at(-1)];
  if (!first || !last || first === last) return false;
  if (node.kind === "construct")
    return node.args.slice(0, -1).every((color) => hasFactor(color, last));
  if (node.kind === "binary" && node.name === "*") {
    const [color, factor] = first.type === VEC4 ? [first, last] : [last, first];
    const isSolid =
      color.kind === "construct" && color.args.length > 1 && isOpaque(color.args.at(-1));
    return isSolid && factor.type.size === 1;
  }
  const isPart = (part: Expression, components: string): boolean =>
    part.kind === "member" && componentsOf(part.name).join("") === components;
  const isScaled = node.kind === "assign" && node.name === "*=";
  return isScaled && isPart(first, "012") && isPart(last, "3") && rootOf(first) === rootOf(last);
}

function hasFactor(node: Expression, factor: Expression): boolean {
  const isProduct = node.kind === "binary" && node.name === "*";
  return isProduct && node.args.some((arg) => isSame(arg, factor) || hasFactor(arg, factor));
}
