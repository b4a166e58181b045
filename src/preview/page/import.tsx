/** Turns pasted GLSL into a new effect, or shows why it cannot. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { formatDiagnostic } from "../../diagnostics.ts";
import { edit, open } from "./documents.ts";
import { compiler, notify } from "./state.ts";
import { Button, Dialog } from "./widgets.tsx";

/** The dialog's contents, while it is open. */
export const pasted = signal<{ readonly glsl: string; readonly report?: string } | undefined>();

export async function importPasted(glsl: string): Promise<void> {
  const { text, diagnostics } = await compiler.importGlsl(glsl);
  const report = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join("\n\n");
  // Warnings point into the GLSL, so they are shown beside it.
  pasted.value = report === "" ? undefined : { glsl, report };
  if (text === undefined) return;
  open({ name: "imported.fx", text });
  edit(text);
  notify("Imported as a new effect");
}

export function Import(): VNode {
  const { glsl, report } = pasted.value!;
  return (
    <Dialog title="Import GLSL" onClose={() => (pasted.value = undefined)}>
      <div class="import">
        <p>
          Paste a fragment shader, from Shadertoy or with a <code>main</code> of its own. It becomes
          a new effect, with its uniforms as parameters.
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
