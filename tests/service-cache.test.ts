// Whatever the language service keeps from earlier edits, it answers as one that has just started.
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CompileCache } from "../src/index.ts";
import * as service from "../src/lsp/service.ts";
import { effect } from "./support.ts";

const ROUNDS = Number(process.env.SPANGLE_EDITS ?? 1);

const WATER = "/// How deep.\nconst DEPTH = 0.1;\nfn ripple(p: vec2) -> float { sin(length(p)) }";
const BASE = effect(
  "outer(uv) + apart(uv.y)",
  `import { ripple, DEPTH } from "./water.fx";

const K = 2;
struct Pair { a: float, b: vec2 }

/// Makes a pair.
fn inner(x: float, by: float = 1) -> Pair { Pair(a: sqrt(x) * by, b: vec2(x, K)) }

fn outer(p: vec2) -> float {
  var pair = inner(abs(p.x), by: DEPTH);
  for i in 0..K { let step = pair.b.yx * i; pair.a += ripple(step); }
  pair.a + noise(pair.b, seed: 3)
}

fn apart(y: float) -> float { let steps = 3; floor(y * steps) / steps }
`,
);

const analyze = (text, cache?) => service.analyze(text, { readFile: () => WATER, cache });

/** All that an editor can ask. A source stands as its name and length, so a stale span shows. */
function answersOf(analysis, offsets) {
  const answers = [
    service.diagnostics(analysis),
    service.allNames(analysis),
    offsets.map((offset) => [
      service.complete(analysis, offset).items.map(({ name, code }) => name + code),
      service.signatureHelp(analysis, offset),
      service.references(analysis, offset),
    ]),
  ];
  const brief = (_, value) =>
    value?.source?.text
      ? [
          value.source.name,
          value.source.text.length,
          value.start,
          value.end,
          value.message,
          value.entities,
        ]
      : value;
  return JSON.stringify(answers, brief, 1);
}

function expectSameAnswers(versions, shares) {
  const cache = new CompileCache();
  for (const text of versions) {
    const offsets = shares.map((share) => Math.floor(share * text.length));
    expect(answersOf(analyze(text, cache), offsets), text).toBe(answersOf(analyze(text), offsets));
  }
}

test.each([
  ["a new function", "fn apart", "fn extra(q: Pair) -> float { q.a }\n"],
  ["a field", "b: vec2 }", "c: int, "],
  ["a statement", "floor(y", "let half = inner(y).b.x / 2; "],
])("while %s is typed, a character at a time", (_, before, typed) => {
  const versions = Array.from({ length: typed.length + 1 }, (_, i) =>
    BASE.replace(before, typed.slice(0, i) + before),
  );
  expect(service.diagnostics(analyze(BASE))).toEqual([]);
  expectSameAnswers([...versions, BASE], [0.3, 0.55, 0.65, 0.8]);
});

test(
  "as pieces are cut out and put back",
  async () => {
    const sources = [BASE, readFileSync("effects/lightning.fx", "utf8")];
    const share = fc.noBias(fc.nat(999)).map((n) => n / 1000);
    const cuts = fc.array(fc.tuple(share, fc.nat(12), fc.boolean()), {
      minLength: 4,
      maxLength: 4,
    });
    await fc.assert(
      fc.property(fc.constantFrom(...sources), cuts, (source, list) => {
        const versions = [source];
        for (const [place, length, isAfresh] of list) {
          const text = isAfresh ? source : versions.at(-1);
          const at = Math.floor(place * text.length);
          versions.push(text.slice(0, at) + text.slice(at + length));
        }
        expectSameAnswers(
          [...versions, source],
          list.map(([place]) => place),
        );
      }),
      { numRuns: 20 * ROUNDS },
    );
  },
  30_000 * ROUNDS,
);

test.each([
  ["sound", "steps = 4"],
  ["wrong", "steps = nothing"],
  ["half typed", "steps = y."],
])("an edit that is %s leaves other functions checked", (_, typed) => {
  const cache = new CompileCache();
  const useIn = (text) => analyze(text, cache).notes.useAt(text.indexOf("noise"));
  const first = useIn(BASE);
  expect(first.kind).toBe("function");
  expect(useIn(BASE.replace("steps = 3", typed))).toBe(first);
  expect(useIn(BASE.replace("K = 2", "K = 3"))).not.toBe(first);
});
