/** The names that a WebGL host of your own goes by. `docs/glsl.md` lists them for users. */
import { LOW_BITS, type EffectInfo } from "../../grammar/effect.ts";
import { DISCARDED, LIGHT_SOURCE, allIn, bufferEntries } from "../host.ts";
import type { Host, HostEntry, ParameterUse } from "../host.ts";
import type { Lines } from "../text.ts";
import { sceneEntries, type Variant } from "./scene.ts";

export const CLOCK = "spangleTimeParts";

/** Not `u_pressed`, which is the uniform of a parameter of that name. */
export const PRESSED = "spanglePressed";

const SHORT_NAMES: Readonly<Record<string, string>> = {
  meshNormal: "normal",
  meshTangent: "tangent",
  vertexColor: "color",
  vertexData: "data",
};

export function varyingName(value: string): string {
  return `v_${SHORT_NAMES[value] ?? value}`;
}

/** For lines about the mesh's colours, which it may not have. */
export function ifColored(present: Lines, absent?: Lines): Lines {
  return ["#ifdef SPANGLE_VERTEX_COLOR", present, absent && ["#else", absent], "#endif"];
}

/** An int is one to the host even where the code keeps its ints in floats. */
function inFloats({ parameter: { kind, identifier }, lowBits }: ParameterUse): string {
  if (kind !== "int") return identifier;
  const multiple = `${identifier} / ${2 ** LOW_BITS} * ${2 ** LOW_BITS}`;
  return lowBits ? `float(${identifier} - ${multiple})` : `float(${identifier})`;
}

export function webglHost(info: EffectInfo, variant: Variant): Host {
  const { version, isStaged } = variant;
  const color = version === 300 ? "fragColor" : "gl_FragColor";
  const results = { ...(info.cutout && { dropped: DISCARDED }), color };
  const bindings = { pixel: "gl_FragCoord.xy" };
  const others = { ...sceneEntries(info, variant), ...bufferEntries(info, bindings, color) };
  const common = {
    color: allIn("srgb"),
    globals: {
      resolution: "u_resolution",
      time: "u_time",
      timeParts: CLOCK,
      mouse: "u_mouse",
      pressed: PRESSED,
      ambient: "u_ambient",
    },
    parameters: {
      areGlobal: true,
      spell: version === 300 ? ({ parameter }: ParameterUse) => parameter.identifier : inFloats,
    },
  };
  const varyings: Host["varyings"] = {
    read: varyingName,
    write: (name) =>
      name === "vertexColor" ? (value) => ifColored(`v_color = ${value};`) : varyingName(name),
  };
  // WebGL 2 promises 15 varyings, and an engine needs some for itself.
  if (info.kind === "effect") {
    const fragment = { stage: "fragment", bindings, results } as const;
    return {
      ...common,
      entryPoints: { fragment, ...(isStaged && perFrameEntries(fragment)), ...others },
      varyings: { ...varyings, perFrame: isStaged ? { rows: 9, keepsWhole: true } : undefined },
    };
  }
  return {
    ...common,
    lights: { gives: LIGHT_SOURCE },
    entryPoints: {
      vertex: {
        stage: "vertex",
        bindings: {
          model: "u_model",
          normalMatrix: "u_normalMatrix",
          viewProjection: "u_viewProjection",
          localPosition: "a_position",
          localNormal: "a_normal",
          localTangent: "a_tangent",
          uv: "a_uv",
          vertexColor: "a_color",
          vertexData: "a_data",
        },
        results: { clip: "gl_Position" },
      },
      fragment: {
        stage: "fragment",
        bindings: { camera: "u_cameraPosition", frontFacing: "gl_FrontFacing" },
        results,
      },
      ...others,
    },
    varyings: { ...varyings, perFrame: isStaged ? { rows: 5, keepsWhole: true } : undefined },
  };
}

/** An effect's `fragment` stands alone. These two draw the same picture faster. */
function perFrameEntries(fragment: HostEntry): Host["entryPoints"] {
  return {
    frameVertex: { stage: "vertex", bindings: {}, results: {} },
    frameFragment: { ...fragment, after: "frameVertex" },
  };
}
