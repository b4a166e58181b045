/** The passes that work out a mesh's colour: for the camera, the 2D Renderer and the lightmapper. */
import type { Printed } from "../target.ts";
import { braces, type Lines } from "../text.ts";
import { evenLight, noScene } from "./even-light.ts";
import type { PassParts } from "./mesh-pass.ts";
import { APPLY_FOG, isLit, type Pipeline } from "./pipeline.ts";
import { PER_EYE, sceneFunctions } from "./scene.ts";
import { meshFragmentSetup } from "./stages.ts";

function shading(printed: Printed, ...setup: readonly Lines[]) {
  const { body, reads } = printed.entryPoints["fragment"]!;
  return {
    entry: printed.entryPoints["vertex"]!,
    fragment: [meshFragmentSetup(printed), setup, body],
    readsFace: reads.has("frontFacing"),
  };
}

function forwardPass(printed: Printed, pipeline: Pipeline): PassParts {
  const { info, varyings } = printed;
  const { fog, camera, lightModes } = pipeline;
  const lighting = isLit(printed) ? pipeline.lighting(printed, varyings.length + 1) : undefined;
  const isSurface = info.kind === "surface";
  return {
    name: isSurface ? "Lit" : "Unlit",
    // URP's forward, deferred and 2D renderers all draw a pass that has no LightMode.
    lightMode: isSurface && lightModes.main,
    pragmas: ["#pragma multi_compile_fog", lighting?.pragmas],
    instancingOptions: lighting?.instancingOptions,
    include: lighting?.include,
    attributes: lighting ? ["vertexData", "lightmaps"] : [],
    varyings: [fog.varying(varyings.length), lighting?.varyings],
    functions: [
      info.readsScene && PER_EYE,
      ...sceneFunctions(printed, camera),
      ...(lighting?.functions ?? []),
      braces(APPLY_FOG, lighting?.decals, fog.apply, "return color;"),
    ],
    vertex: [pipeline.project("output.position"), fog.vertex, lighting?.vertex],
    ...shading(printed, lighting && "SpangleGatherLight(input);"),
  };
}

/** A see-through surface shows its far side through its near one. The other blends need no order. */
export function cameraPasses(printed: Printed, pipeline: Pipeline): PassParts[] {
  const { info, state } = printed;
  const pass = forwardPass(printed, pipeline);
  if (info.kind === "effect" || state.sides === "front" || state.blend !== "normal") return [pass];
  // The material's Cull can still take either side away.
  const side = (cull: string, hiddenBy: number): PassParts => ({
    ...pass,
    state: `Cull ${cull}`,
    vertex: [pass.vertex, `if (_Cull == ${hiddenBy}.0) output.pos = 1.0;`],
  });
  const back = { ...side("Front", 2), name: "LitBack", lightMode: pipeline.lightModes.before };
  return [back, side("Back", 1)];
}

/** As URP's Lit does there, it shows the surface's own colours. */
export function pass2D(printed: Printed, pipeline: Pipeline): PassParts {
  return {
    name: "Universal2D",
    lightMode: "Universal2D",
    functions: [evenLight(printed), noScene(printed), `${APPLY_FOG} { return color; }`],
    vertex: pipeline.project("output.position"),
    ...shading(printed, isLit(printed) && "SpangleLightEvenly(1.0, UNITY_MATRIX_V[2].xyz);"),
  };
}

/** A surface's emission is what it shows in the dark, and its albedo is what a white light adds. */
export function metaPass(printed: Printed, { meta }: Pipeline): PassParts {
  return {
    name: "Meta",
    lightMode: "Meta",
    state: "Cull Off",
    include: `#include "${meta.header}"`,
    entry: printed.entryPoints["vertex"]!,
    attributes: ["vertexData", "lightmaps"],
    functions: [
      evenLight(printed),
      noScene(printed),
      braces(
        "float4 SpangleUnderLight(Varyings input, float level)",
        isLit(printed) && "SpangleLightEvenly(level, input.meshNormal);",
        printed.entryPoints["meta"]!.body,
      ),
    ],
    vertex: meta.vertex,
    fragment: [
      meshFragmentSetup(printed),
      "UnityMetaInput meta = (UnityMetaInput)0;",
      "// A loop, so that the surface's code is compiled once.",
      braces(
        "[loop] for (int level = 0; level < 2; level++)",
        "meta.Emission = meta.Albedo;",
        "meta.Albedo = SpangleUnderLight(input, level).rgb;",
      ),
      "meta.Albedo = saturate(meta.Albedo - meta.Emission);",
      "return UnityMetaFragment(meta);",
    ],
  };
}
