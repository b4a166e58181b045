import { describe, expect, test } from "vitest";
import { squeeze } from "../targets/glsl/squeeze.ts";
import { isHere } from "./hosts/host.ts";
import { differences } from "./hosts/pictures.ts";
import { webgl1, webgl2 } from "./hosts/webgl.ts";
import { WIDE, liveShot, sourcesIn } from "./parity/shots.ts";
import { build } from "./support.ts";

test.each([
  ["float a = 1.0;\nfloat b = 0.5 - -a; // why", "float a=1.,b=.5- -a;"],
  ["x = vec3(1.0, -2.0, f(3.0)) * 100.0 + 0.00025 + 1e-7;", "x=vec3(1,-2.,f(3.))*1e2+25e-5+1e-7;"],
  ["if (a) {\n if (b) break;\n} else {\n c = 1;\n}", "if(a){if(b)break;}else c=1;"],
  ["for (int i = 0; i < 2; i++) {\n float x = 1.5;\n}", "for(int i=0;i<2;i++){float x=1.5;}"],
  [
    "#ifdef A\nuniform float a;\n#else\nuniform float b;\n#endif",
    "#ifdef A\nuniform float a;\n#else\nuniform float b;\n#endif\n",
  ],
])("squeezes %j", (text, squeezed) => expect(squeeze(text)).toBe(squeezed));

describe.each([webgl2, webgl1].filter(isHere))("$name", (host) => {
  test.each(sourcesIn("tests/programs"))(
    "$name is smaller, and draws the same",
    async ({ source }) => {
      const [plain, small] = [false, true].map((minify) =>
        build(source, { target: host.target, scene: WIDE, minify }),
      );
      expect(small.files[0].text.length).toBeLessThan(plain.files[0].text.length * 0.75);
      const shot = liveShot(plain.effect);
      expect(
        Math.max(...differences(await host.draw(small, shot), await host.draw(plain, shot))),
      ).toBeLessThanOrEqual(1);
    },
  );
});
