// Draws any GLSL ES program in Chromium.
import type { Sampling } from "../../grammar/effect.ts";
import { blankPage } from "./browser.ts";
import type { Picture, Texture } from "./host.ts";
import { flipped, packed, packedMesh } from "./pictures.ts";
import type { FloatMap } from "./scene-maps.ts";

export interface GlslJob {
  fragment: string;
  /** A triangle over the whole picture if left out. */
  vertex?: string;
  /** For a list of triangles: each attribute's numbers, by its name. */
  mesh?: Record<string, readonly number[]>;
  /** How many vertices `mesh` has. */
  vertices?: number;
  width: number;
  height: number;
  /** By name, arrays without their `[0]`. Those that the program lacks are passed over. */
  uniforms: Record<string, readonly number[]>;
  textures?: Record<string, Texture>;
  /** By the texture's name; any other repeats. One that is linear and has no mipmaps is given them. */
  samplers?: Record<string, Partial<Pick<Sampling, "wrap" | "filter">>>;
  /** Float textures, by name: one map, which is not filtered, or each level of a cube. */
  floatMaps?: Record<string, FloatMap | FloatMap[][]>;
  cullsBack?: boolean;
  /** Front faces are clockwise. */
  isMirrored?: boolean;
  /** Drawn first, at the same size, into a colour and a depth texture that go by these names. */
  before?: { job: GlslJob; color: string; depth: string };
  /** Each step draws these in order, before the picture, into the buffer of that name. */
  passes?: Record<string, GlslJob>;
  /** A pass that need be drawn only once. */
  isStill?: boolean;
  /** For each step, the uniforms that change. */
  steps?: GlslJob["uniforms"][];
  /** The buffer that each sampler reads, which is `nearest` and clamped unless `samplers` says. */
  buffers?: Record<string, string>;
}

export const WHOLE_PICTURE = { corner: [-1, -1, 3, -1, -1, 3] };

export function vertexShaderOf({ vertex, fragment }: GlslJob) {
  const corner = fragment.startsWith("#version 300") ? "#version 300 es\nin" : "attribute";
  return vertex ?? `${corner} vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }`;
}

