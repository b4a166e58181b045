/** Decides what each channel of a Shadertoy export reads: a buffer or a parameter, and through which view. */
import { camelCase } from "../../../grammar/names.ts";
import type { Problem } from "../../../grammar/problems.ts";
import { TEXTURE } from "../../../grammar/types.ts";
import { cached } from "../../ir/cache.ts";
import type { Names } from "../names.ts";
import type { Target } from "../passes.ts";
import type { Token } from "../read/tokens.ts";
import { clickCode, readsClick } from "./click.ts";
import type { Channel, Tab } from "./export-file.ts";
import type { HostParameter } from "./host.ts";
import { FIRST_LEVELS, extentOfLevels, levelsCode, mipmappedView } from "./mipmaps.ts";
import { VOLUME_SIZE, stockOf, volumeTexel, type Stock } from "./stock.ts";
import {
  FACE_SIZE,
  MIRRORED_CUBE,
  facesView,
  flatView,
  isGiven,
  volumeView,
  type View,
} from "./views.ts";

/** A channel that its tab's code names. */
interface Use {
  readonly tab: Tab;
  readonly channel: Channel;
  readonly token: Token;
  /** False if it is only read texel by texel, so that its filter and wrap do not matter. */
  readonly isSampled: boolean;
}

/** A buffer that the importer writes, such as noise which stands in for an image until the user gives one. */
interface AddedPass {
  readonly target: Target;
  readonly code: string;
}

export interface Channels {
  /** Every buffer and texture, under its own name. */
  readonly textures: HostParameter[];
  /** For each tab, its channels. */
  readonly bound: Map<Tab, HostParameter[]>;
  readonly targets: Map<Tab, Target>;
  /** Each is drawn right after its tab, and those of no tab come first. */
  readonly added: Map<Tab | undefined, AddedPass[]>;
  /** The buffer that remembers where a drag began. */
  click?: string;
  readonly warnings: Problem[];
}

const LIVE_INPUTS: ReadonlyMap<string, string> = new Map([
  ["keyboard", "keyboard"],
  ["music", "sound"],
  ["musicstream", "sound"],
  ["mic", "microphone"],
  ["video", "video"],
  ["webcam", "webcam"],
]);

/** `code` has each tab that is drawn, with its tokens. */
export function bindChannels(code: ReadonlyMap<Tab, readonly Token[]>, names: Names): Channels {
  const tabs = [...code.keys()];
  const all: Channels = {
    textures: [],
    bound: new Map(),
    targets: new Map(),
    added: new Map(),
    warnings: [],
  };
  const uses = [...code].flatMap(([tab, tokens]) => usesIn(tab, tokens));
  const bySource = Map.groupBy(uses, ({ channel }) => {
    const live = LIVE_INPUTS.get(channel.kind);
    const isOne = live && live !== "video" && live !== "sound";
    return drawerOf(channel, tabs) ?? (isOne ? live : `${channel.kind} ${channel.path}`);
  });
  for (const tab of tabs)
    if (tab.kind !== "image") bindBuffer(tab, bySource.get(tab) ?? [], all, names);
  for (const [source, readers] of bySource)
    if (typeof source === "string") bindImage(readers, all, names);
  const hasBuffers = tabs.length > 1;
  if ([...code.values()].some((tokens) => readsClick(tokens, hasBuffers))) {
    all.click = names.fresh("click");
    const extent = { scale: [0, 0], size: [1, 1] } as const;
    addPass(all.click, { extent, options: ["nearest"], code: clickCode(all.click) }, all);
  }
  return all;
}

function usesIn(tab: Tab, tokens: readonly Token[]): Use[] {
  return [0, 1, 2, 3].flatMap((index) => {
    const channel = tab.channels.findLast((one) => one.index === index);
    const named = (name: string): number[] =>
      tokens.flatMap(({ text }, i) => (text === name ? [i] : []));
    const places = named(`iChannel${index}`);
    const sizes = named("iChannelResolution").filter(
      (i) => tokens[i + 2]?.kind !== "number" || tokens[i + 2]!.text === String(index),
    );
    const token = tokens[places[0] ?? sizes[0] ?? -1];
    // A texel of a smaller level is read by sampling it.
    const isSampled =
      (channel?.kind === "buffer" && channel.filter === "mipmap") ||
      places.some((i) => !/^tex(?:elFetch|tureSize)/.test(tokens[i - 2]?.text ?? ""));
    return channel && token ? [{ tab, channel, token, isSampled }] : [];
  });
}

