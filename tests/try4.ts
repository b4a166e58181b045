import fc from "fast-check";
import { writeFileSync } from "node:fs";
import { unityHosts } from "./hosts/unity.ts";
import { closeBrowser } from "./hosts/browser.ts";
import { differences } from "./hosts/pictures.ts";
import { reference } from "./hosts/reference.ts";
import { build } from "./support.ts";
import { programs } from "./random/programs.ts";
const scene = { width: 8, height: 8, time: 0, on: "plane" } as const;
let n=0; const t0=Date.now();
for (const source of fc.sample(programs,{seed:Number(process.env.SEED??5),numRuns:Number(process.env.N??60)})) { const host=unityHosts[1]; n++; if (process.env.PICK && !process.env.PICK.split(",").includes(String(n))) continue;
 let out; try { out = build(source,{target:"unity",scene,optimize:n%4>0}); const d=Math.max(...differences(await host.draw(out,{scene}),reference(source,{scene},{optimize:false}))); if(d>2) throw new Error("differs "+d);} catch(e){ console.log(n,e.message.slice(0,600)); writeFileSync(`/tmp/u/r${n}.fx`,source); out&&writeFileSync(`/tmp/u/r${n}.shader`,out.files[0].text);} }
console.log("done",n,Date.now()-t0); await closeBrowser();
