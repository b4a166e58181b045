import type { IToken, OrMethodOpts, TokenType } from "chevrotain";
import { BINARY_OPERATORS } from "./operators.ts";
import { RecoveringParser } from "./recovering-parser.ts";
import type * as S from "./syntax.ts";
import * as T from "./tokens.ts";

/**
 * The grammar. Chevrotain runs each rule once with dummy values to record it. The rules that every
 * expression goes through keep their alternatives in fields, and ask `sees` before they make a closure.
 */
export class Parser extends RecoveringParser {
  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  readonly file = this.RULE("file", (): S.Declaration[] => this.items("file", this.declaration));

  private readonly declaration = this.RULE("declaration", (): S.Declaration =>
    this.OR({
      ERR_MSG: "`effect`, `surface`, `fn`, `const`, `var`, `struct`, `enum` or `import`",
      DEF: [
        { ALT: () => this.SUBRULE(this.import) },
        { ALT: () => this.SUBRULE(this.struct) },
        { ALT: () => this.SUBRULE(this.enum) },
        { ALT: () => this.SUBRULE(this.function) },
        { ALT: () => this.SUBRULE(this.binding) },
        { ALT: () => this.SUBRULE(this.effect) },
      ],
    }),
  );

  private readonly import = this.RULE("import", (): S.Import => {
    const start = this.CONSUME(T.Import).startOffset;
    this.CONSUME(T.OpenBrace);
    const names = this.commaList(() => this.name(1), T.CloseBrace);
    this.CONSUME(T.From);
    const path = this.literal(this.CONSUME(T.StringLiteral));
    this.semicolon();
    return { kind: "import", source: this.source, start, end: this.end(), names, path };
  });

  private readonly struct = this.RULE("struct", (): S.Struct => {
    const doc = this.doc();
    const start = this.CONSUME(T.Struct).startOffset;
    const name = this.name(1);
    this.CONSUME(T.OpenBrace);
    const fields: S.StructField[] = [];
    this.MANY(() => {
      fields.push(this.SUBRULE(this.field));
      this.OPTION(() =>
        this.OR([{ ALT: () => this.CONSUME(T.Comma) }, { ALT: () => this.CONSUME(T.Semicolon) }]),
      );
    });
    this.CONSUME(T.CloseBrace);
    this.OPTION1(() => this.CONSUME1(T.Semicolon));
    return { kind: "struct", source: this.source, start, end: this.end(), doc, name, fields };
  });

  private readonly field = this.RULE("field", (): S.StructField => {
    const doc = this.doc();
    const name = this.name(1);
    const type = this.annotation();
    return {
      kind: "field",
      source: this.source,
      start: name.start,
      end: type.end,
      doc,
      name,
      type,
    };
  });

  private readonly enum = this.RULE("enum", (): S.Enum => {
    const doc = this.doc();
    const start = this.CONSUME(T.Enum).startOffset;
    const name = this.name(1);
    this.CONSUME(T.OpenBrace);
    const members = this.commaList((): S.EnumMember => {
      const own = this.doc();
      const member = this.name(2);
      return { ...member, kind: "enumMember", doc: own, name: member };
    }, T.CloseBrace);
    this.OPTION(() => this.CONSUME(T.Semicolon));
    return { kind: "enum", source: this.source, start, end: this.end(), doc, name, members };
  });

  private readonly function = this.RULE("function", (): S.FunctionDeclaration => {
    const doc = this.doc();
    const start = this.start();
    const attributes: S.Attribute[] = [];
    this.MANY(() => attributes.push(this.SUBRULE(this.attribute)));
    this.CONSUME(T.Fn);
    const name = this.name(1);
    this.CONSUME(T.OpenParen);
    const parameters = this.commaList(() => this.SUBRULE(this.functionParameter), T.CloseParen);
    const result = this.OPTION(() => {
      this.CONSUME(T.Arrow);
      return this.SUBRULE(this.type);
    });
    const body = this.SUBRULE(this.block);
    const { source } = this;
    const { end } = body;
    return {
      kind: "function",
      source,
      start,
      end,
      doc,
      attributes,
      name,
      parameters,
      result,
      body,
    };
  });

  private readonly attribute = this.RULE("attribute", (): S.Attribute => {
    const { image, startOffset: start } = this.CONSUME(T.Attribute);
    const args = this.OPTION(() => this.options());
    return { source: this.source, start, end: this.end(), name: image.slice(1), args: args ?? [] };
  });

