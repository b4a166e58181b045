/** Writes tuned values into a source as its defaults. The page and the server both use it. */
import type { ParameterInfo } from "../../../grammar/effect.ts";
import { isGlsl } from "../../check/paths.ts";
import type { Translate } from "../../check/translation.ts";
import { compile } from "../../compile.ts";
import { ownText, readersOf, type Default, type Sources } from "../project.ts";
import { applyEdits, type DefaultEdit, type Edit } from "./edits.ts";
import { editFxDefault, membersOf } from "./fx.ts";
import { editGlslDefault } from "./glsl.ts";

export interface Rewritten {
  readonly text: string;
  readonly edits: readonly Edit[];
  /** The changed declarations, in the order of the source. */
  readonly declarations: readonly string[];
  /** The parameters whose defaults the source has no place for. */
  readonly unwritten: readonly string[];
}

/** A surface's colours go to linear light and back, which rounds them. */
const TOLERANCE = 1e-5;

function hasDefault({ value, path }: ParameterInfo, wanted: Default[1]): boolean {
  if (typeof wanted === "string") return path === wanted;
  return wanted.every((x, i) => Math.abs(x - value[i]!) <= TOLERANCE * Math.abs(x));
}

/** Keeps only the edits after which the source compiles to the default that was asked for. */
export function writeDefaults(
  sources: Sources,
  defaults: readonly Default[],
  translate: Translate,
): Rewritten {
  const source = ownText(sources);
  const options = { ...readersOf(sources), translate, target: [] };
  const { effect } = compile(source, options);
  const members = isGlsl(sources.name) ? undefined : membersOf(source);

  function editFor([name, value]: Default): DefaultEdit | undefined {
    const parameter = effect?.parameters.find((each) => each.name === name);
    if (!parameter) return undefined;
    const { length } = parameter.value;
    const isChoice = (x: number): boolean => !parameter.options || x in parameter.options;
    if (typeof value !== "string" && (value.length !== length || !value.every(isChoice)))
      return undefined;
    if (members) return editFxDefault(members, effect!, parameter, value);
    return typeof value === "string" ? undefined : editGlslDefault(source, parameter, value);
  }

  const tried = defaults.flatMap((wanted) => {
    const edit = editFor(wanted);
    return edit ? [{ ...edit, name: wanted[0], value: wanted[1] }] : [];
  });
  const result = compile(applyEdits(source, tried), options).effect?.parameters ?? [];
  const kept = tried
    .filter(({ name, value }) =>
      result.some((each) => each.name === name && hasDefault(each, value)),
    )
    .toSorted((a, b) => a.start - b.start);
  return {
    text: applyEdits(source, kept),
    edits: kept.map(({ start, end, text }) => ({ start, end, text })),
    declarations: kept.map(
      ({ start, end, text, declaration }) =>
        source.slice(declaration.start, start) + text + source.slice(end, declaration.end),
    ),
    unwritten: defaults
      .map(([name]) => name)
      .filter((name) => !kept.some((each) => each.name === name)),
  };
}
