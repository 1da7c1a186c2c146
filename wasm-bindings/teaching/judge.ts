// Decides one check, and says why it was missed.
import { type Measure, type Measurement, SETTLING_BAND } from "../api/curve-types.ts";
import { readNumber } from "../workspace/numbers.ts";
import { type Check, type Comparison, measurementOf, type Tolerance } from "./checks.ts";

export type CurveCheck = Exclude<Check, { kind: "answer" }>;

/** The rows of a run. A repeated time is a jump. */
export interface Curve {
  time: Float64Array;
  values: Float64Array;
}

/** What a run shows of a check's subject. */
export interface Evidence {
  curve: Curve;
  /** The answers to `measurementsFor`. */
  measured: number[];
}

/** Where a curve should lie at one time. A side that is free is infinite. */
export interface Gate {
  time: number;
  low: number;
  high: number;
}

export interface Verdict {
  check: Check;
  /** Absent if the check is met. */
  miss?: string;
  curve?: Curve;
  band?: Gate[];
  /** When the curve first lies outside the band. */
  leaves?: number;
}

export const rounded = (value: number, digits = 5): string => String(Number(value.toPrecision(digits)));
const slack = ({ size, relative }: Tolerance, scale: number): number =>
  relative ? (size * Math.abs(scale)) / 100 : size;

function limitsOf({ relation, expected = Number.NaN }: Comparison, tolerance: Tolerance): [number, number] {
  if (relation.startsWith("<")) return [Number.NEGATIVE_INFINITY, expected];
  if (relation.startsWith(">")) return [expected, Number.POSITIVE_INFINITY];
  return [expected - slack(tolerance, expected), expected + slack(tolerance, expected)];
}

function meets(value: number, check: Check & Comparison): boolean {
  const [low, high] = limitsOf(check, check.tolerance);
  return check.relation.endsWith("=") ? value >= low && value <= high : value > low && value < high;
}

const LONGEST_ANSWER = 40;

/** Why what a student typed is no number. It takes no check to tell, so the students' copy says it too. */
export function faultOfAnswer(typed = ""): string | undefined {
  if (typed === "") return "no answer was given";
  if (typed.length <= LONGEST_ANSWER && readNumber(typed) !== undefined) return undefined;
  return `"${typed.slice(0, LONGEST_ANSWER)}" is not a plain number, such as 1500 or 1.5`;
}

export function judgeAnswer(check: Check & Comparison, typed = ""): Verdict {
  const miss = faultOfAnswer(typed) ?? (meets(Number(readNumber(typed)), check) ? undefined : `${typed} is not right`);
  return { check, miss };
}

const REFERENCE_VALUES = 61;
const OF_A_STEP: (Measure | undefined)[] = ["overshoot", "rise time", "settling time"];

/** The times of the values of a reference curve, which are evenly spaced. */
function referenceTimes(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => Math.min(to, from + ((to - from) * index) / (count - 1)));
}

/**
 * What the engine must measure for a check, in a run from 0 to `stop`. First come the values at which its stretch
 * starts and ends. Then come those of a reference curve, or the reading and, for that of a step, the settling time.
 */
export function measurementsFor(check: CurveCheck, stop: number): Measurement[] {
  const { subject, from = 0, to = stop } = check;
  const times = check.kind === "curve" ? referenceTimes(from, to, check.expected?.length ?? REFERENCE_VALUES) : [];
  const values = [from, to, ...times].map((at) => measurementOf({ subject, at }));
  if (check.kind !== "reading") return values;
  const own = measurementOf(check);
  return [...values, own, ...(OF_A_STEP.includes(own.measure) ? [{ ...own, measure: "settling time" as const }] : [])];
}

/** The rows of a check's stretch, with a point at each end. */
function partOf({ from = 0, to }: CurveCheck, { curve: { time, values }, measured }: Evidence): Curve {
  const [first = Number.NaN, last = Number.NaN] = measured;
  const end = to ?? Number(time.at(-1));
  const inside = (_: number, row: number): boolean => Number(time[row]) > from && Number(time[row]) <= end;
  return {
    time: Float64Array.from([from, ...time.filter(inside), end]),
    values: Float64Array.from([first, ...values.filter(inside), last]),
  };
}