  private readonly functionParameter = this.RULE("functionParameter", (): S.FunctionParameter => {
    const { source } = this;
    const start = this.start();
    const inout = this.OPTION(() => this.CONSUME(T.Inout)) !== undefined;
    const name = this.name(1);
    const type = this.annotation();
    const fallback = this.OPTION1(() => this.after(T.Equals, 1));
    const end = this.end();
    return { kind: "functionParameter", source, start, end, name, inout, type, fallback };
  });

  private readonly effect = this.RULE("effect", (): S.Effect => {
    const doc = this.doc();
    const { image, startOffset: start } = this.CONSUME(T.Draws);
    const keyword = image === "surface" ? "surface" : "effect";
    const name = this.name(1);
    const clauses: S.EffectClause[] = [];
    this.MANY(() => clauses.push(this.SUBRULE(this.clause)));
    const members = this.braced("effect", this.member);
    const { source } = this;
    return { kind: "effect", source, start, end: this.end(), doc, keyword, name, clauses, members };
  });

  private readonly clause = this.RULE("clause", (): S.EffectClause => {
    const { source } = this;
    const start = this.start();
    const word = (kind: S.WordClause["kind"], token: TokenType, at: number): S.EffectClause => {
      this.CONSUME(token);
      return { kind, source, start, value: this.name(at), end: this.end() };
    };
    return this.OR([
      { ALT: () => word("blend", T.Blend, 1) },
      { ALT: () => word("sides", T.Sides, 2) },
      { ALT: () => word("on", T.On, 3) },
      {
        ALT: (): S.EffectClause => {
          const value = this.after(T.Cutout, 1);
          return { kind: "cutout", source, start, end: this.end(), value };
        },
      },
    ]);
  });

  private readonly member = this.RULE("member", (): S.EffectMember =>
    this.OR({
      ERR_MSG: "`param`, `group`, `layer`, `let`, `var`, `fn`, `buffer`, `output` or `displace`",
      DEF: [
        { ALT: () => this.SUBRULE(this.parameter) },
        { ALT: () => this.SUBRULE(this.parameterGroup) },
        { ALT: () => this.SUBRULE(this.layer) },
        { ALT: () => this.SUBRULE(this.displacement) },
        { ALT: () => this.SUBRULE(this.buffer) },
        { ALT: () => this.SUBRULE(this.output) },
        { ALT: () => this.SUBRULE(this.binding) },
        { ALT: () => this.SUBRULE(this.function) },
      ],
    }),
  );

  private readonly parameterGroup = this.RULE("parameterGroup", (): S.ParameterGroup => {
    const start = this.CONSUME(T.Group).startOffset;
    const heading = this.OR({
      ERR_MSG: "a heading in double quotes",
      DEF: [{ ALT: () => this.literal(this.CONSUME(T.StringLiteral)) }],
    });
    const members = this.braced("effect", this.parameter);
    return { kind: "paramGroup", source: this.source, start, end: this.end(), heading, members };
  });

  private readonly parameter = this.RULE("parameter", (): S.Parameter => {
    const doc = this.doc();
    const start = this.CONSUME(T.Param).startOffset;
    const name = this.name(1);
    const type = this.annotation();
    const value = this.after(T.Equals, 1);
    const range = this.OPTION(() => [this.after(T.In, 2), this.after(T.Range, 3)] as const);
    this.semicolon();
    const { source } = this;
    return { kind: "param", source, start, end: this.end(), doc, name, type, value, range };
  });

  private readonly layer = this.RULE("layer", (): S.Layer => {
    const doc = this.doc();
    const start = this.CONSUME(T.Layer).startOffset;
    const name = this.name(1);
    const blend = this.blendMode();
    const opacity = this.OPTION(() => this.after(T.Opacity, 1));
    const loop = this.OPTION1(() => this.SUBRULE(this.loopHeader));
    const body = this.SUBRULE(this.block);
    const { source } = this;
    return { kind: "layer", source, start, end: body.end, doc, name, blend, opacity, loop, body };
  });

  private readonly displacement = this.RULE("displacement", (): S.Displacement => {
    const doc = this.doc();
    const start = this.CONSUME(T.Displace).startOffset;
    const body = this.SUBRULE(this.block);
    return { kind: "displace", source: this.source, start, end: body.end, doc, body };
  });

