/** Prints a lowered program as `.fx` text: its declarations, and the effect with its parameters. */
import { effectName } from "../../../grammar/names.ts";
import type { Source } from "../../../grammar/source.ts";
import { BOOL, INT, TEXTURE, VOID, type Type } from "../../../grammar/types.ts";
import type { Drawing, Program } from "../lower/program.ts";
import { commentOf } from "../nodes.ts";
import type { Pair, Plan } from "../passes.ts";
import type { Fn, Item, Parameter } from "../tree.ts";
import { isOutput, takesDerivative } from "../walk.ts";
import type { Printer } from "./expressions.ts";
import { SourceMap, unmarked } from "./source-map.ts";
import { Lines, braced, printDeclaration, printLines, printType } from "./statements.ts";

export function printFile(
  { outside, effect, names }: Program,
  { title, credit = [] }: Plan,
  original: Source,
): Source {
  const counts = new Map<string, number>();
  for (const item of [...outside, ...(effect?.members ?? [])]) {
    if (item.kind === "function") counts.set(item.fn.name, (counts.get(item.fn.name) ?? 0) + 1);
  }
  const sourceMap = new SourceMap();
  const printer: Printer = { sourceMap, names, isOverloaded: ({ name }) => counts.get(name)! > 1 };
  const file = printItems(
    [...[...credit.map((line) => `// ${line}`), ""].map(commentOf), ...outside],
    printer,
    undefined,
  );
  if (effect) {
    const members = printItems(effect.members, printer, effect);
    for (const drawing of effect.drawings) {
      members.gap();
      for (const item of drawing.heading)
        if (item.kind === "comment") members.comment({ ...item, trailing: false });
      members.code(braced(printHead(drawing, printer), printLines(drawing.body, printer, true)));
    }
    for (const item of effect.members) {
      const choices = item.kind === "param" && item.variable.choices;
      if (!choices) continue;
      file.gap();
      file.code([`enum ${choices.name} { ${choices.members.join(", ")} }`]);
    }
    const stem = original.name.replace(/^.*[\\/]/, "").replace(/\..*/, "");
    const name = sourceMap.mark(
      effectName(title && /[a-z]/i.test(title) ? title : stem, "Shader"),
      effect.drawings.at(-1)!.span,
    );
    file.gap();
    file.code(braced(effect.isLit ? `surface ${name}` : `effect ${name}`, members.finish()));
  }
  return sourceMap.finish(`${file.finish().join("\n")}\n`, original);
}

function printHead({ buffer, span }: Drawing, { sourceMap }: Printer): string {
  if (!buffer) return `layer ${sourceMap.mark("image", span)}`;
  const { scale, size } = buffer.extent ?? { scale: [1, 1], size: [0, 0] };
  const clause = (word: string, [x, y]: Pair): string =>
    x === 0 && y === 0 ? "" : ` ${word} ${x === y ? x : `vec2(${x}, ${y})`}`;
  const extent = clause("scale", scale) + clause("size", size);
  const head = `${buffer.name}${printOptions(buffer.texture.options)}${extent === " scale 1" ? "" : extent}`;
  return `buffer ${sourceMap.mark(head, span)}`;
}

function printOptions(options: readonly string[] = []): string {
  return options.length > 0 ? `(${options.join(", ")})` : "";
}

function printItems(items: readonly Item[], printer: Printer, effect: Program["effect"]): Lines {
  const lines = new Lines();
  for (const [i, item] of items.entries()) {
    const isTall = item.kind === "function" || item.kind === "struct";
    const [previous, next] = [items[i - 1], items[i + 1]];
    if (isTall && (previous?.kind !== "comment" || previous.trailing)) lines.gap();
    if (item.kind === "comment") lines.comment(item);
    else if (item.kind === "declare")
      lines.code([printDeclaration(item, printer, effect !== undefined)]);
    else if (item.kind === "param") lines.code(printParameter(item, printer, effect!.isLit));
    else if (item.kind === "function") lines.code(printFunction(item.fn, printer));
    else if (item.kind === "struct") {
      const fields = item.type.fields.flatMap(({ name, doc }, at) => [
        ...(doc ? [unmarked(doc)] : []),
        `${name}: ${printType(item.fields[at]!, printer)},`,
      ]);
      lines.code(
        braced(`struct ${printer.sourceMap.mark(item.type.name, item.type.span)}`, fields),
      );
    }
    if (isTall && !(next?.kind === "comment" && next.trailing)) lines.gap();
  }
  return lines;
}

function printFunction({ name, span, parameters, result, body }: Fn, printer: Printer): string[] {
  const { sourceMap } = printer;
  const list = parameters.map((parameter) => {
    const own = `${sourceMap.mark(parameter.name, parameter.span)}: ${printType(parameter, printer)}`;
    return isOutput(parameter) ? `inout ${own}` : own;
  });
  const arrow = result.type === VOID ? "" : ` -> ${printType(result, printer)}`;
  const isDivergent = span.source.standard && takesDerivative(body!);
  return braced(
    `${isDivergent ? "@divergent\n" : ""}fn ${sourceMap.mark(name, span)}(${list.join(", ")})${arrow}`,
    printLines(body!, printer, true),
  );
}

/** A surface would decode a colour or a texture, where the shader took its numbers as they were. */
function printParameter(parameter: Parameter, printer: Printer, isLit: boolean): string[] {
  const { variable, range, doc, value } = parameter;
  const { type, name, span } = variable;
  const isColor = parameter.isColor && !isLit;
  const element = type.kind === "array" ? type.element : type;
  const options = isLit && type === TEXTURE ? ["data"] : parameter.options;
  const kind = isColor ? "color" : (variable.choices?.name ?? element.name + printOptions(options));
  const usual = (i: number): string =>
    printDefault(element, {
      ...parameter,
      isColor,
      value: value.slice(i * element.size, (i + 1) * element.size),
    });
  const form =
    type.kind === "array"
      ? `[${kind}; ${type.length}] = [${Array.from({ length: type.length }, (_, i) => usual(i)).join(", ")}]`
      : `${kind} = ${usual(0)}`;
  const limits = range ? ` in ${(type === INT ? range.map(Math.trunc) : range).join("..")}` : "";
  const text = `param ${name}: ${form}${limits};`;
  const label = doc
    ? unmarked(doc)
        .split("\n")
        .map((line) => `/// ${line.trim()}`)
    : [];
  return [...label, printer.sourceMap.mark(text, span)];
}

function printDefault(type: Type, { isColor, value, path, variable }: Parameter): string {
  const [first = 0] = value;
  if (variable.choices) return `${variable.choices.name}.${variable.choices.members[first]}`;
  if (path) return `"${path}"`;
  if (type === TEXTURE) return first ? "white" : "black";
  if (type === BOOL) return String(first !== 0);
  if (type.size === 1) return String(type === INT ? Math.trunc(first) : first);
  const bytes = value.map((x) => x * 255);
  const isEven = value.every((x) => x === first);
  if (!isColor || isEven || bytes.some((x) => x !== (x & 255)))
    return `${type.name}(${isEven ? first : value.join(", ")})`;
  return `#${bytes
    .slice(0, bytes[3] === 255 ? 3 : 4)
    .map((x) => x.toString(16).padStart(2, "0"))
    .join("")}`;
}
