/** The ports of a Custom Function node: for inputs, lights, parameters and outputs. */
import { plainTextureOf, type EffectInfo, type ParameterKind } from "../../grammar/effect.ts";
import { settingText } from "../code.ts";
import { outputValue, type NamedParameter } from "../host.ts";
import { wordsOf } from "../shader-names.ts";
import { IMPORT_NOTES, samplingOf } from "./sampling.ts";
import { PORT_TEXTURE } from "./textures.ts";

/** One input or output of a node. */
export interface Port {
  readonly type: string;
  readonly name: string;
  readonly note: string;
}

const WORLD = "in world space";

/** By the value that each is bound to. Parameters start in lower case, so these names are free. */
export const PORTS: Readonly<Record<string, Port>> = {
  uv: { type: "float2", name: "UV", note: "the UV node" },
  resolution: { type: "float2", name: "Resolution", note: "the picture's size in pixels" },
  time: { type: "float", name: "Time", note: "the Time node" },
  mouse: { type: "float2", name: "Mouse", note: "the pointer in pixels" },
  vertexColor: { type: "float4", name: "VertexColor", note: "the Vertex Color node" },
  position: { type: "float3", name: "Position", note: "the Position node, set to Absolute World" },
  localPosition: {
    type: "float3",
    name: "LocalPosition",
    note: "the Position node, set to Object",
  },
  meshNormal: { type: "float3", name: "Normal", note: WORLD },
  frameTangent: { type: "float3", name: "Tangent", note: WORLD },
  frameBitangent: { type: "float3", name: "Bitangent", note: WORLD },
  toCamera: { type: "float3", name: "View", note: `towards the camera, ${WORLD}` },
  ambient: { type: "float3", name: "Ambient", note: "in linear light" },
  vertexData: { type: "float4", name: "VertexData", note: "the UV node, set to UV1" },
  screenUv: { type: "float2", name: "ScreenUV", note: "the Screen Position node" },
  depth: { type: "float", name: "Depth", note: "minus z of the Position node, set to View" },
  frontFacing: { type: "bool", name: "FrontFacing", note: "the Is Front Face node" },
};

export const LIGHT_PORTS: readonly Port[] = [
  { type: "float3", name: "LightDirection", note: `towards the light, ${WORLD}` },
  { type: "float3", name: "LightColor", note: "in linear light" },
];

/** The ports of an effect's outputs, by the value that each is given. */
export function outputPorts({ outputs = [] }: EffectInfo): Map<string, Port> {
  const names = outputs.map(({ name }) => `Out${wordsOf(name).join("")}`);
  return new Map(
    outputs.map(({ name, kind, doc }, i) => {
      const unique = names.indexOf(names[i]!) === i ? names[i]! : `${names[i]}_${i}`;
      return [outputValue(name), { type: PORT_TYPES[kind], name: unique, note: doc }];
    }),
  );
}

/** Shader Graph has no integers. */
const PORT_TYPES: Readonly<Record<ParameterKind, string>> = {
  float: "float",
  int: "float",
  bool: "bool",
  vec2: "float2",
  vec3: "float3",
  vec4: "float4",
  color: "float4",
  texture: PORT_TEXTURE,
};

/** What to connect to a parameter's port. */
function usualValue(parameter: NamedParameter): string {
  const { kind, value, path, options, hdr } = parameter;
  if (kind === "texture") return `usually ${path ?? plainTextureOf(parameter)}`;
  const usually = `usually ${value.map(settingText).join(", ")}`;
  if (options) return `${options.map((option, i) => `${i} for ${option}`).join(", ")}; ${usually}`;
  return kind === "color" ? `${hdr ? "an HDR" : "a"} Color, ${usually}` : usually;
}

export function portOf(parameter: NamedParameter): Port {
  const { identifier, kind, doc, element } = parameter;
  const notes = [
    `${usualValue(parameter)}.`,
    IMPORT_NOTES[samplingOf(parameter).colorSpace],
    !element?.index && doc,
  ];
  return { type: PORT_TYPES[kind], name: identifier, note: notes.filter(Boolean).join(" ") };
}

export function portsFor(reads: ReadonlySet<string>): Port[] {
  return Object.entries(PORTS).flatMap(([value, port]) => (reads.has(value) ? [port] : []));
}
