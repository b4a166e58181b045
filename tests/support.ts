// Small helpers that most tests share.
import { compile, formatDiagnostic, type CompileOptions, type EffectInfo } from "../src/index.ts";
import { validate } from "../src/ir/validate.ts";

/** A source with the files that it imports, each in a comment at its end, so that one text is a whole case. */
export function withFiles(source: string, files: Record<string, string>) {
  const comments = Object.entries(files).map(([name, text]) => `/* ${name}:\n${text}\n*/`);
  return [source, ...comments].join("\n");
}

/** Reads those files. */
export function filesIn(source: string) {
  const found = source.matchAll(/\/\* (\S+\.fx):\n([^]*?)\n\*\//g);
  const files = new Map(found.map(([, name, text]) => [name, text]));
  return (path: string) => files.get(path);
}

/** Compiles with the IR checked after every pass. `faults` are those that the checks found. */
export function compileValidated(source: string, options: CompileOptions = {}) {
  const faults: string[] = [];
  const result = compile(source, {
    readFile: filesIn(source),
    inspect: (pass, program) => faults.push(...validate(program).map((f) => `after ${pass}: ${f}`)),
    ...options,
  });
  return { result, faults };
}

/** The same, but it throws on any fault or error. */
export function build(source: string, options: CompileOptions = {}) {
  const { result, faults } = compileValidated(source, options);
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  const report = [...faults, ...errors.map((error) => formatDiagnostic(error))];
  if (report.length > 0) throw new Error(report.join("\n"));
  return result;
}

/** Whether a buffer needs its last step. Such an effect has to run up to a time, and only some targets take it. */
export function isSimulation({ buffers = [] }: EffectInfo) {
  return buffers.some(({ hasMemory }) => hasMemory);
}

/** An effect of one layer with this body, after any other declarations. */
export function effect(body: string, declarations = "") {
  return `${declarations}\neffect Test {\n  layer only {\n${body}\n  }\n}\n`;
}
