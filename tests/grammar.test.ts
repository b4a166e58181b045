import { expect, test } from "vitest";
import { createLexer } from "../grammar/parse.ts";
import { Parser } from "../grammar/parser.ts";

// The product skips these checks, which cost start-up time.
test("chevrotain finds no fault in the tokens or the grammar", () => {
  expect(() => createLexer(true)).not.toThrow();
  expect(() => new Parser(true)).not.toThrow();
});
