/** The parts of the vertex and fragment programs that know no pipeline, with instancing and stereo. */
import type { Inputs } from "../hlsl/support.ts";
import type { Printed } from "../target.ts";
import { braces, indent, type Lines } from "../text.ts";

export const INSTANCING = "#pragma multi_compile_instancing";

/** The names `vertex` and `pos` are the ones that Built-in's macros look for. */
export function structs(attributes: Lines, varyings: Lines): Lines {
  return [
    "struct Attributes {",
    indent("float4 vertex : POSITION;", attributes, "UNITY_VERTEX_INPUT_INSTANCE_ID"),
    "};",
    "",
    "struct Varyings {",
    indent(
      "float4 pos : SV_POSITION;",
      varyings,
      "UNITY_VERTEX_INPUT_INSTANCE_ID",
      "UNITY_VERTEX_OUTPUT_STEREO",
    ),
    "};",
  ];
}

export function vertexProgram(...body: readonly Lines[]): Lines {
  return braces(
    "Varyings Vertex(Attributes v)",
    "Varyings output = (Varyings)0;",
    "UNITY_SETUP_INSTANCE_ID(v);",
    "UNITY_TRANSFER_INSTANCE_ID(v, output);",
    "UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);",
    body,
    "return output;",
  );
}

export function fragmentProgram(...body: readonly Lines[]): Lines {
  return braces("float4 Fragment(Varyings input) : SV_Target", body);
}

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
