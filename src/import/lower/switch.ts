/** `switch`, as `if`s. */
import { BOOL, INT } from "../../../grammar/types.ts";
import type { Names } from "../names.ts";
import { assign, binary, declare, literal, local, not, read, when } from "../nodes.ts";
import type { Block, Expression, Statement, Switch } from "../tree.ts";
import { alwaysLeaves, jumps, lastIn, replaceContinues, usageOf } from "../walk.ts";

/** Past this, `else if`s would be nested too deeply for some compilers. */
const LONGEST_CHAIN = 32;

/** Statements, with the labels that reach them: their own, and those that fall through to them. */
interface Arm {
  readonly labels: readonly (Expression | undefined)[];
  readonly body: Block;
}

/** Takes a `switch` whose cases are lowered already. */
export function lowerSwitch({ value, cases }: Switch, names: Names): Block {
  const { span, type } = value;
  const out: Statement[] = [];
  const all = cases.flatMap(({ body }) => body);
  let selector = value;
  if (value.kind !== "read" || usageOf(all).writes.has(value.variable)) {
    const variable = local(names.fresh("selector"), type, span);
    out.push(declare(variable, value));
    selector = read(variable);
  }

  const arms: Arm[] = [];
  let labels: Arm["labels"] = [];
  let fallsThrough = false;
  for (const [i, { label, body }] of cases.entries()) {
    labels = [...labels, label];
    if (lastIn(body) < 0 && i < cases.length - 1) {
      out.push(...body);
      continue;
    }
    arms.push({
      labels,
      body: withoutLastBreak(shareVariables(body, cases.slice(i + 1), out, names)),
    });
    if (alwaysLeaves(body)) labels = [];
    else fallsThrough ||= i < cases.length - 1;
  }

  const anyOf = (some: Arm["labels"]): Expression => {
    const tests = some.flatMap((label) => (label ? [binary("==", selector, label)] : []));
    return tests.length > 0 ? tests.reduce((a, b) => binary("||", a, b)) : literal(BOOL, 0, span);
  };
  const isDefault = (arm: Arm): boolean => arm.labels.includes(undefined);
  const testOf = (arm: Arm): Expression =>
    isDefault(arm)
      ? not(anyOf(cases.map(({ label }) => label).filter((label) => !arm.labels.includes(label))))
      : anyOf(arm.labels);
  const body =
    fallsThrough || arms.length > LONGEST_CHAIN
      ? arms.map((arm) => when(testOf(arm), arm.body))
      : arms
          .filter((arm) => !isDefault(arm))
          .reduceRight(
            (rest: Block, arm) => [when(testOf(arm), arm.body, rest)],
            arms.find(isDefault)?.body ?? [],
          );
  if (!jumps(body, "break"))
    return [
      ...out,
      ...(body[0]?.kind === "if" && arms.length > 1 ? body : [{ kind: "block", body } as const]),
    ];

  // A `break` in the middle of a case leaves a loop that runs once.
  const ends = [literal(INT, 0, span), literal(INT, 1, span)] as const;
  const once = {
    kind: "range",
    span,
    counter: local(names.fresh("once"), INT, span),
    ends,
  } as const;
  if (!jumps(body, "continue")) return [...out, { ...once, body }];
  const flag = local(names.fresh("continues"), BOOL, span);
  const leave = [assign(flag, literal(BOOL, 1, span)), { kind: "break" } as const];
  const inner = replaceContinues(body, leave);
  return [
    ...out,
    declare(flag),
    { ...once, body: inner },
    when(read(flag), [{ kind: "continue" }]),
  ];
}

function withoutLastBreak(block: Block): Block {
  const at = lastIn(block);
  const last = block[at];
  if (last?.kind === "break") return block.toSpliced(at, 1);
  if (last?.kind === "block") return block.with(at, { ...last, body: withoutLastBreak(last.body) });
  return block;
}

/** The cases share one scope, so a variable that a later one uses is declared before them all. */
function shareVariables(
  body: Block,
  later: Switch["cases"],
  out: Statement[],
  names: Names,
): Block {
  if (!body.some(({ kind }) => kind === "declare")) return body;
  const { reads } = usageOf(later.flatMap((branch) => branch.body));
  return body.flatMap((node) => {
    if (node.kind !== "declare" || !reads.has(node.variable)) return [node];
    const { variable, value } = node;
    variable.name = names.fresh(variable.name);
    out.push(declare(variable));
    return value ? [assign(variable, value)] : [];
  });
}
