// Does what a page says, as its reader would: in a built copy of the package, offline.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, vi } from "vitest";
import { CLI, project } from "../command.ts";
import { aqsis } from "../hosts/aqsis.ts";
import { isHere } from "../hosts/host.ts";
import { osl } from "../hosts/osl.ts";
import { offlineNpm } from "../npm.ts";
import { squareOf } from "../models.ts";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/**
 * These need the whole checkout, and would run the tests from inside a test, or rebuild `dist`
 * under the others. CI runs the chief ones itself; here, what they name must exist.
 */
const FOR_CONTRIBUTORS = /^(?:\w+=\S+ )*(?:npm (?:test|run)|npx vitest)\b/;

function checkNames(command: string) {
  const [, script] = /npm (?:run (?:-s )?|(?=test))(\S+)/.exec(command) ?? [];
  if (script) expect(Object.keys(manifest.scripts), command).toContain(script);
  const paths = command.replace(/bench -- (\w+)/, "tests/bench/$1.ts").match(/tests\/[\w./-]+/g);
  for (const path of paths ?? [])
    expect(existsSync(path), `${command}: there is no ${path}`).toBe(true);
}

const HOSTS_OF_TOOLS = { aqsl: aqsis, aqsis, teqser: aqsis, oslc: osl, testshade: osl };

async function checkPreview(said: () => string) {
  const own = /http:\/\/127\.0\.0\.1:\d+\S*/;
  await vi.waitFor(() => expect(said()).toMatch(own), 60_000);
  expect((await fetch(own.exec(said())[0])).status).toBe(200);
}

/** Its `effects/` has only the snow and those that `page` names, since other tests build them all. */
export function reader(page = "") {
  // With nothing to fetch or build, `npm install` and `npm start` can really run.
  const { start } = manifest.scripts;
  const built = { ...manifest, dependencies: {}, devDependencies: {}, scripts: { start } };
  const effects = ["effects/snow.fx", ...(page.match(/(?<= )effects\/\w+\.fx/g) ?? [])];
  const { folder, write } = project({
    "package.json": JSON.stringify(built),
    // The reader's own model.
    "statue.glb": squareOf(1, 1, 1),
    ...Object.fromEntries(effects.map((path) => [path, readFileSync(path)])),
  });
  symlinkSync(resolve("dist"), join(folder, "dist"));
  const tools = project().folder;
  mkdirSync(join(tools, "path"));
  symlinkSync(CLI, join(tools, "path/spangle"));
  const env = {
    ...offlineNpm(tools),
    PATH: [join(tools, "path"), process.env.PATH].join(delimiter),
    npm_config_prefix: tools,
  };

  let cwd = folder;
  /** Runs a command to its end, whether it works or not. */
  async function attempt(command: string) {
    const script = `set -e -o pipefail; ${command} 2>&1 || exit; pwd >&3`;
    const stdio = ["ignore", "pipe", "pipe", "pipe"];
    const child = spawn("bash", ["-c", script], { cwd, env, stdio, detached: true });
    let [said, endedIn] = ["", ""];
    child.stdout.on("data", (text) => (said += text));
    child.stdio[3].on("data", (text) => (endedIn += text));
    const closed = once(child, "close");
    if (command.startsWith("spangle preview")) {
      const checked = checkPreview(() => said).then(() => [0]);
      const [status] = await Promise.race([checked, closed]).finally(() => {
        if (child.exitCode === null) process.kill(-child.pid);
      });
      return { status, said };
    }
    const [status] = await closed;
    cwd = endedIn.trim() || cwd;
    return { status, said };
  }

  async function run(command: string) {
    if (FOR_CONTRIBUTORS.test(command)) return checkNames(command);
    const host = HOSTS_OF_TOOLS[command.split(" ")[0]];
    if (host && !isHere(host)) return;
    // The last `--size` wins. Other tests judge pictures, so a small one will do.
    const small = command.replace(/^spangle render .*/, "$& --size 32x24");
    const { status, said } = await attempt(small);
    expect(status, `${command}\n${said}`).toBe(0);
    // A renderer's tools exit with 0 after most failures.
    if (host) expect(said, command).not.toMatch(/error|warning/i);
  }
  return { folder, write, attempt, run };
}
