// The ways in which the playground could lose work.
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { PATIENCE, plain } from "../web/site.ts";
import { BESIDE_PLAYGROUND, MIXER, PLAYGROUND, linkTo, png, visit, type User } from "./page.ts";
import released from "./released.json" with { type: "json" };

/** A first visit, to a browser whose storage holds this. */
async function returning(stored: Record<string, string>) {
  const user = await visit(BESIDE_PLAYGROUND);
  await user.page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await user.page.goto(PLAYGROUND);
  return user;
}

function fillStorage({ page }: User) {
  return page.evaluate(() => {
    for (let size = 2 ** 22, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(`f${i}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
}

/** In the page. */
async function countImages() {
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = (await done(indexedDB.open("spangle"))) as IDBDatabase;
  return done(database.transaction("images").objectStore("images").count());
}

describe.runIf(isHere(CHROMIUM))("the playground's documents", () => {
  test("tuning alone makes a draft, which keeps its values, images and view", async () => {
    const user = await visit(linkTo(MIXER));
    const { page, tune, shows, pick, drafts } = user;
    await user.choose("white");
    expect(await drafts()).toEqual([]);
    await tune("red", 0.4);
    await user.drop("a", "image.png", png(0, 50, 0));
    await shows(102, 50, 51);

    const second = await user.newTab(linkTo(plain("#00f"), "b.fx"));
    await second.replace(plain("#0f0"));
    await page.reload();
    await shows(102, 50, 51);
    await pick("Start from", "silk.fx");
    await user.source().toContain("effect Silk");
    await pick("Yours", "a.fx");
    await shows(102, 50, 51);
    expect(await page.getByRole("radio", { name: "white" }).isChecked()).toBe(true);
    expect(await drafts()).toEqual(["a.fx", "b.fx"]);
  });

  test("a draft that is edited in two tabs is kept twice, and both are told", async () => {
    const first = await visit(linkTo(MIXER));
    await first.tune("red", 0.2);
    const second = await first.newTab(PLAYGROUND);
    await second.tune("green", 0.8);
    await first.alert().toContain("a.fx has been changed in another tab");
    await first.tune("red", 0.4);
    await first.alert().toContain("Both are kept: this one is now a-2.fx");
    await Promise.all([first.page.reload(), second.page.reload()]);
    await first.shows(102, 0, 51);
    await second.shows(51, 204, 51);
    expect(await first.drafts()).toEqual(["a-2.fx", "a.fx"]);
  });

  test("an image outlives its draft's change in another tab, but not the draft", async () => {
    const first = await visit(linkTo(MIXER));
    const stored = (user: User) => expect.poll(() => user.page.evaluate(countImages), PATIENCE);
    await first.drop("a", "image.png", png(0, 50, 0));
    await first.shows(0, 50, 51);
    const second = await first.newTab(PLAYGROUND);
    await second.drop("a", "image.png", png(0, 150, 0));
    await second.shows(0, 150, 51);
    await second.page.reload();
    await second.shows(0, 150, 51);
    await first.page.reload();
    await first.shows(0, 50, 51);

    first.page.once("dialog", (dialog) => dialog.accept());
    await first.press("Gallery");
    await first.press("Delete a.fx");
    await stored(first).toBe(1);
    await second.alert().toContain("a.fx has been deleted in another tab");
    await second.tune("red", 0.4);
    await stored(second).toBe(2);
    await second.page.reload();
    await second.shows(102, 150, 51);
  });

  test("one history holds typing, tuning, layers, Reset all and Write to source", async () => {
    const { page, tune, press, shows, source, editor, button, drop, replace } = await visit(
      linkTo(MIXER),
    );
    const undo = () => page.keyboard.press("ControlOrMeta+z");
    await tune("red", 0.4);
    await press("Write to source");
    await undo();
    await button("Redo").click({ trial: true });
    await source().toBe(MIXER);
    await button("Reset red").waitFor();
    await shows(102, 0, 51);

    for (let i = 0; i < 3; i++) await page.getByRole("slider", { name: "red" }).press("ArrowRight");
    await shows(110, 0, 51);
    await undo();
    await shows(102, 0, 51);

    await press("Reset all");
    await shows(0, 0, 51);
    await press("Undo");
    await press("Hide glow");
    await editor.press("ControlOrMeta+End");
    await page.keyboard.insertText("// end");
    await undo();
    await source().toBe(MIXER);
    await shows(102, 0, 0);
    await undo();
    await shows(102, 0, 51);
    await page.keyboard.press("ControlOrMeta+Shift+z");
    await shows(102, 0, 0);

    await replace(MIXER.replace("param red", "let red = 1; // param red"));
    await shows(255, 0, 0);
    await page.reload();
    await replace(MIXER);
    await shows(102, 0, 0);
    await replace(MIXER.replace("red: float = 0", "red: float = 0.2"));
    await shows(51, 0, 0);
    await undo();
    await shows(102, 0, 0);

    await drop("a", "image.png", png(0, 50, 0));
    await press("Write to source");
    await source().toContain('"image.png"');
    await page.reload();
    await drop("a", "image.png", png(0, 150, 0));
    await shows(102, 150, 0);
    await press("Reset a");
    await shows(102, 50, 0);
  });

  test("with storage full it says so until there is room, and loses nothing meanwhile", async () => {
    const user = await visit(linkTo(MIXER));
    const { page, status, source, replace } = user;
    await user.tune("red", 0.4);
    await fillStorage(user);
    const longer = `${MIXER}\n// ${"more ".repeat(9)}`;
    await replace(longer);
    await status().toContain("Not saved");
    page.once("dialog", (dialog) => dialog.accept());
    await page.reload();
    await source().toBe(longer);
    await status().toContain("Not saved");

    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await user.pick("Start from", "fire.fx");
    await asked;
    await user.press("Close");
    await source().toBe(longer);
    await page.evaluate(() => localStorage.removeItem("f0"));
    await user.tune("green", 0.4);
    await status().toContain("Saved in this browser");
    await (await user.newTab(PLAYGROUND)).source().toBe(longer);
  });

  test("a loop that never ends is not drawn, typed or tuned, so the page can mend it", async () => {
    const looping = (step: string) => `effect A {
      param by: float = 0.2;
      layer all { var x = uv.x * 0.001; while x < 0.1 { x += ${step}; } vec3(x, 0, 0) }
    }`;
    const { page, replace, alert, shows, tune, pixel, press } = await visit(linkTo(looping("by")));
    await shows(51, 0, 0);
    await tune("by", 0);
    await alert().toContain("A loop had not ended");
    await shows(51, 0, 0);
    await tune("by", 0.4);
    await shows(102, 0, 0);
    await replace(looping("-abs(sin(x))"));
    await alert().toContain("A loop had not ended");
    await page.reload();
    await alert().toContain("A loop had not ended");
    await replace(`effect A {
      param steps: int = 1;
      layer all { var x = uv.x; for i in 0..steps { x = sin(x); } vec3(0, 1 + x, 0) }
    }`);
    await shows(0, 255, 0);
    await tune("steps", 16_000_000);
    await alert().toContain("A loop had not ended");
    await replace(`surface A {
      param lift: float = 0.2;
      displace { var x = uv.x * 0.001; while x < 0.1 { x += lift; } normal * x * 0.01 }
      layer all { vec3(0, 0, 1) }
    }`);
    await shows(0, 0, 255);
    await tune("lift", 0);
    await alert().toContain("A loop had not ended");
    await replace(looping("by"));
    await shows(102, 0, 0);

    // A driver that never finishes a frame, for a reason that no probe sees.
    await page.waitForFunction(() => {
      // A frame from before the clock is put back would be the oldest, and look recent.
      if (Object.keys(localStorage).some((key) => key.startsWith("spangle.drawing."))) return false;
      WebGL2RenderingContext.prototype.getSyncParameter = () => 0;
      Date.now = () => new Date().getTime() - 60_000;
      return true;
    });
    await tune("by", 0.6);
    await shows(153, 0, 0);
    await page.evaluate(() => (Date.now = () => new Date().getTime()));
    await page.reload();
    await alert().toContain("its last frame never finished");
    await pixel().toBe(null);
    await press("Draw it");
    await shows(153, 0, 0);
  });

  test("drafts, tuning and links from 0.1.0 open whole", async () => {
    const { page, shows, source, pick, value, drafts, newTab } = await returning(released.drafts);
    await shows(51, 102, 153);
    await source().toBe(released.drafts["spangle.draft.mine.fx"]);
    await pick("Yours", "snow.fx");
    await source().toBe(released.drafts["spangle.draft.snow.fx"]);
    await page.reload();
    await pick("Yours", "mine.fx");
    await value("steps").toBe("3");
    await shows(51, 102, 153);
    expect(await drafts()).toEqual(["mine.fx", "snow.fx"]);
    await (await newTab(PLAYGROUND + released.link)).shows(51, 102, 153);

    const example = await returning(released.tunedExample);
    await example.value("density").toBe("4");
    expect(await example.drafts()).toEqual(["snow.fx"]);
  });
});
