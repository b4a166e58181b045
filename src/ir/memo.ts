/**
 * Keeps what passes made of the functions that outlive a program: the library's, and those that a
 * `CompileCache` holds. An editor, or a build of many files, compiles them again and again.
 */
import { NOWHERE } from "../../grammar/source.ts";
import { cached } from "./cache.ts";
import type { Fn } from "./ir.ts";
import { isSameList } from "./lists.ts";

/** First what names the work, and then all that it knows from outside the function. Compared with `Object.is`. */
export type Key = readonly unknown[];

interface Entry {
  readonly key: Key;
  readonly result: unknown;
}

/** For one function and one kind of work. The oldest goes first. */
const MOST_ENTRIES = 32;

/** A function's entries, by the first item of their keys. */
export type Memo = Map<unknown, Entry[]>;

export function outlivesProgram({ span }: Fn): boolean {
  return span.source.isCached === true || (span.source.standard === true && span !== NOWHERE);
}

/** What `make` gave the last time that it ran for this function and key. */
export function memoized<Result>(fn: Fn, keyOf: () => Key, make: () => Result): Result {
  if (!outlivesProgram(fn)) return make();
  const key = keyOf();
  const entries = cached((fn.memo ??= new Map() as Memo), key[0], () => []);
  for (const entry of entries) if (isSameList(entry.key, key)) return entry.result as Result;
  const result = make();
  if (entries.push({ key, result }) > MOST_ENTRIES) entries.shift();
  return result;
}

/**
 * The same for work that finds out only as it goes what it needs to know. It is kept while each question
 * that it asked still gets the same answer.
 */
export function memoizedAsking<Question, Answer, Result>(
  fn: Fn,
  keyOf: () => Key,
  answer: (question: Question) => Answer,
  make: (ask: typeof answer) => Result,
): Result {
  if (!outlivesProgram(fn)) return make(answer);
  type Trace = { readonly asked: readonly [Question, Answer][]; readonly result: Result };
  const kept = memoized(fn, keyOf, (): { latest?: Trace } => ({}));
  if (kept.latest?.asked.every(([question, given]) => Object.is(answer(question), given)))
    return kept.latest.result;
  const asked: [Question, Answer][] = [];
  const result = make((question) => {
    const given = answer(question);
    asked.push([question, given]);
    return given;
  });
  kept.latest = { asked, result };
  return result;
}

/** The same for a pass, whose result is then known to last. */
export function memoizedPass(fn: Fn, keyOf: () => Key, make: () => Fn): Fn {
  const result = memoized(fn, keyOf, make);
  if (fn.memo) result.memo ??= new Map();
  return result;
}
