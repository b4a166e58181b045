/** Keeps a player's textures in step with the images, canvases and videos that it has been given. */
import * as GL from "../../targets/glsl/constants.ts";
import type { ManifestParameter } from "../../targets/web/manifest.ts";
import type { ValueTypes } from "./effect.ts";
import { applySampling, upload, type Picture } from "./upload.ts";

export interface TextureOwner {
  readonly signal: AbortSignal;
  readonly invalidate: () => void;
  readonly report: (error: Error) => void;
  /** Brings a picture up to date, if it is another player's canvas. */
  readonly refresh: (picture: Picture) => void;
}

export interface Reading {
  readonly texture: WebGLTexture;
  /** It is a canvas or a video. */
  readonly isMoving: boolean;
  readonly isLoading: boolean;
  /** It grows whenever the texture's contents may have changed. */
  readonly version: number;
}

export interface Textures {
  /** With no picture, or until it is there, the texture is the parameter's plain colour. */
  read(parameter: ManifestParameter, given: ValueTypes["texture"] | undefined): Reading;
  /** The images stay, for the next effect or context. */
  release(): void;
}

export function createTextures(gl: WebGL2RenderingContext, owner: TextureOwner): Textures {
  const { signal, invalidate, report, refresh } = owner;
  const images = new Map<string, HTMLImageElement>();
  /** What each texture was last given, by its uniform. */
  const wanted = new Map<string, unknown>();
  const held = new Map<string, { texture: WebGLTexture; identity?: unknown; version: number }>();

  function fetchImage(url: string): HTMLImageElement {
    // Otherwise a slide show would keep every picture that it has shown.
    for (const old of images.keys()) if (![...wanted.values()].includes(old)) images.delete(old);
    const image = new Image();
    images.set(url, image);
    image.crossOrigin = "anonymous";
    image.onerror = () => {
      invalidate();
      report(new Error(`Cannot load the image ${url}`));
    };
    image.src = url;
    return image;
  }

  /** Nothing until it has loaded. */
  function pictureOf(given: ValueTypes["texture"]): Picture | undefined {
    const picture = typeof given === "string" ? (images.get(given) ?? fetchImage(given)) : given;
    refresh(picture);
    // Only once, or two players that read each other would tell each other for ever.
    if (picture instanceof HTMLElement)
      for (const type of ["spangle", "load", "loadeddata"])
        picture.addEventListener(type, invalidate, { signal, once: true });
    // Each of these is undefined on the other kinds of picture.
    const { readyState, complete, naturalWidth } = picture as HTMLVideoElement & HTMLImageElement;
    return readyState < 2 || complete === false || naturalWidth === 0 ? undefined : picture;
  }

  return {
    read({ uniform, value, sampling }, given) {
      wanted.set(uniform, given);
      const picture = given ? pictureOf(given) : undefined;
      const own = held.get(uniform) ?? { texture: gl.createTexture(), version: 0 };
      held.set(uniform, own);
      // Any other picture may have been drawn on since it was last read.
      const identity = picture instanceof Image ? picture.currentSrc : (picture ?? value);
      const isFixed = identity !== picture || picture instanceof ImageBitmap;
      if (own.identity !== identity || !isFixed) {
        own.identity = identity;
        own.version++;
        gl.bindTexture(GL.TEXTURE_2D, own.texture);
        upload(
          gl,
          picture ??
            new ImageData(
              Uint8ClampedArray.from(value, (x) => x * 255),
              1,
            ),
        );
        applySampling(gl, sampling);
      }
      return {
        ...own,
        isMoving: picture instanceof HTMLElement && !(picture instanceof Image),
        isLoading: images.get(given as string)?.complete === false,
      };
    },
    release() {
      for (const { texture } of held.values()) gl.deleteTexture(texture);
      held.clear();
    },
  };
}
