/** The controls of the document's view. */
import type { VNode } from "preact";
import { SHAPES } from "../../../grammar/effect.ts";
import { FRAMES } from "../../../targets/scene.ts";
import { HOME } from "../../web/orbit.ts";
import { good } from "./build.ts";
import { changeView, view } from "./document/current.ts";
import { BACKDROPS, SHAPE_CHOICES } from "./document/schema.ts";
import { model } from "./meshes.ts";
import { frame, orbits } from "./picture.ts";
import { stagingOf } from "./staging.ts";
import { Button, Choice, type ChoiceProps } from "./widgets.tsx";

function Row<Option extends string>(props: ChoiceProps<Option>): VNode {
  return (
    <div class="row">
      <span>{props.label}</span>
      <Choice {...props} />
    </div>
  );
}

function Toggle({ label, field }: { label: string; field: "scenery" | "environment" }): VNode {
  return (
    <label class="row">
      <span>{label}</span>
      <input
        type="checkbox"
        role="switch"
        checked={view.value[field]}
        onChange={({ currentTarget }) => changeView({ [field]: currentTarget.checked })}
      />
    </label>
  );
}

export function ViewControls(): VNode {
  const effect = good.value?.manifest;
  const staging = effect && stagingOf(effect, view.value, model.value !== undefined);
  const isMoved = JSON.stringify(view.value.orbit) !== JSON.stringify(HOME);
  return (
    <section aria-label="View">
      <header>
        <h2>View</h2>
        {orbits.value && isMoved && (
          <Button
            label="Reset the view"
            icon="reset"
            look="bare"
            onClick={() => changeView({ orbit: HOME })}
          />
        )}
      </header>
      <Row
        label="Shape"
        look="segments"
        options={model.value ? SHAPE_CHOICES : SHAPES}
        value={staging?.on}
        onChange={(on) => changeView({ on })}
      />
      {effect?.readsScene && <Toggle label="Backdrop" field="scenery" />}
      {effect?.readsEnvironment && <Toggle label="Environment" field="environment" />}
      {effect?.outputs && (
        <label class="row">
          <span>Output</span>
          <select
            value={staging?.output ?? ""}
            onChange={({ currentTarget }) =>
              changeView({ output: currentTarget.value || undefined })
            }
          >
            <option value="">the colour</option>
            {effect.outputs.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      <Row
        label="Frame"
        look="segments"
        options={FRAMES}
        value={frame.value}
        onChange={(chosen) => changeView({ frame: chosen })}
      />
      <Row
        label="Behind"
        look="swatches"
        options={BACKDROPS}
        value={view.value.backdrop}
        onChange={(backdrop) => changeView({ backdrop })}
      />
    </section>
  );
}
