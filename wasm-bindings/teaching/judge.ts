// Decides one check, and says why it was missed.
import { type Curve, during, MEASURES, type Measure, SETTLING_BAND, valueAt } from "../api/measures.ts";
import { readNumber } from "../workspace/numbers.ts";
import { type Check, type Comparison, read, type Tolerance } from "./checks.ts";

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

/** The times of the values of a reference curve, which are evenly spaced. */
export function referenceTimes({ time }: Curve, count: number): number[] {
  const [from = 0, to = 0] = [time[0], time.at(-1)];
  return Array.from({ length: count }, (_, index) => Math.min(to, from + ((to - from) * index) / (count - 1)));
}

const firstOutside = ({ time, values }: Curve, { time: from, low, high }: Gate): number | undefined =>
  time.find((at, row) => at >= from && !(Number(values[row]) >= low && Number(values[row]) <= high));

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

const OF_A_STEP: (Measure | undefined)[] = ["overshoot", "rise time", "settling time"];

/** A curve that runs away never passes its last value, and must not count as one without overshoot. */
const stillMoves = (curve: Curve): boolean =>
  MEASURES["settling time"](curve) > 0.95 * (Number(curve.time.at(-1)) - Number(curve.time[0]));

export function judgeCurve(check: Exclude<Check, { kind: "answer" }>, curve: Curve): Verdict {
  const part = during(curve, check.from, check.to);
  if (check.kind === "reading") {
    if (OF_A_STEP.includes(check.measure) && stillMoves(part)) {
      return { check, miss: `it has not come to rest by ${rounded(Number(part.time.at(-1)))} s`, curve };
    }
    const value = read(check, curve);
    if (meets(value, check)) return { check };
    const band = bandOf(check, part);
    const leaves = band[0] && (band.length > 1 ? firstOutside(part, band[0]) : band[0].time);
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
  const band = referenceTimes(part, expected.length).map((time, index) => {
    const middle = Number(expected[index]);
    return { time, low: middle - room, high: middle + room };
  });
  const misses = ({ time, low, high }: Gate): boolean => !(valueAt(curve, time) >= low && valueAt(curve, time) <= high);
  const leaves = check.kind === "curve" ? band.find(misses)?.time : band[0] && firstOutside(part, band[0]);
  if (leaves === undefined) return { check };
  const miss = `it leaves the band at ${rounded(leaves, 4)} s, where it is ${rounded(valueAt(curve, leaves))}`;
  return { check, miss, curve, band, leaves };
}
