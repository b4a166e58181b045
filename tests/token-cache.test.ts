import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../grammar/parse.ts";
import { TokenCache } from "../grammar/token-cache.ts";

function plain({ tokens, comments }) {
  const each = ({ image, startOffset, tokenType }) => [image, startOffset, tokenType.name];
  return [tokens.map(each), comments.map(each)];
}

test("after any edits, the tokens are those of the whole text", async () => {
  const pieces = [
    "\n",
    "\n",
    "\r\n",
    "\nfn",
    " ",
    "a",
    "1",
    ".",
    "e+",
    "/",
    "*",
    "/*",
    "*/",
    '"',
    "$",
    "=",
    ";",
  ];
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(4), text(3)), { maxLength: 8 });
  const holds = (first, list) => {
    const cache = new TokenCache();
    let now = "";
    for (const [place, removed, added] of [[0, 0, first], ...list]) {
      const at = place % (now.length + 1);
      now = now.slice(0, at) + added + now.slice(at + removed);
      expect(plain(cache.tokensOf(now, tokenize))).toEqual(plain(tokenize(now)));
    }
  };
  await fc.assert(fc.property(text(40), edits, holds), { numRuns: 2000 });
});

test("only the declaration round an edit is read again", () => {
  const source = "const A = 1;\nfn f() {\n  g(2);\n}\nconst B = 3;\n";
  const cache = new TokenCache();
  const read = [];
  const lex = (text) => (read.push(text), tokenize(text));
  cache.tokensOf(source, lex);
  cache.tokensOf(source.replace("2", "20"), lex);
  expect(read).toEqual([source, "fn f() {\n  g(20);\n"]);
});
