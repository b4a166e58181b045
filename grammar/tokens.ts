import { Lexer, createToken, type IToken, type TokenType } from "chevrotain";

/** A text's tokens, with a `Stray` for whatever is none, and apart from them its comments. */
export interface Tokens {
  readonly tokens: IToken[];
  readonly comments: IToken[];
}

function category(name: string, label: string): TokenType {
  return createToken({ name, label, pattern: Lexer.NA });
}

export const Name = category("Name", "a name");
export const Literal = category("Literal", "a value");
export const Infix = category("Infix", "an operator");
export const Prefix = category("Prefix", "an operator");
export const Assigns = category("Assigns", "`=`");
export const Binds = category("Binds", "`let`");
export const Draws = category("Draws", "`effect`");
export const Jumps = category("Jumps", "`return`");
export const Suffix = category("Suffix", "`(`, `.` or `[`");
/** Stands where the lexer met characters that no token holds. */
export const Stray = category("Stray", "a stray character");

/** In the order in which the lexer tries them. */
const lexed: TokenType[] = [];
const keywords = new Map<string, TokenType>();

function token(name: string, pattern: RegExp | string, ...categories: TokenType[]): TokenType {
  const label = typeof pattern === "string" ? `\`${pattern}\`` : name;
  const type = createToken({ name, label, pattern, categories, line_breaks: false });
  lexed.push(type);
  return type;
}

/** A keyword in the category `Name` is one only where the grammar expects it. */
function keyword(word: string, ...categories: TokenType[]): TokenType {
  const [name, label] = [word.toUpperCase(), `\`${word}\``];
  const type = createToken({ name, label, pattern: Lexer.NA, categories });
  keywords.set(word, type);
  return type;
}

token("Space", /[ \t-\r\u00a0\u2000-\u200b\u2028\u2029\u202f\u3000\ufeff]+/).GROUP = Lexer.SKIPPED;
token("Comment", /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|(?![^]))/).GROUP = "comments";

/** A block comment that is never closed runs to the end of the text. */
export function isOpenComment(comment: IToken | undefined): comment is IToken {
  return comment?.image.startsWith("/*") === true && !comment.image.slice(2).endsWith("*/");
}

export const Import = keyword("import");
export const Struct = keyword("struct");
export const Fn = keyword("fn");
export const If = keyword("if");
export const Else = keyword("else");
export const For = keyword("for");
export const While = keyword("while");
export const Inout = keyword("inout");
export const In = keyword("in");
export const From = keyword("from", Name);
export const Param = keyword("param", Name);
export const Layer = keyword("layer", Name);
export const Enum = keyword("enum", Name);
export const Group = keyword("group", Name);
export const Cutout = keyword("cutout", Name);
export const Sides = keyword("sides", Name);
export const On = keyword("on", Name);
export const Displace = keyword("displace", Name);
export const Output = keyword("output", Name);
export const Buffer = keyword("buffer", Name);
export const Scale = keyword("scale", Name);
export const Size = keyword("size", Name);
export const Blend = keyword("blend", Name);
export const Opacity = keyword("opacity", Name);
for (const word of ["let", "var", "const"]) keyword(word, Binds);
for (const word of ["effect", "surface"]) keyword(word, Draws, Name);
for (const word of ["break", "continue", "return"]) keyword(word, Jumps);
for (const word of ["true", "false"]) keyword(word, Literal);
export const Identifier = token("Identifier", /[A-Za-z_]\w*/, Name);

export const Attribute = token("Attribute", /@[a-z]\w*/);
export const Range = token("Range", "..");
// Letters after a number stay in its token, so that `1.0f` gets one clear message.
export const NumberLiteral = token(
  "Number",
  /0[xX]\w*|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][-+]?\d+)?\w*/,
  Literal,
);
export const ColorLiteral = token("Color", /#\w*/, Literal);
export const StringLiteral = token("String", /"[^"\r\n]*"/, Literal);
StringLiteral.LABEL = "a path in double quotes";

export const Arrow = token("Arrow", "->");
export const Step = token("Step", /\+\+|--/);
token("Update", /(?:<<|>>|[-+*/%&|^])=/, Assigns);
token("Operator", /&&|\|\||\^\^|<<|>>|[<>=!]=|[*/%<>&|^]/, Infix);
token("Sign", /[-+]/, Infix, Prefix);
token("Not", /[!~]/, Prefix);
export const Equals = token("Equals", "=", Assigns);
export const Dot = token("Dot", ".", Suffix);
export const Comma = token("Comma", ",");
export const Colon = token("Colon", ":");
export const Semicolon = token("Semicolon", ";");
export const Question = token("Question", "?");
export const OpenParen = token("OpenParen", "(", Suffix);
export const CloseParen = token("CloseParen", ")");
export const OpenBracket = token("OpenBracket", "[", Suffix);
export const CloseBracket = token("CloseBracket", "]");
export const OpenBrace = token("OpenBrace", "{");
export const CloseBrace = token("CloseBrace", "}");

/** Each is lexed as an `Identifier` and then looked up, which is quicker than a pattern a word. */
export const KEYWORDS: ReadonlyMap<string, TokenType> = keywords;

/** The words that cannot be names. */
export const RESERVED_WORDS: readonly string[] = [...keywords]
  .filter(([, type]) => !type.CATEGORIES?.includes(Name))
  .map(([word]) => word);

export const VOCABULARY: readonly TokenType[] = [
  ...lexed,
  ...keywords.values(),
  Name,
  Literal,
  Infix,
  Prefix,
  Assigns,
  Binds,
  Draws,
  Jumps,
  Suffix,
  Stray,
];
