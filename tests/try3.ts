import { HEADERS } from "./hosts/unity/headers.ts";
import { readFileSync, readdirSync } from "node:fs";
import { NAMING } from "../targets/hlsl/names.ts";
import { UNITY_NAMING } from "../targets/unity/names.ts";
const L="Packages/com.unity.render-pipelines.universal/ShaderLibrary/";
const props=new Set(), macros=new Set();
for (const h of HEADERS) {
  const todo = h.pipeline=="urp" ? [L+"Core.hlsl",L+"Lighting.hlsl",L+"ShaderGraphFunctions.hlsl","Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"] : ["UnityCG.cginc","AutoLight.cginc"];
  const seen=new Set(todo);
  for (const f of seen) { const t=h.include(f)?.replace(/\/\*[^]*?\*\/|\/\/.*/g,""); if(!t) continue;
    for (const m of t.matchAll(/#\s*include\s*"(.*?)"/g)) seen.add(m[1]);
    for (const m of t.matchAll(/#\s*define\s+(\w+)/g)) if(!NAMING.isReserved(m[1])) macros.add(m[1]);
    for (const m of t.matchAll(/\b(?:sampler)?(_[A-Z][A-Za-z0-9]*)(?:_ST|_TexelSize|_HDR)?\b/g)) if (UNITY_NAMING.parameter(m[1].slice(1))===m[1]) props.add(m[1]);
  }
}
console.log([...props].sort().join(" "),"\n\n",[...macros].join(" "));
