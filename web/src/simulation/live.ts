// What the rest of the page knows of Live. Its code, in `live/`, is fetched when it is first wanted.
import { type ReadonlySignal, signal } from "@preact/signals";
import type { LiveProgress, Vector } from "../../../wasm-bindings/api/live-types.ts";
import type { RunSettings } from "../../../wasm-bindings/api/types.ts";
import { settings, view } from "../workspace/state.ts";

export interface LiveSession {
  /** The present values of the controls, by name. Booleans are 0 and 1. */
  inputs: ReadonlySignal<ReadonlyMap<string, number>>;
  set(name: string, value: number): void;
  /** For the status line. */
  summary: ReadonlySignal<string>;
  /** The shapes that can be pulled. */
  grabbable: ReadonlySignal<number[]>;
  spring: ReadonlySignal<LiveProgress["spring"]>;
  /** Points are in the model's world frame. */
  grab(shape: number, point: Vector): void;
  drag(target: Vector): void;
  release(): void;
  /** Undefined for a time whose row the engine no longer has. */
  array(name: string, time: number): Promise<Float64Array | undefined>;
  /** Makes what was done the workspace's run. */
  end(): Promise<void>;
}

export const live = signal<LiveSession | undefined>();

/** The settings of a run that is no replay. A time that was set during the replay is the later choice, and wins. */
export function unrecordedSettings(): RunSettings {
  const { recording, ...chosen } = settings.peek();
  return recording ? { ...view.timesAside.peek(), ...chosen } : chosen;
}
