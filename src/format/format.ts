import { format as prettify } from "prettier/standalone";
import { defaultOptions, languages, parsers, printers } from "./plugin.ts";

export { FormatError } from "./plugin.ts";

/** A file in the one standard layout, with its own line ends. Rejects with a `FormatError`. */
export function format(text: string, fileName?: string): Promise<string> {
  return prettify(text, {
    parser: "spangle",
    plugins: [{ languages, parsers, printers, defaultOptions }],
    endOfLine: "auto",
    filepath: fileName,
  });
}
