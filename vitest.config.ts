import { defineConfig } from "vitest/config";
import { bundled } from "./build.js";

export default defineConfig({
  plugins: [
    {
      name: "bundled",
      enforce: "pre",
      async load(id) {
        const [path, query] = id.split("?");
        if (query === "bundled") return `export default ${JSON.stringify(await bundled(path))};`;
        return undefined;
      },
    },
  ],
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: ["tests/build-once.ts"],
    setupFiles: ["tests/setup.ts"],
    // Real compilers and renderers are slow to start, above all on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
