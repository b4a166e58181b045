import { afterAll, describe, expect, test } from "vitest";
import { isHere } from "../hosts/host.ts";
import { HOSTS } from "../hosts/index.ts";
import { judge, passes, shotsOf, takes } from "./shots.ts";

function percent(share: number) {
  return `${(share * 100).toFixed(3)}%`;
}

/** One test for each source on each host that is here. It also prints how closely each agreed. */
export function testParity(sources: readonly { name: string; source: string }[]) {
  describe.each(HOSTS.filter(isHere))("$name", (host) => {
    const drawn: { name: string; share: number }[] = [];

    test.each(sources.filter(({ source }) => takes(host, source)))(
      "$name",
      async ({ name, source }) => {
        for (const shot of shotsOf(source)) {
          const { width, height, time } = shot.scene;
          const verdict = await judge(host, source, shot);
          drawn.push({ name, share: verdict.share });
          expect(
            verdict,
            `${width}x${height} at ${time}${shot.values ? ", set live" : ""}`,
          ).toSatisfy(passes);
        }
      },
    );

    afterAll(() => {
      const [worst] = drawn.sort((a, b) => a.share - b.share);
      const mean = drawn.reduce((sum, { share }) => sum + share, 0) / drawn.length;
      const least = worst && `worst ${percent(worst.share)} (${worst.name})`;
      if (worst)
        process.stdout.write(
          `${host.name}: ${drawn.length} pictures, mean ${percent(mean)}, ${least}\n`,
        );
    });
  });
}
