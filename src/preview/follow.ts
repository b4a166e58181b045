/** Reads an effect, its imports and its images, and again whenever one of them changes. */
import { hash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { CompileCache } from "../check/cache.ts";
import type { CompileResult } from "../compile.ts";
import { reasonOf } from "../files/errors.ts";
import { embedImage } from "../files/images.ts";
import { resolvePackage } from "../files/packages.ts";
import { compileFile, readSource, texturePath } from "../files/sources.ts";
import { watchPaths } from "../files/watch.ts";
import type { ImageFile, Lookup, Snapshot } from "./project.ts";

/** Long enough for an editor to fill the file that it has just emptied. */
const SETTLE_MS = 6;

function readImage(path: string, file: string): ImageFile {
  try {
    return { path, url: embedImage(texturePath(path, file)) };
  } catch (error) {
    return { path, error: reasonOf(error) };
  }
}

export function sourceVersion(path: string, text: string | undefined): string {
  return hash("sha256", JSON.stringify([path, text]));
}

/** The effect's file and all that it imports, as they are now. */
export function readSources(
  name: string,
  cache?: CompileCache,
): CompileResult & { readonly snapshot: Snapshot } {
  const files = new Map<string, string>();
  const readFile = (path: string): string | undefined => {
    const text = readSource(path);
    if (text !== undefined) files.set(path, text);
    return text;
  };
  const packages: Lookup[] = [];
  const recording: typeof resolvePackage = (path, importer, manifests) => {
    try {
      const found = resolvePackage(path, importer, manifests);
      packages.push({ path, importer, found });
      return found;
    } catch (error) {
      packages.push({ path, importer, error: (error as Error).message });
      throw error;
    }
  };
  const checked = compileFile(name, { target: [], readFile, resolvePackage: recording, cache });
  const path = resolve(name);
  const version = sourceVersion(path, files.get(name));
  const problems = files.has(name) ? [] : checked.diagnostics;
  return {
    ...checked,
    snapshot: { name, path, version, files: Object.fromEntries(files), packages, problems },
  };
}

function versionOf(path: string): unknown {
  return [path, existsSync(path) && statSync(path).ctimeMs];
}

/** `send` gets the same `images` array for as long as none of them changes. */
export function follow(
  name: string,
  send: (snapshot: Snapshot) => void,
  onError: (error: unknown) => void,
): void {
  const cache = new CompileCache();
  let watchers: Disposable | undefined;
  let watched = "";
  let timer: NodeJS.Timeout | undefined;
  let textures: readonly string[] = [];
  let loaded = { version: "", images: [] as readonly ImageFile[] };

  function changed(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      try {
        refresh();
      } catch (error) {
        onError(error);
      }
    }, SETTLE_MS);
  }

  function refresh(): void {
    const { effect, imports, snapshot } = readSources(name, cache);
    textures = effect?.parameters.flatMap(({ path }) => path ?? []) ?? textures;
    const imageFiles = textures.map((path) => texturePath(path, name));
    const version = JSON.stringify([textures, imageFiles.map(versionOf)]);
    if (version !== loaded.version)
      loaded = { version, images: textures.map((path) => readImage(path, name)) };
    send({ ...snapshot, images: loaded.images });

    const paths = [name, ...imports, ...imageFiles];
    using _earlier = watchers;
    watchers = watchPaths({ files: paths }, changed);
    // A file that was not yet watched may have changed since it was read.
    if (watched !== String(paths)) changed();
    watched = String(paths);
  }

  refresh();
}