function drawerOf({ kind, id, path }: Channel, tabs: readonly Tab[]): Tab | undefined {
  const letter = "ABCD"[Number(/previz\/buffer0(\d)/.exec(path)?.[1])];
  const own = tabs.filter((tab) => tab.kind === kind);
  if (kind === "cubemap" && path.includes("previz/cubemap")) return own[0];
  return own.find((tab) => tab.output === id) ?? own.find((tab) => tab.name === `Buffer ${letter}`);
}

/** The texture takes the sampling from which each reader's can be had. */
function samplingFor(readers: readonly Use[]): { repeats: boolean; isNearest: boolean } {
  const sampled = readers.filter(({ isSampled }) => isSampled).map(({ channel }) => channel);
  return {
    repeats: sampled.some(({ repeats }) => repeats),
    isNearest: sampled.length > 0 && sampled.every(({ filter }) => filter === "nearest"),
  };
}

function addTexture(name: string, parts: Partial<HostParameter>, all: Channels): HostParameter {
  const texture = { name, type: TEXTURE, value: [0], optional: true, ...parts };
  all.textures.push(texture);
  return texture;
}

function bind(
  { tab, channel }: Use,
  texture: HostParameter,
  view: View | undefined,
  all: Channels,
): void {
  const name = `iChannel${channel.index}`;
  cached(all.bound, tab, () => []).push({ ...texture, name, alias: texture.name, view });
}

function optionsOf(options: Readonly<Record<string, boolean>>): string[] {
  return Object.keys(options).filter((option) => options[option]);
}

function bindBuffer(tab: Tab, readers: readonly Use[], all: Channels, names: Names): void {
  const isCube = tab.kind === "cubemap";
  const { repeats, isNearest } = samplingFor(isCube ? [] : readers);
  const options = optionsOf({ repeat: repeats, nearest: isNearest });
  const texture = addTexture(names.fresh(camelCase(tab.name)), { isBuffer: true, options }, all);
  const extent = isCube
    ? ({ scale: [0, 0], size: [3 * FACE_SIZE, 2 * FACE_SIZE] } as const)
    : undefined;
  all.targets.set(tab, { texture, extent, persists: true });
  let holders: string[] | undefined;
  for (const use of readers) {
    const { channel, isSampled } = use;
    const clamps = isSampled && repeats && !channel.repeats;
    if (!isCube && channel.filter === "mipmap") {
      holders ??= addMipmaps(tab, texture.name, all, names);
      bind(use, texture, mipmappedView(texture.name, holders, { ...channel, clamps }), all);
      continue;
    }
    const flat = flatView({
      Flipped: false,
      Clamped: clamps,
      Nearest: isSampled && !isNearest && channel.filter === "nearest",
      Sharp: false,
      Red: false,
      Linear: false,
    });
    bind(use, texture, isCube ? facesView(channel.filter === "nearest") : flat, all);
  }
}

/** An image that channels read, and the texture that takes its place. */
interface Image {
  readonly readers: readonly Use[];
  readonly stock: Stock | undefined;
  /** The texture's name. */
  readonly name: string;
  /** As messages call the image. */
  readonly title: string;
  /** As hints give the option that sets the texture. */
  readonly option: string;
}

/** Says what the image's first channel is, and what becomes of it. */
function warn({ readers: [first] }: Image, what: string, hint: string, all: Channels): void {
  const { channel, tab, token } = first!;
  const message = `\`iChannel${channel.index}\` of ${tab.name} is ${what}`;
  all.warnings.push({ code: "stand-in", span: token, message, hint, warning: true });
}

function bindImage(readers: readonly Use[], all: Channels, names: Names): void {
  const { channel } = readers[0]!;
  const { kind, path, index } = channel;
  const stock = stockOf(channel);
  const name = names.fresh(camelCase(stock?.title ?? LIVE_INPUTS.get(kind) ?? `channel${index}`));
  const title = stock ? `Shadertoy's "${stock.title}"` : `the image ${path}`;
  const image = { readers, stock, name, title, option: `\`--set ${name}=FILE\`` };
  if (kind === "volume") bindVolume(image, all, names);
  else if (kind === "cubemap") bindCubeMap(image, all);
  else bindFlatImage(image, all, names);
}

