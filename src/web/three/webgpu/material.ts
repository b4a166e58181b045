/** An effect or a surface as a material for three.js's `WebGPURenderer`. */
import { NodeMaterial, SpriteNodeMaterial, Vector2 } from "three/webgpu";
import type { Euler, Node, NodeBuilder, NodeFrame, Texture } from "three/webgpu";
import type { NodeMaterialParameters } from "three/webgpu";
import { bool, diffuseColor, isolate, output } from "three/tsl";
import { modelWorldMatrixInverse, positionLocal, vec4 } from "three/tsl";
import type { Effect, Kinds } from "../../effect.ts";
import { Instance, type Controls } from "../instance.ts";
import { checkOptions, copySettings, defaultSettings, forceFlag, isFaded } from "../options.ts";
import { optionsOf, type Settings } from "../options.ts";
import { pixelsPerUnit, resolutionOf } from "../resolution.ts";
import type { MaterialValues } from "../values.ts";
import { bindLights } from "./lights.ts";
import { atPixel, atVertex, diffuseColorWith, type MeshSettings } from "./mesh.ts";
import { Program, sizeOfTarget, type Owner } from "./program.ts";
import { defineScene, pictureSoFar } from "./scene.ts";
import { perBuild, toLinear, type Tsl } from "./tsl.ts";

export interface MaterialOptions extends NodeMaterialParameters, Partial<Settings> {
  wireframe?: boolean;
  /** Of a sprite, as on `SpriteNodeMaterial`. */
  scaleNode?: Node | null;
  rotationNode?: Node | null;
  /** The input `vertexData`, in place of the geometry's attribute. What it lacks of a `vec4` is 0. */
  vertexDataNode?: Node | null;
}

const POINTS =
  "WebGPURenderer draws Points one pixel wide. Use a Sprite with a `count`, and give the material a `positionNode` and a `scaleNode`";

/** The options that would do nothing, by the reason. */
const REFUSED = {
  "the effect is its shader": `lights colorNode fragmentNode normalNode aoNode lightMapNode
    backdropNode backdropAlphaNode maskShadowNode`,
  "WebGPURenderer sets that for the whole picture": "toneMapped dithering precision",
  "WebGPURenderer clips with a ClippingGroup": "clippingPlanes clipIntersection clipShadows",
  [POINTS]: "size sizeNode",
};

