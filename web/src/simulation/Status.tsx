import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { counted, formatNumber } from "../units/numbers.ts";
import { verdictOn } from "./confirmation.ts";
import { live } from "./live.ts";
import { busy, diagnostics, family, lingering, phase, pinned, result, stale, timing } from "./state.ts";

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.max(1, Math.round(milliseconds))} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

function summary(): string {
  const shown = result.value;
  switch (phase.value) {
    case "compiling":
      return "Compiling…";
    case "running":
      return "Simulating…";
    case "stopped":
      return shown?.confirming && !stale.value ? "Stopped before it was confirmed" : "Stopped";
    case "outdated":
      return "Changed. Press Run for new results.";
    case "failed":
      return counted(diagnostics.value.filter(({ severity }) => severity === "error").length, "error");
    case "confirming":
    case "done":
      return account(phase.value === "done");
  }
}

function account(checked: boolean): string {
  const shown = result.value;
  if (!shown?.statistics || !timing.value) return "Simulating…";
  const { states, events } = shown.statistics;
  const others = [...family.value, ...pinned.value.filter(({ id }) => id !== shown.id)];
  return [
    checked ? verdictOn(shown, others) : "Checking the accuracy…",
    `drawn in ${duration(timing.value.compile + timing.value.simulate)}`,
    counted(states, "state"),
    ...(events > 0 ? [counted(events, "event")] : []),
  ].join(" · ");
}

let said = "Compiling…";
const message = computed(() => {
  if (live.value) return live.value.summary.value;
  if (!busy.value || lingering.value) said = summary();
  // The last verdict must not stand beside a new curve, however quickly the next run follows.
  else if (result.value && !result.value.confirmation && result.value.status !== "failed") said = account(false);
  return said;
});

function details(): string | undefined {
  const statistics = result.value?.statistics;
  if (!statistics || !timing.value) return undefined;
  const { compile, simulate } = timing.value;
  return `Compiled ${counted(statistics.unknowns, "unknown")} in ${duration(compile)}; ${counted(statistics.steps, "step")} of ${statistics.solver} in ${duration(simulate)}`;
}

export function Status(): JSX.Element {
  const shown = result.value;
  const reached =
    lingering.value && phase.value === "running" && shown && !shown.finished ? shown.time.at(-1) : undefined;
  return (
    <div
      class="status row"
      data-phase={live.value ? "live" : phase.value}
      data-lingering={lingering.value}
      title={details()}
    >
      <span class="clipped" role="status">
        {message}
      </span>
      {shown && reached !== undefined && (
        <>
          <progress
            aria-label="Progress"
            max={shown.settings.stopTime - shown.settings.startTime}
            value={reached - shown.settings.startTime}
          />
          <span>{formatNumber(reached, 3)} s</span>
        </>
      )}
    </div>
  );
}
