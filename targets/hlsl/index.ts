/** A plain include, in the form that Shader Graph's Custom Function node calls. */
import { plainTextureOf, type EffectInfo, type ParameterKind } from "../../grammar/effect.ts";
import { settingText } from "../code.ts";
import { ARRIVING_LIGHT, outputValue, type Host, type NamedParameter } from "../host.ts";
import { wordsOf, wrapperName } from "../shader-names.ts";
import type { Printed, Target } from "../target.ts";
import { banner, braces, comment, paragraphs, type Lines } from "../text.ts";
import { TRANSFORMS, featuresOf, hlslDialect } from "./dialect.ts";
import { graphEntries, graphLookups, graphPorts, type Port } from "./graph.ts";
import { namingOf } from "./names.ts";
import { IMPORT_NOTES, hasOptions, samplingOf } from "./sampling.ts";
import { SCENE_SPELLINGS, scenePrototypes } from "./scene.ts";
import { COLOR_SPACE, IN_UNITY, LOOKUPS, QUIET, intFromFloat, once } from "./support.ts";
import { PORT_TEXTURE, textureSupport, withOptions } from "./textures.ts";

const WORLD = "in world space";

/** By the value that each is bound to. Parameters start in lower case, so these names are free. */
const PORTS: Readonly<Record<string, Port>> = {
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

const LIGHT_PORTS: readonly Port[] = [
  { type: "float3", name: "LightDirection", note: `towards the light, ${WORLD}` },
  { type: "float3", name: "LightColor", note: "in linear light" },
];

/** The ports of an effect's outputs, by the value that each is given. */
function outputPorts({ outputs = [] }: EffectInfo): Map<string, Port> {
  const names = outputs.map(({ name }) => `Out${wordsOf(name).join("")}`);
  return new Map(
    outputs.map(({ name, kind, doc }, i) => {
      const unique = names.indexOf(names[i]!) === i ? names[i]! : `${names[i]}_${i}`;
      return [outputValue(name), { type: PORT_TYPES[kind], name: unique, note: doc }];
    }),
  );
}

function host(info: EffectInfo): Host {
  const { kind, parameters } = info;
  const outputs = Object.fromEntries(
    Array.from(outputPorts(info), ([value, { name }]) => [value, name]),
  );
  const bindings = Object.fromEntries(
    Object.entries(PORTS).map(([value, { name }]) => [value, name]),
  );
  const light = {
    stage: "fragment",
    bindings: { mirroredLightDirection: "LightDirection" },
    results: { lightDirection: "SpangleLightDirection" },
  } as const;
  return {
    ...IN_UNITY,
    parameters: {
      areGlobal: false,
      spell({ parameter }) {
        if (parameter.kind === "texture" && parameters.some(hasOptions))
          return withOptions(parameter);
        return parameter.kind === "int" ? intFromFloat(parameter) : parameter.identifier;
      },
    },
    lights: { gives: ARRIVING_LIGHT, takesPosition: true },
    entryPoints: {
      fragment: { stage: "fragment", bindings, results: { color: "Out", ...outputs } },
      ...(info.displaces && {
        vertex: {
          stage: "vertex",
          bindings: { ...bindings, restPosition: "Position" },
          results: { offset: "Offset" },
        },
      }),
      ...(kind === "surface" && { light }),
      ...graphEntries(info),
    },
  };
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

function portOf(parameter: NamedParameter): Port {
  const { identifier, kind, doc, element } = parameter;
  const notes = [
    `${usualValue(parameter)}.`,
    IMPORT_NOTES[samplingOf(parameter).colorSpace],
    !element?.index && doc,
  ];
  return { type: PORT_TYPES[kind], name: identifier, note: notes.filter(Boolean).join(" ") };
}

const UP = once(
  "UP",
  "// 1 where `ddy` looks at the pixel above, and -1 where it looks at the one below.",
  "#if !defined(UNITY_VERSION)",
  "#define SpangleUp -1.0",
  "#elif UNITY_UV_STARTS_AT_TOP",
  "#define SpangleUp -_ProjectionParams.x",
  "#else",
  "#define SpangleUp _ProjectionParams.x",
  "#endif",
);

const LIGHTS = once(
  "LIGHTS",
  "static float3 SpangleLightDirection, SpangleLightColor;",
  "// For more than one light, define SPANGLE_OWN_LIGHTS and write these two functions.",
  "#ifdef SPANGLE_OWN_LIGHTS",
  "void SpangleStartLights(float3 position);",
  "bool SpangleNextLight(inout float3 direction, inout float3 color);",
  "#else",
  "static bool SpangleLightIsNext;",
  "void SpangleStartLights(float3 position) { SpangleLightIsNext = true; }",
  braces(
    "bool SpangleNextLight(inout float3 direction, inout float3 color)",
    "bool found = SpangleLightIsNext;",
    "SpangleLightIsNext = false;",
    "direction = SpangleLightDirection;",
    "color = SpangleLightColor;",
    "return found;",
  ),
  "#endif",
);

interface GraphNode {
  readonly name: string;
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly body: Lines;
}

function listed(ports: readonly Port[]): Lines {
  return ports.map(({ type, name, note }) =>
    comment(`  ${type} ${name}${note && `: ${note}`}`, "// "),
  );
}

function nodeText({ name, inputs, outputs, body }: GraphNode): Lines {
  const signature = (precision: string): string => {
    const list = [
      ...inputs.map((port) => `${port.type} ${port.name}`),
      ...outputs.map((port) => `out ${port.type.replace("float", precision)} ${port.name}`),
    ];
    return `void ${name}_${precision}(${list.join(", ")})`;
  };
  const args = [...inputs.map((port) => port.name), ...outputs.map((port) => `Full${port.name}`)];
  return [
    `// In a Custom Function node, set Name to ${name}, and add these inputs:`,
    listed(inputs),
    "// And these outputs:",
    listed(outputs),
    braces(signature("float"), body),
    "",
    "// The work is done in full precision either way, since noise does not survive half.",
    braces(
      signature("half"),
      outputs.map((port) => `${port.type} Full${port.name};`),
      `${name}_float(${args.join(", ")});`,
      outputs.map(
        (port) => `${port.name} = (${port.type.replace("float", "half")})Full${port.name};`,
      ),
    ),
  ];
}

function portsFor(reads: ReadonlySet<string>): Port[] {
  return Object.entries(PORTS).flatMap(([value, port]) => (reads.has(value) ? [port] : []));
}

function colorNode(printed: Printed): Lines {
  const { info, lights, parameters, entryPoints } = printed;
  const { reads, body } = entryPoints["fragment"]!;
  const note = `the colour, with straight alpha${info.cutout ? ". Clip that at 0.5" : ""}`;
  return nodeText({
    name: info.name,
    inputs: [
      ...portsFor(reads),
      ...(lights ? LIGHT_PORTS : []),
      ...graphPorts(printed),
      ...parameters.map(portOf),
    ],
    outputs: [{ type: "float4", name: "Out", note }, ...outputPorts(info).values()],
    body: [lights && [entryPoints["light"]!.body, "SpangleLightColor = LightColor;"], body],
  });
}

function vertexNode({ info, parameters, entryPoints }: Printed): Lines {
  const { reads, body } = entryPoints["vertex"]!;
  const values = new Set(
    Array.from(reads, (name) => (name === "restPosition" ? "position" : name)),
  );
  const note =
    "add it to the Absolute World position, and transform the sum to Object for the Vertex block";
  return nodeText({
    name: `${info.name}Displace`,
    inputs: [...portsFor(values), ...parameters.map(portOf)],
    outputs: [{ type: "float3", name: "Offset", note }],
    body,
  });
}

export const hlsl: Target = {
  title: "HLSL",
  features: featuresOf(true),
  transforms: TRANSFORMS,
  dialect: hlslDialect({
    naming: namingOf({ parameter: (name) => name, entryLocal: wrapperName }),
    primitives: {
      sample: LOOKUPS.sample.name,
      sampleLevel: LOOKUPS.sampleLevel.name,
      texel: LOOKUPS.texel.name,
      textureSize: LOOKUPS.textureSize.name,
      ...SCENE_SPELLINGS,
    },
    // Such loops never nest, so the host's two functions can keep their place in statics.
    lightLoop: ([direction, color], [position]) => ({
      open: [
        `float3 ${direction} = 0.0, ${color} = 0.0;`,
        `SpangleStartLights(${position!.text});`,
        `[loop] while (SpangleNextLight(${direction}, ${color}))`,
      ],
      first: [],
    }),
  }),
  host,
  hasOutputs: true,
  wrap(printed, job) {
    const { info, parameters, primitives, lights } = printed;
    // With the file's name in it, two effects of one name clash loudly, and neither hides the other.
    const guard = `${job.stem}_${info.name}_INCLUDED`.replaceAll(/\W/g, "_");
    const textures = parameters.filter(({ kind }) => kind === "texture");
    const body = paragraphs(
      QUIET,
      once("COLOR_SPACE", COLOR_SPACE),
      textures.length > 0 && textureSupport(textures),
      primitives.has("dFdy") && UP,
      lights && LIGHTS,
      scenePrototypes(printed),
      printed.code,
      ...graphLookups(printed),
      colorNode(printed),
      info.displaces && vertexNode(printed),
    );
    const text = paragraphs(banner(info, job.sourceName), once(guard, "", body));
    return [{ name: `${job.stem}.hlsl`, text }];
  },
};
