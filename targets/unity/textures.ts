/** A texture's declarations, and the lookups that it has to itself. */
import { ALL_LOOKUPS, LOOKUPS, lookupBodies, type Lookup } from "../hlsl/support.ts";
import type { Printed } from "../target.ts";
import type { Lines } from "../text.ts";

/** The lookups that the code uses, for one texture. Without `bodies` they are only declared. */
export function lookupsOf(
  { primitives }: Printed,
  texture: string,
  bodies?: Readonly<Record<Lookup, string>>,
): Lines {
  return ALL_LOOKUPS.filter((lookup) => primitives.has(lookup)).map((lookup) => {
    const { result, name, parameters } = LOOKUPS[lookup];
    const signature = `${result} ${name}${texture}(${parameters.join(", ")})`;
    return bodies ? `${signature} { return ${bodies[lookup]}; }` : `${signature};`;
  });
}

export function bodiesOf(image: string): Record<Lookup, string> {
  const [sampler, tiling, texelSize] = [`sampler${image}`, `${image}_ST`, `${image}_TexelSize`];
  return lookupBodies({ image, sampler, tiling, texelSize });
}

export function declareTexture(name: string): Lines {
  return [`Texture2D ${name};`, `SamplerState sampler${name};`];
}
