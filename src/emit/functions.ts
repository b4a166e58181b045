/** Prints a function, or finds its text kept from an earlier program that named things alike. */
import type { Helper } from "../../targets/code.ts";
import type { Fn, Variable } from "../ir/ir.ts";
import { memoized, type Key } from "../ir/memo.ts";
import { declaredBy, eachStatement } from "../ir/walk.ts";
import { declarationsOf } from "./declarations.ts";
import type { Language } from "./emit.ts";
import { ExpressionPrinter } from "./expressions.ts";
import { StatementPrinter } from "./statements.ts";
import type { Symbols } from "./symbols.ts";

export interface PrintedFunction {
  readonly text: string;
  readonly helpers: ReadonlySet<Helper>;
}

export function printFunction(fn: Fn, target: Language, symbols: Symbols): PrintedFunction {
  const print = (): PrintedFunction => {
    const expressions = new ExpressionPrinter(target.dialect, symbols);
    const text = new StatementPrinter(target, symbols, expressions).function(fn);
    return { text, helpers: expressions.helpers };
  };
  // Two files seldom have the same names, so the library's text is not worth keeping.
  if (!fn.span.source.isCached) return print();
  const keyOf = (): Key => [target.dialect, target.features, ...spellings(fn, target, symbols)];
  return memoized(fn, keyOf, print);
}

/** All that the rest of the program decides about the function's text. */
function spellings(fn: Fn, { dialect }: Language, symbols: Symbols): unknown[] {
  const { structs, constants } = declarationsOf([fn]);
  const { reads, binds, calls } = fn.uses;
  const found: unknown[] = [symbols.fileScope, symbols.fn(fn), symbols.qualifier(fn)];
  for (const callee of calls) found.push(symbols.fn(callee));
  for (const type of structs) found.push(symbols.struct(type).name);
  for (const variable of [...constants, ...reads]) found.push(symbols.variable(variable));
  for (const variable of binds)
    found.push(symbols.isGlobal(variable) && symbols.variable(variable));
  if (dialect.uniform) for (const variable of localsOf(fn)) found.push(symbols.qualifier(variable));
  return found;
}

function localsOf(fn: Fn): readonly Variable[] {
  return memoized(
    fn,
    () => [localsOf],
    () => {
      const locals = [...fn.parameters];
      eachStatement(fn.body, (node) => locals.push(...declaredBy(node)));
      return locals;
    },
  );
}
