/** Effects to start from, and the user's own drafts. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { mount } from "../../web/index.ts";
import { GALLERY, discard, drafts, open, type Document } from "./documents.ts";
import { isSquare, withoutImages } from "./picture.ts";
import { compiler } from "./state.ts";
import { Button, Dialog, Icon, Prose } from "./widgets.tsx";

const BLANK = `/// Say what it shows.
effect Mine {
  param tint: color = #f0b840;
  param speed: float = 0.2 in 0..2;

  layer first { tint.rgb * fbm(uv * 4 + time * speed) }
}
`;

const EFFECTS = Object.entries(GALLERY).map(([name, text]) => ({ name, text }));

interface Thumbnail {
  readonly image?: string;
  readonly doc?: string;
}

/** By source text. */
const thumbnails = signal<ReadonlyMap<string, Thumbnail>>(new Map());
const easel = Object.assign(document.createElement("canvas"), { height: 240 });

async function drawThumbnail({ name, text }: Document): Promise<Thumbnail> {
  const { effect } = await compiler.build({ name, files: { ...GALLERY, [name]: text } }, []);
  if (!effect) return { doc: "It does not compile yet." };
  easel.width = isSquare(effect) ? easel.height : easel.height * 1.5;
  const player = mount(easel, withoutImages(effect), { time: 3, paused: true });
  player.draw();
  player.destroy();
  return { image: easel.toDataURL(), doc: effect.doc };
}

async function drawThumbnails(all: readonly Document[], stopped: AbortSignal): Promise<void> {
  for (const each of all) {
    if (stopped.aborted || thumbnails.value.has(each.text)) continue;
    const thumbnail = await drawThumbnail(each).catch(() => ({}));
    thumbnails.value = new Map(thumbnails.value).set(each.text, thumbnail);
  }
}

function Card({ name, text, onClick }: Document & { onClick: () => void }): VNode {
  const { image, doc } = thumbnails.value.get(text) ?? {};
  return (
    <button class="tile" aria-label={name} onClick={onClick}>
      <div class="thumbnail">{image && <img src={image} alt="" />}</div>
      <strong>{name.replace(/\.fx$/, "")}</strong>
      <p>
        <Prose text={doc ?? ""} />
      </p>
    </button>
  );
}

export function Gallery({ onClose }: { onClose: () => void }): VNode {
  const [own, setOwn] = useState(drafts);
  useEffect(() => {
    const closed = new AbortController();
    void drawThumbnails([...own, ...EFFECTS], closed.signal);
    return () => closed.abort();
  }, []);
  const choose = (chosen: Document, isDraft = false): void => {
    open({ ...chosen, isDraft });
    onClose();
  };
  const remove = (name: string): void => {
    if (confirm(`Delete your draft ${name}?`)) discard(name);
    setOwn(drafts());
  };
  return (
    <Dialog title="Gallery" onClose={onClose}>
      <h3 hidden={own.length === 0}>Yours</h3>
      <ul class="tiles" aria-label="Yours" hidden={own.length === 0}>
        {own.map((draft) => (
          <li key={draft.name}>
            <Card {...draft} onClick={() => choose(draft, true)} />
            <Button
              label={`Delete ${draft.name}`}
              icon="close"
              look="bare"
              onClick={() => remove(draft.name)}
            />
          </li>
        ))}
      </ul>
      <h3>Start from</h3>
      <ul class="tiles" aria-label="Start from">
        <li>
          <button class="tile" onClick={() => choose({ name: "mine.fx", text: BLANK })}>
            <div class="thumbnail new">
              <Icon name="plus" />
            </div>
            <strong>New effect</strong>
            <p>A few lines to make your own.</p>
          </button>
        </li>
        {EFFECTS.map((effect) => (
          <li key={effect.name}>
            <Card {...effect} onClick={() => choose(effect)} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
