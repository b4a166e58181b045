// The manual's pieces of RIB, against the shaders and scenes that the gallery's effects give.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile, type TargetName } from "../../src/index.ts";
import { aqsis, runAqsisTool, withShaders } from "../hosts/aqsis.ts";
import { isHere } from "../hosts/host.ts";
import { blocksOf } from "./blocks.ts";

function filesOf(stem: string, target: TargetName) {
  const fileName = `effects/${stem}.fx`;
  return compile(readFileSync(fileName, "utf8"), { target, fileName }).files;
}

const ribOf = (page: string) =>
  blocksOf(page).flatMap(({ language, text }) => (language === "rib" ? [text] : []));

const FILES = [...filesOf("sequins", "rsl"), ...filesOf("flag", "rsl")];
const RIB = ribOf("docs/renderman.md").join("");

test("each parameter is one that its shader declares, with that type", () => {
  const files = [...FILES, ...filesOf("sequins", "osl-pattern")];
  const [pattern] = ribOf("docs/osl.md");
  const calls = [...(RIB + pattern).matchAll(/^(?:Surface|Displacement|Pattern) "(\w+)"(.*)/gm)];
  expect(calls).toHaveLength(4);
  for (const [, shader, rest] of calls) {
    const { text } = files.find(({ name }) => name.replace(/\.o?sl$/, "") === shader);
    for (const [, declared] of rest.matchAll(/"(\w+ \w+)"/g))
      expect(text, shader).toContain(`${declared} = `);
  }
  const wires = [...pattern.matchAll(/"reference (\w+) \w+" \["sewn:(\w+)"\]/g)];
  expect(wires).toHaveLength(3);
  for (const [, type, name] of wires)
    expect(files.at(-1).text).toContain(`output ${type} ${name} `);
});

test("the output is the scene's own, and the bound is enough for the flag", () => {
  const scenes = FILES.flatMap(({ name, text }) => (name.endsWith(".rib") ? [text] : [])).join("");
  expect(scenes).toContain(/^Display .*/m.exec(RIB)[0]);
  const boundIn = (text: string) => Number(/"float sphere" \[(.*?)\]/.exec(text)[1]);
  expect(boundIn(RIB)).toBeGreaterThanOrEqual(boundIn(scenes));
});

test.runIf(isHere(aqsis))("Aqsis takes them all", async () => {
  const [dress, flag, display] = ribOf("docs/renderman.md");
  const ball = "Sphere 1 -1 1 360";
  const scene = `Format 8 8 1\nDisplay "a.tif" "file" "rgba"\n${display}
    WorldBegin\nTranslate 0 0 4\n${dress}${ball}\n${flag}${ball}\nWorldEnd\n`;
  const files = [...FILES, { name: "a.rib", text: scene }];
  const drawn = withShaders(files, (folder) => runAqsisTool(folder, "aqsis", "a.rib"));
  await expect(drawn).resolves.toBeUndefined();
});
