import type { Diagnostic } from "../diagnostics.ts";

/** All the text that compiling an effect reads. The page has no other way to a file. */
export interface Sources {
  /** The effect's own file. */
  readonly name: string;
  /** By the paths that the compiler asks for. */
  readonly files: Readonly<Record<string, string>>;
}

/** Each texture's image as a `data:` URL, by its path in the source. */
export type Images = Readonly<Record<string, string>>;

/** What the server sends after each save. */
export interface Snapshot extends Sources {
  /** Files that could not be read. */
  readonly problems: readonly Diagnostic[];
  /** Left out when they are as they last were. */
  readonly images?: Images;
}
