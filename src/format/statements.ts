/** The layout of blocks, statements and declarations. */
import type { Doc } from "prettier";
import { builders } from "prettier/doc";
import type * as S from "../../grammar/syntax.ts";
import { Cursor } from "./cursor.ts";
import {
  printAfterSpace,
  printAssigned,
  printExpression,
  printList,
  printRange,
  spaced,
} from "./expressions.ts";

const { breakParent, group, hardline, indent, line } = builders;

/** Whatever starts a line of its own. */
type Item = S.Declaration | S.EffectMember | S.Statement | S.StructField | S.Expression;

export function printFile(file: S.File): Doc {
  const at = new Cursor(file);
  return [printItems(at, file.declarations, "start"), at.ending()];
}

function printItems(at: Cursor, items: readonly Item[], first: "start" | "first"): Doc {
  return items.map((item, i) => {
    const ignored = at.waiting.some((comment) => /^\/\/\s*prettier-ignore\s*$/.test(comment));
    const before = at.newLine(i === 0 ? first : "later");
    const doc = ignored ? at.verbatim(item) : printItem(at, item);
    if (item.kind !== "field") return [before, doc];
    return [before, doc, at.sees(";") ? at.token(";", ",") : at.always(",")];
  });
}

function printBody(at: Cursor, items: readonly Item[]): Doc {
  return [
    at.token("{"),
    indent(printItems(at, items, "first")),
    at.closing(items.length > 0 ? hardline : ""),
    at.token("}"),
  ];
}

/** A block or an `if`. One that holds only values, and was written on one line, may stay there. */
export function printBraced(at: Cursor, node: S.Block | S.If): Doc {
  return group(printChain(at, node));
}

function printChain(at: Cursor, node: S.Block | S.If): Doc {
  if (node.kind === "block") return printBlock(at, node);
  return [
    [at.token("if"), printAfterSpace(at, node.condition), at.gap(" ")],
    printBlock(at, node.whenTrue),
    node.whenFalse ? [spaced(at, "else"), at.gap(" "), printChain(at, node.whenFalse)] : "",
  ];
}

function printBlock(at: Cursor, { source, start, statements, value }: S.Block): Doc {
  if (!value) return printBody(at, statements);
  if (statements.length > 0 || source.text.slice(start, value.start).includes("\n")) {
    return [printBody(at, [...statements, value]), breakParent];
  }
  return [
    at.token("{"),
    indent([at.gap(line), printExpression(at, value)]),
    at.closing(line),
    at.token("}"),
  ];
}

function printItem(at: Cursor, node: Item): Doc {
  switch (node.kind) {
    case "import":
      return [
        [at.token("import"), at.gap(" ")],
        printList(at, "{}", node.names, (name) => at.token(name.text)),
        [spaced(at, "from"), spaced(at, node.path.text), at.token(";")],
      ];
    case "struct":
    case "enum": {
      const doc = [
        [printHeading(at, node.kind, node), at.gap(" ")],
        node.kind === "struct"
          ? printBody(at, node.fields)
          : printList(at, "{}", node.members, ({ name }) => at.token(name.text)),
      ];
      if (!at.sees(";")) return doc;
      // The `;` stays where a comment beside it would otherwise be about other code.
      const isAfterComment = at.waiting.length > 0;
      const end = at.token(";");
      return isAfterComment || at.seesTrailingComment ? [doc, end] : doc;
    }
    case "paramGroup":
      return [
        at.token("group"),
        spaced(at, node.heading.text),
        at.gap(" "),
        printBody(at, node.members),
      ];
    case "field":
      return [at.token(node.name.text), printAnnotation(at, node.type)];
    case "function":
      return [
        node.attributes.map(({ name, args }) => [
          at.token(`@${name}`),
          args.length > 0 ? printList(at, "()", args, (arg) => at.token(arg.text)) : "",
          at.newLine("first"),
        ]),
        printHeading(at, "fn", node),
        printList(at, "()", node.parameters, (parameter) => printParameter(at, parameter)),
        node.result ? [spaced(at, "->"), at.gap(" "), printType(at, node.result)] : "",
        printAfterSpace(at, node.body),
      ];
    case "effect":
      return printEffect(at, node);
    case "param":
      return [
        [printHeading(at, "param", node), printAnnotation(at, node.type)],
        printAssigned(at, "=", node.value),
        node.range ? [spaced(at, "in"), printRange(at, ...node.range)] : "",
        at.token(";"),
      ];
    case "buffer":
      return [
        printHeading(at, "buffer", node),
        node.options.length > 0 || at.sees("(")
          ? printList(at, "()", node.options, ({ text }) => at.token(text))
          : "",
        node.scale ? [spaced(at, "scale"), printAfterSpace(at, node.scale)] : "",
        node.size ? [spaced(at, "size"), printAfterSpace(at, node.size)] : "",
        printAfterSpace(at, node.body),
      ];
    case "displace":
      return [at.token("displace"), printAfterSpace(at, node.body)];
    case "layer":
      return printLayer(at, node);
    case "binding":
      return [
        printHeading(at, node.keyword, node),
        node.type ? printAnnotation(at, node.type) : "",
        node.value ? printAssigned(at, "=", node.value) : "",
        at.token(";"),
      ];
    case "assignment":
      return [
        printExpression(at, node.target),
        node.value ? printAssigned(at, node.operator, node.value) : at.token(node.operator),
        at.always(";"),
      ];
    case "evaluation":
      return [printExpression(at, node.value), node.closed ? at.token(";") : ""];
    case "for":
      return [printLoopHeader(at, node.header), printAfterSpace(at, node.body)];
    case "while":
      return [
        at.token("while"),
        printAfterSpace(at, node.condition),
        printAfterSpace(at, node.body),
      ];
    case "break":
    case "continue":
    case "return":
      return [
        at.token(node.kind),
        node.value ? printAfterSpace(at, node.value) : "",
        at.always(";"),
      ];
    case "invalid":
      throw new Error("a file with syntax errors cannot be printed");
    default:
      return printExpression(at, node);
  }
}

