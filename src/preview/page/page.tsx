/** The page: the preview of a file, or the playground. */
import { effect as autorun, signal } from "@preact/signals";
import { render, type VNode } from "preact";
import { copyLink } from "./actions.ts";
import { diagnostics } from "./build.ts";
import { Code } from "./code.tsx";
import { IS_LIVE, canRedo, canUndo, changeView, openings, redo, undo } from "./document/current.ts";
import { SHAPE_CHOICES } from "./document/schema.ts";
import { Gallery } from "./gallery.tsx";
import { Import, listenForShaders, pasted } from "./import.tsx";
import { Inspector } from "./inspector.tsx";
import { listenForUndo } from "./keys.ts";
import { connected, startLive } from "./live.ts";
import { fetchModel, isModel, takeModel } from "./meshes.ts";
import { notice } from "./messages.ts";
import { isDraft, staleness, startPlayground } from "./playground.ts";
import { pictureErrors } from "./problems.tsx";
import { isUnsaved } from "./saving.ts";
import { fileName } from "./sources.ts";
import { Stage } from "./stage.tsx";
import { Button, Choice, Icon } from "./widgets.tsx";

/** A narrow screen has room for one of the two. A wide one shows the controls always. */
const pane = signal<"controls" | "code">(IS_LIVE ? "controls" : "code");
const inGallery = signal(false);

function Status(): VNode {
  const compiler = diagnostics.value.filter(({ severity }) => severity === "error");
  const errors = compiler.length + pictureErrors().length;
  const troubles = [
    isUnsaved.value && "Not saved",
    !connected.value && "Not connected",
    errors > 0 && (errors === 1 ? "1 error" : `${errors} errors`),
  ].filter(Boolean);
  if (troubles.length > 0) return <span class="status bad">{troubles.join(" · ")}</span>;
  if (IS_LIVE) return <span class="status good">Watching</span>;
  const isSaved = isDraft.value && !staleness.value;
  return isSaved ? (
    <span class="status good">
      Saved<span> in this browser</span>
    </span>
  ) : (
    <span />
  );
}

function Actions(): VNode {
  const isOpen = pane.value === "code";
  const toggle = (): void => void (pane.value = isOpen ? "controls" : "code");
  return (
    <nav>
      <Button label="Undo" icon="undo" look="bare" disabled={!canUndo.value} onClick={undo} />
      <Button label="Redo" icon="redo" look="bare" disabled={!canRedo.value} onClick={redo} />
      {IS_LIVE ? (
        <span class="when-wide">
          <Button label="Code" icon="code" pressed={isOpen} onClick={toggle} />
        </span>
      ) : (
        <>
          <Button label="Gallery" icon="gallery" onClick={() => (inGallery.value = true)} />
          <Button label="Import GLSL" icon="import" onClick={() => (pasted.value = { glsl: "" })} />
          <Button label="Copy link" icon="link" look="primary" onClick={copyLink} />
        </>
      )}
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
        <div class="title">
          <span class="file">{fileName}</span>
          <Status />
        </div>
        <Actions />
      </header>
      <main data-pane={pane.value} data-live={IS_LIVE || undefined}>
        {(!IS_LIVE || pane.value === "code") && <Code />}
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

// This is the choice of `spangle preview --on`.
const on = SHAPE_CHOICES.find((name) => name === document.body.dataset["on"]);
if (on) openings.subscribe(() => changeView({ on }));
if (on === "model") void fetchModel();
if (IS_LIVE) startLive();
else startPlayground();
if (!IS_LIVE) listenForShaders();
listenForUndo();
autorun(() => void (document.title = [fileName.value, "Spangle"].filter(Boolean).join(" · ")));
// A file that is dropped beside its target would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
addEventListener("drop", ({ dataTransfer }) => {
  const files = [...(dataTransfer?.files ?? [])];
  if (files.some(isModel)) void takeModel(files);
});
render(<Page />, document.body);
