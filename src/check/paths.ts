/** Finds and reads the file that an import names: beside the importer, in the gallery, or in a package. */
import { GALLERY } from "../../effects/index.ts";
import { Refusal } from "../../grammar/problems.ts";
import type { Source, Span } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { suggest } from "./suggest.ts";
import type { Readers } from "./translation.ts";

/** Gives the text at a path, or nothing if there is no such file. It may throw to say more. */
export type ReadFile = (path: string) => string | undefined;

/** An import's path joined to its importer's folder, with `/` and without `.` or inner `..`. */
export function resolvePath(importer: string, path: string): string {
  const joined = ABSOLUTE.test(path) ? path : importer.replace(/[^\\/]*$/, "") + path;
  const steps: string[] = [];
  for (const [i, step] of joined.split(/[\\/]/).entries()) {
    if (step === ".." && steps.length > 0 && !["..", ""].includes(steps.at(-1)!)) steps.pop();
    else if (step !== "." && (step !== "" || i === 0)) steps.push(step);
  }
  return steps.join("/");
}

/** A path as it is from a file's folder. Both are from one place, unless the path is absolute. */
export function relativePath(file: string, path: string): string {
  const [from, to] = [resolvePath("", file).split("/").slice(0, -1), path.split("/")];
  if (ABSOLUTE.test(path) && from[0] !== to[0]) return path;
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).fill(".."), ...to.slice(shared)].join("/");
}

const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;
const IN_GALLERY = "spangle/";

/** Where an import leads: to a path, or to one of the gallery's files. */
export function locateImport(literal: S.Literal, readers: Readers): Source | string {
  const { source } = literal;
  const written = literal.text.slice(1, -1);
  const beside = resolvePath(source.name, written);
  if (source.builtIn) return fromGallery(isBare(written) ? written : beside, literal);
  if (
    !isBare(written) ||
    (readers.readFile && tryImport(beside, literal, readers.readFile) !== undefined)
  )
    return beside;
  if (written.startsWith(IN_GALLERY)) return fromGallery(written, literal);

  return (written.includes("/") && locateInPackage(written, literal, readers)) || beside;
}

/** Whether a path may name a package. */
export function isBare(path: string): boolean {
  return !path.startsWith(".") && !ABSOLUTE.test(path);
}

/** Gives nothing where the caller has no way to find packages. */
export function locateInPackage(
  written: string,
  span: Span,
  { resolvePackage }: Pick<Readers, "resolvePackage">,
): string | undefined {
  if (!resolvePackage) return undefined;
  const { source } = span;
  const path = attempt(`cannot use ${written}`, span, () => resolvePackage(written, source.name));
  if (path !== undefined) return resolvePath(source.name, path);
  const [name] = /^(?:@[^/]+\/)?[^/]+/.exec(written)!;
  throw new Refusal("import-failed", span, `the package \`${name}\` is not installed`, {
    hint: `run \`npm install ${name}\`, or start the path with \`./\` for a file of your own`,
  });
}

function fromGallery(name: string, literal: S.Literal): Source {
  const file = name.slice(IN_GALLERY.length);
  if (Object.hasOwn(GALLERY, file)) return { name, text: GALLERY[file]!, builtIn: true };
  const names = Object.keys(GALLERY).map((known) => IN_GALLERY + known);
  const { hint = `it has ${Object.keys(GALLERY).join(", ")}`, replacement } = suggest(name, names);
  throw new Refusal("import-failed", literal, `the gallery has no ${file}`, {
    hint,
    replacement: replacement && `"${replacement}"`,
  });
}

/** Runs one of the caller's readers, which may throw to say what is wrong. */
function attempt<Result>(what: string, span: Span, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new Refusal("import-failed", span, `${what}: ${reason}`);
  }
}

function tryImport(name: string, span: Span, read: ReadFile): string | undefined {
  return attempt(`cannot read ${name}`, span, () => read(name));
}

/** The text of a file that `span` asks for. */
export function readImport(name: string, span: Span, read: ReadFile | undefined): string {
  const text = read && tryImport(name, span, read);
  if (text !== undefined) return text;
  const [message, hint] = read
    ? [
        `there is no file ${name}`,
        "a path is relative to the importing file, and includes its ending",
      ]
    : [`cannot read ${name}`, "give `compile` a `readFile` option"];
  throw new Refusal("import-failed", span, message, { hint });
}

/** What tells a file from every other, however its path was spelled. */
export function keyOf({ name, builtIn }: Pick<Source, "name" | "builtIn">): string {
  return builtIn ? `\0${name}` : resolvePath("", name);
}

/** `.fs` is ISF's ending, and `.json` that of a Shadertoy export. */
export function isGlsl(path: string): boolean {
  return /\.(?:glsl|frag|fs|fsh|fp|shadertoy|json)$/i.test(path);
}
