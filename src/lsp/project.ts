/** The files that the server sees: an editor's open documents, and behind them the disk. */
import { dirname } from "node:path";
import type { TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { CompileCache } from "../check/cache.ts";
import { resolvePath } from "../check/paths.ts";
import { resolvePackage } from "../files/packages.ts";
import { filesUnder, readSource, translateOnDemand } from "../files/sources.ts";
import { analyze, type Analysis, type Workspace } from "./service.ts";

/** As the checker names it. A document that is not yet saved is named by its address. */
export function pathOf(uri: string): string {
  return resolvePath("", uri.startsWith("file:") ? URI.parse(uri).fsPath : uri);
}

export class Project implements Workspace {
  folders: readonly string[] = [];
  private readonly documents: TextDocuments<TextDocument>;
  private readonly analyses = new Map<string, Analysis>();
  private readonly caches = new Map<string, CompileCache>();

  constructor(documents: TextDocuments<TextDocument>) {
    this.documents = documents;
  }

  readonly readFile = (path: string): string | undefined =>
    this.opened(path)?.getText() ?? readSource(path);

  readonly resolvePackage = resolvePackage;

  readonly translate = translateOnDemand();

  uriOf(path: string): string {
    return this.opened(path)?.uri ?? URI.file(path).toString();
  }

  /** The last analysis serves until the file, or one that it imports, has another text. */
  analysisOf(path: string, text = this.textOf(path) ?? ""): Analysis {
    const last = this.analyses.get(path);
    const isSame = (other: string): boolean =>
      last?.notes.files.get(other)?.file.source.text === this.textOf(other);
    if (last?.source.text === text && last.imports.every(isSame)) return last;
    const isOpen = this.opened(path) !== undefined;
    const analysis = analyze(text, {
      fileName: path,
      readFile: this.readFile,
      resolvePackage,
      translate: this.translate,
      cache: isOpen ? this.caches.getOrInsertComputed(path, () => new CompileCache()) : undefined,
    });
    if (isOpen) this.analyses.set(path, analysis);
    return analysis;
  }

  forget(path: string): void {
    this.analyses.delete(path);
    this.caches.delete(path);
  }

  /** For when a package may have been installed, or may lead elsewhere. */
  forgetAll(): void {
    this.analyses.clear();
  }

  mentioning(name: string): Analysis[] {
    const open = this.documents.keys().map(pathOf);
    const saved = open.filter((path) => this.uriOf(path).startsWith("file:"));
    const strays = saved.filter((path) => !this.folders.some((top) => path.startsWith(`${top}/`)));
    const folders = new Set([...this.folders, ...strays.map((path) => dirname(path))]);
    const paths = new Set([
      ...open.flatMap((path) => [path, ...this.analysisOf(path).imports]),
      ...[...folders].flatMap((top) => filesUnder(top, true).map((path) => resolvePath("", path))),
    ]);
    return [...paths].flatMap((path) => {
      const text = this.textOf(path);
      return text?.includes(name) ? [this.analysisOf(path, text)] : [];
    });
  }

  private opened(path: string): TextDocument | undefined {
    return this.documents.all().find(({ uri }) => pathOf(uri) === path);
  }

  /** A file that cannot be read is reported where it is imported, and otherwise passed over. */
  private textOf(path: string): string | undefined {
    try {
      return this.readFile(path);
    } catch {
      return undefined;
    }
  }
}
