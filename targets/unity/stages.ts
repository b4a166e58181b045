/** The structs and the vertex program's frame, with the macros for instancing and single-pass stereo. */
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
