export type Range = [low: number, high: number];

/** The range that holds both these values and an earlier range. */
export function widen(
  values: Float64Array,
  [low, high]: Range = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY],
): Range {
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}