  private readonly buffer = this.RULE("buffer", (): S.Buffer => {
    const doc = this.doc();
    const start = this.CONSUME(T.Buffer).startOffset;
    const name = this.name(1);
    const options = this.OPTION(() => this.options()) ?? [];
    const scale = this.OPTION1(() => this.after(T.Scale, 1));
    const size = this.OPTION2(() => this.after(T.Size, 2));
    const body = this.SUBRULE(this.block);
    const { source } = this;
    return { kind: "buffer", source, start, end: body.end, doc, name, options, scale, size, body };
  });

  private readonly output = this.RULE("output", (): S.Binding => this.bound(T.Output));

  private readonly types: OrMethodOpts<S.TypeName> = {
    ERR_MSG: "a type",
    DEF: [{ ALT: () => this.namedType() }, { ALT: () => this.SUBRULE(this.arrayType) }],
  };

  private readonly type = this.RULE("type", (): S.TypeName => this.OR(this.types));

  private readonly arrayType = this.RULE("arrayType", (): S.ArrayTypeName => {
    this.enter();
    const start = this.CONSUME(T.OpenBracket).startOffset;
    const element = this.SUBRULE(this.type);
    const length = this.after(T.Semicolon, 1);
    this.CONSUME(T.CloseBracket);
    const { source } = this;
    return this.leave({ kind: "arrayType", source, start, end: this.end(), element, length });
  });

  private readonly block = this.RULE("block", (): S.Block => {
    this.enter();
    const start = this.start();
    const statements = this.braced("block", this.statement);
    const last = statements.at(-1);
    const value = last?.kind === "evaluation" && !last.closed ? last.value : undefined;
    if (value) statements.pop();
    const { source } = this;
    return this.leave({ kind: "block", source, start, end: this.end(), statements, value });
  });

  private readonly statements: OrMethodOpts<S.Statement> = {
    ERR_MSG: "a statement or a value",
    DEF: [
      { ALT: () => this.SUBRULE(this.binding) },
      { ALT: () => this.SUBRULE(this.for) },
      { ALT: () => this.SUBRULE(this.while) },
      { ALT: () => this.SUBRULE(this.jump) },
      // At the start of a statement these end at their `}`, and are no operand of what follows.
      { ALT: () => this.SUBRULE(this.bracedStatement), IGNORE_AMBIGUITIES: true },
      { ALT: () => this.SUBRULE(this.simpleStatement) },
    ],
  };

  private readonly statement = this.RULE("statement", (): S.Statement => this.OR(this.statements));

  private readonly binding = this.RULE("binding", (): S.Binding => this.bound(T.Binds));

  private readonly loopHeader = this.RULE("loopHeader", (): S.LoopHeader => {
    const start = this.CONSUME(T.For).startOffset;
    const item = this.name(1);
    const index = this.OPTION(() => {
      this.CONSUME(T.Comma);
      return this.name(2);
    });
    const over = this.after(T.In, 1);
    const until = this.OPTION1(() => this.after(T.Range, 2));
    const { source } = this;
    return { kind: "loopHeader", source, start, end: this.end(), item, index, over, until };
  });

  private readonly for = this.RULE("for", (): S.For => {
    const header = this.SUBRULE(this.loopHeader);
    const body = this.SUBRULE(this.block);
    return { kind: "for", source: this.source, start: header.start, end: body.end, header, body };
  });

  private readonly while = this.RULE("while", (): S.While => {
    const start = this.start();
    const condition = this.after(T.While, 1);
    const body = this.SUBRULE(this.block);
    const { source } = this;
    const header = { source, start, end: condition.end };
    return { kind: "while", source, start, end: body.end, header, condition, body };
  });

  private readonly jump = this.RULE("jump", (): S.Jump => {
    const { image, startOffset: start } = this.CONSUME(T.Jumps);
    const kind = image === "break" || image === "continue" ? image : "return";
    const value = this.OPTION({
      GATE: () => kind === "return",
      DEF: () => this.SUBRULE(this.expression),
    });
    if (!this.sees(T.CloseBrace)) this.semicolon();
    return { kind, source: this.source, start, end: this.end(), value };
  });

  private readonly bracedStatement = this.RULE("bracedStatement", (): S.Evaluation => {
    const value = this.OR([
      { ALT: () => this.SUBRULE(this.if) },
      { ALT: () => this.SUBRULE(this.block) },
    ]);
    const closed = this.OPTION(() => this.CONSUME(T.Semicolon)) !== undefined;
    const { source } = this;
    return { kind: "evaluation", source, start: value.start, end: this.end(), value, closed };
  });

