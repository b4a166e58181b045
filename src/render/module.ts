/** What the generated functions share: globals, the heap, and the values that the host supplies. */
import type { ParameterInfo } from "../../grammar/effect.ts";
import type { InputName } from "../../grammar/inputs.ts";
import type { PrimitiveName } from "../../grammar/primitives.ts";
import type { Span } from "../../grammar/source.ts";
import type { Scalar } from "../../grammar/types.ts";
import { LIGHTS, type Scene } from "../../targets/scene.ts";
import type { Picture } from "../images/picture.ts";
import type { Constant, Fn, Variable } from "../ir/ir.ts";
import { Costs } from "./costs.ts";
import { FREE, VARYING, type Site } from "./kernel.ts";
import { heldAs, literal } from "./spellings.ts";

/** What stays the same for every pixel of every frame. */
export interface Bindings {
  readonly scene: Scene;
  /** Parameters by name, as a host would set them. Colours are sRGB. */
  readonly values?: Readonly<Record<string, readonly number[]>> | undefined;
  readonly textures?: Readonly<Record<string, Picture>> | undefined;
  readonly mouse?: readonly number[] | undefined;
}

export class Module {
  readonly costs: Costs;
  readonly globals = new Map<string, Scalar>();
  readonly bodies = new Map<string, readonly [PrimitiveName, Scalar]>();
  readonly data: (readonly [number, Uint8Array])[] = [];
  readonly sites: { readonly kind: Site; readonly fn: Fn; readonly span: Span }[] = [];
  /** The globals that are read from a sample's record, with their places in it. */
  readonly varyings = new Map<string, number>();
  readonly inputs = new Set<InputName>();
  /** The functions that are called and not inlined. */
  readonly functions = new Map<Fn, string>();
  heapSize = FREE * 4;
  private readonly places = new Map<Variable | Constant, string>();
  private readonly bindings: Bindings;

  constructor(entry: Fn, bindings: Bindings) {
    this.costs = new Costs(entry);
    this.bindings = bindings;
  }

  nameOf(fn: Fn): string {
    if (!this.functions.has(fn)) this.functions.set(fn, `fn${this.functions.size}`);
    return this.functions.get(fn)!;
  }

  /** The global through which a call gives back its argument at this position. */
  register(scalar: Scalar, position: number): string {
    return this.global(`${scalar}Out${position}`, scalar);
  }

  /** For a constant, or a variable that is no local. Nothing recurses, so an array has one address. */
  placeOf(owner: Variable | Constant): string {
    if (!this.places.has(owner)) this.places.set(owner, this.place(owner));
    return this.places.get(owner)!;
  }

  private place(owner: Variable | Constant): string {
    const { type } = owner;
    if ("values" in owner) {
      if (type.kind !== "array") return literal(heldAs(type), owner.values[0]!);
      const Numbers = heldAs(type.element) === "float" ? Float32Array : Int32Array;
      return this.store(new Uint8Array(new Numbers(owner.values).buffer));
    }
    const { value, host, component = 0 } = owner;
    if (value) return this.placeOf(value);
    if (host?.from === "input") return this.input(host.input, component, heldAs(type));
    if (host) return this.parameter(host.parameter, component, heldAs(type));
    if (type.kind === "array") return String(this.allocate(type.size * 4));
    return this.global(`shared${this.globals.size}`, heldAs(type));
  }

  private input(name: InputName, component: number, scalar: Scalar): string {
    const { scene, mouse = [0, 0] } = this.bindings;
    const fixed = (values: readonly number[]): string => literal(scalar, values[component]!);
    this.inputs.add(name);
    switch (name) {
      case "time":
        return "time";
      case "resolution":
        return fixed([scene.width, scene.height]);
      case "mouse":
        return fixed(mouse);
      case "vertexColor":
        return fixed([1, 1, 1, 1]);
      case "ambient":
        return fixed(LIGHTS.ambient);
      case "hostIsLinear":
        return fixed([0]);
      default:
        this.varyings.set(name + component, VARYING[name] + component);
        return this.global(name + component, scalar);
    }
  }

  private parameter({ name, kind, value }: ParameterInfo, component: number, to: Scalar): string {
    const given = <Value>(all: Readonly<Record<string, Value>> = {}): Value | undefined =>
      Object.hasOwn(all, name) ? all[name] : undefined;
    if (kind !== "texture") return literal(to, (given(this.bindings.values) ?? value)[component]!);
    const plain = { width: 1, height: 1, data: Uint8Array.from(value, (x) => x * 255) };
    const { width, height, data } = given(this.bindings.textures) ?? plain;
    const address = this.store(new Uint8Array(Int32Array.of(width, height).buffer));
    this.store(data);
    return address;
  }

  private global(name: string, scalar: Scalar): string {
    this.globals.set(name, scalar);
    return name;
  }

  private allocate(bytes: number): number {
    this.heapSize += bytes;
    return this.heapSize - bytes;
  }

  private store(bytes: Uint8Array): string {
    const address = this.allocate(bytes.length);
    this.data.push([address, bytes]);
    return String(address);
  }
}
