/** Reads the geometry of a glTF file, once it has checked that the file is whole and within the limits. */
import { GLB_BUFFER, Logger, MathUtils, PlatformIO } from "@gltf-transform/core";
import type { Accessor, GLTF, JSONDocument } from "@gltf-transform/core";
import { EXTMeshoptCompression } from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { whyUnfetched } from "../lfs.ts";
import { BYTES, MESHOPT, SIZES, geometryOf, type Geometry } from "./schema.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** Gives a file that a model names, by its URI. */
export type ReadBeside = (uri: string) => Promise<Bytes>;

export interface Gltf {
  readonly geometry: Geometry;
  /** Decodes the accessors, and gives a function for the numbers of each. */
  readonly decode: () => Promise<(accessor: number) => ArrayLike<number>>;
}

/** Of a file, and of all its arrays once they are decoded. */
export const MOST_BYTES = 2 ** 30;

const GLB_HEADER = 12;

/** It reads only the model itself. `readGltf` fetches the buffers, and nothing needs the images. */
class Reader extends PlatformIO {
  private readonly bytes: Bytes;

  constructor(bytes: Bytes) {
    super();
    this.bytes = bytes;
    this.setLogger(new Logger(Logger.Verbosity.SILENT))
      .registerExtensions([EXTMeshoptCompression])
      .registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }

  protected readURI(uri: string, type: "view"): Promise<Bytes>;
  protected readURI(uri: string, type: "text"): Promise<string>;
  protected readURI(uri: string): Promise<Bytes | string> {
    return Promise.resolve(uri === "" ? this.bytes : new Uint8Array());
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return "";
  }
}

function checkHeader(bytes: Bytes): void {
  const unfetched = whyUnfetched(bytes);
  if (unfetched) throw new Error(unfetched);
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  if (!start.startsWith("glTF")) {
    if (!/^\s*(\{|$)/.test(start) || bytes.length < GLB_HEADER) throw new Error("it is not glTF");
    return;
  }
  if (bytes.length < GLB_HEADER) throw new Error("it is cut short");
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length] = [header.getUint32(4, true), header.getUint32(8, true)];
  if (version !== 2) throw new Error(`it is glTF ${version}; export it as glTF 2`);
  if (length > bytes.length)
    throw new Error(`it is cut short, at ${bytes.length} of its ${length} bytes`);
}

/** The library would read on past the end of a buffer or a view. */
function checkRanges(
  { buffers, bufferViews, accessors }: Geometry,
  resources: JSONDocument["resources"],
): void {
  let decoded = 0;
  for (const [i, view] of bufferViews.entries()) {
    const packed = view.extensions[MESHOPT];
    const { buffer, byteOffset, byteLength } = packed ?? view;
    const { uri } = buffers[buffer]!;
    if (byteOffset + byteLength > (resources[uri ?? GLB_BUFFER]?.length ?? 0))
      throw new Error(`buffers[${buffer}] ends before bufferViews[${i}] does`);
    if (packed) decoded += view.byteLength = packed.count * packed.byteStride;
  }
  for (const [
    i,
    { bufferView, byteOffset, count, type, componentType, sparse },
  ] of accessors.entries()) {
    const size = SIZES[type] * BYTES[componentType];
    const check = (at: number, from: number, elements: number, each: number): void => {
      const { byteLength, byteStride = each } = bufferViews[at]!;
      if (elements > 0 && from + (elements - 1) * byteStride + each > byteLength)
        throw new Error(`bufferViews[${at}] ends before accessors[${i}] does`);
    };
    if (bufferView !== undefined) check(bufferView, byteOffset, count, size);
    if (sparse) {
      const { indices, values } = sparse;
      check(indices.bufferView, indices.byteOffset, sparse.count, BYTES[indices.componentType]);
      check(values.bufferView, values.byteOffset, sparse.count, size);
    }
    decoded += count * size;
  }
  if (decoded > MOST_BYTES) throw new Error("its arrays take more than 1 GiB");
}

function numbersOf(accessor: Accessor): ArrayLike<number> {
  const array = accessor.getArray()!;
  if (!accessor.getNormalized()) return array;
  const type = accessor.getComponentType();
  return new Float32Array(array).map((whole) => MathUtils.decodeNormalizedInt(whole, type));
}

/** Takes a .glb or a .gltf, and throws an error that says what is wrong with it. */
export async function readGltf(bytes: Bytes, readBeside: ReadBeside): Promise<Gltf> {
  checkHeader(bytes);
  const reader = new Reader(bytes);
  const { json, resources } = await reader.readAsJSON("").catch((error: Error) => {
    throw new Error(`its JSON is broken: ${error.message}`);
  });
  const geometry = geometryOf(json);
  const { buffers, bufferViews, accessors } = geometry;

  async function decode(): ReturnType<Gltf["decode"]> {
    for (const { uri } of buffers)
      if (uri !== undefined && resources[uri]?.length === 0) resources[uri] = await readBeside(uri);
    checkRanges(geometry, resources);
    await MeshoptDecoder.ready;
    const arrays = {
      asset: { version: "2.0" },
      extensionsUsed: [MESHOPT],
      buffers,
      bufferViews,
      accessors,
    };
    const document = await reader
      .readJSON({ json: arrays as GLTF.IGLTF, resources })
      .catch((error: Error) => {
        throw new Error(`its arrays cannot be decoded: ${error.message}`);
      });
    const all = document.getRoot().listAccessors();
    const known: ArrayLike<number>[] = [];
    return (index) => (known[index] ??= numbersOf(all[index]!));
  }
  return { geometry, decode };
}
