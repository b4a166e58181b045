/**
 * Makes a plain function of a called effect, as pasting its source would. A parameter whose value is
 * known becomes a named constant, and any other an argument. Only the functions that read one are copied.
 *
 *   Snow(density: 2, uv: p)    =>    const snowDensity = 2; ...    Snow(p)
 */
import { LIMITS } from "../../grammar/limits.ts";
import { capitalized } from "../../grammar/names.ts";
import { Refusal } from "../../grammar/problems.ts";
import { TEXTURE, VEC2, VEC4 } from "../../grammar/types.ts";
import { cached } from "../ir/cache.ts";
import { defineFunction, functionsOf } from "../ir/functions.ts";
import type { Attributes, Constant, Expression, Fn, Variable } from "../ir/ir.ts";
import { lifting } from "../ir/lift.ts";
import { construct, filled, operate, read, swizzle } from "../ir/nodes.ts";
import { remapping } from "../ir/remap.ts";
import { rewriteFunction } from "../ir/rewrite.ts";
import { inputVariable, isNonLocal, local, variantOf } from "../ir/variables.ts";
import { convertColor, workingSpaceOf } from "./color-spaces.ts";
import { compose } from "./compose.ts";
import type { EffectBody } from "./effect.ts";

export interface Instance {
  readonly fn: Fn;
  /** The parameters and inputs whose values it takes, in order. */
  readonly operands: readonly Variable[];
  readonly opaque: boolean;
}

type Space = NonNullable<Attributes["colorSpace"]>;

/** What stands for a variable, and text that tells it from anything else that might. */
interface Replacement {
  readonly key: string;
  readonly value: Expression;
}

const [UV, PIXEL, TIME] = [inputVariable("uv"), inputVariable("pixel"), inputVariable("time")];
const SIZE = inputVariable("resolution");

export class Instances {
  /** The textures that called effects bring with them, as parameters of the program. */
  readonly textures = new Map<Variable, Variable>();
  private readonly adopt: (texture: Variable, effect: EffectBody) => Variable;
  private readonly ids = new Map<object, number>();
  private readonly instances = new Map<string, Instance>();
  private readonly constants = new Map<string, Variable>();
  private readonly copies = new Map<string, Fn>();
  private readonly lifted = new Map<string, Fn>();

  /** `adopt` makes the program's parameter for a called effect's texture. */
  constructor(adopt: Instances["adopt"]) {
    this.adopt = adopt;
  }

  textureFor(texture: Variable, effect: EffectBody): Variable {
    return cached(this.textures, texture, () => this.adopt(texture, effect));
  }

  /** `values` has each parameter, and the inputs that are replaced. `outer` is the caller's space. */
  of(effect: EffectBody, values: ReadonlyMap<Variable, Expression>, outer: Space): Instance {
    const replacements = this.replacementsFor(effect, values, outer);
    const key = `${this.idOf(effect)} ${this.keyOf(replacements.keys(), replacements)}`;
    return cached(this.instances, key, () => {
      const { node, picture, steps, session } = effect;
      const known = (variable: Variable): Constant | undefined => {
        const value = values.get(variable);
        return value?.kind === "constant" ? value : undefined;
      };
      const { entry, opaque } = compose(node, picture, steps, session.library, known);
      const named = defineFunction({ ...entry, name: node.name.text, doc: node.doc });
      const inner = workingSpaceOf(node.keyword);
      const bound = this.substitute(named, replacements, inner === outer ? undefined : inner);
      return { ...this.lift(bound, values), opaque };
    });
  }

  private idOf(thing: object): number {
    return cached(this.ids, thing, () => this.ids.size);
  }

  private keyOf(
    variables: Iterable<Variable>,
    replaced: ReadonlyMap<Variable, Replacement>,
  ): string {
    return Array.from(variables, (v) => `${this.idOf(v)}=${replaced.get(v)?.key ?? ""}`).join();
  }