  private readonly simpleStatement = this.RULE("simpleStatement", (): S.Statement => {
    const target = this.SUBRULE(this.expression);
    const assignment = this.OPTION(() =>
      this.OR([
        { ALT: () => [this.CONSUME(T.Assigns), this.SUBRULE1(this.expression)] as const },
        { ALT: () => [this.CONSUME(T.Step)] as const },
      ]),
    );
    const closed = !this.sees(T.CloseBrace);
    if (closed) this.semicolon();
    const { source } = this;
    const { start } = target;
    const end = this.end();
    if (!assignment) return { kind: "evaluation", source, start, end, value: target, closed };
    const operator = assignment[0]?.image;
    return { kind: "assignment", source, start, end, target, operator, value: assignment[1] };
  });

  private readonly if = this.RULE("if", (): S.If => {
    this.enter();
    const start = this.start();
    const condition = this.after(T.If, 1);
    const whenTrue = this.SUBRULE(this.block);
    const whenFalse = this.OPTION(() => {
      this.CONSUME(T.Else);
      return this.OR({
        ERR_MSG: "`{` or `if`",
        DEF: [{ ALT: () => this.SUBRULE(this.if) }, { ALT: () => this.SUBRULE1(this.block) }],
      });
    });
    const { source } = this;
    const end = this.end();
    return this.leave({ kind: "if", source, start, end, condition, whenTrue, whenFalse });
  });

  readonly expression = this.RULE("expression", (): S.Expression => {
    this.enter();
    const first = this.SUBRULE(this.operand);
    const value = this.sees(T.Infix) ? this.operations(first) : first;
    return this.leave(this.sees(T.Question) ? this.conditional(value) : value);
  });

  private readonly primaries: OrMethodOpts<S.Expression> = {
    ERR_MSG: "a value",
    DEF: [
      { ALT: () => this.name(1) },
      { ALT: () => this.literal(this.CONSUME(T.Literal)) },
      { ALT: () => this.SUBRULE(this.group) },
      { ALT: () => this.SUBRULE(this.unary) },
      { ALT: () => this.SUBRULE(this.list) },
      { ALT: () => this.SUBRULE(this.if) },
      { ALT: () => this.SUBRULE(this.block) },
    ],
  };

  /** What the suffix that is about to be read follows. */
  private object!: S.Expression;

  private readonly suffixes: OrMethodOpts<S.Expression> = {
    DEF: [
      {
        ALT: () => {
          const { source, object: callee } = this;
          this.CONSUME(T.OpenParen);
          const args = this.commaList(this.argument, T.CloseParen);
          return { kind: "call", source, start: callee.start, end: this.end(), callee, args };
        },
      },
      {
        ALT: () => {
          const { source, object } = this;
          this.CONSUME(T.Dot);
          const name = this.name(2);
          return { kind: "member", source, start: object.start, end: name.end, object, name };
        },
      },
      {
        ALT: () => {
          const { source, object } = this;
          const index = this.after(T.OpenBracket, 1);
          this.CONSUME(T.CloseBracket);
          return { kind: "index", source, start: object.start, end: this.end(), object, index };
        },
      },
    ],
  };

  private readonly addSuffix = (): void => {
    this.object = this.OR1(this.suffixes);
  };

  private readonly operand = this.RULE("operand", (): S.Expression => {
    this.object = this.OR(this.primaries);
    if (this.sees(T.Suffix)) this.MANY(this.addSuffix);
    return this.object;
  });

  private readonly group = this.RULE("group", (): S.Group => {
    const start = this.start();
    const inner = this.after(T.OpenParen, 1);
    this.CONSUME(T.CloseParen);
    return { kind: "group", source: this.source, start, end: this.end(), inner };
  });

  private readonly unary = this.RULE("unary", (): S.Unary => {
    this.enter();
    const { image: operator, startOffset: start } = this.CONSUME(T.Prefix);
    const operand = this.SUBRULE(this.operand);
    const { source } = this;
    return this.leave({ kind: "unary", source, start, end: operand.end, operator, operand });
  });

  private readonly list = this.RULE("list", (): S.List => {
    const start = this.CONSUME(T.OpenBracket).startOffset;
    const elements = this.commaList(() => this.SUBRULE(this.expression), T.CloseBracket);
    return { kind: "list", source: this.source, start, end: this.end(), elements };
  });

  // The methods below are pieces of the rule that calls them. Chevrotain tells two uses of one
  // token or rule within a rule apart by a number, which is their `occurrence`.

