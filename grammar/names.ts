/** Makes names of free text, such as a title or a file's name. A name is ASCII, and starts with a letter. */

/** `Café noir` has `Cafe` and `noir`. */
function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKD")
      .replaceAll(/\p{M}/gu, "")
      .match(/[a-z\d]+/gi) ?? []
  );
}

export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** `RGBA Noise Small` is `rgbaNoiseSmall`. It is empty if the text has no letter or digit. */
export function camelCase(text: string): string {
  const [first = "", ...rest] = wordsOf(text);
  const start =
    first === first.toUpperCase() ? first.toLowerCase() : first[0]!.toLowerCase() + first.slice(1);
  return start + rest.map(capitalized).join("");
}

/** `falling-snow` is `FallingSnow`. `prefix` goes before one that would not start with a letter. */
export function effectName(text: string, prefix: string): string {
  const name = wordsOf(text).map(capitalized).join("");
  return /^[A-Z]/.test(name) ? name : prefix + name;
}
