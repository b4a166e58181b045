/** The scene, by way of the macros that each pipeline defines for Shader Graph's own nodes. */
import type { EffectInfo } from "../../grammar/effect.ts";
import type { HostEntry } from "../host.ts";
import type { Printed } from "../target.ts";
import { braces, type Lines } from "../text.ts";
import { formulaEntries, formulaFunction, type FormulaName } from "./formulas.ts";
import type { Port } from "./ports.ts";
import { ABSENT, SCENE_LOOKUPS, sceneLookupsOf, type SceneLookup } from "./scene.ts";
import { once } from "./support.ts";

interface GraphLookup {
  /** What a graph defines when it can answer. */
  readonly macro: string;
  readonly formulas: readonly FormulaName[];
  readonly value: string;
  /** A graph asks for the camera's pictures only while one of its own nodes for them is connected. */
  readonly port?: Port;
}

const GRAPH_LOOKUPS: Readonly<Record<SceneLookup, GraphLookup>> = {
  sceneDepth: {
    macro: "REQUIRE_DEPTH_TEXTURE",
    formulas: ["eyeDepth"],
    value:
      "SpangleEyeDepth(SHADERGRAPH_SAMPLE_SCENE_DEPTH(saturate(p)), _ScreenParams.xy, _ScreenParams.x, UNITY_NEAR_CLIP_VALUE, _ProjectionParams.yz, _ZBufferParams, bool(unity_OrthoParams.w))",
    port: {
      type: "float",
      name: "SceneDepth",
      note: "the Scene Depth node, so that the graph asks for the depth texture",
    },
  },
  sceneColor: {
    macro: "REQUIRE_OPAQUE_TEXTURE",
    formulas: [],
    value: "float4(SHADERGRAPH_SAMPLE_SCENE_COLOR(saturate(p)), 1.0)",
    port: {
      type: "float3",
      name: "SceneColor",
      note: "the Scene Color node, so that the graph asks for the opaque texture",
    },
  },
  environmentLight: {
    macro: "SHADERGRAPH_REFLECTION_PROBE",
    formulas: ["probeLevel", "linearLight"],
    // The macro mirrors a view in a normal, which leaves it as it is when the two are the same.
    value:
      "SpangleToLinear(SHADERGRAPH_REFLECTION_PROBE(normalize(direction), normalize(direction), SpangleProbeLevel(roughness)))",
  },
};

export function graphEntries({ kind, readsScene }: EffectInfo): Record<string, HostEntry> {
  return {
    ...(readsScene && formulaEntries(...GRAPH_LOOKUPS.sceneDepth.formulas)),
    ...(kind === "surface" && formulaEntries(...GRAPH_LOOKUPS.environmentLight.formulas)),
  };
}

export function graphPorts(printed: Printed): Port[] {
  return sceneLookupsOf(printed).flatMap((name) => GRAPH_LOOKUPS[name].port ?? []);
}

export function graphLookups(printed: Printed): Lines[] {
  return sceneLookupsOf(printed).map((name) => {
    const { macro, formulas, value } = GRAPH_LOOKUPS[name];
    return once(
      name.replaceAll(/[A-Z]/g, "_$&").toUpperCase(),
      formulas.map((formula) => formulaFunction(printed, formula)),
      braces(
        SCENE_LOOKUPS[name],
        `#ifdef ${macro}`,
        `return ${value};`,
        "#else",
        `return ${ABSENT[name]};`,
        "#endif",
      ),
    );
  });
}
