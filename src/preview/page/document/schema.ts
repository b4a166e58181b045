/**
 * A document: all that an artist makes on the page. It is plain JSON, and the same schemas read it
 * from storage and from links. To extend it, add a field with a fallback: older documents then
 * open with that, and a damaged field costs no other.
 */
import * as v from "valibot";
import { SHAPES } from "../../../../grammar/effect.ts";
import { FRAMES } from "../../../../targets/scene.ts";
import { HOME } from "../../../web/orbit.ts";

const NUMBER = v.pipe(v.number(), v.finite());
const NUMBERS = v.pipe(v.array(NUMBER), v.readonly());
const PAIR = v.pipe(v.tuple([NUMBER, NUMBER]), v.readonly());

/** A dropped image. Its name is a file's, with no folder; `images.ts` has its pixels by `id`. */
const IMAGE = v.object({ name: v.pipe(v.string(), v.regex(/^[^"/\\\r\n]+$/)), id: v.string() });

const TUNING = v.object({
  name: v.string(),
  value: v.union([NUMBERS, IMAGE]),
  /** The parameter as it was declared when it was tuned. Version 1 did not record that. */
  over: v.optional(
    v.object({
      kind: v.string(),
      value: NUMBERS,
      path: v.optional(v.string()),
      options: v.optional(v.pipe(v.array(v.string()), v.readonly())),
    }),
  ),
});

/** What undo goes back through, and what makes a draft. */
const CONTENT = v.object({
  /** In a preview it is empty, since the file holds the source. */
  text: v.fallback(v.string(), ""),
  tunings: v.fallback(v.array(TUNING), []),
  /** The images that the source names as defaults. */
  images: v.fallback(v.array(IMAGE), []),
  hidden: v.fallback(v.array(v.string()), []),
  solo: v.fallback(v.optional(v.string()), undefined),
});

export const BACKDROPS = ["checkerboard", "black", "white"] as const;
export const SHAPE_CHOICES = [...SHAPES, "model"] as const;

/** How the content is looked at. It is kept with the content, but is no step to undo. */
export const VIEW = v.object({
  /** Left unset, it follows the user's wish for reduced motion. */
  paused: v.fallback(v.optional(v.boolean()), undefined),
  /** Where the clock was last stopped or put. */
  time: v.fallback(NUMBER, 0),
  /** What carries it. Left unset, that is the effect's own, or the plane, or for a surface `shape`, which older pages wrote. */
  on: v.fallback(v.optional(v.picklist(SHAPE_CHOICES)), undefined),
  shape: v.fallback(v.picklist(["sphere", "plane"]), "sphere"),
  /** Whether an effect that reads the scene has the stage's floor and objects round it. */
  scenery: v.fallback(v.boolean(), true),
  environment: v.fallback(v.boolean(), true),
  /** The `output` to show, in place of the colour. */
  output: v.fallback(v.optional(v.string()), undefined),
  orbit: v.fallback(v.object({ turn: PAIR, zoom: NUMBER, light: PAIR }), HOME),
  /** Left unset, it follows the effect. */
  frame: v.fallback(v.optional(v.picklist(FRAMES)), undefined),
  backdrop: v.fallback(v.picklist(BACKDROPS), "checkerboard"),
});

export type Image = Readonly<v.InferOutput<typeof IMAGE>>;
export type Tuning = Readonly<v.InferOutput<typeof TUNING>>;
export type Value = Tuning["value"];
export type Content = Readonly<v.InferOutput<typeof CONTENT>>;
export type View = Readonly<v.InferOutput<typeof VIEW>>;

export interface Document {
  readonly name: string;
  readonly content: Content;
  readonly view: View;
}

/** Fills in whatever `stored` lacks or has wrong. `text` replaces the stored text. */
export function documentOf(name: string, stored?: unknown, text?: string): Document {
  const { content, view } = Object(stored) as Record<string, unknown>;
  return {
    name,
    content: v.parse(CONTENT, { ...Object(content), ...(text !== undefined && { text }) }),
    view: v.parse(VIEW, Object(view)),
  };
}

export function isImage(value: Value | undefined): value is Image {
  return value !== undefined && "id" in value;
}

export function imagesIn({ tunings, images }: Content): Image[] {
  return [...images, ...tunings.map(({ value }) => value).filter(isImage)];
}

/** The same for equal contents, whatever the order of their fields. */
export function fingerprint(content: Content): string {
  return JSON.stringify(v.parse(CONTENT, content));
}
