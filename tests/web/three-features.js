// Runs in the page: options, sprites, points and passes. Most are drawn twice, the second time by three.js's own parts.
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { instancedBufferAttribute, pass, renderOutput } from "three/tsl";
import { RenderPipeline, SpriteNodeMaterial } from "three/webgpu";
import { SIDE, cameraAt, newKit, picturesOf, placed } from "./three-kit.js";

/** Unlike itself when it is flipped or turned. Its top right is more clear than not. */
function tiles() {
  const bytes = [200, 30, 0, 255, 0, 128, 60, 255, 20, 40, 220, 200, 128, 128, 128, 100];
  const texture = new THREE.DataTexture(Uint8Array.from(bytes), 2, 2);
  return Object.assign(texture, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
}

function sceneOf(...objects) {
  return Object.assign(new THREE.Scene().add(...objects), { background: new THREE.Color("#246") });
}

/** `shown` shows its `image`, `matt` is lit, and `glow` adds its `color`. */
export function options(kit, shown, matt, glow) {
  const map = tiles();
  const [card, ball] = [new THREE.PlaneGeometry(0.6, 0.6), new THREE.SphereGeometry(0.4, 6, 4)];
  const sceneWith = ([faded, later, tested, hashed, faceted, added]) => {
    later.opacity = 0.25;
    const scene = sceneOf(
      ...[faded, later, tested].map((own, i) =>
        placed(new THREE.Mesh(card, own), (i - 1) * 0.7, 0.5, 0),
      ),
      placed(new THREE.Mesh(card, hashed), -0.7, -0.5, 0),
      placed(new THREE.Mesh(ball, faceted), 0, -0.5, 0),
      placed(new THREE.Mesh(card, added), 0.75, -0.5, 0),
      placed(new THREE.DirectionalLight("#fff", 3), 1, 1, 2),
    );
    // Half of it is in fog, in which three.js's own would turn black.
    return Object.assign(scene, { fog: new THREE.Fog("#000", 3, 5) });
  };
  const ours = (own) => new kit.SpangleMaterial(shown, { image: map }, { fog: false, ...own });
  const theirs = (own) =>
    new THREE.MeshBasicMaterial({ map, fog: false, transparent: true, ...own });
  const hash = { alphaHash: true, opacity: 0.6, transparent: false };
  const lit = { flatShading: true, fog: false };
  const scenes = [
    [
      ...[{ opacity: 0.5 }, {}, { alphaTest: 0.5 }, hash].map(ours),
      new kit.SpangleMaterial(matt, { color: 0xc08040 }, lit).clone(),
      new kit.SpangleMaterial(glow, { color: 0xff0000 }),
    ],
    [
      ...[{ opacity: 0.5 }, {}, { alphaTest: 0.5 }, hash].map(theirs),
      new THREE.MeshLambertMaterial({ color: 0xc08040, ...lit }),
      theirs({ map: null, color: 0xff0000, fog: true, blending: THREE.AdditiveBlending }),
    ],
  ];
  return picturesOf(kit, scenes.map(sceneWith), cameraAt(0, 0, 4));
}

/** An opaque effect that is faded after it has been drawn. */
export async function fade(kit, plain) {
  const material = new kit.SpangleMaterial(plain, { color: 0xffffff });
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(9, 9), material));
  const pictures = [];
  for (const opacity of [1, 0, 1]) {
    material.opacity = opacity;
    pictures.push(await kit.picture(scene, cameraAt(0, 0, 4), [1, 1]));
  }
  return pictures;
}

export function sprites(kit, shown) {
  const map = tiles();
  const places = new THREE.InstancedBufferAttribute(Float32Array.of(0, 0, 0, 1.5, 0, 0), 3);
  const sceneWith = (materialOf) => {
    const shared = materialOf({ rotation: 0.4 });
    const [turned, off, fixed] = [shared, shared, materialOf({ sizeAttenuation: false })].map(
      (material, i) => placed(new THREE.Sprite(material), (i - 1) * 0.7, 0.3, 0),
    );
    turned.scale.set(0.8, 0.4, 1);
    turned.rotation.y = 1;
    off.scale.setScalar(0.5);
    off.center.set(0, 1);
    fixed.scale.setScalar(0.1);
    const scene = sceneOf(turned, off, fixed);
    if (!kit.isNodes) return scene;
    const many = new THREE.Sprite(materialOf({ positionNode: instancedBufferAttribute(places) }));
    many.scale.setScalar(0.3);
    return scene.add(placed(Object.assign(many, { count: 2 }), -0.3, -0.6, 0));
  };
  const Theirs = kit.isNodes ? SpriteNodeMaterial : THREE.SpriteMaterial;
  const makers = [
    (own) => new kit.SpangleMaterial(shown, { image: map }, own),
    (own) => new Theirs({ map, ...own }),
  ];
  return picturesOf(kit, makers.map(sceneWith), cameraAt(2, 1, 3));
}

function cloud(material, place, size) {
  const geometry = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(...place)]);
  if (size) geometry.setAttribute("size", new THREE.Float32BufferAttribute([size], 1));
  return new THREE.Points(geometry, material);
}

