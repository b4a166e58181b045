/** A plain include, in the form that Shader Graph's Custom Function node calls. */
import type { EffectInfo } from "../../grammar/effect.ts";
import { ARRIVING_LIGHT, type Host } from "../host.ts";
import { wrapperName } from "../shader-names.ts";
import type { Target } from "../target.ts";
import { banner, braces, paragraphs } from "../text.ts";
import { TRANSFORMS, featuresOf, hlslDialect } from "./dialect.ts";
import { graphEntries, graphLookups } from "./graph.ts";
import { namingOf } from "./names.ts";
import { colorNode, vertexNode } from "./nodes.ts";
import { PORTS, outputPorts } from "./ports.ts";
import { hasOptions } from "./sampling.ts";
import { SCENE_SPELLINGS, scenePrototypes } from "./scene.ts";
import {
  COLOR_SPACE,
  DISABLED_WARNINGS,
  IN_UNITY,
  LOOKUPS,
  intFromFloat,
  once,
} from "./support.ts";
import { textureSupport, withOptions } from "./textures.ts";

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
      DISABLED_WARNINGS,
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
