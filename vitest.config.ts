import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: ["tests/build-once.ts"],
    setupFiles: ["tests/setup.ts"],
    // Real compilers and renderers are slow to start, above all on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