export function points(kit, shown) {
  const map = tiles();
  const sceneWith = (materialOf) =>
    sceneOf(
      cloud(materialOf({ size: 2 }), [-0.5, 0.4, 0.3]),
      cloud(materialOf({ size: 20, sizeAttenuation: false }), [0.5, 0.4, -2]),
    );
  const ours = (own) => Object.assign(new kit.SpangleMaterial(shown, { image: map }), own);
  const theirs = (own) => new THREE.PointsMaterial({ map, transparent: true, ...own });
  const scenes = [
    sceneWith(ours).add(cloud(ours({ size: 0.5 }), [0, -0.5, 0], 6)),
    sceneWith(theirs).add(cloud(theirs({ size: 3 }), [0, -0.5, 0])),
  ];
  return picturesOf(kit, scenes, cameraAt(0, 0, 4));
}

/** Three particles with their own places, sizes and data. On `WebGPURenderer`, they are one sprite's instances. */
export function particles(kit, effect) {
  const [position, size, vertexData] = [
    [-0.5, 0.5, 0, 0.5, 0.25, 0, 0, -0.5, 0],
    [0.5, 0.25, 0.75],
    [0.2, 0.4, 0.6, 0.8, 1, 0],
  ].map((numbers) => new THREE.BufferAttribute(Float32Array.from(numbers), numbers.length / 3));
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  if (!kit.isNodes) {
    const geometry = Object.assign(new THREE.BufferGeometry(), {
      attributes: { position, size, vertexData },
    });
    const material = new kit.SpangleMaterial(effect, {}, { size: SIDE / 2 });
    return picturesOf(kit, [sceneOf(new THREE.Points(geometry, material))], camera);
  }
  const [positionNode, scaleNode, vertexDataNode] = [position, size, vertexData].map((own) =>
    instancedBufferAttribute(new THREE.InstancedBufferAttribute(own.array, own.itemSize)),
  );
  const material = new kit.SpangleMaterial(effect, {}, { positionNode, scaleNode, vertexDataNode });
  const sprite = Object.assign(new THREE.Sprite(material.clone()), { count: 3 });
  return picturesOf(kit, [sceneOf(sprite)], camera);
}

/** A point, a sprite and a square that cover the same 48 pixels each way. */
export function facing(kit, surface) {
  const material = new kit.SpangleMaterial(surface);
  const camera = cameraAt(0, 0, 4);
  const across = 4 * Math.tan(Math.PI / 12);
  const flat = [new THREE.Mesh(new THREE.PlaneGeometry(), material), new THREE.Sprite(material)];
  for (const object of flat) object.scale.setScalar(across);
  material.size = 4;
  const objects = kit.isNodes ? flat : [...flat, cloud(material, [0, 0, 0])];
  const light = () => placed(new THREE.PointLight("#fff", 2), 0.5, 0.2, 1);
  return picturesOf(
    kit,
    objects.map((object) => sceneOf(object, light())),
    camera,
  );
}

/** Draws a scene through passes. Each step is an effect, or "output". */
function chainOf(kit, scene, camera, steps) {
  const { renderer } = kit;
  if (kit.isNodes) {
    const next = (node, step) =>
      step === "output" ? renderOutput(node) : kit.spanglePass(node, step);
    const pipeline = new RenderPipeline(renderer, steps.reduce(next, pass(scene, camera)));
    pipeline.outputColorTransform = !steps.includes("output");
    return () => pipeline.render();
  }
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  for (const step of steps)
    composer.addPass(step === "output" ? new OutputPass() : new kit.SpanglePass(composer, step));
  return () => {
    composer.setSize(renderer.domElement.width, renderer.domElement.height);
    composer.render();
  };
}

/** A picture for each chain, which lists its effects by their places among `effects`. */
export async function passes(kit, chains, isToneMapped, ...effects) {
  const map = tiles();
  const card = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map }));
  card.material.color.setScalar(2);
  const [scene, camera] = [sceneOf(placed(card, 0.3, 0.2, 0.5)), cameraAt(0, 0, 4)];
  kit.renderer.toneMapping = isToneMapped ? THREE.AgXToneMapping : THREE.NoToneMapping;
  const pictures = [];
  for (const chain of chains) {
    const draw = chainOf(
      kit,
      scene,
      camera,
      chain.map((step) => effects[step] ?? step),
    );
    // It has to follow a change of size.
    await kit.shot(draw, [16, 16]);
    pictures.push(await kit.shot(draw, [60, 40]));
  }
  kit.renderer.toneMapping = THREE.NoToneMapping;
  return pictures;
}

/** The renderer's own list of passes, which needs no composer. */
export async function setEffects(_, effect) {
  const kit = await newKit("WebGLRenderer", { outputBufferType: THREE.HalfFloatType });
  kit.renderer.setEffects([new kit.SpanglePass(kit.renderer, effect)]);
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color("#246") });
  const picture = await kit.picture(scene, cameraAt(0, 0, 4), [4, 4]);
  await kit.renderer.dispose();
  return [picture];
}

/** Gives a texture of each kind to one material, and then gives the effect new contents. */
export async function changes(kit, shown, reloaded) {
  const { renderer } = kit;
  const material = new kit.SpangleMaterial(shown, { image: tiles() });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  const scene = new THREE.Scene().add(mesh);
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  const take = () => kit.picture(scene, camera, [2, 2]);
  const pictures = [await take()];
  for (const type of [THREE.HalfFloatType, THREE.FloatType]) {
    const target = new THREE.WebGLRenderTarget(2, 2, { type });
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    material.set({ image: target.texture });
    pictures.push(await take());
  }
  Object.assign(shown, reloaded);
  await take();
  return [...pictures, await take()];
}
