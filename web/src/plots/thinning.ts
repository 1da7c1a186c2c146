// Picks the rows worth drawing, so that a run of millions costs one quick pass.
import { rowAt } from "../simulation/result.ts";

interface Points {
  x: Float64Array;
  y: Float64Array;
}

/** More than any chart has pixels across. */
const BUCKETS = 5000;
const MAX_PATH_POINTS = 100_000;

function pick({ x, y }: Points, rows: number[]): Points {
  const picked = { x: new Float64Array(rows.length), y: new Float64Array(rows.length) };
  for (let i = 0; i < rows.length; i++) {
    picked.x[i] = x[rows[i]];
    picked.y[i] = y[rows[i]];
  }
  return picked;
}

/** For a rising x: the least and greatest y of each bucket of rows between `from` and `to`, so no spike is lost. */
export function envelope(points: Points, from: number, to: number, logarithmic = false): Points {
  const { x, y } = points;
  if (y.length <= 4 * BUCKETS) return points;
  const [first, last] = [rowAt(x, from), Math.min(y.length - 1, rowAt(x, to) + 1)];
  const widest = Math.ceil((last - first) / BUCKETS);
  const rows = [first];
  for (let start = first + 1; start < last; ) {
    // A logarithmic axis spreads the first rows out.
    const end = Math.min(last, start + (logarithmic ? Math.min(widest, Math.ceil((start - first) / 200)) : widest));
    let [low, high] = [start, start];
    let least = Number.POSITIVE_INFINITY;
    let most = Number.NEGATIVE_INFINITY;
    for (let row = start; row < end; row++) {
      const value = y[row];
      if (value < least) {
        least = value;
        low = row;
      }
      if (value > most) {
        most = value;
        high = row;
      }
    }
    rows.push(Math.min(low, high), Math.max(low, high));
    start = end;
  }
  return pick(points, [...rows, last]);
}

/** For a path in the plane: every nth point. */
export function sample(points: Points): Points {
  const step = Math.ceil(points.y.length / MAX_PATH_POINTS);
  if (step <= 1) return points;
  return pick(
    points,
    Array.from({ length: Math.ceil(points.y.length / step) }, (_, index) => index * step),
  );
}
