import { signal } from "@preact/signals";
import type { LinearQuestion, LinearSystem, Mode, Root } from "../../../wasm-bindings/api/linear-types.ts";
import { OrreryError, type Parameters, type Variable } from "../../../wasm-bindings/api/types.ts";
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

const growingMode = ({ modes }: LinearSystem): Mode | undefined => modes.find(({ damping }) => damping < 0);

/** Undefined if a newer job overtakes it, or if its poles would not be true or not belong in the plane `shown`. */
async function sweepPoles(
  { variable, values }: NonNullable<Job["sweep"]>,
  shown: LinearSystem,
  systemAt: (value: number) => Promise<LinearSystem>,
): Promise<Locus | undefined> {
  const locus: Locus = { points: [], critical: [] };
  let before: Mode | undefined;
  let follows = false;
  for (const [index, value] of values.entries()) {
    if (waiting) return undefined;
    // A value that does not compile has no poles, and nothing is sought across it.
    const system = await systemAt(value).catch((error) =>
      error instanceof OrreryError ? undefined : Promise.reject(error),
    );
    const hasNeighbour = follows;
    follows = system !== undefined;
    if (!system) continue;
    if (system.held.delayed.length > 0 || !system.period !== !shown.period) return undefined;
    locus.points.push({ label: labelOf(variable, value), poles: system.poles });
    const growing = growingMode(system);
    let escaped = growing ?? before;
    const crosses = hasNeighbour && !growing !== !before;
    before = growing;
    if (!crosses || variable.type !== "Real") continue;
    let [stable, unstable] = growing ? [values[index - 1], value] : [value, values[index - 1]];
    for (let count = 0; count < BISECTIONS; count++) {
      if (waiting) return undefined;
      const middle = (stable + unstable) / 2;
      const found = growingMode(await systemAt(middle));
      if (found) [unstable, escaped] = [middle, found];
      else stable = middle;
    }
    const frequency = escaped ? (escaped.frequency ?? 0) * Math.sqrt(1 - escaped.damping ** 2) : 0;
    locus.critical.push({ label: labelOf(variable, (stable + unstable) / 2), frequency });
  }
  return locus;
}

async function run({ model, question, parameters, sweep }: Job): Promise<void> {
  const inputs = [sources.peek(), neededLibraries.peek()];
  const system = await analyst("linearize", question, model, parameters);
  const point = { at: question.at, steady: question.steady };
  const variant = (value: number): Parameters => ({ ...parameters, [sweep?.variable.name ?? ""]: String(value) });
  const key = JSON.stringify([inputs, model, point, !system.period, sweep?.values.map(variant)]);
  const show = (): void => {
    const swept = key === last.key ? last.locus : undefined;
    outcome.value = { model, analysis: { system, swept, loop: question.loop !== undefined } };
  };
  show();
  if (!sweep || key === last.key) return;
  const locus = await sweepPoles(sweep, system, (value) => analyst("linearize", point, model, variant(value)));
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
