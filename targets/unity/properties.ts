/** A material's values: as the Inspector shows them, and as the programs declare them. */
import type { ParameterInfo } from "../../grammar/effect.ts";
import { shortest } from "../code.ts";
import { wordsOf } from "../shader-names.ts";
import type { Job, NamedParameter, Printed } from "../target.ts";
import { comment, oneLine, type Lines } from "../text.ts";
import { MAIN_TEXTURE } from "./names.ts";

export interface Property {
  /** Its lines in the Properties block. */
  readonly shown: Lines;
  /** Its members of the material's constant buffer. */
  readonly members: readonly string[];
}

/** ShaderLab cannot read an exponent. */
function decimal(value: number): string {
  const [, sign, first, rest = "", power] =
    /^(-?)(\d)(?:\.(\d+))?e(-?\d+)$/.exec(shortest(value)) ?? [];
  if (power === undefined) return shortest(value);
  const [digits, exponent] = [first + rest, Number(power)];
  return (
    sign +
    (exponent < 0 ? `0.${"0".repeat(-exponent - 1)}${digits}` : digits.padEnd(exponent + 1, "0"))
  );
}

function tuple(values: readonly number[]): string {
  return `(${[0, 1, 2, 3].map((i) => decimal(values[i] ?? 0)).join(", ")})`;
}

/** The name in words, then the doc's first sentence: ShaderLab has no tooltips, and no escapes. */
function labelOf({ name, doc }: NamedParameter): string {
  const sentence = oneLine(doc).split(/\.(?:\s|$)/)[0]!;
  const plain = sentence
    .replaceAll('"', "'")
    .replaceAll(/[\\`]/g, "")
    .replaceAll(/\/(?=\/)/g, "/ ");
  const inert = comment(plain, "").join("").trim();
  return wordsOf(name).join(" ") + (inert && ` (${inert})`);
}

/** A slider's value is a float even when it is whole. */
export function storedType({ kind, range }: ParameterInfo): string {
  if (kind === "int") return range ? "float" : "int";
  if (kind === "color") return "float4";
  return kind === "bool" ? "float" : kind.replace("vec", "float");
}

/** The attributes, the type and the default. */
function formOf({ kind, value, range }: NamedParameter): readonly [string, string, string] {
  const slider = range && `Range(${decimal(range[0])}, ${decimal(range[1])})`;
  const number = decimal(value[0]!);
  switch (kind) {
    case "float":
      return ["", slider ?? "Float", number];
    case "int":
      return [slider ? "[IntRange] " : "", slider ?? "Integer", number];
    case "bool":
      return ["[ToggleUI] ", "Float", number];
    case "color":
      // Without [Gamma], an HDR colour is taken to be linear already.
      return [value.some((x) => x > 1) ? "[HDR] [Gamma] " : "", "Color", tuple(value)];
    case "texture":
      return ["", "2D", `"${value[0] ? "white" : "black"}" {}`];
    default:
      return ["", "Vector", tuple(value)];
  }
}

/** The properties that `Material.mainTexture` and `Material.color` stand for, the likeliest first. */
const MAINS = [
  { kind: "texture", flag: "[MainTexture] ", names: [MAIN_TEXTURE, "_BaseMap"] },
  { kind: "color", flag: "[MainColor] ", names: ["_MainColor", "_Color", "_BaseColor"] },
] as const;

function mainFlag(parameter: NamedParameter, all: readonly NamedParameter[]): string {
  const main = MAINS.find(({ kind }) => kind === parameter.kind);
  const chosen = main?.names.find((name) =>
    all.some(({ kind, identifier }) => kind === main.kind && identifier === name),
  );
  return main && chosen === parameter.identifier ? main.flag : "";
}

/** Neighbours whose names start with the same word are a group, under that word. */
function groupsOf(parameters: readonly NamedParameter[]): (string | undefined)[] {
  const firsts = parameters.map(({ name }) => wordsOf(name)[0]);
  return firsts.map((word, i) =>
    word === firsts[i - 1] || word === firsts[i + 1] ? word : undefined,
  );
}

/** `mainFlags` are further attributes for the main texture. */
export function parameterProperties({ parameters }: Printed, mainFlags = ""): Property[] {
  const groups = groupsOf(parameters);
  return parameters.map((parameter, i): Property => {
    const { identifier, kind, path } = parameter;
    const [flags, type, value] = formOf(parameter);
    const own = kind === "texture" && identifier === MAIN_TEXTURE ? mainFlags : "";
    const attributes = own + mainFlag(parameter, parameters) + flags;
    return {
      shown: [
        groups[i] !== groups[i - 1] && (groups[i] ? `[Header(${groups[i]})]` : "[Space(12)]"),
        path !== undefined && comment(`Assign ${oneLine(path)} to it.`),
        `${attributes}${identifier} ("${labelOf(parameter)}", ${type}) = ${value}`,
      ],
      members:
        kind === "texture"
          ? [`float4 ${identifier}_ST;`, `float4 ${identifier}_TexelSize;`]
          : [`${storedType(parameter)} ${identifier};`],
    };
  });
}

/** A mesh has no size in pixels, so the material says what the effect should take it to be. */
export function resolutionProperty({ inputs }: Printed, { scene }: Job): Property[] {
  const shown = `_Resolution ("Resolution (pixels across UV 0 to 1)", Vector) = ${tuple([scene.width, scene.height])}`;
  const isUsed = inputs.has("resolution") || inputs.has("pixel");
  return isUsed ? [{ shown, members: ["float2 _Resolution;"] }] : [];
}

export function mouseProperty({ inputs }: Printed): Property[] {
  const shown = `_Mouse ("Mouse (pixels from the bottom left)", Vector) = ${tuple([])}`;
  return inputs.has("mouse") ? [{ shown, members: ["float2 _Mouse;"] }] : [];
}
