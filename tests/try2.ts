import { readFileSync } from "node:fs";
import { build } from "./support.ts";
import { HEADERS } from "./hosts/unity/headers.ts";
import { compileVariants } from "./hosts/unity/programs.ts";
import { parseShader } from "./hosts/unity/shaderlab.ts";
const lit = `surface A { layer a { (ambient + diffuse(normal) + tangent + bitangent) * vertexColor.rgb * dFdy(time*uv.x) } }`;
const flat = `effect A { param mainTex: texture = white; layer a { sample(mainTex, uv) * dFdy(time*pixel.x) * texel(mainTex, ivec2(pixel))} }`;
for (const [s, target] of [[lit,"unity"],[flat,"unity"],[flat,"unity-ui"],[flat,"unity-screen"]]) for (const h of HEADERS) { if (target=="unity-ui" && h.pipeline=="urp") continue;
 const t=Date.now();
 console.log(target, h.name, await compileVariants(parseShader(build(s,{target}).files[0].text), h, (sets)=>[sets.map(s=>s[0]), sets.map(s=>s.at(-1))]).catch(e=>e.message.slice(0,900)), Date.now()-t);
}
