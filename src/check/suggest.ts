import { distance } from "fastest-levenshtein";
import { FOREIGN_IDIOMS, FOREIGN_NAMES, spangleType } from "../../grammar/foreign.ts";
import type { Advice } from "../../grammar/problems.ts";

function plain(name: string): string {
  return name.toLowerCase().replaceAll(/[_-]/g, "");
}

/** Points to the candidate that `name` most likely misspells, the first of equals. */
export function suggest(name: string, candidates: Iterable<string>): Advice {
  const wanted = plain(name);
  const letters = (word: string): string => word.split("").sort().join("");
  let best: string | undefined;
  let least = Math.floor(wanted.length / 3) + 1;
  for (const candidate of candidates) {
    const word = plain(candidate);
    const edits = distance(wanted, word);
    // Two letters swapped are one slip, not two.
    const slips = edits === 2 && letters(word) === letters(wanted) ? 1 : edits;
    if (slips < least && candidate !== name) [best, least] = [candidate, slips];
  }
  return best === undefined ? {} : { hint: `did you mean \`${best}\`?`, replacement: best };
}

/** The same, but first tries what the name means in other shader languages. */
export function suggestName(name: string, candidates: Iterable<string>): Advice {
  const replacement = FOREIGN_NAMES.get(name) ?? spangleType(name);
  if (replacement) return { hint: `Spangle calls it \`${replacement}\``, replacement };
  const hint = FOREIGN_IDIOMS.get(name);
  return hint ? { hint } : suggest(name, candidates);
}

/** "a, b or c", each in backticks. */
export function listOf(names: readonly string[], word = "or"): string {
  const quoted = names.map((name) => `\`${name}\``);
  return quoted.length < 2
    ? quoted.join("")
    : `${quoted.slice(0, -1).join(", ")} ${word} ${quoted.at(-1)}`;
}
