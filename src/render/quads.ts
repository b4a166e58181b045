/**
 * Derivatives, taken as a GPU takes them: between the pixels of a 2x2 quad, which all come to the
 * same derivatives in the same order. The four run one after another, so each run uses the operands
 * that the run before recorded, and the quad is run again until those were the right ones.
 */

/** Operations allowed after a guess, which may have sent the pixel into a loop without end. */
const GUESSED_STEPS = 100_000;
/** Derivatives that a quad may take over all its runs, after which it is out of steps. */
const MOST_TAKEN = 2 ** 23;

export class Quads {
  /** Whether the running pixel has used an operand that may be wrong. */
  isGuessing = false;
  /** Four numbers to a derivative. */
  private earlier: number[] = [];
  private latest: number[] = [];
  private settled = 0;
  private corner = 0;
  private next = 0;
  private taken = 0;
  private readonly limit: (steps: number) => void;
  private readonly scale: number;

  /** `scale` is how many samples span a pixel. */
  constructor(scale: number, limit: (steps: number) => void) {
    this.scale = scale;
    this.limit = limit;
  }

  /** `axis` is the bit in which two corners differ: 1 across and 2 up. */
  difference(value: number, axis: number): number {
    const { corner, earlier, latest } = this;
    const at = this.next++ * 4;
    if (at === latest.length) latest.push(0, 0, 0, 0);
    latest[at + corner] = value;
    if (++this.taken > MOST_TAKEN) {
      this.isGuessing = false;
      this.limit(0);
    } else if (at === this.settled) {
      this.isGuessing = true;
      this.limit(GUESSED_STEPS);
    }
    if (at >= earlier.length) return 0;
    return (
      Math.fround(earlier[at + (corner | axis)]! - earlier[at + (corner & ~axis)]!) * this.scale
    );
  }

  /** `shade` runs one corner, and says whether it got to the end. */
  run(shade: (corner: number) => boolean): void {
    this.latest = [];
    this.settled = this.taken = 0;
    for (let done = false; !done;) {
      this.earlier = this.latest;
      this.latest = [];
      let finished = true;
      let reached = Infinity;
      for (this.corner = 0; this.corner < 4; this.corner++) {
        this.next = 0;
        this.isGuessing = false;
        finished = shade(this.corner) && finished;
        reached = Math.min(reached, this.next * 4);
      }
      // Where a guess proves right, the operand after it was worked out rightly too.
      const { earlier, latest } = this;
      let right = this.settled;
      while (right < reached && Object.is(latest[right], earlier[right])) right++;
      done = finished && right >= latest.length;
      this.settled = Math.max(Math.min(right - (right % 4) + 4, reached), this.settled + 4);
    }
  }
}
