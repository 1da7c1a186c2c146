import type { ImpulseTrain } from "../../../wasm-bindings/api/explanation-types.ts";
import type {
  Diagnostic,
  Parameters,
  RunSettings,
  Scene,
  Settings,
  Statistics,
  Variable,
} from "../../../wasm-bindings/api/types.ts";
import type { ModelInfo, Poses, Slice } from "../engine/host.ts";
import type { Inputs } from "./inputs.ts";

export const MAX_PRINTED_LINES = 200;

export interface CompiledModel extends ModelInfo {
  byName: ReadonlyMap<string, Variable>;
}

/** What the page holds of one run. Each slice makes a new one, which shares the earlier one's memory. */
export interface Result extends Inputs, Pick<Slice, "status" | "pass" | "confirming" | "confirmation"> {
  id: number;
  /** The generation of the worker that holds it. */
  worker: number;
  model: CompiledModel;
  /** The chosen settings, with a longer interval if the rows would not have fitted. */
  asked: RunSettings;
  settings: Settings;
  /** Names it in a legend, beside the main run. */
  label: string;
  /** What a sweep changed for it. */
  varied?: Parameters;
  /** It has all its rows, though a finer pass may yet replace them. */
  finished: boolean;
  time: Float64Array;
  /** Only those that something shows. */
  columns: ReadonlyMap<string, Float64Array>;
  /** Of the same columns, once the run has all its rows. */
  impulses?: ReadonlyMap<string, ImpulseTrain>;
  scene?: Scene;
  poses?: Poses;
  statistics?: Statistics;
  diagnostics: readonly Diagnostic[];
  printed: readonly string[];
}

export const NO_ROWS: Pick<Result, "finished" | "time" | "columns" | "impulses" | "poses"> = {
  finished: false,
  time: new Float64Array(),
  columns: new Map(),
  impulses: undefined,
  poses: undefined,
};

/** Changes whenever rows are replaced, by another run or by a finer pass. */
export const versionOf = ({ id, pass }: Result): string => `${id}.${pass}`;

/** A full buffer grows to `room` numbers or doubles, so a long run seldom copies what it has. */
export function append<Values extends Float64Array | Float32Array>(
  old: Values | undefined,
  more: Values,
  room = 0,
): Values {
  if (!old?.length) return more;
  const Type = old.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => Values;
  const length = old.length + more.length;
  const bytes = length * old.BYTES_PER_ELEMENT;
  const fits = old.byteOffset + bytes <= old.buffer.byteLength;
  const joined = new Type(
    fits ? old.buffer : new ArrayBuffer(length < room ? room * old.BYTES_PER_ELEMENT : 2 * bytes),
    fits ? old.byteOffset : 0,
    length,
  );
  if (!fits) joined.set(old);
  joined.set(more, old.length);
  return joined;
}

/** The map with an item more, or another, for each name. */
export function withNamed<Item>(
  old: ReadonlyMap<string, Item> | undefined,
  names: string[],
  items: Item[],
): Map<string, Item> {
  return new Map([...(old ?? []), ...names.map((name, index) => [name, items[index]] as const)]);
}

/** `names` are those that the slice was asked for, `time` among them. */
export function extend(before: Result, names: string[], slice: Slice): Result {
  const { status, pass, confirming, confirmation, diagnostics, output } = slice;
  const result = pass === before.pass ? before : { ...before, ...NO_ROWS };
  const { startTime, stopTime, interval } = result.settings;
  // Events add rows of their own.
  const room = Math.ceil((1.1 * (stopTime - startTime)) / interval);
  const columns = new Map(slice.columns.length > 0 ? [] : result.columns);
  for (const [index, rows] of slice.columns.entries())
    columns.set(names[index], append(result.columns.get(names[index]), rows, room));
  return {
    ...result,
    status,
    pass,
    confirming,
    confirmation,
    finished: status !== "running" || confirming,
    diagnostics: diagnostics.length > 0 ? [...result.diagnostics, ...diagnostics] : result.diagnostics,
    printed: output.length > 0 ? [...result.printed, ...output].slice(-MAX_PRINTED_LINES) : result.printed,
    time: columns.get("time") ?? result.time,
    columns,
    impulses: slice.impulses ? withNamed(result.impulses, names, slice.impulses) : result.impulses,
    scene: slice.scene ?? result.scene,
    poses: slice.poses
      ? {
          times: append(result.poses?.times, slice.poses.times),
          values: append(result.poses?.values, slice.poses.values),
        }
      : result.poses,
    statistics: slice.statistics,
  };
}

/** The last row at or before `time`, so the one after an event; 0 before the start. */
export function rowAt(times: Float64Array, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** How far `time` lies from `row` towards the next, from 0 to 1. */
export function fractionAt(times: Float64Array, row: number, time: number): number {
  const span = times[row + 1] - times[row];
  return span > 0 ? Math.max(0, (time - times[row]) / span) : 0;
}

/** NaN outside the times that there are, and for a column that has not been fetched. */
export function valueAt(times: Float64Array, values: Float64Array, time: number): number {
  if (values.length < times.length) return Number.NaN;
  if (!(time >= times[0] && time <= times[times.length - 1])) return Number.NaN;
  const row = rowAt(times, time);
  const fraction = fractionAt(times, row, time);
  return fraction > 0 ? values[row] + fraction * (values[row + 1] - values[row]) : values[row];
}
