/** The source, and a tab for each target. */
import { signal, useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import type { TargetName } from "../../../targets/index.ts";
import { formatDiagnostic } from "../../diagnostics.ts";
import { Editor, Listing, formatSource } from "./editor.tsx";
import { IS_LIVE, compiler, fileName, images, sources, text, tuned } from "./state.ts";
import { Button, Choice, copy, download } from "./widgets.tsx";
import type { Output } from "./worker.ts";

type Tab = "source" | TargetName;

/** Dragging a slider should not compile at every step. */
const PAUSE_MS = 60;

const tab = signal<Tab>("source");
const tabs = signal<readonly Tab[]>(["source"]);
void compiler.targets().then((names) => (tabs.value = ["source", ...names]));

export function Code({ onShader }: { onShader: (glsl: string) => void }): VNode {
  const output = useSignal<(Output & { target: Tab }) | undefined>(undefined);
  const chosen = useSignal("");

  useSignalEffect(() => {
    const [target, from, values, held] = [tab.value, sources.value, tuned.value, images.value];
    if (target === "source" || !from) return undefined;
    let wanted = true;
    const timer = setTimeout(async () => {
      const made = await compiler.output(from, target, values, held);
      if (wanted) output.value = { ...made, target };
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });

  const isSource = tab.value === "source";
  const current = output.value?.target === tab.value ? output.value : undefined;
  const files = isSource ? [{ name: fileName.value, text: text.value }] : (current?.files ?? []);
  const file = files.find(({ name }) => name === chosen.value) ?? files[0];
  const edits = isSource && !IS_LIVE;
  return (
    <section class="code" aria-label="Code">
      <Choice
        label="Target"
        look="tabs"
        options={tabs.value}
        value={tab.value}
        onChange={(name) => (tab.value = name)}
      />
      {!IS_LIVE && <Editor hidden={!edits} onShader={onShader} />}
      {!edits && file && <Listing code={file.text} label={file.name} />}
      {!file && (
        <pre class="refusal">
          {current?.diagnostics.map((d) => formatDiagnostic(d)).join("\n\n")}
        </pre>
      )}
      <footer>
        <Choice
          label="File"
          look="segments"
          options={files.map(({ name }) => name)}
          value={file?.name}
          onChange={(name) => (chosen.value = name)}
        />
        {edits && <Button label="Format" icon="format" onClick={formatSource} />}
        <Button
          label="Copy"
          icon="copy"
          disabled={!file}
          onClick={() => copy(file!.text, file!.name)}
        />
        <Button
          label="Download"
          icon="download"
          disabled={!file}
          onClick={() => download(file!.name, file!.text)}
        />
      </footer>
    </section>
  );
}
