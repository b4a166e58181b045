/** The passes of a Shadertoy export: its buffers, its cube map and its image, each after the Common tab. */
import { Refusal } from "../../../grammar/problems.ts";
import type { Source } from "../../../grammar/source.ts";
import { Names } from "../names.ts";
import { generated, type Pass, type Plan } from "../passes.ts";
import { preprocess, type Preprocessed } from "../read/preprocess.ts";
import { bindChannels, type Channels } from "./channels.ts";
import { clickPosition } from "./click.ts";
import { readExport, type Export, type Tab } from "./export-file.ts";
import type { Host, HostParameter } from "./host.ts";
import { textIn } from "./json.ts";
import {
  channelSizes,
  definitionOf,
  isDrawnByMacro,
  macroCaller,
  predefinedFor,
  shadertoyHost,
} from "./known.ts";
import { MIPMAP_FUNCTIONS } from "./mipmaps.ts";
import { STOCK_FUNCTIONS } from "./stock.ts";
import { THREE_FUNCTIONS } from "./three.ts";
import { FACES_CALLER, FACE_SIZE, VIEW_FUNCTIONS } from "./views.ts";

const PREDEFINED = predefinedFor(generated("mainImage"));
const LICENCE = /(?:\/\/|\/\*|^\s*\*?)[ \t]*(.*\b(?:licen[sc]ed?|CC0|CC[- ]BY|public domain)\b.*)/i;
const LONGEST_LINE = 300;

export function exportPlan(file: Source): Plan {
  const shader = readExport(file);
  const common = shader.tabs.flatMap(({ kind, source }) => (kind === "common" ? [source] : []));
  const drawn = shader.tabs.filter(({ kind }) => kind !== "common" && kind !== "sound");
  const code = new Map(drawn.map((tab) => [tab, readTab(tab, common)]));
  const tokens = new Map([...code].map(([tab, { fragment }]) => [tab, fragment.tokens]));
  const channels = bindChannels(tokens, new Names([...tokens.values()].flat()));

  const addedAfter = (tab?: Tab): Pass[] =>
    (channels.added.get(tab) ?? []).map(({ target, code: text }) => ({
      fragment: preprocess([generated(text)], {}),
      host: hostFor(undefined, channels),
      entry: "mainImage",
      target,
    }));
  const passes = drawn.flatMap((tab, i): Pass[] => [
    {
      ...code.get(tab)!,
      host: hostFor(tab, channels),
      target: channels.targets.get(tab),
      heading: drawn.length > 1 ? tab.name : undefined,
      suffix: tab.name.replace(/^Buffer | /, ""),
      repeats: i > 0 ? common : [],
    },
    ...addedAfter(tab),
  ]);
  const silent = shader.tabs
    .filter(({ kind }) => kind === "sound")
    .map(({ source }) => ({
      code: "stand-in" as const,
      span: { source, start: 0, end: 0 },
      message: "an effect makes no sound, so the Sound tab is left out",
      warning: true,
    }));
  return {
    passes: [...addedAfter(), ...passes],
    title: shader.title,
    credit: creditOf(shader),
    warnings: [...channels.warnings, ...silent],
  };
}

function readTab(
  { kind, name, source }: Tab,
  common: readonly Source[],
): { fragment: Preprocessed; entry: string } {
  const read = (...callers: string[]): Preprocessed =>
    preprocess([PREDEFINED, ...common, source, ...callers.map((text) => ({ ...source, text }))], {
      isWhole: true,
    });
  const wanted = kind === "cubemap" ? "mainCubemap" : "mainImage";
  const fragment = kind === "cubemap" ? read(FACES_CALLER) : read();
  if (isDrawnByMacro(fragment, wanted))
    return { fragment: read(macroCaller(kind !== "image")), entry: "main" };
  if (definitionOf("void", wanted, fragment.tokens)) return { fragment, entry: "mainImage" };
  const span = { source, start: 0, end: 0 };
  throw new Refusal("no-effect", span, `the ${name} tab has no \`${wanted}\``);
}

function hostFor(tab: Tab | undefined, { textures, bound, targets, click }: Channels): Host {
  const base = shadertoyHost();
  const channels = (tab && bound.get(tab)) ?? [];
  const channelNamed = (name: string): HostParameter | undefined =>
    channels.find((channel) => channel.name === name);
  const pictureSized = new Set<string | undefined>(
    targets.values().flatMap(({ texture, extent }) => (extent ? [] : [texture.name])),
  );
  const sizes = channelSizes((name) => {
    const channel = channelNamed(name);
    if (!channel) return "vec3(0.)";
    // Asking a texture its size is slow, and a Buffer tab's is the picture's.
    if (tab?.kind !== "cubemap" && pictureSized.has(channel.alias)) return "vec3(resolution, 1.)";
    return channel.view?.resolution;
  });
  const lookups = channels.flatMap(({ view }) =>
    Object.entries(view?.lookups ?? {}).map(
      ([lookup, text]) => [lookup + view!.name, text] as const,
    ),
  );
  const face = {
    iResolution: `vec3(${FACE_SIZE}., ${FACE_SIZE}., 1.)`,
    gl_FragCoord: `vec4(mod(pixel, ${FACE_SIZE}.), .5, 1.)`,
  };
  return {
    name: base.name,
    knowsChannels: true,
    values: { ...base.values, iChannelResolution: sizes, ...(tab?.kind === "cubemap" && face) },
    parameters: [
      ...base.parameters.filter(({ name }) => !channelNamed(name)),
      ...textures,
      ...channels,
    ],
    functions: {
      ...base.functions,
      ...STOCK_FUNCTIONS,
      ...VIEW_FUNCTIONS,
      ...MIPMAP_FUNCTIONS,
      ...(click && { clickPosition: clickPosition(click) }),
      decodeSrgb: THREE_FUNCTIONS["decodeSrgb"]!,
      ...Object.fromEntries(lookups),
    },
  };
}

function creditOf({ id, title, author, tabs }: Export): string[] {
  const stated = tabs
    .toReversed()
    .flatMap(({ source }) => source.text.split(/[\r\n]/))
    .map((line) => line.length < LONGEST_LINE && LICENCE.exec(line)?.[1])
    .find(Boolean);
  return [
    [title && `"${title}"`, author && `by ${author}`].filter(Boolean).join(" "),
    /^\w+$/.test(id) ? `https://www.shadertoy.com/view/${id}` : "",
    stated
      ? textIn(stated.replace(/^[/*\s]+|\*\/.*/g, ""))
      : "Its code states no licence. Shadertoy's default is CC BY-NC-SA 3.0.",
  ].filter(Boolean);
}
