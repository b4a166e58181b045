// `npm run bench -- web [rounds] [page]`: the canvas runtime beside @paper-design/shaders, each given the same shaders.
import { buildSync } from "esbuild";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { GALLERY } from "../../effects/index.ts";
import { compile } from "../../src/index.ts";
import { launch } from "../hosts/browser.ts";
import { machine, median } from "./measure.ts";

const ROUNDS = Number(process.argv[2] ?? 7);

function manifestOf(source: string, fileName?: string) {
  return JSON.parse(compile(source, { target: "web", fileName }).files[2].text);
}

/** No two are the same text, so that the browser's cache of programs is of no use. */
let serial = 0;
function newEffect() {
  const source = `effect Glow {
    layer all { vec3(0.9, 0.5, 0.2) * (0.6 + 0.4 * noise(centered() * 3 + time + ${++serial})) }
  }`;
  return manifestOf(source);
}

/** Those that Paper can draw as they are: flat, and with no texture, scene or buffer. */
const PLAIN_GALLERY = Object.entries(GALLERY)
  .map(([name, source]) => manifestOf(source, name))
  .filter(({ kind, buffers, scene }) => kind === "effect" && !buffers && !scene)
  .filter(({ parameters }) => parameters.every(({ kind }) => kind !== "texture"));

/** Each sets `start`, which draws an effect in an element and calls back after each frame. */
const SCRIPTS = {
  own: `import { mount } from "./dist/web.js";
    window.start = (parent, effect, onDraw) => {
      const canvas = parent.appendChild(document.createElement("canvas"));
      canvas.style = "display: block; width: 100%; height: 100%";
      mount(canvas, effect, { onDraw });
    };`,
  peer: `import { ShaderMount } from "@paper-design/shaders";
    window.start = (parent, { glsl: { head, code, main }, parameters }, onDraw) => {
      // Its parameters are uniforms too, and not constants.
      const shader = head.replace("\\n", "\\n#define SPANGLE_UNIFORMS\\n") + code + "\\n" + main;
      // A speed of 1, and one pixel for each of the screen's, where it would draw four.
      const mounted = new ShaderMount(parent, shader, {}, undefined, 1, 0, 1);
      const { gl, program } = mounted;
      // Its own setter has no ints.
      for (const { uniform, kind, value, length = 1 } of parameters) {
        const setter = "uniform" + value.length / length + (/int|bool/.test(kind) ? "iv" : "fv");
        gl[setter](gl.getUniformLocation(program, uniform), value);
      }
      const { render } = mounted;
      mounted.render = (now) => (render(now), onDraw());
    };`,
};

/** In the page: milliseconds until the GPU has drawn each effect once, and then for each further frame. */
async function measure({ effects, width, height }) {
  const contexts = new Set<WebGL2RenderingContext>();
  const drawArrays = Reflect.get(WebGL2RenderingContext.prototype, "drawArrays");
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    contexts.add(this);
    drawArrays.apply(this, args);
  };
  const finish = () => {
    for (const gl of contexts)
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  };
  const afterFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const parents = effects.map(() => {
    const parent = document.body.appendChild(document.createElement("div"));
    parent.style = `float: left; width: ${width}px; height: ${height}px`;
    return parent;
  });
  await afterFrame();
  const start = performance.now();
  await Promise.all(
    effects.map((effect, i) => new Promise((drawn) => window.start(parents[i], effect, drawn))),
  );
  const shown = finish();
  const after = async (frames: number) => {
    for (let i = 0; i < frames; i++) await afterFrame();
    return finish();
  };
  // The first few frames also pay for the compositor's own shaders.
  const [warm, end] = [await after(5), await after(20)];
  const frame = (end - warm) / 20;
  const lost = [...contexts].filter((gl) => gl.isContextLost()).length;
  return { first: shown - start, frame, lost };
}

const TILE = { width: 160, height: 90 };
const PAGES = {
  "One effect": () => ({ effects: [newEffect()], width: 640, height: 360 }),
  "20 different effects": () => ({ effects: Array.from({ length: 20 }, newEffect), ...TILE }),
  "20 of one effect": () => ({ effects: Array(20).fill(newEffect()), ...TILE }),
  [`${PLAIN_GALLERY.length} gallery effects`]: () => ({ effects: PLAIN_GALLERY, ...TILE }),
};

function bundled(contents: string) {
  const options = { bundle: true, minify: true, write: false } as const;
  return buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    ...options,
    external: ["./web-*"],
  }).outputFiles[0].text;
}

const scripts = Object.entries(SCRIPTS).map(([name, contents]) => [name, bundled(contents)]);

console.log(machine());
console.log(
  `| Milliseconds, median of ${ROUNDS} | First frame | Paper's | Each later frame | Paper's |`,
);
console.log("| --- | --: | --: | --: | --: |");
const browser = await launch();
const lost: string[] = [];
for (const [what, pageOf] of Object.entries(PAGES)) {
  if (!what.includes(process.argv[3] ?? "")) continue;
  const results = { own: [], peer: [] };
  for (let round = -1; round < ROUNDS; round++) {
    for (const [name, content] of round % 2 ? scripts : scripts.toReversed()) {
      const page = await browser.newPage({ viewport: { width: 820, height: 380 } });
      await page.addScriptTag({ content });
      const result = await page.evaluate(measure, pageOf());
      if (round >= 0) results[name].push(result);
      await page.close();
    }
  }
  const of = (name: string, field: string) => median(results[name].map((each) => each[field]));
  const cells = ["first", "frame"].flatMap((field) =>
    ["own", "peer"].map((name) => Number(of(name, field).toPrecision(3)).toLocaleString("en")),
  );
  const { width, height } = pageOf();
  console.log(`| ${what}, ${width}x${height} | ${cells.join(" | ")} |`);
  lost.push(`${what}: ${of("own", "lost")} contexts lost, and ${of("peer", "lost")} of Paper's`);
}
await browser.close();
console.log(lost.join("\n"));

for (const name of ["web", "web-textures", "web-surface", "web-buffers", "web-whole", "react"])
  console.log(`dist/${name}.js: ${gzipSync(readFileSync(`dist/${name}.js`)).length} bytes gzipped`);
const paper = bundled('import { ShaderMount } from "@paper-design/shaders"; use(ShaderMount);');
console.log(`Paper's ShaderMount: ${gzipSync(paper).length} bytes gzipped`);
