/**
 * The IR: typed, structured and immutable. Passes share whatever they do not change.
 *
 * Expressions change nothing. One is evaluated when the statement that holds it runs, and reads
 * variables as they are then, so the order within it cannot matter. `select`, `and` and `or`
 * evaluate only the operands that they need.
 *
 * Every change is a statement. A call that writes anything (see `isImpure`) is the whole value of a
 * `declare` or an `evaluate`. Its `inout` arguments are plain local variables that no other
 * argument mentions, so passing by reference and copying in and out come to the same thing.
 *
 * A function may read variables that it does not declare: `host` and `shared` ones. Each has the
 * value that the nearest caller declared it with or, where none did, the host's. So a function that
 * declares the input `uv` and then calls another has replaced `uv` for all of that call.
 *
 * `validate.ts` checks all of this.
 */
import type { EffectInfo, HostValue, RenderState, Stage } from "../../grammar/effect.ts";
import type { InputName } from "../../grammar/inputs.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Span } from "../../grammar/source.ts";
import type { Type } from "../../grammar/types.ts";
import type { Memo } from "./memo.ts";

export type Role =
  | "let"
  | "var"
  /** A function's parameters. An `argument` is never written; an `out` is never read first. */
  | "argument"
  | "inout"
  | "out"
  /** A named constant, which no statement declares. */
  | "const"
  /** An input or a parameter of the effect. It comes from the host unless a caller declares it. */
  | "host";

/** Identity is the object. A name is only a preference, which the printer makes legal and unique. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly role: Role;
  readonly span: Span;
  readonly doc: string;
  /** Seen by the functions that its owner calls after declaring it. */
  readonly shared: boolean;
  /** A `const`'s value. */
  readonly value: Constant | undefined;
  /** What it is to the host: for a `host` variable, an argument that carries one, or a result. */
  readonly host: HostValue | undefined;
  /** Which component of the host's value this is, once vectors are split. */
  readonly component: number | undefined;
}

interface Node {
  readonly type: Type;
  readonly span: Span;
  /** The operands, so that one walker serves every kind. */
  readonly args: readonly Expression[];
}

export interface Constant extends Node {
  readonly kind: "constant";
  /** Every number of the value, in order: finite, and already narrowed to its scalar type. */
  readonly values: readonly number[];
  /** A whole-number literal's exact value, while its context may still make it an int. */
  readonly whole?: number;
}

export interface Read extends Node {
  readonly kind: "read";
  readonly variable: Variable;
}

export interface Operation extends Node {
  readonly kind: "primitive";
  readonly name: PrimitiveName;
}

export interface Call extends Node {
  readonly kind: "call";
  readonly fn: Fn;
}

/**
 * A struct or array from its parts. A vector or matrix from scalars and vectors of its own scalar
 * type, with exactly its size between them, or a vector from one scalar.
 */
export interface Construct extends Node {
  readonly kind: "construct";
}

/** `args[0] ? args[1] : args[2]`, for scalars, vectors and matrices. */
export interface Select extends Node {
  readonly kind: "select";
}

export interface Swizzle extends Node {
  readonly kind: "swizzle";
  readonly components: readonly number[];
  /** The letters that the author chose. */
  readonly letters: "xyzw" | "rgba" | undefined;
}

export interface FieldAccess extends Node {
  readonly kind: "field";
  readonly field: number;
}

/** `args[0][args[1]]`, with the index clamped. */
export interface Index extends Node {
  readonly kind: "index";
}

export type Expression =
  Constant | Read | Operation | Call | Construct | Select | Swizzle | FieldAccess | Index;

export type Block = readonly Statement[];

export interface Declare {
  readonly kind: "declare";
  readonly variable: Variable;
  /** Absent only where the variable is written before it is read. */
  readonly value: Expression | undefined;
}

export interface Assign {
  readonly kind: "assign";
  /** A variable, or a chain of swizzles, fields and indices on one. */
  readonly target: Expression;
  readonly value: Expression;
}

export interface If {
  readonly kind: "if";
  readonly condition: Expression;
  readonly whenTrue: Block;
  readonly whenFalse: Block;
}

/**
 * Counts up from `start` to just below `end`, which the body does not change. All three are ints,
 * until `useFloatCounters` has run.
 */
export interface For {
  readonly kind: "for";
  readonly span: Span;
  readonly counter: Variable;
  readonly start: Expression;
  readonly end: Expression;
  readonly body: Block;
}

export interface While {
  readonly kind: "while";
  readonly span: Span;
  readonly condition: Expression;
  readonly body: Block;
}

/** Runs once a light. The body never leaves by `break` or `return`, and holds no such loop. */
export interface Lights {
  readonly kind: "lights";
  readonly span: Span;
  /** The light's direction and colour or, once linked, whatever the host says of each light. */
  readonly variables: readonly Variable[];
  /** The point being lit. It is empty where the host's loop has no need of it. */
  readonly position: readonly Expression[];
  readonly body: Block;
}