/** Runs in the page, so it can use nothing from this file. */
function drawInPage(job, target = null, stores = {}) {
  const version = job.fragment.startsWith("#version 300") ? "webgl2" : "webgl";
  const contexts = (globalThis.contexts ??= {});
  if (contexts[version]?.isContextLost()) delete contexts[version];
  const gl = (contexts[version] ??= document.createElement("canvas").getContext(version, {
    antialias: false,
    premultipliedAlpha: false,
  }));
  gl.getExtension("OES_standard_derivatives");
  gl.getExtension("EXT_shader_texture_lod");
  for (const name of ["WEBGL_depth_texture", "OES_texture_float", "OES_texture_float_linear"])
    gl.getExtension(name);
  gl.getExtension(version === "webgl2" ? "EXT_color_buffer_float" : "WEBGL_color_buffer_float");
  if (!target && (gl.canvas.width !== job.width || gl.canvas.height !== job.height))
    Object.assign(gl.canvas, { width: job.width, height: job.height });

  function link() {
    const program = gl.createProgram();
    const shaders = [job.vertex, job.fragment].map((source, i) => {
      const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
    const logs = isLinked
      ? []
      : [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
    for (const shader of shaders) gl.deleteShader(shader);
    if (isLinked) return program;
    gl.deleteProgram(program);
    throw new Error(logs.find((log) => log !== ""));
  }

  // One program is drawn several times, and the driver takes far longer to compile it than to run it.
  const programs = (gl.programs ??= new Map());
  const key = job.vertex + job.fragment;
  for (const [oldest, unused] of programs) {
    // A picture's own program has to outlast its passes.
    if (target || programs.size < 16) break;
    if (oldest === key) continue;
    programs.delete(oldest);
    gl.deleteProgram(unused);
  }
  const program = programs.get(key) ?? link();
  programs.set(key, program);

  const made = [];
  const newTexture = (kind, filter = gl.LINEAR, minify = filter) => {
    const texture = gl.createTexture();
    made.push(() => gl.deleteTexture(texture));
    gl.bindTexture(kind, texture);
    for (const [i, value] of [filter, minify, gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE].entries())
      gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER + i, value);
    return texture;
  };
  const newFramebuffer = () => {
    const framebuffer = gl.createFramebuffer();
    made.push(() => gl.deleteFramebuffer(framebuffer));
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    return framebuffer;
  };
  const attach = (attachment, filter, stored, format, type, { width, height } = job) => {
    const texture = newTexture(gl.TEXTURE_2D, filter);
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, width, height, 0, format, type, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    gl.bindTexture(gl.TEXTURE_2D, null);
    return texture;
  };
  const wraps = { repeat: gl.REPEAT, clamp: gl.CLAMP_TO_EDGE, mirror: gl.MIRRORED_REPEAT };
  try {
    const passes = Object.entries<GlslJob>(job.passes ?? {});
    const floats = [
      gl.COLOR_ATTACHMENT0,
      gl.NEAREST,
      gl.RGBA32F ?? gl.RGBA,
      gl.RGBA,
      gl.FLOAT,
    ] as const;
    // The one that is read, and the one that is drawn next.
    for (const [name, pass] of passes)
      stores[name] = [0, 1].map(() => ({
        framebuffer: newFramebuffer(),
        texture: attach(...floats, pass),
      }));
    for (const step of job.steps ?? []) {
      for (const [name, pass] of passes) {
        const uniforms = { ...pass.uniforms, ...step };
        drawInPage({ ...pass, uniforms }, stores[name][1].framebuffer, stores);
        stores[name].reverse();
      }
    }

    const drawn = {};
    if (job.before) {
      const framebuffer = newFramebuffer();
      const { color, depth } = job.before;
      const stored = gl.DEPTH_COMPONENT24 ?? gl.DEPTH_COMPONENT;
      drawn[color] = attach(gl.COLOR_ATTACHMENT0, gl.LINEAR, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE);
      drawn[depth] = attach(
        gl.DEPTH_ATTACHMENT,
        gl.NEAREST,
        stored,
        gl.DEPTH_COMPONENT,
        gl.UNSIGNED_INT,
      );
      drawInPage(job.before.job, framebuffer);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.useProgram(program);

    const vertices = job.vertices ?? 3;
    for (const [name, text] of Object.entries<string>(job.mesh)) {
      const location = gl.getAttribLocation(program, name);
      if (location < 0) continue;
      const numbers = new Float32Array(Uint8Array.fromBase64(text).buffer);
      const buffer = gl.createBuffer();
      made.push(
        () => gl.disableVertexAttribArray(location),
        () => gl.deleteBuffer(buffer),
      );
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
      gl.vertexAttribPointer(location, numbers.length / vertices, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(location);
    }

    const setters = { [gl.FLOAT]: "1f", [gl.INT]: "1i", [gl.BOOL]: "1i", [gl.UNSIGNED_INT]: "1ui" };
    for (const n of [2, 3, 4]) {
      setters[gl[`FLOAT_VEC${n}`]] = `${n}f`;
      setters[gl[`INT_VEC${n}`]] = setters[gl[`BOOL_VEC${n}`]] = `${n}i`;
      setters[gl[`FLOAT_MAT${n}`]] = `Matrix${n}f`;
    }
    let unit = 0;
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type, size } = gl.getActiveUniform(program, i);
      const location = gl.getUniformLocation(program, name);
      const levels = job.textures[name];
      if (levels) {
        const texture = gl.createTexture();
        made.push(() => gl.deleteTexture(texture));
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
        for (const [level, { width, height, data }] of levels.entries()) {
          const source = [gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.fromBase64(data)];
          gl.texImage2D(gl.TEXTURE_2D, level, gl.RGBA, width, height, 0, ...source);
        }
        const { wrap = "repeat", filter } = job.samplers?.[name] ?? {};
        if (filter === "linear" && levels.length === 1) gl.generateMipmap(gl.TEXTURE_2D);
        const magnify = filter === "nearest" ? gl.NEAREST : gl.LINEAR;
        const hasMipmaps = filter === "linear" || levels.length > 1;
        const between = filter === "nearest" ? gl.NEAREST_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR;
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, hasMipmaps ? between : magnify);
        for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
          gl.texParameteri(gl.TEXTURE_2D, axis, wraps[wrap]);
        gl.uniform1i(location, unit++);
      } else if (job.buffers?.[name]) {
        const { wrap = "clamp", filter } = job.samplers?.[name] ?? {};
        const between = filter === "linear" ? gl.LINEAR : gl.NEAREST;
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, stores[job.buffers[name]][0].texture);
        for (const [at, value] of [between, between, wraps[wrap], wraps[wrap]].entries())
          gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER + at, value);
        gl.uniform1i(location, unit++);
      } else if (drawn[name] || job.floatMaps?.[name]) {
        const maps = job.floatMaps?.[name];
        const send = (to, level, { width, height, data }) => {
          const source = [gl.RGBA, gl.FLOAT, new Float32Array(Uint8Array.fromBase64(data).buffer)];
          gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
          gl.texImage2D(to, level, gl.RGBA32F ?? gl.RGBA, width, height, 0, ...source);
        };
        gl.activeTexture(gl.TEXTURE0 + unit);
        if (drawn[name]) gl.bindTexture(gl.TEXTURE_2D, drawn[name]);
        else if (Array.isArray(maps)) {
          newTexture(gl.TEXTURE_CUBE_MAP, gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR);
          for (const [level, faces] of maps.entries())
            faces.forEach((face, at) => send(gl.TEXTURE_CUBE_MAP_POSITIVE_X + at, level, face));
        } else {
          newTexture(gl.TEXTURE_2D, gl.NEAREST);
          send(gl.TEXTURE_2D, 0, maps);
        }
        gl.uniform1i(location, unit++);
      } else if (setters[type]) {
        const isMatrix = setters[type].startsWith("Matrix");
        const each = Number(/\d/.exec(setters[type])) ** (isMatrix ? 2 : 1);
        // What is not given is zero, whatever an earlier draw left there.
        const numbers = Array(each * size).fill(0);
        Object.assign(numbers, job.uniforms[name.replace(/\[0\]$/, "")]);
        const args = isMatrix ? [false, numbers] : [numbers];
        gl[`uniform${setters[type]}v`](location, ...args);
      }
    }

    gl.viewport(0, 0, job.width, job.height);
    gl.enable(gl.DEPTH_TEST);
    gl[job.cullsBack ? "enable" : "disable"](gl.CULL_FACE);
    gl.frontFace(job.isMirrored ? gl.CW : gl.CCW);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, vertices);
    if (target) return undefined;
    const pixels = new Uint8Array(job.width * job.height * 4);
    gl.readPixels(0, 0, job.width, job.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`WebGL error 0x${error.toString(16)}`);
    return pixels.toBase64();
  } finally {
    for (const release of made) release();
  }
}

function forPage(job: GlslJob) {
  const textures = Object.entries(job.textures ?? {}).map(([name, image]) => [
    name,
    [image, ...(image.mipmaps ?? [])].map(packed),
  ]);
  return {
    ...job,
    mesh: packedMesh(job.mesh ?? WHOLE_PICTURE),
    vertex: vertexShaderOf(job),
    textures: Object.fromEntries(textures),
    before: job.before && { ...job.before, job: forPage(job.before.job) },
    passes: Object.fromEntries(
      Object.entries(job.passes ?? {}).map(([name, pass]) => [name, forPage(pass)]),
    ),
  };
}

export async function drawGlsl(job: GlslJob): Promise<Picture> {
  const { width, height } = job;
  const page = await blankPage();
  const text = JSON.stringify(forPage(job));
  const bottomUp = Buffer.from(
    await page.evaluate<string>(`(${String(drawInPage)})(${text})`),
    "base64",
  );
  return flipped({ width, height, data: bottomUp });
}
