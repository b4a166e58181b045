import { afterAll, describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { isHere, type Host, type Shot } from "../hosts/host.ts";
import { HOSTS } from "../hosts/index.ts";
import { REAL_HEADERS } from "../hosts/unity/headers.ts";
import { refusalOf } from "./refused.ts";
import { judge, passes, shotsOf, type Verdict } from "./shots.ts";

/**
 * FXC is slow, and Unity's four hosts draw one output. So on the stand-in headers they take the sources
 * in turn, `unityHosts` at a time. On Unity's own headers each takes them all.
 */
export function shareOf<Source>(host: Host, sources: readonly Source[], unityHosts: 1 | 2) {
  const siblings = HOSTS.filter(({ target }) => target === "unity");
  const own = siblings.indexOf(host);
  if (own < 0 || REAL_HEADERS.length > 0) return sources;
  // The first and the last differ in both pipeline and colour space, as the middle two do.
  const turn = unityHosts === 1 ? own : Math.min(own, siblings.length - 1 - own);
  return sources.filter((_, i) => i % (siblings.length / unityHosts) === turn);
}

/** One test for each source on each host that is here, with the hosts side by side. It also prints how closely each agreed. */
export function testParity(
  sources: readonly { name: string; source: string }[],
  unityHosts: 1 | 2,
) {
  const shots = new Map<string, Shot[]>();
  describe.concurrent.each(HOSTS.filter(isHere))("$name", (host) => {
    const drawn: (Verdict & { name: string })[] = [];
    const refused: string[] = [];

    test.for(shareOf(host, sources, unityHosts))(
      "$name",
      { concurrent: false },
      async ({ name, source }, { skip }) => {
        const refusal = refusalOf(host, name, source);
        if (refusal) {
          refused.push(name);
          const { diagnostics } = compile(source, { target: host.target });
          expect(diagnostics[0]?.message ?? "").toMatch(refusal.error ?? /^$/);
          skip(refusal.reason);
        }
        for (const shot of shots.getOrInsertComputed(source, shotsOf)) {
          const { width, height, time } = shot.scene;
          const verdict = await judge(host, source, shot);
          drawn.push({ name, ...verdict });
          const which = `${width}x${height} at ${time}${shot.values ? ", set live" : ""}`;
          expect(verdict, `${which}: ${JSON.stringify(verdict)}`).toSatisfy(passes);
        }
      },
    );

    afterAll(() => {
      if (drawn.length === 0) return;
      const [least] = drawn.toSorted((a, b) => a.share - b.share);
      const [most] = drawn.toSorted((a, b) => b.worst - a.worst);
      const report = [
        `${host.name}: ${drawn.length} pictures`,
        `least agreement ${(least.share * 100).toFixed(3)}% (${least.name})`,
        `worst pixel ${most.worst}/255 (${most.name})`,
        ...(refused.length > 0 ? [`not drawn: ${refused.join(" ")}`] : []),
      ];
      process.stdout.write(`${report.join(", ")}\n`);
    });
  });
}
