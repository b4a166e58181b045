/** Gives a surface the scene's lights and its environment, as three.js works them out. */
import { LightingModel, type NodeBuilder } from "three/webgpu";
import { float, int, isolate, lightingContext, materialEnvIntensity } from "three/tsl";
import { normalWorld, pmremTexture, vec3 } from "three/tsl";
import { LIGHTS, lookupName, valueName } from "../../../../targets/three-webgpu/names.ts";
import { worldDirection } from "./mesh.ts";
import type { Linkage } from "./native.ts";
import type { Tsl } from "./tsl.ts";

/** What ambient and hemisphere lights add to the environment map. */
const FILL = "spangleFill";

/**
 * three.js calls `direct` for each light, with its falloff and shadow worked out, and this keeps them
 * for the effect's own loops. Dividing by pi makes `diffuse` agree with `MeshLambertMaterial`.
 */
class LightCollector extends LightingModel {
  count = 0;
  readonly #linkage: Linkage;

  constructor(linkage: Linkage) {
    super();
    this.#linkage = linkage;
  }

  override direct({ lightDirection, lightColor }: Tsl): void {
    const [linkage, at] = [this.#linkage, `[${this.count++}]`];
    linkage.store(LIGHTS.directions + at, "vec3", worldDirection(lightDirection).normalize());
    linkage.store(LIGHTS.colors + at, "vec3", lightColor.div(Math.PI));
  }

  override indirect({ context }: Tsl): void {
    this.#linkage.store(FILL, "vec3", context.irradiance.div(Math.PI));
    this.#linkage.store(LIGHTS.count, "int", int(this.count));
  }
}

/** The light from a direction, if there is an environment. */
function environmentOf(
  builder: NodeBuilder,
): ((direction: Tsl, roughness: Tsl) => Tsl) | undefined {
  const { material, environmentNode } = builder as Tsl;
  const given = material.envNode ?? material.envMap ?? environmentNode;
  if (!given) return undefined;
  const map = given.isTextureNode ? given.value : given;
  const node = map.isTexture ? pmremTexture(map) : given;
  return (direction, roughness) =>
    isolate(
      node
        .context({ getUV: () => direction, getTextureLevel: () => roughness })
        .mul(materialEnvIntensity),
    );
}

/** Without `isLit`, as in a shadow map, there is no light at all. */
export function bindLights(linkage: Linkage, isLit: boolean): void {
  const { builder } = linkage;
  const model = new LightCollector(linkage);
  for (const name of [LIGHTS.directions, LIGHTS.colors])
    linkage.declare(name, { type: "vec3", length: () => Math.max(model.count, 1) });
  linkage.bind(LIGHTS.count, "int", int(0));
  linkage.bind(FILL, "vec3", vec3(0));
  const lights = isLit && ((builder.material as Tsl).lightsNode ?? (builder as Tsl).lightsNode);
  if (lights) linkage.bind("spangleUnused", "vec3", (lightingContext as Tsl)(lights, model, []));

  const environment = isLit ? environmentOf(builder) : undefined;
  const fill = linkage.read(FILL, "vec3");
  const ambient = environment ? fill.add(environment(normalWorld, float(1))) : fill;
  linkage.bind(valueName("ambient"), "vec3", ambient);
  linkage.define(
    lookupName("environmentLight"),
    "vec3",
    ["vec3", "float", "vec3"],
    (direction, roughness, fallback) =>
      environment
        ? linkage.read(FILL, "vec3").add(environment(direction.normalize(), roughness))
        : fallback,
  );
}
