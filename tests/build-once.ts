import { execFileSync } from "node:child_process";

/** Tests of the command run the real bundle, so it must be current. */
export default function setup() {
  execFileSync(process.execPath, ["build.js"], { stdio: "inherit" });
}
