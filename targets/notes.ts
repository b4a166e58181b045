import type { ParameterInfo } from "../grammar/effect.ts";
import { shortest } from "./code.ts";
import { comment } from "./text.ts";

/** A parameter's doc, with its range, as a comment. */
export function describe({ doc, range, path }: ParameterInfo): string[] {
  const span = range && `From ${shortest(range[0])} to ${shortest(range[1])}.`;
  return comment([doc, span, path && `Bind ${path} to it.`].filter(Boolean).join(" "));
}