  private replacementsFor(
    { node, parameters, session }: EffectBody,
    values: ReadonlyMap<Variable, Expression>,
    outer: Space,
  ): Map<Variable, Replacement> {
    const replacements = new Map<Variable, Replacement>();
    for (const parameter of parameters) {
      const value = values.get(parameter)!;
      if (value.kind === "constant") {
        const key = `${this.idOf(parameter)}:${value.values.join()}`;
        const variable = cached(this.constants, key, () => {
          const { name, type, span, doc } = parameter;
          return variantOf(local(qualified(node.name.text, name), type, "const", span, doc), {
            value,
          });
        });
        replacements.set(parameter, { key, value: read(variable) });
      } else if (value.type === TEXTURE && value.kind === "read" && value.variable.host) {
        replacements.set(parameter, { key: `#${this.idOf(value.variable)}`, value });
      }
    }
    if (values.has(UV) || values.has(SIZE)) {
      const value = operate("multiply", [read(UV), read(SIZE)]);
      replacements.set(PIXEL, { key: `${values.has(UV)} ${values.has(SIZE)}`, value });
    }
    if (values.has(TIME))
      replacements.set(inputVariable("timeParts"), { key: "0", value: filled(VEC2, 0) });
    const inner = workingSpaceOf(node.keyword);
    if (inner !== outer) {
      const tint = read(inputVariable("vertexColor"));
      const color = convertColor(swizzle(tint, [0, 1, 2]), outer, inner, session.library);
      const value = construct(VEC4, [color, swizzle(tint, [3])], tint.span);
      replacements.set(tint.variable, { key: inner, value });
    }
    return replacements;
  }

  /** Each copy has variables of its own, so that what is known of one is not lost in another's. */
  private substitute(
    entry: Fn,
    replacements: ReadonlyMap<Variable, Replacement>,
    colorSpace: Space | undefined,
  ): Fn {
    const done = new Map<Fn, Fn>();
    const seeScene = new Set<Fn>();
    for (const fn of functionsOf(entry)) {
      const reads = [...fn.uses.reads];
      const replaced = reads.filter((variable) => replacements.has(variable));
      const hasTextures = [...reads, ...fn.parameters].some(({ type }) => type === TEXTURE);
      const { primitives, calls } = fn.uses;
      const hasScene = primitives.has("sceneColor") || !calls.isDisjointFrom(seeScene);
      if (hasScene) seeScene.add(fn);
      const space = hasTextures || hasScene ? colorSpace : undefined;
      const isKept = replaced.length === 0 && !space && fn !== entry;
      const key = isKept || `${this.idOf(fn)} ${space} ${this.keyOf(replaced, replacements)}`;
      const copy = (): Fn => this.copy(fn, replacements, space, done);
      done.set(fn, key === true ? fn : cached(this.copies, key, copy));
    }
    return done.get(entry)!;
  }

  private copy(
    fn: Fn,
    replacements: ReadonlyMap<Variable, Replacement>,
    space: Space | undefined,
    callees: Map<Fn, Fn>,
  ): Fn {
    if (this.copies.size > LIMITS.functionCopies) {
      const message = `calling effects takes more than ${LIMITS.functionCopies} copies of functions`;
      throw new Refusal("limit", fn.span, message, { hint: "call one in a loop instead" });
    }
    const fresh = new Map<Variable, Variable>();
    const pass = remapping((old) =>
      isNonLocal(old) || old.role === "const" ? old : cached(fresh, old, () => variantOf(old)),
    );
    const colorSpace = fn.attributes?.colorSpace ?? space;
    return rewriteFunction(
      fn,
      {
        ...pass,
        expression: (node, out, original) =>
          (node.kind === "read" && replacements.get(node.variable)?.value) ||
          pass.expression(node, out, original),
        leave: (parts, original) => ({
          ...pass.leave(parts, original),
          attributes: { ...parts.attributes, ...(colorSpace && { colorSpace }) },
        }),
      },
      callees,
    );
  }

  /** The effect's `let`s and `var`s are passed too, so that each call starts afresh. */
  private lift(entry: Fn, values: ReadonlyMap<Variable, Expression>): Omit<Instance, "opaque"> {
    const pass = lifting([...values.keys(), ...entry.uses.binds], false);
    const done = new Map<Fn, Fn>();
    for (const each of functionsOf(entry)) {
      const key = [each, ...pass.passedTo(each)].map((thing) => this.idOf(thing)).join();
      done.set(
        each,
        cached(this.lifted, key, () => rewriteFunction(each, pass, done)),
      );
    }
    const fn = done.get(entry)!;
    const attributes = { ...fn.attributes, instance: true };
    return { fn: defineFunction({ ...fn, attributes }), operands: pass.passedTo(entry) };
  }
}

/** `Snow` and `density` give `snowDensity`. */
export function qualified(effect: string, name: string): string {
  return effect[0]!.toLowerCase() + effect.slice(1) + capitalized(name);
}
