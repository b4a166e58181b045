/** Sprites and points on `WebGLRenderer`: their parts of the shaders, and where a sprite is drawn. */
import { Matrix4, PerspectiveCamera, Vector3 } from "three";
import type { Camera, Sprite } from "three";
import type { Settings } from "./options.ts";

/** What is defined while something other than a mesh is drawn. */
export const SHAPES = {
  sprite: "SPANGLE_SPRITE",
  points: "SPANGLE_POINTS",
  sizes: "SPANGLE_POINT_SIZES",
};

/** From a sprite's own space to the camera's. */
export const BILLBOARD = "spangleBillboard";

/** A point's size in pixels, 1 if that is at a distance of 1, and the viewport's size. */
export const POINT_SIZE = "spanglePointSize";

/** Both face the camera, and have no normals of their own. */
export const SHAPES_BEFORE_VERTEX = `
#ifdef ${SHAPES.sprite}
uniform mat4 ${BILLBOARD};
#define modelViewMatrix ${BILLBOARD}
#define modelMatrix (inverse(viewMatrix) * ${BILLBOARD})
#endif
#ifdef ${SHAPES.sizes}
attribute float size;
#endif
#ifdef ${SHAPES.points}
uniform vec4 ${POINT_SIZE};
varying vec4 v_extent;
#endif`;

export const FACE_CAMERA = `
#if defined(${SHAPES.sprite}) || defined(${SHAPES.points})
objectNormal = vec3(0.0, 0.0, 1.0);
transformedNormal = spangleIsFlipped ? -objectNormal : objectNormal;
#endif`;

/** `v_extent` is the point's width and height in the camera's space, and then in clip space. */
export const SIZE_POINT = `
#ifdef ${SHAPES.points}
float across = ${POINT_SIZE}.x / mix(1.0, -mvPosition.z, ${POINT_SIZE}.y);
#ifdef ${SHAPES.sizes}
across *= size;
#endif
gl_PointSize = across;
v_extent.zw = 2.0 * across * gl_Position.w / ${POINT_SIZE}.zw;
v_extent.xy = v_extent.zw / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
#endif`;

/** A point's varyings are the same all over it, so each pixel moves them to its own place. */
export const SPREAD_POINT = `
#ifdef ${SHAPES.points}
varying vec4 v_extent;
#define v_uv vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)
#define vViewPosition (vViewPosition - vec3((v_uv - 0.5) * v_extent.xy, 0.0))
#define v_screenPlace (v_screenPlace + vec3((v_uv - 0.5) * v_extent.zw, 0.0))
#endif`;

/** The value of `BILLBOARD`, which puts a sprite where its own `raycast` finds it. */
export function billboardOf(sprite: Sprite, camera: Camera, settings: Settings): Matrix4 {
  const place = new Vector3().setFromMatrixPosition(sprite.modelViewMatrix);
  const scale = new Vector3().setFromMatrixScale(sprite.matrixWorld).setZ(1);
  if (camera instanceof PerspectiveCamera && !settings.sizeAttenuation)
    scale.multiplyScalar(-place.z);
  const { x, y } = sprite.center;
  return new Matrix4()
    .makeRotationZ(settings.rotation)
    .scale(scale)
    .setPosition(place)
    .multiply(new Matrix4().makeTranslation(0.5 - x, 0.5 - y, 0));
}
