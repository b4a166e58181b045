/** The hook through which files in another language are read. The importer supplies it. */
import { parse } from "../../grammar/parse.ts";
import type { Problem } from "../../grammar/problems.ts";
import type { Source } from "../../grammar/source.ts";
import type { File } from "../../grammar/syntax.ts";
import type { CompileCache } from "./cache.ts";
import { isGlsl, type ReadFile } from "./paths.ts";

/** Its readers are for the files that it includes. */
export interface TranslationRequest extends Pick<Readers, "readFile" | "resolvePackage"> {
  /** It is imported from, so only its declarations are wanted. */
  readonly asLibrary: boolean;
}

export interface Translation {
  /** Spangle text whose `origin` leads back to the file. Absent after an error. */
  readonly source: Source | undefined;
  readonly problems: readonly Problem[];
}

/** Gives nothing for a file that is in Spangle already. */
export type Translate = (source: Source, request: TranslationRequest) => Translation | undefined;

export interface Readers {
  /** Reads an imported file. Its path is the import's, joined to the folder of the importer's name. */
  readonly readFile?: ReadFile | undefined;
  /**
   * Finds a file of a package, such as `effects/rain.fx`, and gives its path from the importer's folder.
   * It gives nothing if the package is not installed, and may throw to say what else is wrong.
   */
  readonly resolvePackage?: ((path: string, importer: string) => string | undefined) | undefined;
  /** Lets the file, and those that it imports, be GLSL: pass `glsl()` from `spangle/import`. */
  readonly translate?: Translate | undefined;
  /** Keeps the work on each function for the next call. The result is the same without it. */
  readonly cache?: CompileCache | undefined;
}

/** Reads a file in whichever language it is. `file` is absent if it could not be translated. */
export function parseAny(
  source: Source,
  { readFile, resolvePackage, translate, cache }: Readers,
  asLibrary: boolean,
): { file: File | undefined; problems: readonly Problem[]; included: readonly string[] } {
  const included: string[] = [];
  const syntax = cache?.file(source).syntax;
  const noting: ReadFile | undefined =
    readFile && ((path) => (included.push(path), readFile(path)));
  const translation = translate?.(source, { readFile: noting, resolvePackage, asLibrary });
  if (translation) {
    const { problems } = translation;
    return { file: translation.source && parse(translation.source, syntax), problems, included };
  }
  if (!isGlsl(source.name)) return { file: parse(source, syntax), problems: [], included };
  const span = { source, start: 0, end: 0 };
  const hint = "give `compile` the option `translate: glsl()`, from `spangle/import`";
  const problem: Problem = { code: "foreign-file", span, message: "this is a GLSL file", hint };
  return { file: undefined, problems: [problem], included };
}
