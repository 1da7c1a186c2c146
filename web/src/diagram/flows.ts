// Reads from a run what the engine says flows in a diagram's lines, and scales it for the eye.

import type { DiagramAnimation, Product } from "../../../wasm-bindings/api/animation-types.ts";
import { type Result, rowAt, valueAt } from "../simulation/result.ts";

/** The times at which a run is looked at for its scales. */
const SAMPLES = 97;
/** A flow is too small to show below this share of its medium's scale. */
const FAINT = 1e-3;
/** What an earlier scale still counts for, so that one surge does not hide all that follows. */
const FADING = 0.98;
/** Below this, in any SI unit, a flow is rounding. */
const ROUNDING = 1e-13;

type Rows = Pick<Result, "time" | "columns">;

export interface Reading {
  /** From -1 to 1, and 0 where nothing is to be shown. */
  flow: number;
  /** From 0 for the lowest potential of its kind to 1 for the highest; NaN for none. */
  level: number;
}

/** The potentials that share their colours. */
export interface Span {
  /** One of them. */
  potential: Product;
  low: number;
  high: number;
}

export interface Scales {
  /** By medium, the root mean square of the strongest flow. */
  flows: Map<string, number>;
  /** By the potentials' unit. */
  spans: Map<string, Span>;
}

export type UnitOf = (potential: Product) => string;

export function resultsIn({ stretches }: DiagramAnimation): string[] {
  const products = stretches.flatMap(({ flow, potential }) => (potential ? [...flow, potential] : flow));
  return [...new Set(products.flatMap(({ variables, rate }) => (rate ? [...variables, rate] : variables)))];
}

export function resultAt({ time, columns }: Rows, name: string, at: number): number {
  const column = columns.get(name);
  return column ? valueAt(time, column, at) : Number.NaN;
}

/** The slope between the rows around a time, as a chart draws it. */
function rateAt({ time, columns }: Rows, name: string, at: number): number {
  const column = columns.get(name);
  let row = Math.min(rowAt(time, at), time.length - 2);
  while (row > 0 && time[row + 1] === time[row]) row--;
  return column ? (column[row + 1] - column[row]) / (time[row + 1] - time[row]) : Number.NaN;
}

export function sumAt(run: Rows, products: Product[], at: number): number {
  let sum = 0;
  for (const { factor, variables, rate } of products) {
    const first = rate ? factor * rateAt(run, rate, at) : factor;
    sum += variables.reduce((product, name) => product * resultAt(run, name, at), first);
  }
  return sum;
}

/** `earlier` are those of rows that a live run has let go. Without them, a current that dies away would never slow. */
export function scalesOf(run: Rows, { stretches }: DiagramAnimation, unitOf: UnitOf, earlier?: Scales): Scales {
  const [start, end] = [run.time[0], run.time[run.time.length - 1]];
  // Uneven, so that no periodic signal is always caught at its zeros.
  const times = Array.from({ length: SAMPLES }, (_, k) => start + (end - start) * ((k * Math.SQRT2) % 1));
  const sample = (products: Product[]): number[] =>
    [...times, end].map((at) => sumAt(run, products, at)).filter(Number.isFinite);
  const scales: Scales = {
    flows: new Map(Array.from(earlier?.flows ?? [], ([medium, size]) => [medium, FADING * size])),
    spans: new Map(earlier?.spans),
  };
  for (const { medium, flow, potential } of stretches) {
    const amounts = sample(flow);
    const size = Math.hypot(...amounts) / Math.sqrt(amounts.length);
    if (size > (scales.flows.get(medium) ?? 0)) scales.flows.set(medium, size);
    const values = potential ? sample([potential]) : [];
    if (!potential || values.length === 0) continue;
    const { low = values[0], high = values[0] } = scales.spans.get(unitOf(potential)) ?? {};
    scales.spans.set(unitOf(potential), { potential, low: Math.min(low, ...values), high: Math.max(high, ...values) });
  }
  return scales;
}

export function readingsAt(
  run: Rows,
  animation: DiagramAnimation,
  scales: Scales,
  unitOf: UnitOf,
  at: number,
): Reading[] {
  return animation.stretches.map(({ medium, flow, potential }) => {
    const scale = scales.flows.get(medium) ?? 0;
    const { low = 0, high = 0 } = (potential && scales.spans.get(unitOf(potential))) ?? {};
    const leak = medium === "A" ? 2 * animation.leakage * (high - low) : 0;
    const amount = sumAt(run, flow, at);
    const level = potential && high > low ? (sumAt(run, [potential], at) - low) / (high - low) : Number.NaN;
    return {
      flow: Math.abs(amount) > Math.max(FAINT * scale, leak, ROUNDING) ? Math.tanh(amount / scale) : 0,
      level: Math.max(0, Math.min(1, level)),
    };
  });
}
