/**
 * Finds a loop that does not end before it reaches the canvas, where it would freeze the browser.
 * A few pixels are drawn with a copy of the shader that counts its rounds and gives up.
 */
import type { ManifestGlsl } from "../../../targets/web/manifest.ts";
import { mount, type Effect, type Player, type Values } from "../../web/whole.ts";
import { flattened } from "./backdrop.ts";
import { mostRoundsIn } from "./loop-bounds.ts";

export const MOST_ROUNDS = 100_000;
const SIDE = 8;

/** A loop's opening, up to its condition. */
const LOOP = /^\s*(?:while \(|for \([^;]*; )/gm;

const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
let probe: Player | undefined;

/** What a buffer stores where it ran out of rounds. */
const GAVE_UP = "-9876543.0";

const RAN_OUT = `spangleRounds > ${MOST_ROUNDS}`;
const COUNTER = "highp int spangleRounds = 0;";

function withLimitedLoops(code: string): string {
  return code.replaceAll(LOOP, `$&++${RAN_OUT} ? false : `);
}

/** Adds a last statement to the function that the text ends with. */
function endingWith(text: string, statement: string): string {
  return text.replace(/\}\s*$/, `${statement}\n}`);
}

/** `ending` is the last statement, which reports whether the shader ran out of rounds. */
function limited(glsl: ManifestGlsl, ending: string): ManifestGlsl {
  return {
    ...glsl,
    perFrame: undefined,
    code: `${COUNTER}\n${withLimitedLoops(glsl.code)}`,
    // A pixel that `cutout` drops has its verdict too.
    main: endingWith(glsl.main.replaceAll(/\bdiscard;/g, "{}"), ending),
  };
}

/** A surface's vertices hand their verdict on. They stay in view, wherever `displace` would take them. */
function withLimitedVertices(glsl: ManifestGlsl, vertex: string): ManifestGlsl {
  const verdict = "highp float spangleVertexRanOut;";
  const ending = `spangleVertexRanOut = float(${RAN_OUT}); gl_Position = vec4(a_uv * 2.0 - 1.0, 0, 1);`;
  const counted = withLimitedLoops(vertex).replace("\n", `\n${COUNTER} out ${verdict}\n`);
  return { ...glsl, code: `in ${verdict}\n${glsl.code}`, vertex: endingWith(counted, ending) };
}

/** The same effect, but white where it or a buffer ran out of rounds, and clear elsewhere. */
function counting(effect: Effect): Effect {
  const buffers = effect.buffers?.map((buffer) => ({
    ...buffer,
    scale: [1, 1] as const,
    size: [0, 0] as const,
    glsl: limited(buffer.glsl, `if (${RAN_OUT}) fragColor = vec4(${GAVE_UP});`),
  }));
  const { vertex } = effect.glsl;
  const verdicts = [
    RAN_OUT,
    ...(vertex ? ["spangleVertexRanOut > 0.0"] : []),
    ...(buffers ?? []).map(
      ({ uniform }) => `texelFetch(${uniform}, ivec2(gl_FragCoord.xy), 0).x == ${GAVE_UP}`,
    ),
  ];
  const glsl = limited(effect.glsl, `fragColor = vec4(${verdicts.join(" || ")});`);
  // Without `displaces`, the plane has only its four corners.
  const counted = vertex ? withLimitedVertices(glsl, vertex) : glsl;
  return { ...effect, buffers, displaces: undefined, glsl: counted };
}

/** Textures count as their plain colours, since an image would not load in time. A simulation takes its first step. */
export function isEndless(effect: Effect, values: Values, time: number): boolean {
  const shaders = [effect, ...(effect.buffers ?? [])].flatMap(({ glsl }) => [
    glsl.code,
    glsl.vertex ?? "",
  ]);
  if (shaders.every((code) => mostRoundsIn(code) <= MOST_ROUNDS)) return false;
  if (probe) probe.load(counting(effect));
  else
    probe = mount(canvas, counting(effect), {
      on: "plane",
      paused: true,
      onError: () => undefined,
    });
  const plain = effect.parameters.filter(({ kind }) => kind !== "texture");
  probe.set(Object.fromEntries(plain.map(({ name }) => [name, values[name]])));
  probe.time = effect.buffers?.some(({ hasMemory }) => hasMemory) ? 0 : time;
  probe.draw();
  const copy = flattened(canvas, "normal", "transparent").getContext("2d")!;
  return copy.getImageData(0, 0, SIDE, SIDE).data.some((channel) => channel > 0);
}
