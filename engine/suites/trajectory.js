// Reads result files, and compares curves with their references.
import Papa from "papaparse";

/**
 * Times never decrease, and an event repeats its time.
 * @typedef {{ times: ArrayLike<number>, values: ArrayLike<number> }} Curve
 */
/** @typedef {{ width: number, height: number }} Tube */

/**
 * `a.x[1, 2]` and `a.x[1,2]` name the same column.
 * @param {string} name
 * @returns {string}
 */
export const canonical = (name) => name.replace(/^"|"$|\s/g, "");

/**
 * The first column is the time, however it is spelt. An empty cell is NaN.
 * @param {string} csv
 * @returns {Map<string, Curve>} By canonical name, with `time` among them. Empty if there are no rows.
 */
export function readCurves(csv) {
  /** @type {string[][]} */
  const [header = [], ...rows] = Papa.parse(csv, { delimiter: ",", skipEmptyLines: true }).data;
  if (rows.length === 0) return new Map();
  const column = (/** @type {number} */ c) => Float64Array.from(rows, (row) => Number.parseFloat(row[c] ?? ""));
  const times = column(0);
  return new Map(header.map((name, c) => [c === 0 ? "time" : canonical(name), { times, values: column(c) }]));
}

/**
 * @param {ArrayLike<number>} list
 * @param {number} index
 * @returns {number}
 */
const at = (list, index) => list[index] ?? Number.NaN;

/**
 * @param {Curve} curve
 * @returns {[start: number, stop: number]}
 */
export const span = ({ times }) => [at(times, 0), at(times, times.length - 1)];

/**
 * Interpolates linearly. At an event it gives the value after it, and outside the run NaN.
 * @param {Curve} curve
 * @param {number} time
 * @returns {number}
 */
export function valueAt(curve, time) {
  const { times, values } = curve;
  const [start, stop] = span(curve);
  if (!(time >= start && time <= stop + 1e-9 * Math.abs(time))) return Number.NaN;
  let low = 0;
  for (let high = times.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (at(times, middle) <= time) low = middle;
    else high = middle - 1;
  }
  if (low === times.length - 1 || times[low] === time) return at(values, low);
  const share = (time - at(times, low)) / (at(times, low + 1) - at(times, low));
  return at(values, low) + share * (at(values, low + 1) - at(values, low));
}

/**
 * The times of the points that lie outside a tube around a curve.
 * @param {Curve} points
 * @param {Curve} curve
 * @param {Tube} tube
 * @returns {number[]}
 */
function timesOutside(points, curve, { width, height }) {
  const [start, stop] = span(curve);
  const found = [];
  let first = 0;
  for (let p = 0; p < points.times.length; p++) {
    const [time, value] = [at(points.times, p), at(points.values, p)];
    const isInsideEventIteration = points.times[p - 1] === time && points.times[p + 1] === time;
    if (isInsideEventIteration) continue;
    const [from, to] = [Math.max(time - width, start), Math.min(time + width, stop)];
    const ends = [valueAt(curve, from), valueAt(curve, to)];
    let [low, high] = [Math.min(...ends), Math.max(...ends)];
    while (at(curve.times, first) < from) first++;
    for (let c = first; at(curve.times, c) <= to; c++) {
      low = Math.min(low, at(curve.values, c));
      high = Math.max(high, at(curve.values, c));
    }
    if (!(value >= low - height && value <= high + height)) found.push(time);
  }
  return found;
}

/**
 * It reaches 0.2 % of the duration to each side, and 1 % of the range up and down. So that a flat curve has a tube too,
 * the height is at least 0.1 % of the magnitude, and 1e-5.
 * @param {Curve} reference
 * @returns {Tube}
 */
function tubeAround(reference) {
  const values = Float64Array.from(reference.values);
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const size = Math.max(high, -low);
  const [start, stop] = span(reference);
  return { width: 0.002 * (stop - start), height: Math.max(1e-5, 0.001 * size, 0.01 * Math.min(size, high - low)) };
}

/**
 * Two curves agree when each stays in a tube around the other. One point in 500 may leave the tube, because tools
 * differ in what they record around events.
 * @param {Curve} reference
 * @param {Curve} result
 * @returns {number | undefined} The time from which they disagree, if they do.
 */
export function firstDisagreement(reference, result) {
  const broken = Array.from(result.values).findIndex((value) => !Number.isFinite(value));
  if (broken >= 0) return result.times[broken];
  const tube = tubeAround(reference);
  const missed = timesOutside(reference, result, tube);
  if (missed.length > reference.times.length / 500) return missed[0];
  const strayed = timesOutside(result, reference, tube);
  return strayed.length > result.times.length / 500 ? strayed[0] : undefined;
}

/**
 * For a reference of about a hundred evenly spaced samples, which say nothing of what lies between them. One sample in
 * 50 may leave the tube around the result.
 * @param {number[]} samples
 * @param {Curve} result
 * @returns {number | undefined} The time from which they disagree, if they do.
 */
export function firstMissedSample(samples, result) {
  const [start, stop] = span(result);
  const times = samples.map((_, k) => start + ((stop - start) * k) / (samples.length - 1));
  const reference = { times, values: samples };
  const missed = timesOutside(reference, result, tubeAround(reference));
  return missed.length > samples.length / 50 ? missed[0] : undefined;
}
