// Which stretch of time the charts of a live run show.
import type { Range } from "../engine/range.ts";
import { widen } from "../engine/range.ts";
import { rowAt } from "../simulation/result.ts";

/** A trigger looks for a rise in the last so many widths of the chart. */
export const WIDTHS_SEARCHED = 3;

/** The curves fill the chart from its left, and then scroll. */
export function scrolled(first: number, now: number, width: number): Range {
  const from = Math.max(first, now - width);
  return [from, from + width];
}

/**
 * The last whole width that begins where `values` rise through `level`, as on an oscilloscope.
 * Without a level, it is the middle of their range. Undefined if they have not risen through it lately.
 */
export function triggered(
  times: Float64Array,
  values: Float64Array,
  now: number,
  width: number,
  level?: number,
): Range | undefined {
  const first = rowAt(times, now - WIDTHS_SEARCHED * width);
  const [low, high] = widen(values.subarray(first, rowAt(times, now) + 1));
  const threshold = level ?? (low + high) / 2;
  for (let row = rowAt(times, now - width); row > first; row--) {
    const [before, after] = [values[row - 1], values[row]];
    if (!(before < threshold && after >= threshold)) continue;
    const from = times[row - 1] + ((threshold - before) / (after - before)) * (times[row] - times[row - 1]);
    return [from, from + width];
  }
  return undefined;
}
