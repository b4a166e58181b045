export type Pair = readonly [x: number, y: number];

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Arrays are the same if their elements are. */
export function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a === b || (a.length === b.length && a.every((element, i) => isSame(element, b[i])));
}
