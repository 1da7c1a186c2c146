// The rows of a live run that the page still has. The oldest go as new ones come, so memory stays flat.
import type { Poses } from "../engine/host.ts";
import { append, rowAt } from "../simulation/result.ts";

const MOST_ROWS = 60_000;
/** In numbers: 16 MB. */
const POSE_BUDGET = 2 ** 22;

const blank = (rows: number): Float64Array => new Float64Array(rows).fill(Number.NaN);

export class Rows {
  #columns = new Map<string, Float64Array>([["time", blank(0)]]);
  /** One for each frame. */
  #poses: Poses = { times: blank(0), values: new Float32Array() };

  get time(): Float64Array {
    return this.#columns.get("time") as Float64Array;
  }

  /** The first time that both the charts and the 3D view can show; NaN while there is none. */
  get earliest(): number {
    return Math.max(this.time[0], this.#poses.times[0]);
  }

  column(name: string): Float64Array | undefined {
    return this.#columns.get(name);
  }

  /** Columns that are not among `names` go. */
  add(names: string[], columns: Float64Array[], pose: Float32Array): void {
    const before = this.time.length;
    this.#columns = new Map(
      names.map((name, index) => [name, append(this.#columns.get(name) ?? blank(before), columns[index])]),
    );
    if (this.time.length === before) return;
    const { times, values } = this.#poses;
    this.#poses = { times: append(times, this.time.slice(-1)), values: append(values, pose) };
  }

  /** Adds a column of which only the last rows are known. */
  fill(name: string, last: Float64Array): void {
    const column = blank(this.time.length);
    const known = last.subarray(Math.max(0, last.length - column.length));
    column.set(known, column.length - known.length);
    this.#columns.set(name, column);
  }

  /** Keeps the rows and the poses from these times on, as far as they fit. */
  forgetBefore(rows: number, poses: number): void {
    this.#columns = this.#rows(Math.max(rowAt(this.time, rows), this.time.length - MOST_ROWS), this.time.length);
    const { times, values } = this.#poses;
    const fitting = Math.max(1, Math.floor((times.length * POSE_BUDGET) / (values.length || 1)));
    this.#poses = this.#frames(Math.max(rowAt(times, poses), times.length - fitting), times.length);
  }

  forgetAfter(time: number): void {
    this.#columns = this.#rows(0, rowAt(this.time, time) + 1);
    this.#poses = this.#frames(0, rowAt(this.#poses.times, time) + 1);
  }

  /** For another model, whose shapes may be others. */
  forgetPoses(): void {
    this.#poses = this.#frames(0, 0);
  }

  /** The rows from just before `from` up to `to`, and the poses up to `to`. */
  between(from: number, to: number): { columns: Map<string, Float64Array>; poses: Poses } {
    return {
      columns: this.#rows(rowAt(this.time, from), rowAt(this.time, to) + 1),
      poses: this.#frames(0, rowAt(this.#poses.times, to) + 1),
    };
  }

  #rows(from: number, to: number): Map<string, Float64Array> {
    return new Map([...this.#columns].map(([name, column]) => [name, column.subarray(from, to)]));
  }

  #frames(from: number, to: number): Poses {
    const { times, values } = this.#poses;
    const width = values.length / (times.length || 1);
    return { times: times.subarray(from, to), values: values.subarray(from * width, to * width) };
  }
}
