// Questions about the main run, which the simulating worker answers.
import { useEffect, useState } from "preact/hooks";
import { Interrupted } from "../engine/client.ts";
import { verdictOn } from "./confirmation.ts";
import { versionOf } from "./result.ts";
import { isLost } from "./runs.ts";
import { isLive, mainRun, outdated, phase } from "./state.ts";

export interface RunAnswer<Value> {
  value?: Value;
  error?: string;
  /** How far the value can be trusted. */
  verdict: string;
  /** The curves that it is about are no longer current. */
  stale: boolean;
}

/** Asks again when the rows or the `key` change, and when the run ends. The last answer stays until the next arrives. */
export function useRunAnswer<Value>(ask: (id: number) => Promise<Value>, key: string): RunAnswer<Value> {
  const run = mainRun.value;
  const wanted = run?.finished ? `${versionOf(run)} ${run.status} ${key}` : undefined;
  const [answer, setAnswer] = useState<{ to?: string; value?: Value; error?: string }>({});
  useEffect(() => {
    if (!run || !wanted) return;
    // A run that has been freed has a successor, about which it is asked next.
    ask(run.id).then(
      (value) => setAnswer({ to: wanted, value }),
      (error: Error) => {
        if (!(error instanceof Interrupted)) setAnswer({ to: wanted, error: error.message });
        else if (isLost(run)) setAnswer({ error: "These results are no longer in memory. Run the model again." });
      },
    );
  }, [wanted]);
  if (isLive.value) return { error: "End Live first.", verdict: "", stale: false };
  if (!run || outdated.value) return { ...answer, verdict: "From before the last change", stale: true };
  if (!wanted || answer.to !== wanted) return { ...answer, verdict: "Updating…", stale: !run.finished };
  if (run.status === "failed") return { ...answer, verdict: "Of a run that failed before its end", stale: false };
  const checking = run.confirming && phase.value !== "stopped";
  return { ...answer, verdict: checking ? "Checking the accuracy…" : verdictOn(run, []), stale: false };
}
