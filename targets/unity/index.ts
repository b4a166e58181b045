/** Unity's three: a shader for meshes and particles, one for a Canvas, and one for the whole screen. */
import type { HostValue } from "../../grammar/effect.ts";
import { call } from "../code.ts";
import { FEATURES, HLSL } from "../hlsl/dialect.ts";
import { ALL_LOOKUPS, HOST_COLORS, IS_LINEAR, LOOKUPS } from "../hlsl/support.ts";
import type { Dialect, Job, Printed, Spelling, Target } from "../target.ts";
import { canvasShader } from "./canvas.ts";
import { meshShader } from "./mesh.ts";
import { MAIN_TEXTURE, UNITY_NAMING } from "./names.ts";
import { storedType } from "./properties.ts";
import { screenShader } from "./screen.ts";
import { shaderText, type Shader } from "./shaderlab.ts";

/** Each texture has lookups of its own, which know its sampler and its tiling. */
const LOOKUP_SPELLINGS = Object.fromEntries(
  ALL_LOOKUPS.map((lookup): [string, Spelling] => [
    lookup,
    ([image, ...rest]) => call(LOOKUPS[lookup].name + image!.text, rest),
  ]),
);

const DIALECT: Dialect = {
  ...HLSL,
  primitives: { ...HLSL.primitives, ...LOOKUP_SPELLINGS },
  naming: UNITY_NAMING,
};

/** The code comes before Unity's headers, so it is handed even the time. */
function global(value: HostValue, identifier: string): string | undefined {
  if (value.from === "input") return value.input === "hostIsLinear" ? IS_LINEAR : undefined;
  const { kind } = value.parameter;
  const isConverted = (kind === "int" || kind === "bool") && storedType(value.parameter) !== kind;
  return isConverted ? `${kind}(${identifier})` : identifier;
}

function variant(
  title: string,
  ending: string,
  shader: (printed: Printed, job: Job) => Shader,
): Target {
  return {
    title,
    features: { ...FEATURES, textureArguments: false },
    dialect: DIALECT,
    color: HOST_COLORS,
    global,
    wrap: (printed, job) => [
      {
        name: job.stem + ending,
        text: shaderText(printed, job, shader(printed, job)),
        material: printed.parameters.filter(({ path }) => path !== undefined),
      },
    ],
  };
}

const flatOnly: Target["refuses"] = ({ kind, parameters }) => {
  if (kind === "surface") {
    return {
      what: "a surface",
      instead: "there is no mesh and there are no lights; use `-t unity`",
    };
  }
  const main = parameters.find(({ name }) => UNITY_NAMING.parameter(name) === MAIN_TEXTURE);
  return main && main.kind !== "texture"
    ? {
        what: `a \`${main.kind}\` called \`${main.name}\``,
        instead: "Unity puts a picture there; rename it",
      }
    : undefined;
};

export const unity = variant("Unity", ".shader", meshShader);

export const unityUi: Target = {
  ...variant("a Unity Canvas", ".ui.shader", canvasShader),
  refuses: flatOnly,
};

export const unityScreen: Target = {
  ...variant("a full-screen pass in Unity", ".screen.shader", screenShader),
  refuses: flatOnly,
};
