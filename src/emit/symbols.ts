/** Names everything in one module for one target. File-scope names are settled first. */
import type { ParameterInfo } from "../../grammar/effect.ts";
import { capitalized } from "../../grammar/names.ts";
import { remarkAt } from "../../grammar/remarks.ts";
import { TEXTURE, VOID, isNumeric, type StructType, type Type } from "../../grammar/types.ts";
import type { Dialect } from "../../targets/dialect.ts";
import {
  outputValue,
  type Host,
  type NamedOutput,
  type NamedParameter,
} from "../../targets/host.ts";
import { cached } from "../ir/cache.ts";
import { functionsOf } from "../ir/functions.ts";
import type { Fn, Module, Variable } from "../ir/ir.ts";
import { uniformityOf } from "../ir/uniformity.ts";
import { parameterOf } from "../ir/variables.ts";
import { declarationsOf, type Declarations } from "./declarations.ts";
import type { Language } from "./emit.ts";
import { spell } from "./entry-points.ts";
import type { Names, StructNames } from "./expressions.ts";
import { Namer } from "./namer.ts";

export class Symbols implements Names {
  readonly namer: Namer;
  readonly parameters = new Map<ParameterInfo, NamedParameter>();
  /** By the name of the result that each is, on a host that spells them. */
  readonly outputs = new Map<string, NamedOutput>();
  readonly identifiers = new Set<string>();
  readonly declarations: Declarations;
  /** All that a local variable's name has to give way to. */
  readonly fileScope: string;
  private readonly dialect: Dialect;
  private readonly host: Host;
  private readonly structs = new Map<StructType, StructNames>();
  private readonly names = new Map<Variable | Fn, string>();
  private readonly varying: ReadonlySet<Variable | Fn> | undefined;
  private inEntry = false;

  /** `functions` are those that get a name: all but the host's entry points. */
  constructor(
    program: Module,
    functions: readonly Fn[],
    target: Language,
    host: Host,
    minify: boolean,
  ) {
    const { naming, uniform } = target.dialect;
    const namer = new Namer(naming, minify);
    this.namer = namer;
    this.dialect = target.dialect;
    this.host = host;
    const preferred = (name: string): string => naming.global(name, program.info);
    const global = (name: string): string => namer.global(preferred(name));

    this.varying = uniform && uniformityOf(program, (value) => uniform.holdsFor(value)).varying;
    // Where functions cannot see the parameters, their own variables are free to have the same names.
    const hosts = target.features.globals ? namer : new Namer(naming);
    const isReserved = (name: string): boolean =>
      naming.isReservedParameter?.(name) ?? naming.isReserved(name);
    for (const resource of program.resources) {
      const parameter = parameterOf(resource)!;
      const identifier = hosts.exported(naming.parameter(parameter.name), isReserved);
      const remark = parameter.element?.index
        ? undefined
        : remarkAt(resource.span)?.lines.join("\n");
      this.parameters.set(parameter, { ...parameter, identifier, ...(remark && { remark }) });
      this.identifiers.add(identifier);
    }
    for (const output of (host.spellOutput && program.info.outputs) ?? []) {
      const identifier = hosts.exported(
        naming.parameter(output.name),
        (name) => isReserved(name) || naming.reservedOutputs?.has(name) === true,
      );
      this.outputs.set(outputValue(output.name), { ...output, identifier });
      this.identifiers.add(identifier);
    }

    // The author's names go first, so that it is the library's that give way.
    const isAuthors = (fn: Fn): boolean => !fn.span.source.standard;
    const families = new Map<string, { readonly name: string; readonly keys: Set<string> }[]>();
    for (const fn of [...functions.filter(isAuthors), ...functions.filter((f) => !isAuthors(f))]) {
      const { attributes } = fn;
      const isTaken = attributes?.portable && preferred(fn.name) === fn.name;
      const stem = isTaken ? `portable${capitalized(fn.name)}` : fn.name;
      const key = minify ? undefined : this.signatureOf(fn);
      const overloads = cached(families, stem, () => []);
      let family = key === undefined ? undefined : overloads.find(({ keys }) => !keys.has(key));
      if (!family) overloads.push((family = { name: global(stem), keys: new Set() }));
      family.keys.add(key ?? "");
      this.names.set(fn, family.name);
    }
    this.declarations = declarationsOf(functionsOf(program));
    const { structs, constants, globals } = this.declarations;
    for (const type of structs) {
      const own = new Namer(naming, minify);
      const fields = type.fields.map(({ name }) =>
        naming.isReservedField && !minify
          ? own.exported(name, (n) => naming.isReservedField!(n))
          : own.global(name),
      );
      this.structs.set(type, { name: global(type.name), fields });
    }
    for (const variable of [...constants, ...globals])
      this.names.set(variable, global(variable.name));
    this.fileScope = namer.state();
  }

  /** What tells a function from others of its name, in a language that has overloads. */
  private signatureOf({ parameters }: Fn): string | undefined {
    const { dialect } = this;
    const spelled = (type: Type): string => {
      if (type.kind === "array") return `${spelled(type.element)}[${type.length}]`;
      return isNumeric(type) ? dialect.typeName(type) : type.name;
    };
    const { naming } = dialect;
    return (
      naming.overloadKey &&
      parameters.map(({ type }) => naming.overloadKey!(type, spelled(type))).join()
    );
  }

  isGlobal(variable: Variable): boolean {
    return this.declarations.globals.has(variable);
  }

  /** What goes before the type of a variable or a function's result. */
  qualifier(item: Variable | Fn): string {
    if (!this.varying || this.varying.has(item)) return "";
    const type = "result" in item ? item.result : item.type;
    return type === VOID || type === TEXTURE ? "" : this.dialect.uniform!.qualifier;
  }

  /** Names a local variable or a function's parameter. */
  declare(variable: Variable): string {
    const own = this.inEntry ? this.dialect.naming.entryLocal?.(variable.name) : undefined;
    const name = own ? this.namer.claim(own) : this.namer.fresh(variable.name);
    this.names.set(variable, name);
    return name;
  }

  /** Runs `inside` in the scope of a function of the wrapper's, which has these names already. */
  entryScope<Result>(locals: readonly string[], inside: () => Result): Result {
    return this.namer.scope(true, () => {
      for (const name of locals) this.namer.occupy(name);
      this.inEntry = true;
      const result = inside();
      this.inEntry = false;
      return result;
    });
  }

  spellAs(variable: Variable, text: string): void {
    this.names.set(variable, text);
  }

  /** The host's spelling of a variable that is a parameter of the effect, or a piece of one. */
  parameter(variable: Variable): string {
    const { host, component: piece = 0 } = variable;
    const parameter = this.parameters.get(parameterOf(variable)!)!;
    const lowBits = host?.from === "parameter" && host.lowBits === true;
    return this.host.parameters.spell({ parameter, piece, lowBits, identifiers: this.identifiers });
  }

  /** The host's spelling of a result that is a piece of one of the effect's outputs. */
  output({ host, component: piece = 0 }: Variable): string | undefined {
    const output = host?.from === "result" ? this.outputs.get(host.name) : undefined;
    return output && this.host.spellOutput!(output, piece, this.identifiers);
  }

  variable(variable: Variable): string {
    const { host, role } = variable;
    if (!host || role !== "host") return this.names.get(variable)!;
    return host.from === "parameter"
      ? this.parameter(variable)
      : spell(this.host.globals[host.name]!, variable);
  }

  fn(fn: Fn): string {
    return this.names.get(fn)!;
  }

  struct(type: StructType): StructNames {
    return this.structs.get(type)!;
  }
}
