/** The compiler and the language service, off the thread that draws and takes the keys. */
import { expose } from "comlink";
import { TARGETS, type TargetName } from "../../../targets/index.ts";
import type { OutputFile } from "../../../targets/target.ts";
import type { Manifest } from "../../../targets/web/manifest.ts";
import { compile, type CompileOptions, type CompileResult } from "../../compile.ts";
import { toDiagnostics, type Diagnostic } from "../../diagnostics.ts";
import { format } from "../../format/format.ts";
import { glsl, importGlsl } from "../../import/index.ts";
import * as service from "../../lsp/service.ts";
import type { Images, Sources } from "../project.ts";
import { membersOf, retune, type Tuned } from "./tuning.ts";

export interface LayerInfo {
  readonly name: string;
  readonly doc: string;
  readonly blend: string | undefined;
}

export interface Built {
  readonly effect: Manifest | undefined;
  readonly layers: readonly LayerInfo[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface Output {
  readonly files: readonly OutputFile[];
  readonly diagnostics: readonly Diagnostic[];
}

function optionsFor({
  name,
  files,
}: Sources): Pick<CompileOptions, "fileName" | "readFile" | "translate"> {
  const texts = new Map(Object.entries(files));
  return { fileName: name, readFile: (path) => texts.get(path), translate: glsl() };
}

function run(sources: Sources, options: CompileOptions, tuned: Tuned = {}): CompileResult {
  const text = sources.files[sources.name] ?? "";
  const source = Object.keys(tuned).length > 0 ? retune(text, tuned).text : text;
  return compile(source, { ...optionsFor(sources), ...options });
}

function analyze(sources: Sources): service.Analysis {
  return service.analyze(sources.files[sources.name] ?? "", optionsFor(sources));
}

function nothingToDraw({ name }: Sources): Diagnostic[] {
  const span = { source: { name, text: "" }, start: 0, end: 0 };
  const message = "there is no `effect` or `surface` to draw";
  const hint = "start with `effect Mine { layer first { vec3(uv, 1) } }`";
  return toDiagnostics([{ code: "no-effect", span, message, hint }]);
}

const compiler = {
  targets: () => Object.keys(TARGETS) as TargetName[],

  build(sources: Sources, hide: readonly string[]): Built {
    const { files, diagnostics } = run(sources, { target: "web", hide });
    const manifest = files.find(({ name }) => name.endsWith(".json"));
    const layers = membersOf(sources.files[sources.name] ?? "")
      .filter((node) => node.kind === "layer")
      .map(({ name, doc, blend }) => ({ name: name.text, doc, blend: blend?.text }));
    const explained = manifest || diagnostics.some(({ severity }) => severity === "error");
    return {
      effect: manifest && (JSON.parse(manifest.text) as Manifest),
      layers,
      diagnostics: explained ? diagnostics : nothingToDraw(sources),
    };
  },

  output(sources: Sources, target: TargetName, tuned: Tuned, images: Images): Output {
    const embed = (path: string): string => {
      if (Object.hasOwn(images, path)) return images[path]!;
      throw new Error("drop it on its parameter first");
    };
    const { files, diagnostics } = run(sources, { target, embed }, tuned);
    return { files, diagnostics };
  },

  retune,
  format,
  importGlsl,

  findings: (sources: Sources) =>
    service
      .diagnostics(analyze(sources))
      .map(({ span: { start, end }, message, hint, replacement, warning }) => {
        return { start, end, message, hint, replacement, warning };
      }),

  complete(sources: Sources, offset: number) {
    const { start, items } = service.complete(analyze(sources), offset);
    return { start, items: items.map(({ kind, name, code, doc }) => ({ kind, name, code, doc })) };
  },

  hover(sources: Sources, offset: number) {
    const found = service.hover(analyze(sources), offset);
    return found && { start: found.start, end: found.end, code: found.code, doc: found.doc };
  },
};

export type Compiler = typeof compiler;

expose(compiler);
