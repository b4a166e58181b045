/** Effects to start from, and the user's own drafts. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { GALLERY } from "../../../effects/index.ts";
import type { Shape } from "../../../grammar/effect.ts";
import { HOME } from "../../web/orbit.ts";
import { mount, type Effect, type Kinds, type MountOptions } from "../../web/whole.ts";
import { backdropFor, flattened } from "./backdrop.ts";
import { buildShown, compiler } from "./build.ts";
import { draftNames, readDraft } from "./document/drafts.ts";
import { synchronizeImages } from "./document/images.ts";
import { documentOf, fingerprint, imagesIn, type Document } from "./document/schema.ts";
import { isEndless } from "./endless.ts";
import { meshFor, withMeshAttributes } from "./meshes.ts";
import { valuesOf, withoutImages } from "./picture.ts";
import { discard, openDraft, openExample } from "./playground.ts";
import { besideGallery } from "./sources.ts";
import { showsBackdrop } from "./staging.ts";
import { viewpointOf } from "./viewpoint.ts";
import { hasHung } from "./watchdog.ts";
import { Button, Dialog, Icon, Prose } from "./widgets.tsx";

const BLANK = `/// Say what it shows.
effect Mine {
  param tint: color = #f0b840;
  param speed: float = 0.2 in 0..2;

  layer first { tint.rgb * fbm(uv * 4 + time * speed) }
}
`;

/** The sequins' defaults are for a sphere, but they show best on the cloth. */
const SHOWN_ON: Readonly<Record<string, Shape>> = { "sequins.fx": "cloth" };

const EFFECTS = Object.entries(GALLERY).map(([name, text]) =>
  documentOf(name, { view: { on: SHOWN_ON[name] } }, text),
);

/** The moment that a draft's thumbnail shows. */
const TIME = 1.5;

interface Thumbnail {
  readonly image?: string;
  readonly doc?: string;
}

/** The drafts', by the fingerprint of the content. */
const thumbnails = signal<ReadonlyMap<string, Thumbnail>>(new Map());
/** Those of `EFFECTS`. */
const docs = signal<readonly (string | undefined)[]>([]);
const thumbnailCanvas = Object.assign(document.createElement("canvas"), {
  width: 256,
  height: 256,
});

function drafts(): Document[] {
  return draftNames().flatMap((name) => readDraft(name) ?? []);
}

async function paint(effect: Effect, options: MountOptions<Kinds>): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const player = mount(thumbnailCanvas, effect, {
    ...options,
    time: TIME,
    paused: true,
    onDraw: (shown) => shown === TIME && resolve(shown),
    onError: reject,
  });
  // A canvas outside the page is drawn only on request, and not before its images have loaded.
  const timer = setInterval(() => player.draw(), 10);
  try {
    await promise;
  } finally {
    clearInterval(timer);
    player.destroy();
  }
}

async function drawThumbnail({ name, content, view }: Document): Promise<Thumbnail> {
  const from = besideGallery(name, content.text);
  const { built } = await compiler.build(from, []);
  const staged = built && (await buildShown(from, built, { content, view }));
  if (!staged) return { doc: "It does not compile yet." };
  await synchronizeImages(imagesIn(content));
  const on = meshFor(staged.staging);
  const [effect, values] = [
    withMeshAttributes(on, withoutImages(staged.effect)),
    valuesOf(built.parameters, content),
  ];
  if (hasHung(name) || isEndless(effect, values, TIME))
    return { doc: "It may never finish drawing." };
  const { uniforms, valuesFor } = viewpointOf(HOME, staged.staging.on, [
    thumbnailCanvas.width,
    thumbnailCanvas.height,
  ]);
  const backdrop = showsBackdrop(staged.staging) && (await backdropFor(staged.staging));
  if (backdrop) await paint(backdrop, { values: valuesFor(backdrop) });
  const behind = backdrop && flattened(thumbnailCanvas, "normal", "transparent");
  await paint(effect, { on, uniforms, values: { ...values, ...valuesFor(effect) } });
  return {
    image: (behind
      ? flattened(thumbnailCanvas, effect.blend, behind)
      : thumbnailCanvas
    ).toDataURL(),
    doc: effect.doc,
  };
}

async function drawThumbnails(all: readonly Document[], stopped: AbortSignal): Promise<void> {
  for (const each of all) {
    const key = fingerprint(each.content);
    if (stopped.aborted || thumbnails.value.has(key)) continue;
    const thumbnail = await drawThumbnail(each).catch(() => ({}));
    thumbnails.value = new Map(thumbnails.value).set(key, thumbnail);
  }
}

interface CardProps extends Thumbnail {
  readonly name: string;
  /** Its picture is in `gallery.css`. */
  readonly isShipped?: boolean;
  readonly onClick: () => void;
}

function Card({ name, image, doc, isShipped, onClick }: CardProps): VNode {
  return (
    <button class="tile" aria-label={name} onClick={onClick}>
      <div class="thumbnail" data-shipped={isShipped && name}>
        {image && <img src={image} alt="" />}
      </div>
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
    if (docs.peek().length === 0)
      void compiler.docsOf(Object.values(GALLERY)).then((all) => (docs.value = all));
    void drawThumbnails(own, closed.signal);
    return () => closed.abort();
  }, []);
  const closeIf = (opened: boolean): void => (opened ? onClose() : undefined);
  const remove = (name: string): void => {
    if (confirm(`Delete your draft ${name}?`)) discard(name);
    setOwn(drafts());
  };
  return (
    <Dialog title="Gallery" onClose={onClose}>
      <link rel="stylesheet" href="gallery.css" />
      <h3 hidden={own.length === 0}>Yours</h3>
      <ul class="tiles" aria-label="Yours" hidden={own.length === 0}>
        {own.map((draft) => (
          <li key={draft.name}>
            <Card
              name={draft.name}
              {...thumbnails.value.get(fingerprint(draft.content))}
              onClick={() => closeIf(openDraft(draft.name))}
            />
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
          <button
            class="tile"
            onClick={() => closeIf(openExample(documentOf("mine.fx", {}, BLANK)))}
          >
            <div class="thumbnail new">
              <Icon name="plus" />
            </div>
            <strong>New effect</strong>
            <p>A few lines to make your own.</p>
          </button>
        </li>
        {EFFECTS.map((effect, i) => (
          <li key={effect.name}>
            <Card
              name={effect.name}
              isShipped
              doc={docs.value[i]}
              onClick={() => closeIf(openExample(effect))}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
