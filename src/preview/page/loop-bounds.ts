/** Reads from an effect's GLSL how long its loops can run, so that short ones need no trial. */

const FUNCTION = /^\w\S* (\w+)\(.*\{\n([^]*?)^\}/gm;
const LOOP_HEAD = /^\s*(?:while|for) \(/;
const CALLED = /\w+(?=\()/g;
/** From one number up to another, or up to a value that is clamped to one. */
const COUNTED = /= (-?\d+)u?; \w+ < (?:clamp\([\w.]+, -?\d+u?, (\d+)u?\)|(\d+)u?);/;
/** The loop over the lights, and the library's over neighbouring cells. */
const BUILT_IN: readonly (readonly [head: RegExp, rounds: number])[] = [
  [/= 0; \w+ < SPANGLE_MAX_LIGHTS;/, 8],
  [/= first\.([xyz]); \1 < last\.\1 \+ 1;/, 5],
];

function roundsOf(head: string): number {
  const counted = COUNTED.exec(head);
  if (counted) return Math.max(1, Number(counted[2] ?? counted[3]) - Number(counted[1]));
  return BUILT_IN.find(([pattern]) => pattern.test(head))?.[1] ?? Infinity;
}

/** `called` has the rounds of each earlier function. A loop's body is the lines that are indented under it. */
function roundsInBody(body: string, called: ReadonlyMap<string, number>): number {
  let loops: { readonly indent: number; readonly runs: number }[] = [];
  let total = 0;
  for (const line of body.match(/^ +\S.*/gm) ?? []) {
    const indent = line.search(/\S/);
    loops = loops.filter((loop) => loop.indent < indent);
    let runs = loops.at(-1)?.runs ?? 1;
    if (LOOP_HEAD.test(line)) {
      runs *= roundsOf(line);
      loops.push({ indent, runs });
      total += runs;
    }
    for (const name of line.match(CALLED) ?? [])
      if (called.get(name)) total += runs * called.get(name)!;
  }
  return total;
}

/** The rounds of all loops on one pixel, if every branch is taken. Infinite if a bound cannot be read. */
export function mostRoundsIn(code: string): number {
  const rounds = new Map<string, number>();
  // Overloads share a name, which stands for the longest of them.
  for (const [, name = "", body = ""] of code.matchAll(FUNCTION))
    rounds.set(name, Math.max(roundsInBody(body, rounds), rounds.get(name) ?? 0));
  return Math.max(0, ...rounds.values());
}
