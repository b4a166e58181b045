/** What other shader languages call the things that Spangle has. */

/** Spangle's name for a type of HLSL or GLSL. */
export function spangleType(name: string): string | undefined {
  const [, scalar, size, rows] = /^(float|half|fixed|int|uint|bool)([2-4])(x\2)?$/.exec(name) ?? [];
  if (!scalar) return OTHER_TYPES.get(name);
  if (rows) return `mat${size}`;
  return `${["int", "uint", "bool"].includes(scalar) ? scalar[0] : ""}vec${size}`;
}

const OTHER_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    half: "float",
    fixed: "float",
    double: "float",
    f32: "float",
    i32: "int",
    u32: "uint",
    vec2f: "vec2",
    vec3f: "vec3",
    vec4f: "vec4",
    colour: "color",
    sampler2D: "texture",
    Texture2D: "texture",
  }),
);

/** Names that can simply be swapped. */
export const FOREIGN_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    lerp: "mix",
    frac: "fract",
    rsqrt: "inversesqrt",
    atan2: "atan",
    ddx: "dFdx",
    ddy: "dFdy",
    tex2D: "sample",
    texture: "sample",
    texture2D: "sample",
    textureLod: "sampleLevel",
    texelFetch: "texel",
    cellnoise: "hash",
    random: "hash",
    iTime: "time",
    u_time: "time",
    _Time: "time",
    iResolution: "resolution",
    u_resolution: "resolution",
    iMouse: "mouse",
    u_mouse: "mouse",
    gl_FragCoord: "pixel",
    fragCoord: "pixel",
    vUv: "uv",
  }),
);

/** Names whose work Spangle does in another way. */
export const FOREIGN_IDIOMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    saturate: "write `clamp(x, 0, 1)`",
    fmod: "write `a - b * trunc(a / b)`, or `mod(a, b)` where neither is negative",
    mul: "write `a * b`",
    discard: "give the layer an alpha of 0",
    gl_FragColor: "a layer's last expression is its colour",
    fragColor: "a layer's last expression is its colour",
  }),
);
