/** An effect's per-frame stage as a vertex shader, and what the fragment shader needs to follow it. */
import { codeOf, finish, openingOf, varyings, vertexHead, type Shaders } from "../glsl/shaders.ts";
import type { Job, Printed, Signature } from "../target.ts";
import { braces, lines, paragraphs } from "../text.ts";

/** What an engine needs to run the stage in shaders of its own. */
export interface PerFrameParts {
  /** Its `code` defines `void spanglePerFrame()`. */
  readonly vertex: Pick<Shaders, "code">;
  /** The fragment shader's declarations of what that function hands on. */
  readonly varyings: string;
  /** The part of the effect that is left for each pixel. It takes the varyings too. */
  readonly entry: Signature;
}

export interface PerFrame extends PerFrameParts {
  /** It covers the viewport with three vertices. */
  readonly vertex: Shaders;
  /** In place of the fragment shader's own. It begins with `varyings`. */
  readonly main: string;
}

/** Where the surface moves, the functions that the stage calls are in the code of its `displace`. */
export function perFramePartsOf(printed: Printed, job: Job): PerFrameParts {
  const vertex = printed.entryPoints["frameVertex"]!;
  const code = paragraphs(
    varyings(vertex, "out"),
    !printed.displace && codeOf(vertex, printed),
    braces("void spanglePerFrame()", vertex.body),
  );
  return {
    vertex: { code: finish(code, job) },
    varyings: finish(lines(varyings(vertex, "in")), job),
    entry: printed.perPixel!,
  };
}

const COVERING_MAIN = braces(
  "void main()",
  "spanglePerFrame();",
  "gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);",
);

export function perFrameOf(printed: Printed, job: Job): PerFrame {
  const { frameVertex, frameFragment } = printed.entryPoints;
  const parts = perFramePartsOf(printed, job);
  const head = paragraphs(openingOf(printed, job, 300), ...vertexHead(frameVertex!, printed, 300));
  const main = paragraphs(parts.varyings, braces("void main()", frameFragment!.body));
  return {
    ...parts,
    vertex: {
      head: finish(head, job),
      code: parts.vertex.code,
      main: finish(paragraphs(COVERING_MAIN), job),
    },
    main: finish(main, job),
  };
}
