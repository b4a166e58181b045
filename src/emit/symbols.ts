/** Names everything in one program for one target. File-scope names are settled first. */
import type { ParameterInfo } from "../../grammar/effect.ts";
import { TEXTURE, VOID, partsOf, type StructType, type Type } from "../../grammar/types.ts";
import type { NamedParameter, Target } from "../../targets/target.ts";
import type { Fn, Program, Variable } from "../ir/ir.ts";
import { uniformityOf } from "../ir/uniformity.ts";
import type { Names, StructNames } from "./expressions.ts";
import { Namer } from "./namer.ts";

export class Symbols implements Names {
  readonly namer: Namer;
  readonly parameters = new Map<ParameterInfo, NamedParameter>();
  /** Each after the ones that it holds. */
  readonly structs = new Map<StructType, StructNames>();
  readonly constants = new Set<Variable>();
  /** The entry's variables that other functions use. */
  readonly globals = new Set<Variable>();
  private readonly target: Target;
  private readonly names = new Map<Variable | Fn, string>();
  private readonly varying: ReadonlySet<Variable | Fn> | undefined;

  constructor(program: Program, functions: readonly Fn[], target: Target, minify: boolean) {
    const { naming, uniform } = target.dialect;
    const namer = new Namer(naming, minify);
    this.namer = namer;
    this.target = target;
    const global = (name: string): string => namer.global(naming.global(name, program.info));

    this.varying = uniform && uniformityOf(program.entry, (host) => uniform.holdsFor(host)).varying;
    // Where functions cannot see the parameters, their own variables are free to have the same names.
    const hosts = target.features.globals ? namer : new Namer(naming);

    for (const parameter of program.info.parameters) {
      const isReserved = (name: string): boolean =>
        naming.isReservedParameter?.(name) ?? naming.isReserved(name);
      const identifier = hosts.exported(naming.parameter(parameter.name), isReserved);
      this.parameters.set(parameter, { ...parameter, identifier });
    }
    const meet = (type: Type): void => {
      if (type.kind === "array") meet(type.element);
      if (type.kind !== "struct" || this.structs.has(type)) return;
      for (const part of partsOf(type)) meet(part);
      const own = new Namer(naming, minify);
      const fields = type.fields.map((field) => own.global(field.name));
      this.structs.set(type, { name: global(type.name), fields });
    };
    // The author's names go first, so that it is the library's that give way.
    const isAuthors = (fn: Fn): boolean => !fn.span.source.standard;
    for (const fn of [...functions.filter(isAuthors), ...functions.filter((f) => !isAuthors(f))]) {
      this.names.set(fn, global(fn.name));
    }
    for (const fn of functions) {
      for (const { type } of fn.parameters) meet(type);
      meet(fn.result);
      for (const type of fn.uses.aggregates) meet(type);
      for (const constant of fn.uses.constants) this.constants.add(constant);
      if (fn === program.entry) continue;
      for (const variable of fn.uses.reads) if (variable.shared) this.globals.add(variable);
    }
    for (const variable of [...this.constants, ...this.globals]) {
      this.names.set(variable, global(variable.name));
    }
  }

  isGlobal(variable: Variable): boolean {
    return this.globals.has(variable);
  }

  /** What goes before the type of a variable or a function's result. */
  qualifier(item: Variable | Fn): string {
    if (!this.varying || this.varying.has(item)) return "";
    const type = "result" in item ? item.result : item.type;
    return type === VOID || type === TEXTURE ? "" : this.target.dialect.uniform!.qualifier;
  }

  /** Names a local variable or a function's parameter. */
  declare(variable: Variable): string {
    const name = this.namer.fresh(variable.name);
    this.names.set(variable, name);
    return name;
  }

  /** Lets a variable be a parameter that the function has no more use for. */
  alias(variable: Variable, parameter: Variable): void {
    this.names.set(variable, this.variable(parameter));
  }

  variable(variable: Variable): string {
    const { host, role } = variable;
    if (!host || role !== "host") return this.names.get(variable)!;
    const identifier =
      host.from === "parameter" ? this.parameters.get(host.parameter)!.identifier : "";
    return this.target.global(host, identifier)!;
  }

  fn(fn: Fn): string {
    return this.names.get(fn)!;
  }

  struct(type: StructType): StructNames {
    return this.structs.get(type)!;
  }
}
