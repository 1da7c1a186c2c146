// Questions that take many runs. Values are in SI units. docs/studies.md gives the methods and the limits.

import type { Measurement } from "./curve-types.ts";
import type { Diagnostic, Parameters, RunSettings, SourceFile } from "./types.ts";

export interface StudyQuestion {
  settings?: RunSettings;
  /** The answer is not confirmed. */
  quick?: boolean;
  /** A CSV file of inputs, as `--input` takes it, for every run. */
  input?: SourceFile;
}

export interface StudyProgress<Answer> {
  status: "running" | "done" | "failed";
  /** The answer is complete, and is being checked. It may still change. */
  confirming: boolean;
  runs: number;
  failedRuns: number;
  /** From 0 to 1, where the number of runs is known beforehand. */
  fraction?: number;
  /** Once the status is `done`. If false, and the study is not quick, a warning says why. */
  confirmed?: boolean;
  /** The best so far. It is absent until there is one, and while the study runs, if it has not changed. */
  answer?: Answer;
  /** Those that are new since the last call. A failed study ends with an error. */
  diagnostics: Diagnostic[];
}

/** To stop a study, stop calling `advance`. It may need to compile again, and fails if the engine's files have changed. */
export interface Study<Answer> {
  /** The compiler's warnings and notes. */
  readonly diagnostics: Diagnostic[];
  /** Works for about this long or until `confirming` turns true, or else to the end. It never stops within a run. */
  advance(milliseconds?: number): StudyProgress<Answer>;
  /** Frees its memory. */
  dispose(): void;
}

/**
 * A Real parameter, an element of one, or a start value such as `x.start`. The search begins at its present value.
 * The bounds are by default its `min` and `max`.
 */
export interface Varied {
  name: string;
  low?: number;
  high?: number;
}

export interface SensitivityQuestion extends StudyQuestion {
  variables: string[];
  /** By default every tunable Real parameter that is public and has a number of its own, up to 2,000. */
  parameters?: string[];
}

export interface Sensitivity {
  variable: string;
  parameter: string;
  /** The derivative of the variable by the parameter, at each row. */
  slopes: Float64Array<ArrayBuffer>;
  /**
   * How far the curve moves for a relative change of the parameter, as a fraction of its range: the RMS over time of
   * `slopes`, times the parameter, over the range. So 0.5 means that 1 % moves the curve by 0.5 % of its range.
   */
  influence: number;
}

export interface Sensitivities {
  time: Float64Array<ArrayBuffer>;
  /** By variable, and then with the largest influence first. */
  sensitivities: Sensitivity[];
  /** False where differences of runs stand in for the exact derivatives. */
  exact: boolean;
}

