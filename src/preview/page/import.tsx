/** Turns pasted GLSL into a new effect, or shows why it cannot. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { isGlsl } from "../../check/paths.ts";
import { formatDiagnostic, type Diagnostic } from "../../diagnostics.ts";
// oxlint-disable-next-line no-restricted-imports -- It takes bytes, and touches no file.
import { decodeText } from "../../files/text.ts";
import { compiler } from "./build.ts";
import { change, content, inTurn } from "./document/current.ts";
import { documentOf } from "./document/schema.ts";
import { dismiss, notify, warn } from "./messages.ts";
import { openAsNewDraft } from "./playground.ts";
import { Button, Dialog } from "./widgets.tsx";

/** The dialog's contents, while it is open. */
export const pasted = signal<{ readonly glsl: string; readonly report?: string } | undefined>();

/** How a shader's entry point starts. None of it can be in Spangle's own code. */
const ENTRY = /\bvoid\s+main(?:Image)?\s*\(|\bvec4\s+transition\s*\(|#\s*define\s+mainImage\b/;

const EXPORT = /^\s*[[{][^]*"renderpass"/;

export function isShader(text: string): boolean {
  return EXPORT.test(text) || ENTRY.test(text.replaceAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, " "));
}

function openImported(text: string): boolean {
  return openAsNewDraft(documentOf("imported.fx", {}, text));
}

/** Says what the importer warned of, and offers the portable hash where that would help. */
async function warnOf(found: readonly Diagnostic[], glsl: string, text: string): Promise<void> {
  const hasHash = found.some(({ code }) => code === "sine-hash");
  const portable = hasHash ? (await compiler.importGlsl(glsl, { portableHash: true })).text : text;
  for (const [message, places] of Map.groupBy(found, (each) => each.message)) {
    const { code, hint, line, file } = places[0]!;
    const tab = /\((.*)\)$/.exec(file)?.[1];
    const title = `Line ${line} of ${tab ?? "the GLSL"}: ${message}`;
    if (code !== "sine-hash" || portable === undefined || portable === text) {
      warn(title, { detail: hint });
      continue;
    }
    const run = (): void => {
      dismiss(title);
      // Edits that were made since the import stay in a draft of their own.
      if (content.peek().text === text) change({ text: portable });
      else openImported(portable);
    };
    const detail = "Spangle's own hash makes another pattern, which is the same everywhere.";
    warn(title, { detail, action: { label: "Use the portable hash", run } });
  }
}

let isImporting = false;

export async function importPasted(glsl: string): Promise<void> {
  if (isImporting) return;
  isImporting = true;
  await inTurn(async () => {
    const { text, diagnostics } = await compiler.importGlsl(glsl);
    // Errors point into the GLSL, so they are shown beside it.
    const report = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join("\n\n");
    if (text === undefined) return void (pasted.value = { glsl, report });
    if (!openImported(text)) return;
    pasted.value = undefined;
    notify("Imported as a new effect");
    await warnOf(diagnostics, glsl, text);
  }).finally(() => (isImporting = false));
}

function isEffectFile({ name }: File): boolean {
  return /\.fx$/i.test(name);
}

async function openFile(file: File): Promise<void> {
  try {
    const text = decodeText(await file.bytes());
    if (!isEffectFile(file)) return await importPasted(text);
    // A link can hold only a plain name.
    const stem = file.name
      .slice(0, -".fx".length)
      .replaceAll(/[^\w-]+/g, "_")
      .slice(0, 50);
    openAsNewDraft(documentOf(`${stem || "dropped"}.fx`, {}, text.replaceAll(/\r\n?/g, "\n")));
  } catch (error) {
    warn(`Cannot read ${file.name}: ${(error as Error).message}`);
  }
}

/** An effect or a shader opens wherever on the page it is dropped, and a shader wherever it is pasted outside a field. */
export function listenForShaders(): void {
  const onDrop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const file = files.find(isEffectFile) ?? files.find(({ name }) => isGlsl(name));
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void openFile(file);
  };
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text") ?? "";
    const isField = (target as Element).closest("textarea, .cm-editor");
    if (!isField && isShader(text)) void importPasted(text);
  });
}

export function Import(): VNode {
  const { glsl, report } = pasted.value!;
  return (
    <Dialog title="Import GLSL" onClose={() => (pasted.value = undefined)}>
      <div class="import">
        <p>
          Paste a fragment shader, from Shadertoy or with a <code>main</code> of its own, or drop a
          whole Shadertoy export. It becomes a new effect, with its uniforms as parameters.
        </p>
        <textarea
          aria-label="GLSL"
          autofocus
          spellcheck={false}
          placeholder="void mainImage(out vec4 fragColor, in vec2 fragCoord) { ... }"
          value={glsl}
          onInput={({ currentTarget }) => (pasted.value = { glsl: currentTarget.value, report })}
        />
        {report && (
          <pre class="refusal" role="alert">
            {report}
          </pre>
        )}
        <Button
          label="Import"
          look="primary"
          disabled={glsl.trim() === ""}
          onClick={() => importPasted(glsl)}
        />
      </div>
    </Dialog>
  );
}