  /** Operands wait on a stack until a looser operator comes. */
  private operations(first: S.Expression): S.Expression {
    const operands = [first];
    const operators: string[] = [];
    this.MANY2(() => {
      const operator = this.CONSUME(T.Infix).image;
      combine(operands, operators, precedenceOf(operator));
      operators.push(operator);
      operands.push(this.SUBRULE1(this.operand));
    });
    combine(operands, operators, 0);
    return operands[0]!;
  }

  private conditional(condition: S.Expression): S.Expression {
    const whole = this.OPTION((): S.Conditional => {
      const whenTrue = this.after(T.Question, 1);
      const whenFalse = this.after(T.Colon, 2);
      const { source, start } = condition;
      const { end } = whenFalse;
      return { kind: "conditional", source, start, end, condition, whenTrue, whenFalse };
    });
    return whole ?? condition;
  }

  private name(occurrence: number): S.Name {
    const { image: text, startOffset: start } = this.consume(occurrence, T.Name);
    return { kind: "name", source: this.source, start, end: start + text.length, text };
  }

  private literal({ tokenType, image: text, startOffset: start }: IToken): S.Literal {
    const kind = LITERAL_KINDS.get(tokenType) ?? "bool";
    return { kind, source: this.source, start, end: start + text.length, text };
  }

  /** A token, and the expression that follows it. */
  private after(token: TokenType, occurrence: number): S.Expression {
    this.consume(occurrence, token);
    return this.subrule(occurrence, this.expression);
  }

  private bound(opening: TokenType): S.Binding {
    const doc = this.doc();
    const { image, startOffset: start } = this.CONSUME(opening);
    const keyword = image as S.Binding["keyword"];
    const name = this.name(1);
    const type = this.OPTION(() => this.annotation());
    const value = this.OPTION1(() => this.after(T.Equals, 1));
    this.semicolon();
    const { source } = this;
    return { kind: "binding", source, start, end: this.end(), doc, keyword, name, type, value };
  }

  private namedType(): S.TypeName {
    const name = this.name(1);
    const options = this.sees(T.OpenParen) ? this.OPTION(() => this.options()) : undefined;
    if (!options) return name;
    const { source, start } = name;
    return { kind: "optionType", source, start, end: this.end(), name, options };
  }

  /** Names in round brackets. */
  private options(): S.Name[] {
    this.CONSUME(T.OpenParen);
    return this.commaList(() => this.name(7), T.CloseParen);
  }

  private annotation(): S.TypeName {
    this.CONSUME(T.Colon);
    return this.SUBRULE(this.type);
  }

  private blendMode(): S.Name | undefined {
    return this.OPTION8(() => {
      this.CONSUME(T.Blend);
      return this.name(8);
    });
  }

  private readonly argument = (): S.Argument => {
    const start = this.start();
    const label = this.sees(T.Colon, 2) ? this.OPTION(this.label) : undefined;
    const value = this.SUBRULE(this.expression);
    return { kind: "argument", source: this.source, start, end: value.end, label, value };
  };

  private readonly label = (): S.Name => {
    const name = this.name(3);
    this.CONSUME(T.Colon);
    return name;
  };

  private readonly comma = (): IToken => this.CONSUME8(T.Comma);

  /** Items between commas, perhaps with one after the last, and then the closing bracket. */
  private commaList<Item>(item: () => Item, close: TokenType): Item[] {
    const items: Item[] = [];
    let more = true;
    this.MANY8(() => {
      // Chevrotain leaves a repetition that reads nothing.
      if (!more) return;
      items.push(item());
      more = this.OPTION9(this.comma) !== undefined;
    });
    this.CONSUME8(close);
    return items;
  }
}

const LITERAL_KINDS: ReadonlyMap<TokenType, S.Literal["kind"]> = new Map([
  [T.NumberLiteral, "number"],
  [T.ColorLiteral, "color"],
  [T.StringLiteral, "string"],
]);

function precedenceOf(operator: string): number {
  return BINARY_OPERATORS.get(operator)?.precedence ?? 0;
}

/** Joins the waiting operands for each waiting operator that binds at least this tightly. */
function combine(operands: S.Expression[], operators: string[], precedence: number): void {
  while (operators.length > 0 && precedenceOf(operators.at(-1)!) >= precedence) {
    const right = operands.pop()!;
    const left = operands.pop()!;
    const { source, start } = left;
    const operator = operators.pop()!;
    operands.push({ kind: "binary", source, start, end: right.end, operator, left, right });
  }
}
