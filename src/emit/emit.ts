/** The one printer: a lowered module as text in a target's dialect, for its wrapper to finish. */
import type { Type } from "../../grammar/types.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import { commentOn, remarkAt } from "../../grammar/remarks.ts";
import { bufferEntry, type Host } from "../../targets/host.ts";
import type { Printed, PrintedEntry, Target } from "../../targets/target.ts";
import { comment, indent, lines, paragraphs } from "../../targets/text.ts";
import { functionsOf } from "../ir/functions.ts";
import type { Fn, Module, Variable } from "../ir/ir.ts";
import { PER_FRAME, PER_PIXEL, SHADE, inputNamesOf, inputsOf } from "../ir/module.ts";
import { constant } from "../ir/nodes.ts";
import { parameterOf } from "../ir/variables.ts";
import { declarationsOf } from "./declarations.ts";
import { printEntry } from "./entry-points.ts";
import { ExpressionPrinter } from "./expressions.ts";
import { printFunction } from "./functions.ts";
import { StatementPrinter } from "./statements.ts";
import { Symbols } from "./symbols.ts";

export type Language = Pick<Target, "dialect" | "features">;

export function emit(program: Module, target: Language, host: Host, minify = false): Printed {
  const { info, state } = program;
  const { qualifiers, syntax } = target.dialect;
  const hosted = program.entryPoints.filter(({ name }) => Object.hasOwn(host.entryPoints, name));
  const isNamed = (fn: Fn): boolean => !hosted.some((entry) => entry.fn === fn);
  const all = functionsOf(program);
  const symbols = new Symbols(program, all.filter(isNamed), target, host, minify);
  const print = new ExpressionPrinter(target.dialect, symbols);
  const statements = new StatementPrinter(target, symbols, print);
  const texts = new Map<Fn, string>();
  for (const fn of all.filter(isNamed)) {
    const { text, helpers } = printFunction(fn, target, symbols);
    texts.set(fn, text);
    for (const helper of helpers) print.helpers.add(helper);
  }

  const declarator = (role: "const" | "global", variable: Variable): string => {
    const [name, { type }] = [symbols.variable(variable), variable];
    const own = syntax?.declare(role, name, print.type(type), role === "const");
    return own ?? qualifiers[role] + print.declarator(type, name);
  };
  const member = (name: string, type: Type): string =>
    syntax?.declare("field", name, print.type(type), false) ?? `${print.declarator(type, name)};`;

  function codeOf(
    functions: readonly Fn[],
    { structs, constants, globals } = declarationsOf(functions, symbols.declarations),
  ): string {
    const sources = new Set(functions.map(({ span }) => span.source));
    const opening = paragraphs(
      ...Array.from(sources, ({ remarks }) => comment(remarks?.[0]!.lines.join("\n") ?? "")),
      ...[...structs].map((type) => {
        const { name, fields } = symbols.struct(type);
        const members = type.fields.map((field, i) => [
          !field.span.source.standard && comment(field.doc),
          member(fields[i]!, field.type),
        ]);
        const inside = type.fields.map(({ span }) => remarkAt(span));
        const remarks = [...new Set(inside)].map(
          (remark) => remark && comment(remark.lines.join("\n")),
        );
        return lines(
          comment(commentOn(type)),
          `struct ${name} {`,
          indent(remarks, members),
          syntax ? "}" : "};",
        );
      }),
      [...constants].map((variable) => [
        comment(commentOn(variable)),
        `${declarator("const", variable)} = ${statements.initializer(variable.value!)};`,
      ]),
      [...globals].map((variable) => `${declarator("global", variable)};`),
    );
    const bodies = functions.flatMap((fn) => texts.get(fn) ?? []).join("\n\n");
    return opening === "\n" ? bodies : `${opening}\n${bodies}`;
  }

  const perFrame = program.entryPoints.find(({ name }) => name === PER_FRAME);
  const flat = new Set(perFrame?.results.map(({ name }) => name));
  const entries = hosted.map(({ name, fn, results }): [string, PrintedEntry] => {
    const entry = host.entryPoints[name]!;
    const reads = inputsOf(fn).flatMap(({ host: value }) =>
      value!.from === "parameter" ? [] : [value!.name],
    );
    const varyings = results.filter((result) => !Object.hasOwn(entry.results, result.name));
    const printed = {
      body: printEntry(fn, entry, host, symbols, statements),
      reads: new Set(reads),
      parameters: new Set(inputsOf(fn).flatMap((each) => parameterOf(each)?.name ?? [])),
      varyings: varyings.map((each) => ({
        name: each.name,
        type: print.type(each.type),
        isFlat: flat.has(each.name),
      })),
      primitives: () => primitivesIn(functionsOf(fn)),
      code: () => codeOf(functionsOf(fn)),
    };
    return [name, printed];
  });
  const entryPoints = Object.fromEntries(entries);
  const own = new Map(
    program.entryPoints.filter(({ fn }) => isNamed(fn)).map(({ name, fn }) => [name, fn]),
  );
  const [shade, perPixel, displace] = [SHADE, PER_PIXEL, "displace"].map((name) => own.get(name));
  const signatureOf = (fn: Fn): Printed["shade"] => ({
    name: symbols.fn(fn),
    args: fn.parameters.flatMap((p) => (p.host?.from === "input" ? [p.host.name] : [])),
  });
  return {
    info,
    state,
    code: codeOf(all, symbols.declarations),
    shade: shade ? signatureOf(shade) : { name: "", args: [] },
    perPixel: perPixel && {
      name: symbols.fn(perPixel),
      args: perPixel.parameters.map(({ name }) => name),
    },
    displace: displace && signatureOf(displace),
    buffers: (info.buffers ?? []).map(({ name }) => signatureOf(own.get(bufferEntry(name))!)),
    entryPoints,
    varyings: entryPoints["vertex"]?.varyings ?? [],
    parameters: [...symbols.parameters.values()],
    outputs: [...symbols.outputs.values()],
    identifiers: symbols.identifiers,
    inputs: new Set([...own.values()].flatMap((fn) => [...inputNamesOf(fn)])),
    reads: new Set(entries.flatMap(([, { reads }]) => [...reads])),
    helpers: [...print.helpers],
    primitives: primitivesIn(all),
    lights: all.some(({ uses }) => uses.lights),
    literal: (type, values) => print.text(constant(type, values)),
  };
}

function primitivesIn(functions: readonly Fn[]): Set<PrimitiveName> {
  const primitives = new Set<PrimitiveName>();
  for (const fn of functions) for (const name of fn.uses.primitives) primitives.add(name);
  return primitives;
}
