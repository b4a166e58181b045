/** The page: the preview of a file, or the playground. */
import { effect as react, signal } from "@preact/signals";
import { render, type VNode } from "preact";
import { Code } from "./code.tsx";
import { isDraft, link, startPlayground } from "./documents.ts";
import { Gallery } from "./gallery.tsx";
import { Import, importPasted, pasted } from "./import.tsx";
import { Inspector } from "./inspector.tsx";
import { startLive } from "./live.ts";
import { Stage } from "./stage.tsx";
import { IS_LIVE, connected, fileName, notice, problems } from "./state.ts";
import { Button, Choice, Icon, copy } from "./widgets.tsx";

/** A narrow screen has room for one of the two. A wide one shows the controls always. */
const pane = signal<"controls" | "code">(IS_LIVE ? "controls" : "code");
const inGallery = signal(false);

function Status(): VNode {
  const errors = problems.value.filter(({ severity }) => severity === "error").length;
  if (!connected.value) return <span class="status bad">Not connected</span>;
  if (errors > 0)
    return <span class="status bad">{errors === 1 ? "1 error" : `${errors} errors`}</span>;
  if (IS_LIVE) return <span class="status good">Watching</span>;
  return isDraft.value ? <span class="status good">Saved in this browser</span> : <span />;
}

function Actions(): VNode {
  if (IS_LIVE) {
    const isOpen = pane.value === "code";
    const toggle = (): void => void (pane.value = isOpen ? "controls" : "code");
    return (
      <nav class="when-wide">
        <Button label="Code" icon="code" pressed={isOpen} onClick={toggle} />
      </nav>
    );
  }
  return (
    <nav>
      <Button label="Gallery" icon="gallery" onClick={() => (inGallery.value = true)} />
      <Button label="Import GLSL" icon="import" onClick={() => (pasted.value = { glsl: "" })} />
      <Button
        label="Copy link"
        icon="link"
        look="primary"
        onClick={async () => copy(await link(), "a link that holds this effect")}
      />
    </nav>
  );
}

function Page(): VNode {
  return (
    <>
      <header class="bar">
        <span class="brand">
          <Icon name="spangle" />
          <span>Spangle</span>
        </span>
        <span class="file">{fileName}</span>
        <Status />
        <Actions />
      </header>
      <main data-pane={pane.value} data-live={IS_LIVE || undefined}>
        {(!IS_LIVE || pane.value === "code") && (
          <Code onShader={(glsl) => void importPasted(glsl)} />
        )}
        <Stage />
        <Choice
          label="Pane"
          look="segments"
          options={["controls", "code"]}
          value={pane.value}
          onChange={(chosen) => (pane.value = chosen)}
        />
        <Inspector />
      </main>
      {inGallery.value && <Gallery onClose={() => (inGallery.value = false)} />}
      {pasted.value && <Import />}
      <div class="notice" role="status">
        {notice}
      </div>
    </>
  );
}

if (IS_LIVE) startLive();
else startPlayground();
react(() => void (document.title = [fileName.value, "Spangle"].filter(Boolean).join(" · ")));
// A file that is dropped beside its target would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
render(<Page />, document.body);
