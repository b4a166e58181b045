/** The syntax tree: what was written, before any name or type is resolved. */
import type { Problem } from "./problems.ts";
import type { Source, Span } from "./source.ts";

export interface Name extends Span {
  readonly kind: "name";
  readonly text: string;
}

/** A number, colour, string or bool exactly as written. */
export interface Literal extends Span {
  readonly kind: "number" | "color" | "string" | "bool";
  readonly text: string;
}

export interface Group extends Span {
  readonly kind: "group";
  readonly inner: Expression;
}

export interface Unary extends Span {
  readonly kind: "unary";
  readonly operator: string;
  readonly operand: Expression;
}

export interface Binary extends Span {
  readonly kind: "binary";
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Span {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface Argument extends Span {
  readonly kind: "argument";
  readonly label: Name | undefined;
  readonly value: Expression;
}

export interface Call extends Span {
  readonly kind: "call";
  readonly callee: Expression;
  readonly args: readonly Argument[];
}

export interface Member extends Span {
  readonly kind: "member";
  readonly object: Expression;
  readonly name: Name;
}

export interface Index extends Span {
  readonly kind: "index";
  readonly object: Expression;
  readonly index: Expression;
}

export interface List extends Span {
  readonly kind: "list";
  readonly elements: readonly Expression[];
}

export interface If extends Span {
  readonly kind: "if";
  readonly condition: Expression;
  readonly whenTrue: Block;
  readonly whenFalse: Block | If | undefined;
}

export interface Block extends Span {
  readonly kind: "block";
  readonly statements: readonly Statement[];
  /** The last expression, when no `;` follows it. */
  readonly value: Expression | undefined;
}

export type Expression =
  Name | Literal | Group | Unary | Binary | Conditional | Call | Member | Index | List | If | Block;

export interface ArrayTypeName extends Span {
  readonly kind: "arrayType";
  readonly element: TypeName;
  readonly length: Expression;
}

/** A parameter's type, as in `texture(clamp, nearest)`. */
export interface OptionTypeName extends Span {
  readonly kind: "optionType";
  readonly name: Name;
  readonly options: readonly Name[];
}

export type TypeName = Name | ArrayTypeName | OptionTypeName;

export interface Declared extends Span {
  readonly name: Name;
  /** The `///` lines above it, without their slashes. */
  readonly doc: string;
}

export interface Binding extends Declared {
  readonly kind: "binding";
  /** An `output` is a `let` of an effect that hosts can read too. */
  readonly keyword: "let" | "var" | "const" | "output";
  readonly type: TypeName | undefined;
  readonly value: Expression | undefined;
}

export interface Assignment extends Span {
  readonly kind: "assignment";
  readonly target: Expression;
  /** `=`, `+=` and the like, or `++` and `--`, which have no value. */
  readonly operator: string;
  readonly value: Expression | undefined;
}

export interface Evaluation extends Span {
  readonly kind: "evaluation";
  readonly value: Expression;
  /** Whether a `;` follows. */
  readonly closed: boolean;
}

/** `for item, index in over`, or with `until` the range `over..until`. */
export interface LoopHeader extends Span {
  readonly kind: "loopHeader";
  readonly item: Name;
  readonly index: Name | undefined;
  readonly over: Expression;
  readonly until: Expression | undefined;
}

export interface For extends Span {
  readonly kind: "for";
  readonly header: LoopHeader;
  readonly body: Block;
}

export interface While extends Span {
  readonly kind: "while";
  /** The keyword and the condition. */
  readonly header: Span;
  readonly condition: Expression;
  readonly body: Block;
}

export interface Jump extends Span {
  readonly kind: "break" | "continue" | "return";
  readonly value: Expression | undefined;
}

/** Text skipped after a syntax error. */
export interface Invalid extends Span {
  readonly kind: "invalid";
}

export type Statement = Binding | Assignment | Evaluation | For | While | Jump | Invalid;

export interface Import extends Span {
  readonly kind: "import";
  readonly names: readonly Name[];
  readonly path: Literal;
}

export interface StructField extends Declared {
  readonly kind: "field";
  readonly type: TypeName;
}

export interface Struct extends Declared {
  readonly kind: "struct";
  readonly fields: readonly StructField[];
}

export interface EnumMember extends Declared {
  readonly kind: "enumMember";
}

export interface Enum extends Declared {
  readonly kind: "enum";
  readonly members: readonly EnumMember[];
}

export interface FunctionParameter extends Span {
  readonly kind: "functionParameter";
  readonly name: Name;
  readonly inout: boolean;
  readonly type: TypeName;
  readonly fallback: Expression | undefined;
}

/** `@name` or `@name(a, b)`, before a function of the library. */
export interface Attribute extends Span {
  readonly name: string;
  readonly args: readonly Name[];
}

export interface FunctionDeclaration extends Declared {
  readonly kind: "function";
  readonly attributes: readonly Attribute[];
  readonly parameters: readonly FunctionParameter[];
  readonly result: TypeName | undefined;
  readonly body: Block;
}

export interface Parameter extends Declared {
  readonly kind: "param";
  readonly type: TypeName;
  readonly value: Expression;
  readonly range: readonly [Expression, Expression] | undefined;
}

export interface ParameterGroup extends Span {
  readonly kind: "paramGroup";
  readonly heading: Literal;
  readonly members: readonly (Parameter | Invalid)[];
}

export interface Layer extends Declared {
  readonly kind: "layer";
  readonly blend: Name | undefined;
  readonly opacity: Expression | undefined;
  readonly loop: LoopHeader | undefined;
  readonly body: Block;
}

export interface Displacement extends Span {
  readonly kind: "displace";
  readonly doc: string;
  readonly body: Block;
}

export interface Buffer extends Declared {
  readonly kind: "buffer";
  readonly options: readonly Name[];
  readonly scale: Expression | undefined;
  readonly size: Expression | undefined;
  readonly body: Block;
}

export interface WordClause extends Span {
  readonly kind: "blend" | "sides" | "on";
  readonly value: Name;
}

export interface CutoutClause extends Span {
  readonly kind: "cutout";
  readonly value: Expression;
}

/** What stands between an effect's name and its body, in any order. */
export type EffectClause = WordClause | CutoutClause;

export type EffectMember =
  | Buffer
  | Displacement
  | Parameter
  | ParameterGroup
  | Layer
  | Binding
  | FunctionDeclaration
  | Invalid;

export interface Effect extends Declared {
  readonly kind: "effect";
  readonly keyword: "effect" | "surface";
  readonly clauses: readonly EffectClause[];
  readonly members: readonly EffectMember[];
}

/** An effect's members in order, with each group's parameters in its place. */
export function membersOf({ members }: Effect): Exclude<EffectMember, ParameterGroup>[] {
  return members.flatMap((member): readonly Exclude<EffectMember, ParameterGroup>[] =>
    member.kind === "paramGroup" ? member.members : [member],
  );
}

export type Declaration = Import | Struct | Enum | FunctionDeclaration | Binding | Effect | Invalid;

export interface File {
  readonly source: Source;
  readonly declarations: readonly Declaration[];
  readonly comments: readonly Span[];
  readonly problems: readonly Problem[];
  /** Names in text that was skipped. They may have been declared there, so are never "unknown". */
  readonly skippedNames: ReadonlySet<string>;
}
