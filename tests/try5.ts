import { readFileSync } from "node:fs";
import { unityHosts } from "./hosts/unity.ts";
import { webgl2 } from "./hosts/webgl.ts";
import { closeBrowser } from "./hosts/browser.ts";
import { differences } from "./hosts/pictures.ts";
import { reference } from "./hosts/reference.ts";
import { build } from "./support.ts";
const scene = { width: 8, height: 8, time: 0, on: "plane" } as const;
for (const n of process.argv.slice(2)) { const source=readFileSync(`/tmp/u/r${n}.fx`,"utf8"); const ref=reference(source,{scene});
for (const h of [webgl2, unityHosts[1]]) console.log(n,h.name,differences(await h.draw(build(source,{target:h.target,scene}),{scene}),ref).filter(d=>d>2).length); }
await closeBrowser();
