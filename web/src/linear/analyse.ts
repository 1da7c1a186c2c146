// Linearizing compiles and runs the model, so it has an engine of its own and holds up neither plots nor editor.
import { signal } from "@preact/signals";
import type { LinearQuestion, LinearSystem, Root } from "../../../wasm-bindings/api/linear-types.ts";
import type { Parameters, SourceFile } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import { loadLibraries, neededLibraries } from "../libraries/store.ts";
import { refused } from "./choice.ts";

const PATIENCE_MS = 60_000;

export interface Job {
  files: SourceFile[];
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

const analyst = new EngineClient();
let waiting: Job | undefined;
let busy = false;
let sent: { files: SourceFile[]; generation: number } | undefined;
/** Dragging the swept parameter's own slider leaves its locus as it is. */
let locus = { key: "", poles: [] as Root[][] };

async function run(job: Job): Promise<void> {
  const { files, model, question } = job;
  const linearize = (asked: LinearQuestion, parameters: Parameters): Promise<LinearSystem> => {
    const answer = analyst.call("linearize", asked, model, parameters);
    analyst.impose(PATIENCE_MS);
    return answer;
  };
  analyst.useLibraries(await loadLibraries(neededLibraries.peek()));
  if (sent?.files !== files || sent.generation !== analyst.generation) {
    await analyst.call("setFiles", files);
    sent = { files, generation: analyst.generation };
    locus.key = "";
  }
  const system = await linearize(question, job.parameters);
  const show = (): void => {
    const poles = job.variants.length > 0 ? locus.poles : [];
    outcome.value = { model, analysis: { system, locus: poles, loop: question.loop !== undefined } };
  };
  show();

  const point = { at: question.at, steady: question.steady };
  const variants = job.variants.map((variant) => ({ ...job.parameters, ...variant }));
  const key = JSON.stringify([model, point, variants]);
  if (key === locus.key) return;
  const poles: Root[][] = [];
  for (const parameters of variants) {
    if (waiting) return;
    poles.push((await linearize(point, parameters)).poles);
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
