// Takes a study to its end, on more cores where that pays.
import { availableParallelism } from "node:os";
import { parentPort, Worker } from "node:worker_threads";
import {
  type Batch,
  type Helper,
  OrreryError,
  type SharedStudy,
  type Study,
  type StudyProgress,
  shareOut,
} from "../api/index.ts";
import { report, showProgress } from "./models.ts";

const SLICE_MILLISECONDS = 200;
/** A thread must load an engine and compile the model, so it joins only where several times that is left to do. */
const WORTH_SHARING_MILLISECONDS = 1000;
const MOST_HELPERS = 7;

export interface Outcome<Answer> {
  answer: Answer;
  runs: number;
  failedRuns: number;
  confirmed: boolean;
}

/** Shows the progress and its messages, and throws those of a study that has failed. */
function see({ status, confirming, runs, fraction, diagnostics }: StudyProgress<unknown>): void {
  showProgress("");
  if (status === "failed") throw new OrreryError(diagnostics);
  report(diagnostics);
  if (status === "done") return;
  showProgress(confirming ? "confirming the answer" : fraction ? `${Math.floor(100 * fraction)} %` : `${runs} runs`);
}

/** Of a study that is done, which always gives its answer. */
function outcomeOf<Answer>({ answer, runs, failedRuns, confirmed = false }: StudyProgress<Answer>): Outcome<Answer> {
  return { answer: answer as Answer, runs, failedRuns, confirmed };
}

export function complete<Answer>(study: Study<Answer>): Outcome<Answer> {
  report(study.diagnostics);
  for (;;) {
    const progress = study.advance(SLICE_MILLISECONDS);
    see(progress);
    if (progress.status === "done") return outcomeOf(progress);
  }
}

/** A thread runs this very command, and there `completeShared` answers batches. One that fails never answers. */
function startHelper(): { thread: Worker; helper: Helper } {
  const thread = new Worker(process.argv[1] ?? "", { argv: process.argv.slice(2), stdout: true, stderr: true });
  const waiting: ((outcomes: Uint8Array) => void)[] = [];
  thread.on("message", (outcomes: Uint8Array) => waiting.shift()?.(outcomes)).on("error", () => {});
  const helper: Helper = (batch) => {
    thread.postMessage(batch);
    return new Promise((resolve) => waiting.push(resolve));
  };
  return { thread, helper };
}

export async function completeShared<Answer>(study: SharedStudy<Answer>): Promise<Outcome<Answer>> {
  const port = parentPort;
  if (port) return new Promise(() => port.on("message", (batch: Batch) => port.postMessage(study.perform(batch))));
  report(study.diagnostics);
  for (let before = 0; ; ) {
    const began = performance.now();
    const progress = study.advance(SLICE_MILLISECONDS);
    see(progress);
    if (progress.status === "done") return outcomeOf(progress);
    const { fraction = 0 } = progress;
    const left = ((performance.now() - began) * (1 - fraction)) / (fraction - before);
    if (fraction > before && left > WORTH_SHARING_MILLISECONDS) break;
    before = fraction;
  }
  const started = Array.from({ length: Math.min(availableParallelism() - 1, MOST_HELPERS) }, startHelper);
  try {
    const helpers = started.map(({ helper }) => helper);
    return outcomeOf(await shareOut(study, helpers, see));
  } finally {
    for (const { thread } of started) void thread.terminate();
  }
}