export type Statement =
  | Declare
  | Assign
  | If
  | For
  | While
  | Lights
  | { readonly kind: "evaluate"; readonly value: Expression }
  | { readonly kind: "return"; readonly value: Expression | undefined }
  | { readonly kind: "break" }
  | { readonly kind: "continue" }
  | { readonly kind: "comment"; readonly text: string };

/** What the library says of a function with `@`, or an earlier step has found, so that no pass has to know it by name. */
export interface Attributes {
  /** Where this parameter is zero, the function gives back its first argument. */
  readonly identityWhenZero?: Variable;
  /** On a target with closures it is this primitive, of its arguments and then these inputs. */
  readonly closure?: { readonly primitive: PrimitiveName; readonly inputs: readonly InputName[] };
  /** It only hands its arguments on, so it reads better written out. */
  readonly inline?: boolean;
  /** Its derivatives may be taken where pixels part ways. The one attribute that any file can use. */
  readonly divergent?: boolean;
  /** It gives true in a module that has a `nearest` texture. */
  readonly trueIfNearest?: boolean;
  /** A formula of `pipeline.fx` that runs for each vertex, and whose value is interpolated. */
  readonly perVertex?: boolean;
  /** It is the definition of a primitive, and has that primitive's name. */
  readonly portable?: boolean;
  /** The constant default of each parameter that has one, by its name. */
  readonly defaults?: ReadonlyMap<string, Constant>;
  /** The parameters that constants have replaced, and the name that the function had before. */
  readonly fixed?: {
    readonly of: string;
    readonly values: readonly { readonly name: string; readonly text: string }[];
  };
  /** The checker made it for the call of an effect, so its parameters are not its author's. */
  readonly instance?: boolean;
  /** The colour space of what it reads from textures and the scene, where that is not the module's own. */
  readonly colorSpace?: "srgb" | "linear";
}

export interface FnParts {
  readonly name: string;
  readonly attributes?: Attributes | undefined;
  readonly doc: string;
  readonly span: Span;
  readonly parameters: readonly Variable[];
  readonly result: Type;
  readonly body: Block;
}

/** What a function touches, worked out once by `defineFunction`. */
export interface FunctionSummary {
  /** In its own body. */
  readonly calls: ReadonlySet<Fn>;
  readonly callSites: readonly Call[];
  /** The structs and arrays among its values, and whether an index is not a literal. */
  readonly aggregates: ReadonlySet<Type>;
  readonly indexes: boolean;
  /** It has a `?:`, `&&` or `||`. */
  readonly chooses: boolean;
  /** It has an int or a uint, or a struct or an array that might hold one. */
  readonly integers: boolean;
  /** It has a matrix. */
  readonly matrices: boolean;
  /** It has a `for`. */
  readonly counts: boolean;
  readonly primitives: ReadonlySet<PrimitiveName>;
  readonly constants: ReadonlySet<Variable>;
  /** The `host` and `shared` variables that it declares. */
  readonly binds: ReadonlySet<Variable>;
  /** In its body or anything that it calls: all other such variables, and the lights. */
  readonly reads: ReadonlySet<Variable>;
  readonly writes: ReadonlySet<Variable>;
  readonly lights: boolean;
  /** It compares neighbouring pixels, by a derivative or by choosing a mipmap. */
  readonly neighbors: boolean;
  /** It has a `while`, and so may never end. */
  readonly endless: boolean;
  /** See `cost.ts`. */
  readonly cost: number;
  /** How many calls it would make if they were all inlined. */
  readonly inlinedCalls: number;
}

/** Calls point straight at their function, so one that nothing calls is simply gone. */
export interface Fn extends FnParts {
  readonly uses: FunctionSummary;
  /** Only one that a later program may hold too has this. It is no part of the function's meaning. */
  memo: Memo | undefined;
}

export interface Result {
  readonly name: string;
  readonly type: Type;
}

/** A function that a host runs. Its inputs are the `host` variables that it reads: see `inputsOf`. */
export interface EntryPoint {
  readonly name: string;
  readonly stage: Stage;
  readonly fn: Fn;
  /** What the function returns, if anything, and then its `out` parameters. */
  readonly results: readonly Result[];
}

/**
 * The checker gives a module the entry point `shade`, whose result `color` has straight alpha, and
 * then any for `displace` and the buffers. Linking adds those of the target's host, which call them.
 */
export interface Module {
  readonly info: EffectInfo;
  readonly state: RenderState;
  /** A `host` variable for each parameter, read or not. A texture's has its sampling. */
  readonly resources: readonly Variable[];
  /** Each comes after any that it calls. */
  readonly entryPoints: readonly EntryPoint[];
}

/** What an analysis looks at: a module, or one function and all that it calls. */
export type Root = Module | Fn;
