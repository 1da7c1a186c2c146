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

function follow<Answer>(): { see(progress: StudyProgress<Answer>): void; outcome(): Outcome<Answer> } {
  let answer: Answer | undefined;
  let last = { runs: 0, failedRuns: 0, confirmed: false };
  return {
    see({ status, confirming, runs, failedRuns, confirmed = false, fraction, diagnostics, ...news }) {
      answer = news.answer ?? answer;
      last = { runs, failedRuns, confirmed };
      showProgress("");
      if (status === "failed") throw new OrreryError(diagnostics);
      report(diagnostics);
      if (status === "done") return;
      showProgress(
        confirming ? "confirming the answer" : fraction ? `${Math.floor(100 * fraction)} %` : `${runs} runs`,
      );
    },
    outcome: () => ({ ...last, answer: answer as Answer }),
  };
}

export function complete<Answer>(study: Study<Answer>): Outcome<Answer> {
  report(study.diagnostics);
  const { see, outcome } = follow<Answer>();
  for (;;) {
    const progress = study.advance(SLICE_MILLISECONDS);
    see(progress);
    if (progress.status === "done") return outcome();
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
  const { see, outcome } = follow<Answer>();
  for (let before = 0; ; ) {
    const began = performance.now();
    const progress = study.advance(SLICE_MILLISECONDS);
    see(progress);
    if (progress.status === "done") return outcome();
    const { fraction = 0 } = progress;
    const left = ((performance.now() - began) * (1 - fraction)) / (fraction - before);
    if (fraction > before && left > WORTH_SHARING_MILLISECONDS) break;
    before = fraction;
  }
  const started = Array.from({ length: Math.min(availableParallelism() - 1, MOST_HELPERS) }, startHelper);
  try {
    await shareOut(
      study,
      started.map(({ helper }) => helper),
      see,
    );
  } finally {
    for (const { thread } of started) void thread.terminate();
  }
  return outcome();
}
