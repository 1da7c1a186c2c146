import { signal } from "@preact/signals";
import type { LinearQuestion, LinearSystem, Root } from "../../../wasm-bindings/api/linear-types.ts";
import type { Parameters, Variable } from "../../../wasm-bindings/api/types.ts";
import { sideEngine } from "../assistant/engine.ts";
import { labelOf } from "../simulation/sweep.ts";
import { neededLibraries } from "../storage/libraries.ts";
import { sources } from "../workspace/state.ts";
import { refused } from "./choice.ts";

export interface Job {
  model: string;
  parameters: Parameters;
  question: LinearQuestion;
  /** A swept parameter, for the locus of the poles. */
  sweep?: { variable: Variable; values: number[] };
  /** The input, if the user did not choose it. */
  guess?: string;
}

/** The poles over the values of a parameter or a gain. */
export interface Locus {
  /** The view does not open wide enough for those that are `remote`; `own` is the model as it stands. */
  points: { label: string; poles: Root[]; remote?: boolean; own?: boolean }[];
  /** Where stability is gained or lost. */
  critical: { label: string; frequency: number }[];
}

export interface Analysis {
  system: LinearSystem;
  swept?: Locus;
  /** The system is an opened loop. */
  loop: boolean;
}

/** Of the last job that was done. While a slider is dragged, that may be a step behind it. */
export const outcome = signal<{ model: string; analysis?: Analysis; error?: string } | undefined>();

// Linearizing compiles and runs the model again.
const analyst = sideEngine(60_000);
let waiting: Job | undefined;
let busy = false;
/** Dragging the swept parameter's own slider leaves its locus as it is. */
let last: { key: string; locus?: Locus } = { key: "" };

/** Enough halvings for four digits. */
const BISECTIONS = 16;

const isStable = (poles: Root[]): boolean => poles.every(([re]) => re <= 0);

/** Undefined if a newer job overtakes it. */
async function sweepPoles(
  { variable, values }: NonNullable<Job["sweep"]>,
  polesAt: (value: number) => Promise<Root[]>,
): Promise<Locus | undefined> {
  const locus: Locus = { points: [], critical: [] };
  for (const [index, value] of values.entries()) {
    if (waiting) return undefined;
    const poles = await polesAt(value);
    const before = locus.points.at(-1);
    locus.points.push({ label: labelOf(variable, value), poles });
    if (!before || variable.type !== "Real" || isStable(before.poles) === isStable(poles)) continue;
    let [stable, unstable] = isStable(poles) ? [value, values[index - 1]] : [values[index - 1], value];
    let escaped = isStable(poles) ? before.poles : poles;
    for (let count = 0; count < BISECTIONS; count++) {
      if (waiting) return undefined;
      const middle = (stable + unstable) / 2;
      const found = await polesAt(middle);
      if (isStable(found)) stable = middle;
      else [unstable, escaped] = [middle, found];
    }
    const frequency = Math.abs(escaped.find(([re]) => re > 0)?.[1] ?? 0);
    locus.critical.push({ label: labelOf(variable, (stable + unstable) / 2), frequency });
  }
  return locus;
}

async function run({ model, question, parameters, sweep }: Job): Promise<void> {
  const inputs = [sources.peek(), neededLibraries.peek()];
  const system = await analyst("linearize", question, model, parameters);
  const point = { at: question.at, steady: question.steady };
  const variant = (value: number): Parameters => ({ ...parameters, [sweep?.variable.name ?? ""]: String(value) });
  const key = JSON.stringify([inputs, model, point, sweep?.values.map(variant)]);
  const show = (): void => {
    const swept = key === last.key ? last.locus : undefined;
    outcome.value = { model, analysis: { system, swept, loop: question.loop !== undefined } };
  };
  show();
  if (!sweep || key === last.key) return;
  const locus = await sweepPoles(
    sweep,
    async (value) => (await analyst("linearize", point, model, variant(value))).poles,
  );
  if (locus) last = { key, locus };
  show();
}

async function work(): Promise<void> {
  busy = true;
  for (let job = waiting; job; job = waiting) {
    waiting = undefined;
    await run(job).catch((error: Error) => {
      if (job.guess) refused.value = [...refused.value, job.guess];
      else outcome.value = { model: job.model, error: error.message };
    });
  }
  busy = false;
}

/** Jobs that a newer one overtakes while they wait are dropped. */
export function analyse(job: Job): void {
  waiting = job;
  if (!busy) void work();
}
