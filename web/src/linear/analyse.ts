import { signal } from "@preact/signals";
import type { LinearQuestion, LinearSystem, Root } from "../../../wasm-bindings/api/linear-types.ts";
import type { Parameters } from "../../../wasm-bindings/api/types.ts";
import { sideEngine } from "../assistant/engine.ts";
import { neededLibraries } from "../storage/libraries.ts";
import { sources } from "../workspace/state.ts";
import { refused } from "./choice.ts";

export interface Job {
  model: string;
  parameters: Parameters;
  question: LinearQuestion;
  /** Other values of a swept parameter, for the locus of the poles. */
  variants: Parameters[];
  /** The input, if the user did not choose it. */
  guess?: string;
}

export interface Analysis {
  system: LinearSystem;
  locus: Root[][];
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
let locus = { key: "", poles: [] as Root[][] };

async function run(job: Job): Promise<void> {
  const { model, question } = job;
  const inputs = [sources.peek(), neededLibraries.peek()];
  const system = await analyst("linearize", question, model, job.parameters);
  const show = (): void => {
    const poles = job.variants.length > 0 ? locus.poles : [];
    outcome.value = { model, analysis: { system, locus: poles, loop: question.loop !== undefined } };
  };
  show();

  const point = { at: question.at, steady: question.steady };
  const variants = job.variants.map((variant) => ({ ...job.parameters, ...variant }));
  const key = JSON.stringify([inputs, model, point, variants]);
  if (key === locus.key) return;
  const poles: Root[][] = [];
  for (const parameters of variants) {
    if (waiting) return;
    poles.push((await analyst("linearize", point, model, parameters)).poles);
  }
  locus = { key, poles };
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
