/** Checks one file, and keeps what the checker saw on the way. */
import type { Problem } from "../../grammar/problems.ts";
import type { Source } from "../../grammar/source.ts";
import { check } from "../check/check.ts";
import { resolvePath } from "../check/paths.ts";
import type { Readers } from "../check/translation.ts";
import { problemOf } from "../compile.ts";
import { Notes } from "./notes.ts";
import { lexWith } from "./tokens.ts";

export interface Analysis {
  readonly source: Source;
  readonly problems: readonly Problem[];
  /** The paths of all that it imports, directly or not. */
  readonly imports: readonly string[];
  readonly notes: Notes;
}

export interface AnalyzeOptions extends Readers {
  /** Imports are relative to it. */
  readonly fileName?: string | undefined;
}

/**
 * Never throws. Keep the result for as long as the text and its imports stay the same. A `cache` serves
 * the analyses of one file, each of which ends the one before.
 */
export function analyze(text: string, { fileName, ...readers }: AnalyzeOptions = {}): Analysis {
  const source: Source = { name: resolvePath("", fileName ?? "effect.fx"), text };
  const notes = new Notes(source);
  try {
    const { problems, imports } = check(source, readers, notes);
    if (source.isCached) lexWith(source, readers.cache!.file(source).syntax.lexer);
    return { source, problems, imports, notes };
  } catch (error) {
    return { source, problems: [problemOf(error, source)], imports: [], notes };
  }
}
