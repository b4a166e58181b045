/** Splits a function and all that it calls, each once for each way in which its arguments' rates differ. */
import { cached } from "../ir/cache.ts";
import type { Expression, Fn, Variable } from "../ir/ir.ts";
import { memoized, memoizedAsking } from "../ir/memo.ts";
import { Ranges } from "../ir/ranges.ts";
import { eachExpression, isMutable } from "../ir/walk.ts";
import { FRAME, PIXEL, Rates, arithmeticIn, spansIn, type Rate } from "./rates.ts";
import { Savings } from "./savings.ts";
import { splitFunction, type Site, type Split } from "./split.ts";

/** A function that is more calls down than this stays whole, so that a long chain needs no deep stack. */
const DEEPEST = 16;

type Given = ReadonlyMap<Variable, Rate>;
type Analysis = { readonly rates: Rates; readonly savings: Savings };

/** Gives a function that makes the split at a price for each number, and without the `barred` values. */
export function splitterFor(root: Fn, rootRates: Given) {
  const analysisOf = analyzerFor(root);
  return (price: number, barred: ReadonlySet<Expression>): Split | undefined => {
    const splits = new Map<Analysis, (Split | undefined)[]>();

    function splitOf(fn: Fn, given: Given, isTabled: boolean, depth: number): Split | undefined {
      const analysis = analysisOf(fn, given);
      const known = cached(splits, analysis, () => []);
      const at = Number(isTabled);
      if (at in known) return known[at];
      const splitCallee = (site: Site): Split | undefined => {
        const { fn: callee } = site.call;
        if (callee.uses.cost <= price || depth === DEEPEST) return undefined;
        const inner = ratesAt(site, analysis.rates);
        const hasAny = inner.values().some((rate) => rate === FRAME);
        return hasAny ? splitOf(callee, inner, site.isTabled, depth + 1) : undefined;
      };
      return (known[at] = memoizedAsking(
        fn,
        () => [splitFunction, analysis, price, isTabled, ...barredIn(fn, barred)],
        splitCallee,
        (ask) => splitFunction(fn, { ...analysis, price, barred, isTabled, splitOf: ask }),
      ));
    }
    return splitOf(root, rootRates, false, 0);
  };
}

function barredIn({ body }: Fn, barred: ReadonlySet<Expression>): Expression[] {
  const found: Expression[] = [];
  if (barred.size > 0) eachExpression(body, (node) => barred.has(node) && found.push(node));
  return found;
}

function ratesAt({ call: { fn, args } }: Site, rates: Rates): Given {
  const given = new Map<Variable, Rate>();
  fn.parameters.forEach((each, i) => given.set(each, isMutable(each) ? PIXEL : rates.of(args[i]!)));
  for (const free of fn.uses.reads) given.set(free, rates.ofVariable(free));
  return given;
}

function analyzerFor(root: Fn) {
  const [ranges, arithmetic] = [new Ranges(root), arithmeticIn(root)];
  const analyses = new Map<Fn, Map<string, Analysis>>();
  return (fn: Fn, given: Given): Analysis => {
    const variant = [...given.values()].join();
    const variants = cached(analyses, fn, () => new Map<string, Analysis>());
    return cached(variants, variant, () => {
      const spans = spansIn(fn, ranges);
      return memoized(
        fn,
        () => [Rates, variant, ...[...spans].flatMap(([loop, { min, max }]) => [loop, min, max])],
        () => {
          const own = arithmetic.intersection(fn.uses.calls);
          const rates = new Rates(fn, { given, spans, arithmetic: own });
          return { rates, savings: new Savings(fn, rates) };
        },
      );
    });
  };
}
