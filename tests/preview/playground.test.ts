import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { PATIENCE, ROOT, plain } from "../web/site.ts";
import { MIXER, linkTo, png, visit } from "./page.ts";

const playground = (options?) => visit(linkTo(plain("#000"), "snow.fx"), options);

describe.runIf(isHere(CHROMIUM))("the playground", () => {
  test("checks, completes, explains and formats as you type, and keeps the work", async () => {
    const { page, editor, source, shows, press, replace } = await playground();
    await replace(
      "effect A {\n/// How bright.\nparam brightness: float = 0.2 in 0..1; layer all {\n}}",
    );
    await editor.press("Home");
    await page.keyboard.type("vec3(brightn");
    await page.getByRole("option", { name: "brightness" }).waitFor();
    await page.locator(".cm-lintRange-error").first().waitFor();
    expect(await page.locator(".problems").textContent()).not.toBe("");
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
  });

  test("a link holds the source, as text, and costs its reader no work", async () => {
    const markup = '<img src="x" onerror="document.title = 1"><b>+&#%</b> 雪';
    const shared = `/// ${markup}\n${plain("#0080ff")}`;
    const author = await playground();
    await author.replace(shared);
    const link = await author.copy("Copy link");

    const { page, source, shows, press, replace } = await playground();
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
    await page.getByRole("list", { name: "Yours" }).locator("img").first().waitFor();
    const shipped = page.getByLabel("aurora.fx").locator(".thumbnail");
    const pictureOf = () =>
      shipped.evaluate((tile) => getComputedStyle(tile).backgroundImage.slice(0, 20));
    await expect.poll(pictureOf, PATIENCE).toBe('url("data:image/jpeg');
    await page.getByRole("list", { name: "Yours" }).getByLabel("snow.fx", { exact: true }).click();
    await shows(255, 0, 0);
    await page.goto(link.slice(0, -20));
    await page.getByText("That link is damaged").waitFor();
    await source().toBe(plain("#ff0000"));
  });

  test("imports pasted GLSL, or says what is wrong with it", async () => {
    const { page, paste, source, shows, press, focus } = await playground();
    const comment = "// Not void mainImage(out vec4 c, in vec2 p)\n";
    await paste(comment);
    await source().toBe(comment + plain("#000"));
    const glsl =
      "#define A 1\nfloat f; void mainImage(out vec4 c, in vec2 p) { c = vec4(0.2, 0.4, 0.6, 1.0); }";
    await paste(glsl);
    await source().toContain("effect Imported");
    await shows(51, 102, 153);
    await focus().toBe("Source");

    await press("Import GLSL");
    await page.getByRole("textbox", { name: "GLSL" }).fill(glsl.replace("0.2", "nope"));
    await press("Import");
    expect(await page.getByRole("dialog").getByRole("alert").textContent()).toContain("nope");
  });

  test("opens a dropped effect or shader, and links to an image whose file has no type", async () => {
    const { page, dropFile, source, shows, alert, copy, drafts } = await playground();
    const glsl = "void main() { gl_FragColor = vec4(0.2, 0.4, 0.6, 1.0); }";
    await dropFile("a.fsh", Buffer.from(glsl));
    await shows(51, 102, 153);
    await dropFile("old.fx", Buffer.from("// caf\xe9", "latin1"));
    await alert().toContain("Cannot read old.fx: it is not UTF-8 text");
    await dropFile("my mix.FX", Buffer.from(`\ufeff${MIXER.replaceAll("\n", "\r\n")}`, "utf16le"));
    await source().toBe(MIXER);
    await shows(0, 0, 51);
    expect(await drafts()).toEqual(["imported.fx", "my_mix.fx"]);

    await dropFile("image", await png(0, 50, 0));
    await shows(0, 50, 51);
    const link = await copy("Copy link");
    await page.goto(linkTo(plain("#f00")));
    await shows(255, 0, 0);
    await page.goto(link);
    await shows(0, 50, 51);
  });

  test("an import with a sine hash closes the dialog, and offers the portable hash", async () => {
    const { page, press, source, alert, drafts, focus, button } = await playground();
    await press("Import GLSL");
    const glsl = "void mainImage(out vec4 c, in vec2 p) { c = vec4(fract(sin(p.x) * 43758.5)); }";
    await page.getByRole("textbox", { name: "GLSL" }).fill(glsl);
    await button("Import").dblclick();
    await alert().toContain("a sine hash");
    expect(await page.getByRole("dialog").count()).toBe(0);
    await press("Use the portable hash");
    await source().not.toContain("43758");
    await alert().toBe("");
    await focus().not.toBe(null);
    expect(await drafts()).toEqual(["imported.fx"]);
    await press("Undo");
    await source().toContain("43758");
  });

  test("hiding a layer keeps the frame and the clock, and works during an error", async () => {
    const source = MIXER.replace("0, 0, 0.2", "0, 0, 0.2 + 1e-9 * time * resolution.x");
    const { page, press, shows, replace, alert, pick, pixel, field } = await visit(linkTo(source));
    await shows(0, 0, 51);
    const frame = await page.locator(".frame").boundingBox();
    await replace(source.replace("{", ""));
    await alert().not.toBe("");
    await press("Hide glow");
    await shows(0, 0, 0);
    expect(await page.locator(".frame").boundingBox()).toEqual(frame);
    await press("Play");
    await expect.poll(() => page.locator(".clock").textContent(), PATIENCE).not.toBe("0.0 s");

    await page.goto(linkTo(plain("#f00"), "b.fx"));
    await shows(255, 0, 0);
    await pick("Yours", "a.fx");
    await alert().not.toBe("");
    await pixel().toBe(null);
    expect(await page.locator(".parameter").count()).toBe(0);
    await replace(source);
    await field("red").waitFor();
    await shows(0, 0, 0);
  });

  test("fields take any colour and show any number", async () => {
    const source = `effect Fields_with_a_name_that_is_longer_than_the_pane_has_room_for {
      param paint: color = #000;
      param glow: color = vec4(4, 2, 0, 1);
      param a_name_that_is_longer_than_the_pane_has_room_for_on_a_line: float = 1;
      /// Made of \`paint\`.
      layer all { vec3(paint.a, paint.g, glow.b / 10) }
    }`;
    const { page, shows, field, copy } = await visit(linkTo(source, `${"long_".repeat(12)}.fx`));
    const hex = (name: string) => page.getByLabel(`${name}, in hex`);
    const enter = async (name: string, text: string) => {
      await hex(name).selectText();
      await page.keyboard.type(`${text}\n`);
    };
    await enter("paint", "#ff000080");
    await shows(128, 0, 0);
    await enter("paint", "#00ff00ff");
    await shows(255, 255, 0);
    await hex("paint").fill("#00ff0033");
    await shows(51, 255, 0);
    await page.keyboard.press("ControlOrMeta+z");
    await shows(255, 255, 0);
    expect(await hex("paint").inputValue()).toBe("#00ff00");
    await enter("paint", "banana");
    await expect.poll(() => hex("paint").inputValue(), PATIENCE).toBe("#00ff00");
    await enter("glow", "#0000ff");
    await shows(255, 255, 102);
    expect(await copy("Copy as source")).toContain("glow: color = vec4(0, 0, 4, 1);");

    const clipped = () =>
      page
        .locator(".file, .name, h1, input[type=number], footer, footer .choice, .bar")
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.outerHTML),
        );
    const number = field("a_name_that_is_longer_than_the_pane_has_room_for_on_a_line");
    for (const text of ["0.00001234", "12345.678"]) {
      await number.fill(text);
      await number.blur();
      expect([await number.inputValue(), await clipped()]).toEqual([text, []]);
    }
    expect(await page.locator(".layer .name").getAttribute("title")).toBe("Made of paint.");
  });

  test("the focus stays on a control after each action that removes one", async () => {
    const { page, button, tune, focus, source } = await visit(linkTo(MIXER));
    const enter = (name: string) => button(name).press("Enter");
    await tune("red", 0.4);
    await enter("Reset red");
    await focus().toBe("red");
    for (const action of ["Reset all", "Write to source"]) {
      await tune("red", 0.4);
      await enter(action);
      await expect.poll(() => button(action).isDisabled(), PATIENCE).toBe(true);
      await focus().toBe(action);
    }
    await enter("Gallery");
    await page.getByRole("button", { name: "New effect" }).press("Enter");
    await source().toContain("effect Mine");
    await focus().toBe("Gallery");
    await enter("Import GLSL");
    await page
      .getByRole("textbox", { name: "GLSL" })
      .fill("void main() { gl_FragColor = vec4(1.); }");
    await enter("Import");
    await source().toContain("effect Imported");
    await focus().toBe("Import GLSL");
  });

  test("fits a phone, and Tab reaches every part", async () => {
    const { page, shows, replace } = await playground({ viewport: { width: 340, height: 640 } });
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
      expect.arrayContaining([
        "Undo",
        "Redo",
        "Gallery",
        "Copy link",
        "Source",
        "Download",
        "Play",
        "Time",
      ]),
    );
    await page.getByRole("radio", { name: "code" }).press("ArrowLeft");
    expect(await tour()).toEqual(expect.arrayContaining(["Hide all", "Solo all", "paint"]));
  });
});
