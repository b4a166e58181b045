/** Property names: `flakeSize` is `_FlakeSize`, unless Unity has a use of its own for that. */
import { NAMING } from "../hlsl/names.ts";
import type { NamedParameter, Naming } from "../target.ts";
import { words } from "../text.ts";

/** What the pipelines' headers declare or the engine sets, and the wrappers' own properties. */
const TAKEN = words(`
  _Time _SinTime _CosTime _TimeParameters _LastTimeParameters _ProjectionParams _ZBufferParams
  _Resolution _Mouse _Cull _ColorMask _ClipRect _TextureSampleAdd _SpecColor _Object2World _World2Object
`);

const TAKEN_FAMILIES =
  /^_(?:Spangle|Stencil|UI[A-Z]|UseUI|Blit|MainLight|AdditionalLight|AdditionalShadow|WorldSpace|Camera(?:Depth|Opaque|Normals)|CascadeShadow|Scaled?(?:Bias|Screen)|Screen(?:Params|Size|Space)|Light(?:Color0|Texture|Position|Direction$|Shadow|Splits|Projection|Matrix))/;

/** Keywords are in capitals, and a sampler named after a filter and a wrap mode takes those. */
const TAKEN_FORMS = /^_(?:[A-Z\d]{4,}$|(?=.*(?:Point|[Ll]inear)).*(?:Clamp|Repeat|Mirror))/;

function isTaken(name: string): boolean {
  return (
    !name.startsWith("_My") &&
    (TAKEN.has(name) || TAKEN_FAMILIES.test(name) || TAKEN_FORMS.test(name))
  );
}

/** A name's words, each with a capital. */
export function wordsOf(name: string): string[] {
  const found = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? ["Value"];
  return found.map((word) => word[0]!.toUpperCase() + word.slice(1));
}

export const MAIN_TEXTURE = "_MainTex";

/** With no underscore inside, a property is never another's `_ST`, `_TexelSize` or `_HDR`. */
function propertyName(name: string): string {
  const joined = wordsOf(name).join("");
  if (joined === "MainTexture") return MAIN_TEXTURE;
  return isTaken(`_${joined}`) || /^\d/.test(joined) ? `_My${joined}` : `_${joined}`;
}

export const UNITY_NAMING: Naming = {
  ...NAMING,
  parameter: propertyName,
  isReservedParameter: isTaken,
};

/** The parameter that receives a sprite, or the camera's picture. */
export function isMainTexture({ kind, identifier }: NamedParameter): boolean {
  return kind === "texture" && identifier === MAIN_TEXTURE;
}
