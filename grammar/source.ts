/** A file's text, under the name that messages show. */
export interface Source {
  readonly name: string;
  readonly text: string;
  /** Part of the standard library: a fault found here is blamed on the user's call. */
  readonly standard?: boolean;
  /** For text translated from another language: the place there that a part of it came from. */
  readonly origin?: (span: Span) => Span;
  /** Its plain comments, in order. The parser sets them. */
  remarks?: readonly Remark[];
  /** Its declarations may be used again by a later compilation. The parser sets it. */
  isCached?: boolean;
  /** One of the gallery's files, which the compiler holds: its name is no path. */
  readonly builtIn?: boolean;
  /** The first call of the effect that brought this file in. The checker sets it, for messages. */
  calledAt?: { readonly effect: string; readonly span: Span };
}

/** Comments, and the offsets of the code that they are about. */
export interface Remark {
  readonly start: number;
  readonly end: number;
  /** The first word of that code. */
  readonly keyword: string;
  readonly lines: string[];
}

/** A stretch of a source in UTF-16 offsets, the end excluded. Every syntax node is one. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** The place in the file as its author wrote it. */
export function originOf(span: Span): Span {
  return span.source.origin?.(span) ?? span;
}

export function textOf(span: Span): string {
  return span.source.text.slice(span.start, span.end);
}

/** For things that no source declares, such as the inputs. */
export const NOWHERE: Span = { source: { name: "", text: "", standard: true }, start: 0, end: 0 };
