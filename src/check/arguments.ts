/** Matches a call's arguments to a function's parameters, by position and by name. */
import type { Problem } from "../../grammar/problems.ts";
import type * as S from "../../grammar/syntax.ts";
import { listOf, suggest } from "./suggest.ts";

export interface Expected {
  readonly name: string;
  readonly optional: boolean;
}

/** For each parameter, the position of its argument, or nothing where it takes its default. */
export type Arrangement = readonly (number | undefined)[];

export function arrange(
  callee: string,
  parameters: readonly Expected[],
  node: S.Call,
): Arrangement | Problem {
  const code = "bad-call";
  const names = parameters.map((parameter) => parameter.name);
  const arrangement: (number | undefined)[] = names.map(() => undefined);
  let named = false;
  for (const [i, arg] of node.args.entries()) {
    const { label } = arg;
    const position = label ? names.indexOf(label.text) : i;
    if (label && position < 0) {
      const message = `\`${callee}\` has no parameter \`${label.text}\``;
      const hint = `it takes ${listOf(names, "and") || "none"}`;
      return { code, span: label, message, hint, ...suggest(label.text, names) };
    }
    if (named && !label) {
      return { code, span: arg, message: "an argument after a named one needs a name too" };
    }
    if (position >= names.length) {
      const count = `${names.length} argument${names.length === 1 ? "" : "s"}`;
      return { code, span: arg, message: `\`${callee}\` takes ${count}, not ${node.args.length}` };
    }
    if (arrangement[position] !== undefined) {
      return { code, span: arg, message: `\`${names[position]}\` is given twice` };
    }
    arrangement[position] = i;
    named ||= label !== undefined;
  }
  const missing = names.filter((_, i) => arrangement[i] === undefined && !parameters[i]!.optional);
  if (missing.length === 0) return arrangement;
  return { code, span: node, message: `\`${callee}\` also needs ${listOf(missing, "and")}` };
}

export function isProblem(result: Arrangement | Problem): result is Problem {
  return !Array.isArray(result);
}
