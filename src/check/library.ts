/**
 * The standard library. A file of it is parsed only when one of its names is asked for, and a
 * function is checked only when it is called. Neither depends on the program, so both are kept.
 */
import { LIBRARY_SOURCES, INTERNAL_SOURCES } from "../../effects/std/index.ts";
import { capitalized } from "../../grammar/names.ts";
import { parse } from "../../grammar/parse.ts";
import { PRIMITIVES } from "../../grammar/primitives.ts";
import type { Source } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { FLOAT, VEC3, isNumeric, type Type } from "../../grammar/types.ts";
import { createSession, type Formula, type Library, type Session } from "./context.ts";
import { declare, overloadOf } from "./declarations.ts";
import { Namespace, type Entries, type Overload, type Space } from "./namespace.ts";
import { cached } from "../ir/cache.ts";
import { defineFunction } from "../ir/functions.ts";
import { vectorize } from "../ir/vectorize.ts";
import type { Fn } from "../ir/ir.ts";

/** One top-level declaration, found without parsing: the library keeps them at the margin. */
interface Listed {
  readonly space: Space;
  readonly source: Source;
  /** Only what has a `///` comment is for users. */
  readonly documented: boolean;
}

const DECLARATION = /^((?:\/\/\/.*\n)*)(?:@.*\n)*(fn|const|struct) (\w+).*(?:\n+[ )\]}].*)*/gm;
const SPACE_OF: Readonly<Record<string, Space>> = {
  fn: "functions",
  const: "values",
  struct: "types",
};

export function listDeclarations(files: Readonly<Record<string, string>>): Map<string, Listed[]> {
  const listed = new Map<string, Listed[]>();
  for (const [file, whole] of Object.entries(files)) {
    for (const [text, doc, keyword, name] of whole.matchAll(DECLARATION)) {
      const source = { name: `std/${file}.fx`, text, standard: true };
      const entry = { space: SPACE_OF[keyword!]!, source, documented: doc !== "" };
      listed.set(name!, [...(listed.get(name!) ?? []), entry]);
    }
  }
  return listed;
}

function parsed({ source }: Listed): S.Struct | S.FunctionDeclaration | S.Binding {
  const { declarations, problems } = parse(source);
  const [node] = declarations;
  if (node?.kind === "struct" || node?.kind === "function" || node?.kind === "binding") {
    if (problems.length === 0) return node;
  }
  throw new Error(`${source.name}: ${problems[0]?.message}\n${source.text}`);
}

/** Everything in the library, as its own code sees it. */
class LibraryNamespace extends Namespace {
  readonly listed = listDeclarations(LIBRARY_SOURCES);
  private readonly opened = new Set<string>();

  override get<Key extends Space>(space: Key, name: string): Entries[Key] | undefined {
    const listed = this.listed.get(name);
    if (listed && !this.opened.has(name)) {
      this.opened.add(name);
      for (const entry of listed) declare(parsed(entry), { session, namespace: this });
    }
    return super.get(space, name);
  }
}

/** The documented part of it, as programs see it. */
class PublicNamespace extends Namespace {
  override get<Key extends Space>(space: Key, name: string): Entries[Key] | undefined {
    return everything.listed.get(name)?.[0]?.documented ? everything.get(space, name) : undefined;
  }

  override names(space: Space): string[] {
    const shown = [...everything.listed].filter(
      ([, [first]]) => first!.documented && first!.space === space,
    );
    return shown.map(([name]) => name);
  }
}

function checked(overload: Overload | undefined): Fn | undefined {
  const fn = overload?.fn();
  const [problem] = session.problems;
  if (problem)
    throw new Error(`${problem.span.source.name}: ${problem.message}\n${problem.span.source.text}`);
  return fn;
}

function exactly(overloads: readonly Overload[], types: readonly Type[]): Fn | undefined {
  const fits = ({ signature }: Overload): boolean => {
    const slots = signature()?.slots ?? [];
    return slots.length === types.length && slots.every((s, i) => s.variable.type === types[i]);
  };
  return checked(overloads.find(fits));
}

function overloadsIn(listed: readonly Listed[] = [], namespace: Namespace): Overload[] {
  return listed
    .map(parsed)
    .filter((node) => node.kind === "function")
    .map((node) => overloadOf(node, { session, namespace }));
}

const internals = new Map<string, Fn | undefined>();

/** A function from an internal file, with `T` standing for the type of its first argument. */
function internal(listed: typeof blends, name: string, types: readonly Type[]): Fn | undefined {
  const isBlend = listed === blends;
  const title = isBlend ? `blend${capitalized(name)}` : name;
  const key = `${title}(${types.map((type) => type.name).join()})`;
  if (!internals.has(key)) {
    const namespace = new Namespace(everything);
    namespace.set("types", "T", () => types[0]);
    const fn = exactly(overloadsIn(listed.get(name), namespace), types);
    const attributes = { ...fn?.attributes, portable: !isBlend };
    internals.set(key, fn && defineFunction({ ...fn, name: title, attributes }));
  }
  return internals.get(key);
}

function formulaOf(overload: Overload): Formula {
  const { parameters, attributes } = overload.declaration;
  return {
    operands: parameters.map(({ name }) => name.text),
    perVertex: attributes.some(({ name }) => name === "perVertex"),
    fn: () => checked(overload)!,
  };
}

const everything = new LibraryNamespace();
const definitions = listDeclarations({ definitions: INTERNAL_SOURCES.definitions });
const blends = listDeclarations({ blends: INTERNAL_SOURCES.blends });
const pipeline = listDeclarations({
  unity: INTERNAL_SOURCES.unity,
  pipeline: INTERNAL_SOURCES.pipeline,
  web: INTERNAL_SOURCES.web,
});
const formulas = new Map<string, readonly Formula[]>();

export const LIBRARY: Library = {
  visible: new PublicNamespace(),
  blendModes: ["normal", ...blends.keys()],
  blend: (mode) =>
    internal(blends, mode, [VEC3, VEC3]) ??
    vectorize(internal(blends, mode, [FLOAT, FLOAT])!, [VEC3, VEC3]),

  definition(name, types) {
    const fn = internal(definitions, name, types);
    if (fn || PRIMITIVES[name].shape === "whole" || !types.every(isNumeric)) return fn;
    const scalar = internal(
      definitions,
      name,
      types.map(() => FLOAT),
    );
    return scalar && vectorize(scalar, types);
  },

  formulas: (value) =>
    cached(formulas, value, () => overloadsIn(pipeline.get(value), everything).map(formulaOf)),

  support(name, ...types) {
    const fn = exactly(everything.get("functions", name) ?? [], types);
    if (!fn) throw new Error(`the library has no ${name} for ${types.map((t) => t.name).join()}`);
    return fn;
  },
};

/** The library's own files use names that programs cannot see, so they are not checked as programs. */
export function isLibraryText(text: string): boolean {
  return [LIBRARY_SOURCES, INTERNAL_SOURCES].some((files) => Object.values(files).includes(text));
}

/** Collects the library's own faults, of which there should be none. */
const session: Session = createSession(LIBRARY, undefined);
