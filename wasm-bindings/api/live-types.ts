// A run without end, which is steered from outside. See "Live runs" in docs/command-line.md.

import type { Diagnostic, Run, Settings } from "./types.ts";

export type Vector = [x: number, y: number, z: number];

/** A top-level input, one for each element of an array, or a tunable parameter that the annotation names. */
export interface Control {
  name: string;
  /** An enumeration is an Integer from 1. */
  type: "Real" | "Integer" | "Boolean";
  parameter: boolean;
  description: string;
  unit: string;
  min?: number;
  max?: number;
  /** Its value until it is set. Booleans are 0 and 1. */
  start: number;
  /** Each is a `KeyboardEvent.key`. One key gives `max` or true; two give `min` and `max`. */
  keys: string[];
  /** It follows the pointer across the view, from `min` to `max`. */
  pointer?: "x" | "y";
  /** It follows the stick on the screen. */
  stick?: "x" | "y";
  gamepadAxis?: number;
  gamepadButton?: number;
  /** It goes back to `start` when it is let go. Otherwise it stays, and a single key toggles it. */
  momentary: boolean;
}

/** What the model's `__Orrery` annotation asks for, besides its controls. */
export interface LiveDefaults {
  /** The model is meant to be opened in a live run. */
  live?: boolean;
  /** Seconds of the model for each second of the clock. */
  speed?: number;
}

/** What was done in a live run, as plain JSON. Workspaces store it. */
export interface Recording {
  startTime: number;
  stopTime: number;
  /** A fingerprint of the equations and parameters. */
  model: string;
  /** For random generators that seed themselves. */
  seed: number;
  /** The values that were carried over from another run. */
  origin?: Record<string, number>;
  /** Inputs and parameters. The names that begin with `$` are those of the spring. */
  inputs: string[];
  /** One for each event: its time, and then pairs of a position in `inputs` and a value. */
  changes: number[][];
  states: string[];
  /** Each is a time, and then the value of each of `states`. */
  checkpoints: number[][];
}

export interface LiveProgress {
  /** It is `done` only if the model has called `terminate`. */
  status: "running" | "done" | "failed";
  time: number;
  /** The rows from `firstRow` up to `rows` can be read. Their numbers only ever rise. */
  firstRow: number;
  rows: number;
  /** Those that are new since the last call. */
  diagnostics: Diagnostic[];
  output: string[];
  /** While a shape is held: the two ends of the spring, in the world. */
  spring?: { point: Vector; target: Vector };
}

export interface SavedState {
  readonly time: number;
  /** Frees its memory. */
  dispose(): void;
}

export interface LiveOptions {
  /** Goes on from the present of this run of the same engine, with the states, discrete variables and inputs that match by name. */
  from?: Live;
}

/** It has been initialized, and has its first row unless that has failed. */
export interface Live extends Pick<Run, "values" | "csv" | "scene" | "poses" | "statistics" | "dispose"> {
  /** The stop time does not end it. The span is only its time scale. */
  readonly settings: Settings;
  /**
   * Goes on to this time, or as far as it gets in about so many milliseconds, and adds a row there. It first forgets
   * all but the last few thousand rows. A time that has passed only gives the progress.
   */
  advance(time: number, milliseconds?: number): LiveProgress;
  /**
   * Sets top-level inputs and tunable parameters, in one event at the present time. False, with nothing changed, if a
   * parameter needs compiling again.
   */
  set(values: Record<string, number | boolean>): boolean;
  /** The positions, in the scene's shapes, of those that `grab` can take. */
  grabbable(): number[];
  /**
   * Attaches a spring to a point of a shape, given in the world. It is critically damped at `frequency`, by default
   * 20 rad/s, for the mass that is felt there. False if that point cannot move.
   */
  grab(shape: number, point: Vector, options?: { frequency?: number }): boolean;
  /** Moves the far end of the spring. */
  drag(target: Vector): void;
  release(): void;
  save(): SavedState;
  /** Goes back, also after a failure. All rows are forgotten, as are later states and that part of the recording. */
  restore(state: SavedState): LiveProgress;
  /** From the start up to now. */
  recording(): Recording;
}
