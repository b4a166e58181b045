/** Draws a surface: its mesh, the stage's camera and lights, and a pass for each side. */
import * as GL from "../../targets/glsl/constants.ts";
import { plainMeshOf } from "../../targets/meshes.ts";
import type { Scene } from "../../targets/scene.ts";
import type { Manifest } from "../../targets/web/manifest.ts";
import type { Pass } from "../../targets/web/scene.ts";
import type { Painter, ProgramPainter } from "./painter.ts";
import { stageUniforms, trianglesOf, type Mesh } from "./stage.ts";

/** For a manifest of format version 1, which lists no passes. */
const NEAREST_FACE: readonly Pass[] = [
  [GL.FRONT, GL.LESS, 0],
  [GL.BACK, GL.LESS, 0],
];

export function surfacePainter(
  gl: WebGL2RenderingContext,
  effect: Manifest,
  inner: ProgramPainter,
): Painter {
  const attributes = gl.createVertexArray();
  const buffers: Record<string, WebGLBuffer> = {};
  let shape: unknown;
  let vertices = 0;

  function setMesh(mesh: Mesh): void {
    vertices = mesh.a_uv.length / 2;
    for (const [name, numbers] of Object.entries(mesh)) {
      const location = gl.getAttribLocation(inner.program, name);
      if (location < 0) continue;
      gl.bindBuffer(GL.ARRAY_BUFFER, (buffers[name] ??= gl.createBuffer()));
      gl.bufferData(GL.ARRAY_BUFFER, new Float32Array(numbers), GL.STATIC_DRAW);
      gl.vertexAttribPointer(location, numbers.length / vertices, GL.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(location);
    }
  }

  return {
    paint(drawing) {
      const { time, on } = drawing;
      const [, , width, height] = drawing.box;
      const scene = { width, height, time, on } as Scene;
      gl.bindVertexArray(attributes);
      const wanted = on === "plane" ? width / height : on;
      if (shape !== wanted)
        setMesh(typeof on === "object" ? on : trianglesOf(plainMeshOf(scene, effect.displaces)));
      shape = wanted;

      const staged = { ...drawing, uniforms: { ...stageUniforms(scene), ...drawing.uniforms } };
      gl.clear(GL.DEPTH_BUFFER_BIT);
      gl.enable(GL.DEPTH_TEST);
      gl.enable(GL.CULL_FACE);
      for (const [culled, depthTest, kept] of effect.glsl.passes ?? NEAREST_FACE) {
        gl.cullFace(culled);
        gl.depthFunc(depthTest);
        inner.paint(staged, vertices, kept);
      }
      gl.disable(GL.DEPTH_TEST);
      gl.disable(GL.CULL_FACE);
      gl.bindVertexArray(null);
      return time;
    },
    release() {
      inner.release();
      gl.deleteVertexArray(attributes);
      for (const buffer of Object.values(buffers)) gl.deleteBuffer(buffer);
    },
  };
}
