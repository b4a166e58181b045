/** A document in the part of an address after `#`. Version 1's links have only a name and a source. */
import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import * as v from "valibot";
import { imageUrls, newImage } from "./images.ts";
import {
  documentOf,
  imagesIn,
  isImage,
  type Content,
  type Document,
  type Image,
} from "./schema.ts";

/** The characters that images may take of a link. Mail and chat programs cut much longer ones. */
const IMAGE_ROOM = 32_000;

/** Only `data:` URLs, so that a link cannot make the page fetch anything. A file with no ending gives no type. */
const PIXELS = v.array(v.tuple([v.string(), v.pipe(v.string(), v.startsWith("data:"))]));

/** Replaces each image, or leaves it out. */
function withImages(content: Content, replace: (image: Image) => Image | undefined): Content {
  return {
    ...content,
    images: content.images.flatMap((image) => replace(image) ?? []),
    tunings: content.tunings.flatMap((tuning) => {
      const value = isImage(tuning.value) ? replace(tuning.value) : tuning.value;
      return value ? [{ ...tuning, value }] : [];
    }),
  };
}

export function linkTo({ name, content, view }: Document): { url: string; leftOut: Image[] } {
  const pixels = new Map<string, string>();
  let room = IMAGE_ROOM;
  for (const { id } of imagesIn(content)) {
    const url = imageUrls.peek().get(id);
    if (!url || pixels.has(id) || url.length > room) continue;
    pixels.set(id, url);
    room -= url.length;
  }
  const { text, ...rest } = withImages(content, (image) =>
    pixels.has(image.id) ? image : undefined,
  );
  const state = JSON.stringify({ content: rest, view, pixels: [...pixels] });
  // The source comes last, so that a link which is cut short is always seen to be.
  const fields = new URLSearchParams({
    name,
    state: compressToEncodedURIComponent(state),
    source: compressToEncodedURIComponent(text),
  });
  return {
    url: new URL(`#${fields}`, location.href).href,
    leftOut: imagesIn(content).filter(({ id }) => !pixels.has(id)),
  };
}

export function isLink(hash: string): boolean {
  return /[#&](?:name|state|source)=/.test(hash);
}

/** Throws if the link is damaged. */
export function readLink(hash: string): Document {
  const fields = new URLSearchParams(hash.slice(1));
  const name = /^[\w-]{1,60}\.fx$/.exec(fields.get("name") ?? "")?.[0] ?? "shared.fx";
  const unpack = (field: string): string =>
    v.parse(
      v.pipe(v.string(), v.nonEmpty()),
      decompressFromEncodedURIComponent(fields.get(field) ?? ""),
    );
  const state = Object(fields.has("state") ? JSON.parse(unpack("state")) : {}) as {
    pixels?: unknown;
  };
  const pixels = new Map(v.parse(PIXELS, state.pixels ?? []));
  const linked = documentOf(name, state, unpack("source"));
  // New ids, so that a link cannot stand in for an image of the reader's own.
  const content = withImages(linked.content, (image) => {
    const url = pixels.get(image.id);
    return url === undefined ? undefined : newImage(image.name, url);
  });
  return { ...linked, content };
}
