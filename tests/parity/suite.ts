import { describe, expect, test } from "vitest";
import { isHere } from "../hosts/host.ts";
import { HOSTS } from "../hosts/index.ts";
import { judge, passes, shotsOf, takes } from "./shots.ts";

/** One test for each source on each host that is here. */
export function testParity(sources: readonly { name: string; source: string }[]) {
  describe.each(HOSTS.filter(isHere))("$name", (host) => {
    test.each(sources.filter(({ source }) => takes(host, source)))("$name", async ({ source }) => {
      for (const shot of shotsOf(source)) {
        const { width, height, time } = shot.scene;
        const which = `${width}x${height} at ${time}${shot.values ? ", set live" : ""}`;
        expect(await judge(host, source, shot), which).toSatisfy(passes);
      }
    });
  });
}
