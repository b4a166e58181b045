/** What an editor learns from a check. The checker only reports to it, and never asks it anything. */
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type * as S from "../../grammar/syntax.ts";
import type { Type } from "../../grammar/types.ts";
import type { Expression } from "../ir/ir.ts";
import type { Context, Scope } from "./context.ts";
import type { ImportedEffect, Lazy, Overload } from "./namespace.ts";

/** What holds a declared name: a block's scope, or a namespace's entry, which imports share. */
export type Holder = Scope | Lazy<Expression> | Lazy<Type>;

export type Meaning =
  /** Inputs and built-in types have no holder. */
  | { readonly kind: "value"; readonly value: Expression; readonly holder?: Holder | undefined }
  | { readonly kind: "type"; readonly type: Type; readonly holder?: Holder | undefined }
  /** The overload that a call chose, or all that it might mean. */
  | { readonly kind: "function"; readonly overloads: readonly Overload[] }
  | { readonly kind: "effect"; readonly effect: ImportedEffect }
  | { readonly kind: "primitive"; readonly primitive: PrimitiveName }
  | { readonly kind: "member"; readonly of: Type };

export type Region = S.File | S.Effect | S.Layer | S.Block;

export interface Observer {
  /** Code inside `region` sees the names of `context`, some of which are still to be declared. */
  entered(region: Region, context: Context): void;
  /** Stands for all the reports on a declaration that is not checked again: `earlier` had them. */
  kept(node: S.Declaration, earlier: this): void;
  /** The name of the source that an import's path leads to. */
  located(path: S.Literal, name: string): void;
  declared(name: S.Name, holder: Holder): void;
  /** A later report for one name is better informed than an earlier one. */
  resolved(name: S.Name, meaning: Meaning): void;
  /** Comes after the reports on all that is inside the expression. */
  checked(node: S.Expression): void;
}
