/** Unity's shaders: for meshes and particles, for a Canvas, for a sprite, and for the whole screen. */
import { call, named } from "../code.ts";
import type { Dialect, Naming, Spelling, Spellings } from "../dialect.ts";
import { TRANSFORMS, featuresOf, hlslDialect } from "../hlsl/dialect.ts";
import { SCENE_SPELLINGS } from "../hlsl/scene.ts";
import { LOOKUPS, type Lookup } from "../hlsl/support.ts";
import type { Job, OutputFile, Printed, Target } from "../target.ts";
import { buffersShader, passEntries } from "./buffers.ts";
import { hasOwnMotionPass } from "./built-in.ts";
import { canvasHost, canvasShader } from "./canvas.ts";
import { meshHost } from "./mesh-host.ts";
import { meshShader } from "./mesh.ts";
import { SPRITE_NAMING, UNITY_NAMING } from "./names.ts";
import { clashWithMainTexture, clashWithMotion, mainTextureOf } from "./names.ts";
import { ON_CANVAS, ON_MESH, ON_SPRITE, onCamera, type Holder } from "./player/holders.ts";
import { playerFile } from "./player/player.ts";
import { hasPlayer } from "./properties.ts";
import { need } from "./requirements.ts";
import { buffersReadCamera, screenHost, screenShader } from "./screen.ts";
import { shaderName, shaderText, type Shader } from "./shaderlab.ts";
import { spriteHost, spriteShader } from "./sprite.ts";

/** Each texture has lookups of its own, which know its sampler and its tiling. */
function perTexture(lookup: Lookup): Spelling {
  return ([image, ...rest]) => call(LOOKUPS[lookup].name + image!.text, rest);
}

function dialectOf(naming: Naming, scene: Partial<Spellings>): Dialect {
  return hlslDialect({
    naming,
    primitives: {
      sample: perTexture("sample"),
      sampleLevel: perTexture("sampleLevel"),
      texel: perTexture("texel"),
      textureSize: perTexture("textureSize"),
      // Each pass defines these, and the two that go through the lights.
      probeLight: "SpangleProbeLight",
      applyFog: (args) => call("SpangleFog", [named("input"), ...args]),
      ...scene,
    },
    lightLoop: ([place, color, falloff]) => ({
      open: [
        `float4 ${place} = 0.0;`,
        `float3 ${color} = 0.0;`,
        `float2 ${falloff} = 0.0;`,
        "SpangleStartLights();",
        `[loop] while (SpangleNextLight(${place}, ${color}, ${falloff}))`,
      ],
      first: [],
    }),
  });
}

const IN_SCENE = dialectOf(UNITY_NAMING, SCENE_SPELLINGS);

interface Variant extends Required<Pick<Target, "title" | "dialect" | "host" | "refuses">> {
  /** What its files' names have between the stem and the ending. */
  readonly infix: string;
  shader(this: void, printed: Printed, job: Job): Shader;
  holder(this: void, printed: Printed): Holder;
}

function filesOf({ infix, shader, holder }: Variant, printed: Printed, job: Job): OutputFile[] {
  const shown = shader(printed, job);
  const stem = job.stem + infix;
  const material = printed.parameters.filter(({ path }) => path !== undefined);
  const main = (more: Partial<Shader>): OutputFile => ({
    name: `${stem}.shader`,
    text: shaderText(printed, job, { ...shown, ...more }),
    material,
  });
  if (!hasPlayer(printed)) return [main({})];

  const held = holder(printed);
  const player = playerFile(printed, job, held, shaderName(printed, shown));
  const requirements = [need(`The component in ${player.name}.`, held.advice), shown.requirements];
  if (!printed.info.buffers) return [main({ requirements }), player];

  const hidden = buffersShader(printed, shown);
  return [
    main({ requirements, buffers: shaderName(printed, hidden) }),
    { name: `${stem}.buffers.shader`, text: shaderText(printed, job, hidden) },
    player,
  ];
}

function targetOf(variant: Variant): Target {
  const { title, dialect, refuses } = variant;
  return {
    title,
    dialect,
    refuses,
    features: featuresOf(false),
    transforms: TRANSFORMS,
    hasBuffers: true,
    host(info, state) {
      const host = variant.host(info, state);
      return { ...host, entryPoints: { ...host.entryPoints, ...passEntries(info) } };
    },
    wrap: (printed, job) => filesOf(variant, printed, job),
  };
}

const flatOnly: NonNullable<Target["refuses"]> = (info) => {
  if (info.kind === "surface") {
    return {
      what: "a surface",
      instead: "there is no mesh and there are no lights; use `-t unity`",
    };
  }
  const main = mainTextureOf(info);
  const buffer = clashWithMainTexture(info);
  const instead = "Unity puts a picture there; rename it";
  if (buffer) return { what: `a buffer called \`${buffer}\``, instead };
  return main && main.kind !== "texture"
    ? { what: `a \`${main.kind}\` called \`${main.name}\``, instead }
    : undefined;
};

const withOwnMotion: NonNullable<Target["refuses"]> = (info) => {
  const clash = hasOwnMotionPass(info) ? clashWithMotion(info) : undefined;
  if (clash === undefined) return undefined;
  return {
    what: `\`cutout\` or \`displace\` with a parameter called \`${clash}\``,
    instead: "Unity's motion vectors use that name; rename it",
  };
};

export const unity = targetOf({
  title: "Unity",
  infix: "",
  dialect: IN_SCENE,
  host: meshHost,
  refuses: withOwnMotion,
  shader: meshShader,
  holder: () => ON_MESH,
});

export const unityUi = targetOf({
  title: "a Unity Canvas",
  infix: ".ui",
  dialect: dialectOf(UNITY_NAMING, {}),
  host: canvasHost,
  refuses: flatOnly,
  shader: canvasShader,
  holder: () => ON_CANVAS,
});

export const unitySprite = targetOf({
  title: "a Unity sprite",
  infix: ".sprite",
  dialect: dialectOf(SPRITE_NAMING, {}),
  host: spriteHost,
  refuses: flatOnly,
  shader: spriteShader,
  holder: () => ON_SPRITE,
});

export const unityScreen = targetOf({
  title: "a full-screen pass in Unity",
  infix: ".screen",
  dialect: IN_SCENE,
  host: screenHost,
  refuses: flatOnly,
  shader: screenShader,
  holder: (printed) => onCamera(buffersReadCamera(printed)),
});
