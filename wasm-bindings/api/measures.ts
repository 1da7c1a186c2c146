// Numbers that describe a curve. Each is NaN where the curve does not have it.

/** Straight lines between rows. Times never fall, and a repeated one is a jump. */
export interface Curve {
  time: Float64Array;
  values: Float64Array;
}

/** A response has settled within this fraction of its step from its final value. */
export const SETTLING_BAND = 0.02;

const item = (numbers: ArrayLike<number>, index: number): number => numbers[index] ?? Number.NaN;
const last = (numbers: ArrayLike<number>): number => item(numbers, numbers.length - 1);

/** At a jump, the value after it. */
export function valueAt({ time, values }: Curve, at: number): number {
  const row = time.findLastIndex((each) => each <= at);
  if (item(time, row) === at) return item(values, row);
  const fraction = (at - item(time, row)) / (item(time, row + 1) - item(time, row));
  return item(values, row) + fraction * (item(values, row + 1) - item(values, row));
}

/** The part between two times. */
export function during(curve: Curve, from = item(curve.time, 0), to = last(curve.time)): Curve {
  const inside = (_: number, row: number): boolean => item(curve.time, row) > from && item(curve.time, row) <= to;
  return {
    time: Float64Array.from([from, ...curve.time.filter(inside), to]),
    values: Float64Array.from([valueAt(curve, from), ...curve.values.filter(inside), valueAt(curve, to)]),
  };
}

const maximum = ({ values }: Curve): number => values.reduce((most, value) => Math.max(most, value));
const minimum = ({ values }: Curve): number => values.reduce((least, value) => Math.min(least, value));

function mean({ time, values }: Curve): number {
  let area = 0;
  for (let row = 1; row < time.length; row++)
    area += ((item(time, row) - item(time, row - 1)) * (item(values, row) + item(values, row - 1))) / 2;
  return area / (last(time) - item(time, 0));
}

/** When the line from the row before `row` reaches `level`. */
function crossing({ time, values }: Curve, row: number, level: number): number {
  const fraction = (level - item(values, row - 1)) / (item(values, row) - item(values, row - 1));
  return item(time, row - 1) + fraction * (item(time, row) - item(time, row - 1));
}

function risesThrough(curve: Curve, level: number): number[] {
  const rises = (row: number): boolean => item(curve.values, row - 1) < level && item(curve.values, row) >= level;
  return [...curve.time.keys()].filter(rises).map((row) => crossing(curve, row, level));
}

/** Scaled to go from 0 at its start to 1 at its end. */
function asStep({ time, values }: Curve): Curve {
  const start = item(values, 0);
  const step = last(values) - start || Number.NaN;
  return { time, values: values.map((value) => (value - start) / step) };
}

function settlingTime(curve: Curve): number {
  const step = asStep(curve);
  const row = step.values.findLastIndex((value) => Math.abs(value - 1) > SETTLING_BAND);
  const edge = 1 + Math.sign(item(step.values, row) - 1) * SETTLING_BAND;
  return crossing(step, row + 1, edge) - item(curve.time, 0);
}

function riseTime(curve: Curve): number {
  const step = asStep(curve);
  return item(risesThrough(step, 0.9), 0) - item(risesThrough(step, 0.1), 0);
}

function period(curve: Curve): number {
  const times = risesThrough(curve, mean(curve));
  return (last(times) - item(times, 0)) / (times.length - 1);
}

/** By the words that name them. Times count from the curve's start, and overshoot is in per cent of the step. */
export const MEASURES = {
  "final value": ({ values }: Curve): number => last(values),
  maximum,
  minimum,
  mean,
  "peak time": (curve: Curve): number => item(curve.time, curve.values.indexOf(maximum(curve))) - item(curve.time, 0),
  overshoot: (curve: Curve): number => 100 * (maximum(asStep(curve)) - 1),
  "rise time": riseTime,
  "settling time": settlingTime,
  period,
};

export type Measure = keyof typeof MEASURES;
