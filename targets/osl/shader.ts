/** The `.osl` file: the printed functions, and a shader that calls them. */
import type { SceneBlend } from "../../grammar/effect.ts";
import type { InputName } from "../../grammar/inputs.ts";
import { needs } from "../frame.ts";
import { shaderNameFor, wordsOf } from "../shader-names.ts";
import type { EntryArgument, Job, Printed } from "../target.ts";
import { banner, braces, indent, paragraphs, type Lines } from "../text.ts";
import { OSL } from "./dialect.ts";
import { isReservedParameter } from "./names.ts";
import { declare, shown, socketsOf, triple, type Socket } from "./parameters.ts";
import { supportFunctions } from "./support.ts";

/** The code that gives an input, a piece each. */
const INPUTS: Partial<Record<InputName, readonly string[]>> = {
  uv: ["uv[0]", "uv[1]"],
  pixel: ["uv[0] * resolution[0]", "uv[1] * resolution[1]"],
  resolution: ["resolution[0]", "resolution[1]"],
  mouse: ["mouse[0]", "mouse[1]"],
  time: ["seconds"],
  vertexColor: ["vertexColor", "vertexAlpha"],
  ambient: ["ambient"],
  position: ["position"],
  normal: ["spangleNormal"],
  tangent: ["spangleTangent"],
  bitangent: ["spangleBitangent"],
  view: ["spangleView"],
};

function socket(type: string, name: string, value: string, help: string): Socket {
  return { type, name, value, help, label: name === "uv" ? "UV" : wordsOf(name).join(" ") };
}

function inputSockets(printed: Printed, { scene }: Job): Socket[] {
  const lit = printed.info.kind === "surface";
  const size = triple("vector", [scene.width, scene.height]);
  const world = (value: string): string => `transform("world", ${value})`;
  return [
    socket("point", "uv", "point(u, v, 0)", "Where on the effect this is, in 0..1."),
    socket("float", "seconds", OSL.number(scene.time, "float"), "The effect's time."),
    needs(printed, "pixel", "resolution") &&
      socket("vector", "resolution", size, "How many pixels UV covers."),
    needs(printed, "mouse") && socket("vector", "mouse", "0", "The pointer, in pixels."),
    needs(printed, "vertexColor") && [
      socket("color", "vertexColor", "1", "The mesh's or particle's colour."),
      socket("float", "vertexAlpha", "1", "Its alpha."),
    ],
    needs(printed, "ambient") &&
      socket("color", "ambient", "0", "Light from all round, on top of what the renderer finds."),
    lit && [
      socket("point", "position", world("P"), "In world space."),
      socket("normal", "shadingNormal", world("N"), "In world space."),
      socket("vector", "view", world("dot(I, Ng) < 0 ? -I : I"), "Towards the viewer."),
    ],
  ].flatMap((item) => item || []);
}

function frame(printed: Printed): Lines {
  const along = (name: string, turn: string, held: string): string =>
    `vector ${name} = (Dx(position) * Dy(${held}) - Dy(position) * Dx(${held})) * ${turn};`;
  return [
    needs(printed, "view") && "vector spangleView = normalize(view);",
    needs(printed, "normal", "tangent", "bitangent") &&
      "vector spangleNormal = normalize(dot(shadingNormal, view) < 0 ? -shadingNormal : shadingNormal);",
    needs(printed, "tangent", "bitangent") && [
      "// The directions in which uv grows, however it lies on the surface.",
      "float spangleTurn = sign(Dx(uv[0]) * Dy(uv[1]) - Dy(uv[0]) * Dx(uv[1]));",
      along("spangleTangent", "spangleTurn", "uv[1]"),
      "spangleTangent = normalize(spangleTangent - spangleNormal * dot(spangleNormal, spangleTangent));",
    ],
    needs(printed, "bitangent") && [
      along("spangleUp", "-spangleTurn", "uv[0]"),
      "vector spangleBitangent = cross(spangleNormal, spangleTangent);",
      "spangleBitangent *= sign(dot(spangleBitangent, spangleUp));",
    ],
  ];
}

/** How a surface's light meets the scene behind it. */
const BLENDS: Readonly<Record<SceneBlend, (light: string) => string>> = {
  normal: (light) => `(${light}) * Alpha + transparent() * (1 - Alpha)`,
  add: (light) => `(${light}) * Alpha + transparent()`,
  multiply: () => "transparent() * mix(color(1), Color, Alpha)",
};

function body(printed: Printed, job: Job): Lines {
  const { entry, info, parameters } = printed;
  const spell = (arg: EntryArgument): string => {
    const piece = arg.component ?? 0;
    if (arg.from === "result") return ["spangleColor", "Alpha", "Surface"][piece]!;
    if (arg.from === "input") return INPUTS[arg.input]![piece]!;
    const sockets = socketsOf(arg.parameter, parameters, job);
    return arg.parameter.kind === "vec2" ? `${sockets[0]!.name}[${piece}]` : sockets[piece]!.name;
  };
  const args = entry.args.map(spell);
  const light = args.includes("Surface") ? "Surface + emission() * Color" : "emission() * Color";
  return [
    frame(printed),
    "vector spangleColor;",
    `${entry.name}(${args.join(", ")});`,
    "Color = color(spangleColor);",
    info.kind === "surface" && [
      `Surface = ${info.opaque ? light : BLENDS[info.blend](light)};`,
      "Ci = Surface;",
    ],
  ];
}

export function shader(printed: Printed, job: Job): string {
  const { info, parameters } = printed;
  const lit = info.kind === "surface";
  const color = lit ? "All but the light of diffuse and specular" : "The effect's colour";
  const sockets = [
    ...parameters.flatMap((parameter) => socketsOf(parameter, parameters, job)),
    ...inputSockets(printed, job),
    socket("output color", "Color", "0", `${color}: linear, and not multiplied by Alpha.`),
    socket("output float", "Alpha", "1", "How much it covers."),
    ...(lit ? [socket("output closure color", "Surface", "0", "The whole material.")] : []),
  ];
  const metadata = [...shown("label", wordsOf(info.name).join(" ")), ...shown("help", info.doc)];
  return paragraphs(banner(info, job.sourceName), ...supportFunctions(printed), printed.code, [
    `shader ${shaderNameFor(job, isReservedParameter)}`,
    indent(`[[ ${metadata.join(",\n   ")} ]]`),
    "(",
    indent(sockets.map(declare)),
    braces(")", body(printed, job)),
  ]);
}
