/** Follows imports, and gives each file its namespace. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal } from "../../grammar/problems.ts";
import type { Span } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { contextIn, fail, record, type Session } from "./context.ts";
import { declare, type Home } from "./declarations.ts";
import { duplicate } from "./names.ts";
import { Namespace, SPACES, type Space } from "./namespace.ts";
import { suggest } from "./suggest.ts";
import { parseAny, type Readers } from "./translation.ts";

/** Gives the text at a path, or nothing if there is no such file. It may throw to say more. */
export type ReadFile = (path: string) => string | undefined;

/** An import's path joined to its importer's folder, with `/` and without `.` or inner `..`. */
export function resolvePath(importer: string, path: string): string {
  const joined = /^(?:[a-z]:)?[\\/]/i.test(path) ? path : importer.replace(/[^\\/]*$/, "") + path;
  const steps: string[] = [];
  for (const [i, step] of joined.split(/[\\/]/).entries()) {
    if (step === ".." && steps.length > 0 && !["..", ""].includes(steps.at(-1)!)) steps.pop();
    else if (step !== "." && (step !== "" || i === 0)) steps.push(step);
  }
  return steps.join("/");
}

export class Modules {
  /** Every path that an import has asked for, whether or not it could be read. */
  readonly imports = new Set<string>();
  private readonly session: Session;
  private readonly readers: Readers;
  private readonly loaded = new Map<string, Namespace>();
  private readonly chain: string[] = [];

  constructor(session: Session, readers: Readers) {
    this.session = session;
    this.readers = readers;
  }

  /** Checks all of a file but its effect. */
  load(file: S.File): Namespace {
    const { session } = this;
    const path = resolvePath("", file.source.name);
    const namespace = new Namespace(session.library.visible);
    const home = { session, namespace };
    session.observer?.entered(file, contextIn(session, namespace));
    for (const problem of file.problems) record(session, problem);
    for (const name of file.skippedNames) namespace.doubtful.add(name);

    this.chain.push(path);
    for (const node of file.declarations) if (node.kind === "import") this.import(node, home);
    this.chain.pop();
    const checks = file.declarations
      .filter((node) => node.kind !== "import" && node.kind !== "effect" && node.kind !== "invalid")
      .map((node) => declare(node, home));
    for (const check of checks) check();
    this.loaded.set(path, namespace);
    return namespace;
  }

  private import(node: S.Import, home: Home): void {
    const from = this.open(node.path, home);
    for (const name of node.names) {
      const spaces = SPACES.filter((space) => from?.get(space, name.text));
      for (const space of spaces) adopt(space, name, from!, home);
      if (spaces.length > 0) continue;
      home.namespace.doubtful.add(name.text);
      if (!from || from.doubts(name.text)) continue;
      const names = SPACES.flatMap((space) => [...from.own[space].keys()]);
      const message = `${node.path.text} has no \`${name.text}\``;
      fail(home, "import-failed", name, message, suggest(name.text, names));
    }
  }

  private open(literal: S.Literal, home: Home): Namespace | undefined {
    const name = resolvePath(literal.source.name, literal.text.slice(1, -1));
    const refuse = (...problem: [Parameters<typeof fail>[1], string, string?]): undefined => {
      fail(home, problem[0], literal, problem[1], { hint: problem[2] });
      return undefined;
    };
    this.imports.add(name);
    if (this.loaded.has(name)) return this.loaded.get(name);
    if (this.chain.includes(name)) {
      const circle = [...this.chain.slice(this.chain.indexOf(name)), name].join(" -> ");
      const hint = "move what they share into a file of its own";
      return refuse("import-cycle", `these files import each other: ${circle}`, hint);
    }
    if (this.chain.length > LIMITS.importDepth) {
      return refuse("limit", `imports are chained more than ${LIMITS.importDepth} deep`);
    }
    let text: string;
    try {
      text = readImport(name, literal, this.readers.readFile);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      record(this.session, error.problem);
      return undefined;
    }
    const { file, problems, included } = parseAny({ name, text }, this.readers, true);
    for (const path of included) this.imports.add(path);
    for (const problem of problems) record(this.session, problem);
    return file && this.load(file);
  }
}

/** The text of a file that `span` asks for. */
export function readImport(name: string, span: Span, read: ReadFile | undefined): string {
  const refuse = (message: string, hint?: string): never => {
    throw new Refusal("import-failed", span, message, { hint });
  };
  if (!read) return refuse(`cannot read ${name}`, "give `compile` a `readFile` option");
  let text: string | undefined;
  try {
    text = read(name);
  } catch (error) {
    refuse(`cannot read ${name}: ${error instanceof Error ? error.message : String(error)}`);
  }
  const hint = "a path is relative to the importing file, and includes its ending";
  return text ?? refuse(`there is no file ${name}`, hint);
}

function adopt(space: Space, name: S.Name, from: Namespace, home: Home): void {
  const { namespace } = home;
  const { text } = name;
  if (space === "functions") {
    const all = new Set([...(namespace.get(space, text) ?? []), ...from.get(space, text)!]);
    namespace.set(space, text, [...all]);
  } else if (namespace.get(space, text) && namespace.get(space, text) !== from.get(space, text)) {
    duplicate(name, home);
  } else namespace.set(space, text, from.get(space, text)!);
}
