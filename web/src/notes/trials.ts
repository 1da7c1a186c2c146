// Runs for figures and checks, in workers of their own.
import { effect, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { OrreryError } from "../../../wasm-bindings/api/types.ts";
import {
  reasonOf,
  type Simulate,
  type Trial,
  type TrialResult,
  tookTooLong,
} from "../../../wasm-bindings/teaching/trial.ts";
import { lacksBuiltIn } from "../../../wasm-bindings/workspace/kinds.ts";
import type { Answer } from "../assistant/useAnswer.ts";
import { EngineClient, Interrupted } from "../engine/client.ts";
import { sameFiles } from "../simulation/inputs.ts";
import { loadLibraries, neededLibraries, standardLibraries } from "../storage/libraries.ts";
import { opened, sources } from "../workspace/state.ts";

const TYPING_PAUSE_MS = 300;

/** The workspace's models and their data, as they were when typing last paused. */
export const settledSources = signal(sources.peek());
let settledIn = opened.peek();
effect(() => {
  const [now, workspace] = [sources.value, opened.value];
  const settle = (): void => {
    if (!sameFiles(now, settledSources.peek())) settledSources.value = now;
  };
  if (workspace !== settledIn) settle();
  settledIn = workspace;
  const timer = setTimeout(settle, TYPING_PAUSE_MS);
  return () => clearTimeout(timer);
});

/** Makes one trial at a time, and skips those that are no longer `wanted` when their turn comes. */
export class TrialQueue {
  readonly #client = new EngineClient();
  #last: Promise<unknown> = Promise.resolve();

  async #run(trial: Trial, seconds: number, libraries: string[]): Promise<TrialResult> {
    this.#client.useLibraries(await loadLibraries(libraries));
    // The time that a worker takes to start is not the model's.
    await this.#client.call("keepRuns", []);
    const result = this.#client.call("trial", trial, seconds);
    this.#client.impose(1000 * Math.min(seconds, 1e6));
    return await result.catch((error) => Promise.reject(error instanceof Interrupted ? tookTooLong(seconds) : error));
  }

  simulator(wanted: () => boolean): Simulate {
    return (trial, seconds) => {
      const next = this.#last.then(async () => {
        if (!wanted()) throw new Interrupted();
        const needed = neededLibraries.peek();
        return await this.#run(trial, seconds, needed).catch((error) => {
          // A student's page turns to the full standard library by itself, so the marker's must too.
          const [full] = standardLibraries.peek();
          if (!full || !(error instanceof OrreryError && error.diagnostics.some(lacksBuiltIn))) throw error;
          return this.#run(trial, seconds, [...needed, full.name]);
        });
      });
      this.#last = next.catch(() => {});
      return next;
    };
  }
}

export const [figureTrials, checkTrials] = [new TrialQueue(), new TrialQueue()];

/** How many answers of `useWork` are on their way. */
export const pending = signal(0);

/**
 * Does `work` while it is `active`, and again when `inputs` or the models change. The last answer stays until the next
 * arrives, and is then `stale`.
 */
export function useWork<Value>(
  work: (wanted: () => boolean) => Promise<Value>,
  inputs: unknown[],
  active = true,
): Answer<Value> & { stale: boolean } {
  const all = [...inputs, settledSources.value, neededLibraries.value];
  const [answer, setAnswer] = useState<Answer<Value> & { inputs?: unknown[] }>({});
  const stale = !all.every((input, index) => answer.inputs && input === answer.inputs[index]);
  useEffect(() => {
    if (!active || !stale) return;
    let current = true;
    pending.value++;
    void work(() => current)
      .then(
        // Under a moving slider, a result that is a step behind is better than none.
        (value) => setAnswer((old) => (current || old.value !== undefined ? { value, inputs: all } : old)),
        (error) => current && setAnswer({ error: reasonOf(error), inputs: all }),
      )
      .finally(() => pending.value--);
    return () => {
      current = false;
    };
  }, [...all, active, stale]);
  return { ...answer, stale };
}
