/**
 * How a language spells what the printer writes. None extends another: a language that has several
 * hosts is a function of its `HostSpellings`.
 */
import type { EffectInfo, HostValue, ParameterInfo } from "../grammar/effect.ts";
import type { PrimitiveName } from "../grammar/primitives.ts";
import type { NumericType, Scalar, Type } from "../grammar/types.ts";
import type { Code, Helper } from "./code.ts";

/** Use the primitive's definition in `.fx`. */
export const PORTABLE = { portable: true } as const;

export interface Unsupported {
  /** How to do without it. */
  readonly instead: string;
}

/** Where a primitive is used: the types of its arguments and its result. */
export interface Use {
  readonly args: readonly Type[];
  readonly result: Type;
  /** The parameter that the first argument names, such as a lookup's texture. */
  readonly parameter?: ParameterInfo | undefined;
}

/** A string or a helper is a function that takes the same arguments. */
export type Spelling =
  string | Helper | ((args: readonly Code[], use: Use) => Code) | typeof PORTABLE | Unsupported;

export type Spellings = Readonly<Record<PrimitiveName, Spelling>>;

export interface Naming {
  /** Whether a name is closed to generated code. The printer then tries others. */
  isReserved(name: string): boolean;
  /** The name to prefer at file scope. */
  global(name: string, effect: EffectInfo): string;
  /** The name by which hosts set a parameter. */
  parameter(name: string): string;
  /** A local of an entry point, where the host's names round it could be any at all. */
  entryLocal?(name: string): string;
  /** Whether a parameter's name is closed, where that differs from `isReserved`. */
  isReservedParameter?(name: string): boolean;
  /** Names that are closed to an output, besides those that are closed to a parameter. */
  readonly reservedOutputs?: ReadonlySet<string>;
  /** Whether a struct's field's name is closed. It hides no function. */
  isReservedField?(name: string): boolean;
  /**
   * Where functions can share a name: what tells a parameter's type from others. Those whose
   * parameters are all alike by this get names of their own.
   */
  overloadKey?(type: Type, spelled: string): string;
  /** For a compiler that takes different names for one: those with the same key. */
  keyOf?(name: string): number;
  /** A name ends with its block, so the next block can use it again. */
  readonly blockScopes: boolean;
}

/** For a language that declares and calls otherwise than C does. Its blocks always have braces. */
export interface Syntax {
  array(element: string, length: number): string;
  /** A declaration up to its `=`. A `global` is a variable at file scope. */
  declare(
    role: "let" | "var" | "const" | "global" | "argument" | "inout" | "field",
    name: string,
    type: string,
    hasValue: boolean,
  ): string;
  /** A function up to its `{`. */
  header(name: string, parameters: string, result: string | undefined): string;
  call(name: string, args: readonly Code[]): Code;
  select(condition: Code, whenTrue: Code, whenFalse: Code): Code;
  /** An `inout` parameter is a pointer: the value behind one, and one to a variable. */
  follow(pointer: Code): Code;
  pointTo(variable: Code): Code;
}

export interface CountingLoop {
  readonly counter: string;
  /** The counter's, with its qualifier. */
  readonly type: string;
  readonly scalar: Scalar;
  readonly start: Code;
  readonly end: Code;
  /** Whether its body has calls, and so much work that it is slow to compile once it is unrolled. */
  isHeavy(): boolean;
}

export interface Dialect {
  readonly syntax?: Syntax;
  readonly primitives: Spellings;
  readonly naming: Naming;
  typeName(type: NumericType): string;
  readonly textureType: string;
  readonly closureType?: string;
  number(value: number, scalar: Scalar): string;
  /** A vector or matrix from its parts, or a vector from one scalar. */
  construct(type: NumericType, parts: readonly Code[]): Code;
  /** Its vector constructors convert their parts by themselves. */
  readonly convertsParts?: boolean;
  /** A function can assign to its own parameter, and the caller does not see it. */
  readonly assignsParameters?: boolean;
  /** What a declaration can start an array with, where arrays are not values: any `{ ... }`, one of constants, or nothing. */
  readonly arrayInitializers: boolean | "constants";
  /** One number of a triple, where that is not `.x`. */
  component?(triple: Code, at: number): Code;
  /** Wraps an index that is not a literal. */
  index?(at: Code): Code;
  readonly qualifiers: Readonly<Record<"inout" | "out" | "const" | "global", string>>;
  /** Where variables can be marked as the same at every point: the mark, and the host's values that are. */
  readonly uniform?: { readonly qualifier: string; holdsFor(value: HostValue): boolean };
  readonly parameterSeparator: string;
  /** The text that opens a counting loop, up to its `{`. Earlier lines come before it. */
  countingLoop(loop: CountingLoop): readonly string[];
  /** What goes before a `while` whose body calls a function. */
  readonly callingLoopPrefix?: string;
  /**
   * The same for a loop over the lights, and the first statements of its body, which declare
   * `variables`. `fresh` gives further names.
   */
  lightLoop?(
    variables: readonly string[],
    position: readonly Code[],
    fresh: (preferred: string) => string,
  ): { readonly open: readonly string[]; readonly first: readonly string[] };
  /** A statement that does nothing, where a function's body cannot be empty. */
  readonly filler?: string;
}

export type TextureLookup = "sample" | "sampleLevel" | "texel" | "textureSize";

/** The part of a dialect that its host decides. */
export interface HostSpellings extends Required<Pick<Dialect, "naming" | "lightLoop">> {
  /** How it reads textures and, if it has them, the scene and its light. */
  readonly primitives: Pick<Spellings, TextureLookup> & Partial<Spellings>;
}
