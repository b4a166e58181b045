// From a save to the new picture in `spangle preview`, for each gallery effect or those named.
// `npm run bench -- preview [snow ...]`
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { browser, closeBrowser } from "../hosts/browser.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const SAVES = 9;

/** In the page: when a new shader is handed to WebGL, and when its first pixels can be read. */
function watchWebgl() {
  const gl = WebGL2RenderingContext.prototype;
  const [create, draw] = ["createProgram", "drawArrays"].map((name) => gl[name]);
  let handed = 0;
  gl.createProgram = function () {
    handed = Date.now();
    return create.call(this);
  };
  gl.drawArrays = function (...args) {
    draw.apply(this, args);
    if (!handed) return;
    this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
    console.log(handed, Date.now());
    handed = 0;
  };
}

function median(numbers: number[]) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** The milliseconds of processor time that Chromium's processes of this type have used. */
async function processorTime(type: string) {
  const session = await (await browser()).newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.reduce((sum, each) => sum + (each.type === type ? each.cpuTime * 1000 : 0), 0);
}

async function measure(file: string) {
  const source = readFileSync(file, "utf8");
  const server = spawn(process.execPath, [join(ROOT, "dist/cli.cjs"), "preview", file]);
  const viewport = { width: 640, height: 480 };
  const page = await (await browser()).newPage({ viewport, reducedMotion: "reduce" });
  try {
    const [url] = /http:\S+/.exec(String(await once(server.stderr, "data")));
    await page.addInitScript(watchWebgl);
    const drawn = () => page.waitForEvent("console", (message) => /^\d+ \d+$/.test(message.text()));
    // A page may draw more than one shader, and a late one must not be taken for the next save's.
    const shaders: number[][] = [];
    page.on("console", (message) => {
      if (/^\d+ \d+$/.test(message.text())) shaders.push(message.text().split(" ").map(Number));
    });
    const settled = async () => {
      for (let seen = -1; seen < shaders.length;) {
        seen = shaders.length;
        await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
      }
      return shaders.splice(0);
    };
    await Promise.all([drawn(), page.goto(url)]);
    await settled();
    const used = () => Promise.all(["renderer", "GPU"].map(processorTime));
    const before = await used();
    const runs: number[][] = [];
    for (let i = 1; i <= SAVES; i++) {
      const next = drawn();
      const saved = Date.now();
      // A new number each time, so that no cache of shaders can answer.
      writeFileSync(file, source.replace(/\}\s*$/, `layer edited { ${i / 100} }\n}`));
      await next;
      const all = await settled();
      runs.push([all[0][0] - saved, all.at(-1)[1] - saved]);
    }
    const [inPage, inDriver] = (await used()).map((now, i) =>
      Math.round((now - before[i]) / SAVES),
    );
    return {
      "to WebGL (ms)": median(runs.map(([handed]) => handed)),
      "to pixels (ms)": median(runs.map(([, pixels]) => pixels)),
      "page CPU (ms)": inPage,
      "driver CPU (ms)": inDriver,
    };
  } finally {
    await page.close();
    server.kill();
  }
}

const folder = mkdtempSync(join(tmpdir(), "spangle-"));
cpSync(join(ROOT, "effects"), folder, { recursive: true });
const named = process.argv.slice(2).map((name) => `${name}.fx`);
const table = {};
for (const name of named.length > 0 ? named : readdirSync(folder).filter((n) => n.endsWith(".fx")))
  table[name] = await measure(join(folder, name));
console.table(table);
await closeBrowser();
rmSync(folder, { recursive: true });
