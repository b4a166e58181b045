// The preview and the playground as a user works them.
import { unzipSync } from "fflate";
import lz from "lz-string";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { project } from "../command.ts";
import { launch } from "../hosts/browser.ts";
import { encodePng } from "../images.ts";
import { PATIENCE, ROOT } from "../web/site.ts";

/** Opened as a file: there is no server. */
const PLAYGROUND_FOLDER = pathToFileURL(join(ROOT, "dist/playground/")).href;
export const PLAYGROUND = `${PLAYGROUND_FOLDER}index.html`;
/** It has the playground's storage, and none of its code. */
export const BESIDE_PLAYGROUND = `${PLAYGROUND_FOLDER}page.css`;

/** Wide enough for all three panes, with a small canvas. */
const OPTIONS: BrowserContextOptions = {
  viewport: { width: 1120, height: 400 },
  permissions: ["clipboard-read", "clipboard-write"],
  reducedMotion: "reduce",
};

/** Draws (red, green, 0), with the blue of its `glow` layer and its textures on top. */
export const MIXER = `effect Mixer {
  param red: float = 0 in 0..1;
  param green: float = 0 in 0..1;
  param a: texture = black;
  layer ground { vec3(red, green, 0) + texel(a, ivec2(0)).rgb }
  layer glow blend add { vec3(0, 0, 0.2) }
}`;

export function png(...color: number[]) {
  return encodePng({ width: 1, height: 1, data: Uint8Array.of(...color, 255) });
}

export function linkTo(source: string, name = "a.fx") {
  const fields = { name, source: lz.compressToEncodedURIComponent(source) };
  return `${PLAYGROUND}#${new URLSearchParams(fields)}`;
}

/** In the page: the middle pixel of the picture, or null if none shows. */
export function middlePixel() {
  const canvas = document.querySelector<HTMLCanvasElement>(".stage canvas");
  if (!canvas?.checkVisibility({ opacityProperty: true })) return null;
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(canvas, -(canvas.width >> 1), -(canvas.height >> 1));
  return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

export function userOf(page: Page) {
  const poll = <Value>(read: () => Promise<Value>) => expect.poll(read, PATIENCE);
  const editor = page.getByRole("textbox", { name: "Source" });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const press = (name: string) => button(name).click();
  const field = (name: string) => page.getByLabel(`${name}, as a number`, { exact: true });
  const pixel = () => poll(() => page.evaluate(middlePixel));
  const text = async () => (await editor.locator(".cm-line").allTextContents()).join("\n");
  return {
    page,
    editor,
    button,
    press,
    field,
    pixel,
    text,
    source: () => poll(text),
    value: (name: string) => poll(() => field(name).inputValue()),
    alert: () => poll(() => page.locator(".problems").textContent()),
    status: () => poll(() => page.locator(".title").textContent()),
    focus: () => poll(() => page.evaluate(() => document.activeElement.ariaLabel)),
    shows: (...color: number[]) => pixel().toEqual(color.map((x) => expect.closeTo(x, -0.5))),
    choose: (name: string) => page.getByRole("radio", { name, exact: true }).check(),
    tune: (name: string, value: number) => field(name).fill(String(value)),
    drop: async (texture: string, name: string, bytes: Buffer | Promise<Buffer>) =>
      page
        .getByLabel(texture, { exact: true })
        .setInputFiles({ name, mimeType: "image/png", buffer: await bytes }),
    /** Drops a file on the picture. The browser gives it no type. */
    dropFile: (name: string, bytes: Uint8Array) =>
      page.evaluate(
        ([own, numbers]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(numbers)], own));
          const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
          document.querySelector(".viewport").dispatchEvent(event);
        },
        [name, [...bytes]] as const,
      ),
    replace: async (source: string) => {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(source);
    },
    paste: async (pasted: string) => {
      await page.evaluate((given) => navigator.clipboard.writeText(given), pasted);
      await editor.press("ControlOrMeta+v");
    },
    copy: async (name: string) => {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await press(name);
      const read = () => page.evaluate(() => navigator.clipboard.readText());
      await poll(read).not.toBe("");
      return read();
    },
    /** Each file by its name, from an archive if there are several. */
    download: async (name = "Download"): Promise<Record<string, Buffer>> => {
      const [made] = await Promise.all([page.waitForEvent("download"), press(name)]);
      const bytes = readFileSync(await made.path());
      const fileName = made.suggestedFilename();
      const files = fileName.endsWith(".zip") ? unzipSync(bytes) : { [fileName]: bytes };
      return Object.fromEntries(
        Object.entries(files).map(([key, data]) => [key, Buffer.from(data)]),
      );
    },
    pick: async (list: "Yours" | "Start from", name: string) => {
      await press("Gallery");
      await page.getByRole("list", { name: list }).getByLabel(name, { exact: true }).click();
    },
    drafts: () =>
      page.evaluate(() =>
        Object.keys(localStorage)
          .flatMap((key) => /^spangle\.draft\.(.*)/.exec(key)?.[1] ?? [])
          .sort(),
      ),
    newTab: async (url: string) => {
      const other = await page.context().newPage();
      await other.goto(url);
      return userOf(other);
    },
  };
}

