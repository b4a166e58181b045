/** Parameters' values as `.fx` source. */
import { colorLiteral } from "../../../grammar/colors.ts";
import type { ParameterInfo } from "../../../grammar/effect.ts";
import { parse } from "../../../grammar/parse.ts";
import { textOf } from "../../../grammar/source.ts";
import type * as S from "../../../grammar/syntax.ts";
import { shortest } from "../../../targets/code.ts";

/** Numbers as a parameter's default has them, or the name of a dropped image. */
export type Tuned = Readonly<Record<string, readonly number[] | string>>;

export function membersOf(text: string): readonly S.EffectMember[] {
  const { declarations } = parse({ name: "", text });
  return declarations.find((node) => node.kind === "effect")?.members ?? [];
}

function literalOf(kind: string, value: ParameterInfo["value"] | string): string {
  if (typeof value === "string") return `"${value}"`;
  if (kind === "bool") return String(value[0] !== 0);
  if (kind === "color" && value.every((x) => x >= 0 && x <= 1)) return colorLiteral(value);
  const numbers = value.map(shortest).join(", ");
  return value.length > 1 ? `vec${value.length}(${numbers})` : numbers;
}

/** The source with these values as its defaults, and the declarations that this changes. */
export function retune(text: string, tuned: Tuned): { text: string; changed: string[] } {
  const changed: string[] = [];
  let result = text;
  for (const node of membersOf(text).toReversed()) {
    if (node.kind !== "param" || !Object.hasOwn(tuned, node.name.text)) continue;
    const literal = literalOf(textOf(node.type), tuned[node.name.text]!);
    const { start, end } = node.value;
    changed.unshift(text.slice(node.start, start) + literal + text.slice(end, node.end));
    result = result.slice(0, start) + literal + result.slice(end);
  }
  return { text: result, changed };
}
