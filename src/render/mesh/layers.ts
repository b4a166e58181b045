/** Stacks the see-through parts of a mesh into one colour, which then meets the scene as a flat effect's does. */
import type { RenderState } from "../../../grammar/effect.ts";

/**
 * Puts a colour of `over`, whose channels start at `from` and are `step` apart, on the one at `at`. Both
 * have straight alpha, and blending the result with any scene is the same as blending each in turn.
 * `most` is the brightest that a channel counts for.
 */
export function stack(
  colors: Float32Array,
  at: number,
  over: Float32Array,
  from: number,
  step: number,
  blend: RenderState["blend"],
  most: number,
): void {
  const below = colors[at + 3]!;
  const above = over[from + 3 * step]!;
  if (blend === "replace" || !(below > 0)) {
    for (let i = 0; i < 4; i++) colors[at + i] = over[from + i * step]!;
    return;
  }
  if (!(above > 0)) return;
  const alpha = blend === "add" ? Math.min(below + above, 1) : below + above * (1 - below);
  for (let i = 0; i < 3; i++) {
    const a = (Math.min(Math.max(colors[at + i]!, 0), most) || 0) * below;
    const b = (Math.min(Math.max(over[from + i * step]!, 0), most) || 0) * above;
    const stacked =
      blend === "add"
        ? a + b
        : blend === "normal"
          ? a * (1 - above) + b
          : (1 - below + a) * (1 - above + b) - (1 - alpha);
    colors[at + i] = stacked / alpha;
  }
  colors[at + 3] = alpha;
}
