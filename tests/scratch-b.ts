import { writeFileSync } from "node:fs";
import { bubbles } from "./bench/programs.ts";
for (const n of [1,50,500]) writeFileSync(`/tmp/c/b${n}.fx`, bubbles(n));
