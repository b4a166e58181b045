/** The library lives inside the bundle. For an editor to show it, it is written to a passing folder. */
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { LIBRARY_SOURCES } from "../../effects/std/index.ts";
import type { Span } from "../../grammar/source.ts";

let folder: string | undefined;

/** The checker's source for a library name is that one declaration, and not its whole file. */
export function inLibraryCopy({ source, start, end }: Span): Span {
  if (!folder) {
    const made = (folder = mkdtempSync(join(tmpdir(), "spangle-library-")));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  }
  const text = Object.values(LIBRARY_SOURCES).find((whole) => whole.includes(source.text))!;
  const name = join(folder, basename(source.name));
  if (!existsSync(name)) writeFileSync(name, text, { mode: 0o444 });
  const shift = text.indexOf(source.text);
  return { source: { name, text }, start: start + shift, end: end + shift };
}
