// How the compiler solved a model's equations.
import type { Formula } from "./derivation-types.ts";
import type { SourceRange } from "./types.ts";

/** One scalar equation, or one that stands for a whole family of them. */
export interface ExplainedEquation extends Formula {
  /** Index reduction makes a `derivative`. A `generated` one makes a clock tick. A `choice` says that a state is chosen during the run. */
  kind: "equation" | "binding" | "connection" | "initial" | "derivative" | "generated" | "choice";
  range?: SourceRange;
  /** Path of the component that it belongs to; empty for the model itself. */
  component: string;
  /** The scalar equations that it stands for. */
  count: number;
}

/** An equation that index reduction differentiated. */
export interface Differentiation {
  equation: ExplainedEquation;
  /** The first, the second and so on. */
  derivatives: ExplainedEquation[];
  /** Its variables whose derivatives the model itself uses. */
  constrained: string[];
  /** A sentence of plain text. */
  reason: string;
}

/** Equations that are solved together. All but the `explicit` ones are algebraic loops. */
export interface Block {
  kind: "explicit" | "linear" | "nonlinear" | "discrete";
  unknowns: string[];
  /** One for each unknown. Their `latex` sets the block's unknowns in bold. */
  equations: ExplainedEquation[];
  /** The size after tearing: so many of the first unknowns are left to a solver. */
  torn: number;
  /** What is computed, in order: assignments, and residuals that must be zero. */
  steps: ExplainedEquation[];
  /** The clock at whose ticks it runs, or empty. */
  clock: string;
}

/** Row k is equation k of the sequence, counted through all its blocks, and column k is that equation's unknown. */
export interface Incidence {
  /** For each row, its columns. They are in block lower triangular form, but for what `delay` reads. */
  rows: number[][];
  /** The rows and the columns in the order of the model's text. */
  writtenRows: number[];
  writtenColumns: number[];
}

export interface Explanation {
  model: string;
  /** Components are those with equations, at any depth. The rest count scalars. */
  counts: { components: number; unknowns: number; equations: number; aliases: number; states: number };
  /** The flat model. */
  equations: ExplainedEquation[];
  /** Each variable that was removed, and what it equals. */
  aliases: ExplainedEquation[];
  differentiations: Differentiation[];
  /** Those that hold throughout a run. A large array is named once. */
  states: string[];
  /** The same, typeset, each with the place where it is declared. */
  stateDeclarations: ExplainedEquation[];
  /** `count` more states are chosen among the candidates during the run. */
  stateSets: { count: number; candidates: string[] }[];
  /** From time and the states to everything else. */
  sequence: Block[];
  incidence: Incidence;
  clocks: { name: string; description: string; range?: SourceRange; variables: string[] }[];
  /** The sequence that finds the values at the start. */
  initialization: Block[];
  /** The start values that stood in for missing initial conditions. */
  assumed: ExplainedEquation[];
}

/** A moment at which a run stopped integrating and started afresh. */
export interface RunEvent {
  time: number;
  cause: "crossing" | "time" | "stateSelection";
  /** The source of the relation, sample or clock; empty if there is none. */
  text: string;
  range?: SourceRange;
  /** Absent unless an impulse acted. There are several if one impulse set off another. */
  jumps?: Jump[];
}

/** What an impulse did. Numbers are in the units given, which are spelt as in Modelica and may be empty. */
export interface Jump {
  /** The stored quantities that jumped, such as a capacitor's voltage. */
  changes: { name: string; before: number; after: number; unit: string }[];
  /** Each impulsive variable's integral over the instant, such as a charge in `A.s`. The most telling come first. */
  impulses: { name: string; strength: number; unit: string }[];
}

/** All the impulses of one variable, in order. */
export interface ImpulseTrain {
  /** Of the strengths. */
  unit: string;
  times: Float64Array;
  strengths: Float64Array;
}

/** A factor, and the change or the strength that it multiplies. */
export type Term = [factor: number, amount: number];

/** An equation of the model that holds an impulse. */
export interface Balance {
  equation: ExplainedEquation;
  /** Over the instant, such as `C*Δv = ∫i dt`. */
  integrated: Formula;
  /** Something stored changes in it. The others only pass the impulse on, and come last. */
  stores: boolean;
  /** The terms of each side. Absent where a factor itself changes during the jump. */
  numbers?: { left: Term[]; right: Term[] };
}

/** Each list ends after 100 of a kind. */
export interface ExplainedJump extends Jump {
  time: number;
  /** Those on stored quantities that hold after the jump. */
  constraints: ExplainedEquation[];
  balances: Balance[];
}

/** One position of the switches that decide the model's structure. */
export interface RunMode {
  /** The value of each switch's condition. */
  positions: boolean[];
  /** Such as "diode.off is true and switch.off is false". It leaves out the switches that never moved. */
  description: string;
  firstEntered: number;
  entries: number;
  stateCount: number;
  /** The first 12. One that is chosen during the run is given as "x or y". */
  states: string[];
}

export interface Modes {
  /** The first 200 that the run entered. There are none if the equations never had to be sorted anew. */
  modes: RunMode[];
  modeCount: number;
  jumpCount: number;
}

/** Consecutive steps of the solver. Each stands alone until a run has over 2,048; then neighbours are joined. */
export interface StepSpan {
  /** At which the first began. */
  time: number;
  shortest: number;
  longest: number;
  count: number;
}
