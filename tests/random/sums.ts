// Integer expressions whose terms are nearly too large for a float. The general programs seldom have these.
import * as fc from "fast-check";

const upTo = (max) => fc.noBias(fc.integer({ min: 1, max }));
const size = fc.oneof(upTo(2 ** 24), upTo(2 ** 22), upTo(70_000), upTo(5000));
const multiple = fc.tuple(fc.constantFrom("x", "y", "z"), size);
const STEPS = [
  "& 15",
  "& 4095",
  "& 8388607",
  "& 65280",
  "% 1024",
  "% 7",
  ">> 1",
  "/ 3",
  "* -2",
  "^ 77",
];

function sum(depth: number): fc.Arbitrary<string> {
  const term = fc.oneof(
    size.map((n) => `int(${n})`),
    multiple.map(([name, n]) => `${name} * ${Math.floor(n / 7) | 1}`),
  );
  if (depth === 0) return term;
  const inner = sum(depth - 1);
  const added = fc.tuple(inner, fc.constantFrom("+", "-"), fc.oneof(term, inner));
  const stepped = fc.tuple(inner, fc.constantFrom(...STEPS));
  const forms = fc.oneof({ weight: 3, arbitrary: added }, stepped);
  return fc.noBias(forms.map((parts) => `(${parts.join(" ")})`));
}

/** Each shows low and high bits of its value. */
export const sums = fc.oneof(sum(2), sum(3), sum(4)).map(
  (value) => `effect Sum {
    layer only {
      let x = clamp(int(pixel.x), 0, 7);
      let y = clamp(int(pixel.y), 0, 7);
      let z = clamp(int(pixel.x * pixel.y / 8), 0, 7);
      let v: int = ${value};
      vec3(v & 3, (v >> 2) & 3, (v >> 20) & 3) / 3
    }
  }`,
);
