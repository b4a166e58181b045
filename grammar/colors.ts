/** Colour literals, read and written. */

/** The red, green, blue and alpha of a colour literal, if it is well formed. */
export function channelsOf(literal: string): number[] | undefined {
  const digits = literal.slice(1);
  if (!/^(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(digits)) return undefined;
  const pairs = (digits.length < 6 ? digits.replaceAll(/./g, "$&$&") : digits).padEnd(8, "f");
  return pairs.match(/../g)!.map((pair) => Math.fround(parseInt(pair, 16) / 255));
}

/** The literal for a colour, without its alpha if it is opaque. */
export function colorLiteral(channels: readonly number[]): string {
  const pairs = channels.map((x) =>
    Math.round(x * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${pairs.slice(0, pairs[3] === "ff" ? 3 : 4).join("")}`;
}
