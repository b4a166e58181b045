import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { FENCED, PAGES } from "./blocks.ts";

const proseOf = (page: string) => readFileSync(page, "utf8").replaceAll(FENCED, "");

/** Each link and image of a piece of a page, but for those on other sites. */
function linksIn(text: string, page: string) {
  return [...text.replaceAll(/`[^`\n]*`/g, "").matchAll(/\]\((.*?)\)|(?:href|src)="(.*?)"/g)]
    .map(([, inMarkdown, inHtml]) => inMarkdown ?? inHtml)
    .filter((address) => !address.startsWith("https://"))
    .map((address) => {
      const [path, anchor] = address.split("#");
      return { page, path: path ? join(dirname(page), path) : page, anchor };
    });
}

/** The anchors that GitHub gives a page's headings. A repeated one gets a number. */
function anchorsOf(page: string) {
  const plain = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
  return Object.entries(Object.groupBy(plain, String)).flatMap(([anchor, all]) =>
    all.map((_, i) => (i === 0 ? anchor : `${anchor}-${i}`)),
  );
}

const LINKS = PAGES.flatMap((page) => linksIn(proseOf(page), page));

test("every link leads to a file, and to a heading in it", () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsOf(page)]));
  const broken = LINKS.filter(
    ({ path, anchor }) => !existsSync(path) || (anchor && !anchors.get(path)?.includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("every picture is shown, and every page is linked from another", () => {
  const linked = new Set(LINKS.filter(({ page, path }) => page !== path).map(({ path }) => path));
  const files = globSync(["docs/images/**/*.*", "docs/*.md"]);
  expect(files.filter((path) => !linked.has(path))).toEqual([]);
});

test("each figure of the README is on the page that it links to", () => {
  const numbersIn = (text: string) => text.match(/\d+(?:[.,/]\d+)*/g) ?? [];
  const [, section] = /^## Figures\n+- ([^]*?)^## /m.exec(proseOf("README.md"));
  for (const claim of section.split(/^- /m)) {
    const [{ path }] = linksIn(claim, "README.md");
    const measured = numbersIn(proseOf(path));
    expect(
      numbersIn(claim).filter((number) => !measured.includes(number)),
      claim,
    ).toEqual([]);
  }
});
