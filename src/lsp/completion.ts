/** What can be written at the cursor. */
import type { IToken } from "chevrotain";
import { OUTPUT_KINDS, PARAMETER_KINDS } from "../../grammar/effect.ts";
import { INPUTS, inputOf, isInputName, type InputName } from "../../grammar/inputs.ts";
import { PRIMITIVES } from "../../grammar/primitives.ts";
import * as T from "../../grammar/tokens.ts";
import { BUILT_IN_TYPES } from "../../grammar/types.ts";
import { lacksInput } from "../check/buffers.ts";
import { LIBRARY } from "../check/library.ts";
import { SPACES, type Space } from "../check/namespace.ts";
import type { Analysis } from "./analysis.ts";
import { membersOf, type Entity } from "./entities.ts";
import { bufferHeadingTo, headingTo, wordsAfter, wordsAfterBuffer } from "./headings.ts";
import { galleryPaths, importable } from "./imports.ts";
import { afterParameterName, optionsAfter } from "./parameters.ts";
import { localNames, lookUp, placeAfter, typeBeforeDot, type Place } from "./place.ts";
import { nodeAt } from "./search.ts";
import { signatureHelp } from "./signatures.ts";
import { declaresNext, endOf, inComment, is, lex, openBracket, tokenBefore } from "./tokens.ts";

export interface Completions {
  /** Where the word being typed starts. An item's `name` replaces from there to the cursor. */
  readonly start: number;
  /** Nearest first, and not narrowed by what has been typed: editors do that. */
  readonly items: readonly Entity[];
}

const KEYWORDS = {
  file: ["effect", "surface", "fn", "const", "var", "struct", "enum", "import"],
  effect: ["param", "group", "layer", "let", "var", "const", "fn", "buffer", "output", "displace"],
  paramGroup: ["param"],
  layer: ["blend", "opacity", "for"],
  block: ["let", "var", "const", "if", "else", "for", "while", "break", "continue", "return"],
  value: ["true", "false", "if"],
};

function keywords(words: readonly string[]): Entity[] {
  return words.map((name) => ({ kind: "keyword", name, code: "", doc: "" }));
}

export function complete(analysis: Analysis, offset: number): Completions {
  const { source } = analysis;
  const { tokens } = lex(source);
  const last = tokenBefore(tokens, offset);
  const line = source.text.slice(source.text.lastIndexOf("\n", offset - 1) + 1, offset);
  const path = /\bfrom\s*"([^"]*)$/.exec(line)?.[1];
  if (path !== undefined && !inComment(source, offset))
    return { start: offset - path.length, items: galleryPaths() };
  const token = tokens[last];
  const touches = token !== undefined && offset <= endOf(token);
  const typing = touches && /^[a-z_]/i.test(token.image);
  const start = typing ? token.startOffset : offset;
  if (inComment(source, offset) || (touches && !typing && is(token, T.Literal))) {
    return { start, items: [] };
  }
  return { start, items: itemsAfter(analysis, typing ? last - 1 : last, start) };
}

