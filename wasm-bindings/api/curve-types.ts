// Numbers that describe one curve of a run. docs/results.md defines them.

export const MEASURES = [
  "final value",
  "maximum",
  "minimum",
  "peak",
  "mean",
  "rms",
  "peak time",
  "overshoot",
  "rise time",
  "settling time",
  "period",
  "integral of error",
] as const;
export type Measure = (typeof MEASURES)[number];

/** A response has settled within this fraction of its step from its end. */
export const SETTLING_BAND = 0.02;

/** A measure of one scalar's curve, by default over the whole run. It is NaN where the curve does not have it. */
export interface Measurement {
  measure: Measure;
  variable: string;
  from?: number;
  to?: number;
  /**
   * What the curve should follow: a number, or another variable. The integral of error is that of the distance from it,
   * and a step ends at its last value. By default it is the curve's own final value.
   */
  target?: number | string;
}

export interface SpectrumQuestion {
  variable: string;
  from?: number;
  to?: number;
  /** In Hz. The spectrum is then that of as many whole periods as fit before `to`. */
  fundamental?: number;
  /** The answer is not confirmed. */
  quick?: boolean;
}

export interface Spectrum {
  /** In Hz, from 0. With a fundamental, its harmonics. */
  frequency: Float64Array<ArrayBuffer>;
  /** Peak values, in the variable's unit. The first is the size of the mean. */
  amplitude: Float64Array<ArrayBuffer>;
  /** With a fundamental: the RMS of all higher harmonics over that of the first, as a fraction, if there is a first. */
  thd?: number;
  /** The span that was used. */
  from: number;
  to: number;
  /** At two tolerances it is the same, to 0.1 % of the largest amplitude other than the mean. */
  confirmed: boolean;
  /** Warnings for the user, as when it is not confirmed. */
  remarks: string[];
}