export class SpangleMaterial<Parameters extends Kinds = Kinds>
  extends NodeMaterial
  implements Controls, Settings
{
  time: number | undefined;
  resolution: Vector2 | undefined;
  readonly mouse = new Vector2();
  pressed: boolean | undefined;
  declare envMap: Texture | null;
  declare envMapIntensity: number;
  declare envMapRotation: Euler;
  declare flatShading: boolean;
  declare rotation: number;
  declare sizeAttenuation: boolean;
  wireframe = false;
  scaleNode: Node | null = null;
  rotationNode: Node | null = null;
  vertexDataNode: Node | null = null;
  /** The effect's colour, in linear light. */
  private effectNode: Node | null = null;
  // three.js reads every other property for its cache key, and copies it.
  readonly #effect: Effect<Parameters>;
  readonly #options: MaterialOptions;
  readonly #instance: Instance;
  #program: Program | undefined;
  /** Pixels to a world unit, if the last camera to see it was orthographic. Its shadow goes by this too. */
  #scale: Vector2 | undefined;
  #displacement: Node | null = null;

  /** `options` are three.js's own, such as `side` and `opacity`. */
  constructor(
    effect: Effect<Parameters>,
    values: MaterialValues<NoInfer<Parameters>> = {},
    options: MaterialOptions = {},
  ) {
    super();
    Object.assign(this, defaultSettings());
    this.#options = checkOptions(this, effect, options, (name) =>
      name === "positionNode" && effect.displaces
        ? "its `displace` moves the vertices"
        : Object.entries(REFUSED).find(([, names]) => names.split(/\s+/).includes(name))?.[0],
    );
    this.#effect = effect;
    this.#instance = new Instance(effect, this);
    this.#instance.set(values);
    // What reads the scene has to be drawn after it.
    forceFlag(this, "transparent", () => isFaded(this) || effect.readsScene === true);
    this.#build();
    this.#applyOptions();
  }

  set(values: MaterialValues<Parameters>): this {
    this.#instance.set(values);
    this.#program!.sync();
    return this;
  }

  override clone(): this {
    const twin = new SpangleMaterial(this.#effect, {}, this.#options);
    const own = new Set([this.effectNode, this.maskShadowNode, this.#displacement]);
    const others = Object.entries(this).filter(
      ([, value]) => value instanceof Object && "isNode" in value && !own.has(value),
    );
    (Object.getPrototypeOf(NodeMaterial.prototype) as NodeMaterial).copy.call(twin, this);
    Object.assign(twin, Object.fromEntries(others), { fog: this.fog, wireframe: this.wireframe });
    copySettings(this, twin);
    twin.#instance.copy(this.#instance);
    twin.#program!.sync();
    return twin as this;
  }

  override dispose(): void {
    this.#instance.dispose();
    this.#program!.dispose();
    super.dispose();
  }

  override setupPositionView(builder: NodeBuilder): Tsl {
    const { object } = builder;
    if ("isPoints" in object) throw new Error(`${this.name}: ${POINTS}`);
    if (!("isSprite" in object)) return super.setupPositionView(builder);
    if (this.#effect.displaces)
      throw new Error(`${this.name}: WebGPURenderer cannot \`displace\` a Sprite. Use a Mesh`);
    return SpriteNodeMaterial.prototype.setupPositionView.call(this, builder);
  }

  /** The effect has the mesh's colours as `vertexColor`, so they are not applied again. */
  override setupDiffuseColor(builder: NodeBuilder): void {
    const color = (this.effectNode as Tsl).toVar();
    if (this.#effect.cutout) color.a.lessThan(0.5).discard();
    const own = { colorNode: { value: color }, vertexColors: { value: false } };
    diffuseColorWith(Object.create(this, own) as object, builder, {});
    if (this.alphaHash && !this.transparent) diffuseColor.a.assign(1);
  }

  /** The effect has done it. */
  override setupLighting(): Tsl {
    return diffuseColor.rgb;
  }

  /** Fog hides what is added or multiplied, rather than tinting it. */
  override setupFog(builder: NodeBuilder, color: Tsl): Tsl {
    const { fogNode } = builder as Tsl;
    if (!fogNode || this.#effect.blend === "normal") return super.setupFog(builder, color);
    const [white, black] = [1, 0].map((level) => {
      (output as Tsl).assign(vec4(level));
      return (isolate(fogNode) as Tsl).r.toVar();
    });
    return vec4(color.rgb, color.a.mul(white.sub(black)));
  }

  #applyOptions(): void {
    const effect = this.#effect;
    this.setValues({ ...optionsOf(effect), lights: effect.kind === "surface", ...this.#options });
  }

  #build(): void {
    const [effect, instance] = [this.#effect, this.#instance];
    const { glsl, kind, cutout, displaces, readsScene } = effect;
    const program = new Program({
      effect,
      instance,
      rebuild: () => {
        if (effect.glsl !== glsl) this.#applyOptions();
        this.#build();
      },
      drawOf: (frame) => this.#drawOf(frame),
    });
    const isLinear = kind === "surface";
    const settings = (): MeshSettings => ({
      resolution: program.resolution,
      vertexColors: this.vertexColors,
      vertexDataNode: this.vertexDataNode,
      isLinear,
    });
    const shade = (builder: NodeBuilder, isLit: boolean): Tsl => {
      program.updateBeforeDraws();
      const linkage = program.link(builder, (code) => code.fragment);
      if (isLinear) bindLights(linkage, isLit);
      defineScene(linkage, pictureSoFar(linkage, !isLinear));
      const color = program.call(linkage, atPixel(builder, settings()));
      const clamped = vec4(color.rgb, color.a.clamp());
      return isLinear ? clamped : toLinear(clamped);
    };
    const displace = (builder: NodeBuilder): Tsl => {
      program.updateBeforeDraws();
      const supplies = atVertex(builder, settings());
      const offset = program.call(
        program.link(builder, (code) => code.vertex!),
        supplies,
        "vec3",
      );
      return positionLocal.add((modelWorldMatrixInverse as Tsl).mul(vec4(offset, 0)).xyz);
    };

    this.#program?.dispose();
    this.#program = program;
    this.effectNode = perBuild((builder) => shade(builder, true));
    const isKept = cutout && perBuild((builder) => shade(builder, false).a.greaterThanEqual(0.5));
    this.maskShadowNode = readsScene ? bool(false) : (isKept ?? null);
    if (this.positionNode === this.#displacement)
      this.positionNode = this.#displacement = displaces ? perBuild(displace) : null;
    this.needsUpdate = true;
  }

  #drawOf({ renderer, object, camera, material }: NodeFrame): ReturnType<Owner["drawOf"]> {
    const isSeen = material === this;
    if (isSeen) this.#scale = pixelsPerUnit(camera!, sizeOfTarget(renderer!));
    const size = resolutionOf(object!, this.#scale);
    return { renderer: renderer!, object: object!, size, view: isSeen ? camera! : "none" };
  }
}
