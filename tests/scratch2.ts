import { readFileSync } from "node:fs";
import { compile } from "../src/index.ts";
import { compileHlsl } from "./hosts/fxc.ts";
import { STAND_IN_HEADERS } from "./hosts/unity/headers.ts";
import { ENTRIES, programOf, subShaderFor } from "./hosts/unity/programs.ts";
import { parseShader } from "./hosts/unity/shaderlab.ts";
for (const f of ["rc.fx.min.fx","rb.fx.min.fx"]) { const t=compile(readFileSync("/tmp/c/"+f,"utf8"),{target:"unity"}).files[0].text;
const V={same:t, inner:t.replace("for (int i =","[loop] for (int i ="), unroll:t.replace("for (int i =","[unroll] for (int i ="), outer:t.replace("for (int myS","[loop] for (int myS"), stat:t.replace("float mainList","static const float mainList"), cst:t.replace("float mainList","const float mainList"), nolift:t.replace(/float loop\[3\].*/,"").replace("loop[0] =","float loop[3]; loop[0] ="), nozero:t.replaceAll(" = { 0.0, 0.0, 0.0 }",""), noidx:t.replace("mainList[i]","(float)i"), far:t.replace("? 2 :","? 5 :"), scal:t.replace(/float (choice\w*|loop)\[3\] = \{.*\}/g,"float3 $1 = 0")};
for(const [k,v] of Object.entries(V)){const sh=parseShader(v),[h]=STAND_IN_HEADERS; console.log(k,await compileHlsl(programOf(sh,subShaderFor(sh,h).passes[0],h,"fragment",["UNITY_COLORSPACE_GAMMA"]),"fragment",ENTRIES.fragment).then(()=>"ok",e=>e.message.slice(22,70)))} }
process.exit()