function printHeading(at: Cursor, keyword: string, { name }: S.Declared): Doc {
  return [at.token(keyword), spaced(at, name.text)];
}

function printBlend(at: Cursor, mode: S.Name | undefined, separator: Doc = " "): Doc {
  return mode ? [at.gap(separator), at.token("blend"), spaced(at, mode.text)] : "";
}

/** A heading too long for one line gives each clause its own. */
function printClauses(at: Cursor, heading: Doc, clauses: Doc): Doc {
  return group([heading, indent(clauses), at.gap(line)]);
}

function printEffect(at: Cursor, node: S.Effect): Doc {
  const heading = printHeading(at, node.keyword, node);
  const clauses = node.clauses.map(({ kind, value }) => [
    [at.gap(line), at.token(kind)],
    printAfterSpace(at, value),
  ]);
  const opening = clauses.length > 0 ? printClauses(at, heading, clauses) : [heading, at.gap(" ")];
  return [opening, printBody(at, node.members)];
}

function printLayer(at: Cursor, node: S.Layer): Doc {
  const { blend, opacity, loop, body } = node;
  const heading = printHeading(at, "layer", node);
  if (!opacity && !loop) return [heading, printBlend(at, blend), printAfterSpace(at, body)];
  const clauses = [
    printBlend(at, blend, line),
    opacity ? [at.gap(line), at.token("opacity"), printAfterSpace(at, opacity)] : "",
    loop ? [at.gap(line), printLoopHeader(at, loop)] : "",
  ];
  return [printClauses(at, heading, clauses), printBraced(at, body)];
}

function printLoopHeader(at: Cursor, { item, index, over, until }: S.LoopHeader): Doc {
  return [
    [at.token("for"), spaced(at, item.text)],
    index ? [at.token(","), spaced(at, index.text)] : "",
    [spaced(at, "in"), printRange(at, over, until)],
  ];
}

function printParameter(at: Cursor, { inout, name, type, fallback }: S.FunctionParameter): Doc {
  return [
    inout ? [at.token("inout"), at.gap(" ")] : "",
    [at.token(name.text), printAnnotation(at, type)],
    fallback ? printAssigned(at, "=", fallback) : "",
  ];
}

function printAnnotation(at: Cursor, type: S.TypeName): Doc {
  return [at.token(":"), at.gap(" "), printType(at, type)];
}

/** They stay on the line, so that a long default is what breaks. */
function printOptions(at: Cursor, options: readonly S.Name[]): Doc {
  const open = at.token("(");
  const words = options.map(({ text }, i) => [
    i > 0 ? [at.token(","), at.gap(" ")] : "",
    at.token(text),
  ]);
  at.drop(",");
  return [open, words, at.token(")")];
}

function printType(at: Cursor, type: S.TypeName): Doc {
  if (type.kind === "name") return at.token(type.text);
  if (type.kind === "optionType") return [at.token(type.name.text), printOptions(at, type.options)];
  return [
    [at.token("["), printType(at, type.element), at.token(";")],
    [printAfterSpace(at, type.length), at.token("]")],
  ];
}
