/** Works out the condition of an `#if`, in 32-bit ints. */
import { BINARY_OPERATORS } from "../../../grammar/operators.ts";
import { bodyOf } from "../../../grammar/primitives.ts";
import { Refusal } from "../../../grammar/problems.ts";
import type { Macros } from "./macros.ts";
import { wholeNumber, type Token } from "./tokens.ts";

const PREFIXES: ReadonlyMap<string, (x: number) => number> = new Map([
  ["+", (x) => x],
  ["-", (x) => -x],
  ["~", (x) => ~x],
  ["!", (x) => Number(x === 0)],
]);

export function holds(directive: Token, line: readonly Token[], macros: Macros): boolean {
  const tokens = macros.expandAll(answerDefined(line, macros));
  let at = 0;
  const refuse = (token = tokens.at(-1) ?? directive): never => {
    const message = `this is no condition for \`#${directive.text}\`, which takes whole numbers`;
    throw new Refusal("syntax", token, message);
  };

  function operand(): number {
    const token = tokens[at++] ?? refuse();
    const prefix = PREFIXES.get(token.text);
    if (prefix) return prefix(operand());
    // A name that is no macro is 0, as in C and desktop GLSL.
    if (token.kind === "word") return Number(token.text === "true");
    if (token.text !== "(") return (wholeNumber(token.text) ?? refuse(token)) | 0;
    const value = expression(0);
    return tokens[at++]?.text === ")" ? value : refuse(token);
  }

  function expression(above: number): number {
    let left = operand();
    for (;;) {
      const operator = BINARY_OPERATORS.get(tokens[at]?.text ?? "");
      if (!operator || operator.precedence <= above) return left;
      at++;
      const right = expression(operator.precedence);
      const { primitive } = operator;
      const isLogical = primitive === "and" || primitive === "or";
      const [a, b] = isLogical ? [Number(left !== 0), Number(right !== 0)] : [left, right];
      left = bodyOf(primitive, "int")!(a, b, 0) | 0;
    }
  }

  const value = expression(0);
  return at < tokens.length ? refuse(tokens[at]) : value !== 0;
}

function answerDefined(line: readonly Token[], macros: Macros): Token[] {
  const tokens: Token[] = [];
  for (let i = 0; i < line.length; i++) {
    const token = line[i]!;
    if (token.text !== "defined") {
      tokens.push(token);
      continue;
    }
    const bracketed = line[i + 1]?.text === "(";
    const name = line[i + (bracketed ? 2 : 1)]?.text ?? "";
    tokens.push({ ...token, kind: "number", text: macros.defined.has(name) ? "1" : "0" });
    i += bracketed ? 3 : 1;
  }
  return tokens;
}
