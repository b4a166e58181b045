/** The importer's pipeline: preprocess, parse and resolve, lower, print. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal } from "../../grammar/problems.ts";
import type { Source } from "../../grammar/source.ts";
import {
  isGlsl,
  type Translate,
  type Translation,
  type TranslationRequest,
} from "../check/translation.ts";
import { problemOf } from "../compile.ts";
import {
  MACRO_CALLER,
  definitionOf,
  entryOf,
  hostOf,
  isDrawnByMacro,
  predefinedFor,
} from "./hosts/known.ts";
import { arrange } from "./lower/program.ts";
import { printFile } from "./print/file.ts";
import { preprocess } from "./read/preprocess.ts";
import type { Token } from "./read/tokens.ts";
import { unsupported } from "./resolve/context.ts";
import { resolve } from "./resolve/resolve.ts";

export interface GlslOptions {
  /** Replaces each sine hash with one that gives the same numbers on every GPU and in RenderMan. */
  readonly portableHash?: boolean | undefined;
}

/** For `compile`'s `translate` option: it then takes GLSL files, and imports from them. */
export function glsl(options: GlslOptions = {}): Translate {
  return (source, request) =>
    isGlsl(source.name) ? translateGlsl(source, request, options) : undefined;
}

export function translateGlsl(
  source: Source,
  { readFile, asLibrary }: TranslationRequest,
  { portableHash = false }: GlslOptions,
): Translation {
  const start = { source, start: 0, end: 0 };
  try {
    if (source.text.length > LIMITS.sourceLength) {
      const message = `the file is longer than ${LIMITS.sourceLength} characters`;
      throw new Refusal("limit", start, message);
    }
    const sources = [predefinedFor(source), source];
    let preprocessed = preprocess(sources, readFile);
    if (!asLibrary && isDrawnByMacro(preprocessed))
      preprocessed = preprocess([...sources, { ...source, text: MACRO_CALLER }], readFile);
    if (!asLibrary && preprocessed.tokens.length === 0)
      throw new Refusal("no-effect", start, "this file holds no code");
    const entry = entryOf(preprocessed.tokens);
    if (!asLibrary) refuseOtherKinds(preprocessed.tokens, entry);
    const file = resolve(preprocessed, hostOf(source, entry), portableHash);
    const { problems } = file.shader;
    if (problems.some(({ warning }) => !warning)) return { source: undefined, problems };
    const program = arrange(file, asLibrary ? undefined : entry);
    return { source: printFile(program, file.shader.names, source), problems };
  } catch (error) {
    return { source: undefined, problems: [problemOf(error, source)] };
  }
}

/** Shaders that draw no picture of their own. */
function refuseOtherKinds(tokens: readonly Token[], entry: string | undefined): void {
  const position = entry === "main" && tokens.find(({ text }) => text === "gl_Position");
  if (position) throw unsupported(position, "a vertex shader", "import its fragment shader");
  const sound = !entry && definitionOf("vec2", "mainSound", tokens);
  if (sound) throw unsupported(sound, "a sound shader");
  const cube = !entry && definitionOf("void", "mainCubemap", tokens);
  if (cube) throw unsupported(cube, "a cube map pass");
}
