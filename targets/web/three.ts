/**
 * three.js as a host. It wraps the code of any manifest, so its entry points call no effect: each is
 * a piece that `src/web/three/shaders.ts` puts before or after that call. It works in the camera's space.
 */
import type { SceneBlend } from "../../grammar/effect.ts";
import { depthEntry } from "../glsl/scene.ts";
import { DISCARDED, RETURNED, allIn, type Bindings, type Host, type HostEntry } from "../host.ts";

function piece(bindings: Bindings, results: HostEntry["results"]): HostEntry {
  return { stage: "fragment", bindings, results, locals: ["given", "result", ...FRAME] };
}

/** The variables that the piece `frame` sets. */
export const FRAME = ["position", "normal", "tangent", "bitangent", "view"] as const;

/** The variables that the piece `picture` sets, with their types. */
export const PICTURE = {
  uv: "vec2",
  screenUv: "vec2",
  depth: "float",
  localPosition: "vec3",
  vertexColor: "vec4",
  vertexData: "vec4",
  frontFacing: "bool",
};

function variables(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}

const EYE: Bindings = {
  viewOffset: "vViewPosition",
  camera: "vec3(0.0)",
  cameraBack: "vec3(0.0, 0.0, 1.0)",
};

/** The same for a vertex, in world space and before it has moved. */
const VERTEX_FRAME: HostEntry = {
  stage: "vertex",
  bindings: {
    model: "model",
    localPosition: "posed",
    localNormal: "posedNormal",
    givenTangent: "posedTangent",
    meshNormal: "worldNormal",
  },
  results: {
    restPosition: "position",
    outward: "normal",
    tangent: "tangent",
    bitangent: "bitangent",
  },
  locals: ["model", "posed", "posedNormal", "posedTangent", "worldNormal", ...FRAME],
};

const THREE_PIECES = {
  vertexFrame: VERTEX_FRAME,
  moved: piece(
    { eyePoint: "given", offset: "shift", viewMatrix: "viewMatrix" },
    { movedInEye: RETURNED },
  ),
  place: piece(
    {
      lookupPlace: "given",
      mapSize: { computed: "vec2(textureSize(image, 0))" },
      emulated: "emulated",
    },
    { emulatedPlace: RETURNED },
  ),
  screenUv: piece({ screenPlace: "v_screenPlace" }, { screenUv: RETURNED }),
  depth: piece(EYE, { depth: RETURNED }),
  sceneDepth: depthEntry({ version: 300 }),
  probe: piece({ probeDirection: "given", viewMatrix: "viewMatrix" }, { probeInEye: RETURNED }),
  frame: piece(
    {
      ...EYE,
      uv: "v_uv",
      meshNormal: "v_normal",
      optionalTangent: "v_tangent",
      isOrthographic: "isOrthographic",
    },
    variables(FRAME),
  ),
  pixel: piece({ uv: "v_uv", resolution: "u_resolution" }, { pixel: RETURNED }),
  point: piece({ eyePoint: "given", viewMatrix: "viewMatrix" }, { worldPoint: RETURNED }),
  direction: piece(
    { eyeDirection: "given", viewMatrix: "viewMatrix" },
    { worldDirection: RETURNED },
  ),
  encode: piece({ given: "given", isLinear: "isLinear" }, { encoded: RETURNED }),
  drop: piece({ color: "result" }, { dropped: DISCARDED }),
  triangle: {
    stage: "vertex",
    bindings: { corner: "uint(gl_VertexID)" },
    results: { clip: "gl_Position" },
  } satisfies HostEntry,
  picture: {
    ...piece({ pixel: "pixel", resolution: "u_resolution" }, variables(Object.keys(PICTURE))),
    locals: ["pixel", ...Object.keys(PICTURE)],
  },
  decode: piece({ color: "result" }, { decoded: "gl_FragColor" }),
};

/** Puts a result over the picture. It is compiled for each blend. */
export const OVER_PICTURE = piece(
  { color: "result", scene: "given" },
  { overScene: "gl_FragColor" },
);

export const THREE: Host = {
  color: allIn("srgb"),
  globals: {},
  parameters: { areGlobal: true, spell: ({ parameter }) => parameter.identifier },
  entryPoints: THREE_PIECES,
};

/** The pieces as GLSL, and the functions that they call. */
export type ThreePieces = Readonly<Record<keyof typeof THREE_PIECES | "code", string>> & {
  readonly over: Readonly<Record<SceneBlend, string>>;
};
