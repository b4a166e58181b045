/** Writes output so that nothing is lost: no input is overwritten, and no file is left half done. */
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure, reasonOf } from "./report.ts";

export interface Written {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** The same for every path to one file, through links or in another case. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Writes all the files or none. One that would not change is left alone, so watchers stay quiet. */
export function writeAll(files: readonly Written[]): void {
  const staged: (readonly [draft: string, path: string])[] = [];
  for (const { path, content } of files) {
    try {
      const old = statSync(path, { throwIfNoEntry: false });
      if (old && !old.isFile()) throw new Error("something other than a file is there");
      if (old && readFileSync(path).equals(Buffer.from(content))) continue;
      mkdirSync(dirname(path), { recursive: true });
      const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
      staged.push([draft, path]);
      writeFileSync(draft, content);
    } catch (error) {
      for (const [draft] of staged) rmSync(draft, { force: true });
      throw new Failure(`cannot write ${path}: ${reasonOf(error)}`);
    }
  }
  for (const [draft, path] of staged) renameSync(draft, path);
}
