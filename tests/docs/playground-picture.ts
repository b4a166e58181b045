// Photographs the playground for docs/preview.md: npm run script tests/docs/playground-picture.ts
import { readFileSync } from "node:fs";
import { launch } from "../hosts/browser.ts";
import { linkTo, middlePixel, userOf } from "../preview/page.ts";

const browser = await launch();
const page = await browser.newPage({
  viewport: { width: 1440, height: 810 },
  colorScheme: "dark",
  reducedMotion: "reduce",
});
page.setDefaultTimeout(120_000);
await page.goto(linkTo(readFileSync("effects/sequins.fx", "utf8"), "sequins.fx"));
await userOf(page).choose("unity");
await page.getByText("Spangle/Sequins").first().waitFor();
await page.waitForFunction(middlePixel);
await page.screenshot({ path: "docs/images/playground.jpg", quality: 80 });
await browser.close();
