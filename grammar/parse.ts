import { Lexer, type IToken } from "chevrotain";
import type { SyntaxCache } from "./incremental.ts";
import { LIMITS } from "./limits.ts";
import { Parser } from "./parser.ts";
import { Refusal, type Problem } from "./problems.ts";
import { findRemarks } from "./remarks.ts";
import { NOWHERE, type Source } from "./source.ts";
import { foreignFile, spanOf } from "./syntax-errors.ts";
import type { Declaration, Expression, File } from "./syntax.ts";
import { Identifier, KEYWORDS, Stray, VOCABULARY, isOpenComment, type Tokens } from "./tokens.ts";

/** Building these takes a few milliseconds, so one pair serves every file. */
let tools: { lexer: Lexer; parser: Parser } | undefined;

export function createLexer(validate = false): Lexer {
  return new Lexer([...VOCABULARY], {
    positionTracking: "onlyOffset",
    skipValidations: !validate,
    ensureOptimizations: validate,
    // Its own words are never shown, and would be most of the memory that a file of junk takes.
    errorMessageProvider: {
      buildUnexpectedCharactersMessage: () => "",
      buildUnableToPopLexerModeMessage: () => "",
    },
  });
}

export function tokenize(text: string): Tokens {
  tools ??= { lexer: createLexer(), parser: new Parser() };
  const { tokens, groups, errors } = tools.lexer.tokenize(text);
  for (const token of tokens) {
    const keyword = token.tokenType === Identifier && KEYWORDS.get(token.image);
    if (!keyword) continue;
    token.tokenType = keyword;
    token.tokenTypeIdx = keyword.tokenTypeIdx!;
  }
  for (const { offset, length } of errors) {
    const image = text.slice(offset, offset + length);
    tokens.push({
      image,
      startOffset: offset,
      tokenTypeIdx: Stray.tokenTypeIdx!,
      tokenType: Stray,
    });
  }
  if (errors.length > 0) tokens.sort((a, b) => a.startOffset - b.startOffset);
  return { tokens, comments: groups["comments"] ?? [] };
}

function parserOn(source: Source, { tokens, comments }: Tokens): Parser {
  const { parser } = tools!;
  parser.begin(source, tokens, comments);
  return parser;
}

function countStatements(tokens: readonly IToken[]): number {
  let count = 0;
  for (const { image } of tokens) if (image === ";" || image === "{") count++;
  return count;
}

type Parsed = Pick<File, "declarations" | "problems" | "skippedNames">;

function parseTokens(source: Source, tokens: Tokens): Parsed {
  const parser = parserOn(source, tokens);
  const { problems, skippedNames } = parser;
  let declarations: readonly Declaration[] = [];
  try {
    declarations = parser.file();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problems.push(error.problem);
  }
  // The parser outlives the file, and would keep its tokens for the collector to copy.
  parser.begin(NOWHERE.source, [], []);
  return { declarations, problems, skippedNames };
}

/** A file with a syntax error is parsed whole, since its messages need all of it in view. */
function parseChanges(source: Source, tokens: Tokens, cache: SyntaxCache): Parsed {
  source.isCached = true;
  const declarations = cache.declarationsOf(source, tokens, (rest) => {
    const parsed = parseTokens(source, rest);
    return parsed.problems.length === 0 ? parsed.declarations : undefined;
  });
  if (declarations) return { declarations, problems: [], skippedNames: new Set() };
  const whole = parseTokens(source, tokens);
  return { ...whole, declarations: cache.withKnown(source, tokens, whole.declarations) };
}

/** Reads a file. Whatever is wrong with it is in `problems`, and the rest is still in the tree. */
export function parse(source: Source, cache?: SyntaxCache): File {
  const refused = (problems: readonly Problem[]): File => {
    return { source, declarations: [], comments: [], problems, skippedNames: new Set() };
  };
  const tooLarge = (message: string): File =>
    refused([{ code: "limit", span: { source, start: 0, end: 0 }, message }]);
  if (source.text.length > LIMITS.sourceLength)
    return tooLarge(`the file is longer than ${LIMITS.sourceLength} characters`);
  const { tokens, comments } =
    cache?.lexer.tokensOf(source.text, tokenize) ?? tokenize(source.text);
  if (tokens.length > LIMITS.sourceStatements && countStatements(tokens) > LIMITS.sourceStatements)
    return tooLarge(`the file has more than ${LIMITS.sourceStatements} statements and blocks`);

  const { declarations, problems, skippedNames } = cache
    ? parseChanges(source, { tokens, comments }, cache)
    : parseTokens(source, { tokens, comments });

  const last = comments.at(-1);
  if (isOpenComment(last)) {
    const span = { source, start: last.startOffset, end: last.startOffset + 2 };
    return refused([{ code: "syntax", span, message: "this comment is never closed" }]);
  }
  const foreign = problems.length > 0 && foreignFile(source);
  if (foreign) return refused([foreign]);
  if (!source.standard && comments.length > 0)
    source.remarks = findRemarks(source, tokens, comments);
  const spans = comments.map((comment) => spanOf(source, comment));
  return { source, declarations, comments: spans, problems, skippedNames };
}

/** Reads a text that is one expression and nothing else. */
export function parseExpression(source: Source): Expression | undefined {
  const parser = parserOn(source, tokenize(source.text));
  const expression = parser.expression();
  return parser.errors.length + parser.problems.length === 0 ? expression : undefined;
}
