// Spreads the runs of a study over other engines.
import type { Batch, SharedStudy, StudyProgress } from "./study-types.ts";

/** Makes a batch's runs in another engine, with the `perform` of the same study there. */
export type Helper = (batch: Batch) => Promise<Uint8Array>;

const SLICE_MILLISECONDS = 8;
const BATCH_MILLISECONDS = 10;

/** Lets messages in. A timer would wait for at least 4 ms in a browser. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Advances a study to its end, with the helpers making some of its runs. A helper that is slow or fails holds nothing
 * up. After `signal` has aborted it resolves early, and may be called again.
 */
export async function shareOut<Answer>(
  study: SharedStudy<Answer>,
  helpers: Helper[],
  onProgress: (progress: StudyProgress<Answer>) => void,
  signal?: AbortSignal,
): Promise<StudyProgress<Answer>> {
  // Each has a second batch waiting, since this engine hands out none while it works.
  const idle = [...helpers, ...helpers];
  let ended = false;
  let runsPerMillisecond = 0;
  const lend = async (helper: Helper): Promise<void> => {
    while (!ended) {
      const batch = study.claim(Math.max(1, Math.floor(runsPerMillisecond * BATCH_MILLISECONDS)));
      if (!batch) return void idle.push(helper);
      const outcomes = await helper(batch).catch(() => undefined);
      if (ended || !outcomes) return;
      study.accept(outcomes);
    }
  };

  for (let made = 0; ; await nextTask()) {
    const began = performance.now();
    const progress = study.advance(SLICE_MILLISECONDS);
    const engines = 1 + helpers.length;
    if (progress.runs > made) runsPerMillisecond = (progress.runs - made) / (performance.now() - began) / engines;
    made = progress.runs;
    onProgress(progress);
    ended = progress.status !== "running" || signal?.aborted === true;
    if (ended) return progress;
    for (const helper of idle.splice(0)) void lend(helper);
  }
}
