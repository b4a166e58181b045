/** An effect or a surface as a material for three.js's `WebGLRenderer`. */
import { Line, Points, Sprite, Vector2, Vector4 } from "three";
import { ShaderLib, ShaderMaterial, UniformsLib, UniformsUtils } from "three";
import type { BufferGeometry, Camera, Euler, Material, Object3D, Scene, Texture } from "three";
import type { ShaderMaterialParameters, WebGLRenderTarget, WebGLRenderer } from "three";
import { SCENE_UNIFORMS } from "../../../targets/glsl/scene.ts";
import type { Effect, Kinds } from "../effect.ts";
import { SCENE_IS_LINEAR, readsOfScene } from "./glsl.ts";
import { Instance, type Controls } from "./instance.ts";
import {
  DATA_ATTRIBUTES,
  checkOptions,
  copySettings,
  defaultSettings,
  forceFlag,
} from "./options.ts";
import { isFaded, optionsOf, type Settings } from "./options.ts";
import { BufferPasses, define, readBuffersOn } from "./painter.ts";
import { pixelsPerUnit, resolutionOf } from "./resolution.ts";
import { opaqueScene } from "./scene.ts";
import { SHADOW_VIEW, fragmentShader, maskOf, vertexShader } from "./shaders.ts";
import { castWith, wrapShadows } from "./shadows.ts";
import { BILLBOARD, POINT_SIZE, SHAPES, billboardOf } from "./sprites.ts";
import type { MaterialValues } from "./values.ts";

const WRITTEN = ["vertexShader", "fragmentShader", "uniforms", "glslVersion", "lights"] as const;

export interface MaterialOptions
  extends Omit<ShaderMaterialParameters, (typeof WRITTEN)[number]>, Partial<Settings> {
  /** Of a point, as on `PointsMaterial`. */
  size?: number;
}

function refusal(name: string): string | undefined {
  return WRITTEN.includes(name as never) ? "the effect is its shader" : undefined;
}

