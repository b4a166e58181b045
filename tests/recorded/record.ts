// `npm run record`: has Aqsis render the recorded effects again.
import { writeFileSync } from "node:fs";
import { encodePng } from "../../src/images/stills.ts";
import { aqsis } from "../hosts/aqsis.ts";
import { HASHES, SHOTS } from "./shots.ts";

if (aqsis.missing) {
  console.error(`Recording needs Aqsis: ${aqsis.missing}`);
  process.exit(1);
}
const pictures = await Promise.all(SHOTS.map(({ output, scene }) => aqsis.draw(output, { scene })));
for (const [i, { picture }] of SHOTS.entries()) writeFileSync(picture, encodePng(pictures[i]));
const hashes = Object.fromEntries(SHOTS.flatMap((shot) => Object.entries(shot.hashes)));
writeFileSync(HASHES, `${JSON.stringify(hashes, undefined, 2)}\n`);
console.log(`Recorded ${SHOTS.map(({ name }) => name).join(", ")}.`);
