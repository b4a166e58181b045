import { afterAll } from "vitest";

afterAll(async () => {
  await Promise.all((globalThis.cleanups ?? []).map((cleanup) => cleanup()));
});
