// Draws the example in docs/examples/lagoon, as its own Vite configuration serves it, in Chromium.
import { createServer } from "vite";
import { browser } from "../hosts/browser.ts";

export interface Take {
  time: number;
  width: number;
  height: number;
  /** The names of the objects to leave out. */
  without?: readonly string[];
}

/** In place of the example's own, which draws for ever. */
const mainFor = (hasEnvironment: boolean) => `import { createLagoon } from "./scene.js";
  import { PMREMGenerator, WebGLRenderer } from "three";
  if (!${hasEnvironment}) PMREMGenerator.prototype.fromScene = () => ({ texture: null });
  const renderer = new WebGLRenderer();
  const { scene, draw } = createLagoon(renderer);
  window.take = ({ time, width, height, without }) => {
    for (const child of scene.children) child.visible = !without?.includes(child.name);
    draw(time, width, height);
    return renderer.domElement.toDataURL().split(",")[1];
  };`;

/** A PNG file for each take. Throws if the page logs an error. */
export async function drawLagoon(
  takes: readonly Take[],
  { hasEnvironment = true } = {},
): Promise<Buffer[]> {
  const server = await createServer({
    root: "docs/examples/lagoon",
    logLevel: "silent",
    plugins: [
      {
        name: "takes",
        load: (id) => (id.endsWith("/lagoon/main.js") ? mainFor(hasEnvironment) : undefined),
      },
    ],
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", port: 0 },
  });
  const page = await (await browser()).newPage();
  try {
    await server.listen();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(server.resolvedUrls.local[0], { timeout: 0 });
    const files: string[] =
      errors.length > 0 ? [] : await page.evaluate(`${JSON.stringify(takes)}.map(take)`);
    if (errors.length > 0) throw new Error(errors.join("\n"));
    return files.map((file) => Buffer.from(file, "base64"));
  } finally {
    await page.close();
    await server.close();
  }
}
