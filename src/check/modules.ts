/** Follows imports, and gives each file its namespace. */
import { LIMITS } from "../../grammar/limits.ts";
import { Refusal } from "../../grammar/problems.ts";
import type { Source } from "../../grammar/source.ts";
import type * as S from "../../grammar/syntax.ts";
import { cached } from "../ir/cache.ts";
import { contextIn, createSession, fail, record, type Session } from "./context.ts";
import { declare, type Home } from "./declarations.ts";
import { checkEffect, type EffectBody } from "./effect.ts";
import { duplicate } from "./names.ts";
import {
  Namespace,
  SPACES,
  type Entries,
  type ImportedEffect,
  type Overload,
  type Space,
} from "./namespace.ts";
import { keyOf, locateImport, readImport, resolvePath } from "./paths.ts";
import { suggest } from "./suggest.ts";
import { parseAny, type Readers } from "./translation.ts";

/** A file, with all of it checked but its effect. */
export interface Loaded {
  readonly namespace: Namespace;
  /** Its own source, and all that it imports, directly or not. */
  readonly sources: ReadonlySet<Source>;
  readonly effect: ImportedEffect | undefined;
}

/** What is read once, however many colour spaces it is checked in. */
interface Files {
  readonly readers: Readers;
  /** Every path that an import has asked for, whether or not it could be read. */
  readonly paths: Set<string>;
  readonly parsed: Map<string, S.File | undefined>;
  readonly effects: Map<S.Effect, EffectBody>;
  readonly byKind: Map<Session["draws"], Modules>;
}

export function filesFrom(readers: Readers): Files {
  return { readers, paths: new Set(), parsed: new Map(), effects: new Map(), byKind: new Map() };
}

/** The files of a program, as an effect or as a surface sees them. */
export class Modules {
  private readonly session: Session;
  private readonly files: Files;
  private readonly loaded = new Map<string, Loaded>();
  private readonly chain: Source[] = [];
  /** In the order in which they were first met. */
  private readonly order: Source[] = [];

  constructor(session: Session, files: Files) {
    this.session = session;
    this.files = files;
    files.byKind.set(session.draws, this);
  }

  load(file: S.File): Loaded {
    return cached(this.loaded, keyOf(file.source), () => this.check(file));
  }

  private check(file: S.File): Loaded {
    const { session } = this;
    const declaration = file.declarations.find((node) => node.kind === "effect");
    const namespace = new Namespace(session.library.visible, declaration?.name);
    const home = { session, namespace };
    session.observer?.entered(file, contextIn(session, namespace));
    for (const problem of file.problems) record(session, problem);
    for (const name of file.skippedNames) namespace.doubtful.add(name);

    const first = this.order.push(file.source) - 1;
    const sources = new Set([file.source]);
    this.chain.push(file.source);
    for (const node of file.declarations) {
      if (node.kind !== "import") continue;
      const from = this.open(node.path);
      importNames(node, from, home);
      for (const source of from?.sources ?? []) sources.add(source);
    }
    this.chain.pop();
    const nodes = file.declarations.filter(
      (node) => node.kind !== "import" && node.kind !== "effect" && node.kind !== "invalid",
    );
    const cache = this.files.readers.cache?.file(file.source);
    if (cache) cache.check(nodes, home);
    else for (const check of nodes.map((node) => declare(node, home))) check();

    const effect = declaration && {
      declaration,
      sources: this.order.slice(first),
      checked: () =>
        cached(this.files.effects, declaration, () => this.checkCalled(declaration, file)),
    };
    return { namespace, sources, effect };
  }

  private checkCalled(declaration: S.Effect, file: S.File): EffectBody {
    const modules = this.seenBy(declaration.keyword);
    const { session } = modules;
    // After an error, no function is fit to be run for a constant.
    session.failed ||= this.session.failed;
    const { namespace, sources } = modules.load(file);
    return checkEffect(declaration, { session, namespace }, sources);
  }

  /** A colour literal is one number in an effect and another in a surface, and so is all that uses one. */
  private seenBy(draws: Session["draws"]): Modules {
    const { library, whole } = this.session;
    const known = this.files.byKind.get(draws);
    return known ?? new Modules(createSession(library, draws, undefined, whole), this.files);
  }

  private open(literal: S.Literal): Loaded | undefined {
    let file: S.File | undefined;
    try {
      file = this.read(literal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A file that is made beside the importer would mend a bare path too.
      this.files.paths.add(resolvePath(literal.source.name, literal.text.slice(1, -1)));
      record(this.session, error.problem);
    }
    return file && this.load(file);
  }

  private read(literal: S.Literal): S.File | undefined {
    const { readers, paths, parsed } = this.files;
    const place = locateImport(literal, readers);
    if (typeof place === "string") paths.add(place);
    const source = typeof place === "string" ? { name: place } : place;
    this.session.observer?.located(literal, source.name);
    const start = this.chain.findIndex((link) => keyOf(link) === keyOf(source));
    if (start >= 0) {
      const circle = [...this.chain.slice(start), source].map(({ name }) => resolvePath("", name));
      throw new Refusal(
        "import-cycle",
        literal,
        `these files import each other: ${circle.join(" -> ")}`,
        {
          hint: "move what they share into a file of its own",
        },
      );
    }
    if (this.chain.length > LIMITS.importDepth)
      throw new Refusal(
        "limit",
        literal,
        `imports are chained more than ${LIMITS.importDepth} deep`,
      );

    return cached(parsed, keyOf(source), () => {
      const whole =
        typeof place === "string"
          ? { name: place, text: readImport(place, literal, readers.readFile) }
          : place;
      const { file, problems, included } = parseAny(whole, readers, true);
      for (const path of included) paths.add(path);
      for (const problem of problems) record(this.session, problem);
      return file;
    });
  }
}

function importNames(node: S.Import, from: Loaded | undefined, home: Home): void {
  for (const name of node.names) {
    const spaces = SPACES.filter((space) => from?.namespace.get(space, name.text));
    for (const space of spaces) adopt(space, name, from!.namespace.get(space, name.text)!, home);
    const effect = from?.effect?.declaration.name.text === name.text && from.effect;
    if (effect) adopt("effects", name, effect, home);
    if (effect || spaces.length > 0) continue;
    home.namespace.doubtful.add(name.text);
    if (!from || from.namespace.doubts(name.text)) continue;
    const names = SPACES.flatMap((space) => [...from.namespace.own[space].keys()]);
    if (from.effect) names.push(from.effect.declaration.name.text);
    const message = `${node.path.text} has no \`${name.text}\``;
    fail(home, "import-failed", name, message, suggest(name.text, names));
  }
}

function adopt<Key extends Space>(space: Key, name: S.Name, entry: Entries[Key], home: Home): void {
  const { namespace } = home;
  const earlier = namespace.get(space, name.text);
  if (space === "functions") {
    const all = [earlier ?? [], entry].flat() as Overload[];
    namespace.set("functions", name.text, [...new Set(all)]);
  } else if (earlier && earlier !== entry) duplicate(name, home);
  else namespace.set(space, name.text, entry);
}