export class SpangleMaterial<Parameters extends Kinds = Kinds>
  extends ShaderMaterial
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
  /** Of a point, as on `PointsMaterial`. A geometry's attribute `size` multiplies it. */
  size = 1;
  private readonly effect: Effect<Parameters>;
  private readonly options: MaterialOptions;
  private readonly instance: Instance;
  /** Those that have held the opaque scene for it. */
  private readonly targets = new Set<WebGLRenderTarget>();
  /** Pixels to a world unit, if the last camera to see it was orthographic. Its shadow goes by this too. */
  private scale: Vector2 | undefined;
  /** Whether the last thing drawn with it has no back faces. */
  private isFaceless = false;
  /** Draws its shadow, if it moves vertices or drops pixels. */
  private caster: ShaderMaterial | undefined;
  private passes: BufferPasses | undefined;

  /** `options` are three.js's own, such as `side` and `opacity`. */
  constructor(
    effect: Effect<Parameters>,
    values: MaterialValues<NoInfer<Parameters>> = {},
    options: MaterialOptions = {},
  ) {
    super({ fog: true, clipping: true });
    Object.assign(this, defaultSettings());
    this.options = checkOptions(this, effect, options, refusal);
    this.effect = effect;
    this.instance = new Instance(effect, this);
    this.uniforms = this.instance.uniforms.all;
    Object.assign(this.defaultAttributeValues, { tangent: [0, 0, 0, 1] });
    forceFlag(this, "transparent", () => isFaded(this));
    forceFlag(this, "forceSinglePass", () => this.isFaceless);
    this.build();
    this.set(values);
  }

  set(values: MaterialValues<Parameters>): this {
    this.instance.set(values);
    return this;
  }

  override onBeforeRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    geometry: BufferGeometry,
    object: Object3D,
  ): void {
    // A scene that has a callback of its own has not been seen yet.
    if (this.caster ?? this.readsScene) wrapShadows(renderer);
    const { width, height } = renderer.getCurrentViewport(new Vector4());
    const { uniforms } = this.instance;
    this.scale = pixelsPerUnit(camera, [width, height]);
    if (this.instance.hasReloaded()) this.build();
    if (this.readsScene) this.supplyScene(renderer, scene, camera);
    this.update(renderer, camera, geometry, object, false);

    const isPoints = object instanceof Points;
    this.isFaceless = isPoints || object instanceof Line;
    define(this, SHAPES.sprite, object instanceof Sprite);
    define(this, SHAPES.points, isPoints);
    define(this, SHAPES.sizes, isPoints && geometry.hasAttribute("size"));
    if (object instanceof Sprite) uniforms.put(BILLBOARD, billboardOf(object, camera, this));
    if (isPoints) {
      const shrinks = this.sizeAttenuation && "isPerspectiveCamera" in camera;
      const pixels = this.size * (shrinks ? height / 2 : renderer.getPixelRatio());
      uniforms.put(POINT_SIZE, [pixels, Number(shrinks), width, height]);
    }
    // Otherwise the renderer takes the values to be the same for each mesh.
    this.uniformsNeedUpdate ||= uniforms.hasChanged;
    uniforms.hasChanged = false;
  }

  /** Whether it shows the opaque scene, and so is no part of it. */
  get readsScene(): boolean {
    return this.effect.readsScene === true;
  }

  override clone(): this {
    const twin = new SpangleMaterial(this.effect, {}, this.options);
    const { uniforms } = twin;
    // Copying the uniforms would copy each texture too.
    twin.copy(Object.create(this, { uniforms: { value: {} } }) as this);
    Object.assign(twin, { uniforms, size: this.size });
    copySettings(this, twin);
    twin.instance.copy(this.instance);
    return twin as this;
  }

  override dispose(): void {
    for (const made of [this.instance, ...this.targets, this.caster, this.passes]) made?.dispose();
    this.targets.clear();
    super.dispose();
  }

  private build(): void {
    const { effect } = this;
    const lit = effect.kind === "surface";
    const shared = UniformsUtils.clone(lit ? ShaderLib["standard"]!.uniforms : UniformsLib.fog);
    for (const [name, uniform] of Object.entries(shared)) this.uniforms[name] ??= uniform;
    // This is how the renderer tells the materials for which it filters and binds an environment.
    Object.assign(this, { isMeshStandardMaterial: lit });
    const defines = { ...(lit && { USE_TANGENT: "" }), ...this.options.defines };
    this.setValues({
      ...optionsOf(effect),
      vertexShader: vertexShader(effect, "color"),
      fragmentShader: fragmentShader(effect, "color"),
      lights: lit,
      toneMapped: lit,
      ...this.options,
      defines: { ...defines },
    });
    this.needsUpdate = true;

    this.passes?.dispose();
    this.passes = effect.buffers && new BufferPasses(effect, this.uniforms);
    this.caster?.dispose();
    this.caster = undefined;
    if (!(effect.displaces ?? effect.cutout ?? effect.readsScene)) return;
    castWith(this, (...draw) => this.shadowFor(...draw));
    if (effect.readsScene) return;
    this.caster = new ShaderMaterial({
      vertexShader: vertexShader(effect, "shadow"),
      fragmentShader: fragmentShader(effect, "shadow"),
      defines,
      uniforms: this.uniforms,
      clipping: true,
    });
    this.caster.defaultAttributeValues = this.defaultAttributeValues;
  }

  private update(
    renderer: WebGLRenderer,
    camera: Camera,
    geometry: BufferGeometry,
    object: Object3D,
    isShadow: boolean,
  ): void {
    const { uniforms } = this.instance;
    this.instance.update({
      renderer,
      object,
      size: resolutionOf(object, this.scale),
      view: isShadow ? "none" : camera,
      painter: () => this.passes!.painter(renderer, camera),
    });
    if (this.passes) readBuffersOn(renderer, (isShadow && this.caster) || this);
    const source = DATA_ATTRIBUTES.find((name) => geometry.hasAttribute(name));
    for (const name of this.effect.inputs.includes("vertexData") ? DATA_ATTRIBUTES : []) {
      const taken = name === source ? geometry.getAttribute(name).itemSize : 0;
      uniforms.put(
        maskOf(name),
        [0, 1, 2, 3].map((i) => Number(i < taken)),
      );
    }
    uniforms.put("opacity", this.opacity);
    uniforms.put("alphaTest", this.alphaTest);
  }

  private supplyScene(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const asShown = readsOfScene(this.effect, "color") && !this.toneMapped;
    const { target, isLinear, depthRange } = opaqueScene(renderer, scene, camera, asShown);
    const { uniforms } = this.instance;
    this.targets.add(target);
    uniforms.put(SCENE_UNIFORMS.depth, target.depthTexture);
    uniforms.put(SCENE_UNIFORMS.range, depthRange);
    uniforms.put(SCENE_UNIFORMS.color, target.texture);
    uniforms.put(SCENE_IS_LINEAR, isLinear);
  }

  private shadowFor(
    renderer: WebGLRenderer,
    standard: Material,
    camera: Camera,
    geometry: BufferGeometry,
    object: Object3D,
  ): Material | undefined {
    if (this.instance.hasReloaded()) this.build();
    const { caster, vertexColors } = this;
    if (!caster || object instanceof Points) return this.readsScene ? undefined : standard;
    this.update(renderer, camera, geometry, object, true);
    this.instance.uniforms.put(SHADOW_VIEW, camera.matrixWorldInverse);
    // three.js's own shadows need no normals, so it leaves this as the last camera had it.
    object.normalMatrix.getNormalMatrix(object.modelViewMatrix);
    const { side, clipShadows, clippingPlanes, clipIntersection } = standard;
    if (caster.side !== side || caster.vertexColors !== vertexColors) caster.needsUpdate = true;
    const { wireframe } = this;
    const shared = { side, clipShadows, clippingPlanes, clipIntersection, vertexColors, wireframe };
    return Object.assign(caster, shared, { uniformsNeedUpdate: true });
  }
}
