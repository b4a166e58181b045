/** The frame of a `.shader` file: its SubShaders and passes, round the code that they share. */
import type { RenderState } from "../../grammar/effect.ts";
import { COLOR_SPACE, DISABLED_WARNINGS } from "../hlsl/support.ts";
import type { Job, Printed } from "../target.ts";
import type { NamedParameter } from "../host.ts";
import { banner, braces, indent, lines, paragraphs, type Lines } from "../text.ts";
import { BUFFERS_DEPENDENCY, LIVE } from "./names.ts";
import type { Property } from "./properties.ts";
import {
  MEASURE,
  assignSamplers,
  bufferTexture,
  materialTexture,
  textureSupport,
} from "./textures.ts";

export type Tags = Readonly<Record<string, string>>;

export function tags(values: Tags): string {
  const pairs = Object.entries(values).map(([name, value]) => `"${name}" = "${value}"`);
  return `Tags { ${pairs.join(" ")} }`;
}

/** Parts with a blank line between them. */
export function spaced(...parts: readonly Lines[]): string {
  return paragraphs(...parts).trimEnd();
}

/** `program` defines `Vertex` and `Fragment`. */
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

export const URP_CORE = `#include "${URP_LIBRARY}/Core.hlsl"`;
export const UNITY_CG = '#include "UnityCG.cginc"';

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

export function builtInSubShader(own: Tags, state: Lines, ...passes: readonly Lines[]): Lines {
  return ["// The Built-in Render Pipeline.", plainSubShader(own, state, ...passes)];
}

export const TRANSPARENT: Tags = {
  Queue: "Transparent",
  RenderType: "Transparent",
  IgnoreProjector: "True",
  PreviewType: "Plane",
};

/** For a colour that is multiplied by its alpha. */
export const BLEND_STATES: Readonly<Record<RenderState["blend"], Lines>> = {
  replace: false,
  normal: "Blend One OneMinusSrcAlpha",
  add: "Blend One One, Zero One",
  multiply: "Blend DstColor OneMinusSrcAlpha, Zero One",
};

export interface Shader {
  /** Where it is in the Inspector's menu, before its name. */
  readonly menu: string;
  /** What a project has to be set up for. */
  readonly requirements?: Lines;
  readonly properties: readonly Property[];
  /** A texture's declarations, where they are not the usual ones. */
  texture?(parameter: NamedParameter, sampler: string): Lines;
  /** The most samplers that a pass uses for itself. */
  readonly samplers: number;
  /** A texture that has no importer, and so no sampler of its own. */
  readonly inlineSampled?: string;
  /** Whether textures have tiling and offset, as they do unless told. The 2D SRP Batcher refuses those. */
  readonly tiles?: boolean;
  /** Of the functions that the code calls, and each pass defines. */
  readonly prototypes?: readonly string[];
  /** In place of the whole program's code, where each pass has its own. */
  readonly code?: Lines;
  /** What the passes share besides the code. */
  readonly support?: readonly Lines[];
  readonly subShaders: readonly Lines[];
  /** The name of the shader that draws its buffers. */
  readonly buffers?: string;
}

export function shaderName({ info }: Printed, { menu }: Shader): string {
  return `${menu}/${info.name}`;
}

function liveValues({ info, reads }: Printed): Lines {
  const values = [
    reads.has("pressed") && `float ${LIVE.pressed};`,
    info.buffers && [`float ${LIVE.time};`, `float4 ${LIVE.size};`],
  ];
  return values.some(Boolean) && ["// The effect's component sets these.", values];
}

export function shaderText(printed: Printed, job: Job, shader: Shader): string {
  const requirements = lines(shader.requirements);
  const { prototypes = [], support = [], tiles = true, code = printed.code } = shader;
  const members = shader.properties.flatMap((property) => property.members);
  const textures = printed.parameters.filter(({ kind }) => kind === "texture");
  const samplers = assignSamplers(textures, shader.samplers, shader.inlineSampled);
  const shared = spaced(
    ["// The same in every pass, and ahead of each pipeline's headers.", DISABLED_WARNINGS],
    members.length > 0 && ["cbuffer UnityPerMaterial {", indent(members), "};"],
    liveValues(printed),
    COLOR_SPACE,
    printed.primitives.has("dFdy") && [
      "// 1 where `ddy` looks at the pixel above, and -1 where it looks at the one below.",
      "static float SpangleUp;",
    ],
    ...textureSupport(samplers),
    !tiles && textures.length > 0 && MEASURE,
    ...[...samplers].map(([texture, sampler]) =>
      texture.isBuffer
        ? bufferTexture(printed, texture, sampler)
        : shader.texture?.(texture, sampler) || materialTexture(printed, texture, sampler, tiles),
    ),
    prototypes.length > 0 && ["// Each pass defines these.", prototypes],
    code,
    ...support,
  );
  const body = spaced(
    braces(
      "Properties",
      shader.properties.map(({ shown }) => shown),
    ),
    ["HLSLINCLUDE", shared, "ENDHLSL"],
    ...shader.subShaders,
    shader.buffers && `Dependency "${BUFFERS_DEPENDENCY}" = "${shader.buffers}"`,
  );
  return paragraphs(
    banner(printed.info, job.sourceName),
    requirements !== "" && ["// What it needs of a project:", requirements],
    braces(`Shader "${shaderName(printed, shader)}"`, body),
  );
}
