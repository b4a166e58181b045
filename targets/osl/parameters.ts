/** The shader's parameters, with the metadata from which a host makes its controls. */
import { plainFileOf } from "../../grammar/effect.ts";
import { partName, wordsOf } from "../shader-names.ts";
import type { Job } from "../target.ts";
import type { NamedOutput, NamedParameter, ParameterUse } from "../host.ts";
import { comment, indent, oneLine, type Lines } from "../text.ts";
import { OSL } from "./dialect.ts";

export interface Socket {
  readonly type: string;
  readonly name: string;
  readonly value: string;
  readonly label: string;
  readonly help: string;
  /** The heading that it stands under. */
  readonly page?: string | undefined;
  readonly widget?: string;
  /** The choices of a `mapper` widget. */
  readonly options?: string;
  readonly range?: readonly [number, number] | undefined;
  /** A comment for readers of the code. */
  readonly remark?: string | undefined;
  /** A primitive variable of the same name gives its value. */
  readonly isOnGeometry?: boolean;
}

/** Two question marks could start a trigraph, so they go in separate literals. */
function quoted(text: string): string {
  return `"${text.replaceAll(/["\\]/g, "\\$&").replaceAll(/\?(?=\?)/g, '?" "')}"`;
}

export function triple(type: string, values: readonly number[]): string {
  return `${type}(${[0, 1, 2].map((i) => OSL.number(values[i] ?? 0, "float")).join(", ")})`;
}

export function spellPiece(
  { kind, identifier }: Pick<NamedParameter, "kind" | "identifier">,
  piece: number,
  identifiers: ReadonlySet<string>,
): string {
  if (kind === "vec2") return `${identifier}[${piece}]`;
  return piece === 0
    ? identifier
    : partName(identifier, kind === "color" ? "alpha" : "w", identifiers);
}

export function spellParameter({ parameter, piece, identifiers }: ParameterUse): string {
  return spellPiece(parameter, piece, identifiers);
}

/** A socket for a parameter, and one more for a fourth number. A vec2 is a `vector` whose z is unused. */
export function socketsOf(
  parameter: NamedParameter,
  identifiers: ReadonlySet<string>,
  job: Job,
): Socket[] {
  const { identifier: name, kind, doc, path, range, options, hdr } = parameter;
  const value = kind === "color" ? job.toLinear(parameter.value) : parameter.value;
  const label = wordsOf(parameter.name).join(" ");
  const common = { name, label, help: doc, page: parameter.group, range, remark: parameter.remark };
  if (kind === "texture") {
    const file = path ? job.locate(path) : plainFileOf(parameter);
    return [{ ...common, type: "string", value: quoted(file), widget: "filename" }];
  }
  if (kind === "bool")
    return [{ ...common, type: "int", value: `${value[0]}`, widget: "checkBox" }];
  if (options) {
    const choices = options.map((member, i) => `${wordsOf(member).join(" ")}:${i}`).join("|");
    return [{ ...common, type: "int", value: `${value[0]}`, widget: "mapper", options: choices }];
  }
  if (kind === "int") return [{ ...common, type: "int", value: OSL.number(value[0]!, "int") }];
  if (kind === "float")
    return [{ ...common, type: "float", value: OSL.number(value[0]!, "float") }];
  const [type, last] = kind === "color" ? ["color", "alpha"] : ["vector", "w"];
  // OSL has no metadata for an HDR colour, and sets no limit on any.
  const help = hdr ? `${doc} HDR: it may go past 1.`.trim() : doc;
  const first = { ...common, type, help, value: triple(type, value) };
  if (value.length < 4) return [first];
  const fourth = {
    ...common,
    type: "float",
    name: spellPiece(parameter, 1, identifiers),
    value: OSL.number(value[3]!, "float"),
    label: `${label} ${wordsOf(last).join(" ")}`,
    range: kind === "color" ? ([0, 1] as const) : range,
    remark: undefined,
  };
  return [first, fourth];
}

/** The sockets that carry an output, which have the types of a parameter's. */
export function outputSocketsOf(output: NamedOutput, identifiers: ReadonlySet<string>): Socket[] {
  const { identifier: name, kind, doc: help } = output;
  const label = wordsOf(output.name).join(" ");
  const type = kind === "float" || kind === "color" ? kind : "vector";
  const first = { type: `output ${type}`, name, value: "0", label, help };
  if (kind !== "vec4" && kind !== "color") return [first];
  const fourth = { type: "output float", name: spellPiece(output, 1, identifiers) };
  return [first, { ...first, ...fourth, label: `${label} ${kind === "color" ? "Alpha" : "W"}` }];
}

/** Text for a host to show, as metadata. */
export function textMetadata(key: string, text: string): string[] {
  return text === "" ? [] : [`string ${key} = ${quoted(oneLine(text))}`];
}

export function declare(socket: Socket): Lines {
  const { type, name, value, label, help, page = "", widget = "", options = "", range } = socket;
  const scalar = type === "int" ? "int" : "float";
  // A range is for sliders alone. `min` and `max` would let a host clamp to it.
  const limits = (range ?? []).map(
    (limit, i) => `${scalar} slider${i === 0 ? "min" : "max"} = ${OSL.number(limit, scalar)}`,
  );
  const metadata = [
    ...textMetadata("label", label),
    ...textMetadata("help", help),
    ...textMetadata("page", page),
    ...textMetadata("widget", widget),
    ...textMetadata("options", options),
    ...(range ? ["int slider = 1", ...limits] : []),
    ...(socket.isOnGeometry ? ["int lockgeom = 0"] : []),
  ];
  return [
    comment(socket.remark ?? ""),
    `${type} ${name} = ${value}`,
    indent(`[[ ${metadata.join(",\n   ")} ]],`),
  ];
}
