// One headless Chromium for each test process, started when it is first needed and kept for all its files.
import { chromium, type Browser, type Page } from "playwright-core";
import { findProgram } from "./host.ts";

const executablePath = process.env.SPANGLE_CHROMIUM ?? findProgram("chromium");

export const CHROMIUM = {
  name: "Chromium",
  missing: executablePath ? undefined : "apt-get install chromium (or set SPANGLE_CHROMIUM)",
};

/** The flag replaces Playwright's own list, so it repeats what these tests need of that. */
const DISABLED_FEATURES = [
  // Chromium would load two pages for the address bar of each profile, at a second's work.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // A load would also start a process that no test uses, and build each frame's host anew.
  "SpareRendererForSitePerProcess,RenderDocument",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
  "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
];

let started: Promise<Browser> | undefined;
const shared = new Map<string, Promise<Page>>();

/** A browser of the caller's own, to close when it is done. */
export function launch(...flags: string[]): Promise<Browser> {
  return chromium.launch({
    executablePath,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--enable-unsafe-webgpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      `--disable-features=${DISABLED_FEATURES.join()}`,
      ...flags,
    ],
  });
}

export function browser(): Promise<Browser> {
  return (started ??= launch());
}

/** A page that tests share. `prepare` runs once, when it is opened. */
export function sharedPage(
  name: string,
  prepare?: (page: Page) => Promise<unknown>,
): Promise<Page> {
  return shared.getOrInsertComputed(name, async () => {
    const page = await (await browser()).newPage();
    await prepare?.(page);
    return page;
  });
}

export function blankPage(): Promise<Page> {
  return sharedPage("blank");
}

/** A script calls this when it is done. Under Vitest, the browser ends with its process. */
export async function closeBrowser() {
  const running = started;
  started = undefined;
  shared.clear();
  await (await running)?.close();
}

/** So that one test file leaves no page drawing, and no dead browser, to the next. */
async function tidy() {
  const running = await started;
  if (!running?.isConnected()) return closeBrowser();
  const kept = (await Promise.all(shared.values())).map((page) => page.context());
  const stray = running.contexts().filter((context) => !kept.includes(context));
  await Promise.all(stray.map((context) => context.close()));
}

// `tests/setup.ts` runs these after each test file.
(globalThis.cleanups ??= []).push(tidy);
