// One headless Chromium for each test process, started when it is first needed.
import { chromium, type Browser, type Page } from "playwright-core";
import { findProgram } from "./host.ts";

const executablePath = process.env.SPANGLE_CHROMIUM ?? findProgram("chromium");

export const CHROMIUM = {
  name: "Chromium",
  missing: executablePath ? undefined : "apt-get install chromium (or set SPANGLE_CHROMIUM)",
};

let started: Promise<Browser> | undefined;
let blank: Promise<Page> | undefined;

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
      ...flags,
    ],
  });
}

export function browser(): Promise<Browser> {
  return (started ??= launch());
}

/** An empty page that tests share. */
export function blankPage(): Promise<Page> {
  return (blank ??= browser().then((running) => running.newPage()));
}

export async function closeBrowser() {
  const running = started;
  started = blank = undefined;
  await (await running)?.close();
}

// `tests/setup.ts` runs these after each test file. A script calls `closeBrowser` itself.
(globalThis.cleanups ??= []).push(closeBrowser);
