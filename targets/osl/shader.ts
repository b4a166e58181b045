/** The `.osl` file: the printed functions, and a shader that calls them. */
import { partName, shaderNameFor, wordsOf, yieldingName } from "../shader-names.ts";
import type { Job, OutputFile, Printed } from "../target.ts";
import { banner, braces, indent, lines, paragraphs, type Lines } from "../text.ts";
import { wrapLines } from "../wrap-lines.ts";
import { inputSockets, onGeometry, socket, type Input } from "./inputs.ts";
import { isReservedParameter } from "./names.ts";
import { declare, outputSocketsOf, textMetadata, socketsOf, type Socket } from "./parameters.ts";

/** What sets one kind of shader apart. Its sockets come after the parameters, and before the effect's outputs. */
interface Parts {
  readonly stem: string;
  readonly sockets: readonly Input[];
  readonly lastSockets?: readonly Socket[];
  readonly body: Lines;
}

function shader(printed: Printed, job: Job, parts: Parts): OutputFile {
  const { info, parameters, outputs, identifiers, helpers, entryPoints } = printed;
  const { vertex } = entryPoints;
  const offset = yieldingName("Displacement", info);
  const sockets = [
    ...parameters.flatMap((parameter) => socketsOf(parameter, identifiers, job)),
    ...parts.sockets,
    ...(vertex ? [socket("output vector", offset, "0", "What to add to P.")] : []),
    ...outputs.flatMap((output) => outputSocketsOf(output, identifiers)),
    ...(parts.lastSockets ?? []),
  ];
  const metadata = [
    ...textMetadata("label", wordsOf(info.name).join(" ")),
    ...textMetadata("help", info.doc),
  ];
  const text = paragraphs(
    banner(info, job.sourceName),
    ...helpers.map((helper) => helper.text),
    ...parts.sockets.map(({ helper }) => helper?.text),
    wrapLines(printed.code),
    [
      `shader ${shaderNameFor(parts, isReservedParameter)}`,
      indent(`[[ ${metadata.join(",\n   ")} ]]`),
      "(",
      indent(sockets.map(declare)),
      wrapLines(lines(braces(")", vertex && ["{", indent(vertex.body), "}"], parts.body))),
    ],
  );
  return { name: `${parts.stem}.osl`, text };
}

function colorSocket(what: string): Socket {
  return socket("output color", "Color", "0", `${what}: linear, and not multiplied by Alpha.`);
}

const EFFECT_COLOR = colorSocket("The effect's colour");
const ALPHA = socket("output float", "Alpha", "1", "How much it covers.");

export function material(printed: Printed, job: Job): OutputFile {
  const lit = printed.info.kind === "surface";
  const sockets = [
    ...inputSockets(printed, job, "point(u, v, 0)"),
    lit ? colorSocket("All but the light of diffuse and specular") : EFFECT_COLOR,
    ALPHA,
    ...(lit ? [socket("output closure color", "Surface", "0", "The whole material.")] : []),
  ];
  const clearBack = lit
    ? [
        "// Back faces are clear. A shadow ray runs towards the light, and so meets a lit face from behind.",
        braces('if (backfacing() && !raytype("shadow"))', "Alpha = 0;", "Surface = transparent();"),
      ]
    : "if (backfacing()) Alpha = 0;";
  const body = [
    lit && "Surface = 0;",
    printed.entryPoints["fragment"]!.body,
    printed.state.sides === "front" && clearBack,
    lit && "Ci = Surface;",
  ];
  return shader(printed, job, { stem: job.stem, sockets, body });
}

/** Nothing says which vectors are normals, so each of a surface's is also given as one. */
export function pattern(printed: Printed, job: Job): OutputFile {
  const { info, outputs, identifiers } = printed;
  const lit = info.kind === "surface";
  const normals = outputs
    .filter(({ kind }) => lit && kind === "vec3")
    .map(({ identifier }) => [identifier, partName(identifier, "normal", identifiers)] as const);
  const sockets = [
    onGeometry(socket("float", "s", "u", "The first texture coordinate.")),
    onGeometry(socket("float", "t", "v", "The second.")),
    ...inputSockets(printed, job, "point(s, t, 0)"),
    ...(lit ? [] : [EFFECT_COLOR]),
    ALPHA,
  ];
  const lastSockets = normals.map(([vector, name]) =>
    socket(
      "output normal",
      name,
      "0",
      `${vector} as a unit normal in the space of N, for a material.`,
    ),
  );
  const body = [
    printed.entryPoints["fragment"]!.body,
    normals.map(
      ([vector, name]) => `${name} = normalize(transform("world", "common", normal(${vector})));`,
    ),
  ];
  return shader(printed, job, { stem: `${job.stem}_pattern`, sockets, lastSockets, body });
}
