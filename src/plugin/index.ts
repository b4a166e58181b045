/** `import snow from "./snow.fx"`, for bundlers. */
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { createUnplugin, type UnpluginOptions } from "unplugin";
import { CompileCache } from "../check/cache.ts";
import { EFFECT, hotReload, moduleOf, readEffect } from "./module.ts";
import type { PluginOptions } from "./options.ts";

export type { PluginOptions };

const HOT_RELOAD = hotReload("import.meta.hot", "const { data } = import.meta.hot;");

/** The gallery's ready-built modules have no code for `WebGPURenderer`, so `webgpu` takes its sources. */
const GALLERY = /^spangle\/([\w-]+\.fx)$/;
const SOURCES = resolve(import.meta.dirname, "../effects");

const plugin = createUnplugin<PluginOptions | undefined, false>((options = {}, { framework }) => {
  const importsOf = new Map<string, readonly string[]>();
  const isVite = framework === "vite";
  let serving = false;

  const cache = new CompileCache();

  const vite: UnpluginOptions["vite"] = {
    configResolved: ({ command }) => void (serving = command === "serve"),
    // Vite does not know what an effect imports until it has once compiled.
    hotUpdate({ file, modules }) {
      const { moduleGraph, hot } = this.environment;
      const touched = [...importsOf]
        .filter(([id, imports]) => [id, ...imports].some((path) => resolve(path) === resolve(file)))
        .flatMap(([id]) => moduleGraph.getModuleById(id) ?? []);
      if (touched.some((module) => !module.isSelfAccepting)) hot.send({ type: "full-reload" });
      return touched.length > 0 ? [...new Set([...modules, ...touched])] : undefined;
    },
  };

  return {
    name: "spangle",
    vite,
    ...(options.webgpu && {
      enforce: "pre",
      resolveId: {
        filter: { id: GALLERY },
        handler: (id) => resolve(SOURCES, GALLERY.exec(id)![1]!),
      },
    }),
    load: {
      filter: { id: EFFECT },
      handler(id) {
        if (!existsSync(id)) return undefined;
        this.addWatchFile(id);
        return readEffect(id);
      },
    },
    transform: {
      filter: { id: EFFECT },
      handler(source, id) {
        const code = moduleOf(source, id, options, {
          copies: () => isVite,
          hasOverlay: isVite,
          cache: serving ? cache : undefined,
          watch: (paths) => {
            importsOf.set(id, paths);
            for (const path of paths) this.addWatchFile(path);
          },
          warn: (message) => this.warn(message),
        });
        return { code: code + (serving ? HOT_RELOAD : ""), map: { mappings: "" } };
      },
    },
  };
});

/** Typed without the bundlers' own types, of which a project has only one. */
type Factory<Extra = unknown> = (options?: PluginOptions) => { name: string } & Extra;

export const vite: Factory = plugin.vite;
export const rollup: Factory = plugin.rollup;
export const rolldown: Factory = plugin.rolldown;
export const esbuild: Factory<{ setup(build: unknown): void }> = plugin.esbuild;

interface WebpackOptions {
  readonly module: { readonly rules: unknown[] };
  readonly resolve: { alias?: object };
}

/** Unplugin's own form for webpack needs files of its package, which are not in this bundle. */
export const webpack: Factory<{ apply(compiler: unknown): void }> = (options = {}) => ({
  name: "spangle",
  apply(compiler) {
    const { module, resolve: resolving } = (compiler as { options: WebpackOptions }).options;
    const { rules } = module;
    if (options.webgpu) {
      const names = readdirSync(SOURCES).filter((name) => EFFECT.test(name));
      const aliases = names.map((name) => [`spangle/${name}`, resolve(SOURCES, name)]);
      resolving.alias = { ...Object.fromEntries(aliases), ...resolving.alias };
    }
    const loader = resolve(import.meta.dirname, "loader.js");
    rules.push({ test: EFFECT, type: "javascript/esm", use: [{ loader, options }] });
  },
});

export const rspack = webpack;
