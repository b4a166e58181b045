// Reads the fenced blocks of the manual.
import { globSync, readFileSync } from "node:fs";

export const PAGES = globSync(["*.md", "docs/*.md"]).sort();

export interface Block {
  language: string;
  /** A file name after the language, as in ```fx snow.fx. Later blocks of the page can use it. */
  name: string | undefined;
  text: string;
  line: number;
}

export const FENCED = /^( *)```(\S*) *(\S+)?\n([^]*?)^\1```$/gm;

export function blocksOf(page: string): Block[] {
  const markdown = readFileSync(page, "utf8");
  return [...markdown.matchAll(FENCED)].map((match) => ({
    language: match[2],
    name: match[3],
    text: match[4].replaceAll(new RegExp(`^${match[1]}`, "gm"), ""),
    line: markdown.slice(0, match.index).split("\n").length,
  }));
}

export function commandsOf({ text }: Block): string[] {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  return lines.map((line) => line.replace(/(?:^|\s)# .*/, "").trim()).filter(Boolean);
}
