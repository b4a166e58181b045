/** One use of an effect, on either renderer: its values, its clock, the pointer and its buffers. */
import { Vector2 } from "three";
import type { Camera, Object3D } from "three";
import type { Effect } from "../effect.ts";
import { Pointer, type AnyRenderer } from "./pointer.ts";
import { SharedResolution } from "./resolution.ts";
import { NO_FLOAT_TARGETS, Simulation, type Painter } from "./simulation.ts";
import type { Pair } from "../numbers.ts";
import { Uniforms, type Frame } from "./uniforms.ts";
import { Values } from "./values.ts";

/** What a user can set on a material or a pass, besides the effect's parameters. */
export interface Controls {
  /** Seconds. Left unset, it runs by itself. */
  time: number | undefined;
  /** What the effect takes as the picture's size. Left unset, it suits the mesh or the screen. */
  resolution: Vector2 | undefined;
  /** In the units of `resolution`, from the bottom left. It follows the pointer until you set it. */
  readonly mouse: Vector2;
  /** Left unset, it is whether the pointer's button is down on the picture. */
  pressed: boolean | undefined;
}

/** One draw of a material or a pass. */
export interface Draw {
  readonly renderer: AnyRenderer;
  readonly object: Object3D;
  /** The resolution that suits it. */
  readonly size: Pair;
  /** How the pointer meets it: through a camera, directly, or not at all, as in a shadow map. */
  readonly view: Camera | "screen" | "none";
  painter(): Painter;
}

let latched: number | undefined;

/** In seconds. It stands still through a frame, so that a shadow is of the same moment as its mesh. */
function now(): number {
  if (latched === undefined) queueMicrotask(() => (latched = undefined));
  return (latched ??= performance.now() / 1000);
}

/** In seconds: the longest frame of a film, and the longest seek that is made in one frame. */
const [LONGEST_FRAME, LONGEST_SEEK] = [0.25, 20];

export class Instance {
  readonly uniforms = new Uniforms();
  readonly values: Values;
  readonly #effect: Effect;
  readonly #controls: Controls;
  readonly #pointer = new Pointer();
  /** What the pointer last put in `mouse`. Anything else there is the user's. */
  #followed: Vector2 | undefined = new Vector2();
  readonly #shared = new SharedResolution();
  readonly #simulations = new Map<AnyRenderer, Simulation>();
  #glsl: Effect["glsl"];
  #clock = 0;
  #frames = 0;
  /** The wall clock and `controls.time` at the latest frame. */
  #last: { wall: number; time: number | undefined } | undefined;
  readonly #made = now();
  #hasWarned = false;

  constructor(effect: Effect, controls: Controls) {
    this.#effect = effect;
    this.#controls = controls;
    this.#glsl = effect.glsl;
    this.values = new Values(effect);
  }

  set(values: object): void {
    this.values.set(values);
    this.values.supply(this.uniforms);
  }

  /** Whether hot reload has given the effect new contents since this was last asked. */
  hasReloaded(): boolean {
    if (this.#glsl === this.#effect.glsl) return false;
    this.#glsl = this.#effect.glsl;
    this.#dropSimulations();
    this.values.supply(this.uniforms);
    return true;
  }

  /** Brings the uniforms and the buffers up to date for a draw. */
  update(draw: Draw): void {
    const controls = this.#controls;
    const last = this.#last;
    const isFirst = draw.view === "screen" || last?.wall !== now() || last.time !== controls.time;
    const elapsed = now() - (last?.wall ?? this.#made);
    this.#last = { wall: now(), time: controls.time };
    if (isFirst) this.#frames++;

    const { buffers } = this.#effect;
    const size = controls.resolution?.toArray() ?? draw.size;
    const isOwn = !buffers || controls.resolution !== undefined || draw.view === "screen";
    const resolution = isOwn ? size : this.#shared.of(draw.object, size, isFirst);
    const painter = buffers && draw.painter();
    const known = this.#simulations.get(draw.renderer);
    const simulation = painter && this.#simulationOn(draw.renderer, painter);
    if (isFirst)
      this.#clock = simulation?.steps.advance(this.#clock, elapsed) ?? this.#clock + elapsed;
    const time = controls.time ?? this.#clock;
    const frame: Frame = { resolution, time, ...this.#point(draw, resolution) };
    // A texture's colour space is often set after the texture is handed over.
    const values = this.values.supply(this.uniforms, this.#frames);

    if (simulation && (isFirst || simulation !== known || !simulation.isBehind)) {
      // A time that is set is met at once, unless it only keeps up with the wall clock through a
      // hidden tab or on a slow device. Those are caught up with over several frames.
      const jump = time < simulation.reached ? time : time - simulation.reached;
      const isLate = known && jump > LONGEST_FRAME && (simulation.isBehind || jump < 2 * elapsed);
      const isWhole = controls.time !== undefined && !isLate && jump <= LONGEST_SEEK;
      simulation.run(frame, values, painter, isWhole);
    }
    simulation?.bind();
    this.uniforms.putFrame({ ...frame, time: simulation?.reached ?? time });
  }

  copy(source: Instance): void {
    const [from, to] = [source.#controls, this.#controls];
    Object.assign(to, { time: from.time, pressed: from.pressed });
    to.resolution = from.resolution?.clone();
    to.mouse.copy(from.mouse);
    this.#followed = source.#followed?.clone();
    this.set(Object.fromEntries(source.values.given));
  }

  dispose(): void {
    this.values.dispose();
    this.#dropSimulations();
  }

  #point({ renderer, object, view }: Draw, resolution: Pair): Pick<Frame, "mouse" | "pressed"> {
    const { mouse, pressed } = this.#controls;
    const [{ inputs }, pointer] = [this.#effect, this.#pointer];
    if (!this.#followed?.equals(mouse)) this.#followed = undefined;
    const isRead =
      (this.#followed && inputs.includes("mouse")) ||
      (pressed === undefined && inputs.includes("pressed"));
    if (isRead && view !== "none")
      pointer.follow(renderer, object, view === "screen" ? undefined : view);
    if (this.#followed && pointer.uv)
      mouse.copy(this.#followed.fromArray([...resolution]).multiply(pointer.uv));
    return { mouse: mouse.toArray(), pressed: pressed ?? pointer.pressed };
  }

  #simulationOn(renderer: AnyRenderer, painter: Painter): Simulation | undefined {
    const { name, buffers } = this.#effect;
    if (!painter.hasFloatTargets) {
      // To throw would stop the rest of the scene too.
      if (!this.#hasWarned) reportError(new Error(`${name} ${NO_FLOAT_TARGETS}`));
      this.#hasWarned = true;
      return undefined;
    }
    if (this.#simulations.get(renderer)?.context !== painter.context)
      this.#simulations.set(renderer, new Simulation(buffers!, this.uniforms, painter.context));
    return this.#simulations.get(renderer);
  }

  #dropSimulations(): void {
    for (const simulation of this.#simulations.values()) simulation.dispose();
    this.#simulations.clear();
  }
}
