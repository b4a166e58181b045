// What npm leaves undone before it runs the build, when it installs this folder or a Git URL of it.
import { execSync } from "node:child_process";
import { cpSync, existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";

/** The flags override those of the command that led here, which come through the environment. */
function installInto(cwd, which) {
  const here = "--prefix . --global=false --location=project --dry-run=false";
  const command = `npm ci ${here} ${which} --ignore-scripts --no-audit --no-fund`;
  execSync(command, { cwd, stdio: ["ignore", 2, 2] });
}

// For `npm install -g .` and `npm pack`, it installs none of the build's tools.
if (!existsSync("node_modules/esbuild")) installInto(".", "--include=dev");

// For a Git URL, it runs a second npm in a temporary clone. With `-g` that one is global too, and replaces
// the package's folder with a link to the clone. The first then runs this again, and needs the folder back.
const isFirstOfTwo = /[\\/]git-clone\w+$/.test(process.cwd()) && !process.env._PACOTE_NO_PREPARE_;
if (isFirstOfTwo && process.env.npm_config_global === "true") {
  const folder = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "spangle");
  if (existsSync(folder) && realpathSync(folder) === realpathSync(".")) {
    rmSync(folder);
    for (const name of ["package.json", "package-lock.json"]) cpSync(name, join(folder, name));
    installInto(folder, "--omit=dev");
    rmSync(join(folder, "package-lock.json"));
  }
}
