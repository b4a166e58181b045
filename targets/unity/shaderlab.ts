/** The frame of a `.shader` file, and the part of its programs that knows no pipeline. */
import { ALL_LOOKUPS, COLOR_SPACE, LOOKUPS, QUIET, lookupBodies } from "../hlsl/support.ts";
import type { Inputs, Lookup } from "../hlsl/support.ts";
import type { Job, NamedParameter, Printed } from "../target.ts";
import { banner, braces, indent, paragraphs, type Lines } from "../text.ts";
import type { Property } from "./properties.ts";

export type Tags = Readonly<Record<string, string>>;

export function tags(values: Tags): string {
  const pairs = Object.entries(values).map(([name, value]) => `"${name}" = "${value}"`);
  return `Tags { ${pairs.join(" ")} }`;
}

/** Parts with a blank line between them. */
export function spaced(...parts: readonly Lines[]): string {
  return paragraphs(...parts).trimEnd();
}

/** `program` defines `Vertex` and `Fragment`, unless `vertex` names one of Unity's. */
export function pass(
  name: string,
  state: Lines,
  pragmas: Lines,
  ...program: readonly Lines[]
): Lines {
  const stages = ["#pragma target 3.5", "#pragma vertex Vertex", "#pragma fragment Fragment"];
  return braces(
    "Pass",
    spaced(
      [`Name "${name}"`, state],
      ["HLSLPROGRAM", spaced([stages, pragmas], ...program), "ENDHLSL"],
    ),
  );
}

export const URP_LIBRARY = "Packages/com.unity.render-pipelines.universal/ShaderLibrary";

/** The requirement keeps a project without URP from compiling it, and must come first. */
export function urpSubShader(own: Tags, state: Lines, ...passes: readonly Lines[]): Lines {
  const head = [
    'PackageRequirements { "com.unity.render-pipelines.universal" }',
    tags({ RenderPipeline: "UniversalPipeline", ...own }),
  ];
  return [
    "// The Universal Render Pipeline.",
    braces("SubShader", spaced([head, state], ...passes)),
  ];
}

export function plainSubShader(own: Tags, state: Lines, ...passes: readonly Lines[]): Lines {
  return braces("SubShader", spaced([tags(own), state], ...passes));
}

export const TRANSPARENT: Tags = {
  Queue: "Transparent",
  RenderType: "Transparent",
  IgnoreProjector: "True",
  PreviewType: "Plane",
};

export const TO_LINEAR: Lines = braces(
  "float3 SpangleToLinear(float3 c)",
  "return lerp(c / 12.92, pow(abs(c + 0.055) / 1.055, 2.4), step(0.04045, c));",
);

/** What every variant passes to the effect, from a struct called `input`. */
export const FLAT_INPUTS: Inputs = {
  uv: "input.uv",
  resolution: "_Resolution",
  pixel: "input.uv * _Resolution",
  time: "_Time.y",
  mouse: "_Mouse",
};

/** The first lines of a fragment program. */
export function fragmentSetup({ primitives }: Printed): Lines {
  return [
    "UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);",
    primitives.has("dFdy") && [
      "#if UNITY_UV_STARTS_AT_TOP",
      "SpangleUp = -_ProjectionParams.x;",
      "#else",
      "SpangleUp = _ProjectionParams.x;",
      "#endif",
    ],
  ];
}

/** The lookups that the code uses, for one texture. Without `bodies` they are only declared. */
export function lookupsOf(
  { primitives }: Printed,
  texture: string,
  bodies?: Readonly<Record<Lookup, string>>,
): Lines {
  return ALL_LOOKUPS.filter((lookup) => primitives.has(lookup)).map((lookup) => {
    const { result, name, parameters } = LOOKUPS[lookup];
    const signature = `${result} ${name}${texture}(${parameters.join(", ")})`;
    return bodies ? `${signature} { return ${bodies[lookup]}; }` : `${signature};`;
  });
}

export function bodiesOf(image: string): Record<Lookup, string> {
  const [sampler, tiling, texelSize] = [`sampler${image}`, `${image}_ST`, `${image}_TexelSize`];
  return lookupBodies({ image, sampler, tiling, texelSize });
}

export function declareTexture(name: string): Lines {
  return [`Texture2D ${name};`, `SamplerState sampler${name};`];
}

export interface Shader {
  /** Where it is in the Inspector's menu, before its name. */
  readonly menu: string;
  readonly properties: readonly Property[];
  /** A texture's declarations, where they are not the usual ones. */
  texture?(parameter: NamedParameter): Lines;
  /** What the effect's code or the passes need besides. */
  readonly support: readonly Lines[];
  readonly subShaders: readonly Lines[];
}

export function shaderText(printed: Printed, job: Job, shader: Shader): string {
  const members = shader.properties.flatMap((property) => property.members);
  const textures = printed.parameters.filter(({ kind }) => kind === "texture");
  const shared = spaced(
    ["// The same in every pass, and ahead of each pipeline's headers.", QUIET],
    members.length > 0 && ["cbuffer UnityPerMaterial {", indent(members), "};"],
    COLOR_SPACE,
    printed.primitives.has("dFdy") && [
      "// 1 where `ddy` looks at the pixel above, and -1 where it looks at the one below.",
      "static float SpangleUp;",
    ],
    ...textures.map((texture) => {
      const name = texture.identifier;
      return (
        shader.texture?.(texture) || [
          declareTexture(name),
          lookupsOf(printed, name, bodiesOf(name)),
        ]
      );
    }),
    ...shader.support,
    printed.code,
  );
  const body = spaced(
    braces(
      "Properties",
      shader.properties.map(({ shown }) => shown),
    ),
    ["HLSLINCLUDE", shared, "ENDHLSL"],
    ...shader.subShaders,
  );
  return paragraphs(
    banner(printed.info, job.sourceName),
    braces(`Shader "${shader.menu}/${printed.info.name}"`, body),
  );
}