const isOutside = (value: number | undefined, { low, high }: Gate): boolean =>
  !(Number(value) >= low && Number(value) <= high);

/** The number of that row, or -1. */
const firstOutside = ({ time, values }: Curve, gate: Gate): number =>
  time.findIndex((at, row) => at >= gate.time && isOutside(values[row], gate));

/** The band that a reading stands for, if it can be drawn on the curve. */
function bandOf(check: Check & { kind: "reading" }, { time, values }: Curve): Gate[] {
  const [low, high] = limitsOf(check, check.tolerance);
  const [from = 0, to = 0, start = 0, end = 0] = [time[0], time.at(-1), values[0], values.at(-1)];
  const level = (one: number, other: number, since = from): Gate[] =>
    [since, to].map((at) => ({ time: at, low: Math.min(one, other), high: Math.max(one, other) }));
  const step = end - start;
  if (check.at !== undefined || check.measure === "final value") return [{ time: check.at ?? to, low, high }];
  if (check.measure === "minimum" && !check.relation.startsWith("<")) return level(low, Number.POSITIVE_INFINITY);
  if (check.relation.startsWith(">")) return [];
  if (check.measure === "maximum") return level(Number.NEGATIVE_INFINITY, high);
  if (step === 0) return [];
  if (check.measure === "overshoot") return level(-step * Number.POSITIVE_INFINITY, end + (step * high) / 100);
  if (check.measure !== "settling time") return [];
  return level(end - SETTLING_BAND * step, end + SETTLING_BAND * step, from + high);
}

export function judgeCurve(check: CurveCheck, evidence: Evidence): Verdict {
  const { curve } = evidence;
  const part = partOf(check, evidence);
  const [from, to] = [Number(part.time[0]), Number(part.time.at(-1))];
  const measured = evidence.measured.slice(2);
  if (check.kind === "reading") {
    const [value = Number.NaN, settlingTime = 0] = measured;
    // A curve that runs away never passes its last value, and must not count as one without overshoot.
    const isRestless = Number.isNaN(settlingTime) && part.values[0] !== part.values.at(-1);
    if (isRestless) return { check, miss: `it has not come to rest by ${rounded(to)} s`, curve };
    if (meets(value, check)) return { check };
    const band = bandOf(check, part);
    const leaves = band[0] && (band.length > 1 ? part.time[firstOutside(part, band[0])] : band[0].time);
    const miss = Number.isFinite(value) ? `it is ${rounded(value)}` : `the curve has no ${check.measure ?? "value"}`;
    return { check, miss, curve, band, leaves };
  }
  const expected = check.kind === "curve" ? (check.expected ?? []) : [0, 0].map(() => Number(part.values[0]));
  const range = expected.reduce((a, b) => Math.max(a, b)) - expected.reduce((a, b) => Math.min(a, b));
  const room = slack(check.tolerance, range || Number(expected[0]));
  // Or else rounding would decide, and differently for two right models.
  if (room === 0 && check.tolerance.relative) {
    return { check, miss: 'a percentage of 0 leaves no room; this needs a tolerance such as "within 0.01"', curve };
  }
  const band = referenceTimes(from, to, expected.length).map((time, index) => {
    const middle = Number(expected[index]);
    return { time, low: middle - room, high: middle + room };
  });
  const judged = check.kind === "curve" ? { time: band.map(({ time }) => time), values: measured } : part;
  const row =
    check.kind === "curve"
      ? band.findIndex((gate, index) => isOutside(measured[index], gate))
      : firstOutside(part, band[0] as Gate);
  const leaves = judged.time[row];
  if (leaves === undefined) return { check };
  const miss = `it leaves the band at ${rounded(leaves, 4)} s, where it is ${rounded(Number(judged.values[row]))}`;
  return { check, miss, curve, band, leaves };
}