function bindVolume(image: Image, all: Channels, names: Names): void {
  const { readers, stock, name, title, option } = image;
  const hint = `for the same numbers, stack its slices from the bottom of an image ${VOLUME_SIZE} wide, and give that with ${option}`;
  warn(image, `${title}, for which other noise stands in`, hint, all);
  const doc = `${title}, with its slices one above the other. Noise stands in for it.`;
  addTexture(name, { options: ["data"], doc }, all);

  const [size, rows] = [VOLUME_SIZE, VOLUME_SIZE + 1];
  const at = `vec2(floor(p.x), mod(mod(floor(p.y), ${rows}.), ${size}.) + ${size}. * floor(p.y / ${rows}.))`;
  const given = `texelFetch(${name}, ivec2(at), 0)`;
  const texel = `${isGiven(name)} ? ${stock?.isRed ? `vec4(${given}.r, 0., 0., 1.)` : given} : ${volumeTexel(stock)}`;
  const buffer = names.fresh(`${name}Slices`);
  const slices = addStandIn(buffer, [size, size * rows], ["repeat"], at, texel, all);
  for (const use of readers)
    bind(use, slices, volumeView(use.channel.repeats, use.channel.filter === "nearest"), all);
}

function bindCubeMap(image: Image, all: Channels): void {
  const { readers, stock, name, title, option } = image;
  const which = stock ? `"${stock.title}"` : readers[0]!.channel.path;
  const hint = `give an equirectangular panorama with ${option}`;
  warn(image, `the cube map ${which}, and is black until it has an image`, hint, all);
  const doc = `An equirectangular panorama, in place of ${title}.`;
  const texture = addTexture(name, { doc }, all);
  for (const use of readers)
    bind(use, texture, use.channel.isUpright ? MIRRORED_CUBE : undefined, all);
}

function bindFlatImage(image: Image, all: Channels, names: Names): void {
  const { readers, stock, name, title, option } = image;
  const { kind } = readers[0]!.channel;
  const live = LIVE_INPUTS.get(kind);
  const noise = stock?.standIn;
  if (live || kind === "buffer") {
    const what = live ? `a ${live} input` : "a buffer that has no tab";
    const hint = `a page can set \`${name}\`, and ${option} gives it an image`;
    warn(image, `${what}, which becomes a blank texture`, hint, all);
  } else if (noise) {
    const hint = `for the same numbers, save that image and give it with ${option}`;
    warn(image, `${title}, for which a generated pattern stands in`, hint, all);
  } else {
    const hint = `save that image, or choose another, and give it with ${option}`;
    warn(image, `${title}, and is black until it has an image`, hint, all);
  }

  const { repeats, isNearest } = samplingFor(readers);
  const isData = noise !== undefined || (live !== undefined && !/video|webcam/.test(live));
  const options = optionsOf({ clamp: !repeats, nearest: isNearest, data: isData });
  const doc = live ? `Shadertoy's ${live} input.` : `In place of ${title}.`;
  const texture = addTexture(name, { options, doc }, all);
  let standIn: string | undefined;
  if (noise) {
    standIn = names.fresh(`${name}StandIn`);
    const sampling = optionsOf({ repeat: repeats, nearest: isNearest });
    addStandIn(standIn, [noise.size, noise.size], sampling, "floor(p)", noise.texel, all);
  }
  for (const use of readers) {
    const { channel, isSampled } = use;
    const differences = {
      Flipped: !channel.isUpright && (!live || !isData),
      Clamped: isSampled && repeats && !channel.repeats,
      Nearest: isSampled && !isNearest && channel.filter === "nearest",
      Sharp: isSampled && channel.filter === "linear",
      Red: stock?.isRed ?? false,
      Linear: channel.isSrgb,
    };
    bind(use, texture, flatView(differences, standIn), all);
  }
}

/** `at` is GLSL for a texel's place, from the pixel `p`. */
function addStandIn(
  name: string,
  size: readonly [number, number],
  options: readonly string[],
  at: string,
  texel: string,
  all: Channels,
): HostParameter {
  const code = `void mainImage(out vec4 stored, vec2 p) { vec2 at = ${at}; stored = ${texel}; }`;
  return addPass(name, { extent: { scale: [0, 0], size }, options, code }, all);
}

/** Gives the names of the buffers that hold them. */
function addMipmaps(after: Tab, buffer: string, all: Channels, names: Names): string[] {
  const holders = FIRST_LEVELS.map((first) => names.fresh(`${buffer}From${first + 1}`));
  for (const [i, first] of FIRST_LEVELS.entries()) {
    const code = levelsCode(buffer, holders[i - 1] ?? buffer, first);
    addPass(holders[i]!, { extent: extentOfLevels(first), options: ["nearest"], code, after }, all);
  }
  return holders;
}

interface PassParts extends Pick<Target, "extent"> {
  readonly options: readonly string[];
  readonly code: string;
  readonly after?: Tab;
}

function addPass(
  name: string,
  { extent, options, code, after }: PassParts,
  all: Channels,
): HostParameter {
  const texture = addTexture(name, { isBuffer: true, options }, all);
  cached(all.added, after, () => []).push({ target: { texture, extent }, code });
  return texture;
}
