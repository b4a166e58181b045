/** Reads a Shadertoy export: the JSON of the site's Export button, of its API, or of its browser plug-in. */
import { Refusal } from "../../../grammar/problems.ts";
import type { Source, Span } from "../../../grammar/source.ts";
import { fieldsOf, recordsIn, textIn, type Fields } from "./json.ts";

/** What one of a tab's four channels reads. */
export interface Channel {
  readonly index: number;
  /** Such as `buffer`, `texture`, `cubemap`, `volume`, `keyboard`, `music` or `video`. */
  readonly kind: string;
  readonly id: string;
  readonly path: string;
  readonly filter: string;
  readonly repeats: boolean;
  /** The image is the right way up. Shadertoy calls that flipped. */
  readonly isUpright: boolean;
  readonly isSrgb: boolean;
}

export interface Tab {
  /** `image`, `common`, `buffer`, `cubemap` or `sound`. */
  readonly kind: string;
  /** Such as `Buffer A`. */
  readonly name: string;
  /** Its code, under a name that says which tab it is. */
  readonly source: Source;
  /** The `id` of the channels that read it. */
  readonly output: string | undefined;
  readonly channels: readonly Channel[];
}

export interface Export {
  readonly id: string;
  readonly title: string;
  readonly author: string;
  /** In the order in which they are drawn. */
  readonly tabs: readonly Tab[];
}

const TAB_ORDER = ["common", "sound", "buffer", "cubemap", "image"];
const TAB_NAMES = ["Common", "Sound", "Buffer", "Cube A", "Image"];
const MOST_TABS = 8;
const LISTED = 5;

/** No GLSL starts with a bracket. A backtick is left to the GLSL reader, which has words for it. */
export function isExport({ name, text }: Source): boolean {
  if (/^\s*`/.test(text)) return false;
  return /\.json$/i.test(name) || /^\s*[[{]/.test(text);
}

export function readExport(source: Source): Export {
  const span = { source: { name: source.name, text: "" }, start: 0, end: 0 };
  const shader = onlyShader(parseJson(source, span), span);
  const passes = recordsIn(shader["renderpass"]);
  if (passes.length > MOST_TABS)
    throw new Refusal("limit", span, `a Shadertoy export has at most ${MOST_TABS} tabs`);
  let buffers = 0;
  const tabs = passes.map((pass): Tab => {
    const kind = textIn(pass["type"]) || "image";
    if (!TAB_ORDER.includes(kind) || typeof pass["code"] !== "string")
      throw new Refusal("syntax", span, "each tab of an export needs a known `type`, and `code`");
    let name = TAB_NAMES[TAB_ORDER.indexOf(kind)]!;
    if (kind === "buffer")
      name += ` ${/ ([A-D])$/.exec(textIn(pass["name"]))?.[1] ?? "ABCDEFGH"[buffers++]}`;
    const [output] = recordsIn(pass["outputs"]);
    return {
      kind,
      name,
      source: { name: `${source.name} (${name})`, text: pass["code"] },
      output: output && textIn(output["id"]),
      channels: recordsIn(pass["inputs"]).map(channelOf),
    };
  });
  const twice = tabs.find(({ name }, i) => tabs.findIndex((tab) => tab.name === name) < i);
  if (twice) throw new Refusal("syntax", span, `this export has two ${twice.name} tabs`);
  if (!tabs.some(({ kind }) => kind === "image"))
    throw new Refusal("no-effect", span, "this export has no Image tab, so it draws no picture");
  const rank = ({ kind }: Tab): number => TAB_ORDER.indexOf(kind);
  const info = fieldsOf(shader["info"]);
  return {
    id: textIn(info["id"]),
    title: textIn(info["name"]),
    author: textIn(info["username"]),
    tabs: tabs.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name)),
  };
}

function parseJson({ text }: Source, span: Span): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    throw new Refusal("syntax", span, `this is not JSON: ${(error as Error).message}`);
  }
}

function onlyShader(json: unknown, span: Span): Fields {
  const shaders = recordsIn([fieldsOf(json)["shaders"] ?? json].flat())
    .map((entry) => fieldsOf(entry["Shader"] ?? entry))
    .filter((shader) => Array.isArray(shader["renderpass"]));
  if (shaders.length === 1) return shaders[0]!;
  if (shaders.length === 0)
    throw new Refusal("syntax", span, "this JSON is no Shadertoy export: it has no `renderpass`");
  const titles = shaders
    .slice(0, LISTED)
    .map((shader) => JSON.stringify(textIn(fieldsOf(shader["info"])["name"]).slice(0, 60)));
  const list = `${titles.join(", ")}${shaders.length > LISTED ? " and more" : ""}`;
  const first = Array.isArray(json) ? ".[0]" : ".shaders[0]";
  const hint = `give each a file of its own: \`jq '${first}'\` prints the first`;
  const message = `this file holds ${shaders.length} shaders, and an effect is one: ${list}`;
  throw new Refusal("unsupported", span, message, { hint });
}

function channelOf(input: Fields): Channel {
  const sampler = fieldsOf(input["sampler"]);
  return {
    index: Number(input["channel"]),
    kind: textIn(input["type"] ?? input["ctype"]),
    id: textIn(input["id"]),
    path: textIn(input["filepath"] ?? input["src"]),
    filter: textIn(sampler["filter"]) || "linear",
    repeats: sampler["wrap"] === "repeat",
    isUpright: textIn(sampler["vflip"]) !== "false",
    isSrgb: textIn(sampler["srgb"]) === "true",
  };
}
