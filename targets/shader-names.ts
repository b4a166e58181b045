/** Names and labels that several targets make in the same way. */
import type { EffectInfo } from "../grammar/effect.ts";
import { capitalized } from "../grammar/names.ts";
import type { Job } from "./target.ts";

/** A name's words, each with a capital. */
export function wordsOf(name: string): string[] {
  const found = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? ["Value"];
  return found.map(capitalized);
}

/** A name under a prefix that is closed to authors. */
export function wrapperName(name: string): string {
  return `spangle${capitalized(name)}`;
}

/** The name of a wrapper's own parameter, which gives way to an author's. */
export function yieldingName(name: string, { parameters, outputs = [] }: EffectInfo): string {
  const isTaken = [...parameters, ...outputs].some((own) => own.name.split("_")[0] === name);
  return isTaken ? wrapperName(name) : name;
}

/** Renderers find a shader by its name, so it is the file's wherever that is a legal one. */
export function shaderNameFor(
  { stem }: Pick<Job, "stem">,
  isReserved: (name: string) => boolean,
): string {
  const name = stem
    .replaceAll(/\P{ASCII}/gu, (character) => `u${character.codePointAt(0)!.toString(16)}`)
    .replaceAll(/\W/g, "_");
  const isFree = /^[a-z]/i.test(name) && !isReserved(name);
  return isFree ? name : `the_${name}`;
}

/** No identifier has two underscores together, so that form is always free. */
export function partName(identifier: string, part: string, taken: ReadonlySet<string>): string {
  const name = `${identifier}_${part}`;
  return taken.has(name) ? `${identifier}__${part}` : name;
}

/** The files that declare a name by which a host finds them, and what that name is made from. */
export const DECLARING_FILES: ReadonlyMap<string, readonly [RegExp, "effect" | "file"]> = new Map([
  [".shader", [/^Shader "(.*)"/m, "effect"]],
  [".hlsl", [/^void (\w+_float)\(/m, "effect"]],
  [".h", [/^#ifndef SPANGLE_HAS_(\w+)/m, "effect"]],
  [".sl", [/^(?:surface|displacement) (\w+)/m, "file"]],
  [".osl", [/^shader (\w+)/m, "file"]],
]);

export interface DeclaredName {
  readonly name: string;
  /** What has to be renamed to change it. */
  readonly after: "effect" | "file";
  /** The same for two names that a host would confuse. */
  readonly key: string;
}

/** It is read from the text, so that files from earlier builds can be asked too. */
export function declaredName(ending: string, text: string): DeclaredName | undefined {
  const [pattern, after] = DECLARING_FILES.get(ending) ?? [];
  const name = pattern?.exec(text)?.[1];
  if (!name || !after) return undefined;
  // A renderer keeps a compiled shader in a file of that name, where case may not count.
  return { name, after, key: (after === "file" ? name.toLowerCase() : name) + ending };
}
