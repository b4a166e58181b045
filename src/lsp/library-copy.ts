/** Writes the bundle's library and gallery to a temporary folder, for an editor to show. */
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { GALLERY } from "../../effects/index.ts";
import { LIBRARY_SOURCES } from "../../effects/std/index.ts";
import type { Source, Span } from "../../grammar/source.ts";

let folder: string | undefined;

function copy(path: string, text: string): Source {
  if (!folder) {
    const made = (folder = mkdtempSync(join(tmpdir(), "spangle-library-")));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  }
  const name = join(folder, path);
  mkdirSync(dirname(name), { recursive: true });
  if (!existsSync(name)) writeFileSync(name, text, { mode: 0o444 });
  return { name, text };
}

/** Nothing for a place in a file of the user's. */
export function inCopy({ source, start, end }: Span): Span | undefined {
  if (source.builtIn) {
    // One of the gallery's files may import another.
    for (const [name, text] of Object.entries(GALLERY)) copy(join("spangle", name), text);
    return { source: copy(source.name, source.text), start, end };
  }
  if (!source.standard) return undefined;
  // The checker's source for a library name is that one declaration, and not its whole file.
  const text = Object.values(LIBRARY_SOURCES).find((whole) => whole.includes(source.text))!;
  const shift = text.indexOf(source.text);
  return { source: copy(basename(source.name), text), start: start + shift, end: end + shift };
}
