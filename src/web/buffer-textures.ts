/** Two textures of floats for each buffer: the current one is read while the spare one is drawn. */
import { bufferSizeOf } from "../../grammar/effect.ts";
import type { ManifestBuffer } from "../../targets/web/manifest.ts";
import type { Pair } from "./numbers.ts";

interface Target {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;
  readonly size: Pair;
}

export class BufferTextures {
  readonly #gl: WebGL2RenderingContext;
  readonly #buffers: readonly ManifestBuffer[];
  readonly #canFilter: boolean;
  readonly #pairs: [current: Target, spare: Target][] = [];

  constructor(gl: WebGL2RenderingContext, buffers: readonly ManifestBuffer[], canFilter: boolean) {
    this.#gl = gl;
    this.#buffers = buffers;
    this.#canFilter = canFilter;
  }

  sizeOf(index: number): Pair {
    return this.#pairs[index]![0].size;
  }

  /** By the uniform's name. */
  current(): Record<string, WebGLTexture> {
    return Object.fromEntries(
      this.#pairs.map(([{ texture }], index) => [this.#buffers[index]!.uniform, texture]),
    );
  }

  /** Each keeps what it holds, stretched unless it `keepsTexels`. Gives the name of one that cannot have its size. */
  resize(resolution: Pair): string | undefined {
    const gl = this.#gl;
    for (const [index, buffer] of this.#buffers.entries()) {
      const size = bufferSizeOf(buffer, resolution);
      const old = this.#pairs[index];
      if (old?.[0].size.join() === size.join()) continue;
      const [spare, current] = [this.#create(buffer, size), this.#create(buffer, size)];
      const status = gl.checkFramebufferStatus(gl.FRAMEBUFFER);
      if (status !== gl.FRAMEBUFFER_COMPLETE && !gl.isContextLost()) {
        this.#free([current, spare]);
        return buffer.name;
      }
      this.#pairs[index] = [current, spare];
      if (!old) continue;
      const from = old[0].size;
      const to = buffer.keepsTexels ? from : size;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, old[0].framebuffer);
      gl.blitFramebuffer(0, 0, ...from, 0, 0, ...to, gl.COLOR_BUFFER_BIT, this.#filterOf(buffer));
      this.#free(old);
    }
    return undefined;
  }

  clear(): void {
    const gl = this.#gl;
    for (const [{ framebuffer }] of this.#pairs) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
  }

  drawInto(index: number, draw: () => void): void {
    const pair = this.#pairs[index]!;
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, pair[1].framebuffer);
    draw();
    pair.reverse();
  }

  /** Waits for the last one to be drawn, which WebGL's own `finish` does not. */
  finish(): void {
    const gl = this.#gl;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, new Float32Array(4));
  }

  release(): void {
    this.#free(this.#pairs.flat());
  }

  #filterOf({ sampling }: ManifestBuffer): number {
    return this.#canFilter && sampling.filter === "linear" ? this.#gl.LINEAR : this.#gl.NEAREST;
  }

  /** It is left bound. */
  #create(buffer: ManifestBuffer, size: Pair): Target {
    const gl = this.#gl;
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, ...size);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, name, this.#filterOf(buffer));
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, name, wraps[buffer.sampling.wrap]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer, size };
  }

  #free(targets: readonly Target[]): void {
    for (const { texture, framebuffer } of targets) {
      this.#gl.deleteFramebuffer(framebuffer);
      this.#gl.deleteTexture(texture);
    }
  }
}
