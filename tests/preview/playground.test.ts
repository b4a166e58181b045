import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { PATIENCE, ROOT, expectColor, open, plain } from "../web/site.ts";

/** Opened as a file: there is no server. */
const ADDRESS = pathToFileURL(join(ROOT, "dist/playground/index.html")).href;

async function playground(url = ADDRESS, viewport = { width: 1120, height: 400 }) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, errors } = await open(url, { viewport, permissions, reducedMotion: "reduce" });
  const editor = page.getByRole("textbox", { name: "Source" });
  return {
    page,
    errors,
    editor,
    source: () =>
      expect.poll(
        async () => (await editor.locator(".cm-line").allTextContents()).join("\n"),
        PATIENCE,
      ),
    shows: (...color: number[]) => expectColor(page, color, ".stage canvas"),
    press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
    replace: async (text: string) => {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
  };
}

describe.runIf(isHere(CHROMIUM))("the playground", () => {
  test("checks, completes, explains and formats as you type, and keeps the work", async () => {
    const { page, errors, editor, source, shows, press, replace } = await playground();
    await replace(
      "effect A {\n/// How bright.\nparam brightness: float = 0.2 in 0..1; layer all {\n}}",
    );
    await editor.press("Home");
    await page.keyboard.type("vec3(brightn");
    await page.getByRole("option", { name: "brightness" }).waitFor();
    await page.locator(".cm-lintRange-error").first().waitFor();
    expect(await page.getByRole("alert").textContent()).not.toBe("");
    await page.getByRole("option", { name: "brightness" }).click();
    await shows(51, 51, 51);
    await editor
      .getByText("brightness")
      .last()
      .hover({ position: { x: 80, y: 10 } });
    await page.locator(".cm-tooltip").getByText("How bright.").waitFor();

    await press("Format");
    await source().toContain("\n  param brightness: float = 0.2 in 0..1;\n");
    await page.getByRole("slider", { name: "brightness" }).fill("0.6");
    await page.reload();
    await shows(153, 153, 153);
    await press("Write to source");
    await source().toContain("float = 0.6 in");
    await editor.press("ControlOrMeta+z");
    await source().toContain("float = 0.2 in");
    expect(errors).toEqual([]);
  });

  test("a link holds the source, as text, and costs its reader no work", async () => {
    const markup = '<img src="x" onerror="document.title = 1"><b>+&#%</b> 雪';
    const shared = `/// ${markup}\n${plain("#0080ff")}`;
    const author = await playground();
    await author.replace(shared);
    await author.press("Copy link");
    await author.page.getByText("Copied a link").waitFor();
    const link = await author.page.evaluate<string>("navigator.clipboard.readText()");

    const { page, errors, source, shows, press, replace } = await playground();
    await replace(plain("#ff0000"));
    await page.goto(link);
    await source().toBe(shared);
    await shows(0, 128, 255);
    expect(await page.locator(".about p").textContent()).toBe(markup);
    expect(await page.locator("b, img").count()).toBe(0);
    await replace(plain("#00ff00"));

    await press("Gallery");
    const names = (list: string) =>
      page.getByRole("list", { name: list }).locator("strong").allTextContents();
    await page.getByRole("dialog").waitFor();
    expect(await names("Yours")).toEqual(["snow-2", "snow"]);
    const gallery = readdirSync(join(ROOT, "effects")).filter((name) => name.endsWith(".fx"));
    expect((await names("Start from")).slice(1)).toEqual(
      gallery.sort().map((name) => name.slice(0, -3)),
    );
    await page.getByRole("list", { name: "Yours" }).getByLabel("snow.fx", { exact: true }).click();
    await shows(255, 0, 0);
    await page.goto(link.slice(0, -20));
    await page.getByText("That link is damaged").waitFor();
    await source().toBe(plain("#ff0000"));
    expect(errors).toEqual([]);
  });

  test("imports pasted GLSL, or says what is wrong with it", async () => {
    const { page, errors, editor, source, shows, press } = await playground();
    const glsl = "void mainImage(out vec4 c, in vec2 p) { c = vec4(0.2, 0.4, 0.6, 1.0); }";
    await page.evaluate((text) => navigator.clipboard.writeText(text), glsl);
    await editor.press("ControlOrMeta+v");
    await source().toContain("effect Imported");
    await shows(51, 102, 153);

    await press("Import GLSL");
    await page.getByRole("textbox", { name: "GLSL" }).fill(glsl.replace("0.2", "nope"));
    await press("Import");
    expect(await page.getByRole("dialog").getByRole("alert").textContent()).toContain("nope");
    expect(errors).toEqual([]);
  });

  test("fits a phone, and Tab reaches every part", async () => {
    const { page, shows, replace } = await playground(ADDRESS, { width: 340, height: 640 });
    await replace(plain("#ff0000"));
    await shows(255, 0, 0);
    const tour = async () => {
      const stops = new Set();
      for (let i = 0; i < 25; i++) {
        await page.keyboard.press("Tab");
        const [label, left, right] = await page.evaluate(() => {
          const { left, right } = document.activeElement.getBoundingClientRect();
          return [document.activeElement.ariaLabel, left, right];
        });
        expect([label, Number(left) >= 0 && Number(right) <= 340]).toEqual([label, true]);
        stops.add(label);
      }
      return [...stops];
    };
    expect(await tour()).toEqual(
      expect.arrayContaining(["Gallery", "Copy link", "Source", "Download", "Play", "Time"]),
    );
    await page.getByRole("radio", { name: "code" }).press("ArrowLeft");
    expect(await tour()).toEqual(expect.arrayContaining(["Hide all", "Solo all", "paint"]));
  });
});
