// What Unity does between a pass and the compiler: picks keywords, and puts defines in front.
import { compileHlsl, type FxcJob } from "../fxc.ts";
import type { Headers } from "./headers.ts";
import type { Pass, ShaderFile } from "./shaderlab.ts";

export type Stage = "vertex" | "fragment";

export const ENTRIES = { vertex: "Vertex", fragment: "Fragment" } as const;

/** The SubShader that a project with these headers would use. */
export function subShaderFor({ subShaders }: ShaderFile, { pipeline }: Headers) {
  return subShaders.find(({ tags }) => !tags.RenderPipeline || pipeline === "urp")!;
}

/** The keywords behind Unity's shorthand pragmas. Each set's first is its default. */
const SHORTHANDS = {
  multi_compile_fog: [["_", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"]],
  multi_compile_instancing: [["_", "INSTANCING_ON", "PROCEDURAL_INSTANCING_ON"]],
  multi_compile_shadowcaster: [["SHADOWS_DEPTH", "SHADOWS_CUBE"]],
  multi_compile_fwdbase: [
    ["DIRECTIONAL"],
    ...`LIGHTPROBE_SH VERTEXLIGHT_ON SHADOWS_SCREEN LIGHTMAP_ON DYNAMICLIGHTMAP_ON DIRLIGHTMAP_COMBINED
      LIGHTMAP_SHADOW_MIXING SHADOWS_SHADOWMASK
      UNITY_LIGHT_PROBE_PROXY_VOLUME UNITY_SPECCUBE_BLENDING UNITY_SPECCUBE_BOX_PROJECTION`
      .split(/\s+/)
      .map((keyword) => ["_", keyword]),
  ],
};

/** Unity adds these to every pass by itself. */
const ALWAYS = [
  ["_", "UNITY_COLORSPACE_GAMMA"],
  ["_", "STEREO_INSTANCING_ON"],
];

/** A platform defines these, whatever the pass declares. */
const OF_PLATFORMS = [
  "UNITY_NO_DXT5nm",
  "UNITY_ASTC_NORMALMAP_ENCODING",
  "SHADER_API_MOBILE",
  "STAND_IN_OPENGL",
];

/** The sets from which a variant takes one keyword each, for both stages unless one is given. */
function keywordSets({ program }: Pass, { version }: Headers, stage?: Stage): string[][] {
  const chosen = program.replaceAll(
    /#if UNITY_VERSION >= (\d+)\n([^]*?)#endif/g,
    (_, least, branches) => branches.split("#else")[version >= Number(least) ? 0 : 1] ?? "",
  );
  const pragmas = [...chosen.matchAll(/#pragma (multi_compile\w*|shader_feature_local)(.*)/g)];
  const declared = pragmas.flatMap(([, name, rest]) => {
    const only = /_(vertex|fragment)$/.exec(name)?.[1];
    if (stage && only && only !== stage) return [];
    const keywords = rest.trim().split(" ");
    return SHORTHANDS[name] ?? [name.startsWith("shader") ? ["_", ...keywords] : keywords];
  });
  return [...declared, ...ALWAYS];
}

/** Variants in which every two keywords that can meet do, far fewer than all of them. */
export function pairwise(sets: string[][]): string[][] {
  const key = (i: number, a: string, j: number, b: string) =>
    [`${i}:${a}`, `${j}:${b}`].sort().join();
  const unmet = new Map<string, [number, string][]>();
  for (const [i, one] of sets.entries()) {
    for (const [j, other] of sets.slice(0, i).entries())
      for (const a of one)
        for (const b of other)
          unmet.set(key(i, a, j, b), [
            [i, a],
            [j, b],
          ]);
  }
  const variants = [];
  // Each variant starts from a pair that has not met, and takes from each other set what meets the most.
  for (const seed of unmet.values()) {
    const variant = new Map(seed);
    const pairsWith = (i: number, a: string) => Array.from(variant, ([j, b]) => key(i, a, j, b));
    for (const [i, set] of sets.entries()) {
      const gains = set.map((a) => pairsWith(i, a).filter((pair) => unmet.has(pair)).length);
      variant.getOrInsert(i, set[gains.indexOf(Math.max(...gains))]);
    }
    for (const [i, a] of variant) for (const pair of pairsWith(i, a)) unmet.delete(pair);
    variants.push(sets.map((_, i) => variant.get(i)));
  }
  return variants;
}

/** Unity raises these variants to `#pragma target 4.5`, for their buffers. */
function needsBuffers(keywords: readonly string[]) {
  return keywords.some((keyword) => /^(?:PROCEDURAL|PROBE_VOLUMES)_/.test(keyword));
}

export function defines(headers: Headers, stage: Stage, keywords: readonly string[]) {
  const names = [
    "SHADER_API_D3D11",
    "SHADER_API_DESKTOP",
    "UNITY_LIGHTMAP_FULL_HDR",
    `SHADER_STAGE_${stage.toUpperCase()}`,
    ...keywords.filter((keyword) => keyword !== "_"),
  ];
  return [
    `#define SHADER_TARGET ${needsBuffers(keywords) ? 45 : 35}`,
    `#define UNITY_VERSION ${headers.version}`,
    ...names.map((name) => `#define ${name} 1`),
  ].join("\n");
}

/** One stage of one variant. `wanted` keywords that the pass does not declare are left out. */
export function programOf(
  shader: ShaderFile,
  pass: Pass,
  headers: Headers,
  stage: Stage,
  wanted: readonly string[],
): FxcJob {
  const sets = keywordSets(pass, headers, stage);
  const keywords = sets
    .map((set) => set.find((keyword) => keyword !== "_" && wanted.includes(keyword)) ?? set[0])
    .filter((keyword) => keyword !== "VERTEXLIGHT_ON" || stage === "vertex")
    .concat(wanted.filter((keyword) => OF_PLATFORMS.includes(keyword)));
  // From Unity 6.1, URP tests fog's keywords with a plain `if`.
  const fog = headers.version >= 60010000 && headers.pipeline === "urp" ? sets.flat() : [];
  const testable = fog
    .filter((keyword) => keyword.startsWith("FOG_"))
    .map((keyword) => {
      const off = keywords.includes(keyword) ? "" : `static const bool ${keyword} = false;`;
      return `#define ${keyword}_KEYWORD_DECLARED 1\n${off}`;
    });
  for (const required of ["target 3.5", "vertex Vertex", "fragment Fragment"]) {
    if (!pass.program.includes(`#pragma ${required}\n`)) throw new Error(`no #pragma ${required}`);
  }
  const own = pass.program.replaceAll(
    /#pragma (?:target|vertex|fragment|multi_compile|shader_feature|instancing_options).*/g,
    "",
  );
  const setup = /instancing_options.* procedural:(\w+)/.exec(pass.program)?.[1];
  const source = [
    defines(headers, stage, keywords),
    `#define UNITY_INSTANCING_PROCEDURAL_FUNC ${setup}`,
    ...testable,
    shader.shared,
    own,
  ].join("\n");
  return { source, include: headers.include, model: needsBuffers(keywords) ? 5 : 4 };
}

/** Compiles both stages of every pass. Gives the number of variants. */
export async function compileVariants(shader: ShaderFile, headers: Headers, choose = pairwise) {
  let count = 0;
  const done = new Set<string>();
  for (const pass of subShaderFor(shader, headers).passes) {
    for (const keywords of choose(keywordSets(pass, headers))) {
      for (const stage of ["vertex", "fragment"] as const) {
        const job = programOf(shader, pass, headers, stage, keywords);
        if (done.has(job.source)) continue;
        done.add(job.source);
        await compileHlsl(job, stage, ENTRIES[stage]).catch((error) => {
          const which = keywords.filter((keyword) => keyword !== "_").join(" ");
          throw new Error(`${headers.name}, ${pass.name}, ${which}: ${error.message}`);
        });
      }
      count++;
    }
  }
  return count;
}
