/** The effect's layers and parameters. */
import type { VNode } from "preact";
import { Parameter } from "./controls.tsx";
import { rewrite } from "./editor.tsx";
import { ViewControls } from "./stage.tsx";
import { IS_LIVE, compiler, good, hidden, layers, solo, text, tuned } from "./state.ts";
import { Button, Prose, copy } from "./widgets.tsx";
import type { LayerInfo } from "./worker.ts";

function Layer({ name, doc, blend }: LayerInfo): VNode {
  const isHidden = hidden.value.includes(name);
  const isSolo = solo.value === name;
  const isShown = layers.value.some((layer) => layer.name === solo.value) ? isSolo : !isHidden;
  const toggle = (): void => {
    hidden.value = isHidden
      ? hidden.value.filter((other) => other !== name)
      : [...hidden.value, name];
  };
  return (
    <li class={`layer ${isShown ? "" : "off"}`}>
      <Button
        label={`Hide ${name}`}
        icon={isHidden ? "hidden" : "shown"}
        look="bare"
        pressed={isHidden}
        onClick={toggle}
      />
      <span class="name" title={doc}>
        {name}
      </span>
      {blend && <span class="chip">{blend}</span>}
      <button
        class="solo"
        aria-label={`Solo ${name}`}
        aria-pressed={isSolo}
        onClick={() => (solo.value = isSolo ? undefined : name)}
      >
        Solo
      </button>
    </li>
  );
}

function Tuning(): VNode | false {
  const count = Object.keys(tuned.value).length;
  const copyLines = async (): Promise<void> => {
    const { changed } = await compiler.retune(text.value, tuned.value);
    await copy(changed.join("\n"), count === 1 ? "the parameter" : `${count} parameters`);
  };
  const write = (): Promise<void> =>
    rewrite(async (source) => (await compiler.retune(source, tuned.value)).text);
  return (
    count > 0 && (
      <footer>
        <Button label="Reset all" icon="undo" look="bare" onClick={() => (tuned.value = {})} />
        <Button
          label="Copy as source"
          icon="copy"
          look={IS_LIVE ? "primary" : "bare"}
          onClick={copyLines}
        />
        {!IS_LIVE && <Button label="Write to source" look="primary" onClick={write} />}
      </footer>
    )
  );
}

export function Inspector(): VNode {
  const effect = good.value;
  return (
    <aside class="inspector" aria-label="Controls">
      {effect && (
        <div class="scroll">
          <section class="about">
            <h1>
              {effect.name} <span class="chip">{effect.kind}</span>
              {effect.blend !== "normal" && <span class="chip">{effect.blend}</span>}
            </h1>
            {effect.doc && (
              <p>
                <Prose text={effect.doc} />
              </p>
            )}
          </section>
          <section aria-label="Layers">
            <header>
              <h2>Layers</h2>
            </header>
            <ol>
              {layers.value.map((layer) => (
                <Layer key={layer.name} {...layer} />
              ))}
            </ol>
          </section>
          <section aria-label="Parameters">
            <header>
              <h2>Parameters</h2>
            </header>
            {effect.parameters.map((parameter) => (
              <Parameter key={parameter.name} parameter={parameter} />
            ))}
            {effect.parameters.length === 0 && (
              <p>
                Add <code>param speed: float = 1 in 0..4;</code> to get a slider here.
              </p>
            )}
          </section>
          <ViewControls />
        </div>
      )}
      <Tuning />
    </aside>
  );
}
