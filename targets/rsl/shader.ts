/** The `.sl` file: the printed functions, and a surface shader that calls them. */
import type { InputName } from "../../grammar/inputs.ts";
import { shortest } from "../code.ts";
import type { EntryArgument, Job, NamedParameter, Printed } from "../target.ts";
import { banner, braces, comment, indent, paragraphs, type Lines } from "../text.ts";
import { NAMING } from "./names.ts";
import { supportFunctions } from "./support.ts";

/** Renderers find a shader by its name, so it is the file's wherever that is a legal one. */
export function shaderName({ stem }: Job): string {
  const name = stem.replaceAll(/\W/g, "_");
  return /^[a-z]/i.test(name) && !NAMING.isReserved(name) && !name.startsWith("fx_")
    ? name
    : `the_${name}`;
}

/** The name of the file that the scene makes a texture's image into. */
export function textureFile({ identifier }: NamedParameter, job: Job): string {
  return `${shaderName(job)}.${identifier}.tex`;
}

function declaration(parameter: NamedParameter, job: Job): Lines {
  const { identifier, kind, value, range, doc, path } = parameter;
  const numbers = value.map(shortest);
  const note = comment(
    [doc, range && `From ${range.map(shortest).join(" to ")}.`].filter(Boolean).join(" "),
  );
  if (kind === "texture") {
    const name = path ? textureFile(parameter, job) : value[0] === 0 ? "black" : "white";
    return [note, `string ${identifier} = "${name}";`];
  }
  if (kind === "color") {
    const rgb = `color ${identifier} = color(${numbers.slice(0, 3).join(", ")});`;
    return [note, rgb, `float ${identifier}__alpha = ${numbers[3]};`];
  }
  // A point or vector parameter would arrive transformed into camera space.
  if (value.length > 1)
    return [note, `float ${identifier}[${value.length}] = { ${numbers.join(", ")} };`];
  return [note, `float ${identifier} = ${numbers[0]};`];
}

const AXES = ["x", "y", "z"];

function inputValue(input: InputName, component: number): string {
  switch (input) {
    case "uv":
      return component === 0 ? "spangleU" : "spangleV";
    case "pixel":
      return component === 0 ? "spangleX" : "spangleY";
    case "resolution":
    case "mouse":
      return `${input}[${component}]`;
    case "time":
      return "seconds";
    case "hostIsLinear":
      return "linearOutput";
    case "vertexColor":
      return component < 3
        ? `comp(Cs, ${component})`
        : "(comp(Os, 0) + comp(Os, 1) + comp(Os, 2)) / 3";
    case "ambient":
      return `comp(spangle_ambient, ${component})`;
    case "position":
    case "normal":
    case "tangent":
    case "bitangent":
    case "view":
      return `${AXES[component]}comp(spangle_${input})`;
  }
}

/** What an argument's variable starts as, or nothing where the name itself can be passed. */
function argumentValue(arg: EntryArgument): { readonly name: string; readonly value?: string } {
  const component = arg.component ?? 0;
  if (arg.from === "result") return { name: `spangle_${"rgba"[component]}`, value: "0" };
  if (arg.from === "input") {
    const value = inputValue(arg.input, component);
    return /^\w+$/.test(value)
      ? { name: value }
      : { name: `spangle_${arg.input}${component}`, value };
  }
  const { identifier, kind } = arg.parameter;
  if (arg.component === undefined) return { name: identifier };
  if (kind === "color" && component === 3) return { name: `${identifier}__alpha` };
  const value =
    kind === "color" ? `comp(${identifier}, ${component})` : `${identifier}[${component}]`;
  return { name: `${identifier}__${component}`, value };
}

function geometry({ inputs }: Printed): Lines {
  const needs = (...names: readonly InputName[]): boolean => names.some((name) => inputs.has(name));
  return [
    needs("uv", "pixel") && [
      "float spangleU = s;",
      "float spangleV = 1 - t;",
      "float spangleX = spangleU * resolution[0];",
      "float spangleY = spangleV * resolution[1];",
      braces(
        "if (snapToPixels != 0)",
        "spangleX = floor(spangleX) + 0.5;",
        "spangleY = floor(spangleY) + 0.5;",
        "spangleU = spangleX / resolution[0];",
        "spangleV = spangleY / resolution[1];",
      ),
    ],
    needs("ambient") && "color spangle_ambient = ambient();",
    needs("position") && 'point spangle_position = transform("world", P);',
    needs("view", "normal", "tangent", "bitangent") &&
      'vector spangle_view = normalize(vtransform("world", -I));',
    needs("normal", "tangent", "bitangent") && [
      'vector spangle_normal = vector normalize(ntransform("world", N));',
      braces("if (spangle_normal . spangle_view < 0)", "spangle_normal = -spangle_normal;"),
    ],
    needs("tangent", "bitangent") && [
      "// The directions in which s grows and t falls, whichever way st lies on the patch.",
      "float spangleTurn = (Du(s) * Dv(t) < Dv(s) * Du(t)) ? -1 : 1;",
      'vector spangle_tangent = spangleTurn * vtransform("world", Du(P) * Dv(t) - Dv(P) * Du(t));',
      "spangle_tangent = normalize(spangle_tangent - spangle_normal * (spangle_normal . spangle_tangent));",
    ],
    needs("bitangent") && [
      'vector spangleUp = spangleTurn * vtransform("world", Du(P) * Dv(s) - Dv(P) * Du(s));',
      "vector spangle_bitangent = spangle_normal ^ spangle_tangent;",
      braces("if (spangle_bitangent . spangleUp < 0)", "spangle_bitangent = -spangle_bitangent;"),
    ],
  ];
}

const COLOR = "color(spangle_r, spangle_g, spangle_b)";

/** RenderMan's `Ci` is premultiplied. */
const RESULTS = {
  normal: ["Oi = color(spangle_a);", `Ci = ${COLOR} * spangle_a;`],
  add: [
    "// An opacity of exactly 0 would be culled.",
    "Oi = color(1e-6);",
    `Ci = ${COLOR} * spangle_a;`,
  ],
  multiply: [`Oi = (color(1) - ${COLOR}) * spangle_a;`, "Ci = color(0);"],
};

export function shader(printed: Printed, job: Job): string {
  const { info, entry, inputs } = printed;
  const args = entry.args.map(argumentValue);
  return paragraphs(banner(info, job.sourceName), ...supportFunctions(printed), printed.code, [
    `surface ${shaderName(job)}(`,
    indent(
      printed.parameters.map((parameter) => declaration(parameter, job)),
      "// The effect's time.",
      "float seconds = 0;",
      "// The size in pixels of the picture that st covers.",
      `float resolution[2] = { ${job.scene.width}, ${job.scene.height} };`,
      inputs.has("mouse") && "float mouse[2] = { 0, 0 };",
      "// 1 moves each shading point to the centre of its pixel of that picture, as on a GPU.",
      "float snapToPixels = 0;",
      "// 1 gives linear light; 0 gives sRGB, ready to show. Colours and textures are always sRGB.",
      "float linearOutput = 1;",
      info.blend !== "normal" && [
        "// For compositing: the effect's own alpha, which Oi does not show in this blend.",
        "output varying float effectAlpha = 0;",
      ],
    ),
    braces(
      ")",
      geometry(printed),
      args.map(({ name, value }) => value !== undefined && `float ${name} = ${value};`),
      `${entry.name}(${args.map(({ name }) => name).join(", ")});`,
      RESULTS[info.blend],
      info.blend !== "normal" && "effectAlpha = spangle_a;",
    ),
  ]);
}
