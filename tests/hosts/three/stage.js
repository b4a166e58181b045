// Runs in the page: the shared stage, built from three.js's own parts for either of its renderers.
import * as THREE from "three";
import { splitParameter } from "../../../grammar/effect.ts";
import { CAMERA_DISTANCE, LIGHTS } from "../../../targets/scene.ts";
import { toLinear } from "../pictures.ts";

const SIDES = {
  FrontSide: THREE.FrontSide,
  BackSide: THREE.BackSide,
  DoubleSide: THREE.DoubleSide,
};

function lit(scene) {
  const { ambient, distant, point } = LIGHTS;
  const sun = new THREE.DirectionalLight(new THREE.Color(...distant.color), Math.PI);
  const lamp = new THREE.PointLight(new THREE.Color(...point.color), Math.PI);
  sun.position.set(...distant.towards);
  lamp.position.set(...point.position);
  return scene.add(sun, lamp, new THREE.AmbientLight(new THREE.Color(...ambient), Math.PI));
}

function geometryOf({ attributes, withoutTangents }) {
  const geometry = new THREE.BufferGeometry();
  const floatsIn = (text) => new Float32Array(Uint8Array.fromBase64(text).buffer);
  const count = floatsIn(attributes.a_uv).length / 2;
  for (const [name, text] of Object.entries(attributes)) {
    if (name === "a_tangent" && withoutTangents) continue;
    // three.js holds vertex colours in linear light.
    const own = floatsIn(text).map((x, i) => (name === "a_color" && i % 4 < 3 ? toLinear(x) : x));
    geometry.setAttribute(
      name === "a_data" ? "vertexData" : name.slice(2),
      new THREE.Float32BufferAttribute(own, own.length / count),
    );
  }
  return geometry;
}

export function textureOf(packedLevels) {
  const levels = packedLevels.map((level) => ({
    ...level,
    data: Uint8Array.fromBase64(level.data),
  }));
  const [{ data, width, height }] = levels;
  // How it is read is left to the material.
  return Object.assign(new THREE.DataTexture(data, width, height), {
    ...(levels.length > 1 && { mipmaps: levels }),
    needsUpdate: true,
  });
}

/** A parameter's numbers, as a user would write them. */
function valueOf(parameter) {
  const { kind, value, length, options } = parameter;
  if (length) return splitParameter(parameter).map(valueOf);
  if (options) return options[value[0]] ?? value[0];
  return kind === "bool" ? value[0] !== 0 : value.length > 1 ? value : value[0];
}

function materialOf(
  SpangleMaterial,
  { manifest, attributes, uniforms, values, side, pressed },
  textures,
) {
  const given = manifest.parameters
    .filter(({ name }) => values[name])
    .map((parameter) => [parameter.name, valueOf({ ...parameter, value: values[parameter.name] })]);
  const material = new SpangleMaterial(manifest, Object.fromEntries([...given, ...textures]), {
    ...(side && { side: SIDES[side] }),
    vertexColors: "a_color" in attributes,
    // The effect's own result, before it meets any scene.
    blending: THREE.NoBlending,
    premultipliedAlpha: false,
    depthWrite: true,
  });
  material.time = uniforms.u_time[0];
  material.resolution = new THREE.Vector2(...uniforms.u_resolution);
  material.pressed = pressed;
  material.mouse.set(...uniforms.u_mouse);
  return material;
}

/** The latest materials are kept, so that a later draw can use one's program again. */
const materials = [];

/** `prepare` sees each material, and gives what it made for it. */
export function stageOf(SpangleMaterial, job, prepare = () => []) {
  const [width, height] = job.uniforms.u_resolution;
  const halfHeight = height / Math.min(width, height);
  const angle = THREE.MathUtils.radToDeg(2 * Math.atan(halfHeight / CAMERA_DISTANCE));
  const camera = new THREE.PerspectiveCamera(angle, width / height, 1, 20);
  camera.position.z = CAMERA_DISTANCE;

  const made = [];
  const meshes = [job, job.behind].filter(Boolean).map((own) => {
    const textures = Object.entries(own.textures).map(([name, levels]) => [
      name,
      textureOf(levels),
    ]);
    const mesh = new THREE.Mesh(geometryOf(own), materialOf(SpangleMaterial, own, textures));
    mesh.matrixAutoUpdate = false;
    mesh.matrix.fromArray(own.uniforms.u_model);
    mesh.matrixWorldNeedsUpdate = true;
    made.push(
      ...prepare(mesh.material, own),
      mesh.geometry,
      ...textures.map(([, texture]) => texture),
    );
    return mesh;
  });
  const dispose = () => {
    for (const each of made) each.dispose();
    for (const { material } of meshes)
      if (materials.push(material) > 16) materials.shift().dispose();
  };
  return { scene: lit(new THREE.Scene()).add(...meshes), camera, width, height, dispose };
}
