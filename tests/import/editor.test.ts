import { expect, test } from "vitest";
import { originOf, textOf } from "../../grammar/source.ts";
import { glsl } from "../../src/import/index.ts";
import * as service from "../../src/lsp/service.ts";

const TEXT = `import { disc } from "./shapes.glsl"; effect Dot { layer a { let d = disc(uv); d } }`;

function open(library: string) {
  const readers = { readFile: (path) => (path === "dot.fx" ? TEXT : library), translate: glsl() };
  const analysis = service.analyze(TEXT, { fileName: "dot.fx", ...readers });
  return { analysis, workspace: { ...readers, mentioning: () => [analysis] } };
}

test("an editor follows an import into GLSL, and renames nothing there", () => {
  const { analysis, workspace } = open("// Shapes.\nfloat disc(vec2 p) { return length(p); }");
  const call = TEXT.lastIndexOf("disc");
  expect(service.diagnostics(analysis)).toEqual([]);
  const [found] = service.definition(analysis, call).map(originOf);
  expect([found.source.name, found.start, textOf(found)]).toEqual(["shapes.glsl", 17, "disc"]);
  expect(() => service.rename(analysis, call, "dot2", workspace)).toThrow("declared in GLSL");
  expect(service.rename(analysis, TEXT.indexOf("d ="), "far", workspace)).toHaveLength(2);
});

test("an error in the library is shown at its line of the GLSL", () => {
  const { analysis } = open("\n\n\n\nfloat disc(vec2 p) { return p; }");
  expect(service.diagnostics(analysis)[0].message).toContain("shapes.glsl:5");
});
