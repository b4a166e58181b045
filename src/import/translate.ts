/** The importer's pipeline: preprocess, parse and resolve, lower, print. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal, type Problem } from "../../grammar/problems.ts";
import { originOf, type Source, type Span } from "../../grammar/source.ts";
import type { StructType } from "../../grammar/types.ts";
import { check } from "../check/check.ts";
import { isGlsl, resolvePath } from "../check/paths.ts";
import type { Translate, Translation, TranslationRequest } from "../check/translation.ts";
import { problemOf } from "../compile.ts";
import { isExport } from "./hosts/export-file.ts";
import { exportPlan } from "./hosts/export-passes.ts";
import { isfPlan } from "./hosts/isf-passes.ts";
import {
  definitionOf,
  entryOf,
  hostOf,
  isDrawnByMacro,
  macroCaller,
  predefinedFor,
} from "./hosts/known.ts";
import { pagePlan } from "./hosts/page-passes.ts";
import { VERTEX_MACROS } from "./hosts/quad.ts";
import { lowerProgram } from "./lower/program.ts";
import type { Plan } from "./passes.ts";
import { printFile } from "./print/file.ts";
import { readOptional, type Includes } from "./read/includes.ts";
import { preprocess, type Preprocessed } from "./read/preprocess.ts";
import type { Token } from "./read/tokens.ts";
import { isPremultiplied } from "./resolve/alpha.ts";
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
  { asLibrary, ...includes }: TranslationRequest,
  { portableHash = false }: GlslOptions,
): Translation {
  try {
    checkSize(source);
    const plan = planOf(source, asLibrary, includes);
    const translation = translatePlan(plan, source, {
      asLibrary,
      portableHash,
      isDivergent: false,
    });
    const at = asLibrary ? undefined : divergentDerivative(translation);
    if (!at) return translation;
    const { problems, ...rest } = translatePlan(plan, source, {
      asLibrary,
      portableHash,
      isDivergent: true,
    });
    const message = "neighbouring pixels may not all take this derivative";
    const hint =
      "as in GLSL, it is right where they do, and each host has its own value at the edges where they part";
    return {
      ...rest,
      problems: [
        ...problems,
        { code: "varying-derivative", span: at, message, hint, warning: true },
      ],
    };
  } catch (error) {
    return { source: undefined, problems: [problemOf(error, source)] };
  }
}

function translatePlan(
  plan: Plan,
  source: Source,
  { asLibrary, ...options }: Record<"asLibrary" | "portableHash" | "isDivergent", boolean>,
): Translation {
  const shared = { ...options, structs: new Map<string, StructType>() };
  const passes = plan.passes.map((pass) => {
    const file = resolve(pass, shared);
    if (!asLibrary && !pass.target)
      file.shader.isPremultiplied = isPremultiplied(pass.fragment.pragmas, file);
    return { pass, file };
  });
  // Code that passes share is read once for each, and `toDiagnostics` drops what is said twice.
  const problems = (): Problem[] => [
    ...(plan.warnings ?? []),
    ...passes.flatMap(({ file }) => file.shader.problems),
  ];
  if (problems().some(({ warning }) => !warning))
    return { source: undefined, problems: problems() };
  const printed = printFile(lowerProgram(passes), plan, source);
  if (printed.text.length > LIMITS.formatLength)
    throw tooLong("the shader's translation", LIMITS.formatLength, source);
  return { source: printed, problems: problems() };
}

/** Only the checker can tell where pixels part ways. */
function divergentDerivative({ source }: Translation): Span | undefined {
  if (!source || !/\b(?:dFd[xy]|fwidth)\(/.test(source.text)) return undefined;
  const { problems } = check(source, {
    translate: () => ({ source: { ...source }, problems: [] }),
  });
  const found = problems.find(({ code }) => code === "varying-derivative");
  return found && originOf(found.span);
}

function planOf(source: Source, asLibrary: boolean, includes: Includes): Plan {
  const start = { source, start: 0, end: 0 };
  if (isExport(source)) {
    if (!asLibrary) return exportPlan(source);
    throw unsupported(
      start,
      "a function of a Shadertoy export",
      "turn it into a .fx file with `spangle import` first",
    );
  }
  const predefined = predefinedFor(source);
  let fragment = preprocess([predefined, source], includes);
  if (asLibrary)
    return {
      passes: [{ fragment, host: hostOf(source, entryOf(fragment.tokens)), entry: undefined }],
    };
  if (isDrawnByMacro(fragment))
    fragment = preprocess([predefined, source, { ...source, text: macroCaller(false) }], includes);
  if (fragment.tokens.length === 0)
    throw new Refusal("no-effect", start, "this file holds no code");
  const entry = entryOf(fragment.tokens);
  refuseOtherKinds(fragment.tokens, entry);
  const only = { fragment, host: hostOf(source, entry), entry };
  if (only.host.name === "ISF")
    return isfPlan(source, { ...only, vertex: readVertexShader(source, includes) });
  if (only.host.name !== "page" || !entry) return { passes: [only] };
  return pagePlan(source, only, (macros) => preprocess([predefined, macros, source], includes));
}

/** ISF takes it from the file that has the same name, and the ending `.vs` or `.vert`. */
function readVertexShader(fragment: Source, includes: Includes): Preprocessed | undefined {
  const stem = resolvePath("", fragment.name).replace(/\.[^./]*$/, "");
  for (const name of [`${stem}.vs`, `${stem}.vert`]) {
    const text = readOptional(name, { source: fragment, start: 0, end: 0 }, includes.readFile);
    if (text === undefined) continue;
    const source = { name, text };
    checkSize(source);
    const code = preprocess([predefinedFor(source), VERTEX_MACROS, source], includes);
    if (code.tokens.length > 0) return code;
  }
  return undefined;
}

function checkSize(source: Source): void {
  if (source.text.length > LIMITS.sourceLength)
    throw tooLong("the file", LIMITS.sourceLength, source);
}

function tooLong(what: string, limit: number, source: Source): Refusal {
  return new Refusal(
    "limit",
    { source, start: 0, end: 0 },
    `${what} is longer than ${limit} characters`,
  );
}

/** Shaders that draw no picture of their own. */
function refuseOtherKinds(tokens: readonly Token[], entry: string | undefined): void {
  const position = entry === "main" && tokens.find(({ text }) => text === "gl_Position");
  if (position) throw unsupported(position, "a vertex shader", "import its fragment shader");
  const sound = !entry && definitionOf("vec2", "mainSound", tokens);
  if (sound) throw unsupported(sound, "a sound shader");
  const cube = !entry && definitionOf("void", "mainCubemap", tokens);
  if (cube)
    throw unsupported(cube, "a cube map pass by itself", "import the JSON that Shadertoy exports");
}
