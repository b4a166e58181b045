/** GLSL and WGSL as they are inside a shader that three.js's node system builds. */
import { buffersOf } from "../buffers.ts";
import { call } from "../code.ts";
import { glslDialect, glslOf } from "../glsl/dialect.ts";
import type { PrintedEntry, Target } from "../target.ts";
import { braces, lines } from "../text.ts";
import { FEATURES, TRANSFORMS, wgslDialect } from "../wgsl/dialect.ts";
import { SYNTAX } from "../wgsl/syntax.ts";
import { host } from "./host.ts";
import { MAIN, PLACE, type NodeCode, type NodeEntry } from "./names.ts";
import { GLSL_NAMING, WGSL_NAMING, lightLoopWith, lookupsWith } from "./spellings.ts";

interface Language extends Pick<Target, "features" | "transforms" | "dialect"> {
  readonly name: "glsl" | "wgsl";
  header(name: string, size: 2 | 3 | 4, pairs?: readonly string[]): string;
}

const GLSL = glslOf(300);

const LANGUAGES: readonly Language[] = [
  {
    name: "glsl",
    features: GLSL.features,
    transforms: GLSL.transforms,
    dialect: glslDialect(300, {
      naming: GLSL_NAMING,
      primitives: lookupsWith({ call }),
      lightLoop: lightLoopWith("int", "vec3"),
    }),
    header: (name, size, pairs = []) =>
      `vec${size} ${name}(${pairs.map((each) => `vec2 ${each}`).join(", ")})`,
  },
  {
    name: "wgsl",
    features: { ...FEATURES, arrayParameters: true },
    transforms: TRANSFORMS,
    dialect: wgslDialect({
      naming: WGSL_NAMING,
      primitives: lookupsWith(SYNTAX),
      lightLoop: lightLoopWith("var", "let"),
    }),
    header: (name, size, pairs = []) =>
      `fn ${name}(${pairs.map((each) => `${each}: vec2f`).join(", ")}) -> vec${size}f`,
  },
];

/** Its one file is a `NodeCode` as JSON. */
function targetOf(language: Language): Target {
  const entryOf = (entry: PrintedEntry, size: 3 | 4): NodeEntry => ({
    main: lines(braces(language.header(MAIN, size), entry.body)),
    reads: [...entry.reads],
  });
  const whole = (entry: PrintedEntry, size: 3 | 4 = 4): NodeEntry => ({
    ...entryOf(entry, size),
    code: entry.code(),
  });
  return {
    title: "three.js's WebGPURenderer",
    features: language.features,
    transforms: {
      ...language.transforms,
      expandBufferLookups: "Filtering 32-bit floats is a feature that a device may lack.",
    },
    dialect: language.dialect,
    host,
    wrap(printed) {
      const { fragment, vertex, screen, place } = printed.entryPoints;
      const header = language.header(PLACE, 2, ["given", "size", "emulated"]);
      const code: NodeCode = {
        fragment: whole(fragment!),
        ...(vertex && { vertex: whole(vertex, 3) }),
        ...(screen && {
          screen: screen.code() === fragment!.code() ? entryOf(screen, 4) : whole(screen),
        }),
        steps: buffersOf(printed).map(({ entry }) => whole(entry)),
        ...(place && { place: lines(braces(header, place.body)) }),
      };
      return [{ name: language.name, text: JSON.stringify(code) }];
    },
  };
}

export const NODE_LANGUAGES = LANGUAGES.map(targetOf);
