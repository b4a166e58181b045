/** The compiler and the language service, off the thread that draws and takes the keys. */
import { expose } from "comlink";
import type { ParameterInfo } from "../../../grammar/effect.ts";
import { TARGETS, type TargetName } from "../../../targets/index.ts";
import type { Scene } from "../../../targets/scene.ts";
import type { OutputFile } from "../../../targets/target.ts";
import type { Manifest } from "../../../targets/web/manifest.ts";
import { CompileCache } from "../../check/cache.ts";
import { compileAdapted, type CompileOptions, type CompileResult } from "../../compile.ts";
import { toDiagnostics, type Diagnostic } from "../../diagnostics.ts";
import { format } from "../../format/format.ts";
import { glsl, importGlsl } from "../../import/index.ts";
import * as service from "../../lsp/service.ts";
import { effectIn, membersOf } from "../defaults/fx.ts";
import { settingsOf } from "../defaults/settings.ts";
import { writeDefaults } from "../defaults/write.ts";
import {
  ownText,
  readersOf,
  urlIn,
  type Default,
  type ImageFile,
  type Sources,
} from "../project.ts";
import { adaptersFor, type Staging } from "./staged.ts";

export interface LayerInfo {
  readonly name: string;
  readonly doc: string;
  readonly blend: string | undefined;
}

export interface Built {
  readonly manifest: Manifest;
  /** As the source declares them. A manifest's paths are URLs. */
  readonly parameters: readonly ParameterInfo[];
  readonly layers: readonly LayerInfo[];
}

/** What a target's files are made from, apart from the source. */
export interface Choices {
  readonly defaults: readonly Default[];
  readonly images: readonly ImageFile[];
  readonly hide: readonly string[];
  readonly scene: Partial<Scene>;
}

export interface Output {
  readonly files: readonly OutputFile[];
  readonly diagnostics: readonly Diagnostic[];
}

const cache = new CompileCache();
/** The editor's text runs ahead of the picture's. */
const editorCache = new CompileCache();

function run(sources: Sources, options: CompileOptions, staging?: Staging): CompileResult {
  const all = { ...readersOf(sources), translate: glsl(), cache, ...options };
  return compileAdapted(ownText(sources), all, staging ? adaptersFor(staging) : {});
}

function analyze(sources: Sources): service.Analysis {
  const options = { ...readersOf(sources), translate: glsl(), cache: editorCache };
  return service.analyze(ownText(sources), options);
}

function nothingToDraw({ name }: Sources): Diagnostic[] {
  const span = { source: { name, text: "" }, start: 0, end: 0 };
  const message = "there is no `effect` or `surface` to draw";
  const hint = "start with `effect Mine { layer first { vec3(uv, 1) } }`";
  return toDiagnostics([{ code: "no-effect", span, message, hint }]);
}

const compiler = {
  targets: () => Object.keys(TARGETS) as TargetName[],

  build(
    sources: Sources,
    hide: readonly string[],
    staging?: Staging,
  ): { built: Built | undefined; diagnostics: readonly Diagnostic[] } {
    const { files, effect, diagnostics } = run(sources, { target: "web", hide }, staging);
    const manifest = files.find(({ name }) => name.endsWith(".json"));
    const layers = membersOf(ownText(sources))
      .filter((node) => node.kind === "layer")
      .map(({ name, doc, blend }) => ({ name: name.text, doc, blend: blend?.text }));
    const explained = manifest || diagnostics.some(({ severity }) => severity === "error");
    return {
      built: manifest && {
        manifest: JSON.parse(manifest.text) as Manifest,
        parameters: effect!.parameters,
        layers,
      },
      diagnostics: explained ? diagnostics : nothingToDraw(sources),
    };
  },

  output(sources: Sources, target: TargetName, { defaults, images, hide, scene }: Choices): Output {
    const embed = (path: string): string => urlIn(images, path);
    const declared = run(sources, { target: [] }).effect?.parameters ?? [];
    const set = settingsOf(defaults, declared);
    const { files, diagnostics } = run(sources, { target, embed, set, hide, scene });
    return { files, diagnostics };
  },

  writeDefaults: (sources: Sources, defaults: readonly Default[]) =>
    writeDefaults(sources, defaults, glsl()),
  docsOf: (texts: readonly string[]) => texts.map((text) => effectIn(text)?.doc),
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