/** Measured values of a variable. If it is a top-level input, they drive it, as a column of `--input` does. */
export interface Signal {
  variable: string;
  /** Points whose value is NaN are left out. */
  time: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface Experiment {
  /** The signals, or a CSV file with a column `time` and one for each of them. */
  data: Signal[] | SourceFile;
  /** What was different in this experiment. */
  parameters?: Parameters;
}

/** Each experiment runs from the start time to its last point. */
export interface FitQuestion extends StudyQuestion {
  vary: Varied[];
  experiments: Experiment[];
}

export interface Estimate {
  name: string;
  value: number;
  /** Both are absent until the fit is done, and where the data do not determine it. */
  standardError?: number;
  /** With 95 % confidence. */
  interval?: [number, number];
  atBound: boolean;
}

export interface FittedSignal {
  /** Counted from 0. */
  experiment: number;
  variable: string;
  time: Float64Array<ArrayBuffer>;
  fitted: Float64Array<ArrayBuffer>;
  /** Measured minus fitted. */
  residuals: Float64Array<ArrayBuffer>;
  rms: number;
}

export interface Fit {
  parameters: Estimate[];
  /** Of the estimates, row by row, once the fit is done; null where one of the two is not determined. */
  correlations: (number | null)[][];
  signals: FittedSignal[];
  /** Of all residuals. */
  rms: number;
  /** How many starting points were tried. */
  starts: number;
  /** Sentences for the user, as when the data cannot tell two parameters apart. */
  remarks: string[];
}

/** What a measure must keep to. */
export interface Limit extends Measurement {
  atLeast?: number;
  atMost?: number;
}

export interface OptimizeQuestion extends StudyQuestion {
  vary: Varied[];
  goal: Measurement;
  maximize?: boolean;
  limits?: Limit[];
}

export interface Optimum {
  parameters: { name: string; value: number; atBound: boolean }[];
  /** The goal's measure there, and at the present values; null where the curve does not have it. */
  value: number;
  before: number | null;
  /** In the order asked. */
  limits: { value: number; met: boolean }[];
  /** The curve that the goal measures, there. */
  time: Float64Array<ArrayBuffer>;
  curve: Float64Array<ArrayBuffer>;
  remarks: string[];
}

export type Distribution =
  | { name: string; distribution: "normal"; mean: number; deviation: number }
  | { name: string; distribution: "uniform"; low: number; high: number };

/** A run's values depend on the seed, its number and the parameter's name alone, so a question always has one answer. */
export interface SampleQuestion extends StudyQuestion {
  vary: Distribution[];
  runs: number;
  /** By default 1. */
  seed?: number;
  /** Each gets a histogram, and with a limit, the share of runs that keep to it. */
  measurements?: Limit[];
  /** The variables that get a band. */
  curves?: string[];
}

/** At each time, the least and greatest value of any run, the median, and the range that holds the middle 95 %. */
export type Band = { variable: string } & Record<
  "least" | "low" | "median" | "high" | "greatest",
  Float64Array<ArrayBuffer>
>;

export interface Spread {
  /** For each run; NaN if it failed, has not been made yet, or its curve does not have the measure. */
  values: Float64Array<ArrayBuffer>;
  /** Of the runs that have a value; null if there are too few. */
  mean: number | null;
  deviation: number | null;
  /** Bins of equal width from `low` to `high`. */
  histogram: { low: number; high: number; counts: number[] };
  /** The share of runs that keep to the limit, with its 95 % interval. A run without a value does not keep to it. */
  meets?: { share: number; interval: [number, number] };
}

export interface Sample {
  /** For each varied parameter, its value in each run. */
  parameters: Float64Array<ArrayBuffer>[];
  /** For each measurement. */
  spreads: Spread[];
  /** Closer where the curves need that. A band holds the runs that last until each time. */
  time: Float64Array<ArrayBuffer>;
  bands: Band[];
}

export interface MapAxis {
  name: string;
  low: number;
  high: number;
  /** Evenly spaced values, the ends among them. */
  count: number;
}

export interface MapQuestion extends StudyQuestion {
  x: MapAxis;
  y: MapAxis;
  measurement: Measurement;
}

export interface ParameterMap {
  x: Float64Array<ArrayBuffer>;
  y: Float64Array<ArrayBuffer>;
  /** A row for each of `y`; NaN as in `Spread.values`. */
  values: Float64Array<ArrayBuffer>;
}

/** Some runs of a study, as plain data that can be sent to a worker. */
export interface Batch {
  runs: number[];
  fineness: number[];
}

/**
 * A study whose runs do not depend on each other. To spread it over workers, ask the same question of an engine in
 * each, and pass batches from this one's `claim` through their `perform` to this one's `accept`. The answer is the same.
 */
export interface SharedStudy<Answer> extends Study<Answer> {
  /**
   * Takes up to so many runs, or gives undefined if there are none at present. `advance` makes claimed runs last, if
   * they have not come back by then.
   */
  claim(count: number): Batch | undefined;
  perform(batch: Batch): Uint8Array<ArrayBuffer>;
  accept(outcomes: Uint8Array): void;
}

/** Each compiles the model, and throws if it or the question is wrong. */
export interface Studies {
  sensitivities(question: SensitivityQuestion, model?: string, parameters?: Parameters): Study<Sensitivities>;
  fit(question: FitQuestion, model?: string, parameters?: Parameters): Study<Fit>;
  optimize(question: OptimizeQuestion, model?: string, parameters?: Parameters): Study<Optimum>;
  sample(question: SampleQuestion, model?: string, parameters?: Parameters): SharedStudy<Sample>;
  map(question: MapQuestion, model?: string, parameters?: Parameters): SharedStudy<ParameterMap>;
}