export type User = ReturnType<typeof userOf>;

/** Without a GPU, the plain software paths paint a page faster than SwiftShader does. Tabs share a process, which has compiled the page's script. */
const FLAGS = ["--disable-gpu-compositing", "--disable-gpu-rasterization", "--process-per-site"];

/** It is kept for all the files of a test process, and ends with that. */
let browser: Browser | undefined;

/** A tab that has shown the playground. To empty its storage takes less time than to make a profile. */
let spareTab: Page | undefined;

async function newProfile(options: BrowserContextOptions) {
  if (!browser?.isConnected()) browser = await launch(...FLAGS);
  return (await browser.newContext({ ...OPTIONS, ...options })).newPage();
}

/** Leaves one tab, on a page that runs no script, with nothing stored. */
async function emptyProfile(page: Page) {
  for (const other of page.context().pages()) if (other !== page) await other.close();
  page.removeAllListeners("dialog");
  await page.goto(BESIDE_PLAYGROUND);
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
    return new Promise((done) => (indexedDB.deleteDatabase("spangle").onsuccess = done));
  });
}

/** In a browser profile that holds nothing. The test fails if any tab of it throws or logs an error. */
export async function visit(url: string, options?: BrowserContextOptions) {
  const isShared = url.startsWith(PLAYGROUND_FOLDER) && !options;
  const spare = isShared && spareTab && !spareTab.isClosed() ? spareTab : undefined;
  if (spare) spareTab = undefined;
  const page = spare ?? (await newProfile(options));
  const context = page.context();
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  // The browser itself logs each refused request.
  onTestFinished(() => expect(errors.filter((text) => !/WebSocket|409/.test(text))).toEqual([]));
  onTestFinished(async () => {
    if (!isShared || spareTab) return context.close();
    await emptyProfile(page);
    for (const type of ["weberror", "console"]) context.removeAllListeners(type);
    spareTab = page;
  });
  await page.goto(url);
  return userOf(page);
}

export async function addressOf(running: { output: string }) {
  await expect.poll(() => running.output, PATIENCE).toMatch(/http:\S+/);
  return /http:\S+/.exec(running.output)[0];
}

export async function serving(
  files: Parameters<typeof project>[0],
  file = "a.fx",
  ...options: string[]
) {
  const made = project(files);
  const running = made.start("preview", file, ...options);
  return { ...made, running, url: await addressOf(running) };
}

export async function previewing(files: Parameters<typeof project>[0], file?: string) {
  // Not a usual port, which another test's preview could take while this one restarts.
  const made = await serving(files, file, "--port", "0");
  const user = await visit(made.url, { viewport: { width: 720, height: 560 } });
  await user.page.waitForSelector(".about");
  return { ...made, ...user };
}