function itemsAfter(analysis: Analysis, position: number, start: number): Entity[] {
  const { tokens } = lex(analysis.source);
  const back = (steps: number): IToken | undefined => tokens[position - steps];
  const previous = back(0);
  if (is(previous, T.Dot)) {
    const type = typeBeforeDot(analysis, position - 1);
    return type ? membersOf(type) : [];
  }
  if (declaresNext(previous)) return [];
  const heading = headingTo(tokens, position);
  const words = heading && wordsAfter(heading);
  if (words) return keywords(words);
  if (is(previous, T.Blend)) return keywords(LIBRARY.blendModes);
  if (is(previous, T.Colon) && is(back(2), T.Output)) return keywords(OUTPUT_KINDS);
  if (is(back(1), T.Layer, T.Blend) && is(previous, T.Name)) return keywords(KEYWORDS.layer);
  const options = optionsAfter(tokens, position);
  if (options) return options;
  const ofBuffer = bufferHeadingTo(tokens, position);
  const clauses = ofBuffer && wordsAfterBuffer(ofBuffer);
  if (clauses) return keywords(clauses);

  const place = placeAfter(analysis, position);
  const open = openBracket(tokens, position)?.open ?? -1;
  const declaration = nodeAt(
    analysis.notes.files.get(analysis.source.name)?.file.declarations,
    start,
  );
  if (is(tokens[open - 1], T.Import))
    return declaration?.kind === "import" ? importable(analysis, declaration) : [];
  if (is(tokens[open - 2], T.Enum) && is(tokens[open], T.OpenBrace)) return [];
  if (/^(?:\[ )?$/.test(afterParameterName(tokens, position) ?? "none")) {
    const enums = visible(analysis, place, "types", start).filter(({ kind }) => kind === "enum");
    return [...keywords(PARAMETER_KINDS), ...enums];
  }
  const inHeading = is(tokens[open - 2], T.Fn, T.Struct) && is(tokens[open - 1], T.Name);
  const annotates = is(previous, T.Colon) && (inHeading || is(back(2), T.Binds));
  if (annotates || is(previous, T.Arrow)) return visible(analysis, place, "types", start);
  if (inHeading && is(previous, T.Comma, T.OpenParen, T.OpenBrace)) return [];

  const opens = !previous || is(previous, T.Semicolon, T.OpenBrace, T.CloseBrace);
  const member = declaration?.kind === "effect" ? nodeAt(declaration.members, start) : undefined;
  const within = member?.kind === "paramGroup" && member.start < start ? member.kind : place.within;
  if (opens && within !== "block") {
    const isLit = place.context.session.draws !== "effect";
    return keywords(KEYWORDS[within].filter((word) => isLit || word !== "displace"));
  }
  const named = is(previous, T.Comma, T.OpenParen) ? labels(analysis, start) : undefined;
  if (named?.required) return named.items;
  const side = member && member.start < start ? member.kind : undefined;
  const isOutOfReach = (name: InputName): boolean =>
    side === "displace" ? !!inputOf(name).perPixel : side === "buffer" && lacksInput(name);
  return [
    ...(named?.items ?? []),
    // A `cutout` is worked out last, so it can use every `let`.
    ...SPACES.flatMap((space) =>
      visible(analysis, place, space, heading ? Infinity : start),
    ).filter(({ kind, name }) => !(kind === "input" && isInputName(name) && isOutOfReach(name))),
    ...keywords(opens ? KEYWORDS.block : KEYWORDS.value),
    ...keywords(is(previous, T.In) && place.context.session.draws !== "effect" ? ["lights"] : []),
  ];
}

function visible(analysis: Analysis, place: Place, space: Space, offset: number): Entity[] {
  const { namespace, session, fn } = place.context;
  const inputs = Object.entries(INPUTS)
    .filter(([, { reach }]) => reach === "all" || session.draws !== "effect")
    .map(([name]) => name);
  const builtIn = {
    values: inputs,
    functions: Object.keys(PRIMITIVES),
    types: BUILT_IN_TYPES.keys(),
  };
  const locals = space === "values" ? localNames(place) : [];
  // An effect's `let`s run in order, so a layer cannot use those below it.
  const isReady = ({ name, declaration }: Entity): boolean =>
    space !== "values" ||
    !!fn ||
    !namespace.pending.has(name) ||
    (declaration?.start ?? 0) < offset;
  return [
    ...new Set([
      ...locals,
      ...namespace.names(space),
      ...(space === "effects" ? [] : builtIn[space]),
    ]),
  ]
    .flatMap((name) => lookUp(analysis, place, space, name).slice(0, 1))
    .filter(isReady);
}

/** `seed: ` and the like, for the parameters that the call has not filled. An effect requires them. */
function labels(
  analysis: Analysis,
  offset: number,
): { items: Entity[]; required: boolean } | undefined {
  const help = signatureHelp(analysis, offset);
  const { tokens } = lex(analysis.source);
  const callee = tokens[(openBracket(tokens, tokenBefore(tokens, offset))?.open ?? 0) - 1];
  const form = help?.signatures[help.best];
  if (!help || !form || form.name !== callee?.image) return undefined;
  const given = help.labels.slice(0, -1);
  const items = form
    .parameters!.slice(given.filter((label) => !label).length)
    .filter(({ name }) => !given.includes(name))
    .map((parameter): Entity => ({ ...parameter, kind: "field", name: `${parameter.name}: ` }));
  return { items, required: form.kind === "effect" };
}
