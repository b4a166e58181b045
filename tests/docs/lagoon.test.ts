import { expect, test } from "vitest";
import { CHROMIUM } from "../hosts/browser.ts";
import { isHere } from "../hosts/host.ts";
import { differences } from "../hosts/pictures.ts";
import { decodeImage } from "../images.ts";
import { mean } from "../library/values.ts";
import { drawLagoon } from "./lagoon.ts";

test.runIf(isHere(CHROMIUM))("the README's scene shows water, a red cloth and smoke", async () => {
  // Compiling shaders is most of the time, so the flag, the plants and the environment map stay out.
  const takes = [[], ["water"], ["cloth"], ["smoke"]].map((names) => ({
    time: 3,
    width: 96,
    height: 48,
    without: ["flag", "plant", ...names],
  }));
  const files = await drawLagoon(takes, { hasEnvironment: false });
  const [whole, ...parts] = await Promise.all(files.map(decodeImage));
  // What changes when each is left out: its share of the picture, and its mean colour.
  const [water, cloth, smoke] = parts.map((part) => {
    const gaps = differences(whole, part);
    const pixels = [...gaps.keys()].filter((i) => gaps[i] > 16);
    const [red, green] = [0, 1].map((c) => mean(pixels.map((i) => whole.data[i * 4 + c])));
    return { share: pixels.length / gaps.length, red, green };
  });
  expect(water.share).toBeGreaterThan(0.2);
  expect(cloth.share).toBeGreaterThan(0.04);
  expect(cloth.red).toBeGreaterThan(1.5 * cloth.green);
  expect(smoke.share).toBeGreaterThan(0.015);
});
