/** The state that checking carries about. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal, type Advice, type Code, type Problem } from "../../grammar/problems.ts";
import type { Source, Span } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { ERROR, VOID, type EnumType, type Type } from "../../grammar/types.ts";
import { Builder } from "../ir/builder.ts";
import type { Definitions } from "../ir/evaluate.ts";
import type { Block, Expression, Fn } from "../ir/ir.ts";
import { constant } from "../ir/nodes.ts";
import type { Instances } from "./instances.ts";
import type { Namespace } from "./namespace.ts";
import type { Observer } from "./observer.ts";

/** One way to work out a value from others. See `pipeline.fx`. */
export interface Formula {
  /** The names of the values that it takes. */
  readonly operands: readonly string[];
  readonly perVertex: boolean;
  fn(): Fn;
}

/** The `.fx` code that the compiler itself calls on. */
export interface Library {
  /** The names that every program sees. */
  readonly visible: Namespace;
  readonly definition: Definitions;
  /** Any function of the library, documented or not, by its exact parameter types. */
  support(name: string, ...types: readonly Type[]): Fn;
  readonly blendModes: readonly string[];
  blend(mode: string): Fn;
  /** In the order in which to try them. */
  formulas(value: string): readonly Formula[];
}

/** What the sessions of one check share. */
export interface Whole {
  readonly problems: Problem[];
  readonly enums: Map<S.Enum, EnumType>;
  /** Absent where no file can be imported. */
  instances?: Instances;
}

/** The check of a program's files in one colour space. A call into the other has a session of its own. */
export interface Session {
  readonly library: Library;
  /** What is being drawn, which decides what colours mean and whether there are lights. */
  readonly draws: "effect" | "surface" | undefined;
  readonly whole: Whole;
  readonly problems: Problem[];
  /** Starts every file's per-pixel `var`s. */
  readonly prologue: { readonly source: Source; readonly block: Block }[];
  readonly observer: Observer | undefined;
  failed: boolean;
  depth: number;
  /** See `LIMITS.captures`. */
  captures: number;
}

export interface Scope {
  readonly parent: Scope | undefined;
  readonly values: Map<string, Expression>;
}

/** Where in a program the checker is. */
export interface Context {
  readonly session: Session;
  readonly namespace: Namespace;
  readonly scope: Scope | undefined;
  readonly out: Builder;
  /** The function that `return` leaves. Outside any, code runs as part of the effect itself. */
  readonly fn: { readonly name: string; readonly result: Type } | undefined;
  /** The innermost loop, and whether any loop round this place is over the lights. */
  readonly loop: "plain" | "lights" | undefined;
  readonly withinLights: boolean;
}

export function createSession(
  library: Library,
  draws: Session["draws"],
  observer?: Observer,
  whole: Whole = { problems: [], enums: new Map() },
): Session {
  return {
    library,
    draws,
    whole,
    problems: whole.problems,
    prologue: [],
    observer,
    failed: false,
    depth: 0,
    captures: 0,
  };
}

export function contextIn(session: Session, namespace: Namespace, fn?: Context["fn"]): Context {
  const out = new Builder();
  return { session, namespace, scope: undefined, out, fn, loop: undefined, withinLights: false };
}

export function nested(context: Context): Context {
  const { session, namespace, out, fn, loop, withinLights } = context;
  const scope = { parent: context.scope, values: new Map<string, Expression>() };
  return { session, namespace, scope, out, fn, loop, withinLights };
}

/** Stands for whatever could not be checked. Its error has been reported. */
export const INVALID: Expression = constant(ERROR, []);
/** The value of a block that has none. */
export const NOTHING: Expression = constant(VOID, []);

export function isInvalid({ type }: { readonly type: Type }): boolean {
  return type === ERROR;
}

/** Past this many problems, warnings are dropped. */
export const MOST_WARNINGS = LIMITS.errors / 2;

export function record(session: Session, problem: Problem): void {
  if (problem.warning && session.problems.length >= MOST_WARNINGS) return;
  if (session.problems.length >= LIMITS.errors) {
    throw new Refusal("limit", problem.span, `stopped after ${LIMITS.errors} errors`);
  }
  session.problems.push(problem);
  session.failed ||= !problem.warning;
}

export function fail(
  { session }: Pick<Context, "session">,
  code: Code,
  span: Span,
  message: string,
  advice: Advice = {},
): Expression {
  record(session, { code, span, message, ...advice });
  return INVALID;
}

export function warn(
  context: Context,
  code: Code,
  span: Span,
  message: string,
  hint: string,
): void {
  record(context.session, { code, span, message, hint, warning: true });
}

/** Counts one more level of recursion, which the caller takes off again. */
export function descend(session: Session, span: Span): void {
  if (++session.depth <= LIMITS.depth) return;
  throw new Refusal("limit", span, `this is more than ${LIMITS.depth} operations deep`, {
    hint: "split long expressions with `let`, and declare functions above their callers",
  });
}
