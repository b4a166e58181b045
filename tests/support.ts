// Small helpers that most tests share.
import { compile, formatDiagnostic, type CompileOptions } from "../src/index.ts";
import { validate } from "../src/ir/validate.ts";

/** Compiles with the IR checked after every pass, and throws on any error. */
export function build(source: string, options: CompileOptions = {}) {
  const faults: string[] = [];
  const result = compile(source, {
    inspect: (pass, program) => faults.push(...validate(program).map((f) => `after ${pass}: ${f}`)),
    ...options,
  });
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  const report = [...faults, ...errors.map((error) => formatDiagnostic(error))];
  if (report.length > 0) throw new Error(report.join("\n"));
  return result;
}

/** An effect of one layer with this body, after any other declarations. */
export function effect(body: string, declarations = "") {
  return `${declarations}\neffect Test {\n  layer only {\n${body}\n  }\n}\n`;
}
